//! A walk over the tree that notes what each scope does with each name.

use super::{CLASS_CELL, Opener, Scope, ScopeId, ScopeKind, Scopes, Symbol};
use crate::compile::descend;
use crate::compile::misuse::{Declaration, Misuse};
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{
    Alias, Argument, ClassDef, Comprehension, DictItem, Expr, ExprKind, FStringPart, FunctionDef,
    Handler, Imported, Name, Param, Stmt, StmtKind, TypeParam, Yields,
};

const DEBUG: &str = "__debug__";

type Walk = Result<(), Diagnostic>;

pub struct Collector {
    scopes: Scopes,
    current: ScopeId,
    /// Inside the iterable of a comprehension, at any depth.
    is_in_iterable: bool,
}

impl Collector {
    pub fn new(kind: ScopeKind, parameters: &[Name]) -> Self {
        let mut collector =
            Self { scopes: Scopes::default(), current: Scopes::OUTERMOST, is_in_iterable: false };
        collector.open(kind, None, None);
        for name in parameters {
            collector.symbol(name).is_parameter = true;
        }
        collector
    }

    pub fn finish(self) -> Scopes {
        self.scopes
    }

    fn open(&mut self, kind: ScopeKind, parent: Option<ScopeId>, class: Option<Name>) {
        self.current = ScopeId(self.scopes.scopes.len());
        self.scopes.scopes.push(Scope {
            kind,
            variables: Vec::new(),
            free: Default::default(),
            yields: false,
            is_inspected: false,
            parent,
            class,
            symbols: Default::default(),
        });
    }

    fn inside(
        &mut self,
        node: &impl Opener,
        kind: ScopeKind,
        walk: impl FnOnce(&mut Self) -> Walk,
    ) -> Walk {
        let parent = self.current;
        self.open(kind, Some(parent), self.scopes[parent].class.clone());
        self.scopes.opened_by.insert(node.id(), self.current);
        walk(self)?;
        let is_inspected = self.scope().is_inspected && kind.is_inlined();
        self.current = parent;
        self.scope().is_inspected |= is_inspected;
        Ok(())
    }

    fn scope(&mut self) -> &mut Scope {
        &mut self.scopes.scopes[self.current.0]
    }

    fn symbol(&mut self, name: &Name) -> &mut Symbol {
        self.symbol_in(self.current, name)
    }

    fn symbol_in(&mut self, id: ScopeId, name: &Name) -> &mut Symbol {
        let scope = &mut self.scopes.scopes[id.0];
        let name = scope.mangle(name);
        scope.symbols.entry(name).or_default()
    }

    fn read(&mut self, name: &Name) {
        self.symbol(name).is_read = true;
        match &**name {
            "eval" | "exec" | "locals" | "vars" | "dir" => self.scope().is_inspected = true,
            "super" => self.symbol(&CLASS_CELL.into()).is_read = true,
            _ => {}
        }
    }

    fn bind(&mut self, name: &Name, is_deleted: bool, span: Span) -> Walk {
        check_assignable(name, span)?;
        let symbol = self.symbol(name);
        symbol.is_assigned = true;
        symbol.is_deleted |= is_deleted;
        Ok(())
    }

    fn declare(&mut self, names: &[Name], declaration: Declaration, span: Span) -> Walk {
        if declaration == Declaration::Nonlocal && self.scope().kind == ScopeKind::Module {
            return Err(Misuse::NonlocalInModule.at(span));
        }
        for name in names {
            let symbol = self.symbol(name);
            let name = name.clone();
            let misuse = if symbol.is_parameter {
                Misuse::DeclaredParameter(name, declaration)
            } else if symbol.is_read {
                Misuse::ReadBeforeDeclaration(name, declaration)
            } else if symbol.is_assigned {
                Misuse::AssignedBeforeDeclaration(name, declaration)
            } else if symbol.declaration.is_some_and(|(earlier, _)| earlier != declaration) {
                Misuse::NonlocalAndGlobal(name)
            } else {
                symbol.declaration = Some((declaration, span));
                continue;
            };
            return Err(misuse.at(span));
        }
        Ok(())
    }

    pub fn block(&mut self, body: &[Stmt]) -> Walk {
        descend(|| body.iter().try_for_each(|stmt| self.stmt(stmt)))
    }

