//! Calls whose arguments do not fit the parameters.

use super::super::case::{owner, takes_self};
use super::super::{counted, listed, suggest};
use super::{Case, Rule};
use crate::runtime::{Code, Complaint, Mismatch, Native, Value};
use crate::shell::help::signature;
use crate::syntax::ast::ExprKind;
use crate::syntax::closest;

fn misfit<'a>(case: &Case<'a>) -> Option<(&'a Code, &'a Mismatch)> {
    let Complaint::Arguments { function, mismatch } = case.complaint()? else { return None };
    Some((function, mismatch))
}

fn parameters(code: &Code) -> impl Iterator<Item = &str> {
    code.signature.names.iter().map(|name| &**name)
}

/// A keyword is spelt as the parameter is.
pub const UNKNOWN_KEYWORD: Rule = Rule {
    catches: ("def f(taille): pass\nf(taile=1)", "« taille » ?"),
    passes: "def f(taille): pass\nf()",
    advise: |case| {
        let (function, typed, known) =
            match (case.complaint()?, case.call().map(|it| it.callee.value)) {
                (
                    Complaint::Arguments { function, mismatch: Mismatch::UnknownKeyword(typed) },
                    _,
                ) => (&*function.name, typed, Vec::from_iter(parameters(function))),
                (Complaint::NativeKeyword { function, keyword }, Some(Value::Native(native))) => {
                    (*function, keyword, native.params.iter().map(|param| param.name).collect())
                }
                _ => return None,
            };
        let unknown = || format!("{function} n'a pas de paramètre « {typed} ».");
        Some(closest(typed, known).map_or_else(unknown, suggest))
    },
};

/// Java's `this` is not declared. One argument too many, the object, is the sign.
pub const NO_SELF_PARAMETER: Rule = Rule {
    catches: ("class A:\n  def f(x): pass\nA().f(1)", "« def f(self, x): »"),
    passes: "class A:\n  @staticmethod\n  def f(): pass\nA().f(1)",
    advise: |case| {
        let (code, &Mismatch::TooMany { given, .. }) = misfit(case)? else { return None };
        let (_, def) = case.program.unit(&code.source)?.definition_at(code.span)?;
        let is_method = owner(code).is_some() && def.decorators.is_empty();
        (is_method && !takes_self(code) && given == code.signature.positional + 1).then(|| {
            format!(
                "une méthode reçoit son objet en premier paramètre : écrivez « def {}({}): ».",
                code.name,
                listed(["self"].into_iter().chain(parameters(code)))
            )
        })
    },
};

/// `self.f(self, x)` copies the `def` line.
pub const SELF_GIVEN_TWICE: Rule = Rule {
    catches: ("class A:\n  def f(self): pass\na = A()\na.f(a)", "retirez « a » des parenthèses"),
    passes: "class A:\n  def f(self): pass\na = A()\na.f(1)",
    advise: |case| {
        let (code, &Mismatch::TooMany { given, .. }) = misfit(case)? else { return None };
        let call = case.call().filter(|_| given == code.signature.positional + 1)?;
        let first = call.arguments.first()?;
        let receiver = match call.callee.value {
            Value::Bound(bound) => case.vm[bound].receiver,
            _ => call.receiver?.value,
        };
        (first.value == receiver).then(|| {
            format!(
                "l'objet est fourni automatiquement à sa méthode : retirez {} des parenthèses.",
                first.name()
            )
        })
    },
};

/// Positional arguments fill the first parameters, whatever is named afterwards.
pub const GIVEN_TWICE: Rule = Rule {
    catches: ("def f(a, b): pass\nf(1, a=2)", "« a » reçoit deux valeurs"),
    passes: "def f(a, b): pass\nf(1, c=2)",
    advise: |case| {
        let (_, Mismatch::Twice(name)) = misfit(case)? else { return None };
        Some(format!(
            "« {name} » reçoit deux valeurs : l'une par sa position, l'autre par son nom."
        ))
    },
};

/// CPython's count includes `self`, which the pupil did not write.
pub const MISCOUNT: Rule = Rule {
    catches: ("def f(a, b): pass\nf(1)", "« f » a 2 paramètres : a, b ; l'appel en donne 1."),
    passes: "def f(a, b): pass\nf(1, 2, c=3)",
    advise: |case| {
        let (code, mismatch @ (Mismatch::TooMany { .. } | Mismatch::Missing(_))) = misfit(case)?
        else {
            return None;
        };
        let has_self = takes_self(code) && owner(code).is_some();
        let names: Vec<_> = parameters(code).skip(usize::from(has_self)).collect();
        let expected = match &*names {
            [] => "n'attend aucun argument".to_owned(),
            _ => format!("a {} : {}", counted(names.len(), "paramètre"), listed(&names)),
        };
        // The call may come from a built-in, as that of a sort's key does.
        let is_direct = |callee: Value| !matches!(callee, Value::Native(_) | Value::Verb(_));
        let Some(call) = case.call().filter(|call| is_direct(call.callee.value)) else {
            return Some(format!("{} {expected} ; elle est appelée ici autrement.", code.name));
        };
        let given = match call.arguments.len() {
            _ if !call.is_plain => String::new(),
            0 => " ; l'appel n'en donne aucun".into(),
            count => format!(" ; l'appel en donne {count}"),
        };
        let aside = match (mismatch, &*call.arguments) {
            (Mismatch::TooMany { .. }, _) if has_self => {
                " L'objet lui-même, self, est fourni automatiquement."
            }
            (Mismatch::Missing(_), [only])
                if matches!(only.expr_kind(), Some(ExprKind::Tuple(_))) =>
            {
                " Les parenthèses en trop en font un seul tuple."
            }
            _ => "",
        };
        let subject = call.callee.written.map_or(call.name.into(), |written| written.text());
        Some(format!("« {subject} » {expected}{given}.{aside}"))
    },
};

/// The declaration of a built-in tells what it takes.
pub const BUILTIN_MISCOUNT: Rule = Rule {
    catches: ("P = Pile()\nP.empiler()", "« empiler(elt) »"),
    passes: "P = Pile()\nP.empile_tout()",
    advise: |case| {
        let Complaint::NativeArguments(call) = case.complaint()? else { return None };
        let native: &Native = &call.native;
        let usage = match &case.expr()?.kind {
            ExprKind::Command(_) if native.verb.is_some() => signature::command(native),
            _ if native.name.starts_with("__") => return None,
            _ => format!("{}({})", native.name, signature::of_native(native)),
        };
        let example = native
            .doc
            .filter(|doc| !doc.example.is_empty())
            .map(|_| format!(" ; « aide {} » donne un exemple", native.name));
        Some(format!("la forme attendue est « {usage} »{}.", example.unwrap_or_default()))
    },
};
