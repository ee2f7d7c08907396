//! Where a variable got its value, as far as the tree leaves no doubt.

use super::case::Case;
use super::program::{Unit, Written};
use crate::syntax::Node;
use crate::syntax::ast::{Alias, Expr, ExprKind, Imported, Stmt, StmtKind};

/// A statement that gives a name a value, itself or in one of its blocks.
#[derive(Clone, Copy)]
pub struct Binding<'a> {
    pub unit: &'a Unit,
    pub stmt: &'a Stmt,
}

impl<'a> Binding<'a> {
    /// The right of a plain assignment.
    pub fn value(self) -> Option<Written<'a>> {
        let is_plain =
            |it: &Expr| matches!(it.kind, ExprKind::Name(_) | ExprKind::Attribute { .. });
        match &self.stmt.kind {
            StmtKind::Assign { targets, value } if targets.iter().all(is_plain) => Some(value),
            StmtKind::AnnAssign { value, .. } => value.as_ref(),
            _ => None,
        }
        .map(|value| self.unit.written(value))
    }
}

impl<'a> Case<'a> {
    /// The last statement to bind `name` before the place of the error.
    pub fn binding(&self, name: &str) -> Option<Binding<'a>> {
        let hides = |node: &Node| node.expr().is_some_and(|expr| introduces(expr, name));
        if self.path.iter().any(hides) {
            return None;
        }
        let last_in = |unit: &'a Unit, block: &'a [Stmt], before: u32| {
            let mut earlier = block.iter().rev().filter(|stmt| stmt.span.start < before);
            earlier.find(|stmt| binds(stmt, name)).map(|stmt| Binding { unit, stmt })
        };
        let statements: Vec<_> = self.statements().collect();
        for (&inner, &outer) in statements.iter().zip(statements.get(1..)?) {
            let holds = |block: &&[Stmt]| block.iter().any(|stmt| stmt.span == inner.span);
            let block = outer.blocks().into_iter().find(holds)?;
            if let Some(found) = last_in(self.unit, block, inner.span.start) {
                return Some(found);
            }
            match outer.kind {
                StmtKind::Def(_) | StmtKind::Class(_) if self.is_local(name) => return None,
                StmtKind::Def(_) => return only(self.top_level_bindings(name)),
                // A loop may assign it again further down.
                StmtKind::For { .. } | StmtKind::While { .. } if binds(outer, name) => return None,
                _ if binds_itself(Node::Stmt(outer), name) => return None,
                _ => {}
            }
        }
        last_in(self.unit, self.unit.body(), statements.last()?.span.start).or_else(|| {
            self.program.before(self.unit).find_map(|unit| last_in(unit, unit.body(), u32::MAX))
        })
    }

    /// The statements outside any function that bind `name`, latest first.
    pub fn top_level_bindings(&self, name: &str) -> impl Iterator<Item = Binding<'a>> {
        self.program.around(self.unit).flat_map(move |unit| {
            let statements = unit.body().iter().rev().filter(move |stmt| binds(stmt, name));
            statements.map(move |stmt| Binding { unit, stmt })
        })
    }

    /// The statements that assign an attribute of this name, on any object.
    pub fn attribute_bindings(&self, name: &str) -> impl Iterator<Item = Binding<'a>> {
        let is_it = move |target: &Expr| match &target.kind {
            ExprKind::Attribute { name: own, .. } => &**own == name,
            _ => false,
        };
        self.program.around(self.unit).flat_map(move |unit| {
            let statements = unit.nodes().filter_map(Node::stmt);
            let assigning = statements.filter(move |stmt| targets(stmt).into_iter().any(is_it));
            assigning.map(move |stmt| Binding { unit, stmt })
        })
    }

    /// What was assigned to a variable or to an attribute, if there is no doubt.
    pub fn assigned(&self, written: Written<'a>) -> Option<Written<'a>> {
        match &written.expr.kind {
            ExprKind::Name(name) => self.binding(name),
            ExprKind::Attribute { name, .. } => only(self.attribute_bindings(name)),
            _ => None,
        }?
        .value()
    }

    /// The loops and the comprehensions around the place: each target with what it goes through.
    pub fn loops(&self) -> impl Iterator<Item = (&'a Expr, Written<'a>)> {
        let loops = self.path.iter().flat_map(|node| match *node {
            Node::Stmt(Stmt { kind: StmtKind::For { target, iterable, .. }, .. }) => {
                vec![(target, iterable)]
            }
            Node::Expr(Expr { kind: ExprKind::Comprehension(comprehension), .. }) => {
                comprehension.loops.iter().map(|it| (&it.target, &it.iterable)).collect()
            }
            _ => Vec::new(),
        });
        loops.map(|(target, iterable)| (target, self.unit.written(iterable)))
    }
}

fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// Whether running `stmt` may give `name` a value.
pub fn binds(stmt: &Stmt, name: &str) -> bool {
    Node::Stmt(stmt).in_scope().any(|node| binds_itself(node, name))
}

fn binds_itself(node: Node, name: &str) -> bool {
    let stmt = match node {
        Node::Stmt(stmt) => stmt,
        Node::Expr(expr) => {
            return matches!(&expr.kind, ExprKind::Named { name: own, .. } if &**own == name);
        }
    };
    let is_imported = |alias: &Alias| {
        alias.rename.as_deref().or_else(|| alias.name.split('.').next()) == Some(name)
    };
    match &stmt.kind {
        StmtKind::Def(def) => &*def.name == name,
        StmtKind::Class(class) => &*class.name == name,
        StmtKind::Import(aliases)
        | StmtKind::ImportFrom { names: Imported::Names(aliases), .. } => {
            aliases.iter().any(is_imported)
        }
        StmtKind::Try { handlers, .. } => {
            handlers.iter().any(|it| it.name.as_deref() == Some(name))
        }
        _ => targets(stmt).into_iter().any(|target| target.as_name() == Some(name)),
    }
}

/// Whether a comprehension or a lambda has a variable of this name.
pub fn introduces(expr: &Expr, name: &str) -> bool {
    match &expr.kind {
        ExprKind::Comprehension(comprehension) => {
            let mut targets = comprehension.loops.iter().flat_map(|it| unpacked(&it.target));
            targets.any(|target| target.as_name() == Some(name))
        }
        ExprKind::Lambda { params, .. } => params.iter().any(|param| &*param.name == name),
        _ => false,
    }
}

/// The variables, attributes and items that a statement assigns.
pub fn targets(stmt: &Stmt) -> Vec<&Expr> {
    match &stmt.kind {
        StmtKind::Assign { targets, .. } => targets.iter().flat_map(unpacked).collect(),
        StmtKind::AugAssign { target, .. }
        | StmtKind::AnnAssign { target, value: Some(_), .. }
        | StmtKind::For { target, .. } => unpacked(target),
        StmtKind::Match { cases, .. } => cases.iter().flat_map(|case| case.targets()).collect(),
        StmtKind::With { items, .. } => {
            items.iter().flat_map(|item| &item.target).flat_map(unpacked).collect()
        }
        _ => Vec::new(),
    }
}

fn unpacked(target: &Expr) -> Vec<&Expr> {
    match &target.kind {
        ExprKind::Tuple(items) | ExprKind::List(items) => items.iter().flat_map(unpacked).collect(),
        ExprKind::Starred(item) => unpacked(item),
        _ => vec![target],
    }
}
