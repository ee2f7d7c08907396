//! Calls, each in the cheapest form that its arguments allow.

use rustc_hash::FxHashSet;

use super::Unit;
use super::variables::Place;
use crate::compile::misuse::Misuse;
use crate::compile::scope::{CLASS_CELL, ScopeKind, value_of};
use crate::compile::{CallStyle, Constant, Literal, Name, Op, Reg, fold};
use crate::source::Span;
use crate::syntax::ast::{Argument, Expr, ExprKind};

impl Unit<'_> {
    /// The register for a callee: the top one, since the call overwrites all those above it.
    pub(super) fn callee_for(&mut self, dst: Reg) -> Reg {
        let is_top = dst.after(1) == self.asm.next_register();
        if is_top && self.is_temporary(dst) { dst } else { self.asm.register() }
    }

    pub(super) fn call(&mut self, function: &Expr, args: &[Argument], dst: Reg, span: Span) {
        let callee = self.callee_for(dst);
        let is_spread = |arg| matches!(arg, &Argument::Spread(_) | &Argument::SpreadKeywords(_));
        if args.iter().any(is_spread) || !(args.len() <= 4 || self.asm.has_room_for(args.len())) {
            self.expr(function, callee);
            return self.spread_call(callee, args, CallStyle::Python, dst, span);
        }
        let (count, keywords) = (args.len() as u16, self.keywords(args));
        let op = match &function.kind {
            _ if !keywords.is_empty() => {
                let is_method = self.load_callee(function, callee);
                let names = keywords.into_iter().map(|it| Constant::Literal(Literal::Str(it)));
                let names = self.pools.constant(Constant::Tuple(names.collect()));
                Op::CallKeywords { dst, callee, count: count + u16::from(is_method), names }
            }
            ExprKind::Name(name) if args.is_empty() && self.is_implicit_super(name) => {
                self.expr(function, callee);
                self.push_super_arguments(span);
                Op::Call { dst, callee, count: 2 }
            }
            ExprKind::Name(name)
                if let Place::Global(name) = self.place(name)
                    && args.iter().all(|arg| self.is_inert(value_of(arg))) =>
            {
                Op::CallGlobal { dst, callee, count, global: self.read_global(&name) }
            }
            _ => match self.load_callee(function, callee) {
                true => Op::CallMethod { dst, callee, count },
                false => Op::Call { dst, callee, count },
            },
        };
        match args {
            [Argument::Positional(argument)] => self.push_sole_argument(argument),
            _ => args.iter().for_each(|arg| _ = self.push(value_of(arg))),
        }
        self.emit(op, span);
    }

    /// Says whether it is an attribute, whose receiver takes the register after `callee`.
    fn load_callee(&mut self, function: &Expr, callee: Reg) -> bool {
        let ExprKind::Attribute { object, name } = &function.kind else {
            self.expr(function, callee);
            return false;
        };
        let (name, loaded) = (self.site(name), self.asm.label());
        let object = match &object.kind {
            ExprKind::Call { callee: maker, args }
                if let ExprKind::Name(maker_name) = &maker.kind
                    && args.is_empty()
                    && self.is_implicit_super(maker_name) =>
            {
                self.scoped(|this| {
                    this.expr(maker, callee);
                    this.push_super_arguments(object.span);
                    let name = this.pools.site(this.pools.sites[name.0 as usize].clone());
                    this.emit(Op::LoadInherited { callee, name, to: loaded }, function.span);
                    this.emit(Op::Call { dst: callee, callee, count: 2 }, object.span);
                });
                callee
            }
            _ => self.operand_for(object, callee),
        };
        self.asm.register();
        self.emit(Op::LoadMethod { callee, object, name }, function.span);
        self.asm.place(loaded);
        true
    }

    /// The names of the keyword arguments, which must differ.
    fn keywords(&mut self, args: &[Argument]) -> Vec<Name> {
        let mut seen = FxHashSet::default();
        let mut names = Vec::new();
        for arg in args {
            if let Argument::Keyword(name, value) = arg {
                if !seen.insert(name) {
                    self.refuse(Misuse::RepeatedKeyword(name.clone()), value.span);
                }
                names.push(name.clone());
            }
        }
        names
    }

    /// Whether computing `expr` can neither fail nor run any code.
    fn is_inert(&self, expr: &Expr) -> bool {
        match &expr.kind {
            ExprKind::Name(name) => matches!(
                self.place(name),
                Place::Register(reg, variable) if self.is_surely_bound(reg, variable)
            ),
            _ => fold::constant(expr).is_some(),
        }
    }

    fn is_implicit_super(&self, name: &Name) -> bool {
        &**name == "super"
            && self.frame.kind == ScopeKind::Function
            && self.header.signature.positional > 0
            && matches!(self.place(name), Place::Global(_))
            && matches!(self.place(&CLASS_CELL.into()), Place::Cell(..))
    }

    /// In a method, `super()` stands for `super(__class__, self)`.
    fn push_super_arguments(&mut self, span: Span) {
        let [class, receiver] = [(); 2].map(|()| self.asm.register());
        self.load(&CLASS_CELL.into(), class, span);
        // A comprehension may hide the parameter, or not know of it.
        let scope = std::mem::replace(&mut self.scope, self.frame);
        self.load(&self.header.signature.names[0].clone(), receiver, span);
        self.scope = scope;
    }

    /// Calls what the top register `callee` holds, with its arguments in a list and a dict.
    pub(super) fn spread_call(
        &mut self,
        callee: Reg,
        args: &[Argument],
        style: CallStyle,
        dst: Reg,
        span: Span,
    ) {
        let list = self.asm.register();
        self.empty_list(list, span);
        let mut named = Vec::new();
        for arg in args {
            match arg {
                Argument::Positional(value) => self.add_item(list, value),
                Argument::Spread(values) => self.add_all(list, values),
                Argument::Keyword(..) | Argument::SpreadKeywords(_) => named.push(arg),
            }
        }
        self.keywords(args);
        let keywords = self.asm.register();
        if named.is_empty() {
            self.emit(Op::LoadNone { dst: keywords }, span);
        } else {
            self.emit(Op::BuildDict { dst: keywords }, span);
        }
        for arg in named {
            let src = self.scoped(|this| this.keyword_dict(arg));
            self.emit(Op::MergeKeywords { keywords, src, callee }, span);
        }
        self.emit(Op::CallSpread { dst, callee, style }, span);
    }

    /// `**options` as it is, or `name=value` as a dict, so that merging finds any repeat.
    fn keyword_dict(&mut self, arg: &Argument) -> Reg {
        let Argument::Keyword(name, value) = arg else { return self.operand(value_of(arg)) };
        let (src, dict) = (self.operand(value), self.asm.register());
        self.emit(Op::BuildDict { dst: dict }, value.span);
        self.set_entry(dict, name.clone(), src, value.span);
        dict
    }
}
