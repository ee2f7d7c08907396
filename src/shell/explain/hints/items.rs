//! Indexes, keys, loops and unpacking.

use super::operand::{brief, kind};
use super::{Case, Operand, counted, suggest};
use crate::runtime::{ClassId, Value, quote};
use crate::syntax::closest;

/// Beyond this many keys, a dictionary is not searched for a near miss.
const MAX_KEYS_SEARCHED: usize = 10_000;

pub fn hint(case: &Case, container: &Operand, index: &Operand) -> Option<String> {
    match case.class {
        ClassId::INDEX_ERROR => out_of_range(case, container, index),
        ClassId::KEY_ERROR => missing_key(case, container, index),
        ClassId::TYPE_ERROR if case.says("indices must be") => wrong_index(container, index),
        ClassId::TYPE_ERROR if case.says("unhashable") => None,
        ClassId::TYPE_ERROR if case.says("subscriptable") || case.says("support item") => {
            wrong_container(case, container, index)
        }
        _ => None,
    }
}

fn out_of_range(case: &Case, container: &Operand, index: &Operand) -> Option<String> {
    let (length, position) = (case.vm.plain_len(container.value)?, index.value.small_int()?);
    let noun = if let Value::Str(_) = container.value { "caractère" } else { "élément" };
    let name = container.name();
    let facts = match length {
        0 => format!("{name} est vide : aucun indice n'y est valable, pas même {position}"),
        1 => format!("{name} n'a qu'un {noun}, d'indice 0 ; l'indice demandé est {position}"),
        _ => format!(
            "{name} a {}, d'indices 0 à {} ; l'indice demandé est {position}",
            counted(length, noun),
            length - 1
        ),
    };
    let is_growing = case.says("assignment")
        && position == length as i64
        && case.following().trim_start().starts_with('=');
    let mend = if is_growing {
        format!(" Pour ajouter un élément, écrivez « {}.append(…) ».", container.code())
    } else {
        String::new()
    };
    Some(format!("{facts}.{mend}"))
}

fn missing_key(case: &Case, container: &Operand, index: &Operand) -> Option<String> {
    let vm = case.vm;
    let Value::Dict(dict) = vm.unwrapped(container.value) else { return None };
    let keys = || vm[dict].iter().map(|(key, _)| key).take(MAX_KEYS_SEARCHED);
    let shown = brief(vm, index.value);
    let absence = format!(
        "{} n'a pas {}",
        container.name(),
        shown.as_ref().map_or("cette clé".into(), |key| format!("la clé {key}"))
    );
    let unquoted = |value| brief(vm, value).map(|text| text.trim_matches('\'').to_owned());
    let asked = unquoted(index.value);
    let is_namesake = |&key: &Value| {
        vm.class_of(key) != vm.class_of(index.value) && asked.is_some() && unquoted(key) == asked
    };
    if let Some(key) = keys().find(is_namesake) {
        return Some(format!(
            "{absence}, mais il a {}, qui est {}.",
            brief(vm, key)?,
            kind(vm, key)
        ));
    }
    let near = vm
        .as_str(index.value)
        .and_then(|typed| closest(typed, keys().filter_map(|key| vm.as_str(key))));
    Some(match near {
        Some(key) => format!("{absence} : {}", suggest(&quote(key))),
        None => format!(
            "{absence} : testez d'abord « if {} in {}: », ou créez cette clé avant de la lire.",
            index.code(),
            container.code()
        ),
    })
}

fn wrong_index(container: &Operand, index: &Operand) -> Option<String> {
    let mend = match index.value {
        Value::Float(_) => {
            "La division / donne toujours un flottant : utilisez //, ou int(…).".into()
        }
        Value::Str(_) => {
            format!("Convertissez-le avec int({}), ou utilisez un dictionnaire.", index.code())
        }
        Value::Tuple(_) => {
            format!("Pour un tableau à deux dimensions, écrivez « {}[i][j] ».", container.code())
        }
        _ => {
            return index.oddity().or_else(|| {
                Some(format!("un indice doit être un entier, or {}.", index.described()))
            });
        }
    };
    Some(format!(
        "{} est {} : ses indices sont des entiers, or {}. {mend}",
        container.name(),
        container.kind(),
        index.described()
    ))
}

fn wrong_container(case: &Case, container: &Operand, index: &Operand) -> Option<String> {
    let (name, code) = (container.name(), container.code());
    Some(match container.value {
        Value::Function(_)
        | Value::Native(_)
        | Value::Verb(_)
        | Value::Bound(_)
        | Value::Class(_) => {
            format!(
                "{name} s'appelle avec des parenthèses, et non des crochets : « {code}({}) ».",
                index.code()
            )
        }
        Value::Str(_) => format!(
            "une chaîne ne se modifie pas : construisez-en une autre, \
             comme « {code}[:i] + \"x\" + {code}[i + 1:] »."
        ),
        Value::Tuple(_) => {
            format!("un tuple ne se modifie pas : utilisez une liste, « list({code}) ».")
        }
        _ if case.vm.is_iterable(container.value) => {
            format!(
                "{}, qui n'a pas d'indices : faites-en une liste, « list({code}) ».",
                container.described()
            )
        }
        _ => {
            return container.oddity().or_else(|| {
                Some(format!(
                    "{} : on ne peut pas en prendre un élément avec des crochets.",
                    container.described()
                ))
            });
        }
    })
}

pub fn iteration(case: &Case, iterated: &Operand) -> Option<String> {
    if case.says("values to unpack") {
        let length = case.vm.plain_len(iterated.value)?;
        let looped_over = case
            .following()
            .trim_start()
            .strip_prefix("in ")
            .and_then(|rest| rest.split(':').next());
        let is_dict_loop =
            matches!(looped_over.and_then(|name| case.global(name.trim())), Some(Value::Dict(_)));
        let mend = if is_dict_loop {
            " Pour les clés et les valeurs d'un dictionnaire, parcourez ses .items()."
        } else {
            ""
        };
        return Some(format!(
            "il faut autant de variables que de valeurs, or il y a ici {}.{mend}",
            counted(length, "valeur")
        ));
    }
    if !case.says("iterable") {
        return None;
    }
    iterated.oddity().or_else(|| match iterated.value {
        _ if case.says("unpack") => {
            Some(format!("il faut une valeur par variable, or {}.", iterated.described()))
        }
        Value::Int(_) => Some(format!(
            "on ne parcourt pas un entier : pour compter, écrivez « range({}) ».",
            iterated.code()
        )),
        _ => Some(format!("{}, qu'une boucle for ne peut pas parcourir.", iterated.described())),
    })
}
