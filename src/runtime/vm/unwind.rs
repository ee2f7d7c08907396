//! Raising and catching. Handlers are found in tables, so a `try` costs nothing until it is used.

use std::rc::Rc;

use super::Vm;
use super::frame::{Exit, Frame};
use crate::compile::{Cue, Label, Op, Reg, SiteId};
use crate::runtime::{
    Cause, ClassId, Complaint, Error, Exception, Fault, Name, Reason, Result, Stop, Value,
};
use crate::source::{Diagnostic, DiagnosticKind, SourceFile};

/// The error that carries an exception, or a stop, further.
fn resumed(exception: std::result::Result<Value, Stop>) -> Error {
    exception.map_or_else(Cause::Stop, Cause::Raised).into()
}

impl Vm {
    pub fn is_exception_class(&self, class: ClassId) -> bool {
        self.is_subclass(class, ClassId::BASE_EXCEPTION)
    }

    /// Whether `except class` would catch this error.
    pub fn is_raised(&self, error: &Error, class: ClassId) -> bool {
        match *error.cause() {
            Cause::New { class: raised, .. } => self.is_subclass(raised, class),
            Cause::Raised(exception) => self.is_instance(exception, class),
            Cause::Stop(_) => false,
        }
    }

    /// Turns an error of this class into `None`.
    pub fn unless_raised<T>(&self, result: Result<T>, class: ClassId) -> Result<Option<T>> {
        match result {
            Err(error) if self.is_raised(&error, class) => Ok(None),
            result => result.map(Some),
        }
    }

    /// An error whose arguments are values: `vm.error_with(ClassId::KEY_ERROR, &[key])`.
    pub fn error_with(&mut self, class: ClassId, args: &[Value]) -> Error {
        let exception = Exception { args: args.to_vec(), ..Exception::default() };
        Cause::Raised(self.new_exception(class, exception)).into()
    }

    pub fn new_exception(&mut self, class: ClassId, exception: Exception) -> Value {
        let base = self.new_object_of(ClassId::OBJECT, exception);
        self.new_bare_instance(class, base)
    }

    /// The object that `except … as e` would bind.
    pub fn exception_of(&mut self, error: Error) -> std::result::Result<Value, Stop> {
        match error.into_cause() {
            Cause::New { class, reason, hint, unsupported } => {
                let (message, complaint) = match reason {
                    Reason::Known(complaint) => (complaint.message(self), Some(complaint)),
                    Reason::Worded(message) => (message, None),
                };
                let args = if message.is_empty() { vec![] } else { vec![self.new_string(message)] };
                Ok(self.new_exception(
                    class,
                    Exception { args, complaint, hint, unsupported, ..Exception::default() },
                ))
            }
            Cause::Raised(exception) => Ok(self.pin(exception)),
            Cause::Stop(stop) => Err(stop),
        }
    }

    pub(super) fn syntax_error(&mut self, source: &Rc<SourceFile>, flaw: Diagnostic) -> Error {
        let class = match flaw.kind {
            DiagnosticKind::Syntax | DiagnosticKind::Unsupported => ClassId::SYNTAX_ERROR,
            DiagnosticKind::Indentation => ClassId::INDENTATION_ERROR,
            DiagnosticKind::Tab => ClassId::TAB_ERROR,
        };
        let exception = Exception {
            args: vec![self.new_str(&flaw.message)],
            hint: flaw.hint.clone(),
            unsupported: flaw.kind == DiagnosticKind::Unsupported,
            syntax: Some((Rc::clone(source), flaw)),
            ..Exception::default()
        };
        Cause::Raised(self.new_exception(class, exception)).into()
    }

    /// The exception that `raise value` raises: a class is instantiated.
    pub fn raisable(&mut self, value: Value) -> Result {
        let exception = match value {
            Value::Class(class) if self.is_exception_class(class) => self.call(value, &[])?,
            _ => value,
        };
        match self.state::<Exception>(exception) {
            Some(_) => Ok(exception),
            None if exception != value => Err(Error::type_error(format!(
                "calling {} should have returned an instance of BaseException, not {}",
                self.repr(value)?,
                self.repr(Value::Class(self.class_of(exception)))?
            ))),
            None => Err(Complaint::NotAnException.into()),
        }
    }

