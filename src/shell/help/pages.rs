//! The pages that `aide` prints: of the product, of a word, or of a live value.

use std::collections::HashSet;

use super::catalogue::{self, Section, public_methods};
use super::signature;
use super::text::Page;
use super::topics::{TOPICS, Topic};
use crate::runtime::{
    Builtin, ClassId, Doc, Function, Id, ModuleId, Native, NativeClass, NativeModule, Registry,
    Result, Value, Vm, without_accents,
};

pub fn overview(page: &mut Page, registry: &Registry) {
    page.line("Tapez du Python, ou une commande : un verbe et ses arguments, comme enfiler 5.");
    let sections = catalogue::sections(registry);
    let row = |section: &Section| (section.title.to_owned(), section.main_names().join(" "));
    page.table(&sections.iter().map(row).collect::<Vec<_>>());
    page.line("Pour en savoir plus : aide File, aide enfiler, aide bonneteau, aide for,");
    page.line("aide commandes, aide touches, ou help(x) pour l'un de vos objets.");
}

/// Returns whether there is anything to say about `word`.
pub fn of_word(page: &mut Page, vm: &mut Vm, word: &str) -> Result<bool> {
    let registry = vm.registry();
    let plain = without_accents(word).to_lowercase();
    let sections = catalogue::sections(registry);
    let section = sections.iter().find(|section| section.answers_to(word));
    if let Some(topic) = TOPICS.iter().find(|topic| topic.words.contains(&&*plain)) {
        of_topic(page, topic);
    } else if let Some(builtin) = registry.builtin(word) {
        let value = vm.builtin_value(builtin)?;
        of_value(page, vm, value);
        // `reussite` is a function, but also the name of a whole game.
        if let (Some(section), Some(_)) = (section, builtin.as_verb()) {
            page.heading(section.title);
            page.paragraph(&section.names().join(" "));
        }
    } else if registry.module(word).is_some() || word == "os.path" {
        let module = vm.import(word)?;
        of_value(page, vm, Value::Module(module));
    } else if let Some(class) = class_spelt(&sections, &plain) {
        of_native_class(page, class);
    } else if let Some(section) = section {
        of_section(page, section);
    } else {
        of_methods_named(page, registry, word);
    }
    Ok(!page.is_empty())
}

pub fn of_value(page: &mut Page, vm: &Vm, value: Value) {
    match value {
        Value::Verb(verb) => of_methods_named(page, vm.registry(), verb.name),
        Value::Native(native) => of_native(page, None, native),
        Value::Function(function) => of_function(page, vm, function, 0),
        Value::Bound(id) => match vm[id].function {
            Value::Native(native) => of_native(page, Some(vm.type_name(vm[id].receiver)), native),
            Value::Function(function) => of_function(page, vm, function, 1),
            _ => of_class(page, vm, vm.class_of(value)),
        },
        Value::Module(module) => match vm.native_module(module) {
            Some(native) => of_native_module(page, vm, module, native),
            None => of_module(page, vm, module),
        },
        Value::Class(class) => of_class(page, vm, class),
        _ => of_class(page, vm, vm.class_of(value)),
    }
}

fn class_spelt(sections: &[Section], lower_case: &str) -> Option<&'static NativeClass> {
    let mut classes = sections.iter().flat_map(|section| &section.classes).copied();
    classes.find(|class| class.name.to_lowercase() == lower_case)
}

fn of_topic(page: &mut Page, topic: &Topic) {
    page.heading(topic.title);
    page.paragraph(topic.summary);
    let rows: Vec<_> = topic.rows.iter().map(|&(term, text)| (term.to_owned(), text)).collect();
    page.table(&rows);
    page.example(topic.example);
}

