//! Calling any value, from Rust or from an op.

use smallvec::SmallVec;

use super::frame::{Exit, Frame};
use super::{Caller, Vm};
use crate::compile::{CodeKind, Reg};
use crate::runtime::{
    Binding, Bound, Call, ClassId, Complaint, Descriptor, Function, Heap, Id, Native, Result, Value,
};
use crate::stack::Descent;

pub type Values = SmallVec<[Value; 8]>;

#[inline(always)]
fn prepend(first: Value, rest: &[Value]) -> Values {
    let mut all = Values::new();
    all.push(first);
    rest.iter().for_each(|&value| all.push(value));
    all
}

impl Heap {
    /// The native that a call of `callee` comes down to.
    #[inline(always)]
    pub fn native_behind(&self, callee: Value) -> Option<&'static Native> {
        match callee {
            Value::Native(native) => Some(native),
            Value::Class(class) => self[class].native?.constructor.as_ref(),
            _ => None,
        }
    }
}

impl Vm {
    #[inline]
    pub fn call(&mut self, callee: Value, args: &[Value]) -> Result {
        match callee {
            Value::Function(function) if self[function].takes_exactly(args.len()) => {
                self.call_plain(function, None, args)
            }
            Value::Bound(bound)
                if let (Bound { function: Value::Native(native), receiver }, &[arg]) =
                    (self[bound], args)
                    && native.binding == Binding::Method
                    && let Some(result) = self.try_quick(native, Call::new(&[receiver, arg])) =>
            {
                self.tick().map(|()| result)
            }
            _ => self.call_with(callee, Call::new(args)),
        }
    }

    /// The short way for a sort key or a special method, which are called very often.
    #[inline(never)]
    fn call_plain(
        &mut self,
        function: Id<Function>,
        receiver: Option<Value>,
        args: &[Value],
    ) -> Result {
        self.pin(Value::Function(function));
        receiver.inspect(|&receiver| _ = self.pin(receiver));
        args.iter().for_each(|&arg| _ = self.pin(arg));
        self.tick()?;
        let (base, linked) = (self.next_base()?, self[function].linked);
        self.stack[base] = receiver.unwrap_or_default();
        let registers = &mut self.stack[base + usize::from(receiver.is_some())..];
        for (register, arg) in registers.iter_mut().zip(args) {
            // Word by word, as it has just been written: see `Window::bound`.
            *register = arg.bound().unwrap_or(Value::None);
        }
        let result = self.descend(Descent::Call, |vm| {
            vm.frames.push(Frame {
                function,
                linked,
                base: base as u32,
                pc: vm.codes[linked].entry,
                exit: Exit::Native,
            });
            vm.execute_function()
        })?;
        Ok(self.pin(result))
    }

    pub fn call_with(&mut self, callee: Value, call: Call) -> Result {
        self.pin(callee);
        for &arg in call.positional {
            self.pin(arg);
        }
        if let Some(result) = self.native_behind(callee).and_then(|it| self.try_quick(it, call)) {
            return self.tick().map(|()| result);
        }
        let mark = self.pin_mark();
        let result = self.descend(Descent::Call, |vm| vm.call_pinned(callee, call))?;
        self.release(mark, &[result]);
        Ok(result)
    }

    fn call_pinned(&mut self, callee: Value, call: Call) -> Result {
        self.tick()?;
        match callee {
            Value::Function(function) => match self.enter(function, call, Exit::Native)? {
                Some(generator) => Ok(generator),
                None => self.execute_function(),
            },
            Value::Native(native) => self.run_native(native, call),
            Value::Verb(native) => match self.registry.dispatch() {
                Some(dispatch) => dispatch(self, native, call),
                None => self.run_native(native, call),
            },
            Value::Bound(bound) => self.call_on(self[bound].function, self[bound].receiver, call),
            Value::Class(class) => self.instantiate(class, call),
            _ => match self.lookup_override(self.class_of(callee), "__call__") {
                Some(method) => self.call_found(method, callee, call),
                None => Err(Complaint::NotCallable(self.class_of(callee)).into()),
            },
        }
    }

    #[inline(always)]
    fn try_quick(&mut self, native: &Native, call: Call) -> Option<Value> {
        let quick = native.quick.filter(|_| call.keywords.is_empty() && self.takes_shortcuts())?;
        quick(&mut self.heap, call.positional).map(|result| self.pin(result))
    }

    pub fn is_callable(&self, value: Value) -> bool {
        use Value::{Bound, Class, Function, Native, Verb};
        matches!(value, Function(_) | Native(_) | Verb(_) | Bound(_) | Class(_))
            || self.lookup_override(self.class_of(value), "__call__").is_some()
    }

    /// Calls `function` with `receiver` before the other arguments.
    pub fn call_on(&mut self, function: Value, receiver: Value, call: Call) -> Result {
        match function {
            Value::Function(function)
                if call.keywords.is_empty()
                    && self[function].takes_exactly(call.positional.len() + 1) =>
            {
                self.call_plain(function, Some(receiver), call.positional)
            }
            _ => self.call_with(
                function,
                Call { positional: &prepend(receiver, call.positional), ..call },
            ),
        }
    }

    /// `object.name(*args)`
    pub fn call_method(&mut self, object: Value, name: &str, args: &[Value]) -> Result {
        let method = self.get_attr(object, name)?;
        self.call(method, args)
    }

    /// Calls a special method, unless the class of `object` has none or only that of `object`.
    #[inline]
    pub fn call_special(
        &mut self,
        object: Value,
        name: &'static str,
        args: &[Value],
    ) -> Result<Option<Value>> {
        let method = self.lookup_override(self.class_of(object), name);
        method.map(|method| self.call_found(method, object, Call::new(args))).transpose()
    }

