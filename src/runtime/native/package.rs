//! The declarations that group natives: classes, modules and packages. Each must be a `static`.

use super::{Call, Doc, Native, Property, without_accents};
use crate::runtime::{Advance, ClassId, Heap, Result, Value, Vm};

type Next = fn(&mut Vm, Value) -> Result<Option<Value>>;
type QuickPair = fn(&mut Heap, Value) -> Option<[Value; 2]>;

/// A class written in Rust. Operators, `len`, `repr` and the like call its special methods.
pub struct NativeClass {
    pub name: &'static str,
    pub module: &'static str,
    /// Messages cite its module too: `'re.Match' object is not iterable`.
    pub is_named_in_full: bool,
    pub lineage: Lineage,
    /// A function that returns the new value. Subclasses keep that value in `Instance::base`.
    pub constructor: Option<Native>,
    /// In groups, so that classes can share some.
    pub methods: &'static [&'static [Native]],
    pub properties: &'static [Property],
    /// Its `__hash__` is `None`.
    pub is_unhashable: bool,
    /// Makes its objects iterators.
    pub next: Option<Next>,
    /// A shortcut for `next`, with the rules of [`Native::quick`].
    pub quick_next: Option<fn(&mut Heap, Value) -> Advance>,
    /// The halves of the next item, if it is a pair that need not be built. With the same rules.
    pub quick_pair: Option<QuickPair>,
    /// Attributes that it has in Python only, to be refused by name.
    pub absent: &'static [&'static str],
    pub doc: Option<Doc>,
}

#[derive(Clone, Copy)]
pub enum Lineage {
    /// It is this core class, to which it gives methods.
    Is(ClassId),
    Extends(ClassId),
}

impl NativeClass {
    /// A class with nothing in it, to be completed with `..NativeClass::new(name)`.
    pub const fn new(name: &'static str) -> Self {
        Self {
            name,
            module: "builtins",
            is_named_in_full: false,
            lineage: Lineage::Extends(ClassId::OBJECT),
            constructor: None,
            methods: &[],
            properties: &[],
            is_unhashable: false,
            next: None,
            quick_next: None,
            quick_pair: None,
            absent: &[],
            doc: None,
        }
    }

    pub const fn core(name: &'static str, class: ClassId) -> Self {
        Self { lineage: Lineage::Is(class), ..Self::new(name) }
    }

    pub fn all_methods(&self) -> impl Iterator<Item = &'static Native> {
        self.methods.iter().copied().flatten()
    }

    pub(in crate::runtime) fn member(&self, name: &str) -> Option<Value> {
        if self.is_unhashable && name == "__hash__" {
            return Some(Value::None);
        }
        let property = || self.properties.iter().find(|property| property.name == name);
        let accented_verb = || {
            let plain = (!name.is_ascii()).then(|| without_accents(name))?;
            self.all_methods().find(|method| method.verb.is_some() && method.answers_to(&plain))
        };
        match self.all_methods().find(|method| method.answers_to(name)) {
            Some(method) => Some(Value::Native(method)),
            None => property().map(Value::Property).or_else(|| accented_verb().map(Value::Native)),
        }
    }
}

/// A named value, built the first time that it is needed.
#[derive(Clone, Copy)]
pub struct Constant {
    pub name: &'static str,
    pub build: fn(&mut Vm) -> Result,
}

impl Constant {
    pub const fn new(name: &'static str, build: fn(&mut Vm) -> Result) -> Self {
        Self { name, build }
    }
}

/// A file that `open` reads when the user has none of that name.
pub struct BuiltInFile {
    pub name: &'static str,
    pub content: fn(&mut Vm) -> Result<&'static [u8]>,
}

/// A module that `import` finds when the user has no file of that name.
pub struct NativeModule {
    pub name: &'static str,
    pub functions: &'static [&'static [Native]],
    pub classes: &'static [&'static NativeClass],
    pub constants: &'static [Constant],
    /// Python code that completes it, and sees the names above. Its file is named `<name>`.
    pub source: Option<&'static str>,
    /// Names that it has in Python only, to be refused by name.
    pub absent: &'static [&'static str],
}

impl NativeModule {
    /// An empty module, to be completed with `..NativeModule::new(name)`.
    pub const fn new(name: &'static str) -> Self {
        Self { name, functions: &[], classes: &[], constants: &[], source: None, absent: &[] }
    }
}

/// Finds the object that a method, called as a function or a command, is meant for.
pub type Dispatch = fn(&mut Vm, &'static Native, Call) -> Result;

/// What one part of the product adds to the language.
pub struct Package {
    /// A French heading for help, if pupils should hear about this package.
    pub title: Option<&'static str>,
    pub functions: &'static [&'static [Native]],
    /// Classes whose names are built in.
    pub classes: &'static [&'static NativeClass],
    /// Core classes that have methods but no built-in name, such as `dict_keys`.
    pub unnamed_classes: &'static [&'static NativeClass],
    pub constants: &'static [Constant],
    pub modules: &'static [&'static NativeModule],
    pub files: &'static [BuiltInFile],
    /// Built-in names of Python's, to be refused by name.
    pub absent: &'static [&'static str],
    /// Called for every [`Value::Verb`]. Of all the packages, one has it.
    pub dispatch: Option<Dispatch>,
    pub parts: &'static [&'static Package],
}

impl Package {
    pub const EMPTY: Self = Self {
        title: None,
        functions: &[],
        classes: &[],
        unnamed_classes: &[],
        constants: &[],
        modules: &[],
        files: &[],
        absent: &[],
        dispatch: None,
        parts: &[],
    };
}
