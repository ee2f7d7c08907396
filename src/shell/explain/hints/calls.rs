//! Calls: of what is no function, with the wrong arguments, or without end.

use super::attributes::misspelt_init;
use super::{Case, Operand, counted, listed, suggest, values};
use crate::runtime::{Builtin, ClassId, Code, CodeKind, Value, Vm};
use crate::syntax::closest;

/// `args` start with the receiver, for a method.
pub fn hint(case: &Case, callee: &Operand, args: &[Value]) -> Option<String> {
    let by_builtin = || values::refused_by_builtin(case, callee, &spelt(case, callee, args));
    match (callee.value, users_code(case.vm, callee.value)) {
        _ if case.class != ClassId::TYPE_ERROR => by_builtin(),
        _ if !case.vm.is_callable(callee.value) => not_callable(case, callee),
        (_, Some(code)) => wrong_arguments(case, callee, code),
        (Value::Class(class), _) if !case.vm[class].is_builtin() && case.says("no arguments") => {
            Some(misspelt_init(case.vm, class).unwrap_or_else(|| {
                let name = &case.vm[class].name;
                format!("{name} n'a pas de constructeur : définissez « def __init__(self, …): ».")
            }))
        }
        (Value::Native(_), _) if case.says("argument") || case.says("descriptor") => {
            called_on_class(case).or_else(by_builtin)
        }
        _ => by_builtin(),
    }
}

/// Pairs the values of the arguments with their spellings.
fn spelt<'a>(case: &'a Case, callee: &Operand, args: &[Value]) -> Vec<Operand<'a>> {
    let mut spellings = case.arguments();
    // One value too many is the receiver, unless it is that of a keyword.
    if let Some((receiver, _)) = callee.code().rsplit_once('.')
        && args.len() == spellings.len() + 1
        && !case.text().contains('=')
    {
        spellings.insert(0, receiver.to_owned());
    }
    spellings.resize(args.len(), String::new());
    args.iter().zip(&spellings).map(|(&value, text)| Operand::new(case, value, text)).collect()
}

/// The code that calling `callee` runs, if it is written in Python.
fn users_code(vm: &Vm, callee: Value) -> Option<&Code> {
    match callee {
        Value::Function(function) => Some(vm.code_of(function)),
        Value::Bound(bound) => users_code(vm, vm[bound].function),
        Value::Class(class) => vm
            .lookup(class, "__init__")
            .filter(|init| matches!(init, Value::Function(_)))
            .and_then(|init| users_code(vm, init)),
        _ => None,
    }
}

pub fn takes_arguments(vm: &Vm, function: Value) -> bool {
    let (function, receivers) =
        if let Value::Bound(bound) = function { (vm[bound].function, 1) } else { (function, 0) };
    match function {
        Value::Native(native) | Value::Verb(native) => native.arity().0 > 0,
        Value::Function(function) => vm.code_of(function).signature.positional > receivers,
        _ => true,
    }
}

fn not_callable(case: &Case, callee: &Operand) -> Option<String> {
    let (code, described) = (callee.code(), callee.described());
    let (arguments, name) = (case.arguments(), code.rsplit('.').next()?);
    let is_also_a_function = case.source().contains(&format!("def {name}("))
        || name == code && case.vm.registry().builtin(name).is_some();
    Some(match (callee.value, arguments.as_slice()) {
        _ if is_also_a_function && name != code => {
            format!("l'attribut « {name} » cache la méthode du même nom : renommez l'un des deux.")
        }
        _ if is_also_a_function => {
            format!("{described} : cette variable cache la fonction du même nom. Renommez-la.")
        }
        (Value::Module(_), _) => {
            format!("{described} : appelez une de ses fonctions, « {code}.fonction(…) ».")
        }
        (Value::None | Value::Ellipsis, _) => return callee.oddity(),
        (_, []) => format!("{described}, pas une fonction : retirez les parenthèses."),
        (_, [_]) if callee.is_number() => {
            format!("{described}, pas une fonction. Un produit s'écrit avec * : « {code} * (…) ».")
        }
        (Value::List(_) | Value::Tuple(_) | Value::Str(_) | Value::Dict(_), [index]) => {
            format!("{described} : un élément s'obtient avec des crochets, « {code}[{index}] ».")
        }
        _ => format!("{described}, pas une fonction."),
    })
}

