//! The iterators that gather neighbouring items: `pairwise`, `batched` and `groupby`.

use super::{ITERABLE, Step, bare_class, class, traced};
use crate::runtime::{Args, Cursor, Error, Native, NativeClass, Param, Result, Value, Vm};

pub static PAIRWISE: NativeClass = class::<Pairwise>(
    Native::function("pairwise", &[ITERABLE], |vm, args| {
        let source = vm.cursor(args[0])?;
        Ok(vm.new_object(&PAIRWISE, Pairwise { source, previous: None }))
    })
    .by_position(),
);

#[derive(Clone, Copy)]
struct Pairwise {
    source: Cursor,
    previous: Option<Value>,
}

traced!(Pairwise { previous; source });

impl Step for Pairwise {
    fn step(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        if self.previous.is_none() {
            self.previous = vm.advance(&mut self.source)?;
        }
        let Some(first) = self.previous.map(|first| vm.pin(first)) else { return Ok(None) };
        self.previous = vm.advance(&mut self.source)?;
        Ok(self.previous.map(|second| vm.new_tuple(&[first, second])))
    }
}

pub static BATCHED: NativeClass = class::<Batched>(Native::function(
    "batched",
    &[ITERABLE, Param::required("n"), Param::keyword("strict")],
    new_batched,
));

#[derive(Clone, Copy)]
struct Batched {
    source: Cursor,
    size: usize,
    is_strict: bool,
}

traced!(Batched { ; source });

fn new_batched(vm: &mut Vm, args: &Args) -> Result {
    let size = match vm.expect_int(args[1])? {
        ..1 => return Err(Error::value("n must be at least one")),
        size => usize::try_from(size).unwrap_or(usize::MAX),
    };
    let is_strict = vm.truth(args.get(2).unwrap_or(Value::False))?;
    let source = vm.cursor(args[0])?;
    Ok(vm.new_object(&BATCHED, Batched { source, size, is_strict }))
}

impl Step for Batched {
    fn step(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let batch = vm.empty_list();
        let mark = vm.pin_mark();
        while vm[batch].len() < self.size
            && let Some(item) = vm.advance(&mut self.source)?
        {
            vm.push(batch, item);
            vm.release(mark, &[]);
        }
        let items = std::mem::take(&mut vm[batch].0);
        if self.is_strict && (1..self.size).contains(&items.len()) {
            return Err(Error::value("batched(): incomplete batch"));
        }
        Ok((!items.is_empty()).then(|| vm.new_tuple_from(items)))
    }
}

const GROUP_BY_CALL: Native =
    Native::function("groupby", &[ITERABLE, Param::optional("key")], |vm, args| {
        let (source, function) = (vm.iter(args[0])?, args.given(1));
        let groups = Groups { source, function, label: None, key: None, item: None, turn: 0 };
        Ok(vm.new_object(&GROUP_BY, groups))
    });

pub static GROUP_BY: NativeClass =
    NativeClass { next: Some(next_group), ..bare_class(GROUP_BY_CALL) };

static GROUP: NativeClass =
    NativeClass { name: "_grouper", constructor: None, ..class::<Group>(GROUP_BY_CALL) };

/// Changed in place, since its groups draw on it too.
#[derive(Clone, Copy)]
struct Groups {
    /// An iterator.
    source: Value,
    function: Option<Value>,
    /// The key of the open group.
    label: Option<Value>,
    /// The item that has been read and not yet given, and its key.
    key: Option<Value>,
    item: Option<Value>,
    /// Numbers the groups: only the latest has items.
    turn: u64,
}

traced!(Groups { source, function, label, key, item; });

#[derive(Clone, Copy)]
struct Group {
    groups: Value,
    turn: u64,
}

traced!(Group { groups; });

/// Whether the waiting item, which is read if need be, belongs to the open group.
fn peek(vm: &mut Vm, groups: Value) -> Result<Option<bool>> {
    let &Groups { source, function, item, .. } = vm.expect_state(groups)?;
    if item.is_none() {
        vm.tick()?;
        let Some(item) = vm.next(source)? else { return Ok(None) };
        let key = function.map_or(Ok(item), |function| vm.call(function, &[item]))?;
        let state = vm.expect_state_mut::<Groups>(groups)?;
        (state.key, state.item) = (Some(key), Some(item));
    }
    let &Groups { label: Some(label), key: Some(key), .. } = vm.expect_state(groups)? else {
        return Ok(Some(false));
    };
    let (label, key) = (vm.pin(label), vm.pin(key));
    vm.equal(label, key).map(Some)
}

fn next_group(vm: &mut Vm, groups: Value) -> Result<Option<Value>> {
    vm.expect_state_mut::<Groups>(groups)?.turn += 1;
    let mark = vm.pin_mark();
    while let Some(belongs) = peek(vm, groups)? {
        let state = vm.expect_state_mut::<Groups>(groups)?;
        if !belongs {
            state.label = state.key;
            let (label, turn) = (state.key.unwrap_or(Value::None), state.turn);
            let group = vm.new_object(&GROUP, Group { groups, turn });
            return Ok(Some(vm.new_tuple(&[label, group])));
        }
        state.item = None;
        vm.release(mark, &[]);
    }
    Ok(None)
}

impl Step for Group {
    fn step(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let is_open = vm.expect_state::<Groups>(self.groups)?.turn == self.turn;
        if !is_open || peek(vm, self.groups)? != Some(true) {
            return Ok(None);
        }
        Ok(vm.expect_state_mut::<Groups>(self.groups)?.item.take())
    }
}
