//! The parameters of anything that can be called, as help and the grey hint write them.

use crate::runtime::{Function, Id, Native, ParamKind, Value, Vm};

/// `lettres, [loi]`
pub fn of_native(native: &Native) -> String {
    parameters(native).collect::<Vec<_>>().join(", ")
}

/// `enfiler elt`
pub fn command(verb: &Native) -> String {
    format!("{} {}", verb.name, of_command(verb)).trim_end().to_owned()
}

/// What follows a verb. A verb's own words stand for its only parameter.
pub fn of_command(native: &Native) -> String {
    const WORDS_SHOWN: usize = 4;
    let mut parameters: Vec<_> = parameters(native).collect();
    let words = native.verb.map(|verb| verb.words).unwrap_or_default();
    if let ([first], 1..=WORDS_SHOWN) = (&mut parameters[..], words.len()) {
        *first = first.replace(native.params[0].name, &words.join("|"));
    }
    parameters.retain(|parameter| !parameter.starts_with("**"));
    let spread = |it: &String| it.strip_prefix('*').map_or(it.clone(), |name| format!("[{name}…]"));
    parameters.iter().map(spread).collect::<Vec<_>>().join(" ")
}

pub fn of_value(vm: &Vm, value: Value) -> Option<String> {
    match value {
        Value::Native(native) | Value::Verb(native) => Some(of_native(native)),
        Value::Function(function) => Some(of_function(vm, function, 0)),
        Value::Class(class) => match vm.lookup_override(class, "__init__") {
            Some(Value::Function(init)) => Some(of_function(vm, init, 1)),
            _ => vm[class].native?.constructor.as_ref().map(of_native),
        },
        _ => None,
    }
}

/// Without its `receivers` first parameters.
pub fn of_function(vm: &Vm, function: Id<Function>, receivers: usize) -> String {
    let signature = &vm.code_of(function).signature;
    let named = |(index, name): (usize, &_)| {
        if signature.defaults.contains(&index) { format!("[{name}]") } else { format!("{name}") }
    };
    let mut parameters: Vec<_> = signature.names.iter().enumerate().map(named).collect();
    if let Some(rest) = &signature.rest {
        parameters.insert(signature.positional, format!("*{rest}"));
    }
    parameters.extend(signature.keywords.iter().map(|options| format!("**{options}")));
    parameters[receivers.min(signature.positional)..].join(", ")
}

fn parameters(native: &Native) -> impl Iterator<Item = String> {
    native.params.iter().map(|param| match (param.kind, param.name) {
        (ParamKind::Required, name) => name.to_owned(),
        (ParamKind::Optional, name) => format!("[{name}]"),
        (ParamKind::Rest, name) => format!("*{name}"),
        (ParamKind::KeywordOnly, name) => format!("[{name}=…]"),
        (ParamKind::Keywords, name) => format!("**{name}"),
    })
}