    fn stmt(&mut self, stmt: &Stmt) -> Walk {
        match &stmt.kind {
            StmtKind::Pass | StmtKind::Break | StmtKind::Continue => Ok(()),
            StmtKind::Expr(value) => self.expr(value),
            StmtKind::Assign { targets, value } => {
                targets.iter().try_for_each(|target| self.target(target, false))?;
                self.expr(value)
            }
            StmtKind::AugAssign { target, value, .. } => {
                self.target(target, false)?;
                self.expr(value)
            }
            StmtKind::AnnAssign { target, value, .. } => {
                self.target(target, false)?;
                self.exprs(value)
            }
            StmtKind::Delete(targets) => targets.iter().try_for_each(|it| self.target(it, true)),
            StmtKind::Return(value) => self.exprs(value),
            StmtKind::Raise { exception, cause } => self.exprs(exception.iter().chain(cause)),
            StmtKind::Assert { test, message } => self.exprs([test].into_iter().chain(message)),
            StmtKind::Global(names) => self.declare(names, Declaration::Global, stmt.span),
            StmtKind::Nonlocal(names) => self.declare(names, Declaration::Nonlocal, stmt.span),
            StmtKind::Import(aliases)
            | StmtKind::ImportFrom { names: Imported::Names(aliases), .. } => {
                for alias in aliases {
                    let name = bound_by(alias);
                    check_assignable(&name, alias.span)?;
                    self.symbol(&name).is_imported = true;
                }
                Ok(())
            }
            StmtKind::ImportFrom { names: Imported::Everything, .. } => match self.scope().kind {
                ScopeKind::Module => Ok(()),
                _ => Err(Misuse::ImportAllInFunction.at(stmt.span)),
            },
            StmtKind::If { branches, otherwise } => {
                for (test, body) in branches {
                    self.expr(test)?;
                    self.block(body)?;
                }
                self.block(otherwise)
            }
            StmtKind::While { test, body, otherwise } => {
                self.expr(test)?;
                self.block(body)?;
                self.block(otherwise)
            }
            StmtKind::For { target, iterable, body, otherwise } => {
                self.target(target, false)?;
                self.expr(iterable)?;
                self.block(body)?;
                self.block(otherwise)
            }
            StmtKind::Try { body, handlers, otherwise, finally } => {
                self.block(body)?;
                handlers.iter().try_for_each(|handler| self.handler(handler))?;
                self.block(otherwise)?;
                self.block(finally)
            }
            StmtKind::With { items, body } => {
                for item in items {
                    self.expr(&item.manager)?;
                    item.target.iter().try_for_each(|target| self.target(target, false))?;
                }
                self.block(body)
            }
            StmtKind::Match { subject, cases } => {
                self.expr(subject)?;
                cases.iter().try_for_each(|case| {
                    case.targets().try_for_each(|target| self.target(target, false))?;
                    self.exprs(case.values())?;
                    self.block(&case.body)
                })
            }
            StmtKind::Def(def) => self.function(def, stmt.span),
            StmtKind::Class(class) => self.class(class, stmt.span),
        }
    }

    fn handler(&mut self, handler: &Handler) -> Walk {
        self.exprs(&handler.class)?;
        if let Some(name) = &handler.name {
            self.bind(name, true, handler.span)?;
        }
        self.block(&handler.body)
    }

    fn function(&mut self, def: &FunctionDef, span: Span) -> Walk {
        self.bind(&def.name, false, span)?;
        self.exprs(def.decorators.iter().chain(defaults(&def.params)))?;
        self.generic(&def.type_params, |this| {
            this.callable(def, &def.params, |this| this.block(&def.body))
        })
    }

    /// Walks a definition inside the scope of its type parameters, if it has any.
    fn generic(
        &mut self,
        node: &(impl Opener + AsRef<[TypeParam]>),
        definition: impl FnOnce(&mut Self) -> Walk,
    ) -> Walk {
        let params = node.as_ref();
        if params.is_empty() {
            return definition(self);
        }
        self.inside(node, ScopeKind::TypeParameters, |this| {
            let mut follows_default = false;
            for TypeParam { name, bound, default, span, .. } in params {
                if this.symbol(name).is_assigned {
                    return Err(Misuse::DuplicateTypeParameter(name.clone()).at(*span));
                }
                if follows_default && default.is_none() {
                    return Err(Misuse::TypeParameterWithoutDefault(name.clone()).at(*span));
                }
                follows_default = default.is_some();
                this.bind(name, false, *span)?;
                this.exprs(bound.iter().chain(default))?;
            }
            definition(this)
        })
    }

