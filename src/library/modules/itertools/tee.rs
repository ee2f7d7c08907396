//! `tee`: several iterators over the items of one, which is read once.
//!
//! The items form a chain, and each iterator holds the link that it has got to. What all of them
//! have passed is freed as any other garbage.

use super::{ITERABLE, Step, class, traced};
use crate::runtime::{Args, Error, Native, NativeClass, Param, Result, Value, Vm, natural_size};

pub const FUNCTION: Native =
    Native::function("tee", &[ITERABLE, Param::optional("n")], tee).by_position();

static TEE: NativeClass = class::<Tee>(Native::function("_tee", &[ITERABLE], |vm, args| {
    start(vm, args[0]).map(|state| vm.new_object(&TEE, state))
}));

#[derive(Clone, Copy)]
struct Tee {
    source: Value,
    /// A list: `[item, next link]`, or empty until that item is read.
    link: Value,
}

traced!(Tee { source, link; });

fn start(vm: &mut Vm, iterable: Value) -> Result<Tee> {
    let source = vm.iter(iterable)?;
    Ok(vm.state(source).copied().unwrap_or_else(|| Tee { source, link: vm.new_list(Vec::new()) }))
}

fn tee(vm: &mut Vm, args: &Args) -> Result {
    let count = args.get(1).map_or(Ok(2), |count| vm.expect_int(count))?;
    let count = natural_size(count).ok_or_else(|| Error::value("n must be >= 0"))?;
    vm.check_room(count.saturating_mul(8 * size_of::<Tee>()))?;
    let state = start(vm, args[0])?;
    let copies = (0..count).map(|_| vm.new_object(&TEE, state)).collect();
    Ok(vm.new_tuple_from(copies))
}

impl Step for Tee {
    fn step(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let link = vm.expect_list(self.link)?;
        if vm[link].is_empty() {
            let Some(item) = vm.next(self.source)? else { return Ok(None) };
            if !vm[link].is_empty() {
                return Err(Error::runtime("cannot re-enter the tee iterator"));
            }
            let next = vm.new_list(Vec::new());
            [item, next].into_iter().for_each(|value| vm.push(link, value));
        }
        let item = vm[link][0];
        self.link = vm[link][1];
        Ok(Some(vm.pin(item)))
    }
}
