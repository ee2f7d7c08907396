//! The index of all the packages, built once and shared by every machine.

use std::path::Path;

use rustc_hash::FxHashMap;
use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;

use super::{BuiltInFile, Constant, Dispatch, Native, NativeClass, NativeModule, Package};
use crate::runtime::ClassId;

/// What a built-in name, or a name in a native module, stands for.
#[derive(Clone, Copy)]
pub enum Builtin {
    Function(&'static Native),
    /// A method that is a verb. If several classes have it, the first one's.
    Verb(&'static Native),
    Class(&'static NativeClass),
    Exception(ClassId),
    Constant(&'static Constant),
}

impl Builtin {
    /// Its declaration, if it can be written as a command.
    pub fn as_verb(self) -> Option<&'static Native> {
        match self {
            Self::Function(native) | Self::Verb(native) => native.verb.and(Some(native)),
            _ => None,
        }
    }
}

pub struct Registry {
    packages: Vec<&'static Package>,
    builtins: FxHashMap<&'static str, Builtin>,
}

impl Registry {
    pub fn new(roots: &[&'static Package]) -> Self {
        let mut packages = Vec::new();
        flatten(roots, &mut packages);
        let mut builtins = FxHashMap::with_capacity_and_hasher(400, Default::default());
        builtins.extend(ClassId::exceptions().map(|(id, name)| (name, Builtin::Exception(id))));
        for package in &packages {
            builtins.extend(members(package.functions, package.classes, package.constants));
        }
        let classes = packages.iter().flat_map(|package| package.classes);
        for method in classes.flat_map(|class| class.all_methods()).filter(|m| m.verb.is_some()) {
            for name in method.names() {
                builtins.entry(name).or_insert(Builtin::Verb(method));
            }
        }
        Self { packages, builtins }
    }

    /// Every package, each before its parts.
    pub fn packages(&self) -> impl Iterator<Item = &'static Package> {
        self.packages.iter().copied()
    }

    /// Every built-in name, aliases included, in no order.
    pub fn builtins(&self) -> impl Iterator<Item = (&'static str, Builtin)> {
        self.builtins.iter().map(|(&name, &builtin)| (name, builtin))
    }

    /// A verb is also found under its accented spelling.
    pub fn builtin(&self, name: &str) -> Option<Builtin> {
        self.builtins.get(name).copied().or_else(|| {
            let plain = (!name.is_ascii()).then(|| without_accents(name))?;
            self.builtins.get(&*plain).copied().filter(|builtin| builtin.as_verb().is_some())
        })
    }

    /// The modules that users may be told about.
    pub fn modules(&self) -> impl Iterator<Item = &'static NativeModule> {
        let is_internal = |name: &str| name.starts_with('_') && !name.ends_with('_');
        self.all_modules().filter(move |module| !is_internal(module.name))
    }

    pub fn module(&self, name: &str) -> Option<&'static NativeModule> {
        self.all_modules().find(|module| module.name == name)
    }

    pub fn file(&self, path: &Path) -> Option<&'static BuiltInFile> {
        let path = path.strip_prefix(".").unwrap_or(path);
        self.packages().flat_map(|package| package.files).find(|file| path == Path::new(file.name))
    }

    fn all_modules(&self) -> impl Iterator<Item = &'static NativeModule> {
        self.packages().flat_map(|package| package.modules).copied()
    }

    pub(in crate::runtime) fn dispatch(&self) -> Option<Dispatch> {
        self.packages().find_map(|package| package.dispatch)
    }
}

impl NativeModule {
    pub fn members(&self) -> impl Iterator<Item = (&'static str, Builtin)> {
        members(self.functions, self.classes, self.constants)
    }
}

fn flatten(packages: &[&'static Package], all: &mut Vec<&'static Package>) {
    for package in packages {
        all.push(package);
        flatten(package.parts, all);
    }
}

fn members(
    functions: &'static [&'static [Native]],
    classes: &'static [&'static NativeClass],
    constants: &'static [Constant],
) -> impl Iterator<Item = (&'static str, Builtin)> {
    let functions = functions.iter().copied().flatten();
    functions
        .flat_map(|native| native.names().map(move |name| (name, Builtin::Function(native))))
        .chain(classes.iter().map(|&class| (class.name, Builtin::Class(class))))
        .chain(constants.iter().map(|constant| (constant.name, Builtin::Constant(constant))))
}

/// `défiler` becomes `defiler`.
pub fn without_accents(name: &str) -> String {
    name.nfd().filter(|&c| !is_combining_mark(c)).collect()
}
