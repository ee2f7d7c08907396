//! Variables that are spelt right, and have no value at this place or at this time.

use std::rc::Rc;

use super::super::case::{code_of, has_local};
use super::super::program::definition;
use super::super::scope::binds;
use super::{Case, Rule};
use crate::runtime::{CodeKind, CompareOp, Complaint, Value};
use crate::syntax::ast::{ExprKind, FunctionDef, StmtKind, UnaryOp};

/// `x == 3`, `x <- 3` and `x: 3` are all valid, and assign nothing.
pub const NOT_AN_ASSIGNMENT: Rule = Rule {
    catches: ("x <- 3", "« x = 3 »"),
    passes: "if x == 3: pass",
    advise: |case| {
        let name = case.undefined()?;
        let compared = match (case.statement()?, case.parent()) {
            (StmtKind::Expr(_), Some(ExprKind::Compare { first, rest }))
                if case.path[2].stmt().is_some() && first.span == case.step.span =>
            {
                match &**rest {
                    [(CompareOp::Eq, value)] => Some(value),
                    [(CompareOp::Lt, value)]
                        if let ExprKind::Unary { op: UnaryOp::Neg, operand } = &value.kind =>
                    {
                        Some(&**operand)
                    }
                    _ => None,
                }
            }
            _ => None,
        };
        let annotated = || {
            case.unit.nodes().find_map(|node| match &node.stmt()?.kind {
                StmtKind::AnnAssign { target, annotation, value: None }
                    if target.as_name() == Some(name) =>
                {
                    case.unit.written(annotation).literal().map(|_| annotation)
                }
                _ => None,
            })
        };
        let value = case.unit.written(compared.or_else(annotated)?).text();
        Some(format!("pour donner une valeur à une variable, écrivez « {name} = {value} »."))
    },
};

/// A program runs from the top, even if its functions are at the bottom.
pub const DEFINED_LATER: Rule = Rule {
    catches: ("f(1)\ndef f(x): pass", "plus bas, ligne 2"),
    passes: "f(1)\ndef g(x): pass",
    advise: |case| {
        let name = case.undefined()?;
        let running = case.exception.steps.iter().find(|step| {
            step.code.kind == CodeKind::Module && Rc::ptr_eq(&step.code.source, &case.unit.source)
        })?;
        let first = case.unit.body().iter().find(|stmt| binds(stmt, name))?;
        let gives_it = !matches!(first.kind, StmtKind::AugAssign { .. } | StmtKind::While { .. });
        (gives_it && first.span.start >= running.span.end).then(|| {
            format!(
                "« {name} » n'est défini que plus bas, ligne {} : il doit l'être avant de servir.",
                case.unit.line(first.span)
            )
        })
    },
};

/// The assignment is there, in a branch or a loop that did not run.
pub const SKIPPED_ASSIGNMENT: Rule = Rule {
    catches: ("if 0:\n  y = 1\nprint(y)", "dans le bloc de la ligne 1"),
    passes: "y = 1\ndel y\nprint(y)",
    advise: |case| {
        let name = case.undefined()?;
        let binding = case.binding(name).filter(|it| std::ptr::eq(it.unit, case.unit))?;
        matches!(
            binding.stmt.kind,
            StmtKind::If { .. } | StmtKind::For { .. } | StmtKind::While { .. }
        )
        .then(|| {
            format!(
                "« {name} » ne reçoit une valeur que dans le bloc de la ligne {}, qui ne l'a \
                     pas fait cette fois : initialisez cette variable avant lui.",
                case.unit.line(binding.stmt.span)
            )
        })
    },
};

/// What a function defines goes away when it returns.
pub const OF_ANOTHER_FUNCTION: Rule = Rule {
    catches: ("def f(): total = 1\nf()\ntotal", "à l'intérieur de la fonction f"),
    passes: "def f(): i = 1\nf()\n[0][i]",
    advise: |case| {
        let name = case.undefined()?;
        let mut functions = case.globals().filter_map(|(_, value)| code_of(case.vm, value));
        let owner =
            functions.find(|code| has_local(code, name) && code.name != case.code().name)?;
        if owner.children.iter().any(|inner| &*inner.name == name) {
            return Some(format!(
                "{name} est définie à l'intérieur de {}, et n'existe pas ailleurs : \
                 si ce n'est pas voulu, retirez l'indentation de son « def ».",
                owner.name
            ));
        }
        // Many functions have an `i`.
        (name.chars().count() > 1 && !case.is_called()).then(|| {
            format!(
                "« {name} » n'existe qu'à l'intérieur de la fonction {} : \
                 une valeur en sort par return, et y entre par un paramètre.",
                owner.name
            )
        })
    },
};

fn unbound_local<'a>(case: &Case<'a>) -> Option<&'a str> {
    if let Complaint::UnboundLocal(name) = case.complaint()? { Some(name) } else { None }
}

/// `max = max(t)` makes `max` local to the whole function, the call included.
pub const HIDES_FUNCTION: Rule = Rule {
    catches: ("def f(t): max = max(t)\nf([1])", "renommez la variable"),
    passes: "def f(t): max += 1\nf([1])",
    advise: |case| {
        let name = unbound_local(case)?;
        let is_function = match case.global(name) {
            Some(value) => matches!(value, Value::Function(_) | Value::Class(_)),
            None => case.builtin(name).is_some(),
        };
        (is_function && case.is_called()).then(|| {
            format!(
                "une variable de {} s'appelle aussi « {name} », et cache cette fonction : \
                 renommez la variable.",
                case.code().name
            )
        })
    },
};

/// Assigning a variable makes it local, unless the function says otherwise.
pub const UNDECLARED: Rule = Rule {
    catches: ("n = 0\ndef f(): n += 1\nf()", "« global n »"),
    passes: "n = 0\ndef f(x):\n  if x: n = 1\n  return n\nf(0)",
    advise: |case| {
        // An assignment further up, which did not run, shows that a local was meant.
        let name = unbound_local(case).filter(|name| case.binding(name).is_none())?;
        let mut outer = case.statements().filter(|it| matches!(it.kind, StmtKind::Def(_))).skip(1);
        let has_it = |def: &FunctionDef| {
            def.params.iter().any(|param| &*param.name == name)
                || def.body.iter().any(|stmt| binds(stmt, name))
        };
        let declaration = match case.global(name) {
            _ if outer.any(|stmt| definition(stmt).is_some_and(has_it)) => "nonlocal",
            Some(value) if !case.vm.is_callable(value) => "global",
            _ => return None,
        };
        Some(format!(
            "{} affecte « {name} », qui y est donc une variable locale. Pour modifier celle de \
             l'extérieur, commencez la fonction par « {declaration} {name} ».",
            case.code().name
        ))
    },
};

/// An accumulator with no start, or a result that one branch forgets.
pub const UNBOUND: Rule = Rule {
    catches: ("def f(): s += 1\nf()", "n'a pas encore reçu de valeur dans f"),
    passes: "s += 1",
    advise: |case| match case.complaint()? {
        Complaint::UnboundFree(name) => {
            Some(format!("« {name} » n'a pas encore de valeur quand cette fonction est appelée."))
        }
        Complaint::UnboundLocal(name) => super::names::through_self(case, name)
            .filter(|_| case.binding(name).is_none())
            .or_else(|| {
                Some(format!(
                    "« {name} » n'a pas encore reçu de valeur dans {} : \
                 initialisez cette variable plus haut, dans tous les cas.",
                    case.code().name
                ))
            }),
        _ => None,
    },
};
