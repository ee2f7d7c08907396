//! The operation that failed: the values that the machine noted, paired with their expressions.

use super::case::Case;
use super::operand::Operand;
use crate::runtime::{Access, BinaryOp, Complaint, Fault, Value};
use crate::syntax::ast::{Argument, Expr, ExprKind, StmtKind};

pub struct Call<'a> {
    pub callee: Operand<'a>,
    /// The object before the dot, if it was passed to its method.
    pub receiver: Option<Operand<'a>>,
    pub arguments: Vec<Operand<'a>>,
    /// The name of the function, the method or the verb.
    pub name: &'a str,
    /// Whether all the arguments are given by position, one by one.
    pub is_plain: bool,
}

impl<'a> Case<'a> {
    pub fn operand(&self, value: Value, expr: Option<&'a Expr>) -> Operand<'a> {
        let written = expr.map(|expr| self.unit.written(self.as_run(expr)));
        Operand { vm: self.vm, value, written }
    }

    fn expr_kind(&self) -> Option<&'a ExprKind> {
        Some(&self.expr()?.kind)
    }

    /// The operator as it is written, in `a + b` or in `a += b`.
    pub fn binary_op(&self) -> Option<BinaryOp> {
        match (self.expr_kind(), self.statement()?) {
            (Some(ExprKind::Binary { op, .. }), _) | (None, StmtKind::AugAssign { op, .. }) => {
                Some(*op)
            }
            _ => None,
        }
    }

    /// The two sides of an operator or of a comparison.
    pub fn operands(&self) -> Option<(Operand<'a>, Operand<'a>)> {
        let Some(&Fault::Operator { left, right }) = self.fault() else { return None };
        let sides = match (self.expr_kind(), self.statement()) {
            (Some(ExprKind::Binary { left, right, .. }), _) => Some((&**left, &**right)),
            (Some(ExprKind::Compare { first, rest }), _) if let [(_, second)] = &**rest => {
                Some((&**first, second))
            }
            (None, Some(StmtKind::AugAssign { target, value, .. })) => Some((target, value)),
            _ => None,
        };
        let (first, second) = sides.unzip();
        Some((self.operand(left, first), self.operand(right, second)))
    }

    /// A container, and its index or its key.
    pub fn item(&self) -> Option<(Operand<'a>, Operand<'a>)> {
        let Some(&Fault::Item { container, index }) = self.fault() else { return None };
        let (first, second) = match self.expr_kind() {
            Some(ExprKind::Subscript { object, index }) => (Some(&**object), Some(&**index)),
            _ => (None, None),
        };
        Some((self.operand(container, first), self.operand(index, second)))
    }

    /// A container that takes no brackets, its index, and what was tried.
    pub fn unindexable(&self) -> Option<(Operand<'a>, Operand<'a>, Access)> {
        let (container, index) = self.item()?;
        match *self.complaint()? {
            Complaint::NoItems { access, .. } => Some((container, index, access)),
            Complaint::ClassWithoutItems(_) => Some((container, index, Access::Read)),
            _ => None,
        }
    }

    /// An object, and the attribute that it lacks.
    pub fn missing_attribute(&self) -> Option<(Operand<'a>, &'a str)> {
        let Some(Fault::Attribute { object, name }) = self.fault() else { return None };
        let (Complaint::NoAttribute { name: missing, .. }
        | Complaint::NoRoomForAttribute { name: missing, .. }
        | Complaint::NoExport { name: missing, .. }) = self.complaint()?
        else {
            return None;
        };
        let expr = match self.expr_kind() {
            Some(ExprKind::Attribute { object, .. }) => Some(&**object),
            _ => None,
        };
        (missing == name).then(|| (self.operand(*object, expr), &**name))
    }

    /// What a loop goes through, or what is being unpacked.
    pub fn iterated(&self) -> Option<Operand<'a>> {
        let Some(&Fault::Iteration(value)) = self.fault() else { return None };
        let expr = match (self.complaint()?, self.statement()) {
            (Complaint::NotIterable(_), _) => self.expr(),
            (_, Some(StmtKind::Assign { targets, value }))
                if targets.iter().any(|target| target.span == self.step.span) =>
            {
                Some(value)
            }
            _ => None,
        };
        Some(self.operand(value, expr))
    }

    pub fn call(&self) -> Option<Call<'a>> {
        let Some(Fault::Call { callee, args: values }) = self.fault() else { return None };
        let written = self.written()?;
        let function = match &written.expr.kind {
            ExprKind::Call { callee, .. } => Some(&**callee),
            ExprKind::Command(_) => None,
            _ => return None,
        };
        let args = written.arguments();
        let is_spread =
            |it: &Argument| matches!(it, Argument::Spread(_) | Argument::SpreadKeywords(_));
        let is_aligned = !args.iter().any(is_spread);
        let (receiver, values) = match (function.map(|it| &it.kind), &**values) {
            (Some(ExprKind::Attribute { object, .. }), [first, rest @ ..])
                if is_aligned && rest.len() == args.len() =>
            {
                (Some(self.operand(*first, Some(object))), rest)
            }
            (_, values) => (None, values),
        };
        let expr = |at: usize| args.get(at).filter(|_| is_aligned).map(Argument::value);
        let arguments = values.iter().enumerate().map(|(at, &it)| self.operand(it, expr(at)));
        Some(Call {
            callee: self.operand(*callee, function),
            receiver,
            arguments: arguments.collect(),
            name: written.called_name().unwrap_or("cette fonction"),
            is_plain: args.iter().all(|argument| matches!(argument, Argument::Positional(_))),
        })
    }

    /// The argument that a built-in refused for its type.
    pub fn refused_argument(&self) -> Option<(Call<'a>, Operand<'a>)> {
        let (call, class) = (self.call()?, self.complaint()?.refused()?);
        let refused = call.arguments.iter().copied().find(|argument| argument.class() == class)?;
        self.vm.is_callable(call.callee.value).then_some((call, refused))
    }

    /// A call of what is no function.
    pub fn impossible_call(&self) -> Option<Call<'a>> {
        self.call().filter(|call| !self.vm.is_callable(call.callee.value))
    }

    /// The operands whose type is to blame.
    pub fn suspects(&self) -> Vec<Operand<'a>> {
        use Complaint::*;
        let sides = match (self.complaint(), self.operands(), self.item()) {
            (Some(NotAContainer(_) | NotIterable(_)), Some((_, right)), _) => vec![right],
            (Some(NotASubstring(_)), Some((left, _)), _) => vec![left],
            (
                Some(Operands { .. } | Concatenation { .. } | Repetition { .. } | Unordered { .. }),
                Some((left, right)),
                _,
            ) => vec![left, right],
            (Some(IndexType { .. }), _, Some((_, index))) => vec![index],
            (Some(NotIterable(_) | NotUnpackable(_)), ..) => Vec::from_iter(self.iterated()),
            _ => Vec::new(),
        };
        let others = [
            self.unindexable().map(|(container, ..)| container),
            self.missing_attribute().map(|(object, _)| object),
            self.refused_argument().map(|(_, argument)| argument),
            self.impossible_call().map(|call| call.callee),
        ];
        sides.into_iter().chain(others.into_iter().flatten()).collect()
    }
}
