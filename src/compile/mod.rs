//! From a tree to register bytecode.

mod code;
mod op;

pub use crate::syntax::ast::{BinaryOp, CompareOp, Conversion, Literal, Name, UnaryOp};
pub use crate::syntax::{Dialect, VerbForm, Verbs};
pub use code::{Code, CodeKind, Constant, Local, Region, Signature};
pub use op::{Assignment, CallStyle, ConstId, GlobalId, Label, MAX_REGISTERS, Op, Reg, SiteId};
