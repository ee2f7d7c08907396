//! The declaration of one function, method or attribute.

use std::fmt;

use super::Args;
use crate::runtime::{Appetite, ClassId, Heap, Result, Value, VerbForm, Vm};

type Run = fn(&mut Vm, &Args) -> Result;
type Quick = fn(&mut Heap, &[Value]) -> Option<Value>;

#[derive(Clone, Copy)]
pub struct Native {
    pub name: &'static str,
    pub aliases: &'static [&'static str],
    pub binding: Binding,
    /// For a method of which several classes have a copy, the one whose objects this one accepts.
    pub owner: Option<ClassId>,
    /// Without the receiver, though a method finds it in `args[0]` and its parameters after it.
    pub params: &'static [Param],
    pub convention: Convention,
    pub run: Run,
    pub quick: Option<Quick>,
    pub intrinsic: Option<Intrinsic>,
    pub appetite: Option<Appetite>,
    pub doc: Option<Doc>,
    pub verb: Option<Verb>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Binding {
    /// In a class, a static method.
    Function,
    Method,
    ClassMethod,
}

/// A native so common that the inner loop does its simplest case with no call at all.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Intrinsic {
    Length,
    Append,
    Pop,
    Range,
    Enumerate,
    Zip,
    Reversed,
    Fold(Fold),
}

/// What a native makes of all the items of its one argument.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Fold {
    Sum,
    Min,
    Max,
    Any,
    All,
    /// Whatever it would make of a list of them.
    Gather,
}

/// What its counterpart is in CPython, which decides the words for a wrong call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Convention {
    Builtin,
    /// A built-in that takes no keyword argument.
    ByPosition,
    /// As `ByPosition`, with this module or class before its name.
    ByPositionIn(&'static str),
    /// A built-in that names the argument it lacks.
    ByName,
    /// A method of this class, written in Python.
    MethodOf(&'static str),
}

impl Convention {
    pub fn refuses_keywords(self) -> bool {
        matches!(self, Self::ByPosition | Self::ByPositionIn(_))
    }
}

/// What `aide` and the reference page say, in French. A test runs the example.
#[derive(Clone, Copy)]
pub struct Doc {
    pub summary: &'static str,
    pub example: &'static str,
}

/// What lets a native be written as a command.
#[derive(Clone, Copy)]
pub struct Verb {
    pub shows: Shows,
    pub form: VerbForm,
    /// The words that completion offers.
    pub words: &'static [&'static str],
}

/// What a command prints at top level.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Shows {
    State,
    Result,
}

impl Native {
    pub const fn function(name: &'static str, params: &'static [Param], run: Run) -> Self {
        let binding = Binding::Function;
        Self {
            name,
            aliases: &[],
            owner: None,
            binding,
            params,
            convention: Convention::Builtin,
            run,
            quick: None,
            intrinsic: None,
            appetite: None,
            doc: None,
            verb: None,
        }
    }

    pub const fn method(name: &'static str, params: &'static [Param], run: Run) -> Self {
        Self { binding: Binding::Method, ..Self::function(name, params, run) }
    }

    pub const fn class_method(name: &'static str, params: &'static [Param], run: Run) -> Self {
        Self { binding: Binding::ClassMethod, ..Self::function(name, params, run) }
    }

