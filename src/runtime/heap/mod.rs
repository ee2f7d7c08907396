//! Where objects live: one arena per type, marked from the roots and swept flat.
//!
//! Nothing here runs Python code, collects or fails, so the interpreter's inner loop and the
//! natives' quick paths can use all of it.

mod arena;
mod big_int;
mod class;
mod collect;
mod core_classes;
mod dict;
mod exception;
mod function;
mod object;
mod overrides;
mod positions;
mod sequence;
mod set;
mod spares;
mod text;
pub(super) mod text_words;

use std::any::{Any, TypeId};
use std::cell::Cell;
use std::ops::{Index, IndexMut};
use std::rc::Rc;

use num_bigint::BigInt;
use rustc_hash::FxHashMap;

use arena::LINGERING;
pub(super) use arena::{Arena, Collectable};
pub(super) use class::Shared;
pub use class::{Class, ClassId, Instance};
pub use collect::Tracer;
pub(super) use collect::{Census, Extent};
pub use dict::Dict;
pub(super) use dict::Probe;
pub use exception::{Exception, Fault, Step};
pub use function::{Bound, Function, Generator};
pub(super) use function::{Linked, Progress, Twin};
pub use object::{
    ByteArray, Descriptor, DictPart, DictView, Object, Portrait, Slice, State, Super,
};
pub use sequence::{Bytes, List, Range, Tuple};
pub use set::Set;
use spares::Spares;
pub use text::Str;

use super::{Id, Value};

pub const VALUE_BYTES: usize = size_of::<Value>();
/// See [`Collectable::is_large`].
const MANY_ITEMS: usize = 256;

/// Far more than there is between two checkpoints, and too little to overflow the counter.
const MOST_WORK: usize = i32::MAX as usize;

macro_rules! heap {
    ($($arena:ident: $type:ty),* $(,)?) => {
        #[derive(Default)]
        pub struct Heap {
            $($arena: Arena<$type>,)*
            /// Classes are never freed, which lets inline caches refer to them by number.
            pub(super) classes: Vec<Class>,
            /// By the address of their declaration.
            pub(super) native_classes: FxHashMap<usize, ClassId>,
            pub(super) overrides: overrides::Overrides,
            spares: Spares,
            /// Where a string is put together, so that a short one never meets the allocator.
            draft: String,
            /// The same, for a tuple.
            row: Vec<Value>,
            /// String constants, so that equal ones are usually identical.
            interned: FxHashMap<Rc<str>, Id<Str>>,
            /// Bytes allocated since the last collection.
            pub(super) allocated: usize,
            /// The part of them that is known to have gone to old objects.
            old_growth: usize,
            /// Whether `classes` or `interned` may have gained a value since then.
            pub(super) has_changed_tables: bool,
            /// Work left before the next checkpoint. Allocating and looping both use it up.
            pub(super) fuel: Cell<i64>,
            /// The generators of chance, by type. They are here so that quick paths can draw.
            pub(super) dice: FxHashMap<TypeId, Box<dyn Any>>,
            /// `trace oui` is on: a quick path that would hide an operation must stand back.
            pub is_traced: bool,
            /// Mixed into the hashes of strings, which decide the order of a set.
            pub(super) hash_salt: u32,
        }

        impl Heap {
            fn prepare_arenas(&mut self, extent: Extent, tracer: &mut Tracer) {
                $(self.$arena.prepare(extent, tracer);)*
            }

            fn visit_adopted(&mut self, tracer: &mut Tracer) {
                $(self.$arena.visit_adopted(tracer);)*
            }

            fn sweep_arenas(&mut self, extent: Extent, is_stressed: bool) -> usize {
                self.spares.thin_out();
                0 $(+ self.$arena.sweep(extent, &mut self.spares, is_stressed))*
            }
        }

        $(
            impl Index<Id<$type>> for Heap {
                type Output = $type;

                #[inline(always)]
                fn index(&self, id: Id<$type>) -> &$type {
                    let object = &self.$arena[id];
                    self.spend(object.reading_cost());
                    object
                }
            }

            impl IndexMut<Id<$type>> for Heap {
                #[inline(always)]
                fn index_mut(&mut self, id: Id<$type>) -> &mut $type {
                    &mut self.$arena[id]
                }
            }

            impl Stored for $type {
                #[inline(always)]
                fn store(self, heap: &mut Heap) -> Id<Self> {
                    heap.charge(size_of::<Self>() + Collectable::bytes(&self));
                    heap.$arena.add(self)
                }
            }
        )*
    };
}

heap! {
    big_ints: BigInt,
    strs: Str,
    buffers: text::Buffer,
    bytes: Bytes,
    ranges: Range,
    lists: List,
    tuples: Tuple,
    dicts: Dict,
    sets: Set,
    instances: Instance,
    objects: Object,
    functions: Function,
    bounds: Bound,
    generators: Generator,
    cells: Value,
}

/// A type that has an arena.
pub trait Stored: Sized {
    fn store(self, heap: &mut Heap) -> Id<Self>;
}

impl Heap {
    pub(super) fn new() -> Self {
        let mut heap =
            Self { classes: core_classes::all(), has_changed_tables: true, ..Self::default() };
        heap.add_shortest_strs();
        heap
    }

    #[inline(always)]
    pub fn add<T: Stored>(&mut self, object: T) -> Id<T> {
        object.store(self)
    }

    /// The generator that `Vm::generator` gives, if it has been started.
    #[inline(always)]
    pub fn started_generator<G: Any>(&mut self) -> Option<&mut G> {
        self.dice.get_mut(&TypeId::of::<G>())?.downcast_mut()
    }

    pub fn has_made_a_set(&self) -> bool {
        self.sets.has_been_used()
    }

    /// Accounts for memory that an existing object has gained.
    #[inline(always)]
    pub fn charge(&mut self, bytes: usize) {
        self.allocated += bytes;
        self.fuel.update(|fuel| fuel - bytes as i64);
    }

    /// Accounts for work, in rough units of one byte read, so that Ctrl-C is seen in time.
    #[inline(always)]
    pub fn spend(&self, work: usize) {
        self.fuel.update(|fuel| fuel - work.min(MOST_WORK) as i64);
    }
}

/// What the allocator takes for a buffer of this size.
#[inline]
fn buffer_bytes(size: usize) -> usize {
    if size == 0 { 0 } else { size + 16 }
}