    fn callable(
        &mut self,
        node: &impl Opener,
        params: &[Param],
        body: impl FnOnce(&mut Self) -> Walk,
    ) -> Walk {
        self.inside(node, ScopeKind::Function, |this| {
            for param in params {
                check_assignable(&param.name, param.span)?;
                if std::mem::replace(&mut this.symbol(&param.name).is_parameter, true) {
                    return Err(Misuse::DuplicateParameter(param.name.clone()).at(param.span));
                }
            }
            body(this)
        })
    }

    fn class(&mut self, class: &ClassDef, span: Span) -> Walk {
        self.bind(&class.name, false, span)?;
        self.exprs(&class.decorators)?;
        self.generic(&class.type_params, |this| {
            this.exprs(&class.bases)?;
            this.inside(class, ScopeKind::Class, |this| {
                this.scope().class = Some(class.name.clone());
                this.block(&class.body)
            })
        })
    }

    fn target(&mut self, target: &Expr, is_deleted: bool) -> Walk {
        descend(|| match &target.kind {
            ExprKind::Name(name) if is_deleted && &**name == DEBUG => {
                Err(Misuse::DebugDeleted.at(target.span))
            }
            ExprKind::Name(name) => self.bind(name, is_deleted, target.span),
            ExprKind::Attribute { object, name } if !is_deleted => {
                check_assignable(name, target.span)?;
                self.expr(object)
            }
            ExprKind::Tuple(items) | ExprKind::List(items) => {
                items.iter().try_for_each(|item| self.target(item, is_deleted))
            }
            ExprKind::Starred(inner) => self.target(inner, is_deleted),
            _ => self.expr(target),
        })
    }

    fn exprs<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Walk {
        exprs.into_iter().try_for_each(|expr| self.expr(expr))
    }

    pub fn expr(&mut self, expr: &Expr) -> Walk {
        descend(|| match &expr.kind {
            ExprKind::Literal(_) => Ok(()),
            ExprKind::Name(name) => {
                self.read(name);
                Ok(())
            }
            ExprKind::FString(parts) => self.fstring(parts),
            ExprKind::Tuple(items)
            | ExprKind::List(items)
            | ExprKind::Set(items)
            | ExprKind::Logical { operands: items, .. } => self.exprs(items),
            ExprKind::Dict(items) => items.iter().try_for_each(|item| match item {
                DictItem::Pair(key, value) => self.exprs([key, value]),
                DictItem::Spread(value) => self.expr(value),
            }),
            ExprKind::Starred(inner)
            | ExprKind::Attribute { object: inner, .. }
            | ExprKind::Unary { operand: inner, .. } => self.expr(inner),
            ExprKind::Subscript { object: left, index: right }
            | ExprKind::Binary { left, right, .. } => self.exprs([&**left, right]),
            ExprKind::Slice { start, stop, step } => {
                self.exprs([start, stop, step].into_iter().filter_map(Option::as_deref))
            }
            ExprKind::Call { callee, args } => {
                self.expr(callee)?;
                for arg in args {
                    if let Argument::Keyword(name, value) = arg {
                        check_assignable(name, value.span)?;
                    }
                }
                self.exprs(args.iter().map(value_of))
            }
            ExprKind::Compare { first, rest } => {
                self.expr(first)?;
                self.exprs(rest.iter().map(|(_, operand)| operand))
            }
            ExprKind::Conditional { test, then, otherwise } => {
                self.exprs([&**test, then, otherwise])
            }
            ExprKind::Comprehension(comprehension) => self.comprehension(comprehension),
            ExprKind::Lambda { params, body } => {
                self.exprs(defaults(params))?;
                self.callable(expr, params, |it| it.expr(body))
            }
            ExprKind::Named { name, value } => {
                self.expr(value)?;
                self.walrus(name, expr.span)
            }
            ExprKind::Yield(value) => self.yield_(value.as_deref(), expr.span),
            ExprKind::YieldFrom(value) => self.yield_(Some(value), expr.span),
            ExprKind::Command(command) => {
                self.read(&command.verb);
                self.exprs(command.args.iter().map(value_of).chain(&command.python))
            }
            ExprKind::Word { name, python, .. } => {
                self.read(name);
                self.exprs(python.as_deref())
            }
        })
    }

