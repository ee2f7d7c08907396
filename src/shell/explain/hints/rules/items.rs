//! Indexes and keys.

use super::super::operand::{Operand, brief, is_file, is_function, kind};
use super::super::{counted, listed, suggest};
use super::{Case, Rule};
use crate::runtime::{Access, BinaryOp, ClassId, Complaint, Value, quote};
use crate::syntax::ast::{ExprKind, StmtKind};
use crate::syntax::closest;

/// Beyond this many keys, a dictionary is not searched for a near miss.
const MAX_KEYS_SEARCHED: usize = 10_000;

/// `len[t]`, `range[3]`. With a plain index, a function was rather meant to be called first.
pub const BRACKETS_FOR_CALL: Rule = Rule {
    catches: ("len[[1]]", "« len([1]) »"),
    passes: "'a b'.split[0]",
    advise: |case| {
        let (function, index, Access::Read) = case.unindexable()? else { return None };
        let is_class = matches!(function.value, Value::Class(_))
            && function.written.and_then(|it| case.assigned(it)).is_none();
        let takes_it = is_function(function.value)
            && super::oddities::takes_arguments(case.vm, function.value);
        (is_class || takes_it).then(|| {
            let (name, code, index) = (function.name(), function.code(), index.code());
            format!(
                "{name} s'appelle avec des parenthèses, et non des crochets : « {code}({index}) »."
            )
        })
    },
};

/// The length and the index are what the pupil would print to understand.
pub const OUT_OF_RANGE: Rule = Rule {
    catches: (
        "t = [7, 8, 9]\nt[3]",
        "« t » a 3 éléments, d'indices 0 à 2 ; l'indice demandé est 3.",
    ),
    passes: "t = [7, 8, 9]\nt['3']",
    advise: |case| {
        let (container, index) = match case.complaint()? {
            Complaint::OutOfRange(_) | Complaint::AssignmentOutOfRange => case.item()?,
            Complaint::PopOutOfRange => {
                case.call().and_then(|it| it.receiver.zip(it.arguments.first().copied()))?
            }
            _ => return None,
        };
        let (length, position) = (case.vm.plain_len(container.value)?, index.value.small_int()?);
        let noun = if container.is_text() { "caractère" } else { "élément" };
        let (name, code) = (container.name(), container.code());
        let facts = match length {
            0 => format!("{name} est vide : aucun indice n'y est valable, pas même {position}"),
            1 => format!("{name} n'a qu'un {noun}, d'indice 0 ; l'indice demandé est {position}"),
            _ => format!(
                "{name} a {}, d'indices 0 à {} ; l'indice demandé est {position}",
                counted(length, noun),
                length - 1
            ),
        };
        let is_next = position == length as i64;
        let is_in_loop = case.loops().next().is_some();
        let mend = match (case.complaint()?, case.statement()?) {
            (Complaint::AssignmentOutOfRange, StmtKind::Assign { .. }) if is_next => {
                format!(" Pour ajouter un élément, écrivez « {code}.append(…) ».")
            }
            (Complaint::PopOutOfRange, _)
            | (Complaint::AssignmentOutOfRange, StmtKind::Delete(_))
                if is_in_loop =>
            {
                " Chaque retrait raccourcit la liste pendant la boucle.".into()
            }
            (Complaint::PopOutOfRange, _) => {
                " pop attend un indice ; pour retirer une valeur, utilisez remove.".into()
            }
            _ if is_next
                && length > 0
                && index.written.and_then(|it| it.called_name()) == Some("len") =>
            {
                format!(" Le dernier {noun} est « {code}[len({code}) - 1] ».")
            }
            _ => String::new(),
        };
        Some(format!("{facts}.{mend}"))
    },
};

/// A dictionary, the key that it lacks, and the first of those that it has.
fn missing_key<'a>(case: &Case<'a>) -> Option<(Operand<'a>, Operand<'a>, Vec<Value>)> {
    let popped = || case.call().and_then(|call| call.receiver.zip(call.arguments.first().copied()));
    let (container, key) =
        case.item().or_else(popped).filter(|_| case.class == ClassId::KEY_ERROR)?;
    let Value::Dict(dict) = case.vm.unwrapped(container.value) else { return None };
    Some((
        container,
        key,
        case.vm[dict].iter().map(|(key, _)| key).take(MAX_KEYS_SEARCHED).collect(),
    ))
}

fn absence(container: &Operand, key: &Operand) -> String {
    let key = brief(key.vm, key.value).map_or("cette clé".into(), |key| format!("la clé {key}"));
    format!("{} n'a pas {key}", container.name())
}

/// `'1'` comes from `input` or a file, and is not `1`.
pub const KEY_OF_ANOTHER_TYPE: Rule = Rule {
    catches: ("d = {1: 1}\nd['1']", "mais il a 1, qui est un entier"),
    passes: "d = {1: 1}\nd['2']",
    advise: |case| {
        let (vm, (container, asked, keys)) = (case.vm, missing_key(case)?);
        let unquoted = |value| brief(vm, value).map(|text| text.trim_matches('\'').to_owned());
        let typed = unquoted(asked.value)?;
        let key = keys.into_iter().find(|&key| unquoted(key).as_ref() == Some(&typed))?;
        (vm.class_of(key) != asked.class()).then_some(())?;
        let (shown, kind) = (brief(vm, key)?, kind(vm, vm.class_of(key)));
        Some(format!("{}, mais il a {shown}, qui est {kind}.", absence(&container, &asked)))
    },
};

