//! A uniform view of the tree, for those who search it rather than translate it.

use std::iter;

use super::ast::{Argument, DictItem, Expr, ExprKind, FStringPart, Param, Stmt, StmtKind, Yields};
use crate::source::Span;

#[derive(Clone, Copy, Debug)]
pub enum Node<'a> {
    Stmt(&'a Stmt),
    Expr(&'a Expr),
}

impl<'a> Node<'a> {
    pub fn span(self) -> Span {
        match self {
            Self::Stmt(stmt) => stmt.span,
            Self::Expr(expr) => expr.span,
        }
    }

    pub fn stmt(self) -> Option<&'a Stmt> {
        if let Self::Stmt(stmt) = self { Some(stmt) } else { None }
    }

    pub fn expr(self) -> Option<&'a Expr> {
        if let Self::Expr(expr) = self { Some(expr) } else { None }
    }

    /// Its expressions, then the statements of its blocks. A command is read as a command.
    pub fn children(self) -> Vec<Self> {
        match self {
            Self::Stmt(stmt) => {
                let statements = stmt.blocks().into_iter().flatten().map(Self::Stmt);
                stmt.expressions().into_iter().map(Self::Expr).chain(statements).collect()
            }
            Self::Expr(expr) => expr.operands().into_iter().map(Self::Expr).collect(),
        }
    }

    /// Itself and all that it holds, parents first.
    pub fn descendants(self) -> impl Iterator<Item = Self> {
        self.walk(|_| true)
    }

    /// As [`descendants`](Self::descendants), without entering a `def` or a `class`.
    pub fn in_scope(self) -> impl Iterator<Item = Self> {
        self.walk(|node| {
            !matches!(node, Self::Stmt(Stmt { kind: StmtKind::Def(_) | StmtKind::Class(_), .. }))
        })
    }

    fn walk(self, enters: fn(Self) -> bool) -> impl Iterator<Item = Self> {
        let mut pending = vec![self];
        iter::from_fn(move || {
            let node = pending.pop()?;
            if enters(node) {
                pending.extend(node.children().into_iter().rev());
            }
            Some(node)
        })
    }
}

impl Stmt {
    pub fn blocks(&self) -> Vec<&[Stmt]> {
        match &self.kind {
            StmtKind::If { branches, otherwise } => {
                branches.iter().map(|(_, body)| &**body).chain([&**otherwise]).collect()
            }
            StmtKind::While { body, otherwise, .. } | StmtKind::For { body, otherwise, .. } => {
                vec![body, otherwise]
            }
            StmtKind::Try { body, handlers, otherwise, finally } => {
                let handlers = handlers.iter().map(|handler| &*handler.body);
                iter::once(&**body).chain(handlers).chain([&**otherwise, finally]).collect()
            }
            StmtKind::Match { cases, .. } => cases.iter().map(|case| &*case.body).collect(),
            StmtKind::With { body, .. } => vec![body],
            StmtKind::Def(def) => vec![&def.body],
            StmtKind::Class(class) => vec![&class.body],
            _ => Vec::new(),
        }
    }

    /// Those that it evaluates or assigns. Annotations never run.
    fn expressions(&self) -> Vec<&Expr> {
        use StmtKind::*;
        match &self.kind {
            Expr(value) | While { test: value, .. } => vec![value],
            Assign { targets, value } => targets.iter().chain([value]).collect(),
            AugAssign { target, value, .. } | For { target, iterable: value, .. } => {
                vec![target, value]
            }
            AnnAssign { target: first, value: second, .. }
            | Assert { test: first, message: second } => iter::once(first).chain(second).collect(),
            Delete(targets) => targets.iter().collect(),
            Return(value) => value.iter().collect(),
            Raise { exception, cause } => exception.iter().chain(cause).collect(),
            If { branches, .. } => branches.iter().map(|(test, _)| test).collect(),
            Try { handlers, .. } => handlers.iter().flat_map(|handler| &handler.class).collect(),
            With { items, .. } => {
                items.iter().flat_map(|it| iter::once(&it.manager).chain(&it.target)).collect()
            }
            Match { subject, cases } => {
                let parts = cases.iter().flat_map(|case| case.values().chain(case.targets()));
                iter::once(subject).chain(parts).collect()
            }
            Def(def) => def.decorators.iter().chain(defaults(&def.params)).collect(),
            Class(class) => class.decorators.iter().chain(&class.bases).collect(),
            Pass | Break | Continue | Global(_) | Nonlocal(_) | Import(_) | ImportFrom { .. } => {
                Vec::new()
            }
        }
    }
}

impl Expr {
    /// The variable that it is, if it is nothing more.
    pub fn as_name(&self) -> Option<&str> {
        if let ExprKind::Name(name) = &self.kind { Some(name) } else { None }
    }

    fn operands(&self) -> Vec<&Expr> {
        use ExprKind::*;
        match &self.kind {
            Literal(_) | Name(_) | Word { .. } => Vec::new(),
            FString(parts) => fields(parts),
            Tuple(items) | List(items) | Set(items) | Logical { operands: items, .. } => {
                items.iter().collect()
            }
            Dict(items) => (items.iter())
                .flat_map(|item| match item {
                    DictItem::Pair(key, value) => vec![key, value],
                    DictItem::Spread(value) => vec![value],
                })
                .collect(),
            Starred(only)
            | YieldFrom(only)
            | Attribute { object: only, .. }
            | Unary { operand: only, .. }
            | Named { value: only, .. } => vec![only],
            Yield(value) => value.as_deref().into_iter().collect(),
            Subscript { object: left, index: right } | Binary { left, right, .. } => {
                vec![left, right]
            }
            Slice { start, stop, step } => {
                [start, stop, step].into_iter().filter_map(Option::as_deref).collect()
            }
            Call { callee, args } => {
                iter::once(&**callee).chain(args.iter().map(Argument::value)).collect()
            }
            Command(command) => command.args.iter().map(Argument::value).collect(),
            Compare { first, rest } => {
                iter::once(&**first).chain(rest.iter().map(|(_, operand)| operand)).collect()
            }
            Conditional { test, then, otherwise } => vec![then, test, otherwise],
            Lambda { params, body } => defaults(params).chain([&**body]).collect(),
            Comprehension(comprehension) => {
                let mut parts = match &comprehension.yields {
                    Yields::List(item) | Yields::Set(item) | Yields::Generator(item) => vec![item],
                    Yields::Dict(key, value) => vec![key, value],
                };
                for clause in &comprehension.loops {
                    parts.extend([&clause.target, &clause.iterable]);
                    parts.extend(&clause.conditions);
                }
                parts
            }
        }
    }
}

impl Argument {
    pub fn value(&self) -> &Expr {
        let (Self::Positional(value)
        | Self::Keyword(_, value)
        | Self::Spread(value)
        | Self::SpreadKeywords(value)) = self;
        value
    }
}

fn defaults(params: &[Param]) -> impl Iterator<Item = &Expr> {
    params.iter().flat_map(|param| &param.default)
}

fn fields(parts: &[FStringPart]) -> Vec<&Expr> {
    let mut values = Vec::new();
    for part in parts {
        if let FStringPart::Field { value, spec, .. } = part {
            values.push(value);
            values.extend(fields(spec));
        }
    }
    values
}