fn of_section(page: &mut Page, section: &Section) {
    page.heading(section.title);
    let classes = section.classes.iter().map(|class| (class.name.to_owned(), summary(class.doc)));
    let methods = section.classes.iter().flat_map(|class| class.all_methods());
    let mut rows: Vec<_> = classes.collect();
    let mut seen = HashSet::new();
    for native in methods.filter(|it| it.verb.is_some()).chain(section.functions.iter().copied()) {
        match native.verb {
            _ if !seen.insert(native.name) => {}
            Some(_) => rows.push((signature::command(native), summary(native.doc))),
            None => rows.push(row(native)),
        }
    }
    page.table(&rows);
    if !section.constants.is_empty() {
        page.paragraph(&format!("Constantes : {}", section.constants.join(", ")));
    }
    let documented = section.classes.iter().map(|class| class.doc);
    let mut documented = documented.chain(section.functions.iter().map(|function| function.doc));
    page.example(documented.find_map(|doc| doc).map_or("", |doc| doc.example));
}

/// A verb may be a method of several classes, and says something else for each.
fn of_methods_named(page: &mut Page, registry: &Registry, name: &str) {
    let classes = registry.packages().flat_map(|package| package.classes);
    for class in classes {
        if let Some(method) = public_methods(class).find(|method| method.answers_to(name)) {
            if !page.is_empty() {
                page.line("");
            }
            of_native(page, Some(class.name), method);
        }
    }
}

fn of_native(page: &mut Page, class: Option<&str>, native: &Native) {
    let owner = class.map(|class| format!("{class}.")).unwrap_or_default();
    page.heading(&format!("{owner}{}({})", native.name, signature::of_native(native)));
    if let Some(doc) = native.doc {
        page.paragraph(doc.summary);
    }
    if native.verb.is_some() {
        page.paragraph(&format!("En commande : {}", signature::command(native)));
    }
    if !native.aliases.is_empty() {
        page.paragraph(&format!("S'écrit aussi : {}", native.aliases.join(", ")));
    }
    page.example(native.doc.map_or("", |doc| doc.example));
}

fn of_native_class(page: &mut Page, class: &NativeClass) {
    let parameters = class.constructor.as_ref().map(signature::of_native);
    page.heading(&format!("{}({})", class.name, parameters.unwrap_or_default()));
    if let Some(doc) = class.doc {
        page.paragraph(doc.summary);
    }
    let properties = class.properties.iter().filter(|property| !property.name.starts_with('_'));
    let properties = properties.map(|it| (format!(".{}", it.name), it.summary.unwrap_or_default()));
    let methods = public_methods(class).map(row).map(|(call, text)| (format!(".{call}"), text));
    list(page, methods.chain(properties));
    page.example(class.doc.map_or("", |doc| doc.example));
}

fn of_native_module(page: &mut Page, vm: &Vm, id: ModuleId, module: &NativeModule) {
    page.heading(&format!("import {}", module.name));
    if let Some(doc) = vm.global(id, "__doc__").and_then(|doc| vm.as_str(doc)) {
        docstring(page, doc);
    }
    let declared = module.members().filter_map(|(name, member)| match member {
        _ if name.starts_with('_') => None,
        Builtin::Function(native) => (native.name == name).then(|| row(native)),
        Builtin::Class(class) => Some((name.to_owned(), summary(class.doc))),
        _ => Some((name.to_owned(), "")),
    });
    let listed = vm.global(id, "__all__").and_then(|names| vm.items(names));
    let is_public = |name: &str| match listed {
        Some(names) => names.iter().any(|&listed| vm.as_str(listed) == Some(name)),
        None => !name.starts_with('_'),
    };
    let written = vm.globals(id).filter(|(name, _)| {
        is_public(name) && module.members().all(|(member, _)| member != &***name)
    });
    list(page, declared.chain(written.map(|(name, value)| written_row(vm, name, value))));
    let mut functions = module.functions.iter().copied().flatten();
    page.example(functions.find_map(|function| function.doc).map_or("", |doc| doc.example));
}

