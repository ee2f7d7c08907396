//! `variables`: the live objects, the names that share one, and which of them the commands would go to.

use rustc_hash::FxHashSet;

use super::signature;
use crate::diagram::{Identity, Kind, read};
use crate::draw::{fit, width};
use crate::runtime::{Args, Builtin, ClassId, ModuleId, Result, Value, Vm};

const LINE_WIDTH: usize = 79;
const NARROWEST_VALUE: usize = 20;
/// How many items of a value are searched for shared objects.
const MOST_ITEMS: usize = 3_000;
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
    let mut listed: Vec<Variable> = Vec::new();
    for (name, value) in &variables {
        let variable = Variable::read(vm, name, *value)?;
        let kinship = variable.kinship(&listed).map(|it| format!("  ({it})")).unwrap_or_default();
        let mark = if current.contains(value) { '*' } else { ' ' };
        let start = format!("{mark} {name:names$}  {:kinds$}  ", kind(vm, *value));
        let room = LINE_WIDTH.saturating_sub(width(&start) + width(&kinship)).max(NARROWEST_VALUE);
        let glimpse = glimpse(vm, &variable, room)?;
        vm.say(format!("{start}{}{kinship}", fit(&glimpse, room)).trim_end())?;
        listed.push(variable);
    }
    if variables.is_empty() {
        vm.say("Aucune variable pour l'instant. Essayez : F = File()")?;
    } else if !current.is_empty() {
        vm.say("* objet courant : il reçoit les commandes qui ne nomment pas leur objet")?;
    }
    Ok(Value::None)
}

struct Variable<'a> {
    name: &'a str,
    value: Value,
    /// The objects that it reaches and that can change, itself included.
    reach: FxHashSet<Identity>,
    /// Whether it is a container or an instance, whose `repr` would hold an address.
    needs_attributes: bool,
}

impl<'a> Variable<'a> {
    fn read(vm: &mut Vm, name: &'a str, value: Value) -> Result<Self> {
        let read::Reading { snapshot, values, .. } = read::all(vm, &[value], MOST_ITEMS)?;
        let has_text = |value| vm.lookup_override(vm.class_of(value), "__repr__").is_some();
        let is_mute = |&value: &Value| {
            matches!(value, Value::Instance(id) if vm[id].base.is_unbound()) && !has_text(value)
        };
        let speaks_for_itself = matches!(value, Value::Instance(_)) && has_text(value);
        let changing = snapshot.objects.iter().filter(|(_, object)| object.kind != Kind::Tuple);
        let mut reach: FxHashSet<_> = changing.map(|(&identity, _)| identity).collect();
        reach.extend(matches!(value, Value::Object(_)).then(|| read::identity(value)));
        Ok(Self {
            name,
            value,
            reach,
            needs_attributes: !speaks_for_itself && values.iter().any(is_mute),
        })
    }

    /// What it shares with the first of the `earlier` variables that it has something in common with.
    fn kinship(&self, earlier: &[Self]) -> Option<String> {
        let holds = |outer: &Self, inner: &Self| outer.reach.contains(&read::identity(inner.value));
        let twin = earlier.iter().find(|other| other.value == self.value && !self.reach.is_empty());
        let other =
            twin.or_else(|| earlier.iter().find(|other| !other.reach.is_disjoint(&self.reach)))?;
        let relation = match () {
            () if twin.is_some() => "même objet que",
            () if holds(other, self) => "fait partie de",
            () if holds(self, other) => "contient",
            () => "partage un objet avec",
        };
        Some(format!("{relation} {}", other.name))
    }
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
fn glimpse(vm: &mut Vm, variable: &Variable, columns: usize) -> Result<String> {
    let &Variable { name, value, .. } = variable;
    if let Some(parameters) = signature::of_value(vm, value) {
        return Ok(format!("{name}({parameters})"));
    }
    if let Value::Class(_) | Value::Module(_) = value {
        return Ok(String::new());
    }
    if variable.needs_attributes || matches!(value, Value::Generator(_) | Value::Bound(_)) {
        return read::line(vm, value, columns);
    }
    let shown = vm.repr(value);
    Ok(match vm.unless_raised(shown, ClassId::EXCEPTION)? {
        Some(text) if text == vm.default_repr(value) => String::new(),
        None => "(son affichage lève une erreur)".to_owned(),
        Some(text) if text.is_empty() => "(vide)".to_owned(),
        Some(text) => text.lines().take(LINE_WIDTH).map(str::trim).collect::<Vec<_>>().join(" | "),
    })
}
