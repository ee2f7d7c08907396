//! The user's code as trees. Compiled code keeps none, so a source is parsed again on demand.

use std::cell::OnceCell;
use std::rc::Rc;

use crate::runtime::{Complaint, Exception, Vm};
use crate::shell::{Commands, Language};
use crate::source::{SourceFile, Span, abridge};
use crate::syntax::ast::{Argument, Block, Expr, ExprKind, FunctionDef, Literal, Stmt, StmtKind};
use crate::syntax::{self, Dialect, Node};

/// How many entries of the prompt a hint may look back on.
const MAX_RECALLED: usize = 50;

/// The sources that an error went through, and the latest that the shell has run, latest first.
pub struct Program {
    units: Vec<Unit>,
}

pub struct Unit {
    pub source: Rc<SourceFile>,
    /// `None` for plain Python.
    pub commands: Option<Commands>,
    /// Whether its variables are those of the prompt.
    pub is_main: bool,
    tree: OnceCell<Block>,
}

/// What a shell has run, oldest first.
pub type History = [(Rc<SourceFile>, Language)];

impl Program {
    pub fn new(vm: &Vm, history: &History, exception: &Exception) -> Self {
        let called = match &exception.complaint {
            Some(Complaint::Arguments { function, .. }) => Some(function),
            _ => None,
        };
        let mut involved: Vec<&Rc<SourceFile>> = Vec::new();
        for code in exception.steps.iter().map(|step| &step.code).chain(called) {
            if !involved.iter().any(|source| Rc::ptr_eq(source, &code.source)) {
                involved.push(&code.source);
            }
        }
        let unit = |source: &Rc<SourceFile>, language: Option<Language>| Unit {
            source: Rc::clone(source),
            commands: (language == Some(Language::Commands)).then(|| Commands::of(vm)),
            is_main: language.is_some(),
            tree: OnceCell::new(),
        };
        let mut units = Vec::new();
        for (age, (source, language)) in history.iter().rev().enumerate() {
            let rank = involved.iter().position(|other| Rc::ptr_eq(other, source));
            if rank.map(|rank| involved.swap_remove(rank)).is_some() || age < MAX_RECALLED {
                units.push(unit(source, Some(*language)));
            }
        }
        units.extend(involved.into_iter().map(|module| unit(module, None)));
        Self { units }
    }

    pub fn unit(&self, source: &Rc<SourceFile>) -> Option<&Unit> {
        self.units.iter().find(|unit| Rc::ptr_eq(&unit.source, source))
    }

    /// The sources that ran before `unit` among the same variables, latest first.
    pub fn before<'a>(&'a self, unit: &'a Unit) -> impl Iterator<Item = &'a Unit> {
        let earlier = self.units.iter().skip_while(|other| !std::ptr::eq(*other, unit));
        earlier.skip(1).filter(|other| other.is_main && unit.is_main)
    }

    /// All the sources that share the variables of `unit`, latest first.
    pub fn around<'a>(&'a self, unit: &'a Unit) -> impl Iterator<Item = &'a Unit> {
        let shares =
            move |other: &&Unit| other.is_main && unit.is_main || std::ptr::eq(*other, unit);
        self.units.iter().filter(shares)
    }
}

impl Unit {
    pub fn body(&self) -> &[Stmt] {
        self.tree.get_or_init(|| {
            let dialect =
                self.commands.as_ref().map_or(Dialect::Python, |it| Dialect::Commands(it));
            syntax::parse(&self.source.text, dialect).map(|parsed| parsed.body).unwrap_or_default()
        })
    }

    pub fn nodes(&self) -> impl Iterator<Item = Node<'_>> {
        self.body().iter().flat_map(|stmt| Node::Stmt(stmt).descendants())
    }

    pub fn definitions(&self) -> impl Iterator<Item = (&Stmt, &FunctionDef)> {
        self.nodes().filter_map(Node::stmt).filter_map(|stmt| Some((stmt, definition(stmt)?)))
    }

    /// The `def` that compiled to code with this span.
    pub fn definition_at(&self, span: Span) -> Option<(&Stmt, &FunctionDef)> {
        self.definitions().find(|(stmt, _)| stmt.span == span)
    }

    pub fn line(&self, span: Span) -> usize {
        self.source.line(span).number
    }

    pub fn written<'a>(&'a self, expr: &'a Expr) -> Written<'a> {
        Written { unit: self, expr }
    }
}

pub fn definition(stmt: &Stmt) -> Option<&FunctionDef> {
    if let StmtKind::Def(def) = &stmt.kind { Some(def) } else { None }
}

/// An expression, with the source that spells it.
#[derive(Clone, Copy)]
pub struct Written<'a> {
    pub unit: &'a Unit,
    pub expr: &'a Expr,
}

impl<'a> Written<'a> {
    /// Short enough to be quoted.
    pub fn text(self) -> String {
        abridge(self.unit.source.excerpt(self.expr.span))
    }

    /// Whether `other` is spelt the same.
    pub fn repeats(self, other: Written) -> bool {
        self.unit.source.excerpt(self.expr.span) == other.unit.source.excerpt(other.expr.span)
    }

    pub fn literal(self) -> Option<&'a Literal> {
        match &self.expr.kind {
            ExprKind::Literal(literal) => Some(literal),
            ExprKind::Unary { operand, .. } if let ExprKind::Literal(it) = &operand.kind => {
                Some(it)
            }
            _ => None,
        }
    }

    /// `a`, `a.b.c`.
    pub fn dotted_name(self) -> Option<String> {
        let (mut parts, mut expr) = (Vec::new(), self.expr);
        while let ExprKind::Attribute { object, name } = &expr.kind {
            parts.push(&**name);
            expr = object;
        }
        parts.push(expr.as_name()?);
        parts.reverse();
        Some(parts.join("."))
    }

    /// `f` in `f`, and in `a.f`.
    pub fn last_name(self) -> Option<&'a str> {
        match &self.expr.kind {
            ExprKind::Name(name) | ExprKind::Attribute { name, .. } => Some(name),
            _ => None,
        }
    }

    /// The name of the function, method or verb that it calls.
    pub fn called_name(self) -> Option<&'a str> {
        match &self.expr.kind {
            ExprKind::Call { callee, .. } => self.unit.written(callee).last_name(),
            ExprKind::Command(command) => Some(&command.verb),
            _ => None,
        }
    }

    /// Those of a call or of a command.
    pub fn arguments(self) -> &'a [Argument] {
        match &self.expr.kind {
            ExprKind::Call { args, .. } => args,
            ExprKind::Command(command) => &command.args,
            _ => &[],
        }
    }

    pub fn argument_texts(self) -> Vec<String> {
        self.arguments().iter().map(|argument| self.unit.written(argument.value()).text()).collect()
    }
}