    /// Calls what [`lookup`](crate::runtime::Heap::lookup) found in the class of `object`.
    pub fn call_found(&mut self, found: Value, object: Value, call: Call) -> Result {
        if takes_receiver(found) {
            return self.call_on(found, object, call);
        }
        let method = self.bind(found, Some(object), self.class_of(object))?;
        self.call_with(method, call)
    }

    /// Calls a special method that takes the class, whether or not it is marked `@classmethod`.
    pub(in crate::runtime) fn call_class_hook(
        &mut self,
        found: Value,
        class: ClassId,
        args: &[Value],
    ) -> Result {
        match self.bind(found, None, class)? {
            function @ Value::Function(_) => {
                self.call_on(function, Value::Class(class), Call::new(args))
            }
            method => self.call(method, args),
        }
    }

    /// A call op: Python code gets a frame, and anything else runs at once.
    pub(super) fn call_into(&mut self, dst: Reg, callee: Value, call: Call) -> Result<()> {
        let result = match callee {
            Value::Function(function) => self.enter(function, call, Exit::Store(dst))?,
            Value::Native(native) => return self.call_native_into(dst, native, call),
            Value::Bound(bound) => {
                let Bound { function, receiver } = self[bound];
                return self.call_on_into(dst, function, receiver, call);
            }
            Value::Instance(instance)
                if let Some(method) = self.lookup_override(self[instance].class, "__call__")
                    && takes_receiver(method) =>
            {
                return self.call_on_into(dst, method, callee, call);
            }
            Value::Class(class) if let Some(constructor) = self.sole_constructor(class) => {
                return self.call_native_into(dst, constructor, call);
            }
            Value::Class(class) if let Some(init) = self[class].plain_init => {
                let instance = self.heap.add_instance(class);
                let positional = &prepend(self.pin(Value::Instance(instance)), call.positional);
                self.enter(
                    init,
                    Call { positional, ..call },
                    Exit::Construct(dst, instance.into()),
                )?
            }
            _ => Some(self.call_pinned(callee, call)?),
        };
        if let Some(result) = result {
            self.set_register(dst, result);
        }
        Ok(())
    }

    fn call_on_into(&mut self, dst: Reg, callee: Value, receiver: Value, call: Call) -> Result<()> {
        let call = Call { positional: &prepend(receiver, call.positional), ..call };
        match callee {
            Value::Native(native) if let Some(result) = self.try_quick(native, call) => {
                self.set_register(dst, result);
                Ok(())
            }
            Value::Native(_) | Value::Function(_) => self.call_into(dst, callee, call),
            _ => self.nested(|vm| vm.call_into(dst, callee, call)),
        }
    }

    #[inline(always)]
    fn call_native_into(&mut self, dst: Reg, native: &Native, call: Call) -> Result<()> {
        let may_read_ahead = native.appetite.is_some() && self.is_short_of_stack();
        if !(may_read_ahead && self.read_ahead(dst, native, call)?) {
            let result = self.run_native_for(Caller::Op(dst), native, call)?;
            self.set_result(dst, result);
        }
        Ok(())
    }

    /// Pushes a frame for `function`, or returns the generator that stands for that frame.
    #[inline]
    pub(super) fn enter(
        &mut self,
        function: Id<Function>,
        call: Call,
        exit: Exit,
    ) -> Result<Option<Value>> {
        let base = self.next_base()?;
        let linked = self[function].linked;
        if self[function].takes_exactly(call.positional.len()) && call.keywords.is_empty() {
            for (register, &arg) in self.stack[base..].iter_mut().zip(call.positional) {
                *register = arg;
            }
        } else {
            self.fill_parameters(function, call, base)?;
        }
        let code = &self.codes[linked];
        if code.code.kind == CodeKind::Generator {
            let registers = &self.stack[base..base + code.registers];
            let generator = self.heap.add_generator(function, registers, registers.len());
            return Ok(Some(self.pin(Value::Generator(generator))));
        }
        self.frames.push(Frame { function, linked, base: base as u32, pc: code.entry, exit });
        Ok(None)
    }

    /// What an attribute found in `class` becomes when it is read on `object`, or on the class.
    pub fn bind(&mut self, found: Value, object: Option<Value>, class: ClassId) -> Result {
        if let (Value::Object(_), Some(&descriptor)) = (found, self.state::<Descriptor>(found)) {
            return match (descriptor, object) {
                (Descriptor::StaticMethod(function), _) => Ok(function),
                (Descriptor::ClassMethod(function), _) => {
                    Ok(self.new_bound(function, Value::Class(class)))
                }
                (Descriptor::Property { get: Value::None, .. }, Some(object)) => {
                    Err(self.lacks_role(found, object, "getter")?)
                }
                (Descriptor::Property { get, .. }, Some(object)) => self.call(get, &[object]),
                (Descriptor::Property { .. }, None) => Ok(found),
            };
        }
        match (found, object) {
            (_, Some(object)) if takes_receiver(found) => Ok(self.new_bound(found, object)),
            (Value::Native(native), _) if native.binding == Binding::ClassMethod => {
                Ok(self.new_bound(found, Value::Class(class)))
            }
            (Value::Property(property), Some(object)) => (property.get)(self, object),
            (Value::Instance(_) | Value::Object(_), _) => {
                let args = [object.unwrap_or(Value::None), Value::Class(class)];
                Ok(self.nested(|vm| vm.call_special(found, "__get__", &args))?.unwrap_or(found))
            }
            _ => Ok(found),
        }
    }
}

/// Whether a class attribute is a method that takes the object as its first argument.
#[inline(always)]
pub(in crate::runtime) fn takes_receiver(found: Value) -> bool {
    match found {
        Value::Function(_) => true,
        Value::Native(native) => native.binding == Binding::Method,
        _ => false,
    }
}
