//! Arguments that do not fit a function's parameters, and CPython's words for them.

use std::{iter, ptr};

use crate::runtime::{Binding, ClassId, Code, Convention, Name, Native, NativeClass, Vm};

/// How a call fails to fit a function written in Python.
#[derive(Clone, Debug)]
pub enum Mismatch {
    /// `given` counts the receiver. `by_name` counts the keyword-only arguments.
    TooMany {
        given: usize,
        by_name: usize,
    },
    Missing(Box<[Name]>),
    MissingKeywords(Box<[Name]>),
    UnknownKeyword(Name),
    Twice(Name),
    PositionalOnly(Name),
}

impl Mismatch {
    /// What follows the function's name.
    pub(super) fn message(&self, function: &Code) -> String {
        match self {
            Self::TooMany { given, by_name } => {
                let (most, defaults) =
                    (function.signature.positional, &function.signature.defaults);
                let least = most - defaults.iter().filter(|&&at| at < most).count();
                too_many(least, most, *given, *by_name)
            }
            Self::Missing(names) => missing("positional", names.iter().map(|name| &**name)),
            Self::MissingKeywords(names) => {
                missing("keyword-only", names.iter().map(|name| &**name))
            }
            Self::UnknownKeyword(name) => format!("got an unexpected keyword argument '{name}'"),
            Self::Twice(name) => format!("got multiple values for argument '{name}'"),
            Self::PositionalOnly(name) => {
                format!("got some positional-only arguments passed as keyword arguments: '{name}'")
            }
        }
    }
}

/// A call of a native with too few arguments, too many, or keywords where it takes none.
#[derive(Clone, Debug)]
pub struct NativeCall {
    pub native: Native,
    /// The built-in class of a method's receiver, if there was one.
    pub receiver: Option<ClassId>,
    /// How many positional arguments, without the receiver.
    pub given: usize,
    pub keywords: Vec<Name>,
}

impl NativeCall {
    pub(super) fn message(&self, vm: &Vm) -> String {
        if let Some(message) = self.on_a_stranger(vm) {
            return message;
        }
        let (native, name, given) = (&self.native, self.native.name, self.given);
        let owner = match (native.convention, self.receiver) {
            (_, None) if native.binding != Binding::Function => {
                return format!("unbound method {name}() needs an argument");
            }
            (Convention::MethodOf(class), _) => {
                return format!("{class}.{name}() {}", self.as_python_method());
            }
            (Convention::ByName, _) => return format!("{name}() {}", self.naming_what_it_lacks()),
            (Convention::ByPositionIn(owner), _) => format!("{owner}."),
            (_, Some(class)) => format!("{}.", vm[class].qualified_name()),
            (_, None) => String::new(),
        };
        let expected = |bound: &str, count: usize| {
            format!("{name} expected {bound}{count} argument{}, got {given}", plural(count))
        };
        match native.arity() {
            _ if native.convention.refuses_keywords() && !self.keywords.is_empty() => {
                format!("{owner}{name}() takes no keyword arguments")
            }
            (0, Some(0)) => format!("{owner}{name}() takes no arguments ({given} given)"),
            (1, Some(1)) => format!("{owner}{name}() takes exactly one argument ({given} given)"),
            (least, Some(most)) if least == most => expected("", least),
            (_, Some(most)) if given > most => expected("at most ", most),
            (least, _) => expected("at least ", least),
        }
    }

    /// `Pile.empiler(1)` took 1 for the stack. The handouts' classes are written in Python, which
    /// counts the arguments before it looks at them.
    fn on_a_stranger(&self, vm: &Vm) -> Option<String> {
        let (native, name) = (&self.native, self.native.name);
        if self.receiver.is_some_and(|class| vm.lookup(class, name).is_some()) {
            return None;
        }
        let class = class_with(vm, native)?;
        let mut handouts = vm.registry().packages().filter(|package| package.title.is_some());
        let is_of_a_handout = handouts.any(|package| package.classes.contains(&class));
        let complaint = match (is_of_a_handout, self.receiver) {
            (false, None) => {
                return Some(format!("unbound method {}.{name}() needs an argument", class.name));
            }
            (false, Some(stranger)) => {
                let (class, stranger) = (class.name, &vm[stranger].name);
                return Some(format!(
                    "descriptor '{name}' for '{class}' objects doesn't apply to a '{stranger}' object"
                ));
            }
            (true, Some(_)) => self.as_python_method(),
            (true, None) => missing(
                "positional",
                iter::once("self").chain(self.unfilled().map(|(_, name)| name)),
            ),
        };
        Some(format!("{}.{name}() {complaint}", class.name))
    }

    /// The required parameters that the call leaves out, with their positions.
    fn unfilled(&self) -> impl Iterator<Item = (usize, &'static str)> {
        let required = &self.native.params[..self.native.arity().0];
        let left = required.iter().map(|param| param.name).enumerate().skip(self.given);
        left.filter(|&(_, name)| self.keywords.iter().all(|key| &**key != name))
    }

    /// The counts include `self`, as they do in CPython.
    fn as_python_method(&self) -> String {
        match self.native.arity() {
            (least, Some(most)) if self.given > most => {
                too_many(least + 1, most + 1, self.given + 1, 0)
            }
            _ => missing("positional", self.unfilled().map(|(_, name)| name)),
        }
    }

    fn naming_what_it_lacks(&self) -> String {
        let (given, most) = (self.given, self.native.arity().1.unwrap_or(self.given));
        match self.unfilled().next() {
            Some((at, name)) => format!("missing required argument '{name}' (pos {})", at + 1),
            None => format!("takes at most {most} argument{} ({given} given)", plural(most)),
        }
    }
}

/// The first built-in class that declares this method.
pub fn class_with(vm: &Vm, method: &Native) -> Option<&'static NativeClass> {
    let is_it = |own: &Native| own.name == method.name && ptr::fn_addr_eq(own.run, method.run);
    let (packages, modules) = (vm.registry().packages(), vm.registry().modules());
    let built_in = packages.flat_map(|package| package.classes);
    let mut classes = built_in.chain(modules.flat_map(|module| module.classes)).copied();
    classes.find(|class| method.binding == Binding::Method && class.all_methods().any(is_it))
}

fn plural(count: usize) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// `kind` is `positional` or `keyword-only`.
fn missing<'a>(kind: &str, names: impl Iterator<Item = &'a str>) -> String {
    let names: Vec<_> = names.map(|name| format!("'{name}'")).collect();
    let list = match &*names {
        [first, second] => format!("{first} and {second}"),
        [others @ .., last] if !others.is_empty() => format!("{}, and {last}", others.join(", ")),
        _ => names.concat(),
    };
    format!("missing {} required {kind} argument{}: {list}", names.len(), plural(names.len()))
}

fn too_many(least: usize, most: usize, given: usize, keyword_only: usize) -> String {
    let takes = if least == most {
        format!("{most} positional argument{}", plural(most))
    } else {
        format!("from {least} to {most} positional arguments")
    };
    let given = match (given, keyword_only) {
        (1, 0) => "1 was".to_owned(),
        (_, 0) => format!("{given} were"),
        _ => format!(
            "{given} positional argument{} (and {keyword_only} keyword-only argument{}) were",
            plural(given),
            plural(keyword_only)
        ),
    };
    format!("takes {takes} but {given} given")
}