fn wrong_arguments(case: &Case, callee: &Operand, code: &Code) -> Option<String> {
    let names: Vec<&str> = code.signature.names.iter().map(|name| &**name).collect();
    let owner = code.qualified_name.rsplit('.').nth(1).filter(|&owner| owner != "<locals>");
    if case.says("unexpected keyword") {
        let typed = case.message.split('\'').nth(1)?;
        return closest(typed, names.iter().copied())
            .map(suggest)
            .or_else(|| Some(format!("{} n'a pas de paramètre « {typed} ».", code.name)));
    }
    let has_too_many = case.says(" takes ");
    if !has_too_many && !case.says(" missing ") {
        return None;
    }
    let has_self = matches!(names.first(), Some(&("self" | "cls" | "this" | "soi")));
    if owner.is_some() && has_too_many && !has_self && !is_decorated(code) {
        let parameters = listed(["self"].iter().chain(&names));
        return Some(format!(
            "une méthode reçoit son objet en premier paramètre : \
             écrivez « def {}({parameters}): ».",
            code.name
        ));
    }
    if owner.is_some()
        && !has_too_many
        && has_self
        && let Some(hint) = called_on_class(case)
    {
        return Some(hint);
    }
    let aside = if has_self && has_too_many {
        " L'objet lui-même, self, est fourni automatiquement."
    } else {
        ""
    };
    let names = &names[usize::from(has_self && owner.is_some())..];
    Some(format!("{}.{aside}", miscount(case, callee, names)))
}

fn miscount(case: &Case, callee: &Operand, names: &[&str]) -> String {
    let expected = match names {
        [] => "n'attend aucun argument".to_owned(),
        _ => format!("a {} : {}", counted(names.len(), "paramètre"), listed(names)),
    };
    let given = match case.arguments().len() {
        _ if case.text().contains(['=', '*']) || !case.text().ends_with(')') => String::new(),
        0 => " ; l'appel n'en donne aucun".into(),
        count => format!(" ; l'appel en donne {count}"),
    };
    format!("{} {expected}{given}", callee.name())
}

/// A static method has no `self`, and rightly so.
fn is_decorated(code: &Code) -> bool {
    let text = &code.source.text;
    let start = code.source.line(code.span).start;
    text[start..].trim_start().starts_with('@')
        || text[..start].lines().next_back().is_some_and(|line| line.trim_start().starts_with('@'))
}

/// `P = Pile` then `P.empiler(1)`.
fn called_on_class(case: &Case) -> Option<String> {
    let [callee, _] = case.spellings();
    let (receiver, _) = callee.rsplit_once('.').filter(|&(_, method)| method != "__init__")?;
    let assigned = case.last_assigned(receiver).unwrap_or(receiver);
    let is_builtin_class = matches!(case.vm.registry().builtin(assigned), Some(Builtin::Class(_)));
    let class = match case.global(receiver).or_else(|| case.global(assigned)) {
        Some(Value::Class(class)) => &case.vm[class].name,
        None if is_builtin_class => assigned,
        _ => return None,
    };
    Some(format!(
        "« {receiver} » est la classe elle-même : créez d'abord un objet, avec des parenthèses, \
         « {class}() »."
    ))
}

pub fn recursion(case: &Case) -> Option<String> {
    let code = case.code();
    let repeats = case.steps.iter().filter(|step| std::ptr::eq(&*step.code, code)).count();
    if repeats < 3 || code.kind == CodeKind::Module {
        return None;
    }
    let name = &code.name;
    if case.text() == format!("self.{name}") {
        return Some(format!(
            "la propriété {name} s'appelle elle-même : rangez la valeur dans un autre attribut, \
             comme « self._{name} »."
        ));
    }
    Some(format!(
        "{name} s'est appelée trop de fois sans aboutir : vérifiez qu'il y a un cas de base, \
         et que chaque appel s'en rapproche. La limite, de {} appels, \
         se change avec sys.setrecursionlimit.",
        case.vm.settings.recursion_limit
    ))
}
