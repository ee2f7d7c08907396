//! Finding one's way: `aide`, `variables` and `quitter`. All help is read from the declarations.

mod catalogue;
mod pages;
#[cfg(test)]
pub mod reference;
pub mod signature;
mod text;
mod topics;
mod variables;

use crate::runtime::{
    Args, Builtin, CallStyle, ClassId, Error, Native, Package, Param, Registry, Result, Shows,
    Stream, Value, VerbForm, Vm,
};
use crate::syntax::closest;

use self::text::Page;
use super::Style;

/// The heading of the commands that belong to no handout.
pub const TITLE: &str = "L'invite";

pub static PACKAGE: Package =
    Package { title: Some(TITLE), functions: &[&FUNCTIONS], ..Package::EMPTY };

static FUNCTIONS: [Native; 3] = [
    Native::function("aide", &[Param::optional("sujet")], aide)
        .aliases(&["help"])
        .verb_with(Shows::Result, VerbForm::Words, &[])
        .doc(
            "Explique une commande, une classe, un objet ou un mot de Python, avec un exemple.",
            ">>> aide enfiler  # doctest: +SKIP",
        ),
    Native::function("variables", &[], variables::list).verb(Shows::Result).doc(
        "Liste les variables, dit lesquelles partagent un objet, et marque les objets courants : ceux qui reçoivent les commandes.",
        ">>> n = 3\n>>> F = File()\n>>> enfiler n\n3\n>>> variables\n  n  int   3\n* F  File  3\n\
         * objet courant : il reçoit les commandes qui ne nomment pas leur objet",
    ),
    Native::function("quitter", &[Param::optional("code")], quitter)
        .aliases(&["exit", "quit"])
        .verb(Shows::Result)
        .doc("Quitte pupitre, comme Ctrl-D.", ">>> quitter  # doctest: +SKIP"),
];

pub fn is_help(verb: &Native) -> bool {
    *verb == FUNCTIONS[0]
}

/// The classes of the handouts that `creer` can make.
pub fn classes(registry: &Registry) -> Vec<&'static str> {
    let classes = catalogue::sections(registry).into_iter().flat_map(|section| section.classes);
    classes.filter(|class| class.constructor.is_some()).map(|class| class.name).collect()
}

/// The words that `aide` has something to say about.
pub fn topics(registry: &Registry) -> Vec<&'static str> {
    let sections = catalogue::sections(registry);
    let declared = sections.iter().flat_map(|section| section.names());
    let python = registry.builtins().filter(|&(name, builtin)| match builtin {
        Builtin::Function(native) => native.doc.is_some() && native.name == name,
        Builtin::Class(class) => class.doc.is_some(),
        _ => false,
    });
    declared
        .chain(sections.iter().flat_map(|section| section.keywords()))
        .chain(python.map(|(name, _)| name))
        .chain(registry.modules().map(|module| module.name))
        .chain(topics::TOPICS.iter().flat_map(|topic| topic.words).copied())
        .collect()
}

fn aide(vm: &mut Vm, args: &Args) -> Result {
    let has_colour = vm.host().terminal().is_some_and(|terminal| terminal.has_colour());
    let mut page = Page::new(if has_colour { Style::Coloured } else { Style::Plain });
    match args.get(0) {
        None => pages::overview(&mut page, vm.registry()),
        Some(subject) => {
            match vm.as_str(subject).filter(|_| !is_variable(vm, subject)).map(str::to_owned) {
                Some(word) if pages::of_word(&mut page, vm, &word)? => {}
                Some(word) if args.style != CallStyle::Python => {
                    return Err(unknown_topic(vm.registry(), &word));
                }
                _ => pages::of_value(&mut page, vm, subject),
            }
        }
    }
    vm.write(Stream::Output, &page.into_text()).map(|()| Value::None)
}

/// A string that a variable holds is an object to explain, and not the name of a topic.
fn is_variable(vm: &Vm, value: Value) -> bool {
    vm.globals(vm.calling_module()).any(|(_, held)| held == value)
}

fn unknown_topic(registry: &Registry, word: &str) -> Error {
    Error::value(format!("pas d'aide sur « {word} »")).with_hint(
        match closest(word, topics(registry)) {
            Some(topic) => format!("vouliez-vous dire `aide {topic}` ?"),
            None => "`aide`, sans rien après, donne la liste des sujets.".to_owned(),
        },
    )
}

fn quitter(vm: &mut Vm, args: &Args) -> Result {
    Err(vm.error_with(ClassId::SYSTEM_EXIT, args.get(0).as_slice()))
}