    fn fstring(&mut self, parts: &[FStringPart]) -> Walk {
        for part in parts {
            if let FStringPart::Field { value, spec, .. } = part {
                self.expr(value)?;
                self.fstring(spec)?;
            }
        }
        Ok(())
    }

    fn comprehension(&mut self, comprehension: &Comprehension) -> Walk {
        let (kind, key, value) = match &comprehension.yields {
            Yields::List(value) => (ScopeKind::ListComprehension, None, value),
            Yields::Set(value) => (ScopeKind::SetComprehension, None, value),
            Yields::Dict(key, value) => (ScopeKind::DictComprehension, Some(key), value),
            Yields::Generator(value) => (ScopeKind::Generator, None, value),
        };
        let loops = &comprehension.loops;
        self.iterable(&loops[0].iterable)?;
        self.inside(comprehension, kind, |this| {
            this.scope().yields = kind == ScopeKind::Generator;
            loops.iter().try_for_each(|level| this.target(&level.target, false))?;
            loops[1..].iter().try_for_each(|level| this.iterable(&level.iterable))?;
            this.exprs(loops.iter().flat_map(|level| &level.conditions))?;
            this.exprs(key.into_iter().chain([value]))
        })
    }

    fn iterable(&mut self, iterable: &Expr) -> Walk {
        let outer = std::mem::replace(&mut self.is_in_iterable, true);
        self.expr(iterable)?;
        self.is_in_iterable = outer;
        Ok(())
    }

    /// `:=` binds in the nearest scope that is not a comprehension.
    fn walrus(&mut self, name: &Name, span: Span) -> Walk {
        if self.is_in_iterable {
            return Err(Misuse::WalrusInIterable.at(span));
        }
        check_assignable(name, span)?;
        let mut owner = self.current;
        while let (Some(_), Some(parent)) =
            (self.scopes[owner].kind.comprehension(), self.scopes[owner].parent)
        {
            if self.symbol_in(owner, name).is_assigned {
                return Err(Misuse::WalrusOnLoopVariable(name.clone()).at(span));
            }
            owner = parent;
        }
        if owner != self.current && self.scopes[owner].kind == ScopeKind::Class {
            return Err(Misuse::WalrusInClassComprehension.at(span));
        }
        let symbol = self.symbol_in(owner, name);
        (symbol.is_assigned, symbol.is_volatile) = (true, true);
        Ok(())
    }

    fn yield_(&mut self, value: Option<&Expr>, span: Span) -> Walk {
        let scope = self.scope();
        if scope.kind != ScopeKind::Function {
            let inside = scope.kind.comprehension().map(Misuse::YieldInComprehension);
            return Err(inside.unwrap_or(Misuse::YieldOutsideFunction).at(span));
        }
        scope.yields = true;
        self.exprs(value)
    }
}

fn check_assignable(name: &str, span: Span) -> Walk {
    if name == DEBUG { Err(Misuse::DebugAssigned.at(span)) } else { Ok(()) }
}

fn defaults(params: &[Param]) -> impl Iterator<Item = &Expr> {
    params.iter().flat_map(|param| &param.default)
}

/// The name that an import binds: `import a.b` binds `a`.
pub fn bound_by(alias: &Alias) -> Name {
    match (&alias.rename, alias.name.split_once('.')) {
        (Some(rename), _) => rename.clone(),
        (None, Some((package, _))) => package.into(),
        (None, None) => alias.name.clone(),
    }
}

pub fn value_of(argument: &Argument) -> &Expr {
    match argument {
        Argument::Positional(value)
        | Argument::Keyword(_, value)
        | Argument::Spread(value)
        | Argument::SpreadKeywords(value) => value,
    }
}
