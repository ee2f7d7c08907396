//! The declarations that pupils should hear about, under the titles of their packages.

use crate::runtime::{Native, NativeClass, Package, Registry, without_accents};

#[derive(Default)]
pub struct Section {
    pub title: &'static str,
    pub classes: Vec<&'static NativeClass>,
    pub functions: Vec<&'static Native>,
    pub constants: Vec<&'static str>,
}

/// Packages of the same title make one section, with their untitled parts.
pub fn sections(registry: &Registry) -> Vec<Section> {
    let mut sections: Vec<Section> = Vec::new();
    for package in registry.packages() {
        let Some(title) = package.title else { continue };
        match sections.iter_mut().find(|section| section.title == title) {
            Some(section) => section.add(package),
            None => sections.push_mut(Section { title, ..Section::default() }).add(package),
        }
    }
    sections
}

impl Section {
    fn add(&mut self, package: &Package) {
        self.classes.extend(package.classes);
        self.functions.extend(package.functions.iter().copied().flatten());
        self.constants.extend(package.constants.iter().map(|constant| constant.name));
        package.parts.iter().filter(|part| part.title.is_none()).for_each(|part| self.add(part));
    }

    /// Its classes, their verbs, then its functions, each once.
    pub fn names(&self) -> Vec<&'static str> {
        self.names_with(|_| true)
    }

    /// As [`names`](Self::names), without the functions that are not commands.
    pub fn main_names(&self) -> Vec<&'static str> {
        self.names_with(|function| function.verb.is_some())
    }

    fn names_with(&self, wanted: fn(&Native) -> bool) -> Vec<&'static str> {
        let methods = self.classes.iter().flat_map(|class| class.all_methods());
        let functions = self.functions.iter().copied().filter(|function| wanted(function));
        let natives = methods.filter(|method| method.verb.is_some()).chain(functions);
        let classes = self.classes.iter().map(|class| class.name);
        let names: indexmap::IndexSet<_> =
            classes.chain(natives.map(|native| native.name)).collect();
        names.into_iter().collect()
    }

    /// Whether `word` is one of the title's, in the singular or the plural.
    pub fn answers_to(&self, word: &str) -> bool {
        let stem =
            |word: &str| without_accents(word).to_lowercase().trim_end_matches('s').to_owned();
        self.words().any(|own| stem(own) == stem(word))
    }

    /// The words of the title that are worth suggesting after `aide`.
    pub fn keywords(&self) -> impl Iterator<Item = &'static str> {
        const SHORTEST_KEYWORD: usize = 5;
        self.words().filter(|word| word.len() >= SHORTEST_KEYWORD)
    }

    fn words(&self) -> impl Iterator<Item = &'static str> {
        const SHORTEST_NOUN: usize = 3;
        self.title.split([' ', '\'', ',']).filter(|word| word.len() >= SHORTEST_NOUN)
    }
}

/// The methods that help lists: Python calls the others by itself.
pub fn public_methods(class: &NativeClass) -> impl Iterator<Item = &'static Native> {
    class.all_methods().filter(|method| !method.name.starts_with('_'))
}
