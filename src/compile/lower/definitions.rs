//! Functions, lambdas and classes: each is a child [`Code`](crate::compile::Code).

use std::rc::Rc;

use super::variables::Place;
use super::{Header, Unit, nth, positional};
use crate::compile::pools::push;
use crate::compile::scope::{Opener, ScopeKind};
use crate::compile::{Code, Cue, Hole, Holes, Name, Op, Reg, Signature, docstring};
use crate::source::Span;
use crate::syntax::ast::{
    ClassDef, DefKind, Expr, ExprKind, FunctionDef, Param, ParamKind, Stmt, StmtKind,
};

impl<'a> Unit<'a> {
    /// The header of something defined here.
    pub(super) fn header(&self, name: &Name, signature: Signature, span: Span) -> Header {
        let outer = &self.header.qualified_name;
        let is_global = !name.starts_with('<') && matches!(self.place(name), Place::Global(_));
        let qualified_name = match self.frame.kind {
            ScopeKind::Function if !is_global => format!("{outer}.<locals>.{name}").into(),
            ScopeKind::Class | ScopeKind::Generator if !is_global => {
                format!("{outer}.{name}").into()
            }
            _ => name.clone(),
        };
        Header { name: name.clone(), qualified_name, doc: None, span, signature }
    }

    /// Compiles the scope that `node` opens, and gives its index among the children.
    pub(super) fn child(
        &mut self,
        node: &impl Opener,
        header: Header,
        write_body: impl FnOnce(&mut Unit<'a>),
    ) -> u32 {
        let id = self.scopes.opened_by(node);
        let mut unit = Unit::new(self.source, self.scopes, id, header);
        unit.holes = self.holes;
        if unit.frame.kind != ScopeKind::Class {
            unit.cue(Cue::Enter, unit.header.span);
        }
        write_body(&mut unit);
        match unit.finish() {
            Ok(mut code) => {
                code.captures = self.scopes[id].free.iter().map(|it| self.registers[it]).collect();
                push(&mut self.children, Rc::new(code))
            }
            Err(error) => {
                self.error.get_or_insert(error);
                0
            }
        }
    }

    fn signature(&self, params: &[Param], returns: Option<&Expr>) -> Signature {
        let mut signature = Signature::default();
        for param in params {
            let name = self.scope.mangle(&param.name);
            if let Some(annotation) = &param.annotation {
                signature.annotations.push((name.clone(), annotation.span));
            }
            if param.default.is_some() {
                signature.defaults.push(signature.names.len());
            }
            match param.kind {
                ParamKind::Rest => signature.rest = Some(name),
                ParamKind::Keywords => signature.keywords = Some(name),
                kind => {
                    signature.names.push(name);
                    signature.positional_only += usize::from(kind == ParamKind::PositionalOnly);
                    signature.positional += usize::from(kind != ParamKind::KeywordOnly);
                }
            }
        }
        signature.annotations.extend(returns.map(|annotation| ("return".into(), annotation.span)));
        signature
    }

    fn make_function(&mut self, child: u32, params: &[Param], dst: Reg, span: Span) {
        let first = self.asm.next_register();
        let mut defaults = dst;
        for default in params.iter().flat_map(|param| &param.default) {
            self.push(default);
            defaults = first;
        }
        self.emit(Op::MakeFunction { dst, defaults, child }, span);
    }

    pub(super) fn lambda(&mut self, node: &Expr, params: &[Param], body: &Expr, dst: Reg) {
        // One that the parser has made up has no text of its own.
        let name = if node.span == body.span { Code::DEFERRED } else { "<lambda>" };
        let header = self.header(&name.into(), self.signature(params, None), node.span);
        let child = self.child(node, header, |unit| {
            unit.cue(Cue::Statement, body.span);
            unit.return_value(body);
        });
        self.make_function(child, params, dst, node.span);
    }

    pub(super) fn function(&mut self, def: &FunctionDef, span: Span) {
        let signature = self.signature(&def.params, def.returns.as_ref());
        let doc = docstring::of(&def.body);
        let header = Header { doc, ..self.header(&def.name, signature, span) };
        let outer = self.scope;
        self.define(&def.name, &def.decorators, span, |this, dst| {
            this.generic(&def.type_params, dst, span, |this, dst| {
                let child = this.child(def, header, |unit| unit.function_body(def, span));
                // Default values do not see the type parameters.
                this.scope = outer;
                this.make_function(child, &def.params, dst, span);
                if def.kind == DefKind::TypeAlias {
                    this.wrap_alias(dst, span);
                }
            });
        });
    }

    fn function_body(&mut self, def: &FunctionDef, span: Span) {
        if self.holes == Holes::Watched
            && let Some(hole) = Hole::in_function(&self.source.text, def, span)
        {
            self.emit(Op::ReachHole { hole }, span);
        }
        // A docstring does not run.
        self.block(&def.body[usize::from(self.header.doc.is_some())..]);
    }

    /// The body is a function of the tuple of bases, which returns the class.
    pub(super) fn class(&mut self, class: &ClassDef, span: Span) {
        let signature = positional(vec![".bases".into()]);
        let doc = docstring::of(&class.body);
        let header = Header { doc, ..self.header(&class.name, signature, span) };
        self.define(&class.name, &class.decorators, span, |this, dst| {
            this.generic(&class.type_params, dst, span, |this, callee| {
                let child = this.child(class, header, |unit| unit.class_body(class, span));
                this.make_function(child, &[], callee, span);
                let first = this.asm.next_register();
                let mut count = class.bases.len() as u16;
                class.bases.iter().for_each(|base| _ = this.push(base));
                // Type parameters make `Generic` the base of a class that names none.
                if count == 0 && !class.type_params.is_empty() {
                    this.push_imported("typing", "Generic", span);
                    count = 1;
                }
                // With no base, this is what reserves the register of the tuple.
                this.asm.register();
                this.emit(Op::BuildTuple { dst: first, first, count }, span);
                this.emit(Op::Call { dst: callee, callee, count: 1 }, span);
            });
        });
    }

    fn class_body(&mut self, class: &ClassDef, span: Span) {
        let [namespace, dst] = [(); 2].map(|()| self.asm.register());
        self.namespace = namespace;
        self.emit(Op::PrepareClass { dst: namespace, bases: Reg::FIRST }, span);
        self.cue(Cue::Enter, span);
        self.cue(Cue::Statement, span);
        self.record_annotations(&class.body, span);
        self.block(&class.body);
        self.emit(Op::MakeClass { dst, namespace, bases: Reg::FIRST }, span);
        if let [variable] = self.frame.variables[..]
            && self.scopes[variable].is_captured
        {
            self.emit(Op::StoreCell { cell: self.registers[&variable], src: dst }, span);
        }
        self.emit(Op::AnnounceClass { class: dst }, span);
        self.emit(Op::Return { src: dst }, span);
    }

    /// Gives the class an `__annotations__` dict, from each annotated name to its type as written.
    fn record_annotations(&mut self, body: &[Stmt], span: Span) {
        let mut fields = body.iter().filter_map(annotated_name).peekable();
        if fields.peek().is_none() {
            return;
        }
        let dict = self.asm.register();
        self.emit(Op::BuildDict { dst: dict }, span);
        for (name, annotation) in fields {
            let written = self.source.text[annotation.range()].into();
            self.scoped(|this| {
                let src = this.text(written, span);
                this.set_entry(dict, this.scope.mangle(name), src, span);
            });
        }
        self.set_entry(self.namespace, "__annotations__".into(), dict, span);
    }

    /// Binds `name` to what `make` builds, once it has gone through the decorators.
    fn define(
        &mut self,
        name: &Name,
        decorators: &[Expr],
        span: Span,
        make: impl FnOnce(&mut Self, Reg),
    ) {
        let first = self.asm.next_register();
        for decorator in decorators {
            self.cue(Cue::Statement, decorator.span);
            self.push(decorator);
        }
        let header = decorators.last().map(|last| self.line_after(last));
        header.into_iter().for_each(|span| self.cue(Cue::Statement, span));
        let dst = self.asm.register();
        make(self, dst);
        for (index, decorator) in decorators.iter().enumerate().rev() {
            let callee = nth(first, index);
            self.cue(Cue::Statement, decorator.span);
            self.emit(Op::Call { dst: callee, callee, count: 1 }, decorator.span);
        }
        header.into_iter().for_each(|span| self.cue(Cue::Statement, span));
        self.store(name, first, span);
    }

    fn line_after(&self, decorator: &Expr) -> Span {
        let end = decorator.span.range().end;
        let start = self.source.text[end..].find('\n').map_or(end, |at| end + at + 1);
        (start..start).into()
    }
}

fn annotated_name(stmt: &Stmt) -> Option<(&Name, Span)> {
    let StmtKind::AnnAssign { target, annotation, .. } = &stmt.kind else { return None };
    let ExprKind::Name(name) = &target.kind else { return None };
    Some((name, annotation.span))
}
