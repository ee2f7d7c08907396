//! Lets the `copy` module duplicate the workshops' objects as it does those written in Python.

use crate::runtime::{Args, Native, Param, Result, State, Value, Vm};

/// Copies one value.
pub type CopyValue<'a> = &'a mut dyn FnMut(Value) -> Result;

pub trait Copyable: State + Clone {
    /// The same state, with each value that it holds replaced by its copy.
    fn with_copies(self, _copy: CopyValue) -> Result<Self> {
        Ok(self)
    }
}

pub const fn methods<T: Copyable>() -> [Native; 2] {
    const MEMO: &[Param] = &[Param::required("memo")];
    [Native::method("__copy__", &[], shallow::<T>), Native::method("__deepcopy__", MEMO, deep::<T>)]
}

/// For objects that exist in one copy only.
pub static UNIQUE: [Native; 1] = [Native::method("__copy__", &[], |_, args| Ok(args[0]))];

/// `copy.deepcopy(*args)`
pub fn deepcopy(vm: &mut Vm, args: &[Value]) -> Result {
    let module = Value::Module(vm.import("copy")?);
    vm.call_method(module, "deepcopy", args)
}

fn shallow<T: Copyable>(vm: &mut Vm, args: &Args) -> Result {
    vm.check_room(vm.expect_state::<T>(args[0])?.bytes())?;
    let state = vm.expect_state::<T>(args[0])?.clone();
    Ok(vm.new_object_of(vm.class_of(vm.unwrapped(args[0])), state))
}

fn deep<T: Copyable>(vm: &mut Vm, args: &Args) -> Result {
    // Until the end, the copy holds the original values, which keeps them alive.
    let (copy, memo) = (shallow::<T>(vm, args)?, args[1]);
    // Noted before going down, so that a cycle comes back to this copy.
    vm.set_item(memo, Value::Int(args[0].address() as i64), copy)?;
    let state = vm.expect_state::<T>(copy)?.clone();
    *vm.expect_state_mut::<T>(copy)? =
        state.with_copies(&mut |value| deepcopy(vm, &[value, memo]))?;
    Ok(copy)
}
