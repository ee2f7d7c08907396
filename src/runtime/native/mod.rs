//! How Rust code is offered to Python: static declarations, each of which feeds dispatch, arity
//! errors, commands, completion, help and the reference page.

mod arguments;
mod function;
mod package;
mod registry;

pub use arguments::{Args, Call, Keyword};
pub use function::{
    Binding, Convention, Doc, Fold, Intrinsic, Native, Param, ParamKind, Property, Shows,
};
pub use package::{BuiltInFile, Constant, Dispatch, Lineage, NativeClass, NativeModule, Package};
pub use registry::{Builtin, Registry, without_accents};
