//! CPython's sentence for each complaint.

use super::{Access, Complaint, Owner, Popped};
use crate::compile::Assignment;
use crate::runtime::{BinaryOp, ClassId, Vm, binary_symbol, comparison_symbol};

const NO_VALUE: &str = "where it is not associated with a value";

impl Complaint {
    /// The operator that refused two operands, as it is written.
    pub fn operator(&self) -> Option<&'static str> {
        match *self {
            Self::Operands { op, .. } => Some(binary_symbol(op)),
            Self::Unordered { op, .. } => Some(comparison_symbol(op)),
            Self::Concatenation { .. } => Some("+"),
            Self::Repetition { .. } => Some("*"),
            _ => None,
        }
    }

    pub fn message(&self, vm: &Vm) -> String {
        use Complaint::*;
        let of = |class: &ClassId| &*vm[*class].name;
        match self {
            Undefined(name) => format!("name '{name}' is not defined"),
            UnboundLocal(name) => format!("cannot access local variable '{name}' {NO_VALUE}"),
            UnboundFree(name) => {
                format!("cannot access free variable '{name}' {NO_VALUE} in enclosing scope")
            }
            NoModule(name) => format!("No module named '{name}'"),
            NoExport { module, name } => {
                let file = vm.global(*module, "__file__").and_then(|file| vm.as_str(file));
                let (module, place) = (vm.module_name(*module), file.unwrap_or("unknown location"));
                format!("cannot import name '{name}' from '{module}' ({place})")
            }
            NoAttribute { owner: Owner::Module(module), name } => {
                format!("module '{}' has no attribute '{name}'", vm.module_name(*module))
            }
            NoAttribute { owner: Owner::Class(class), name } => {
                format!("type object '{}' has no attribute '{name}'", of(class))
            }
            NoAttribute { owner: Owner::ObjectOf(class), name } => {
                format!("'{}' object has no attribute '{name}'", of(class))
            }
            NoRoomForAttribute { class, name } => format!(
                "'{}' object has no attribute '{name}' and no __dict__ for setting new attributes",
                of(class)
            ),

            Operands { op: BinaryOp::Add, left, right, .. }
                if vm.is_subclass(*left, ClassId::BYTES) =>
            {
                format!("can't concat {} to {}", of(right), of(left))
            }
            Operands { op, mode, left, right } => {
                let suffix = match (op, mode) {
                    (_, Assignment::InPlace) => "=",
                    (BinaryOp::Pow, _) => " or pow()",
                    _ => "",
                };
                let (symbol, left, right) = (binary_symbol(*op), of(left), of(right));
                format!("unsupported operand type(s) for {symbol}{suffix}: '{left}' and '{right}'")
            }
            Concatenation { sequence, other } => {
                format!("can only concatenate {0} (not \"{1}\") to {0}", of(sequence), of(other))
            }
            Repetition { factor } => {
                format!("can't multiply sequence by non-int of type '{}'", of(factor))
            }
            Unordered { op, left, right } => {
                let (symbol, left, right) = (comparison_symbol(*op), of(left), of(right));
                format!("'{symbol}' not supported between instances of '{left}' and '{right}'")
            }
            Operand { operator, found } => {
                format!("bad operand type for {operator}: '{}'", of(found))
            }
            NotAContainer(class) => format!("argument of type '{}' is not iterable", of(class)),
            NotASubstring(class) => {
                format!("'in <string>' requires string as left operand, not {}", of(class))
            }

            NoItems { class, access } => {
                let lack = match access {
                    Access::Read => "is not subscriptable",
                    Access::Write => "does not support item assignment",
                    Access::Delete => "does not support item deletion",
                    Access::DeleteFromSequence => "doesn't support item deletion",
                };
                format!("'{}' object {lack}", of(class))
            }
            ClassWithoutItems(class) => format!("type '{}' is not subscriptable", of(class)),
            IndexType { sequence: ClassId::STR, index } => {
                format!("string indices must be integers, not '{}'", of(index))
            }
            IndexType { sequence, index } => {
                let noun = if *sequence == ClassId::BYTES { "byte" } else { of(sequence) };
                format!("{noun} indices must be integers or slices, not {}", of(index))
            }
            OutOfRange(ClassId::LIST) => "list index out of range".into(),
            OutOfRange(ClassId::STR) => "string index out of range".into(),
            OutOfRange(ClassId::RANGE) => "range object index out of range".into(),
            OutOfRange(ClassId::BYTES) => "index out of range".into(),
            OutOfRange(sequence) => [of(sequence), " index out of range"].concat(),
            AssignmentOutOfRange => "list assignment index out of range".into(),
            SliceBound => {
                "slice indices must be integers or None or have an __index__ method".into()
            }
            Unhashable(class) => format!("unhashable type: '{}'", of(class)),
            PopFromEmpty(Popped::List) => "pop from empty list".into(),
            PopFromEmpty(Popped::Deque) => "pop from an empty deque".into(),
            PopFromEmpty(Popped::Set) => "pop from an empty set".into(),
            PopOutOfRange => "pop index out of range".into(),
            NothingToRemove => "list.remove(x): x not in list".into(),
            NotInList(item) => format!("{item} is not in list"),
            NoSubstring => "substring not found".into(),

            NotIterable(class) => format!("'{}' object is not iterable", of(class)),
            NotUnpackable(class) => format!("cannot unpack non-iterable {} object", of(class)),
            TooManyValues { expected } => {
                format!("too many values to unpack (expected {expected})")
            }
            TooFewValues { expected, got, is_starred } => {
                let bound = if *is_starred { "at least " } else { "" };
                format!("not enough values to unpack (expected {bound}{expected}, got {got})")
            }
            Resized(ClassId::SET) => "Set changed size during iteration".into(),
            Resized(_) => "dictionary changed size during iteration".into(),
            NoExtremum(function) => format!("{function}() iterable argument is empty"),

            NotCallable(class) => format!("'{}' object is not callable", of(class)),
            Arguments { function, mismatch } => {
                format!("{}() {}", function.qualified_name, mismatch.message(function))
            }
            NativeArguments(call) => call.message(vm),
            NativeKeyword { function, keyword } => {
                format!("{function}() got an unexpected keyword argument '{keyword}'")
            }
            NoConstructor(class) => format!("{}() takes no arguments", of(class)),
            Receiver(class) => format!("descriptor doesn't apply to a '{}' object", of(class)),
            InitReturned(class) => format!("__init__() should return None, not '{}'", of(class)),
            ReturnedNoText { method, found } => {
                format!("{method} returned non-string (type {})", of(found))
            }

            Expected { expected, found } => format!("expected {expected}, not '{}'", of(found)),
            Unwanted { expected, found } => {
                format!("il faut {expected}, pas un objet '{}'", of(found))
            }
            TextArgument { role, expected, found } => {
                let found = if *found == ClassId::NONE { "None" } else { of(found) };
                format!("{role} must be {expected}, not {found}")
            }
            NotAnInteger(class) => {
                format!("'{}' object cannot be interpreted as an integer", of(class))
            }
            NotReal(class) => format!("must be real number, not {}", of(class)),
            NoLength(class) => format!("object of type '{}' has no len()", of(class)),
            NotRoundable(class) => format!("type {} doesn't define __round__ method", of(class)),
            Inconvertible { to, found } => {
                let bytes = if *to == ClassId::INT { ", a bytes-like object" } else { "" };
                let (to, found) = (of(to), of(found));
                format!("{to}() argument must be a string{bytes} or a real number, not '{found}'")
            }
            NotAnIntLiteral { base, text } => {
                format!("invalid literal for int() with base {base}: {text}")
            }
            NotAFloatLiteral(text) => format!("could not convert string to float: {text}"),
            JoinedItem { index, found } => {
                format!("sequence item {index}: expected str instance, {} found", of(found))
            }
            MathDomain => "math domain error".into(),
            NotAnException => "exceptions must derive from BaseException".into(),

            ClosedFile => "I/O operation on closed file.".into(),
            NotWritable(_) => "not writable".into(),
            EndOfInput => "EOF when reading a line".into(),
        }
    }
}
