//! What an exception remembers. It is the state inside an instance of an exception class.

use std::rc::Rc;

use super::{ClassId, Heap, LINGERING, State, Tracer};
use crate::compile::Code;
use crate::runtime::{Complaint, Name, Value};
use crate::source::{Diagnostic, SourceFile, Span};

#[derive(Default)]
pub struct Exception {
    pub args: Vec<Value>,
    /// What the interpreter objected to, if it raised this itself.
    pub complaint: Option<Complaint>,
    /// The calls that it has gone through, innermost first.
    pub steps: Vec<Step>,
    /// What the innermost one was doing.
    pub fault: Option<Fault>,
    /// `raise … from cause`; `from None` is `Some(Value::None)`.
    pub cause: Option<Value>,
    /// The exception that was being handled when this one was raised.
    pub context: Option<Value>,
    /// A hint from whoever raised it.
    pub hint: Option<String>,
    /// It comes from something that Python has and pupitre lacks.
    pub unsupported: bool,
    /// For a `SyntaxError`, the text at fault.
    pub syntax: Option<(Rc<SourceFile>, Diagnostic)>,
}

#[derive(Clone)]
pub struct Step {
    pub code: Rc<Code>,
    pub span: Span,
    /// In a traceback, those of its variables that could be read as the exception went through.
    pub variables: Vec<(Name, Value)>,
}

/// The operation that failed, with its operands: what a hint needs to name actual values.
#[derive(Clone, Debug)]
pub enum Fault {
    Name(Name),
    Attribute {
        object: Value,
        name: Name,
    },
    Item {
        container: Value,
        index: Value,
    },
    Operator {
        left: Value,
        right: Value,
    },
    /// A method's receiver is the first argument.
    Call {
        callee: Value,
        args: Vec<Value>,
    },
    /// A `for` loop, or an unpacking.
    Iteration(Value),
    Import(Name),
    Raise,
}

impl Heap {
    /// An exception on which no `__init__` has run.
    pub(in crate::runtime) fn add_exception(&mut self, class: ClassId, args: Vec<Value>) -> Value {
        let base = self.add_object(ClassId::OBJECT, Exception { args, ..Exception::default() });
        let instance = self.add_instance(class);
        self[instance].base = base;
        Value::Instance(instance)
    }
}

impl State for Exception {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(self.args.iter().chain(&self.cause).chain(&self.context));
        tracer.visit_all(self.steps.iter().flat_map(|step| &step.variables).map(|(_, it)| it));
        match &self.fault {
            Some(Fault::Attribute { object: value, .. } | Fault::Iteration(value)) => {
                tracer.visit(*value);
            }
            Some(
                Fault::Item { container: a, index: b } | Fault::Operator { left: a, right: b },
            ) => {
                tracer.visit_all([a, b]);
            }
            Some(Fault::Call { callee, args }) => tracer.visit_all(args.iter().chain([callee])),
            Some(Fault::Name(_) | Fault::Import(_) | Fault::Raise) | None => {}
        }
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.steps) + size_of_val(&*self.args)
    }

    fn may_linger(&self) -> bool {
        self.bytes() <= LINGERING && self.syntax.is_none()
    }
}
