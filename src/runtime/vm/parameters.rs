//! Matching a call's arguments to the parameters of a Python function.

use std::rc::Rc;

use super::Vm;
use crate::compile::Code;
use crate::runtime::{Call, Complaint, Dict, Error, Function, Id, Mismatch, Name, Result, Value};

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
                    return Err(misuse(&code, Mismatch::Twice(Name::clone(name))));
                }
                (None, Some(options)) => {
                    let key = self.heap.intern(name);
                    let hash = self.str_hash(key);
                    self[options].append(hash, Value::Str(key), *value);
                }
                (None, None) if position.is_some() => {
                    return Err(misuse(&code, Mismatch::PositionalOnly(Name::clone(name))));
                }
                (None, None) => {
                    return Err(misuse(&code, Mismatch::UnknownKeyword(Name::clone(name))));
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

fn misuse(code: &Rc<Code>, mismatch: Mismatch) -> Error {
    Complaint::Arguments { function: Rc::clone(code), mismatch }.into()
}

fn too_many(code: &Rc<Code>, given: usize, filled: &[Value]) -> Error {
    let keyword_only = &filled[code.signature.positional..code.signature.names.len()];
    let by_name = keyword_only.iter().filter_map(|value| value.bound()).count();
    misuse(code, Mismatch::TooMany { given, by_name })
}

fn missing(code: &Rc<Code>, filled: &[Value]) -> Error {
    let unbound = |filled: &[Value]| -> Box<[Name]> {
        let names = code.signature.names.iter().zip(filled);
        names.filter(|(_, value)| value.is_unbound()).map(|(name, _)| Name::clone(name)).collect()
    };
    match unbound(&filled[..code.signature.positional]) {
        names if names.is_empty() => misuse(code, Mismatch::MissingKeywords(unbound(filled))),
        names => misuse(code, Mismatch::Missing(names)),
    }
}
