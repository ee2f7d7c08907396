//! Names that have no value.

use super::case::assigned;
use super::{Case, suggest};
use crate::runtime::{Code, CodeKind, Native, Value, VerbForm};
use crate::shell::help;
use crate::syntax::closest;

/// Words from French or from other languages, in lower case, and Python's own.
const FOREIGN: &[(&[&str], &str)] = &[
    (&["vrai", "true"], "True"),
    (&["faux", "false"], "False"),
    (&["none", "null", "nil", "rien", "undefined"], "None"),
    (&["this"], "self"),
];

/// As [`FOREIGN`], for names that are being called.
const FOREIGN_FUNCTIONS: &[(&[&str], &str)] = &[
    (&["afficher", "printf", "println"], "print"),
    (&["longueur", "length", "lenght", "size"], "len"),
    (&["raw_input", "saisir"], "input"),
    (&["xrange"], "range"),
    (&["return"], "return"),
];

pub fn undefined(case: &Case, name: &str) -> String {
    if case.says("free variable") {
        return format!("« {name} » n'a pas encore de valeur quand cette fonction est appelée.");
    }
    let rules = [
        foreign,
        unquoted_word,
        missing_self,
        own_attribute,
        defined_later,
        not_imported,
        someone_elses,
        unknown_class,
        misspelt,
    ];
    rules.iter().find_map(|rule| rule(case, name)).unwrap_or_else(|| unknown(case, name))
}

fn unknown(case: &Case, name: &str) -> String {
    if is_called(case) {
        return format!(
            "« {name} » n'existe pas : définissez-le, ou importez-le, avant de l'appeler."
        );
    }
    let stands_alone = case
        .following()
        .trim_start_matches(' ')
        .chars()
        .next()
        .is_none_or(|next| ",)]:\n".contains(next));
    let as_text = if stands_alone {
        format!(" Si c'est du texte, écrivez \"{name}\".")
    } else {
        String::new()
    };
    format!("« {name} » n'a pas encore de valeur : initialisez cette variable plus haut.{as_text}")
}

fn is_called(case: &Case) -> bool {
    case.following().trim_start_matches(' ').starts_with('(')
}

fn foreign(case: &Case, name: &str) -> Option<String> {
    let lower = name.to_lowercase();
    let table = if is_called(case) { FOREIGN_FUNCTIONS } else { FOREIGN };
    let (_, python) = table.iter().find(|(words, _)| words.contains(&lower.as_str()))?;
    Some(format!("en Python, « {name} » s'écrit « {python} »."))
}

fn verb_named(case: &Case, name: &str) -> Option<&'static Native> {
    case.vm.registry().builtin(name)?.as_verb()
}

/// `tirer(voyelle)`
fn unquoted_word(case: &Case, name: &str) -> Option<String> {
    let (before, _) = case.preceding().rsplit_once('(')?;
    let called = before.trim_end().rsplit(|c: char| !c.is_alphanumeric() && c != '_').next()?;
    verb_named(case, called)?.verb?.words.contains(&name).then(|| {
        format!("entre les parenthèses de {called}, ce mot prend des guillemets : « \"{name}\" ».")
    })
}

/// `creer Truc`
fn unknown_class(case: &Case, name: &str) -> Option<String> {
    let verb = verb_named(case, case.preceding().split_whitespace().next_back()?)?;
    verb.verb.filter(|verb| verb.form == VerbForm::Naming)?;
    let mut classes = help::classes(case.vm.registry());
    classes.retain(|class| !case.vm.is_withheld(class));
    let meant = near_miss(case, name).or_else(|| closest(name, classes.iter().copied()));
    Some(meant.map_or_else(
        || format!("{} attend l'une de vos classes, ou bien : {}.", verb.name, classes.join(", ")),
        suggest,
    ))
}

fn missing_self(case: &Case, name: &str) -> Option<String> {
    let code = case.code();
    (name == "self").then(|| match code.kind {
        CodeKind::Function | CodeKind::Generator if code.qualified_name.contains('.') => {
            format!(
                "le premier paramètre d'une méthode doit être self : « def {}(self, …): ».",
                code.name
            )
        }
        _ => "« self » n'existe qu'à l'intérieur d'une méthode ; ailleurs, désignez \
             l'objet par le nom de sa variable."
            .into(),
    })
}

/// `valeur` for `self.valeur`.
fn own_attribute(case: &Case, name: &str) -> Option<String> {
    case.code().locals.iter().find(|local| &*local.name == "self")?;
    let line = case.code().source.line(case.step.span).text;
    if assigned(line, &format!("self.{name}")).is_some() {
        let missing = || format!("« {name} » n'est pas un paramètre de {}.", case.code().name);
        return Some(near_miss(case, name).map_or_else(missing, suggest));
    }
    let class = case.code().qualified_name.split('.').next().and_then(|class| case.global(class));
    let is_member =
        matches!(class, Some(Value::Class(class)) if case.vm.lookup(class, name).is_some());
    let is_field = case.source().split("self.").skip(1).any(|rest| assigned(rest, name).is_some());
    (is_member || is_field).then(|| {
        format!(
            "dans une méthode, les attributs et les autres méthodes passent par self : \
             « self.{name} »."
        )
    })
}

