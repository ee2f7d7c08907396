//! Matching a call's arguments to the parameters of a Python function.

use std::rc::Rc;

use super::Vm;
use crate::compile::Code;
use crate::runtime::native::complaints;
use crate::runtime::{Call, Dict, Error, Function, Id, Result, Value};

impl Vm {
    /// Writes the parameters into the registers from `base` on. Reaches no safe point.
    pub(super) fn fill_parameters(
        &mut self,
        function: Id<Function>,
        call: Call,
        base: usize,
    ) -> Result<()> {
        let code = Rc::clone(self.code_of(function));
        let signature = &code.signature;
        let (named, rest) =
            call.positional.split_at(signature.positional.min(call.positional.len()));
        let mut next = base + signature.names.len();
        self.stack[base..base + named.len()].copy_from_slice(named);
        self.stack[base + named.len()..next].fill(Value::Unbound);
        if signature.rest.is_some() {
            self.stack[next] = self.new_tuple(rest);
            next += 1;
        }
        let options = signature.keywords.as_ref().map(|_| self.new_dict(Dict::default()));
        if let Some(options) = options {
            self.stack[next] = Value::Dict(options);
        }

        for (name, value) in call.keywords {
            let position = signature.names.iter().position(|param| param == name);
            match (position.filter(|&at| at >= signature.positional_only), options) {
                (Some(at), _) if self.stack[base + at].is_unbound() => {
                    self.stack[base + at] = *value
                }
                (Some(_), _) => {
                    return Err(misuse(
                        &code,
                        format!("got multiple values for argument '{name}'"),
                    ));
                }
                (None, Some(options)) => {
                    let key = self.heap.intern(name);
                    let hash = self.str_hash(key);
                    self[options].append(hash, Value::Str(key), *value);
                }
                (None, None) if position.is_some() => {
                    let what = "got some positional-only arguments passed as keyword arguments";
                    return Err(misuse(&code, format!("{what}: '{name}'")));
                }
                (None, None) => {
                    return Err(misuse(
                        &code,
                        format!("got an unexpected keyword argument '{name}'"),
                    ));
                }
            }
        }
        if !rest.is_empty() && signature.rest.is_none() {
            return Err(too_many(&code, call.positional.len(), &self.stack[base..]));
        }

        for (&at, &default) in signature.defaults.iter().zip(&self.heap[function].defaults) {
            if self.stack[base + at].is_unbound() {
                self.stack[base + at] = default;
            }
        }
        let filled = &self.stack[base..base + signature.names.len()];
        if filled.iter().any(|value| value.is_unbound()) {
            Err(missing(&code, filled))
        } else {
            Ok(())
        }
    }
}

fn misuse(code: &Code, what: String) -> Error {
    Error::type_error(format!("{}() {what}", code.qualified_name))
}

fn too_many(code: &Code, given: usize, filled: &[Value]) -> Error {
    let most = code.signature.positional;
    let least = most - code.signature.defaults.iter().filter(|&&at| at < most).count();
    let by_name = filled[most..code.signature.names.len()].iter().filter_map(|v| v.bound()).count();
    misuse(code, complaints::too_many(least, most, given, by_name))
}

fn missing(code: &Code, filled: &[Value]) -> Error {
    let positional = &filled[..code.signature.positional];
    let (kind, filled) = if positional.contains(&Value::Unbound) {
        ("positional", positional)
    } else {
        ("keyword-only", filled)
    };
    let names = code.signature.names.iter().zip(filled).filter(|(_, value)| value.is_unbound());
    misuse(code, complaints::missing(kind, names.map(|(name, _)| &**name)))
}
