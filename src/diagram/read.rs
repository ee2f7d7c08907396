//! From live values to plain data, without running any of the pupil's code.

use std::collections::VecDeque;
use std::rc::Rc;

use super::snapshot::{Identity, Item, Kind, Object, Role, Snapshot};
use crate::runtime::{
    ClassId, Id, Instance, Portrait, Result, Value, Vm, float_repr, without_accents,
};

/// No picture has room for more characters of a string or of a number.
const LONGEST_TEXT: usize = 400;
/// Writing a larger integer would take a while.
const MOST_BITS: u64 = 1 << 16;

pub fn identity(value: Value) -> Identity {
    Identity(value.address())
}

pub fn item(vm: &mut Vm, value: Value) -> Result<Item> {
    let other = |text: String| Item::Other(text.into());
    Ok(match value {
        Value::Unbound | Value::None => Item::None,
        Value::False | Value::True => Item::Bool(value == Value::True),
        Value::Int(n) => Item::Int(n),
        Value::Float(x) => Item::Number(float_repr(x.get()).into()),
        Value::BigInt(id) if vm[id].bits() > MOST_BITS => {
            other(format!("<entier de {} bits>", vm[id].bits()))
        }
        Value::BigInt(id) => Item::Number(cut(&vm[id].to_string())),
        Value::Str(id) => {
            let start = String::from_iter(vm.str(id).chars().take(LONGEST_TEXT));
            Item::Text { start: start.into(), length: vm[id].chars() }
        }
        Value::Function(id) => other(format!("<fonction {}>", vm.code_of(id).name)),
        Value::Native(it) | Value::Verb(it) => other(format!("<fonction {}>", it.name)),
        Value::Class(class) => other(format!("<classe {}>", vm[class].name)),
        Value::Module(module) => other(format!("<module {}>", vm.module_name(module))),
        Value::Bound(_) => other("<méthode>".into()),
        Value::Generator(_) => other("<générateur>".into()),
        Value::Instance(id) if let Some(name) = member_name(vm, id) => other(name),
        _ if has_parts(vm, value) => Item::Ref(identity(value)),
        _ => Item::Other(cut(&own_text(vm, value)?)),
    })
}

fn cut(text: &str) -> Rc<str> {
    match text.char_indices().nth(LONGEST_TEXT) {
        Some((end, _)) => format!("{}…", &text[..end]).into(),
        None => text.into(),
    }
}

/// `Couleur.ROUGE`, for a member of an enumeration.
fn member_name(vm: &Vm, instance: Id<Instance>) -> Option<String> {
    let name = vm.as_str(vm.field(instance, "_name_")?)?;
    Some(format!("{}.{name}", vm[vm[instance].class].name))
}

fn has_parts(vm: &Vm, value: Value) -> bool {
    match (value, vm.unwrapped(value)) {
        (_, Value::List(_) | Value::Tuple(_) | Value::Dict(_)) => true,
        (_, Value::Set(_) | Value::FrozenSet(_)) => true,
        (Value::Instance(_), _) if !is_library_value(vm, value) => true,
        _ => vm.portrait(value, 0).is_some(),
    }
}

/// A date or a fraction: built in, though written in Python, and best known by its text.
fn is_library_value(vm: &Vm, value: Value) -> bool {
    let class = vm.class_of(value);
    let has_own_text = match vm.lookup_override(class, "__repr__") {
        Some(Value::Function(it)) => vm.native_module(vm.module_of(it)).is_some(),
        _ => false,
    };
    vm[class].is_builtin() || has_own_text && vm.registry().module(&vm[class].module).is_some()
}

/// The text that a built-in value gives itself, unless that would need the pupil's code.
fn own_text(vm: &mut Vm, value: Value) -> Result<String> {
    let (mark, limit) = (vm.pin_mark(), vm.settings.recursion_limit);
    // With no room for a frame, a `__repr__` that a native would call back cannot start.
    if !matches!(value, Value::Instance(id) if vm[id].base.is_unbound()) {
        vm.settings.recursion_limit = 0;
    }
    let text = vm.repr(value);
    vm.settings.recursion_limit = limit;
    let text = vm.unless_raised(text, ClassId::EXCEPTION)?;
    vm.release(mark, &[]);
    let text = text.filter(|text| *text != vm.default_repr(value));
    Ok(text.unwrap_or_else(|| format!("<{}>", vm.type_name(value))))
}

