//! The virtual machine: values, their heap, Python's protocols on them, and how natives plug in.
//!
//! # Holding values in a native
//!
//! The collector runs only inside [`Vm`] methods that can fail. Whatever a `Vm` method creates or
//! returns is *pinned* until the native returns, so it may sit in a Rust variable across a call
//! back into Python. A loop that could pin without end lets go with [`Vm::release`], or uses
//! [`Vm::for_each`].

// See `size`.
#![warn(clippy::cast_sign_loss)]

mod complaint;
mod easel;
mod error;
mod file_system;
mod heap;
mod host;
mod native;
mod open_file;
mod protocol;
mod size;
mod value;
mod vm;

pub use crate::compile::{
    BinaryOp, CallStyle, Code, CodeKind, CompareOp, Cue, Name, UnaryOp, VerbForm,
};
pub use crate::source::SourceFile;
pub use complaint::{Access, Complaint, Mismatch, NativeCall, Owner, Popped, class_with};
pub use easel::{Easel, Gesture, Graphics, ImageProtocol, Phase, Wait};
pub use error::{Cause, Error, Reason, Result, Stop};
pub use file_system::{FileChange, FileInfo, FileKind};
pub use heap::*;
pub use host::{Host, Interruption, Keystroke, Stream, Terminal, WriteMode};
pub use native::*;
pub use open_file::{FileMode, OpenFile};
pub use protocol::*;
pub use size::{clamped_size, natural_size, position_or_beyond};
pub use value::{Id, Value};
pub use vm::*;
