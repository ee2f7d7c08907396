//! docs/reference.md, written from the declarations, and the tests that keep both of them true.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;
use std::{env, fs};

use super::catalogue::{self, public_methods};
use super::signature;
use super::topics::TOPICS;
use crate::runtime::{Builtin, Doc, Native, NativeClass, Registry};

const INTRODUCTION: &str = "\
# Référence

Tout ce que pupitre ajoute à Python. À l'invite, `aide NOM` donne la même explication.
Un paramètre entre crochets est facultatif, et chaque exemple part d'une invite neuve.
Pour débuter, lisez plutôt le [guide](guide.md).

<!-- Written from the declarations by `UPDATE_REFERENCE=1 cargo test --lib reference`. -->
";

fn page(registry: &Registry) -> String {
    let sections = catalogue::sections(registry);
    let mut page = format!("{INTRODUCTION}\n| Partie | Contenu |\n|---|---|\n");
    for section in &sections {
        writeln!(page, "| {} | `{}` |", section.title, section.names().join("`, `")).unwrap();
    }
    for section in &sections {
        writeln!(page, "\n## {}", section.title).unwrap();
        if !section.constants.is_empty() {
            writeln!(page, "\nConstantes : `{}`.", section.constants.join("`, `")).unwrap();
        }
        section.classes.iter().for_each(|class| write_class(&mut page, class));
        section.functions.iter().for_each(|function| write_native(&mut page, "### `", function));
    }
    page
}

fn write_class(page: &mut String, class: &NativeClass) {
    let parameters = class.constructor.as_ref().map(signature::of_native).unwrap_or_default();
    writeln!(page, "\n### `{}({parameters})`", class.name).unwrap();
    write_doc(page, class.doc, "");
    if !class.properties.is_empty() {
        page.push_str("\n| Attribut | Contenu |\n|---|---|\n");
    }
    for property in class.properties {
        writeln!(page, "| `{}` | {} |", property.name, property.summary.unwrap_or_default())
            .unwrap();
    }
    let heading = format!("#### `{}.", class.name);
    public_methods(class).for_each(|method| write_native(page, &heading, method));
}

fn write_native(page: &mut String, heading: &str, native: &Native) {
    writeln!(page, "\n{heading}{}({})`", native.name, signature::of_native(native)).unwrap();
    let mut remarks = String::new();
    if native.verb.is_some() {
        write!(remarks, " En commande : `{}`.", signature::command(native)).unwrap();
    }
    if !native.aliases.is_empty() {
        write!(remarks, " S'écrit aussi `{}`.", native.aliases.join("`, `")).unwrap();
    }
    write_doc(page, native.doc, &remarks);
}

fn write_doc(page: &mut String, doc: Option<Doc>, remarks: &str) {
    let Some(Doc { summary, example }) = doc else { return };
    writeln!(page, "\n{summary}{remarks}").unwrap();
    if !example.is_empty() {
        // Each example is checked alone. As `pycon`, they would all be checked in one shell.
        writeln!(page, "\n```shell-session\n{}\n```", example.trim_end()).unwrap();
    }
}

fn registry() -> &'static Registry {
    crate::product::usual_edition().mute_shell().vm.registry()
}

#[test]
fn the_reference_page_is_up_to_date() {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/reference.md");
    let page = page(registry());
    if env::var_os("UPDATE_REFERENCE").is_some() {
        fs::write(&path, &page).unwrap();
    }
    let stored = fs::read_to_string(path).unwrap().replace("\r\n", "\n");
    assert!(stored == page, "stale: run `UPDATE_REFERENCE=1 cargo test --lib reference`");
}

#[test]
fn all_that_pupitre_adds_to_python_is_explained() {
    let mut unexplained = Vec::new();
    for section in catalogue::sections(registry()) {
        let methods = section.classes.iter().flat_map(|class| public_methods(class));
        let natives = methods.chain(section.functions).map(|native| (native.name, native.doc));
        let classes = section.classes.iter().map(|class| (class.name, class.doc));
        let bare =
            natives.chain(classes).filter(|(_, doc)| doc.is_none_or(|it| it.example.is_empty()));
        unexplained.extend(bare.map(|(name, _)| name));
    }
    let listed: Vec<_> = catalogue::sections(registry()).iter().flat_map(|it| it.names()).collect();
    let verbs = registry().builtins().filter_map(|(_, builtin)| builtin.as_verb());
    unexplained.extend(verbs.map(|verb| verb.name).filter(|name| !listed.contains(name)));
    assert_eq!(unexplained, [""; 0]);
}

/// The examples of every function, class, method and topic.
pub fn examples(registry: &Registry) -> BTreeSet<&'static str> {
    let members = registry.modules().flat_map(|module| module.members());
    let mut docs = Vec::new();
    for (_, builtin) in registry.builtins().chain(members) {
        match builtin {
            Builtin::Function(native) => docs.push(native.doc),
            Builtin::Class(class) => {
                docs.extend(class.all_methods().map(|method| method.doc).chain([class.doc]));
            }
            _ => {}
        }
    }
    let declared = docs.into_iter().flatten().map(|doc| doc.example);
    let examples: BTreeSet<_> = declared.chain(TOPICS.iter().map(|topic| topic.example)).collect();
    assert!(examples.len() > TOPICS.len());
    examples
}
