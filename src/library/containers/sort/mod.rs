//! `sorted` and `list.sort`.

mod merge;
mod plain;

use crate::library::only_argument;

use crate::runtime::{
    Args, CompareOp, Error, Heap, Id, List, Native, Param, Result, Str, VALUE_BYTES, Value, Vm,
};

/// The most items that a quick path sorts.
const FEW: usize = 12;

pub static METHOD: [Native; 1] = [Native::method(
    "sort",
    &[Param::rest("args"), Param::keyword("key"), Param::keyword("reverse")],
    |vm, args| {
        if !args.rest.is_empty() {
            return Err(Error::type_error("sort() takes no positional arguments"));
        }
        sort_list(vm, vm.expect_list(args[0])?, args.given(2), args.get(3)).map(|()| Value::None)
    },
)
.quick(quick_sort)
.doc(
    "Trie la liste sur place, et ne renvoie rien.",
    ">>> t = [3, 1, 2]\n>>> t.sort()\n>>> t\n[1, 2, 3]",
)];

pub static FUNCTIONS: [Native; 1] = [Native::function(
    "sorted",
    &[Param::rest("iterable"), Param::keyword("key"), Param::keyword("reverse")],
    sorted,
)
.takes_all_items()
.quick(quick_sorted)
.doc(
    "Renvoie une nouvelle liste, triée. key donne le critère, et reverse=True l'ordre décroissant.",
    ">>> sorted(['pile', 'tas', 'arbre'], key=len)\n['tas', 'pile', 'arbre']",
)];

fn sorted(vm: &mut Vm, args: &Args) -> Result {
    let list = vm.collect_list(only_argument("sorted", args)?)?;
    sort_list(vm, list, args.given(1), args.get(2)).map(|()| Value::List(list))
}

fn quick_sorted(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[sequence] = args else { return None };
    if let Value::Str(text) = sequence
        && heap[text].chars() <= FEW
    {
        return Some(sorted_letters(heap, text));
    }
    let (sorted, length) = by_insertion(heap, heap.items(sequence)?)?;
    Some(Value::List(heap.add_list(&sorted[..length])))
}

/// Each letter goes straight to its rank, which takes no branch that could be mispredicted.
fn sorted_letters(heap: &mut Heap, text: Id<Str>) -> Value {
    let (mut keys, mut sorted) = ([i32::MAX; FEW], [Value::None; FEW]);
    let length = heap[text].chars();
    for ((place, key), letter) in (0..).zip(&mut keys).zip(heap.str(text).chars()) {
        *key = letter as i32 * FEW as i32 + place;
    }
    for &key in &keys[..length] {
        let rank: u32 = keys.iter().map(|&other| u32::from(other < key)).sum();
        let letter = char::from_u32(key.cast_unsigned() / FEW as u32).unwrap_or_default();
        sorted[rank as usize] = Value::Str(heap.add_char(letter));
    }
    Value::List(heap.add_list(&sorted[..length]))
}

fn quick_sort(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let &[Value::List(list)] = args else { return None };
    let (sorted, length) = by_insertion(heap, &heap[list])?;
    heap[list].copy_from_slice(&sorted[..length]);
    Some(Value::None)
}

/// A few plain items are sorted by insertion, which needs no memory.
#[inline(always)]
fn by_insertion(heap: &Heap, items: &[Value]) -> Option<([Value; FEW], usize)> {
    let mut sorted = (items.len() <= FEW).then_some([Value::None; FEW])?;
    for (mut place, &item) in items.iter().enumerate() {
        while place > 0 && heap.plain_order(item, sorted[place - 1])?.is_lt() {
            sorted[place] = sorted[place - 1];
            place -= 1;
        }
        sorted[place] = item;
    }
    Some((sorted, items.len()))
}

/// After an error, the list is as it was.
fn sort_list(
    vm: &mut Vm,
    list: Id<List>,
    key: Option<Value>,
    reverse: Option<Value>,
) -> Result<()> {
    let is_reversed = reverse.map_or(Ok(false), |reverse| vm.truth(reverse))?;
    // Python code may run meanwhile: it finds the list empty, and cannot disturb the items.
    let aside = vm.empty_list();
    vm[aside].0 = std::mem::take(&mut vm[list].0);
    let outcome = sort_items(vm, aside, key, is_reversed);
    let was_changed = vm[list].capacity() > 0;
    vm[list].0 = std::mem::take(&mut vm[aside].0);
    outcome?;
    if was_changed { Err(Error::value("list modified during sort")) } else { Ok(()) }
}

fn sort_items(vm: &mut Vm, items: Id<List>, key: Option<Value>, is_reversed: bool) -> Result<()> {
    if key.is_none() && plain::sort_integers(vm, items, is_reversed)? {
        return Ok(());
    }
    let keys = key.map_or(Ok(items), |key| keys_of(vm, items, key))?;
    vm.check_room(vm[items].len() * 3 * VALUE_BYTES)?;
    // Reversing before and after keeps equal items in their order.
    let mut order: Vec<u32> = (0..vm[items].len() as u32).collect();
    if is_reversed {
        order.reverse();
    }
    if !plain::sort(vm, keys, &mut order)? {
        let mut keyed: Vec<_> = order.iter().map(|&at| (vm[keys][at as usize], at)).collect();
        merge::sort(&mut keyed, &mut ByKey(vm))?;
        order = keyed.into_iter().map(|(_, at)| at).collect();
    }
    if is_reversed {
        order.reverse();
    }
    let unsorted = &vm[items];
    vm[items].0 = order.into_iter().map(|position| unsorted[position as usize]).collect();
    Ok(())
}

/// Python's `<` on keys, each of which comes with its position.
struct ByKey<'a>(&'a mut Vm);

impl merge::Order<(Value, u32)> for ByKey<'_> {
    #[inline(always)]
    fn less(&mut self, (a, _): (Value, u32), (b, _): (Value, u32)) -> Result<bool> {
        let Self(vm) = self;
        let mark = vm.pin_mark();
        vm.tick()?;
        vm.holds(CompareOp::Lt, a, b).inspect(|_| vm.release(mark, &[]))
    }

    fn expect(&mut self, items: &[(Value, u32)]) {
        self.0.warm(items.iter().map(|&(key, _)| key));
    }
}

fn keys_of(vm: &mut Vm, items: Id<List>, key: Value) -> Result<Id<List>> {
    let keys = vm.empty_list();
    vm.for_each(Value::List(items), |vm, item| {
        vm.call(key, &[item]).map(|key| vm.push(keys, key))
    })?;
    Ok(keys)
}
