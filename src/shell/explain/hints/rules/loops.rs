//! Loops and unpacking.

use super::super::counted;
use super::{Case, Rule};
use crate::runtime::{Complaint, Value};
use crate::syntax::ast::{ExprKind, StmtKind};

/// `for i in t: t[i]` mixes the two ways of going through a list.
pub const ELEMENT_FOR_INDEX: Rule = Rule {
    catches: ("t = ['a']\nfor i in t: t[i]", "« for i in range(len(t)): »"),
    passes: "t = ['a']\nfor i in range(2): t[i]",
    advise: |case| {
        use Complaint::{AssignmentOutOfRange, IndexType, OutOfRange};
        let (IndexType { .. } | OutOfRange(_) | AssignmentOutOfRange) = case.complaint()? else {
            return None;
        };
        let (container, index) = case.item()?;
        let (name, code) = (index.variable()?, container.code());
        let (_, iterable) = case.loops().find(|(target, _)| target.as_name() == Some(name))?;
        iterable.repeats(container.written?).then(|| {
            format!(
                "avec « for {name} in {code} », {name} est déjà un élément, et non son indice. \
                 Pour les indices, écrivez « for {name} in range(len({code})): »."
            )
        })
    },
};

pub fn is_unpacking(case: &Case) -> bool {
    use Complaint::{NotUnpackable, TooFewValues, TooManyValues};
    matches!(case.complaint(), Some(NotUnpackable(_) | TooManyValues { .. } | TooFewValues { .. }))
}

/// The comma and the dot are neighbours, and `self,x = x` is valid.
pub const DOT_AS_COMMA: Rule = Rule {
    catches: ("class A:\n  def __init__(self, x): self,x = x\nA(1)", "« self.x »"),
    passes: "a, x = 1",
    advise: |case| {
        let ExprKind::Tuple(targets) = &case.expr().filter(|_| is_unpacking(case))?.kind else {
            return None;
        };
        let [first, second] = &**targets else { return None };
        let name = second.as_name().filter(|_| first.as_name() == Some("self"))?;
        Some(format!("un attribut s'écrit avec un point, et non une virgule : « self.{name} »."))
    },
};

/// `for k, v in d` and `for i, x in t` lack what makes the pairs.
pub const ONE_VALUE_PER_TURN: Rule = Rule {
    catches: ("t = [1]\nfor i, x in t: pass", "« enumerate(t) »"),
    passes: "t = [(1, 2, 3)]\nfor i, x in t: pass",
    advise: |case| {
        let item = case.iterated().filter(|_| is_unpacking(case))?;
        let (target, iterable) = case.loops().find(|(target, _)| target.span == case.step.span)?;
        let is_pair = matches!(&target.kind, ExprKind::Tuple(targets) if targets.len() == 2);
        if !is_pair || case.vm.items(item.value).is_some() {
            return None;
        }
        let value = iterable
            .expr
            .as_name()
            .filter(|name| !case.is_local(name))
            .and_then(|name| case.global(name));
        let items = "pour les clés et les valeurs d'un dictionnaire, parcourez ses .items()";
        let pairs = format!(
            "pour les indices et les éléments, parcourez « enumerate({}) »",
            iterable.text()
        );
        let mend = match (value, iterable.called_name()) {
            (Some(Value::Dict(_)), _) | (_, Some("keys" | "values")) => items.into(),
            (Some(_), _) | (_, Some(_)) => pairs,
            _ => format!("{items} ; {pairs}"),
        };
        Some(format!("chaque tour de boucle ne donne ici qu'une valeur, {} : {mend}.", item.kind()))
    },
};

/// CPython does not always say how many values there are.
pub const UNPACKING: Rule = Rule {
    catches: ("a, b = 1, 2, 3", "il y a ici 3 valeurs"),
    passes: "for a in 3: pass",
    advise: |case| {
        let value = case.iterated().filter(|_| is_unpacking(case))?;
        Some(match case.complaint()? {
            Complaint::NotUnpackable(_) => {
                format!("il faut une valeur par variable, or {}.", value.described())
            }
            _ => format!(
                "il faut autant de variables que de valeurs, or il y a ici {}.",
                counted(case.vm.plain_len(value.value)?, "valeur")
            ),
        })
    },
};

/// `for i in len(t)` lacks its `range`, and a stack or a queue only gives up its items one by one.
pub const NOT_ITERABLE: Rule = Rule {
    catches: ("for i in len([1]): pass", "« range(len([1])) »"),
    passes: "a, b = 3",
    advise: |case| {
        let Complaint::NotIterable(class) = *case.complaint()? else { return None };
        let value = case.iterated()?;
        let (code, described) = (value.code(), value.described());
        let has = |method: &&str| case.vm.lookup(class, method).is_some();
        let is_loop =
            matches!(case.statement()?, StmtKind::For { .. }) || case.loops().next().is_some();
        Some(match ["depiler", "defiler"].into_iter().find(has) {
            _ if matches!(value.value, Value::Int(_)) && is_loop => {
                format!("on ne parcourt pas un entier : pour compter, écrivez « range({code}) ».")
            }
            Some(method) if has(&"est_vide") => format!(
                "{described}, qu'une boucle for ne peut pas parcourir : retirez ses éléments un à \
                 un, avec « while not {code}.est_vide(): » et « {code}.{method}() »."
            ),
            _ => format!("{described}, qu'une boucle for ne peut pas parcourir."),
        })
    },
};
