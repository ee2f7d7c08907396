//! An error and its circumstances: what was objected to, and where that lies in the tree.

use std::path::Path;

use super::program::{Program, Unit, Written};
use crate::runtime::{
    Builtin, ClassId, Code, Complaint, Exception, Fault, ModuleId, Native, Step, Value, Vm,
};
use crate::shell::explain::is_users;
use crate::syntax::Node;
use crate::syntax::ast::{Expr, ExprKind, Stmt, StmtKind};

pub struct Case<'a> {
    pub vm: &'a Vm,
    pub class: ClassId,
    pub exception: &'a Exception,
    pub program: &'a Program,
    /// The innermost step in the user's code.
    pub step: &'a Step,
    pub unit: &'a Unit,
    /// The nodes around that place, innermost first.
    pub path: Vec<Node<'a>>,
}

impl<'a> Case<'a> {
    pub fn new(
        vm: &'a Vm,
        program: &'a Program,
        class: ClassId,
        exception: &'a Exception,
    ) -> Option<Self> {
        let step = exception.steps.iter().find(|step| is_users(vm, step))?;
        let unit = program.unit(&step.code.source)?;
        let mut case = Self { vm, class, exception, program, step, unit, path: Vec::new() };
        let holds =
            |node: &Node| node.span().start <= step.span.start && step.span.end <= node.span().end;
        let mut next = unit.body().iter().map(Node::Stmt).find(holds);
        while let Some(node) = next {
            let node = node.expr().map_or(node, |expr| Node::Expr(case.as_run(expr)));
            case.path.push(node);
            next = node.children().into_iter().find(holds);
        }
        case.path.reverse();
        Some(case)
    }

    /// Of the two readings of a command or of a bare word, the one that ran.
    pub fn as_run(&self, expr: &'a Expr) -> &'a Expr {
        let (name, python) = match &expr.kind {
            ExprKind::Command(command) => (&command.verb, command.python.as_ref()),
            ExprKind::Word { name, python, .. } => (name, python.as_deref()),
            _ => return expr,
        };
        python.filter(|_| self.is_bound(name)).unwrap_or(expr)
    }

    /// What went wrong inside a built-in module written in Python is not about this place.
    fn is_raised_here(&self) -> bool {
        std::ptr::eq(self.step, &self.exception.steps[0])
    }

    pub fn complaint(&self) -> Option<&'a Complaint> {
        self.exception.complaint.as_ref().filter(|_| self.is_raised_here())
    }

    pub fn fault(&self) -> Option<&'a Fault> {
        self.exception.fault.as_ref().filter(|_| self.is_raised_here())
    }

    pub fn code(&self) -> &'a Code {
        &self.step.code
    }

    /// The underlined expression.
    pub fn expr(&self) -> Option<&'a Expr> {
        self.path.first()?.expr().filter(|expr| expr.span == self.step.span)
    }

    pub fn written(&self) -> Option<Written<'a>> {
        Some(self.unit.written(self.expr()?))
    }

    /// The expressions around the place, itself included, innermost first.
    pub fn expressions(&self) -> impl Iterator<Item = Written<'a>> {
        self.path.iter().map_while(|node| Some(self.unit.written(node.expr()?)))
    }

    /// The expression that the underlined one is a part of.
    pub fn parent(&self) -> Option<&'a ExprKind> {
        Some(&self.path.get(1)?.expr()?.kind)
    }

    /// The statements around the place, innermost first.
    pub fn statements(&self) -> impl Iterator<Item = &'a Stmt> {
        self.path.iter().filter_map(|node| node.stmt())
    }

    pub fn statement(&self) -> Option<&'a StmtKind> {
        Some(&self.statements().next()?.kind)
    }

    /// Whether the underlined expression stands alone on its line.
    pub fn is_whole_statement(&self) -> bool {
        matches!(self.statement(), Some(StmtKind::Expr(expr)) if expr.span == self.step.span)
    }

    /// Whether the underlined expression is being called.
    pub fn is_called(&self) -> bool {
        let Some(ExprKind::Call { callee, .. }) = self.parent() else { return false };
        callee.span == self.step.span
    }

    /// The attribute that is asked of the underlined expression.
    pub fn asked_attribute(&self) -> Option<&'a str> {
        if let ExprKind::Attribute { name, .. } = self.parent()? { Some(name) } else { None }
    }

    /// Whether the run began at the prompt or in a script, where variables outlive a `charger`.
    pub fn is_at_prompt(&self) -> bool {
        let outermost = self.exception.steps.last().map(|step| &step.code.source);
        outermost.and_then(|it| self.program.unit(it)).is_some_and(|unit| unit.commands.is_some())
    }

    /// The name of a `NameError`.
    pub fn undefined(&self) -> Option<&'a str> {
        if let Complaint::Undefined(name) = self.complaint()? { Some(name) } else { None }
    }

    /// The module whose code failed.
    pub fn module(&self) -> ModuleId {
        let stem = Path::new(&self.unit.source.name).file_stem().and_then(|stem| stem.to_str());
        stem.and_then(|stem| self.vm.imported(stem))
            .filter(|&module| !self.unit.is_main && self.vm.native_module(module).is_none())
            .unwrap_or(ModuleId::MAIN)
    }

    pub fn global(&self, name: &str) -> Option<Value> {
        self.vm.global(self.module(), name)
    }

    pub fn globals(&self) -> impl Iterator<Item = (&'a str, Value)> + use<'a> {
        self.vm.globals(self.module()).map(|(name, value)| (&**name, value))
    }

    pub fn is_local(&self, name: &str) -> bool {
        has_local(self.code(), name)
    }

    /// Whether the user has a variable of this name.
    pub fn is_bound(&self, name: &str) -> bool {
        self.is_local(name) || self.global(name).is_some()
    }

    pub fn builtin(&self, name: &str) -> Option<Builtin> {
        self.vm.registry().builtin(name).filter(|_| !self.vm.is_withheld(name))
    }

    pub fn verb(&self, name: &str) -> Option<&'static Native> {
        self.builtin(name)?.as_verb()
    }

    pub fn class_name(&self, class: ClassId) -> &'a str {
        &self.vm[class].name
    }

    /// The functions that a class and its bases define in Python.
    pub fn methods(&self, class: ClassId) -> impl Iterator<Item = &'a Code> + use<'a> {
        let vm = self.vm;
        let members = vm.ancestry(class).flat_map(move |class| vm[class].attributes());
        members.filter_map(move |(_, member)| code_of(vm, member))
    }
}

pub fn code_of(vm: &Vm, value: Value) -> Option<&Code> {
    if let Value::Function(function) = value { Some(vm.code_of(function)) } else { None }
}

pub fn has_local(code: &Code, name: &str) -> bool {
    code.locals.iter().any(|local| &*local.name == name)
}

/// Whether its first parameter has one of the names that stand for the object.
pub fn takes_self(code: &Code) -> bool {
    matches!(code.signature.names.first().map(|it| &**it), Some("self" | "cls" | "this" | "soi"))
}

/// The class in whose body a function is written.
pub fn owner(code: &Code) -> Option<&str> {
    code.qualified_name.rsplit('.').nth(1).filter(|&owner| owner != "<locals>")
}
