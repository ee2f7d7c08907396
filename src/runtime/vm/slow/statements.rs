//! `with`, and the echo of bare expressions.

use crate::runtime::{Cause, ClassId, Error, Result, Stream, Value, Vm};

impl Vm {
    /// The bound `__exit__`, and what `__enter__` returns.
    pub(super) fn enter_with(&mut self, manager: Value) -> Result<(Value, Value)> {
        let class = self.class_of(manager);
        let (enter, exit) = (self.lookup(class, "__enter__"), self.lookup(class, "__exit__"));
        let (Some(enter), Some(exit)) = (enter, exit) else {
            return Err(Error::type_error(format!(
                "'{}' object does not support the context manager protocol{}",
                self.type_name(manager),
                if enter.is_some() { " (missed __exit__ method)" } else { "" }
            )));
        };
        let exit = self.bind(exit, Some(manager), class)?;
        Ok((exit, self.call_found(enter, manager, Default::default())?))
    }

    pub(super) fn exit_with(&mut self, exit: Value, exception: Option<Value>) -> Result<()> {
        let Some(exception) = exception else {
            return self.call(exit, &[Value::None; 3]).map(drop);
        };
        let handled =
            self.call(exit, &[Value::Class(self.class_of(exception)), exception, Value::None])?;
        if self.truth(handled)? { Ok(()) } else { Err(Cause::Raised(exception).into()) }
    }

    pub(super) fn echo(&mut self, value: Value) -> Result<()> {
        if !value.is_none() {
            (self.settings.echo)(self, value)?;
            self.set_last_echoed(self.linked().module, value);
        }
        Ok(())
    }

    pub(super) fn echo_nested(&mut self, value: Value) -> Result<()> {
        if value.is_none() || !self.settings.nested_echo {
            return Ok(());
        }
        // The prompt would not have asked for this text, so a faulty `__repr__` must not show.
        let (text, _) = self.capture(|vm| vm.repr(value));
        match self.unless_raised(text, ClassId::EXCEPTION)? {
            Some(text) => self.write(Stream::NestedEcho, &(text + "\n")),
            None => Ok(()),
        }
    }
}
