//! Calls of what is no function, calls without end, and assertions.

use super::super::program::Written;
use super::{Case, Rule};
use crate::runtime::{ClassId, CodeKind, Fault, Value};
use crate::syntax::Node;
use crate::syntax::ast::{ExprKind, StmtKind};

/// `[(1, 2) (3, 4)]` is a call and `[[1, 2] [3, 4]]` an index, since nothing parts the items.
pub const MISSING_COMMA: Rule = Rule {
    catches: ("t = [[1, 2] [3, 4]]", "il manque sans doute une virgule après « [1, 2] »"),
    passes: "t = [1, 2]\nt[3, 4]",
    advise: |case| {
        let callee = case.impossible_call().map(|call| call.callee);
        let first = callee.or_else(|| Some(case.item()?.0))?;
        let is_display = matches!(first.expr_kind()?, ExprKind::List(_) | ExprKind::Tuple(_));
        let is_item =
            matches!(case.parent()?, ExprKind::List(_) | ExprKind::Tuple(_) | ExprKind::Set(_));
        (is_display && is_item)
            .then(|| format!("il manque sans doute une virgule après {}.", first.name()))
    },
};

/// Parentheses after a value were meant as brackets, as a product, or as nothing.
pub const NOT_CALLABLE: Rule = Rule {
    catches: ("x = 1\n(x + 1)(x - 1)", "« (x + 1) * (…) »"),
    passes: "map(1, [1]).__next__()",
    advise: |case| {
        let call = case.impossible_call()?;
        let callee = call.callee.written.map(|_| call.callee)?;
        let (code, described) = (callee.atom(), callee.described());
        Some(match (callee.value, &*call.arguments) {
            (Value::Module(_), _) => {
                format!("{described} : appelez une de ses fonctions, « {code}.fonction(…) ».")
            }
            (_, []) => format!("{described}, pas une fonction : retirez les parenthèses."),
            (_, [factor]) if callee.is_number() && factor.is_number() => {
                format!(
                    "{described}, pas une fonction. Un produit s'écrit avec * : « {code} * (…) »."
                )
            }
            (Value::List(_) | Value::Tuple(_) | Value::Str(_) | Value::Dict(_), [index])
                if !callee.is_literal() =>
            {
                let index = index.code();
                format!(
                    "{described} : un élément s'obtient avec des crochets, « {code}[{index}] »."
                )
            }
            _ => format!("{described}, pas une fonction."),
        })
    },
};

/// Whether the function that failed has been called again and again.
fn is_runaway(case: &Case) -> bool {
    let calls = case.exception.steps.iter().filter(|step| std::ptr::eq(&*step.code, case.code()));
    case.class == ClassId::RECURSION_ERROR
        && case.code().kind != CodeKind::Module
        && calls.count() > 2
}

/// Inside the property `x`, `self.x` is the property again.
pub const PROPERTY_READS_ITSELF: Rule = Rule {
    catches: ("class A:\n  @property\n  def x(self): return self.x\nA().x", "« self._x »"),
    passes: "class A:\n  def x(self): return self.x()\nA().x()",
    advise: |case| {
        let name = &case.code().name;
        let underlined = case.written().and_then(Written::dotted_name)?;
        (is_runaway(case) && underlined == format!("self.{name}")).then(|| {
            format!(
                "la propriété {name} s'appelle elle-même : \
                 rangez la valeur dans un autre attribut, comme « self._{name} »."
            )
        })
    },
};

/// A function that calls itself and tests nothing can never stop, whatever the limit.
pub const NO_BASE_CASE: Rule = Rule {
    catches: ("def f(n): return n * f(n - 1)\nf(3)", "f s'appelle elle-même à chaque fois"),
    passes: "def f(n): return n and f(n - 2)\nf(3)",
    advise: |case| {
        let caller = case.exception.steps.get(1).filter(|_| is_runaway(case))?;
        let (stmt, _) = case.unit.definition_at(case.code().span)?;
        let chooses = |node| match node {
            Node::Stmt(inner) => inner.span != stmt.span && !inner.blocks().is_empty(),
            Node::Expr(expr) => matches!(
                expr.kind,
                ExprKind::Conditional { .. }
                    | ExprKind::Logical { .. }
                    | ExprKind::Comprehension(_)
            ),
        };
        let is_direct = std::ptr::eq(&*caller.code, case.code());
        (is_direct && !Node::Stmt(stmt).descendants().any(chooses)).then(|| {
            format!(
                "{} s'appelle elle-même à chaque fois, sans fin. Si elle doit être récursive, \
                 il lui \
                 manque un cas de base : un « if » qui renvoie un résultat sans nouvel appel.",
                case.code().name
            )
        })
    },
};

/// Either the base case is missed, or the recursion is right and deep.
pub const DEEP_RECURSION: Rule = Rule {
    catches: ("def f(n): return n and f(n - 2)\nf(3)", "que chaque appel s'en rapproche"),
    passes: "def f(n): return n and f(n - 1) + 1 / (n - 3)\nf(5)",
    advise: |case| {
        is_runaway(case).then(|| {
            format!(
                "{} s'est appelée trop de fois sans aboutir : vérifiez qu'il y a un cas de base, \
                 et que chaque appel s'en rapproche. La limite, de {} appels, \
                 se change avec sys.setrecursionlimit.",
                case.code().name,
                case.vm.settings.recursion_limit
            )
        })
    },
};

/// Without a message, the exception line says nothing.
pub const FAILED_ASSERTION: Rule = Rule {
    catches: ("assert 1 + 1 == 3", "la condition « 1 + 1 == 3 » est fausse"),
    passes: "assert 1 + 1 == 3, 'non'",
    advise: |case| {
        let StmtKind::Assert { test, message: None } = case.statement()? else { return None };
        matches!(case.fault(), Some(Fault::Raise))
            .then(|| format!("la condition « {} » est fausse.", case.unit.written(test).text()))
    },
};
