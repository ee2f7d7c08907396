//! What the interpreter objects to, as data. CPython's class and sentence derive from a
//! [`Complaint`] here, and the French hint in the shell, so that no layer reads a message.
//!
//! An error needs a variant only if a layer above must tell it from others of its class. Operands
//! are classes and names, which the collector never frees; the values are in the exception's
//! [`Fault`](super::Fault). The sentence is built only if Python code may see it.

mod calls;
mod wording;

use std::rc::Rc;

pub use self::calls::{Mismatch, NativeCall, class_with};
use super::{BinaryOp, ClassId, Code, CompareOp, ModuleId, Name};
use crate::compile::Assignment;

#[derive(Clone, Debug)]
pub enum Complaint {
    // Names, modules and attributes.
    Undefined(Name),
    UnboundLocal(Name),
    /// A variable of an enclosing function.
    UnboundFree(Name),
    NoModule(Name),
    /// `from module import name`
    NoExport {
        module: ModuleId,
        name: Name,
    },
    NoAttribute {
        owner: Owner,
        name: Name,
    },
    /// An assignment to an object that takes no new attribute.
    NoRoomForAttribute {
        class: ClassId,
        name: Name,
    },

    // Operators.
    Operands {
        op: BinaryOp,
        mode: Assignment,
        left: ClassId,
        right: ClassId,
    },
    Concatenation {
        sequence: ClassId,
        other: ClassId,
    },
    Repetition {
        factor: ClassId,
    },
    Unordered {
        op: CompareOp,
        left: ClassId,
        right: ClassId,
    },
    /// `operator` is `unary -`, or `abs()`.
    Operand {
        operator: &'static str,
        found: ClassId,
    },
    /// The right of `in`.
    NotAContainer(ClassId),
    /// The left of `in`, when a string is on its right.
    NotASubstring(ClassId),

    // Items.
    NoItems {
        class: ClassId,
        access: Access,
    },
    /// `Pile[0]`
    ClassWithoutItems(ClassId),
    IndexType {
        sequence: ClassId,
        index: ClassId,
    },
    OutOfRange(ClassId),
    AssignmentOutOfRange,
    SliceBound,
    Unhashable(ClassId),
    PopFromEmpty(Popped),
    PopOutOfRange,
    /// `list.remove`
    NothingToRemove,
    /// `list.index`, with the `repr` of what was sought.
    NotInList(Box<str>),
    NoSubstring,

    // Loops and unpacking.
    NotIterable(ClassId),
    NotUnpackable(ClassId),
    TooManyValues {
        expected: usize,
    },
    TooFewValues {
        expected: usize,
        got: usize,
        is_starred: bool,
    },
    /// A dict or a set, during a loop over it.
    Resized(ClassId),
    /// `max` or `min` of nothing.
    NoExtremum(&'static str),

    // Calls.
    NotCallable(ClassId),
    Arguments {
        function: Rc<Code>,
        mismatch: Mismatch,
    },
    NativeArguments(Box<NativeCall>),
    NativeKeyword {
        function: &'static str,
        keyword: Name,
    },
    /// Arguments for a class that has no `__init__`.
    NoConstructor(ClassId),
    /// What a method of a built-in class got for `self`.
    Receiver(ClassId),
    InitReturned(ClassId),
    /// From `__str__` or `__repr__`.
    ReturnedNoText {
        method: &'static str,
        found: ClassId,
    },

    // Arguments of built-ins.
    Expected {
        expected: &'static str,
        found: ClassId,
    },
    /// The same in French, for the functions of the handouts.
    Unwanted {
        expected: &'static str,
        found: ClassId,
    },
    /// `role` is what the message begins with: `replace() argument 1`.
    TextArgument {
        role: Box<str>,
        expected: &'static str,
        found: ClassId,
    },
    NotAnInteger(ClassId),
    NotReal(ClassId),
    NoLength(ClassId),
    NotRoundable(ClassId),
    /// The argument of `int` or of `float`.
    Inconvertible {
        to: ClassId,
        found: ClassId,
    },
    /// `text` is a `repr`.
    NotAnIntLiteral {
        base: u32,
        text: Box<str>,
    },
    NotAFloatLiteral(Box<str>),
    JoinedItem {
        index: usize,
        found: ClassId,
    },
    MathDomain,
    NotAnException,

    // Files.
    ClosedFile,
    /// With the class `io.UnsupportedOperation`, which has no fixed number.
    NotWritable(ClassId),
    EndOfInput,
}

/// What an attribute was asked of.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Owner {
    Module(ModuleId),
    Class(ClassId),
    ObjectOf(ClassId),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Delete,
    /// CPython words it apart for an index of one of its own sequences.
    DeleteFromSequence,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Popped {
    List,
    Deque,
    Set,
}

impl Complaint {
    pub fn class(&self) -> ClassId {
        use Complaint::*;
        match *self {
            Undefined(_) | UnboundFree(_) => ClassId::NAME_ERROR,
            UnboundLocal(_) => ClassId::UNBOUND_LOCAL_ERROR,
            NoModule(_) => ClassId::MODULE_NOT_FOUND_ERROR,
            NoExport { .. } => ClassId::IMPORT_ERROR,
            NoAttribute { .. } | NoRoomForAttribute { .. } => ClassId::ATTRIBUTE_ERROR,
            PopFromEmpty(Popped::Set) => ClassId::KEY_ERROR,
            OutOfRange(_) | AssignmentOutOfRange | PopFromEmpty(_) | PopOutOfRange => {
                ClassId::INDEX_ERROR
            }
            NothingToRemove
            | NotInList(_)
            | NoSubstring
            | TooManyValues { .. }
            | TooFewValues { .. }
            | NoExtremum(_)
            | NotAnIntLiteral { .. }
            | NotAFloatLiteral(_)
            | MathDomain
            | ClosedFile => ClassId::VALUE_ERROR,
            Resized(_) => ClassId::RUNTIME_ERROR,
            NotWritable(class) => class,
            EndOfInput => ClassId::EOF_ERROR,
            _ => ClassId::TYPE_ERROR,
        }
    }

    /// The type of the one value that was refused for its type.
    pub fn refused(&self) -> Option<ClassId> {
        use Complaint::*;
        match *self {
            Operand { found, .. }
            | NotIterable(found)
            | NotCallable(found)
            | Receiver(found)
            | Expected { found, .. }
            | Unwanted { found, .. }
            | TextArgument { found, .. }
            | NotAnInteger(found)
            | NotReal(found)
            | NoLength(found)
            | NotRoundable(found)
            | NoItems { class: found, .. }
            | Inconvertible { found, .. } => Some(found),
            _ => None,
        }
    }
}
