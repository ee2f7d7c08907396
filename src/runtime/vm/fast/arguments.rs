//! The calls whose arguments are not simply the callee's first registers.

use super::calls::{Receiver, Site};
use super::{Core, Flow};
use crate::compile::{CodeKind, Reg};
use crate::runtime::heap::Linked;
use crate::runtime::{Function, Id, Tuple, Value};

impl<'a> Core<'a> {
    /// Any call of a Python function that succeeds. The last arguments may have `names`.
    #[inline(never)]
    pub(super) fn call_matching(
        &mut self,
        callee: Value,
        site: Site<'a>,
        names: Option<Id<Tuple>>,
    ) -> Option<Flow<'a>> {
        if let (Value::Class(class), None) = (callee, names)
            && self.heap[class].plain_exception
        {
            let args = site.registers.values(site.callee.after(1), site.count).collect();
            return Some(site.registers.store(site.dst, self.heap.add_exception(class, args)));
        }
        let (function, receiver) = self.function_behind(callee)?;
        let code = &self.codes[self.heap[function].linked.0];
        let (base, registers) = self.next_window(site.callee)?;
        let count = self.match_arguments(function, code, receiver, site, names)?;
        let parameters = &self.scratch[..count];
        if code.code.kind == CodeKind::Generator {
            let generator =
                Value::Generator(self.heap.add_generator(function, parameters, code.registers));
            return Some(site.registers.store(site.dst, generator));
        }
        registers.set_all(Reg::FIRST, parameters);
        self.start(function, receiver, (base, registers), site)
    }

    /// The call of a generator function that is given all its arguments, as is that of a generator
    /// expression.
    #[inline(always)]
    pub(super) fn call_generator(&mut self, callee: Value, site: Site<'a>) -> Option<()> {
        let Value::Function(function) = callee else { return None };
        let code = &self.codes[self.heap[function].linked.0];
        let is_exact = code.code.signature.plain_arity() == Some(site.count);
        (is_exact && code.code.kind == CodeKind::Generator).then_some(())?;
        let parameters = site.registers.copy(site.callee.after(1), site.count, self.scratch)?;
        let generator = self.heap.add_generator(function, parameters, code.registers);
        site.registers.set(site.dst, Value::Generator(generator));
        Some(())
    }

    /// Writes the parameters in the scratch space, and says how many there are.
    #[inline(always)]
    fn match_arguments(
        &mut self,
        function: Id<Function>,
        code: &Linked,
        receiver: Receiver,
        site: Site<'a>,
        names: Option<Id<Tuple>>,
    ) -> Option<usize> {
        let (signature, first) = (&code.code.signature, site.callee.after(1));
        let rest_at = signature.names.len();
        let options_at = rest_at + usize::from(signature.rest.is_some());
        let count = options_at + usize::from(signature.keywords.is_some());
        let parameters = self.scratch.get_mut(..count)?;
        let named = names.map_or(0, |names| self.heap[names].len()) as u16;
        let receivers = usize::from(receiver != Receiver::Absent);
        let given = site.count - named;
        let direct = given.min(signature.positional.checked_sub(receivers)? as u16);
        for (at, parameter) in parameters.iter_mut().enumerate() {
            *parameter = match (at.checked_sub(receivers), receiver) {
                (None, Receiver::Given(receiver)) => receiver,
                (None, _) => Value::None,
                (Some(at), _) if at < direct.into() => {
                    site.registers.bound(first.after(at as u16))?
                }
                _ => Value::Unbound,
            };
        }
        if signature.rest.is_some() {
            let rest = site.registers.values(first.after(direct), given - direct);
            parameters[rest_at] = Value::Tuple(self.heap.add_tuple_of(rest));
        } else if direct < given {
            return None;
        }
        let options = signature.keywords.is_some().then(|| self.heap.add_empty_dict());
        options.inspect(|&options| parameters[options_at] = Value::Dict(options));

        for rank in 0..named {
            let name = self.heap[names?][usize::from(rank)];
            let value = site.registers.bound(first.after(given + rank))?;
            let position = code.parameters.iter().position(|&other| Value::Str(other) == name);
            match position.filter(|&at| at >= signature.positional_only) {
                Some(at) if parameters[at].is_unbound() => parameters[at] = value,
                Some(_) => return None,
                None => self.heap.quick_dict_set(options?, name, value)?,
            }
        }
        for (&at, &default) in signature.defaults.iter().zip(&self.heap[function].defaults) {
            if parameters[at].is_unbound() {
                parameters[at] = default;
            }
        }
        parameters.iter().all(|parameter| !parameter.is_unbound()).then_some(count)
    }

    /// `function(*args)`, as a decorator passes its arguments on.
    #[inline(never)]
    pub(super) fn call_spread(&mut self, site: Site<'a>) -> Option<Flow<'a>> {
        let [callee, args, keywords] =
            [0, 1, 2].map(|at| site.registers.get(site.callee.after(at)));
        let (Value::Function(function), args) = (callee, self.heap.items(args)?) else {
            return None;
        };
        let is_plain = keywords.is_none() || self.heap.plain_len(keywords) == Some(0);
        (is_plain && self.heap[function].takes_exactly(args.len())).then_some(())?;
        let window @ (_, registers) = self.next_window(site.callee)?;
        registers.set_all(Reg::FIRST, args);
        self.start(function, Receiver::Absent, window, site)
    }
}