/// An object whose items are still values.
struct Parts {
    kind: Kind,
    names: Vec<Item>,
    keys: Vec<Value>,
    values: Vec<Value>,
    length: usize,
}

impl Parts {
    fn unnamed(kind: Kind, values: impl Iterator<Item = Value>, length: usize) -> Self {
        Self { kind, names: Vec::new(), keys: Vec::new(), values: values.collect(), length }
    }

    fn record(role: Role, fields: Vec<(&str, Value)>) -> Self {
        let names = fields.iter().map(|&(name, _)| Item::Other(name.into())).collect();
        let values = fields.iter().map(|&(_, value)| value);
        Self { names, ..Self::unnamed(Kind::Record(role), values, fields.len()) }
    }
}

/// One object, with at most `most` items. The objects that it refers to are added to `held`.
pub fn object(
    vm: &mut Vm,
    value: Value,
    most: usize,
    held: &mut Vec<Value>,
) -> Result<Option<Object>> {
    if !matches!(item(vm, value)?, Item::Ref(_)) {
        return Ok(None);
    }
    let class: Rc<str> = vm.type_name(value).rsplit('.').next().unwrap_or_default().into();
    if let Some(Portrait::Table { headers, rows, length }) = vm.portrait(value, most) {
        let other = |text: &String| Item::Other(cut(text));
        let (keys, items) = (headers.iter().map(other), rows.iter().flatten().map(other));
        let (keys, items, length) = (keys.collect(), items.collect(), length * headers.len());
        return Ok(Some(Object { class, kind: Kind::Table, keys, items, length }));
    }
    let Parts { kind, mut names, keys, values, length } = parts(vm, value, most);
    vm.spend(64 * values.len())?;
    let mut read = |value| {
        let item = item(vm, value)?;
        held.extend(item.identity().map(|_| value));
        Ok(item)
    };
    names.extend(keys.into_iter().map(&mut read).collect::<Result<Vec<_>>>()?);
    let items = values.into_iter().map(read).collect::<Result<_>>()?;
    Ok(Some(Object { class, kind, keys: names, items, length }))
}

fn parts(vm: &Vm, value: Value, most: usize) -> Parts {
    if let Value::Instance(id) = value
        && let Some(fields) = attributes(vm, id)
    {
        return Parts::record(role(vm, vm[id].class, &fields), fields);
    }
    let inner = vm.unwrapped(value);
    match (inner, vm.portrait(inner, most)) {
        (Value::Dict(id), _) => {
            let entries = || vm[id].iter().take(most);
            let parts = Parts::unnamed(Kind::Dict, entries().map(|(_, it)| it), vm[id].len());
            Parts { keys: entries().map(|(key, _)| key).collect(), ..parts }
        }
        (Value::Set(id) | Value::FrozenSet(id), _) => {
            Parts::unnamed(Kind::Set, vm[id].iter().take(most), vm[id].len())
        }
        (_, Some(Portrait::Row { items, length })) => {
            Parts::unnamed(Kind::Deque, items.into_iter(), length)
        }
        (_, Some(Portrait::Stack { items, length })) => {
            Parts::unnamed(Kind::Stack, items.into_iter(), length)
        }
        (_, Some(Portrait::Queue { entry, exit })) => {
            Parts::record(Role::Queue { entry: Some(0) }, vec![entry, exit])
        }
        _ => {
            let items = vm.items(inner).unwrap_or_default();
            let kind = if matches!(inner, Value::List(_)) { Kind::List } else { Kind::Tuple };
            Parts::unnamed(kind, items.iter().copied().take(most), items.len())
        }
    }
}