/// A slip, a rank taken for a key, or a counter that was never started.
pub const MISSING_KEY: Rule = Rule {
    catches: ("d = {'nom': 1}\nd['Nom']", "« 'nom' » ?"),
    passes: "raise KeyError('nom')",
    advise: |case| {
        let (vm, (container, asked, keys)) = (case.vm, missing_key(case)?);
        let absence = absence(&container, &asked);
        let words = || keys.iter().filter_map(|&key| vm.as_str(key));
        // Keys that come from data are often alike, and none is a slip for another.
        let near = asked.text().filter(|_| asked.is_literal()).and_then(|it| closest(it, words()));
        Some(match near {
            Some(key) => format!("{absence} : {}", suggest(&quote(key))),
            None if asked.is_number() && !keys.is_empty() && words().count() == keys.len() => {
                format!(
                    "{absence} : un dictionnaire se lit par ses clés, et non par rang. \
                     Ses clés : {}.",
                    listed(keys.iter().filter_map(|&key| brief(vm, key)))
                )
            }
            None => format!(
                "{absence} : testez d'abord « if {} in {}: », ou créez cette clé avant de la lire.",
                asked.code(),
                container.code()
            ),
        })
    },
};

/// Each type of wrong index has its own cause.
pub const INDEX_TYPE: Rule = Rule {
    catches: ("t = [1, 2]\nt[len(t) / 2]", "utilisez //"),
    passes: "t = [1, 2]\nt[2]",
    advise: |case| {
        let Complaint::IndexType { .. } = case.complaint()? else { return None };
        let (container, index) = case.item()?;
        let (code, first) =
            (container.atom(), case.vm.items(container.value).and_then(<[_]>::first));
        let origin = super::oddities::origin(case, &index).map(|origin| &origin.expr.kind);
        let mend = match (index.value, first) {
            (Value::Float(_), _)
                if matches!(origin, Some(ExprKind::Binary { op: BinaryOp::Div, .. })) =>
            {
                " La division / donne toujours un flottant : utilisez //, ou int(…).".into()
            }
            (Value::Float(_), _) => {
                " Divisez avec // plutôt que /, ou convertissez-le avec int(…).".into()
            }
            _ if let Some(number) = index.as_number() => {
                format!(" Convertissez-le : « {number} ».")
            }
            (Value::Str(_), Some(Value::Dict(_))) => {
                format!(
                    " Choisissez d'abord un de ses dictionnaires : « {code}[i][{}] ».",
                    index.code()
                )
            }
            (Value::Str(_), _) => " Seul un dictionnaire se lit par une clé.".into(),
            (Value::Tuple(_), Some(Value::List(_) | Value::Tuple(_) | Value::Str(_))) => {
                format!(" Pour un tableau à deux dimensions, écrivez « {code}[i][j] ».")
            }
            (Value::Tuple(_), _) => format!(" Une tranche s'écrit avec « : », « {code}[i:j] »."),
            _ => String::new(),
        };
        let (name, kind, index) = (container.name(), container.kind(), index.described());
        Some(format!("{name} est {kind} : ses indices sont des entiers, or {index}.{mend}"))
    },
};

/// Strings, tuples and ranges read like lists, and cannot be changed.
pub const IMMUTABLE: Rule = Rule {
    catches: ("s = 'abc'\ns[0] = 'x'", "une chaîne ne se modifie pas"),
    passes: "n = 12\nn[0] = 1",
    advise: |case| {
        let (container, _, access) = case.unindexable()?;
        let code = container.atom();
        match container.value {
            Value::Str(_) => Some(format!(
                "une chaîne ne se modifie pas : construisez-en une autre, \
                 comme « {code}[:i] + {}{code}[i + 1:] ».",
                if access == Access::Write { "\"x\" + " } else { "" }
            )),
            Value::Tuple(_) | Value::Range(_) => Some(format!(
                "{} ne se modifie pas : utilisez une liste, « list({}) ».",
                container.kind(),
                container.code()
            )),
            _ => None,
        }
    },
};

/// Not all that holds values has indexes.
pub const NO_ITEMS: Rule = Rule {
    catches: ("d = {'a': 1}\nd.keys()[0]", "« list(d.keys()) »"),
    passes: "d = {'a': 1}\nd[0]",
    advise: |case| {
        let (container, index, _) = case.unindexable()?;
        let (code, described) = (container.code(), container.described());
        let is_attribute =
            |name| super::attributes::names(case.vm, container.value).contains(&name);
        Some(match (container.value, index.text()) {
            (Value::Instance(_) | Value::Object(_), Some(name)) if is_attribute(name) => {
                format!("{described} : un attribut se lit avec un point, « {code}.{name} ».")
            }
            (Value::Set(_), Some(_)) => {
                format!("{described}. Un dictionnaire s'écrit avec des « : », {{clé: valeur}}.")
            }
            _ if is_file(case.vm, container.class()) => {
                format!("{described} : lisez d'abord ses lignes, « {code}.readlines() ».")
            }
            _ if case.vm.is_iterable(container.value) => {
                format!(
                    "{described}, qui n'a pas d'indices : faites-en une liste, « list({code}) »."
                )
            }
            _ => format!("{described} : on ne peut pas en prendre un élément avec des crochets."),
        })
    },
};
