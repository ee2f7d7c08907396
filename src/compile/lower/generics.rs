//! Type parameters and type aliases, which are calls to the `typing` module.

use super::Unit;
use crate::compile::scope::Opener;
use crate::compile::{Op, Reg};
use crate::source::Span;
use crate::syntax::ast::{TypeParam, TypeParamKind};

impl Unit<'_> {
    /// Runs `make`, which needs the last register, in the scope of the type parameters if there
    /// are any, and attaches them to what it builds.
    pub(super) fn generic(
        &mut self,
        node: &(impl Opener + AsRef<[TypeParam]>),
        dst: Reg,
        span: Span,
        make: impl FnOnce(&mut Self, Reg),
    ) {
        let params = node.as_ref();
        if params.is_empty() {
            return make(self, dst);
        }
        let outer = self.scope;
        self.enter(node, false, span);
        let callee = self.push_imported("typing", "_parameterize", span);
        let list = self.asm.register();
        self.emit(Op::BuildList { dst: list, first: list, count: 0 }, span);
        for param in params {
            self.scoped(|this| {
                let src = this.type_parameter(param);
                this.store(&param.name, src, span);
                this.emit(Op::Push { collection: list, src }, span);
            });
        }
        let made = self.asm.register();
        make(self, made);
        self.emit(Op::Call { dst, callee, count: 2 }, span);
        self.scope = outer;
    }

    fn type_parameter(&mut self, param: &TypeParam) -> Reg {
        let class = match param.kind {
            TypeParamKind::TypeVar => "_TypeVar",
            TypeParamKind::TypeVarTuple => "_TypeVarTuple",
            TypeParamKind::ParamSpec => "_ParamSpec",
        };
        let span = param.span;
        let callee = self.push_imported("typing", class, span);
        self.text(param.name.clone(), span);
        self.push_optional(param.bound.as_ref(), span);
        self.push_optional(param.default.as_ref(), span);
        self.emit(Op::Call { dst: callee, callee, count: 3 }, span);
        callee
    }

    /// Replaces the function that computes the value of an alias by that alias.
    pub(super) fn wrap_alias(&mut self, function: Reg, span: Span) {
        let callee = self.push_imported("typing", "_TypeAlias", span);
        self.push_copy(function, span);
        self.emit(Op::Call { dst: function, callee, count: 1 }, span);
    }
}
