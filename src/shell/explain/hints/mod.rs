//! The likely cause of a run-time error and its mend, in French.
//!
//! The runtime records the operands of the operation that failed, and the source tells how the
//! author spelt them. Hints only read: they never run the user's code. Each answers `None` unless
//! what it says holds, since no hint is better than a wrong one.

mod attributes;
mod calls;
mod imports;
mod items;
mod names;
mod operand;
mod operators;
mod values;

use self::operand::Operand;
use super::is_users;
use crate::runtime::{ClassId, Code, Exception, Fault, ModuleId, Step, Value, Vm};
use crate::source::abridge;
use crate::syntax::ast::{Argument, Expr, ExprKind, StmtKind};
use crate::syntax::{self, Dialect};

pub fn hint(vm: &Vm, exception: Value, message: &str) -> Option<String> {
    let state = vm.state::<Exception>(exception)?;
    let step = state.steps.first().filter(|step| is_users(vm, step))?;
    let case = Case { vm, class: vm.class_of(exception), message, step, steps: &state.steps };
    let [first, second] = case.spellings();
    let operand = |value, text: &str| Operand::new(&case, value, text);
    let specific = match (&state.fault, case.class) {
        (Some(Fault::Raise), ClassId::ASSERTION_ERROR) => return values::assertion(&case),
        (Some(Fault::Raise), _) => return None,
        (_, ClassId::RECURSION_ERROR) => return calls::recursion(&case),
        (Some(Fault::Name(name)), ClassId::NAME_ERROR) => names::undefined(&case, name),
        (Some(Fault::Name(name)), ClassId::UNBOUND_LOCAL_ERROR) => {
            Some(names::unbound(&case, name))
        }
        (Some(Fault::Import(path)), ClassId::MODULE_NOT_FOUND_ERROR) => {
            Some(imports::missing_module(&case, path))
        }
        (
            Some(Fault::Attribute { object, name }),
            ClassId::ATTRIBUTE_ERROR | ClassId::IMPORT_ERROR,
        ) => attributes::missing(&case, &operand(*object, &first), name),
        (Some(Fault::Item { container, index }), _) => {
            items::hint(&case, &operand(*container, &first), &operand(*index, &second))
        }
        (Some(Fault::Operator { left, right }), _) => {
            operators::hint(&case, &operand(*left, &first), &operand(*right, &second))
        }
        (Some(Fault::Call { callee, args }), _) => {
            calls::hint(&case, &operand(*callee, &first), args)
        }
        (Some(Fault::Iteration(value)), _) => {
            items::iteration(&case, &operand(*value, &case.iterated()))
        }
        _ => None,
    };
    specific.or_else(|| values::from_message(&case))
}

pub fn uncalled(vm: &Vm, value: Value, step: &Step) -> Option<String> {
    let case = Case { vm, class: ClassId::TYPE_ERROR, message: "", step, steps: &[] };
    let is_named =
        matches!(case.expression()?.kind, ExprKind::Name(_) | ExprKind::Attribute { .. });
    Operand::new(&case, value, case.text()).uncalled().filter(|_| is_named)
}

/// An error, and what is known of its circumstances.
struct Case<'a> {
    vm: &'a Vm,
    class: ClassId,
    message: &'a str,
    /// Where it was raised.
    step: &'a Step,
    /// That step and the calls that led to it, innermost first.
    steps: &'a [Step],
}

impl<'a> Case<'a> {
    fn code(&self) -> &'a Code {
        &self.step.code
    }

    fn source(&self) -> &'a str {
        &self.code().source.text
    }

    /// The underlined text.
    fn text(&self) -> &'a str {
        self.code().source.excerpt(self.step.span)
    }

    /// The source after the underlined text.
    fn following(&self) -> &'a str {
        self.source().get(self.step.span.end as usize..).unwrap_or_default()
    }

    fn says(&self, words: &str) -> bool {
        self.message.contains(words)
    }

    /// The module whose code failed.
    fn module(&self) -> ModuleId {
        let file = &self.code().source.name;
        let stem = std::path::Path::new(file).file_stem().and_then(|stem| stem.to_str());
        stem.and_then(|stem| self.vm.imported(stem))
            .filter(|&module| self.vm.native_module(module).is_none())
            .unwrap_or(ModuleId::MAIN)
    }

    fn global(&self, name: &str) -> Option<Value> {
        self.vm.global(self.module(), name)
    }

    /// The underlined text as a tree. Its spans are one byte off, for a parenthesis that lets it
    /// span lines.
    fn expression(&self) -> Option<Expr> {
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
    fn spellings(&self) -> [String; 2] {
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
    fn arguments(&self) -> Vec<String> {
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
    fn iterated(&self) -> String {
        if !self.says("unpack") {
            return abridge(self.text());
        }
        let value =
            self.following().trim_start().strip_prefix('=').and_then(|rest| rest.lines().next());
        abridge(value.unwrap_or_default().trim())
    }

    /// What was last assigned to `variable`, in the lines above.
    fn last_assigned(&self, variable: &str) -> Option<&'a str> {
        let own =
            self.source().get(self.code().span.start as usize..self.step.span.start as usize)?;
        let above = &own[..own.rfind('\n')?];
        let assigned = |line: &'a str| {
            line.trim_start().strip_prefix(variable)?.trim_start().strip_prefix('=')
        };
        above.lines().rev().find_map(assigned).filter(|_| !variable.is_empty()).map(str::trim)
    }
}

fn suggest(meant: &str) -> String {
    format!("vouliez-vous écrire « {meant} » ?")
}

/// `1 élément`, `3 éléments`.
fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count > 1 { "s" } else { "" })
}

/// The first few of some names, for a sentence.
fn listed<S: AsRef<str>>(names: impl IntoIterator<Item = S>) -> String {
    const MAX_LISTED: usize = 12;
    let names: Vec<_> = names.into_iter().take(MAX_LISTED + 1).collect();
    let shown: Vec<_> = names.iter().take(MAX_LISTED).map(AsRef::as_ref).collect();
    shown.join(", ") + if names.len() > MAX_LISTED { "…" } else { "" }
}