/// `None` for an instance that is only the container that its class extends.
fn attributes(vm: &Vm, instance: Id<Instance>) -> Option<Vec<(&str, Value)>> {
    let (class, base) = (vm[instance].class, vm[instance].base.bound());
    let unmangled = |name| unmangled(vm, class, name);
    let mut fields = Vec::from_iter(vm.fields(instance).map(|(name, it)| (unmangled(name), it)));
    let Some(base) = base else { return Some(fields) };
    if let (Some(names), Value::Tuple(items)) = (vm.lookup(class, "_fields"), base) {
        let names = vm.items(names).unwrap_or_default().iter().filter_map(|&name| vm.as_str(name));
        let named = Vec::from_iter(names.zip(vm[items].iter().copied()));
        if named.len() == vm[items].len() {
            return Some([named, fields].concat());
        }
    }
    let is_plain = fields.is_empty() || vm.registry().module(&vm[class].module).is_some();
    if is_plain && has_parts(vm, base) {
        return None;
    }
    if !vm.is_exception_class(class) {
        fields.insert(0, (vm.type_name(base), base));
    }
    Some(fields)
}

/// `_Pile__contenu` as its class writes it: `__contenu`.
fn unmangled<'a>(vm: &Vm, class: ClassId, name: &'a str) -> &'a str {
    let private = name.strip_prefix('_').and_then(|name| name.strip_prefix(&*vm[class].name));
    private.filter(|private| private.starts_with("__")).unwrap_or(name)
}

fn role(vm: &Vm, class: ClassId, fields: &[(&str, Value)]) -> Role {
    let entry = |method: Value| {
        let Value::Function(function) = method else { return None };
        let sites = &vm.code_of(function).sites;
        let names = |wanted: &str| sites.iter().any(|site| unmangled(vm, class, site) == wanted);
        let adds_at_the_end = |site: &str| site == "append" || is_spelling_of(site, "empiler");
        let mut containers = fields
            .iter()
            .enumerate()
            .filter(|(_, (name, value))| names(name) && has_parts(vm, *value));
        let (rank, _) = containers.next().filter(|_| containers.next().is_none())?;
        let reorders = ["insert", "appendleft", "reverse", "sort"].into_iter().any(names);
        (sites.iter().any(|site| adds_at_the_end(site)) && !reorders).then_some(rank)
    };
    let method = |verb| {
        let mut methods = vm.ancestry(class).flat_map(|class| vm[class].attributes());
        methods.find(|(name, _)| is_spelling_of(name, verb)).map(|(_, method)| method)
    };
    match (method("enfiler"), method("empiler")) {
        (Some(method), _) => Role::Queue { entry: entry(method) },
        (_, Some(method)) => Role::Stack { entry: entry(method) },
        _ => Role::Plain,
    }
}

/// `empiler`, `Empiler` and `empile` are one verb.
fn is_spelling_of(name: &str, verb: &str) -> bool {
    name.starts_with(['e', 'E'])
        && without_accents(name).to_lowercase().trim_end_matches('r') == verb.trim_end_matches('r')
}

pub struct Reading {
    /// One for each value that was given.
    pub roots: Vec<Item>,
    pub snapshot: Snapshot,
    /// The objects that were read, nearest first.
    pub values: Vec<Value>,
}

/// All that the values reach, within about `most` items.
pub fn all(vm: &mut Vm, values: &[Value], most: usize) -> Result<Reading> {
    let roots = values.iter().map(|&value| item(vm, value)).collect::<Result<_>>()?;
    let mut reading = Reading { roots, snapshot: Snapshot::default(), values: Vec::new() };
    let (mut waiting, mut room) = (VecDeque::from_iter(values.iter().copied()), most);
    while let Some(value) = waiting.pop_front().filter(|_| room > 0) {
        if reading.snapshot.objects.contains_key(&identity(value)) {
            continue;
        }
        // One long list must leave room for what it holds.
        let mut held = Vec::new();
        let Some(object) = object(vm, value, most / 3, &mut held)? else { continue };
        room = room.saturating_sub(object.items.len() + 1);
        waiting.extend(held);
        reading.snapshot.objects.insert(identity(value), object);
        reading.values.push(value);
    }
    Ok(reading)
}

pub fn snapshot(vm: &mut Vm, values: &[Value], most: usize) -> Result<(Vec<Item>, Snapshot)> {
    all(vm, values, most).map(|reading| (reading.roots, reading.snapshot))
}

/// A value on one line of at most `columns`.
pub fn line(vm: &mut Vm, value: Value, columns: usize) -> Result<String> {
    let (roots, snapshot) = snapshot(vm, &[value], 20 * columns)?;
    Ok(snapshot.line(&roots[0], columns))
}
