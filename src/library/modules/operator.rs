//! `operator`: what no Python expression can say, and the getters, which are sort keys. The rest is in `python/operator.py`.

use compact_str::CompactString;
use smallvec::SmallVec;

use crate::runtime::{
    Args, BinaryOp, Error, Native, NativeClass, NativeModule, Param, Result, State, Tracer, Value,
    Vm,
};

const A: Param = Param::required("a");

macro_rules! in_place {
    ($($name:literal $op:ident),*) => {
        [$(Native::function($name, &[A, Param::required("b")], |vm, args| {
            vm.binary_in_place(BinaryOp::$op, args[0], args[1])
        })
        .by_position()),*]
    };
}

pub static MODULE: NativeModule = NativeModule {
    functions: &[
        &[Native::function("index", &[A], |vm, args| vm.expect_index(args[0])).by_position()],
        &in_place!(
            "iadd" Add, "isub" Sub, "imul" Mul, "imatmul" MatMul, "itruediv" Div,
            "ifloordiv" FloorDiv, "imod" Mod, "ipow" Pow, "ilshift" Shl, "irshift" Shr,
            "iand" BitAnd, "ior" BitOr, "ixor" BitXor
        ),
    ],
    classes: &[&ITEM_GETTER, &ATTRIBUTE_GETTER],
    source: Some(include_str!("python/operator.py")),
    ..NativeModule::new("operator")
};

const KEYS: &[Param] = &[Param::required("key"), Param::rest("others")];
const OBJECT: &[Param] = &[Param::required("obj")];

static ITEM_GETTER: NativeClass = NativeClass {
    module: "operator",
    constructor: Some(
        Native::function("itemgetter", KEYS, |vm, args| {
            Ok(vm.new_object(&ITEM_GETTER, Getter::of(args)))
        })
        .by_position(),
    ),
    methods: &[&[
        Native::method("__call__", OBJECT, |vm, args| get(vm, args, Vm::get_item))
            .by_position()
            .quick(|heap, args| {
                let &[getter, container] = args else { return None };
                let &[key] = &*heap.state::<Getter>(getter)?.0 else { return None };
                heap.quick_item(container, key)
            }),
        Native::method("__repr__", &[], repr),
    ]],
    ..NativeClass::new("itemgetter")
};

static ATTRIBUTE_GETTER: NativeClass = NativeClass {
    module: "operator",
    constructor: Some(
        Native::function("attrgetter", KEYS, |vm, args| {
            let getter = Getter::of(args);
            if getter.0.iter().any(|&name| vm.as_str(name).is_none()) {
                return Err(Error::type_error("attribute name must be a string"));
            }
            Ok(vm.new_object(&ATTRIBUTE_GETTER, getter))
        })
        .by_position(),
    ),
    methods: &[&[
        Native::method("__call__", OBJECT, |vm, args| get(vm, args, follow)).by_position(),
        Native::method("__repr__", &[], repr),
    ]],
    ..NativeClass::new("attrgetter")
};

/// The keys, or the dotted names.
#[derive(Clone)]
struct Getter(SmallVec<[Value; 4]>);

impl State for Getter {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&self.0);
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.0)
    }
}

impl Getter {
    fn of(args: &Args) -> Self {
        Self(std::iter::once(args[0]).chain(args.rest.iter().copied()).collect())
    }
}

fn get(vm: &mut Vm, args: &Args, read: fn(&mut Vm, Value, Value) -> Result) -> Result {
    let Getter(mut parts) = vm.expect_state::<Getter>(args[0])?.clone();
    for part in &mut parts {
        let key = vm.pin(*part);
        *part = read(vm, args[1], key)?;
    }
    Ok(if let [only] = *parts { only } else { vm.new_tuple(&parts) })
}

fn follow(vm: &mut Vm, object: Value, path: Value) -> Result {
    let path = CompactString::new(vm.str(vm.expect_str(path)?));
    path.split('.').try_fold(object, |object, name| vm.get_attr(object, name))
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    let keys = vm.new_list(vm.expect_state::<Getter>(args[0])?.0.to_vec());
    let (keys, name) = (vm.repr(keys)?, vm.type_name(args[0]));
    Ok(vm.new_string(format!("operator.{name}({})", &keys[1..keys.len() - 1])))
}
