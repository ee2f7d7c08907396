//! From the tree of one module, class body or function to its [`Code`].
//!
//! Variables take the first registers and are used in place as operands; temporaries are stacked
//! above them. The first misuse found is kept and the walk goes on, so that it need not be checked
//! for at every step.

mod calls;
mod commands;
mod comprehensions;
mod conditions;
mod control;
mod cues;
mod definitions;
mod displays;
mod exceptions;
mod expressions;
mod generics;
mod patterns;
mod statements;
mod targets;
mod variables;

use std::ops::Range;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::assembler::{Assembled, Assembler};
use super::misuse::Misuse;
use super::pools::Pools;
use super::scope::{Binding, Scope, ScopeId, ScopeKind, Scopes, VariableId};
use super::{
    Code, CodeKind, Cue, Holes, Label, Literal, Local, MAX_REGISTERS, Name, Op, Reg, Signature,
    descend, docstring,
};
use crate::source::{Diagnostic, SourceFile, Span};
use crate::syntax::ast::{Expr, Stmt};
use commands::Mentions;
use control::Enclosure;

/// Where statements come from, which decides what they do besides running.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Origin {
    /// They echo values and choose the current object.
    Typed,
    /// They choose the current object.
    Program,
    /// Neither: an imported module, and the body of any function or class.
    Library,
}

pub fn module(
    source: &Rc<SourceFile>,
    scopes: &Scopes,
    body: &[Stmt],
    origin: Origin,
    holes: Holes,
) -> Result<Code, Diagnostic> {
    let doc = if origin == Origin::Typed { None } else { docstring::of(body) };
    let header = Header { doc: doc.clone(), ..Header::outermost(source) };
    let mut unit = Unit::new(source, scopes, Scopes::OUTERMOST, header);
    (unit.origin, unit.holes) = (origin, holes);
    unit.cue(Cue::Enter, unit.header.span);
    if let Some(doc) = doc {
        let (src, span) = (unit.asm.register(), body[0].span);
        unit.load_literal(Literal::Str(doc), src, span);
        unit.store(&"__doc__".into(), src, span);
    }
    body.iter().for_each(|stmt| unit.top_level_statement(stmt));
    unit.finish()
}

pub fn expression(
    source: &Rc<SourceFile>,
    scopes: &Scopes,
    value: &Expr,
    locals: &[Name],
) -> Result<Code, Diagnostic> {
    let header = Header { signature: positional(locals.to_vec()), ..Header::outermost(source) };
    let mut unit = Unit::new(source, scopes, Scopes::OUTERMOST, header);
    unit.return_value(value);
    unit.finish()
}

/// What is known of a [`Code`] before its body is read.
struct Header {
    name: Name,
    qualified_name: Name,
    doc: Option<Rc<str>>,
    span: Span,
    signature: Signature,
}

impl Header {
    fn outermost(source: &SourceFile) -> Self {
        let name = Name::from("<module>");
        let span = Span { start: 0, end: source.text.len() as u32 };
        Self { qualified_name: name.clone(), name, doc: None, span, signature: positional(vec![]) }
    }
}

fn positional(names: Vec<Name>) -> Signature {
    Signature { positional: names.len(), names, ..Signature::default() }
}

/// The register `offset` places after `first`.
fn nth(first: Reg, offset: usize) -> Reg {
    first.after(offset.min(MAX_REGISTERS) as u16)
}

/// One [`Code`] being written.
struct Unit<'a> {
    source: &'a Rc<SourceFile>,
    scopes: &'a Scopes,
    /// The scope of the code itself.
    frame: &'a Scope,
    /// `frame`, or a comprehension inside it.
    scope: &'a Scope,
    header: Header,
    origin: Origin,
    holes: Holes,
    asm: Assembler,
    pools: Pools,
    children: Vec<Rc<Code>>,
    commands: Vec<(Span, Vec<Span>)>,
    comprehension_locals: Vec<(Range<Label>, Local)>,
    registers: FxHashMap<VariableId, Reg>,
    first_variable: Reg,
    first_captured: Reg,
    first_temporary: Reg,
    /// The variables that some op reads when they may be unbound.
    checked: Vec<Reg>,
    /// In a class body, the dict of its attributes.
    namespace: Reg,
    /// What `break`, `continue` and `return` have to leave, outermost first.
    enclosures: Vec<Enclosure>,
    mentions: Option<Mentions>,
    error: Option<Diagnostic>,
}

