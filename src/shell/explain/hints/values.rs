//! Values that a built-in refuses, and errors whose message says enough to give a hint.

use super::{Case, Operand};
use crate::runtime::{ClassId, Value};
use crate::source::abridge;

/// A part of CPython's message, and the hint that goes with it.
const BY_MESSAGE: &[(&str, &str)] = &[
    (
        "changed size during iteration",
        "on ne modifie pas ce qu'on est en train de parcourir : parcourez-en une copie, \
         « list(…) ».",
    ),
    (
        "unhashable type: 'list'",
        "une liste ne peut être ni clé d'un dictionnaire ni élément d'un ensemble : \
         utilisez un tuple.",
    ),
    (
        "unhashable type: 'set'",
        "un ensemble ne peut être ni clé d'un dictionnaire ni élément d'un ensemble : \
         utilisez un frozenset.",
    ),
    (
        "returned non-string (type NoneType)",
        "cette méthode doit renvoyer une chaîne avec return, et non l'afficher avec print.",
    ),
    (
        "returned non-string",
        "cette méthode doit renvoyer une chaîne : convertissez son résultat avec str(…).",
    ),
    (
        "__init__() should return None",
        "__init__ ne renvoie rien : retirez la valeur de son return.",
    ),
    (
        "expected str instance",
        "join n'assemble que des chaînes : écrivez « .join(str(x) for x in …) ».",
    ),
    (
        "slice indices must be integers",
        "les bornes d'une tranche sont des entiers ; pour un milieu, divisez avec //, et non /.",
    ),
    (
        "pop from empty list",
        "la liste est vide : \
         vérifiez que sa longueur n'est pas nulle avant d'en retirer un élément.",
    ),
    ("pop from an empty", "il ne reste rien à retirer : testez d'abord la longueur, avec len."),
    ("pop index out of range", "pop attend un indice ; pour retirer une valeur, utilisez remove."),
    (
        "iterable argument is empty",
        "une séquence vide n'a ni maximum ni minimum : traitez ce cas à part.",
    ),
    ("not in list", "cette valeur n'est pas dans la liste : testez-le d'abord avec « in »."),
    ("substring not found", "ce texte n'est pas dans la chaîne : testez-le d'abord avec « in »."),
    (
        "I/O operation on closed file",
        "le fichier est déjà fermé : cette ligne doit être dans le bloc « with », \
         ou avant close().",
    ),
    ("not writable", "le fichier est ouvert en lecture : ouvrez-le avec open(nom, \"w\")."),
    ("exceptions must derive", "raise attend une exception : « raise ValueError(\"message\") »."),
    ("EOF when reading a line", "input attend une réponse, mais il n'y a plus rien à lire."),
];

pub fn from_message(case: &Case) -> Option<String> {
    if case.class == ClassId::FILE_NOT_FOUND_ERROR {
        return Some(
            "vérifiez le nom et l'extension ; \
             un chemin relatif part du dossier où pupitre a été lancé."
                .into(),
        );
    }
    BY_MESSAGE.iter().find(|(words, _)| case.says(words)).map(|&(_, hint)| hint.into())
}

pub fn assertion(case: &Case) -> Option<String> {
    let text = case.text();
    let is_assert = !text.starts_with("raise");
    let test = text.strip_prefix("assert").unwrap_or(text).trim();
    (is_assert && case.message.is_empty())
        .then(|| format!("la condition « {} » est fausse.", abridge(test)))
}

