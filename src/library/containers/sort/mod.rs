//! `sorted` and `list.sort`.

mod merge;
mod plain;

use crate::runtime::{
    Args, CompareOp, Error, Id, List, Native, Param, Result, VALUE_BYTES, Value, Vm,
};

pub static FUNCTIONS: [Native; 1] = [Native::function(
    "sorted",
    &[Param::required("iterable"), Param::keyword("key"), Param::keyword("reverse")],
    |vm, args| {
        let list = vm.collect_list(args[0])?;
        sort_list(vm, list, args).map(|()| Value::List(list))
    },
)];

/// `args` holds `key` and `reverse` after its first item. After an error, the list is as it was.
pub fn sort_list(vm: &mut Vm, list: Id<List>, args: &Args) -> Result<()> {
    let is_reversed = args.get(2).map_or(Ok(false), |reverse| vm.truth(reverse))?;
    // Python code may run meanwhile: it finds the list empty, and cannot disturb the items.
    let aside = vm.empty_list();
    vm[aside].0 = std::mem::take(&mut vm[list].0);
    let outcome = sort_items(vm, aside, args.given(1), is_reversed);
    let was_changed = vm[list].capacity() > 0;
    vm[list].0 = std::mem::take(&mut vm[aside].0);
    outcome?;
    if was_changed { Err(Error::value("list modified during sort")) } else { Ok(()) }
}

fn sort_items(vm: &mut Vm, items: Id<List>, key: Option<Value>, is_reversed: bool) -> Result<()> {
    let keys = key.map_or(Ok(items), |key| keys_of(vm, items, key))?;
    vm.check_room(vm[items].len() * 2 * VALUE_BYTES)?;
    // Reversing before and after keeps equal items in their order.
    let mut order: Vec<u32> = (0..vm[items].len() as u32).collect();
    if is_reversed {
        order.reverse();
    }
    if !plain::sort(vm, keys, &mut order)? {
        let mark = vm.pin_mark();
        merge::sort(&mut order, |a, b| {
            vm.release(mark, &[]);
            vm.tick()?;
            vm.holds(CompareOp::Lt, vm[keys][a as usize], vm[keys][b as usize])
        })?;
    }
    if is_reversed {
        order.reverse();
    }
    let unsorted = &vm[items];
    vm[items].0 = order.into_iter().map(|position| unsorted[position as usize]).collect();
    Ok(())
}

fn keys_of(vm: &mut Vm, items: Id<List>, key: Value) -> Result<Id<List>> {
    let keys = vm.empty_list();
    vm.for_each(Value::List(items), |vm, item| {
        vm.call(key, &[item]).map(|key| vm.push(keys, key))
    })?;
    Ok(keys)
}
