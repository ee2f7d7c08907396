//! The variables of the line at fault, as far as their values leave no doubt.

use super::case::Case;
use super::scope::{binds, introduces, targets};
use crate::runtime::{Name, Value};
use crate::syntax::Node;
use crate::syntax::ast::{Expr, ExprKind, Stmt, StmtKind};

pub fn variables(case: &Case) -> Vec<(Name, Value)> {
    let Some(stmt) = case.statements().next() else { return Vec::new() };
    let line = case.unit.source.line(case.step.span);
    let is_on_the_line =
        |it: &Expr| (line.start..=line.start + line.text.len()).contains(&(it.span.start as usize));
    let is_augmented = matches!(stmt.kind, StmtKind::AugAssign { .. });
    let assigned = targets(stmt);
    let is_read = |it: &Expr| is_augmented || assigned.iter().all(|target| target.span != it.span);
    let own = Node::Stmt(stmt).children().into_iter().filter(|node| node.expr().is_some());
    let expressions = Vec::from_iter(own.flat_map(Node::descendants).filter_map(Node::expr));
    let mut uses =
        Vec::from_iter(expressions.iter().filter(|it| is_on_the_line(it) && is_read(it)));
    uses.sort_by_key(|it| it.span.start);
    let mut variables: Vec<(Name, Value)> = Vec::new();
    for used in uses {
        let ExprKind::Name(name) = &case.as_run(used).kind else { continue };
        let holds = |scope: &Expr, at: u32| (scope.span.start..scope.span.end).contains(&at);
        // A comprehension or a lambda has its own variables, which only exist while it runs.
        let scopes = || expressions.iter().filter(|scope| introduces(scope, name));
        if scopes().any(|it| holds(it, used.span.start) != holds(it, case.step.span.start)) {
            continue;
        }
        let is_local = case.is_local(name) || scopes().any(|it| holds(it, used.span.start));
        let value = match case.step.variables.iter().rfind(|(own, _)| own == name) {
            Some(&(_, value)) => Some(value),
            None => case.global(name).filter(|_| !is_local && !may_have_changed(case, name)),
        };
        if variables.iter().all(|(known, _)| known != name) {
            variables.extend(value.filter(|&it| is_data(it)).map(|value| (name.clone(), value)));
        }
    }
    variables
}

/// A global is only read now, after the handlers and the `finally` blocks have run.
fn may_have_changed(case: &Case, name: &str) -> bool {
    let cleans_up = |stmt: &Stmt| {
        matches!(stmt.kind, StmtKind::Try { .. })
            && stmt
                .blocks()
                .into_iter()
                .skip(1)
                .flatten()
                .any(|it| it.span.start > case.step.span.start && binds(it, name))
    };
    case.statements().any(cleans_up)
}

fn is_data(value: Value) -> bool {
    use Value::{Class, Function, Module, Native, Verb};
    !matches!(value, Class(_) | Function(_) | Module(_) | Native(_) | Verb(_))
}
