//! Values that are wrong whatever is done with them: a `None` from a forgotten `return`, a function
//! that was not called, a blank still to fill in.

use super::super::case::code_of;
use super::super::operand::{Operand, is_function};
use super::super::program::{Unit, Written};
use super::{Case, Rule};
use crate::runtime::{ClassId, Complaint, Native, Value, Vm};
use crate::syntax::Node;
use crate::syntax::ast::{Expr, ExprKind, FunctionDef, Literal, Stmt, StmtKind};

/// Built-in methods and functions that change their object, and so return `None`.
const IN_PLACE: [&str; 14] = [
    "append", "extend", "insert", "remove", "sort", "reverse", "add", "update", "clear", "shuffle",
    "empiler", "empile", "enfiler", "enfile",
];

fn suspect<'a>(case: &Case<'a>, is_it: fn(Value) -> bool) -> Option<Operand<'a>> {
    case.suspects().into_iter().find(|operand| is_it(operand.value))
}

/// The expression that gave an operand its value: what was last assigned to it, or itself.
pub fn origin<'a>(case: &Case<'a>, operand: &Operand<'a>) -> Option<Written<'a>> {
    operand.written.map(|written| case.assigned(written).unwrap_or(written))
}

/// Exercises come with `...` where the pupil's code goes.
pub const BLANK: Rule = Rule {
    catches: ("x = ...\nx + 1", "à remplacer par votre code"),
    passes: "x = 'a'\nx + 1",
    advise: |case| {
        suspect(case, |value| value == Value::Ellipsis)?;
        Some("il reste des « ... » à remplacer par votre code.".into())
    },
};

/// A `None` that comes from a call: that call, and a sentence that says so.
fn none_from_call<'a>(case: &Case<'a>) -> Option<(Written<'a>, String)> {
    let none = suspect(case, Value::is_none)?;
    let call = origin(case, &none).filter(|origin| origin.called_name().is_some())?;
    let subject = if none.written?.repeats(call) {
        format!("{} renvoie None", none.name())
    } else {
        format!("{} a reçu None de « {} »", none.name(), call.text())
    };
    Some((call, subject))
}

/// The latest `def` of this name.
fn defined<'a>(case: &Case<'a>, name: &str) -> Option<(&'a Unit, &'a FunctionDef)> {
    case.program.around(case.unit).find_map(|unit| {
        let (_, def) = unit.definitions().filter(|(_, def)| &*def.name == name).last()?;
        Some((unit, def))
    })
}

/// `t = t.sort()`, and `return t.append(x)`.
pub const NONE_FROM_PROCEDURE: Rule = Rule {
    catches: ("t = [2, 1]\nt = t.sort()\nt[0]", "sort modifie son objet sans rien renvoyer"),
    passes: "t = {}.get(1)\nt[0]",
    advise: |case| {
        let (call, mut subject) = none_from_call(case)?;
        let mut name = call.called_name()?;
        if let Some((unit, def)) = defined(case, name)
            && !IN_PLACE.contains(&name)
        {
            let returned = returns(def).map(|value| Some(unit.written(value?)));
            let [Some(only)] = *Vec::from_iter(returned) else { return None };
            subject += &format!(", le résultat de « {} »", only.text());
            name = only.called_name()?;
        }
        match name {
            "print" => Some(format!("{subject} : print affiche, mais ne renvoie rien.")),
            _ if IN_PLACE.contains(&name) => Some(format!(
                "{subject} : {name} modifie son objet sans rien renvoyer. \
                 Écrivez cet appel seul sur sa ligne."
            )),
            _ => None,
        }
    },
};

/// `re.search(…).group()`
pub const NONE_FROM_SEARCH: Rule = Rule {
    catches: ("import re\nre.search('a', 'b').group()", "le motif n'a pas été trouvé"),
    passes: "def search(): pass\nsearch().group()",
    advise: |case| {
        let (call, subject) = none_from_call(case)?;
        let name =
            call.called_name().filter(|it| matches!(*it, "search" | "match" | "fullmatch"))?;
        case.vm.imported("re").filter(|_| defined(case, name).is_none())?;
        let scope = if name == "match" { " au début du texte" } else { "" };
        Some(format!("{subject} : le motif n'a pas été trouvé{scope}. Testez ce résultat avec if."))
    },
};