impl<'a> Unit<'a> {
    fn new(source: &'a Rc<SourceFile>, scopes: &'a Scopes, id: ScopeId, header: Header) -> Self {
        let frame = &scopes[id];
        let mut asm = Assembler::new();
        let mut registers = FxHashMap::default();
        let Signature { names, rest, keywords, .. } = &header.signature;
        for name in names.iter().chain(rest).chain(keywords) {
            let register = asm.register();
            asm.set_bound(register, true);
            if let Binding::Variable(variable) = frame.binding(name) {
                registers.insert(variable, register);
            }
        }
        let first_variable = asm.next_register();
        for &variable in &frame.variables {
            registers.entry(variable).or_insert_with(|| asm.register());
        }
        let first_captured = asm.next_register();
        registers.extend(frame.free.iter().map(|&variable| (variable, asm.register())));
        Self {
            source,
            scopes,
            frame,
            scope: frame,
            header,
            origin: Origin::Library,
            holes: Holes::Ignored,
            first_temporary: asm.next_register(),
            asm,
            pools: Pools::default(),
            children: Vec::new(),
            commands: Vec::new(),
            comprehension_locals: Vec::new(),
            registers,
            first_variable,
            first_captured,
            checked: Vec::new(),
            namespace: Reg::default(),
            enclosures: Vec::new(),
            mentions: None,
            error: None,
        }
    }

    fn emit(&mut self, op: Op, span: Span) {
        if self.scopes.are_watched {
            self.cue_exit(op, span);
        }
        self.asm.emit(op, span);
    }

    fn refuse(&mut self, misuse: Misuse, span: Span) {
        self.error.get_or_insert_with(|| misuse.at(span));
    }

    /// Runs `write`, then gives back the temporaries that it took.
    fn scoped<T>(&mut self, write: impl FnOnce(&mut Self) -> T) -> T {
        let mark = self.asm.mark();
        let result = descend(|| write(self));
        self.asm.release(mark);
        result
    }

    fn check_size(&mut self, span: Span) {
        if self.asm.is_overfull() {
            self.refuse(Misuse::TooLarge, span);
        }
    }

    /// What must run before the body. It is only known once the body is written.
    fn prologue(&mut self) -> Vec<Op> {
        self.checked.sort_unstable();
        let mut ops = Vec::new();
        for variable in &self.frame.variables {
            let reg = self.registers[variable];
            let is_captured = self.scopes[*variable].is_captured;
            let is_checked = self.checked.binary_search(&reg).is_ok();
            let is_observed = is_captured || is_checked || self.frame.is_inspected;
            if is_observed && reg >= self.first_variable {
                ops.push(Op::Unbind { reg });
            }
            if is_captured {
                ops.push(Op::MakeCell { reg });
            }
        }
        if !self.frame.free.is_empty() {
            ops.push(Op::LoadCaptured);
        }
        ops
    }

    fn kind(&self) -> CodeKind {
        match self.frame.kind {
            ScopeKind::Module => CodeKind::Module,
            ScopeKind::Class => CodeKind::ClassBody,
            _ if self.frame.yields => CodeKind::Generator,
            _ => CodeKind::Function,
        }
    }

    fn local(&self, id: VariableId, is_unbound_first: bool) -> Local {
        let (variable, register) = (&self.scopes[id], self.registers[&id]);
        let is_initialised =
            is_unbound_first || variable.is_captured || register < self.first_variable;
        Local { name: variable.name.clone(), register, is_initialised }
    }

    /// The code, but for its `captures`, which are the business of the enclosing unit.
    fn finish(mut self) -> Result<Code, Diagnostic> {
        let span = self.header.span;
        self.emit(Op::ReturnNone, span);
        self.check_size(span);
        if let Some(error) = self.error {
            return Err(error);
        }
        let variables = self.frame.variables.iter().chain(&self.frame.free);
        self.comprehension_locals.reverse();
        let (prologue, kind) = (self.prologue(), self.kind());
        let is_checked = |id| self.checked.binary_search(&self.registers[id]).is_ok();
        let locals = variables.map(|id| self.local(*id, self.frame.is_inspected || is_checked(id)));
        let locals = locals.collect();
        let Assembled { ops, spans, bound, entry, registers, protected, handling } =
            self.asm.finish(prologue, span);
        let Header { name, qualified_name, doc, signature, .. } = self.header;
        Ok(Code {
            kind,
            name,
            qualified_name,
            doc,
            source: self.source.clone(),
            span,
            signature,
            registers,
            first_captured: self.first_captured,
            captures: Vec::new(),
            entry,
            ops,
            spans,
            constants: self.pools.constants,
            globals: self.pools.globals,
            sites: self.pools.sites,
            children: self.children,
            commands: self.commands,
            locals,
            comprehension_locals: self.comprehension_locals,
            bound,
            protected,
            handling,
        })
    }
}
