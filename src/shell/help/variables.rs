//! `variables`: the live objects, and which of them the commands would go to.

use super::signature;
use crate::draw::{fit, width};
use crate::runtime::{Args, Builtin, ClassId, ModuleId, Result, Value, Vm};

const LINE_WIDTH: usize = 79;
const NARROWEST_VALUE: usize = 20;
const UNNAMED: &str = "(sans nom)";

pub fn list(vm: &mut Vm, _: &Args) -> Result {
    let current = current_objects(vm);
    let variables = vm.globals(ModuleId::MAIN).filter(|(name, _)| !name.starts_with("__"));
    let mut variables: Vec<_> = variables.map(|(name, value)| (name.to_string(), value)).collect();
    for &object in &current {
        if variables.iter().all(|&(_, value)| value != object) {
            variables.push((UNNAMED.to_owned(), object));
        }
    }
    // Showing one value may run code that deletes another.
    variables.iter().for_each(|&(_, value)| _ = vm.pin(value));
    let names = variables.iter().map(|(name, _)| width(name)).max().unwrap_or(0);
    let kinds = variables.iter().map(|&(_, value)| width(kind(vm, value))).max().unwrap_or(0);
    for (name, value) in &variables {
        let mark = if current.contains(value) { '*' } else { ' ' };
        let start = format!("{mark} {name:names$}  {:kinds$}  ", kind(vm, *value));
        let room = LINE_WIDTH.saturating_sub(width(&start)).max(NARROWEST_VALUE);
        let glimpse = glimpse(vm, name, *value)?;
        vm.say(format!("{start}{}", fit(&glimpse, room)).trim_end())?;
    }
    if variables.is_empty() {
        vm.say("Aucune variable pour l'instant. Essayez : F = File()")?;
    } else if !current.is_empty() {
        vm.say("* objet courant : il reçoit les commandes qui ne nomment pas leur objet")?;
    }
    Ok(Value::None)
}

/// For each verb, the latest named object that has its method.
fn current_objects(vm: &Vm) -> Vec<Value> {
    let knows = |object: Value, verb: &str| vm.lookup(vm.class_of(object), verb).is_some();
    let verbs: Vec<_> = vm.registry().builtins().filter_map(method_verb).collect();
    let is_current = |&object: &Value| {
        verbs.iter().any(|verb| vm.mentioned().find(|&other| knows(other, verb)) == Some(object))
    };
    vm.mentioned().filter(is_current).collect()
}

fn method_verb((name, builtin): (&'static str, Builtin)) -> Option<&'static str> {
    builtin.as_verb().map(|_| name)
}

fn kind(vm: &Vm, value: Value) -> &str {
    match value {
        Value::Function(_) | Value::Native(_) | Value::Verb(_) => "fonction",
        Value::Class(_) => "classe",
        _ => vm.type_name(value),
    }
}

/// The start of a value, on one line.
fn glimpse(vm: &mut Vm, name: &str, value: Value) -> Result<String> {
    if let Some(parameters) = signature::of_value(vm, value) {
        return Ok(format!("{name}({parameters})"));
    }
    if let Value::Class(_) | Value::Module(_) = value {
        return Ok(String::new());
    }
    let shown = vm.repr(value);
    Ok(match vm.unless_raised(shown, ClassId::EXCEPTION)? {
        None => "(son affichage lève une erreur)".to_owned(),
        Some(text) if text.is_empty() => "(vide)".to_owned(),
        Some(text) => text.lines().take(LINE_WIDTH).map(str::trim).collect::<Vec<_>>().join(" | "),
    })
}