/// What each `return` of a function gives.
fn returns(def: &FunctionDef) -> impl Iterator<Item = Option<&Expr>> {
    let nodes = def.body.iter().flat_map(|stmt| Node::Stmt(stmt).in_scope());
    nodes.filter_map(|node| match &node.stmt()?.kind {
        StmtKind::Return(value) => Some(value.as_ref()),
        _ => None,
    })
}

/// A function that can reach its end, and never says `return None`, did not mean to give `None`.
pub const NONE_FROM_MISSING_RETURN: Rule = Rule {
    catches: ("def f(): print(1)\nf() + 1", "il manque sans doute un return dans f"),
    passes: "def f(x):\n  if x: return None\nf(1) + 1",
    advise: |case| {
        let (call, subject) = none_from_call(case)?;
        let (_, def) = defined(case, call.called_name()?)?;
        let is_none = |value: &Expr| value.kind == ExprKind::Literal(Literal::None);
        (can_end(&def.body) && !returns(def).flatten().any(is_none)).then(|| {
            format!(
                "{subject} : il manque sans doute un return dans {}, au moins dans un cas. \
                 Afficher avec print ne renvoie rien.",
                def.name
            )
        })
    },
};

/// Whether a block may be left by its end, or by a `return` without a value.
fn can_end(block: &[Stmt]) -> bool {
    block.last().is_none_or(|last| match &last.kind {
        StmtKind::Return(value) => value.is_none(),
        StmtKind::Raise { .. } => false,
        StmtKind::If { .. } | StmtKind::With { .. } => last.blocks().into_iter().any(can_end),
        StmtKind::Try { .. } => last.blocks().into_iter().filter(|it| !it.is_empty()).any(can_end),
        StmtKind::While { test, .. } => test.kind != ExprKind::Literal(Literal::Bool(true)),
        _ => true,
    })
}

/// The end of a chain of links, a missing child, an empty place.
pub const NONE: Rule = Rule {
    catches: ("x = None\nx < 3", "« if x is None: »"),
    passes: "x = [None]\nx < 3",
    advise: |case| {
        let none = suspect(case, Value::is_none)?;
        Some(match none.written {
            _ if none.is_literal() => "None est l'absence de valeur : il en faut une ici.".into(),
            None => "cette valeur vaut None à ce moment : cherchez d'où vient ce None.".into(),
            Some(written) => format!(
                "« {0} » vaut None à ce moment : cherchez d'où vient ce None, \
                 ou traitez ce cas à part avec « if {0} is None: ».",
                written.text()
            ),
        })
    },
};

/// `prix = 3,5` is how French writes a decimal number.
pub const DECIMAL_COMMA: Rule = Rule {
    catches: ("prix = 3,5\nprix + 1", "s'écrit avec un point, 3.5"),
    passes: "point = 3, 5\npoint + 1",
    advise: |case| {
        let pair = origin(case, &suspect(case, |value| matches!(value, Value::Tuple(_)))?)?;
        let ExprKind::Tuple(items) = &pair.expr.kind else { return None };
        let [whole, decimals] =
            <&[_; 2]>::try_from(&**items).ok()?.each_ref().map(|it| pair.unit.written(it));
        let is_integer = |it: Written| matches!(it.literal(), Some(Literal::Int(_)));
        let is_tight = whole.expr.span.end + 1 == decimals.expr.span.start
            && pair.expr.span == whole.expr.span.to(decimals.expr.span);
        (is_tight && is_integer(whole) && is_integer(decimals)).then(|| {
            let (whole, decimals) = (whole.text(), decimals.text());
            format!(
                "« {whole},{decimals} » est un couple de deux entiers : \
                 un nombre décimal s'écrit avec un point, {whole}.{decimals}."
            )
        })
    },
};