    pub(super) fn raise(&mut self, exception: Value, cause: Option<Value>) -> Result<Error> {
        let exception = self.raisable(exception)?;
        let cause = cause.map(|cause| self.cause_from(cause)).transpose()?;
        self.renew_context(exception);
        if let Some(state) = self.state_mut::<Exception>(exception).filter(|_| cause.is_some()) {
            state.cause = cause;
        }
        Ok(Cause::Raised(exception).into())
    }

    fn cause_from(&mut self, value: Value) -> Result {
        match value {
            Value::Class(class) if self.is_exception_class(class) => self.raisable(value),
            _ if value.is_none() || self.state::<Exception>(value).is_some() => Ok(value),
            _ => Err(Error::type_error("exception causes must derive from BaseException")),
        }
    }

    /// An exception that is raised again takes the one being handled as its context, and leaves
    /// the chain of that one so as not to make it a cycle.
    fn renew_context(&mut self, exception: Value) {
        const LONGEST_CHAIN: usize = 1000;
        let was_raised =
            self.state::<Exception>(exception).is_some_and(|state| !state.steps.is_empty());
        let handled = was_raised.then(|| self.handled_exception()).flatten();
        let Some(handled) = handled.filter(|&handled| handled != exception) else { return };
        let context_of = |&link: &Value| self.state::<Exception>(link)?.context;
        let before = std::iter::successors(Some(handled), context_of)
            .take(LONGEST_CHAIN)
            .find(|link| context_of(link) == Some(exception));
        for (link, context) in [(before, None), (Some(exception), Some(handled))] {
            if let Some(state) = link.and_then(|link| self.state_mut::<Exception>(link)) {
                state.context = context;
            }
        }
    }

    /// `except classes:`
    pub(super) fn is_caught(&self, exception: Value, classes: Value) -> Result<bool> {
        let single = [classes];
        let classes = if let Value::Tuple(tuple) = classes { &self[tuple] } else { &single[..] };
        classes.iter().try_fold(false, |caught, &class| match class {
            Value::Class(class) if self.is_exception_class(class) => {
                Ok(caught || self.is_instance(exception, class))
            }
            _ => Err(Error::type_error(
                "catching classes that do not inherit from BaseException is not allowed",
            )),
        })
    }

    /// The exception being handled, as `sys.exception()` gives it.
    pub fn handled_exception(&self) -> Option<Value> {
        self.frames.iter().rev().find_map(|frame| self.handled_in(frame))
    }

    fn handled_in(&self, frame: &Frame) -> Option<Value> {
        let registers = self.codes[frame.linked].code.handled_at(Label(frame.pc.saturating_sub(1)));
        registers
            .map(|register| self.stack[frame.place(register)])
            .find(|&value| self.state::<Exception>(value).is_some())
    }

    /// Goes to the nearest handler, or pops the frames up to the native that started them.
    #[cold]
    pub(super) fn unwind(&mut self, error: Error) -> Result<()> {
        let mut exception = self.exception_of(error);
        if let Ok(exception) = exception {
            self.note_circumstances(exception);
        }
        let mut is_recorded = matches!(
            self.current_op(),
            Op::Rethrow { .. }
                | Op::EndFinally { .. }
                | Op::RaiseCurrent
                | Op::ExitWith { exception: Some(_), .. }
        );
        loop {
            let frame = *self.frame();
            if let (Some(_), Ok(raised)) = (&self.watcher, exception)
                && let Err(error) = self.give_cue(Cue::Raise, raised)
            {
                exception = self.exception_of(error);
            }
            if let Ok(exception) = exception {
                self.record_step(exception, &frame, is_recorded);
                let at = Label(frame.pc.saturating_sub(1));
                if let Some((register, handler)) = self.codes[frame.linked].code.handler_at(at) {
                    self.set_register(register, exception);
                    self.frame_mut().pc = handler.0;
                    return Ok(());
                }
            }
            self.frames.pop();
            is_recorded = false;
            match frame.exit {
                Exit::Native | Exit::Feed => return Err(resumed(exception)),
                Exit::Sequel(_) | Exit::Ahead(..) => drop(self.sequels.pop()),
                Exit::Fold(_) => {
                    let error = self.leaving_generator(resumed(exception));
                    exception = self.exception_of(error);
                }
                Exit::Item(..)
                    if exception.is_ok_and(|it| self.is_instance(it, ClassId::STOP_ITERATION)) =>
                {
                    return Ok(());
                }
                _ => {}
            }
            if let Some(generator) = frame.exit.generator() {
                let error = self.abandon(generator, resumed(exception));
                exception = self.exception_of(error);
            }
        }
    }

