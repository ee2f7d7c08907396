//! The circumstances of an error: its place, and how the source spells what took part in it.

use std::cmp::Ordering;
use std::path::Path;
use std::rc::Rc;

use crate::runtime::{ClassId, Code, CodeKind, ModuleId, Step, Value, Vm};
use crate::source::{SourceFile, abridge};
use crate::syntax::ast::{Argument, Expr, ExprKind, StmtKind};
use crate::syntax::{self, Dialect};

/// An error, and what is known of its circumstances.
pub struct Case<'a> {
    pub vm: &'a Vm,
    pub class: ClassId,
    pub message: &'a str,
    /// Where it was raised.
    pub step: &'a Step,
    /// That step and the calls that led to it, innermost first.
    pub steps: &'a [Step],
    /// What the shell has run, oldest first.
    pub history: &'a [Rc<SourceFile>],
}

impl<'a> Case<'a> {
    pub fn code(&self) -> &'a Code {
        &self.step.code
    }

    pub fn source(&self) -> &'a str {
        &self.code().source.text
    }

    /// The underlined text.
    pub fn text(&self) -> &'a str {
        self.code().source.excerpt(self.step.span)
    }

    /// What stands before the underlined text, on its line.
    pub fn preceding(&self) -> &'a str {
        let line = self.code().source.line(self.step.span);
        self.source().get(line.start..self.step.span.start as usize).unwrap_or_default()
    }

    /// The source after the underlined text.
    pub fn following(&self) -> &'a str {
        self.source().get(self.step.span.end as usize..).unwrap_or_default()
    }

    pub fn says(&self, words: &str) -> bool {
        self.message.contains(words)
    }

    /// The module whose code failed.
    pub fn module(&self) -> ModuleId {
        let file = &self.code().source.name;
        let stem = Path::new(file).file_stem().and_then(|stem| stem.to_str());
        stem.and_then(|stem| self.vm.imported(stem))
            .filter(|&module| self.vm.native_module(module).is_none())
            .unwrap_or(ModuleId::MAIN)
    }

    pub fn global(&self, name: &str) -> Option<Value> {
        self.vm.global(self.module(), name)
    }

    /// The underlined text as a tree. Its spans are one byte off, for a parenthesis that lets it
    /// span lines.
    pub fn expression(&self) -> Option<Expr> {
        syntax::parse_expression(&format!("({})", self.text())).ok()
    }

    fn spelling(&self, part: &Expr) -> String {
        abridge(
            self.text()
                .get(part.span.start as usize - 1..part.span.end as usize - 1)
                .unwrap_or_default(),
        )
    }

    /// How the two operands are written: empty where the source does not tell.
    pub fn spellings(&self) -> [String; 2] {
        let both = |a: &Expr, b: &Expr| [self.spelling(a), self.spelling(b)];
        match self.expression().map(|expr| expr.kind) {
            Some(ExprKind::Binary { left, right, .. }) => both(&left, &right),
            Some(ExprKind::Compare { first, rest }) if rest.len() == 1 => both(&first, &rest[0].1),
            Some(ExprKind::Subscript { object, index }) => both(&object, &index),
            Some(
                ExprKind::Attribute { object: only, .. } | ExprKind::Call { callee: only, .. },
            ) => [self.spelling(&only), String::new()],
            Some(_) => Default::default(),
            None => self.assignment_sides().unwrap_or_default(),
        }
    }

    fn assignment_sides(&self) -> Option<[String; 2]> {
        match syntax::parse(self.text(), Dialect::Python).ok()?.body.pop()?.kind {
            StmtKind::AugAssign { target, value, .. } => {
                Some([target, value].map(|side| abridge(&self.text()[side.span.range()])))
            }
            _ => None,
        }
    }

    /// How the positional arguments of the underlined call are written.
    pub fn arguments(&self) -> Vec<String> {
        let Some(ExprKind::Call { args, .. }) = self.expression().map(|expr| expr.kind) else {
            return Vec::new();
        };
        let spelling = |argument: &Argument| match argument {
            Argument::Positional(value) => Some(self.spelling(value)),
            _ => None,
        };
        args.iter().map_while(spelling).collect()
    }

    /// How what is iterated is written. An unpacking underlines its targets instead.
    pub fn iterated(&self) -> String {
        if !self.says("unpack") {
            return abridge(self.text());
        }
        let value =
            self.following().trim_start().strip_prefix('=').and_then(|rest| rest.lines().next());
        abridge(value.unwrap_or_default().trim())
    }

    /// What was last assigned to `variable`, if the lines around leave no doubt.
    pub fn last_assigned(&self, variable: &str) -> Option<&'a str> {
        let (code, line) = (self.code(), self.code().source.line(self.step.span));
        let above = self.source().get(code.span.start as usize..line.start).unwrap_or_default();
        let below = self.source().get(line.start..code.span.end as usize).unwrap_or_default();
        let entries = self.history.iter().take_while(|entry| !Rc::ptr_eq(entry, &code.source));
        let earlier: Vec<_> = entries.filter(|_| code.kind == CodeKind::Module).collect();
        let earlier = earlier.into_iter().rev().flat_map(|entry| entry.text.lines().rev());
        let assignment = |line: &'a str| Some((margin(line), assigned(line, variable)?));
        let (depth, value) = above.lines().rev().chain(earlier).find_map(assignment)?;
        let is_sure = match depth.cmp(&margin(line.text)) {
            Ordering::Equal => true,
            // This line may be in a loop, which assigns the variable again further down.
            Ordering::Less => below.lines().find_map(assignment).is_none(),
            Ordering::Greater => false,
        };
        is_sure.then_some(value)
    }
}

fn margin(line: &str) -> usize {
    line.len() - line.trim_start().len()
}

/// The right-hand side, if `line` is an assignment to `variable`.
pub fn assigned<'a>(line: &'a str, variable: &str) -> Option<&'a str> {
    let value = line.trim_start().strip_prefix(variable)?.trim_start().strip_prefix('=')?;
    let value = value.split(" #").next()?.trim();
    (!variable.is_empty() && !value.starts_with('=')).then_some(value)
}
