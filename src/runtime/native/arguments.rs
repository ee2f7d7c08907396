//! Matching a call's arguments to a native's parameters, and CPython's words when they don't fit.

use std::ops::Index;

use smallvec::SmallVec;

use super::{Binding, Convention, Native, ParamKind, complaints};
use crate::runtime::{CallStyle, Error, Name, Result, Value, Vm};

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
                    &Args { values, rest, keywords: &[], style: call.style },
                );
            }
        }
        self.match_and_run(native, receivers, call)
    }

    fn match_and_run(&mut self, native: &Native, receivers: usize, call: Call) -> Result {
        let params = native.params;
        let has = |kind| params.iter().any(|param| param.kind == kind);
        let by_position = |kind| matches!(kind, ParamKind::Required | ParamKind::Optional);
        let named = receivers + params.iter().filter(|param| by_position(param.kind)).count();
        let (values, rest) = call.positional.split_at(named.min(call.positional.len()));
        if values.len() < receivers
            || refuses_keywords(native, call)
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
                    return Err(Error::type_error(format!(
                        "{}() got an unexpected keyword argument '{name}'",
                        native.name
                    )));
                }
            }
        }
        let mut filled = params.iter().zip(&values[receivers..]);
        if filled.any(|(param, value)| param.kind == ParamKind::Required && value.is_unbound()) {
            return Err(self.arity_error(native, call));
        }
        (native.run)(self, &Args { values: &values, rest, keywords: &keywords, style: call.style })
    }

    #[cold]
    fn arity_error(&self, native: &Native, call: Call) -> Error {
        let name = native.name;
        let (owner, given) = match (native.binding, call.positional) {
            (Binding::Function, given) => (String::new(), given.len()),
            (_, [receiver, given @ ..]) => {
                let class = match *receiver {
                    Value::Class(class) if native.binding == Binding::ClassMethod => class,
                    receiver => self.class_of(receiver),
                };
                (format!("{}.", self[self.builtin_base(class)].qualified_name()), given.len())
            }
            (_, []) => {
                return Error::type_error(format!("unbound method {name}() needs an argument"));
            }
        };
        let owner = match native.convention {
            Convention::MethodOf(class) => {
                return Error::type_error(format!(
                    "{class}.{name}() {}",
                    method_complaint(native, given, call)
                ));
            }
            Convention::ByName => {
                return Error::type_error(format!(
                    "{name}() {}",
                    named_complaint(native, given, call)
                ));
            }
            Convention::ByPositionIn(owner) => format!("{owner}."),
            Convention::Builtin | Convention::ByPosition => owner,
        };
        let expected = |bound: &str, count: usize| {
            format!(
                "{name} expected {bound}{count} argument{}, got {given}",
                complaints::plural(count)
            )
        };
        Error::type_error(match native.arity() {
            _ if refuses_keywords(native, call) => {
                format!("{owner}{name}() takes no keyword arguments")
            }
            (0, Some(0)) => format!("{owner}{name}() takes no arguments ({given} given)"),
            (1, Some(1)) => format!("{owner}{name}() takes exactly one argument ({given} given)"),
            (least, Some(most)) if least == most => expected("", least),
            (_, Some(most)) if given > most => expected("at most ", most),
            (least, _) => expected("at least ", least),
        })
    }
}

fn refuses_keywords(native: &Native, call: Call) -> bool {
    matches!(native.convention, Convention::ByPosition | Convention::ByPositionIn(_))
        && !call.keywords.is_empty()
}

/// The required parameters that the call leaves out, with their positions.
fn unfilled(
    native: &Native,
    given: usize,
    call: Call,
) -> impl Iterator<Item = (usize, &'static str)> {
    let required = native.params[..native.arity().0].iter().map(|param| param.name).enumerate();
    required
        .skip(given)
        .filter(move |&(_, name)| call.keywords.iter().all(|(key, _)| &**key != name))
}

/// The counts include `self`, as they do in CPython.
fn method_complaint(native: &Native, given: usize, call: Call) -> String {
    match native.arity() {
        (least, Some(most)) if given > most => {
            complaints::too_many(least + 1, most + 1, given + 1, 0)
        }
        _ => complaints::missing("positional", unfilled(native, given, call).map(|(_, name)| name)),
    }
}

fn named_complaint(native: &Native, given: usize, call: Call) -> String {
    let most = native.arity().1.unwrap_or(given);
    match unfilled(native, given, call).next() {
        Some((at, name)) => format!("missing required argument '{name}' (pos {})", at + 1),
        None => {
            format!("takes at most {most} argument{} ({given} given)", complaints::plural(most))
        }
    }
}