    /// Adds a frame to the traceback, unless the exception is only going on from a handler there.
    fn record_step(&mut self, exception: Value, frame: &Frame, is_recorded: bool) {
        let (mut step, op) = (self.step_of(frame), self.current_op());
        // What has filled the memory must go with its frame.
        if self.class_of(exception) != ClassId::MEMORY_ERROR {
            step.variables = self.locals_of(frame);
        }
        let Some(state) = self.heap.state_mut::<Exception>(exception) else { return };
        // The op that loads a function and calls it has the span of the whole call.
        if let (Op::CallGlobal { .. }, Some(Fault::Name(name)), []) =
            (op, &state.fault, &*state.steps)
        {
            step.span.end = step.span.end.min(step.span.start + name.len() as u32);
        }
        if !is_recorded || state.steps.is_empty() {
            state.steps.push(step);
        }
    }

    /// Notes, the first time only, what was being done and what was being handled.
    fn note_circumstances(&mut self, exception: Value) {
        // Looking further would make each raise cost as much as the stack is deep.
        const NEAR_FRAMES: usize = 8;
        if self.state::<Exception>(exception).is_some_and(|state| state.steps.is_empty()) {
            let fault = self.fault();
            let context =
                self.frames.iter().rev().take(NEAR_FRAMES).find_map(|frame| self.handled_in(frame));
            if let Some(state) = self.state_mut::<Exception>(exception) {
                (state.fault, state.context) =
                    (fault, state.context.or(context.filter(|&other| other != exception)));
            }
        }
    }

    fn fault(&self) -> Option<Fault> {
        let get = |register: Reg| self.register(register);
        let name = |site: SiteId| self.site_name(site);
        let call = |callee: Reg, count: u16| {
            let args = self.registers(callee.after(1), count).iter().filter_map(|arg| arg.bound());
            Fault::Call { callee: get(callee), args: args.collect() }
        };
        Some(match self.current_op() {
            Op::CallGlobal { callee, count, .. } if !get(callee).is_unbound() => {
                call(callee, count)
            }
            Op::LoadGlobal { global, .. }
            | Op::DeleteGlobal { global }
            | Op::CallGlobal { global, .. } => {
                Fault::Name(Name::clone(&self.globals[global.0 as usize].name))
            }
            Op::CheckBound { name: site, .. } | Op::LoadCell { name: site, .. } => {
                Fault::Name(name(site))
            }
            Op::GetAttr { object, name: site, .. }
            | Op::SetAttr { object, name: site, .. }
            | Op::DeleteAttr { object, name: site }
            | Op::ImportName { module: object, name: site, .. }
            | Op::LoadMethod { object, name: site, .. } => {
                Fault::Attribute { object: get(object), name: name(site) }
            }
            Op::GetItem { object, index, .. }
            | Op::SetItem { object, index, .. }
            | Op::DeleteItem { object, index } => {
                Fault::Item { container: get(object), index: get(index) }
            }
            Op::GetItemInt { object, index, .. } => {
                Fault::Item { container: get(object), index: Value::Int(index.into()) }
            }
            op if let Some((_, a, b)) = op.operation() => {
                Fault::Operator { left: get(a), right: self.operand(b) }
            }
            Op::Call { callee, count, .. } | Op::CallKeywords { callee, count, .. } => {
                call(callee, count)
            }
            Op::CallMethod { callee, count, .. } => call(callee, count + 1),
            Op::CallSpread { callee, .. } => Fault::Call {
                callee: get(callee),
                args: self.items(get(callee.after(1)))?.to_vec(),
            },
            Op::ForStart { src, .. }
            | Op::GetIter { src, .. }
            | Op::Unpack { src, .. }
            | Op::UnpackStarred { src, .. } => Fault::Iteration(get(src)),
            Op::Import { path, .. } => Fault::Import(name(path)),
            Op::Raise { .. } | Op::RaiseAssertion { .. } => Fault::Raise,
            _ => return None,
        })
    }
}
