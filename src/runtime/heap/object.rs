//! Objects whose state is any Rust type, and the few such types that the runtime knows.

use std::any::Any;

use super::{ClassId, Collectable, Dict, Heap, LINGERING, Spares, Tracer};
use crate::runtime::{Id, Value};

/// The Rust side of an object.
pub trait State: Any {
    /// Visits every [`Value`] held: one that is left out will be freed.
    fn trace(&self, tracer: &mut Tracer);

    /// The memory held besides the state itself, if it can grow.
    fn bytes(&self) -> usize {
        0
    }

    /// Whether it may stay in its slot once it is dead, for the next object to take its room.
    fn may_linger(&self) -> bool {
        !std::mem::needs_drop::<Self>() && size_of_val(self) <= LINGERING
    }

    /// Lets `len` and truth tests do without a call to `__len__`.
    fn length(&self) -> Option<usize> {
        None
    }

    /// What `voir` shows of it, with at most `most` items. Without one, it shows its `repr`.
    fn portrait(&self, _: &Heap, _most: usize) -> Option<Portrait> {
        None
    }
}

/// What is inside a native object.
pub enum Portrait {
    /// Its first items, and how many it has.
    Row { items: Vec<Value>, length: usize },
    /// The same, from the top down.
    Stack { items: Vec<Value>, length: usize },
    /// The two stacks of a queue, with their names.
    Queue { entry: (&'static str, Value), exit: (&'static str, Value) },
    /// Its first rows, and how many it has.
    Table { headers: Vec<String>, rows: Vec<Vec<String>>, length: usize },
}

pub struct Object {
    pub class: ClassId,
    pub(in crate::runtime) state: Box<dyn State>,
}

impl Heap {
    #[inline]
    pub fn add_object(&mut self, class: ClassId, state: impl State) -> Value {
        self.charge(size_of::<Object>() + size_of_val(&state) + 16 + state.bytes());
        let (id, object) = self.objects.vacancy(|| Object { class, state: Box::new(()) });
        object.class = class;
        match (&mut *object.state as &mut dyn Any).downcast_mut() {
            Some(former) => *former = state,
            None => object.state = Box::new(state),
        }
        Value::Object(id)
    }

    /// The state of an object, or of an instance of a subclass, if it is a `T`.
    #[inline]
    pub fn state<T: State>(&self, value: Value) -> Option<&T> {
        let Value::Object(id) = self.unwrapped(value) else { return None };
        (&*self[id].state as &dyn Any).downcast_ref()
    }

    pub fn portrait(&self, value: Value, most: usize) -> Option<Portrait> {
        let Value::Object(id) = self.unwrapped(value) else { return None };
        self[id].state.portrait(self, most)
    }

    #[inline]
    pub fn state_mut<T: State>(&mut self, value: Value) -> Option<&mut T> {
        let Value::Object(id) = self.unwrapped(value) else { return None };
        (&mut *self[id].state as &mut dyn Any).downcast_mut()
    }
}

impl Collectable for Object {
    /// A state may share a `RefCell` with others.
    const CHANGES_UNSEEN: bool = true;

    fn trace(&self, tracer: &mut Tracer) {
        self.state.trace(tracer);
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.state) + 16 + self.state.bytes()
    }

    fn clear(&mut self, _: &mut Spares) {
        if !self.state.may_linger() {
            self.state = Box::new(());
        }
    }
}

impl State for () {
    fn trace(&self, _: &mut Tracer) {}
}

/// `start:stop:step`, with `None` for what is left out.
#[derive(Clone, Copy)]
pub struct Slice(pub [Value; 3]);

impl State for Slice {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&self.0);
    }
}

#[derive(Default)]
pub struct ByteArray(pub Vec<u8>);

impl State for ByteArray {
    fn trace(&self, _: &mut Tracer) {}

    fn bytes(&self) -> usize {
        self.0.capacity()
    }

    fn length(&self) -> Option<usize> {
        Some(self.0.len())
    }
}

/// `d.keys()`, `d.values()` or `d.items()`.
#[derive(Clone, Copy)]
pub struct DictView {
    pub dict: Id<Dict>,
    pub part: DictPart,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum DictPart {
    Keys,
    Values,
    Items,
}

impl State for DictView {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(Value::Dict(self.dict));
    }
}

/// A class attribute that is not simply bound to the instance.
#[derive(Clone, Copy)]
pub enum Descriptor {
    /// Each is `None` if it is missing.
    Property {
        get: Value,
        set: Value,
        delete: Value,
        doc: Value,
        /// The one that its class gave it.
        name: Value,
    },
    StaticMethod(Value),
    ClassMethod(Value),
}

impl State for Descriptor {
    fn trace(&self, tracer: &mut Tracer) {
        match *self {
            Self::Property { get, set, delete, doc, name } => {
                tracer.visit_all(&[get, set, delete, doc, name])
            }
            Self::StaticMethod(function) | Self::ClassMethod(function) => tracer.visit(function),
        }
    }
}

/// `super(class, receiver)`: looks for names above `class`.
#[derive(Clone, Copy)]
pub struct Super {
    pub class: ClassId,
    pub receiver: Value,
}

impl State for Super {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.receiver);
    }
}