/// Whether `line`, at the margin, gives a value to `name`.
fn binds(line: &str, name: &str) -> bool {
    match line.strip_prefix("def ").or_else(|| line.strip_prefix("class ")) {
        Some(header) => header.split(['(', ':']).next().map(str::trim) == Some(name),
        None => line.starts_with(name) && assigned(line, name).is_some(),
    }
}

fn defined_later(case: &Case, name: &str) -> Option<String> {
    let source = &case.code().source;
    let running = case
        .steps
        .iter()
        .find(|step| step.code.kind == CodeKind::Module && step.code.source.name == source.name)?;
    let line = running.code.source.line(running.span);
    let below = running.code.source.text[line.start..]
        .lines()
        .skip(1)
        .position(|line| binds(line, name))?;
    Some(format!(
        "« {name} » n'est défini que plus bas, ligne {} : il doit l'être avant de servir.",
        line.number + 1 + below
    ))
}

fn not_imported(case: &Case, name: &str) -> Option<String> {
    let vm = case.vm;
    if case.following().starts_with('.') && vm.registry().module(name).is_some() {
        return Some(format!(
            "le module {name} n'est pas importé : écrivez « import {name} » au début du programme."
        ));
    }
    if !is_called(case) && !matches!(name, "pi" | "inf") && !name.starts_with(char::is_uppercase) {
        return None;
    }
    let module = vm
        .registry()
        .modules()
        .find(|module| module.members().any(|(member, _)| member == name))?
        .name;
    Some(match case.global(module) {
        Some(Value::Module(_)) => {
            format!("« {name} » appartient au module {module} : écrivez « {module}.{name} ».")
        }
        _ => format!(
            "« {name} » appartient au module {module} : \
             écrivez d'abord « from {module} import {name} »."
        ),
    })
}

fn has_local(code: &Code, name: &str) -> bool {
    code.locals.iter().any(|local| &*local.name == name)
}

/// A variable of another function.
fn someone_elses(case: &Case, name: &str) -> Option<String> {
    // A short name, or one that is nearly another, is more likely a slip.
    if name.chars().count() < 2 || near_miss(case, name).is_some() {
        return None;
    }
    let owner = case.vm.globals(case.module()).find_map(|(_, value)| match value {
        Value::Function(function) => Some(case.vm.code_of(function))
            .filter(|code| has_local(code, name) && code.name != case.code().name),
        _ => None,
    })?;
    Some(format!(
        "« {name} » n'existe qu'à l'intérieur de la fonction {} : une valeur en sort par return, \
         et y entre par un paramètre.",
        owner.name
    ))
}

/// The user's own name that is closest to `name`.
fn near_miss<'a>(case: &Case<'a>, name: &str) -> Option<&'a str> {
    let locals = case.code().locals.iter().map(|local| &*local.name);
    let globals = case.vm.globals(case.module()).map(|(name, _)| &**name);
    closest(
        name,
        locals.chain(globals.filter(|known| known.starts_with("__") == name.starts_with('_'))),
    )
}

fn misspelt(case: &Case, name: &str) -> Option<String> {
    let builtins = case.vm.registry().builtins().map(|(name, _)| name);
    let mut builtins: Vec<_> = builtins.filter(|builtin| !case.vm.is_withheld(builtin)).collect();
    builtins.sort_unstable();
    builtins.extend(["True", "False", "None", "break", "continue", "pass", "return"]);
    near_miss(case, name).or_else(|| closest(name, builtins)).map(suggest)
}

pub fn unbound(case: &Case, name: &str) -> String {
    let function = &case.code().name;
    let encloses = |outer: &Code| {
        case.code().qualified_name.starts_with(&format!("{}.<locals>", outer.qualified_name))
    };
    let outer_has_it =
        case.steps.iter().any(|step| encloses(&step.code) && has_local(&step.code, name));
    let shadowed = case.global(name);
    let is_function = matches!(shadowed, Some(Value::Function(_) | Value::Class(_)))
        || shadowed.is_none() && is_called(case) && case.vm.registry().builtin(name).is_some();
    let declaration = match shadowed {
        _ if outer_has_it => "nonlocal",
        _ if is_function => {
            return format!(
                "une variable de {function} s'appelle aussi « {name} », et cache cette fonction : \
                 renommez la variable."
            );
        }
        Some(_) => "global",
        None => {
            return format!(
                "« {name} » n'a pas encore reçu de valeur dans {function} : \
                 initialisez cette variable plus haut, dans tous les cas."
            );
        }
    };
    format!(
        "{function} affecte « {name} », qui y est donc une variable locale. \
         Pour modifier celle de l'extérieur, commencez la fonction par « {declaration} {name} »."
    )
}
