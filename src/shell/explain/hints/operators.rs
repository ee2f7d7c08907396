//! Operands that do not go together.

use super::{Case, Operand};
use crate::runtime::{ClassId, Value};

/// The special method behind each operator that a class may define.
const SPECIAL_METHODS: [(&str, &str); 8] = [
    ("+", "__add__"),
    ("-", "__sub__"),
    ("*", "__mul__"),
    ("/", "__truediv__"),
    ("<", "__lt__"),
    ("<=", "__le__"),
    (">", "__gt__"),
    (">=", "__ge__"),
];

pub fn hint(case: &Case, left: &Operand, right: &Operand) -> Option<String> {
    match case.class {
        ClassId::ZERO_DIVISION_ERROR if case.says("negative power") => None,
        ClassId::ZERO_DIVISION_ERROR if right.code().starts_with('0') => {
            Some("on ne peut pas diviser par zéro.".into())
        }
        ClassId::ZERO_DIVISION_ERROR => Some(format!(
            "le diviseur est nul : testez « if {} != 0: » avant de diviser.",
            right.code()
        )),
        ClassId::TYPE_ERROR if case.says("argument of type") => right.oddity().or_else(|| {
            Some(format!(
                "« in » cherche dans une liste, une chaîne ou un dictionnaire, or {}.",
                right.described()
            ))
        }),
        ClassId::TYPE_ERROR if case.says("requires string") => Some(format!(
            "dans une chaîne, on ne cherche qu'une chaîne : écrivez « str({}) ».",
            left.code()
        )),
        ClassId::TYPE_ERROR => mismatch(case, sign(case.message)?, left, right),
        _ => None,
    }
}

/// The operator that CPython's message is about.
fn sign(message: &str) -> Option<&str> {
    if message.starts_with("can only concatenate") {
        return Some("+");
    }
    if message.starts_with("can't multiply sequence") {
        return Some("*");
    }
    if message.ends_with("object is not iterable") {
        return Some("+");
    }
    match message.strip_prefix("unsupported operand type(s) for ") {
        Some(rest) => rest.split([':', ' ', '=']).next(),
        None => {
            message.strip_prefix('\'')?.split_once("' not supported between").map(|(sign, _)| sign)
        }
    }
}

fn mismatch(case: &Case, sign: &str, left: &Operand, right: &Operand) -> Option<String> {
    if let Some(hint) = left.oddity().or_else(|| right.oddity()) {
        return Some(hint);
    }
    let mend = mend(case, sign, left, right).map(|mend| format!(" {mend}")).unwrap_or_default();
    Some(format!("{} et {}.{mend}", left.described(), right.described()))
}

fn mend(case: &Case, sign: &str, left: &Operand, right: &Operand) -> Option<String> {
    let is_text = |operand: &Operand| matches!(operand.value, Value::Str(_));
    let (text, other) = if is_text(left) { (left, right) } else { (right, left) };
    let numeral =
        case.vm.as_str(text.value).map(str::trim).filter(|text| text.parse::<f64>().is_ok());
    let to_text = format!("str({})", other.code());
    let to_number = numeral.map(|numeral| {
        format!("{}({})", if numeral.contains('.') { "float" } else { "int" }, text.code())
    });
    Some(match (sign, left.value, right.value, to_number) {
        ("^", ..) if left.is_number() && right.is_number() => {
            "La puissance s'écrit **, et non ^.".into()
        }
        ("+", Value::List(_), Value::Tuple(_), _) => {
            format!("Convertissez le tuple : « list({}) ».", right.code())
        }
        ("+", Value::List(_), ..) => format!(
            "Pour ajouter un élément, écrivez « {0}.append({1}) » ou « {0} + [{1}] ».",
            left.code(),
            right.code()
        ),
        ("+", _, Value::List(_), _) if !is_text(left) => format!(
            "Pour mettre un élément en tête, écrivez « [{}] + {} ».",
            left.code(),
            right.code()
        ),
        ("+", Value::Tuple(_), ..) => format!(
            "Un tuple d'un seul élément s'écrit avec une virgule : « ({},) ».",
            right.code()
        ),
        ("+", _, _, Some(to_number)) if other.is_number() => {
            format!(
                "Pour calculer, écrivez « {to_number} » ; pour assembler du texte, « {to_text} »."
            )
        }
        ("+", ..) if is_text(text) => {
            format!("Pour les mettre bout à bout, écrivez « {to_text} », ou utilisez une f-string.")
        }
        (_, _, _, Some(to_number)) if other.is_number() || is_text(other) => {
            let source = if text.origin().contains("input(") {
                "input renvoie toujours une chaîne"
            } else {
                "Une chaîne n'est pas un nombre"
            };
            format!("{source} : convertissez-la, « {to_number} ».")
        }
        ("*", ..) if case.says("non-int of type 'float'") => {
            "On ne répète une séquence qu'un nombre entier de fois.".into()
        }
        (_, Value::Instance(instance), ..) => {
            let (_, method) = SPECIAL_METHODS.iter().find(|&&(known, _)| known == sign)?;
            format!(
                "Utilisez un de ses attributs, ou définissez la méthode {method} dans {}.",
                case.vm[case.vm[instance].class].name
            )
        }
        _ => format!("L'opérateur {sign} ne s'applique pas à ces deux types."),
    })
}
