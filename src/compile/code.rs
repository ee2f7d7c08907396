//! A compiled function, class body or module, before the runtime links it.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use super::{Label, Literal, Name, Op, Reg};
use crate::source::{SourceFile, Span};

#[derive(Debug)]
pub struct Code {
    pub kind: CodeKind,
    /// `f`, `<lambda>`, `<module>`.
    pub name: Name,
    /// `File.enfiler`, `f.<locals>.g`.
    pub qualified_name: Name,
    pub doc: Option<Rc<str>>,
    pub source: Rc<SourceFile>,
    /// The whole definition.
    pub span: Span,
    pub signature: Signature,
    /// How many registers a frame needs. A call does not clear them: the code unbinds the locals
    /// that it might read before it writes them.
    pub registers: u16,
    /// Where the cells of a closure go: the same number of registers from this one.
    pub first_captured: Reg,
    /// The registers, in the enclosing code, of the cells that a closure takes with it.
    pub captures: Vec<Reg>,
    pub entry: Label,
    pub ops: Vec<Op>,
    /// For each op, what to underline if it fails.
    pub spans: Vec<Span>,
    pub constants: Vec<Constant>,
    /// Indexed by [`GlobalId`](super::GlobalId).
    pub globals: Vec<Name>,
    /// Indexed by [`SiteId`](super::SiteId): one per op, since each has its own inline cache.
    pub sites: Vec<Name>,
    pub children: Vec<Rc<Code>>,
    pub locals: Vec<Local>,
    /// Each command, with its positional arguments, for a verb that shows how they were written.
    pub commands: Vec<(Span, Vec<Span>)>,
    /// The variables of its comprehensions, outermost first, each with the ops that can see it.
    pub comprehension_locals: Vec<(Range<Label>, Local)>,
    /// From each of these ops on, a bit for each of the first registers that is surely bound.
    pub bound: Vec<(Label, u64)>,
    /// Runs of protected ops, in order and apart, each with the op that handles what they raise.
    pub protected: Vec<(Region, Label)>,
    /// Runs of ops inside handlers, in order. A run is listed once for each handler around it,
    /// innermost first.
    pub handling: Vec<Region>,
}

impl Code {
    pub(super) const DEFERRED: &str = "<expression>";

    /// Whether it is what a command has been given uncomputed: the `f(x)` of `trace f(x)`.
    pub fn is_deferred(&self) -> bool {
        &*self.name == Self::DEFERRED
    }

    /// Whether it binds or deletes a global, or imports.
    pub fn changes_its_module(&self) -> bool {
        let changes = |op: &Op| {
            matches!(op, Op::StoreGlobal { .. } | Op::DeleteGlobal { .. } | Op::Import { .. })
        };
        self.ops.iter().any(changes)
    }

    /// Whether it, or a function inside it, may assign a variable of an enclosing function.
    pub fn changes_its_closure(&self) -> bool {
        let stores = |code: &Self| code.ops.iter().any(|op| matches!(op, Op::StoreCell { .. }));
        !self.captures.is_empty()
            && (stores(self) || self.children.iter().any(|it| it.changes_its_closure()))
    }

    /// Where what the op `at` raises is written, and the op that handles it.
    pub fn handler_at(&self, at: Label) -> Option<(Reg, Label)> {
        let next = self.protected.partition_point(|(region, _)| region.end <= at);
        let &(region, handler) = self.protected.get(next)?;
        (region.start <= at).then_some((region.exception, handler))
    }

    /// The registers of the exceptions being handled at the op `at`, innermost first. That of a
    /// `finally` body may hold something else.
    pub fn handled_at(&self, at: Label) -> impl Iterator<Item = Reg> {
        let next = self.handling.partition_point(|region| region.end <= at);
        let regions = self.handling[next..].iter().take_while(move |region| region.start <= at);
        regions.map(|region| region.exception)
    }

    /// For a class body, the attributes that its methods assign on `self`.
    pub fn attributes_of_self(&self) -> BTreeSet<&Name> {
        let takes_self =
            |code: &&Rc<Code>| code.signature.names.first().is_some_and(|name| &**name == "self");
        let assigned = self.children.iter().filter(takes_self).flat_map(|method| {
            method.ops.iter().filter_map(|op| match *op {
                Op::SetAttr { object: Reg::FIRST, name, .. } => method.sites.get(name.0 as usize),
                _ => None,
            })
        });
        assigned.collect()
    }

    pub fn is_past_prologue(&self, at: Label) -> bool {
        self.entry == Label(0) || at < self.entry
    }

    /// The variables that the op `at` can see, less those whose register may still hold what
    /// another call left there. One hides those of the same name before it.
    pub fn locals_at(&self, at: Label) -> impl Iterator<Item = &Local> {
        let inner = self.comprehension_locals.iter().filter(move |(ops, _)| ops.contains(&at));
        let known = &self.bound[..self.bound.partition_point(|&(from, _)| from <= at)];
        let bound = known.last().map_or(0, |&(_, bound)| bound);
        self.locals.iter().chain(inner.map(|(_, local)| local)).filter(move |local| {
            let bit = 1_u64.unbounded_shl(local.register.index() as u32);
            self.is_past_prologue(at) && (local.is_initialised || bound & bit != 0)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CodeKind {
    Module,
    ClassBody,
    Function,
    /// A call builds a generator, which starts at `entry` when it is first resumed.
    Generator,
}

/// Parameters fill the first registers: positional, keyword-only, `*args`, then `**options`.
#[derive(Debug, Default)]
pub struct Signature {
    /// Positional, then keyword-only.
    pub names: Vec<Name>,
    pub positional_only: usize,
    /// Includes the positional-only ones.
    pub positional: usize,
    pub rest: Option<Name>,
    pub keywords: Option<Name>,
    /// The indexes in `names` that have a default, in the order `MakeFunction` receives them.
    pub defaults: Vec<usize>,
    /// The source of each annotation, `return` included. Annotations are never evaluated.
    pub annotations: Vec<(Name, Span)>,
}

impl Signature {
    /// How many parameters there are, if they all are given by position.
    #[inline]
    pub fn plain_arity(&self) -> Option<u16> {
        let is_plain =
            self.positional == self.names.len() && self.rest.is_none() && self.keywords.is_none();
        is_plain.then_some(self.positional as u16)
    }
}

/// The ops `start..end`, and the register that holds their exception.
#[derive(Clone, Copy, Debug)]
pub struct Region {
    pub start: Label,
    pub end: Label,
    pub exception: Reg,
}

/// A named variable of a function, captured ones included. Its register may hold a cell.
#[derive(Debug)]
pub struct Local {
    pub name: Name,
    pub register: Reg,
    /// Its register is written before the code that can see it starts, if only to unbind it.
    pub is_initialised: bool,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    Literal(Literal),
    Tuple(Vec<Constant>),
    FrozenSet(Vec<Constant>),
}