/// `sum = sum + x` or `taille + 1` with no such variable is no `NameError`: a function has the
/// name.
pub const BUILTIN_FOR_VARIABLE: Rule = Rule {
    catches: ("for x in [1]: sum = sum + x", "aucune variable ne s'appelle « sum »"),
    passes: "n = int(input)",
    advise: |case| {
        let function = suspect(case, |it| matches!(it, Value::Native(_) | Value::Verb(_)))?;
        let name = function.variable().filter(|name| !case.is_bound(name))?;
        if !takes_arguments(case.vm, function.value) && !matches!(function.value, Value::Verb(_)) {
            return None;
        }
        super::names::through_self(case, name).or_else(|| {
            Some(format!(
                "aucune variable ne s'appelle « {name} » ici : ce nom désigne une fonction. \
                 Initialisez votre variable plus haut, ou appelez la fonction, « {name}(…) »."
            ))
        })
    },
};

/// `P = Pile` names the class again, and makes no stack.
pub const CLASS_FOR_OBJECT: Rule = Rule {
    catches: ("P = Pile\nlen(P)", "« P = Pile() »"),
    passes: "P = Pile()\nP + 1",
    advise: |case| {
        let is_class = |operand: &Operand| matches!(operand.value, Value::Class(_));
        let is_miscount = matches!(case.complaint(), Some(Complaint::NativeArguments(_)));
        let object_of_verb =
            case.call().filter(|it| is_miscount && matches!(it.callee.value, Value::Verb(_)));
        let first = object_of_verb.and_then(|call| call.arguments.first().copied());
        let class = case.suspects().into_iter().chain(first).find(is_class)?;
        let named = case.assigned(class.written?)?.dotted_name()?;
        Some(format!(
            "{} est la classe elle-même : pour créer un objet, écrivez « {} = {named}() ».",
            class.name(),
            class.code()
        ))
    },
};

/// A game is a list of packets, and a packet a list of cards: one index is easily forgotten.
pub const LIST_FOR_ITEM: Rule = Rule {
    catches: ("paquet = faitjeu(2)\nhaut(paquet)", "« paquet[0] »"),
    passes: "jeu = [faitjeu(2)]\najtcarte(jeu)",
    advise: |case| {
        let Complaint::Unwanted { expected, found: ClassId::LIST } = case.complaint()? else {
            return None;
        };
        let (call, list) = case.refused_argument()?;
        let (Value::Native(Native { params: [only], .. }), [_]) =
            (call.callee.value, &*call.arguments)
        else {
            return None;
        };
        // If the parameter is itself a list, what was refused is one of its items.
        expected.ends_with(only.name).then(|| {
            format!(
                "{} : choisissez un de ses éléments, comme « {}[0] ».",
                list.described(),
                list.atom()
            )
        })
    },
};

/// Without parentheses, a function is a value like another.
pub const UNCALLED: Rule = Rule {
    catches: ("P = Pile()\nP.depiler + 1", "« P.depiler() »"),
    passes: "P = Pile()\nP + 1",
    advise: |case| call_it(case, &suspect(case, is_function)?),
};

pub fn call_it(case: &Case, function: &Operand) -> Option<String> {
    let kind = if let Value::Bound(_) = function.value { "une méthode" } else { "une fonction" };
    let arguments = if takes_arguments(case.vm, function.value) { "…" } else { "" };
    let origin = origin(case, function)?;
    let is_elsewhere = !function.written?.repeats(origin);
    let method = origin.last_name().filter(|_| is_elsewhere).map(|name| format!("….{name}"));
    let origin = origin.dotted_name().or(method);
    Some(format!(
        "{} est {kind} : pour l'appeler, ajoutez des parenthèses, « {}({arguments}) ».",
        function.name(),
        origin.unwrap_or_else(|| function.code())
    ))
}

pub fn takes_arguments(vm: &Vm, function: Value) -> bool {
    let (function, receivers) =
        if let Value::Bound(bound) = function { (vm[bound].function, 1) } else { (function, 0) };
    match function {
        Value::Native(native) if native.arity().1.is_none() => true,
        Value::Native(native) | Value::Verb(native) => native.arity().0 > 0,
        _ => code_of(vm, function).is_none_or(|code| code.signature.positional > receivers),
    }
}
