//! What each name means where it is written: a global, a variable of some function or
//! comprehension, or an attribute of the class being defined.

mod collect;
mod resolve;

use std::any::TypeId;
use std::ops::Index;

use indexmap::{IndexMap, IndexSet};
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::Name;
use super::misuse::Declaration;
use crate::source::{Diagnostic, Span};
use crate::syntax::ast::{ClassDef, Comprehension, Expr, FunctionDef, Stmt, TypeParam};
use collect::Collector;
pub use collect::{bound_by, value_of};

/// The variable through which methods see their class.
pub const CLASS_CELL: &str = "__class__";

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct ScopeId(usize);

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct VariableId(usize);

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ScopeKind {
    Module,
    /// The text given to `eval`, whose variables are those of its caller.
    Expression,
    Class,
    Function,
    Generator,
    /// These four run in the frame of the scope around them.
    TypeParameters,
    ListComprehension,
    SetComprehension,
    DictComprehension,
}

impl ScopeKind {
    fn is_inlined(self) -> bool {
        matches!(
            self,
            Self::TypeParameters
                | Self::ListComprehension
                | Self::SetComprehension
                | Self::DictComprehension
        )
    }

    /// CPython's name for this kind of comprehension, if it is one.
    fn comprehension(self) -> Option<&'static str> {
        match self {
            Self::Generator => Some("generator expression"),
            Self::ListComprehension => Some("list comprehension"),
            Self::SetComprehension => Some("set comprehension"),
            Self::DictComprehension => Some("dict comprehension"),
            _ => None,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Binding {
    #[default]
    Global,
    Variable(VariableId),
    ClassAttribute,
}

pub struct Variable {
    pub name: Name,
    /// An inner function uses it, so it lives in a cell.
    pub is_captured: bool,
    /// `del` or the end of an `except` clause may unbind it.
    pub is_deleted: bool,
    /// `:=` may change it in the middle of an expression.
    pub is_volatile: bool,
}

pub struct Scope {
    pub kind: ScopeKind,
    /// Its own variables, in the order they first appear.
    pub variables: Vec<VariableId>,
    /// The variables of outer functions that it, or a function inside it, uses.
    pub free: IndexSet<VariableId, FxBuildHasher>,
    pub yields: bool,
    /// It names a built-in that can read any of its variables, such as `eval`.
    pub is_inspected: bool,
    parent: Option<ScopeId>,
    /// The innermost class, whose name prefixes private names.
    class: Option<Name>,
    symbols: IndexMap<Name, Symbol, FxBuildHasher>,
}

/// What one scope does with a name.
#[derive(Clone, Copy, Default)]
struct Symbol {
    is_read: bool,
    is_parameter: bool,
    is_assigned: bool,
    is_imported: bool,
    is_deleted: bool,
    is_volatile: bool,
    declaration: Option<(Declaration, Span)>,
    binding: Binding,
}

impl Symbol {
    fn is_local(&self) -> bool {
        self.declaration.is_none() && (self.is_parameter || self.is_assigned || self.is_imported)
    }
}

#[derive(Default)]
pub struct Scopes {
    /// A scope comes after its parent.
    scopes: Vec<Scope>,
    variables: Vec<Variable>,
    opened_by: FxHashMap<NodeId, ScopeId>,
    pub are_watched: bool,
}

/// A node that opens a scope: `def` or `class`, their type parameters, a lambda or a
/// comprehension.
pub trait Opener: Sized + 'static {
    fn id(&self) -> NodeId {
        (TypeId::of::<Self>(), std::ptr::from_ref(self).addr())
    }
}

/// The type tells a node from its first field, which has the same address.
type NodeId = (TypeId, usize);

impl Opener for FunctionDef {}
impl Opener for ClassDef {}
impl Opener for Vec<TypeParam> {}
impl Opener for Comprehension {}
/// A lambda.
impl Opener for Expr {}

impl Scopes {
    pub const OUTERMOST: ScopeId = ScopeId(0);

    /// A watcher can read any variable at any statement.
    pub fn watch(&mut self) {
        self.are_watched = true;
        self.scopes.iter_mut().for_each(|scope| scope.is_inspected = true);
    }

    pub fn of_module(body: &[Stmt]) -> Result<Self, Diagnostic> {
        let mut collector = Collector::new(ScopeKind::Module, &[]);
        collector.block(body)?;
        collector.finish().resolve()
    }

    pub fn of_expression(value: &Expr, locals: &[Name]) -> Result<Self, Diagnostic> {
        let mut collector = Collector::new(ScopeKind::Expression, locals);
        collector.expr(value)?;
        collector.finish().resolve()
    }

    pub fn opened_by(&self, node: &impl Opener) -> ScopeId {
        self.opened_by[&node.id()]
    }
}

impl Scope {
    /// The meaning of a name that is already mangled.
    pub fn binding(&self, name: &str) -> Binding {
        self.symbols.get(name).map(|symbol| symbol.binding).unwrap_or_default()
    }

    /// Inside `class Pile`, `__contenu` stands for `_Pile__contenu`.
    pub fn mangle(&self, name: &Name) -> Name {
        let is_private = name.starts_with("__") && !name.ends_with("__") && !name.contains('.');
        match self.class.as_deref().map(|class| class.trim_start_matches('_')) {
            Some(class) if is_private && !class.is_empty() => format!("_{class}{name}").into(),
            _ => name.clone(),
        }
    }
}

impl Index<ScopeId> for Scopes {
    type Output = Scope;

    fn index(&self, id: ScopeId) -> &Scope {
        &self.scopes[id.0]
    }
}

impl Index<VariableId> for Scopes {
    type Output = Variable;

    fn index(&self, id: VariableId) -> &Variable {
        &self.variables[id.0]
    }
}
