//! The keyword arguments that the call under the cursor may still take.

use super::{LONGEST_CHAIN, Token, resolve};
use crate::runtime::{Convention, Native, ParamKind, Value, Vm};

/// `tokens` end where an argument would start, or there are none.
pub(super) fn open_to(vm: &mut Vm, tokens: &[Token]) -> Vec<String> {
    let Some(opening) = opening_of_call(tokens) else { return Vec::new() };
    let callee = resolve(vm, &tokens[opening.saturating_sub(LONGEST_CHAIN)..opening]);
    let is_given = |name: &String| {
        tokens[opening..].windows(2).any(|pair| pair[0].text == name && pair[1].text == "=")
    };
    let mut names = callee.map(|callee| parameters(vm, callee)).unwrap_or_default();
    names.retain(|name| !is_given(name) && name != "self" && name != "cls");
    names
}

fn opening_of_call(tokens: &[Token]) -> Option<usize> {
    tokens.last().filter(|last| matches!(last.text, "(" | ","))?;
    let mut depth = 0;
    let opening = tokens.iter().rposition(|token| {
        match token.text {
            ")" | "]" | "}" => depth += 1,
            "(" | "[" | "{" => depth -= 1,
            _ => {}
        }
        depth < 0
    })?;
    (tokens[opening].text == "(").then_some(opening)
}

fn parameters(vm: &Vm, callee: Value) -> Vec<String> {
    match callee {
        Value::Function(function) => {
            let signature = &vm.code_of(function).signature;
            signature.names[signature.positional_only..].iter().map(ToString::to_string).collect()
        }
        Value::Bound(method) => parameters(vm, vm[method].function),
        Value::Native(native) => of_native(native),
        Value::Class(class) => match vm.lookup(class, "__init__") {
            Some(own @ Value::Function(_)) => parameters(vm, own),
            _ => {
                let native = vm.ancestry(class).find_map(|class| vm[class].native?.constructor);
                native.as_ref().map(of_native).unwrap_or_default()
            }
        },
        _ => Vec::new(),
    }
}

/// Nobody names the required arguments of a built-in, and CPython seldom allows it.
fn of_native(native: &Native) -> Vec<String> {
    if matches!(native.convention, Convention::ByPosition | Convention::ByPositionIn(_)) {
        return Vec::new();
    }
    let params = native.params.iter();
    let named = params.filter(|it| matches!(it.kind, ParamKind::Optional | ParamKind::KeywordOnly));
    named.map(|param| param.name.to_owned()).collect()
}
