//! Tuples whose items have names, such as `sys.version_info` and `time.struct_time`.

use crate::runtime::{Args, ClassId, Lineage, Native, NativeClass, Result, Value, Vm};

/// The properties of a class of named tuples: `fields![0 major, 1 minor]`.
macro_rules! fields {
    ($($index:literal $name:ident),* $(,)?) => {
        &[$($crate::runtime::Property::new(stringify!($name), |vm, tuple| {
            vm.builtin_item(tuple, $crate::runtime::Value::Int($index))
        })),*]
    };
}
pub(super) use fields;

/// A subclass of `tuple`, to be given its [`fields`].
pub const fn class(module: &'static str, name: &'static str) -> NativeClass {
    const METHODS: &[Native] = &[Native::method("__repr__", &[], repr)];
    let lineage = Lineage::Extends(ClassId::TUPLE);
    NativeClass { module, lineage, methods: &[METHODS], ..NativeClass::new(name) }
}

pub fn new(vm: &mut Vm, class: &'static NativeClass, items: &[Value]) -> Value {
    let (class, items) = (vm.class(class), vm.new_tuple(items));
    vm.new_bare_instance(class, items)
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    let class = vm.builtin_base(vm.class_of(args[0]));
    let mut parts = Vec::new();
    for field in vm[class].native.map_or(&[][..], |native| native.properties) {
        let item = (field.get)(vm, args[0])?;
        parts.push(format!("{}={}", field.name, vm.repr(item)?));
    }
    Ok(vm.new_string(format!("{}({})", vm[class].full_name(), parts.join(", "))))
}
