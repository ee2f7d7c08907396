//! The machine: its frames, its modules and its limits.
//!
//! Python calls push explicit frames, so recursion uses no Rust stack. [`fast`] runs the common
//! case of each op and pauses for the rest, which [`slow`] runs with the whole machine at hand.

mod call;
mod classes;
mod collector;
mod current;
mod fast;
mod fold;
mod frame;
mod generator;
mod import;
mod inheritance;
mod instances;
mod limits;
mod link;
mod memory;
mod module;
mod parameters;
mod read_ahead;
mod replay;
mod sequel;
mod slow;
mod unwind;
mod watch;
mod witness;
mod world;

use std::any::TypeId;
use std::ops::{Deref, Index, IndexMut};
use std::path::PathBuf;

use rustc_hash::{FxHashMap, FxHashSet};

pub use crate::compile::Mode;
pub(super) use fast::{Instruction, Overflow};
pub use generator::{Absorb, Resumed, Resumption};
pub use limits::DEFAULT_MEMORY;
pub(super) use limits::SMALL_ALLOCATION;
pub use module::ModuleId;
pub use read_ahead::Appetite;
pub use sequel::{Caller, Sequel};
pub use watch::Watcher;
pub use witness::ReachedHole;

use super::heap::{Arena, Linked};
use super::{Heap, Host, Name, Registry, Result, State, Value};
use crate::compile::Holes;
use frame::Frames;
use module::{Global, Module};

/// Shows the value of a bare expression.
pub type Echo = fn(&mut Vm, Value) -> Result<()>;

/// What a front end or a program may change.
pub struct Settings {
    pub recursion_limit: usize,
    pub memory_limit: usize,
    /// Where `import` looks first.
    pub import_folder: PathBuf,
    pub argv: Vec<String>,
    pub echo: Echo,
    /// Lets a drawing be seen while the program waits.
    pub before_waiting: fn(&mut Vm, super::Wait) -> Result<()>,
    /// Whether to compute what goes to [`Stream::NestedEcho`](super::Stream::NestedEcho).
    pub nested_echo: bool,
    pub holes: Holes,
    /// The module whose variables typed code uses.
    pub namespace: ModuleId,
    /// Collects at every safe point, to show up a value that is held but not pinned.
    pub stress_collector: bool,
    /// Links code without [`fast`] and, in a debug build, tries no quick path: what is left must
    /// mean the same.
    pub shuns_shortcuts: bool,
}

/// Everything on [`Heap`] that only reads can be called on it too.
pub struct Vm {
    pub settings: Settings,
    pub(super) heap: Heap,
    registry: &'static Registry,
    host: Box<dyn Host>,

    /// Apart from the heap, so that the inner loop can read ops while it changes objects.
    pub(super) codes: Arena<Linked>,
    /// The registers of all frames, then room for a whole window of them.
    stack: Vec<Value>,
    frames: Frames,
    /// What the last frame returned or yielded to Rust.
    result: Value,
    scratch: fast::Scratch,
    feeds: Vec<generator::Feed>,
    pins: Vec<Value>,
    /// One for each frame that has a sequel, in the same order.
    sequels: Vec<Sequel>,
    /// The addresses of the containers whose `repr` is under way.
    pub(super) being_shown: FxHashSet<u64>,
    budget: limits::Budget,
    collector: collector::Collector,

    modules: Vec<Module>,
    /// What the user's code has imported.
    imported: FxHashMap<Name, ModuleId>,
    built_in_modules: FxHashMap<Name, ModuleId>,
    globals: Vec<Global>,
    withheld: FxHashSet<Name>,
    mentions: Vec<current::Mention>,

    shared: FxHashMap<TypeId, Box<dyn State>>,
    seed: Option<u64>,

    captures: Vec<String>,
    finishers: Vec<world::Finisher>,
    watcher: Option<Box<dyn Watcher>>,
}

impl Vm {
    pub fn new(registry: &'static Registry, host: Box<dyn Host>) -> Self {
        let mut vm = Self {
            settings: Settings {
                recursion_limit: limits::DEFAULT_RECURSION,
                memory_limit: DEFAULT_MEMORY,
                import_folder: PathBuf::new(),
                argv: vec![String::new()],
                echo: Self::echo_repr,
                before_waiting: |_, _| Ok(()),
                nested_echo: false,
                holes: Holes::Ignored,
                namespace: ModuleId::MAIN,
                stress_collector: false,
                shuns_shortcuts: false,
            },
            heap: Heap::new(),
            registry,
            host,
            codes: Arena::default(),
            stack: Vec::new(),
            frames: Frames::default(),
            result: Value::None,
            scratch: Default::default(),
            feeds: Vec::new(),
            pins: Vec::new(),
            sequels: Vec::new(),
            being_shown: FxHashSet::default(),
            budget: limits::Budget::default(),
            collector: collector::Collector::default(),
            modules: Vec::new(),
            imported: FxHashMap::default(),
            built_in_modules: FxHashMap::default(),
            globals: Vec::new(),
            withheld: FxHashSet::default(),
            mentions: Vec::new(),
            shared: FxHashMap::default(),
            seed: None,

            captures: Vec::new(),
            finishers: Vec::new(),
            watcher: None,
        };
        vm.attach_core_methods();
        vm.refuel();
        let main = vm.new_module("__main__");
        vm.imported.insert("__main__".into(), main);
        vm.pins.clear();
        vm
    }

    pub fn registry(&self) -> &'static Registry {
        self.registry
    }

    /// Whether to try a quick path. In a release build, the answer costs nothing.
    #[inline(always)]
    pub fn takes_shortcuts(&self) -> bool {
        !(cfg!(debug_assertions) && self.settings.shuns_shortcuts)
    }
}

impl Deref for Vm {
    type Target = Heap;

    #[inline(always)]
    fn deref(&self) -> &Heap {
        &self.heap
    }
}

impl<I> Index<I> for Vm
where
    Heap: Index<I>,
{
    type Output = <Heap as Index<I>>::Output;

    #[inline(always)]
    fn index(&self, id: I) -> &Self::Output {
        &self.heap[id]
    }
}

impl<I> IndexMut<I> for Vm
where
    Heap: IndexMut<I>,
{
    #[inline(always)]
    fn index_mut(&mut self, id: I) -> &mut Self::Output {
        &mut self.heap[id]
    }
}
