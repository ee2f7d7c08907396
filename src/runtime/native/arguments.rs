//! Matching a call's arguments to a native's parameters.

use std::ops::Index;

use smallvec::SmallVec;

use super::{Binding, Native, ParamKind};
use crate::runtime::{
    CallStyle, Caller, ClassId, Complaint, Error, Name, NativeCall, Result, Value, Vm,
};

pub type Keyword = (Name, Value);

/// Arguments as they were written.
#[derive(Clone, Copy, Default)]
pub struct Call<'a> {
    pub positional: &'a [Value],
    pub keywords: &'a [Keyword],
    pub style: CallStyle,
}

impl<'a> Call<'a> {
    pub fn new(positional: &'a [Value]) -> Self {
        Self { positional, ..Self::default() }
    }
}

/// Arguments by parameter: `args[i]` for a required one, `args.get(i)` for any other.
pub struct Args<'a> {
    values: &'a [Value],
    /// What `*args` received.
    pub rest: &'a [Value],
    /// What `**options` received.
    pub keywords: &'a [Keyword],
    pub style: CallStyle,
    /// For [`Vm::call_then`].
    pub caller: Caller,
}

impl Args<'_> {
    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<Value> {
        self.values.get(index)?.bound()
    }

    /// As [`get`](Self::get), where `None` also counts as absent.
    pub fn given(&self, index: usize) -> Option<Value> {
        self.get(index).filter(|value| !value.is_none())
    }

    /// `*args` and `**options`, to be passed on.
    pub fn forwarded(&self) -> Call<'_> {
        Call { positional: self.rest, keywords: self.keywords, style: self.style }
    }
}

impl Index<usize> for Args<'_> {
    type Output = Value;

    #[inline(always)]
    fn index(&self, index: usize) -> &Value {
        &self.values[index]
    }
}

impl Vm {
    /// Runs a native. What it pins stays pinned for the caller to release.
    #[inline]
    pub(in crate::runtime) fn run_native(&mut self, native: &Native, call: Call) -> Result {
        self.run_native_for(Caller::Rust, native, call)
    }

    #[inline]
    pub(in crate::runtime) fn run_native_for(
        &mut self,
        caller: Caller,
        native: &Native,
        call: Call,
    ) -> Result {
        if let (Some(owner), Some(&receiver)) = (native.owner, call.positional.first())
            && !self.is_instance(receiver, owner)
        {
            return Err(self.foreign_receiver(native, owner, receiver));
        }
        let receivers = usize::from(native.binding != Binding::Function);
        let (least, most) = native.arity();
        let given = call.positional.len();
        if call.keywords.is_empty() && given >= least + receivers {
            let named = match most {
                Some(most) => (given <= most + receivers).then_some(given),
                None => native
                    .params
                    .iter()
                    .position(|p| p.kind == ParamKind::Rest)
                    .map(|n| n + receivers),
            };
            if let Some(named) = named {
                let (values, rest) = call.positional.split_at(named.min(given));
                return (native.run)(
                    self,
                    &Args { values, rest, keywords: &[], style: call.style, caller },
                );
            }
        }
        self.match_and_run(caller, native, receivers, call)
    }

    fn match_and_run(
        &mut self,
        caller: Caller,
        native: &Native,
        receivers: usize,
        call: Call,
    ) -> Result {
        let params = native.params;
        let has = |kind| params.iter().any(|param| param.kind == kind);
        let by_position = |kind| matches!(kind, ParamKind::Required | ParamKind::Optional);
        let named = receivers + params.iter().filter(|param| by_position(param.kind)).count();
        let (values, rest) = call.positional.split_at(named.min(call.positional.len()));
        if values.len() < receivers
            || (native.convention.refuses_keywords() && !call.keywords.is_empty())
            || (!rest.is_empty() && !has(ParamKind::Rest))
        {
            return Err(self.arity_error(native, call));
        }
        let mut values = SmallVec::<[Value; 8]>::from_slice(values);
        values.resize(receivers + params.len(), Value::Unbound);
        let mut keywords = Vec::new();
        for (name, value) in call.keywords {
            let by_name = |kind| by_position(kind) || kind == ParamKind::KeywordOnly;
            match params.iter().position(|param| param.name == &**name && by_name(param.kind)) {
                Some(at) if values[receivers + at].is_unbound() => values[receivers + at] = *value,
                Some(at) => {
                    return Err(Error::type_error(format!(
                        "argument for {}() given by name ('{name}') and position ({})",
                        native.name,
                        at + 1
                    )));
                }
                None if has(ParamKind::Keywords) => keywords.push((Name::clone(name), *value)),
                None => {
                    let (function, keyword) = (native.name, Name::clone(name));
                    return Err(Complaint::NativeKeyword { function, keyword }.into());
                }
            }
        }
        let mut filled = params.iter().zip(&values[receivers..]);
        if filled.any(|(param, value)| param.kind == ParamKind::Required && value.is_unbound()) {
            return Err(self.arity_error(native, call));
        }
        (native.run)(
            self,
            &Args { values: &values, rest, keywords: &keywords, style: call.style, caller },
        )
    }

    #[cold]
    fn foreign_receiver(&self, method: &Native, owner: ClassId, receiver: Value) -> Error {
        let (name, owner, given) = (method.name, &self[owner].name, self.type_name(receiver));
        Error::type_error(match method.class() {
            ClassId::SLOT_WRAPPER => {
                format!("descriptor '{name}' requires a '{owner}' object but received a '{given}'")
            }
            _ => format!(
                "descriptor '{name}' for '{owner}' objects doesn't apply to a '{given}' object"
            ),
        })
    }

    #[cold]
    fn arity_error(&self, native: &Native, call: Call) -> Error {
        let receiver = call.positional.first().filter(|_| native.binding != Binding::Function);
        let receiver = receiver.map(|&receiver| match receiver {
            Value::Class(class) if native.binding == Binding::ClassMethod => class,
            receiver => self.class_of(receiver),
        });
        let call = NativeCall {
            native: *native,
            receiver: receiver.map(|class| self.builtin_base(class)),
            given: call.positional.len() - usize::from(receiver.is_some()),
            keywords: call.keywords.iter().map(|(name, _)| Name::clone(name)).collect(),
        };
        Complaint::NativeArguments(Box::new(call)).into()
    }
}