/// What the Python part of a built-in module has defined.
fn written_row<'a>(vm: &'a Vm, name: &str, value: Value) -> (String, &'a str) {
    let (term, doc) = match value {
        Value::Native(native) if native.name == name => return row(native),
        // A second name is listed, and not explained again.
        Value::Function(function) if *vm.code_of(function).name == *name => {
            let parameters = signature::of_function(vm, function, 0);
            (format!("{name}({parameters})"), vm.code_of(function).doc.as_deref())
        }
        Value::Class(class) => {
            (name.to_owned(), vm.lookup(class, "__doc__").and_then(|doc| vm.as_str(doc)))
        }
        _ => (name.to_owned(), None),
    };
    (term, doc.and_then(|doc| doc.trim().lines().next()).unwrap_or_default())
}

/// A table of what is explained, then the bare names of the rest.
fn list<'a>(page: &mut Page, members: impl Iterator<Item = (String, &'a str)>) {
    let (explained, bare): (Vec<_>, Vec<_>) = members.partition(|(_, text)| !text.is_empty());
    page.table(&explained);
    let names = bare.iter().flat_map(|(term, _)| term.trim_start_matches('.').split('(').next());
    if !bare.is_empty() {
        let lead = if explained.is_empty() { "Contient" } else { "Et aussi" };
        page.paragraph(&format!("{lead} : {}", names.collect::<Vec<_>>().join(", ")));
    }
}

fn row(native: &Native) -> (String, &'static str) {
    (format!("{}({})", native.name, signature::of_native(native)), summary(native.doc))
}

fn summary(doc: Option<Doc>) -> &'static str {
    doc.map_or("", |doc| doc.summary)
}

fn of_function(page: &mut Page, vm: &Vm, function: Id<Function>, receivers: usize) {
    let code = vm.code_of(function);
    let parameters = signature::of_function(vm, function, receivers);
    page.heading(&format!("{}({parameters})", code.qualified_name));
    match &code.doc {
        Some(doc) => docstring(page, doc),
        None => page.paragraph(
            "Cette fonction n'a pas de docstring : c'est un texte entre triples guillemets, \
             placé juste sous la ligne def.",
        ),
    }
}

fn of_class(page: &mut Page, vm: &Vm, class: ClassId) {
    if let Some(native) = vm[class].native.filter(|_| vm[class].is_builtin()) {
        return of_native_class(page, native);
    }
    let parameters = signature::of_value(vm, Value::Class(class)).unwrap_or_default();
    page.heading(&format!("{}({parameters})", vm[class].name));
    let own = || vm[class].attributes().map(|(name, value)| (&**name, value));
    members(page, vm, own(), ".");
    if let Some(base) =
        vm[class].base.filter(|&base| base != ClassId::OBJECT && !vm[base].name.starts_with('_'))
    {
        page.paragraph(&format!("Hérite de {0} : voyez help({0}).", vm[base].name));
    }
}

fn of_module(page: &mut Page, vm: &Vm, module: ModuleId) {
    page.heading(&format!("import {}", vm.module_name(module)));
    members(page, vm, vm.globals(module).map(|(name, value)| (&**name, value)), "");
}

/// The docstring and the public names of a class (whose `prefix` is a dot) or of a module.
fn members<'a>(
    page: &mut Page,
    vm: &Vm,
    all: impl Iterator<Item = (&'a str, Value)>,
    prefix: &str,
) {
    let mut rows = Vec::new();
    for (name, value) in all {
        match value {
            Value::Str(doc) if name == "__doc__" => docstring(page, vm.str(doc)),
            _ if name.starts_with('_') => {}
            Value::Function(function) => {
                let parameters = signature::of_function(vm, function, prefix.len());
                let doc = vm.code_of(function).doc.as_deref().unwrap_or_default();
                let first_line = doc.trim().lines().next().unwrap_or_default();
                rows.push((format!("{prefix}{name}({parameters})"), first_line));
            }
            _ => rows.push((format!("{prefix}{name}"), "")),
        }
    }
    page.table(&rows);
}

/// The compiler has already taken off its margin, as CPython's does.
fn docstring(page: &mut Page, doc: &str) {
    doc.trim().lines().for_each(|line| page.line(&format!("  {line}")));
}