pub fn refused_by_builtin(case: &Case, callee: &Operand, args: &[Operand]) -> Option<String> {
    match case.class {
        ClassId::TYPE_ERROR => wrong_type(case, callee, args),
        ClassId::VALUE_ERROR
            if case.says("invalid literal for int() with base 10")
                || case.says("convert string to float") =>
        {
            Some(not_a_numeral(case.vm.as_str(args.first()?.value)?.trim(), callee.code()))
        }
        ClassId::VALUE_ERROR if case.says("math domain error") => {
            let argument = args.last()?;
            let domain = match callee.code().rsplit('.').next()? {
                "sqrt" => "positif ou nul",
                "log" | "log2" | "log10" if args.len() == 1 => "strictement positif",
                "acos" | "asin" => "compris entre -1 et 1",
                _ => return None,
            };
            Some(format!(
                "{} demande un nombre {domain}, or {}.",
                callee.code(),
                argument.described()
            ))
        }
        _ => None,
    }
}

fn not_a_numeral(text: &str, function: &str) -> String {
    let shown = abridge(text);
    if text.is_empty() {
        format!("la chaîne est vide : {function} n'y trouve aucun nombre.")
    } else if text.contains(',') && text.replace(',', ".").parse::<f64>().is_ok() {
        format!(
            "un nombre décimal s'écrit avec un point : \
             convertissez « {shown} » par float(texte.replace(\",\", \".\"))."
        )
    } else if text.contains('.') && text.parse::<f64>().is_ok() {
        format!("« {shown} » n'est pas un entier : utilisez float(…).")
    } else {
        format!("« {shown} » n'est pas un nombre : vérifiez ce texte avant de le convertir.")
    }
}

fn wrong_type(case: &Case, callee: &Operand, args: &[Operand]) -> Option<String> {
    if case.says("not supported between instances") {
        return Some(format!(
            "{} doit comparer des éléments qui ne se comparent pas : \
             donnez un critère avec key=…, ou définissez __lt__ dans leur classe.",
            callee.code().rsplit('.').next()?
        ));
    }
    if case.says("unsupported operand type(s) for +") && callee.code() == "sum" {
        return Some(
            "sum n'additionne que des nombres : convertissez d'abord les éléments.".into(),
        );
    }
    // The message names the type that was refused.
    let is_named = |argument: &&Operand| {
        let name = case.vm.type_name(argument.value);
        case.says(&format!("'{name}'")) || case.message.ends_with(&format!("not {name}"))
    };
    let Some(culprit) = args.iter().find(is_named) else { return signature(case, callee) };
    let (code, described) = (culprit.code(), culprit.described());
    let needs_integer = case.says("cannot be interpreted as an integer");
    culprit.oddity().or_else(|| {
        Some(match culprit.value {
            Value::Float(_) if needs_integer => format!(
                "il faut un entier, or {described}. Divisez avec //, ou écrivez « int({code}) »."
            ),
            Value::Str(_) if needs_integer => format!(
                "il faut un entier, or {described}. Écrivez « int({code}) » pour sa valeur, \
                 « len({code}) » pour sa longueur."
            ),
            Value::List(_) | Value::Tuple(_) if needs_integer => {
                format!("il faut un entier, or {described}. Sa longueur s'écrit « len({code}) ».")
            }
            Value::Int(_) | Value::BigInt(_) if case.says("has no len()") => {
                format!(
                    "{described}, qui n'a pas de longueur. Pour compter ses chiffres : \
                     « len(str({code})) »."
                )
            }
            Value::Instance(_) if case.says("has no len()") => {
                format!("{described} : pour que len s'y applique, définissez la méthode __len__.")
            }
            _ if case.says("must be str") => {
                format!("il faut une chaîne, or {described}. Écrivez « str({code}) ».")
            }
            _ if case.says("unhashable") => return None,
            _ => format!("{described}, ce que {} n'accepte pas ici.", callee.code()),
        })
    })
}

/// The parameters of a documented built-in that got too many or too few arguments.
fn signature(case: &Case, callee: &Operand) -> Option<String> {
    let (Value::Native(native) | Value::Verb(native)) = callee.value else { return None };
    let is_miscounted = case.says("argument")
        && (case.says("takes") || case.says("missing") || case.says("expected"));
    (is_miscounted && native.doc.is_some())
        .then(|| format!("« aide {} » montre ses paramètres et un exemple.", native.name))
}
