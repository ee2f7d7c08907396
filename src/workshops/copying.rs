//! Lets the `copy` module duplicate the workshops' objects as it does those written in Python.

use crate::runtime::{Args, Native, Param, Result, State, Value, Vm};

const MEMO: &[Param] = &[Param::required("memo")];

/// Copies one value.
pub type CopyValue<'a> = &'a mut dyn FnMut(Value) -> Result;

pub trait Copyable: State + Clone {
    /// The same state, with each value that it holds replaced by its copy.
    fn with_copies(self, _copy: CopyValue) -> Result<Self> {
        Ok(self)
    }
}

pub const fn methods<T: Copyable>() -> [Native; 2] {
    [
        Native::method("__copy__", &[], |vm, args| duplicate::<T>(vm, args[0], None)),
        Native::method("__deepcopy__", MEMO, deep::<T>),
    ]
}

/// For objects that never change, and exist in one copy only.
pub static UNIQUE: [Native; 2] = [
    Native::method("__copy__", &[], |_, args| Ok(args[0])),
    Native::method("__deepcopy__", MEMO, |_, args| Ok(args[0])),
];

/// `copy.deepcopy(*args)`
pub fn deepcopy(vm: &mut Vm, args: &[Value]) -> Result {
    let module = Value::Module(vm.import("copy")?);
    vm.call_method(module, "deepcopy", args)
}

fn deep<T: Copyable>(vm: &mut Vm, args: &Args) -> Result {
    duplicate::<T>(vm, args[0], Some(args[1]))
}

/// With a `memo`, the copy is deep.
fn duplicate<T: Copyable>(vm: &mut Vm, original: Value, memo: Option<Value>) -> Result {
    let state = vm.expect_state::<T>(original)?.clone();
    vm.check_room(state.bytes())?;
    // It holds the original values at first, which keeps them alive while they are copied.
    let mut copy = vm.new_object_of(vm.class_of(vm.unwrapped(original)), state.clone());
    let mut fields = Vec::new();
    if let Value::Instance(id) = original {
        fields.extend(vm.fields(id).map(|(name, value)| (name.clone(), value)));
        copy = vm.new_bare_instance(vm[id].class, copy);
    }
    for (name, value) in &fields {
        vm.builtin_set_attr(copy, name, *value)?;
    }
    let Some(memo) = memo else { return Ok(copy) };
    // Noted before going down, so that a cycle comes back to this copy.
    vm.set_item(memo, Value::Int(original.address() as i64), copy)?;
    let state = state.with_copies(&mut |value| deepcopy(vm, &[value, memo]))?;
    *vm.expect_state_mut::<T>(copy)? = state;
    for (name, value) in fields {
        let value = deepcopy(vm, &[value, memo])?;
        vm.builtin_set_attr(copy, &name, value)?;
    }
    Ok(copy)
}
