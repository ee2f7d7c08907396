//! `operator`: what no Python expression can say. The rest is in `python/operator.py`.

use crate::runtime::{BinaryOp, Native, NativeModule, Param};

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
    source: Some(include_str!("python/operator.py")),
    ..NativeModule::new("operator")
};