    pub const fn aliases(self, aliases: &'static [&'static str]) -> Self {
        Self { aliases, ..self }
    }

    /// Refuses keyword arguments, as most of CPython's built-ins do.
    pub const fn by_position(self) -> Self {
        Self { convention: Convention::ByPosition, ..self }
    }

    pub const fn by_position_in(self, owner: &'static str) -> Self {
        Self { convention: Convention::ByPositionIn(owner), ..self }
    }

    pub const fn by_name(self) -> Self {
        Self { convention: Convention::ByName, ..self }
    }

    pub const fn worded_as_method_of(self, class: &'static str) -> Self {
        Self { convention: Convention::MethodOf(class), ..self }
    }

    /// Adds a shortcut that the interpreter tries without leaving its inner loop. It gets the
    /// positional arguments unchecked, receiver first. For anything but a common case of small,
    /// bounded cost, it changes nothing and answers `None`; `run` is then called.
    pub const fn quick(self, quick: Quick) -> Self {
        Self { quick: Some(quick), ..self }
    }

    pub const fn intrinsic(self, intrinsic: Intrinsic) -> Self {
        Self { intrinsic: Some(intrinsic), ..self }
    }

    /// Says that it takes the items of its one argument, and for how long it does nothing else that
    /// could be seen. A recursion that goes through it then needs no Rust stack.
    pub const fn takes_items_while(self, appetite: Appetite) -> Self {
        Self { appetite: Some(appetite), ..self }
    }

    pub const fn takes_all_items(self) -> Self {
        self.takes_items_while(|_, _, _| true).intrinsic(Intrinsic::Fold(Fold::Gather))
    }

    pub const fn doc(self, summary: &'static str, example: &'static str) -> Self {
        Self { doc: Some(Doc { summary, example }), ..self }
    }

    /// Makes it a command. A method also becomes a built-in function: see `Package::dispatch`.
    pub const fn verb(self, shows: Shows) -> Self {
        Self { verb: Some(Verb { shows, form: VerbForm::Expressions, words: &[] }), ..self }
    }

    /// Makes it a command whose arguments are read in another way.
    pub const fn verb_with(
        self,
        shows: Shows,
        form: VerbForm,
        words: &'static [&'static str],
    ) -> Self {
        Self { verb: Some(Verb { shows, form, words }), ..self }
    }

    /// Whether CPython keeps this special method in a slot of the type, and shows it otherwise.
    fn is_slot(&self) -> bool {
        const ORDINARY: [&str; 14] = [
            "__ceil__",
            "__copy__",
            "__deepcopy__",
            "__dir__",
            "__enter__",
            "__exit__",
            "__floor__",
            "__format__",
            "__getnewargs__",
            "__length_hint__",
            "__reduce__",
            "__reversed__",
            "__round__",
            "__trunc__",
        ];
        self.binding == Binding::Method
            && self.name.starts_with("__")
            && !ORDINARY.contains(&self.name)
    }

    #[cold]
    pub(in crate::runtime) fn class(&self) -> ClassId {
        match self.binding {
            _ if self.is_slot() => ClassId::SLOT_WRAPPER,
            Binding::Method => ClassId::METHOD_DESCRIPTOR,
            _ => ClassId::BUILTIN_FUNCTION,
        }
    }

    #[cold]
    pub(in crate::runtime) fn class_once_bound(&self) -> ClassId {
        if self.is_slot() { ClassId::METHOD_WRAPPER } else { ClassId::BUILTIN_FUNCTION }
    }

    pub fn names(&self) -> impl Iterator<Item = &'static str> {
        std::iter::once(self.name).chain(self.aliases.iter().copied())
    }

    #[inline]
    pub fn answers_to(&self, name: &str) -> bool {
        self.name == name || self.aliases.contains(&name)
    }

    /// The fewest and the most positional arguments, without the receiver.
    #[inline]
    pub fn arity(&self) -> (usize, Option<usize>) {
        let (mut least, mut most) = (0, 0);
        for param in self.params {
            match param.kind {
                ParamKind::Required => (least, most) = (least + 1, most + 1),
                ParamKind::Optional => most += 1,
                ParamKind::Rest => return (least, None),
                ParamKind::KeywordOnly | ParamKind::Keywords => {}
            }
        }
        (least, Some(most))
    }
}

#[derive(Clone, Copy)]
pub struct Param {
    pub name: &'static str,
    pub kind: ParamKind,
}

/// In the order in which parameters are declared.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ParamKind {
    Required,
    Optional,
    Rest,
    KeywordOnly,
    Keywords,
}

impl Param {
    pub const fn required(name: &'static str) -> Self {
        Self { name, kind: ParamKind::Required }
    }

    pub const fn optional(name: &'static str) -> Self {
        Self { name, kind: ParamKind::Optional }
    }

    /// `*args`: see [`Args::rest`]. It takes an index like any other parameter.
    pub const fn rest(name: &'static str) -> Self {
        Self { name, kind: ParamKind::Rest }
    }

    /// Optional, and only given by name.
    pub const fn keyword(name: &'static str) -> Self {
        Self { name, kind: ParamKind::KeywordOnly }
    }

    /// `**options`: see [`Args::keywords`].
    pub const fn keywords(name: &'static str) -> Self {
        Self { name, kind: ParamKind::Keywords }
    }
}

type Setter = fn(&mut Vm, Value, Value) -> Result<()>;

/// An attribute of the objects of a built-in class.
#[derive(Clone, Copy)]
pub struct Property {
    pub name: &'static str,
    pub get: fn(&mut Vm, Value) -> Result,
    /// Receives the object, then the new value.
    pub set: Option<Setter>,
    /// In French.
    pub summary: Option<&'static str>,
}

impl Property {
    pub const fn new(name: &'static str, get: fn(&mut Vm, Value) -> Result) -> Self {
        Self { name, get, set: None, summary: None }
    }

    pub const fn setter(self, set: Setter) -> Self {
        Self { set: Some(set), ..self }
    }

    pub const fn summary(self, summary: &'static str) -> Self {
        Self { summary: Some(summary), ..self }
    }
}

macro_rules! identified_by_address {
    ($($type:ty),*) => {$(
        impl PartialEq for $type {
            fn eq(&self, other: &Self) -> bool {
                std::ptr::eq(self, other)
            }
        }

        impl Eq for $type {}

        impl fmt::Debug for $type {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(self.name)
            }
        }
    )*};
}

identified_by_address!(Native, Property, super::NativeClass);
