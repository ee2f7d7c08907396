//! A run as plain data: its steps, its calls, its memory at each step, and what it printed.

mod frame;
mod memory;
mod moves;
mod picture;
mod recorder;
mod scanner;
mod subscripts;

use std::rc::Rc;

use rustc_hash::FxHashMap;

pub use self::frame::{Frame, Phase, Scope};
use self::memory::Memory;
pub use self::moves::Move;
pub use self::recorder::Recorder;
use self::subscripts::Subscript;
use crate::diagram::{Identity, Item, Object};
use crate::runtime::Name;
use crate::source::SourceFile;

/// The calls further out than this are only counted.
const CALLS_SHOWN: usize = 12;
/// What a call returns or yields is kept as its variable of this name, which no other can have.
const RESULT: &str = "return";

#[derive(Default)]
pub struct Recording {
    /// Never empty.
    steps: Vec<Step>,
    calls: Vec<Call>,
    routines: Vec<Routine>,
    /// The title of each module whose code has run.
    modules: Vec<String>,
    pub sources: Vec<Rc<SourceFile>>,
    memory: Memory,
    /// For each name, the steps at which a variable of that name gets another value.
    bindings: FxHashMap<Name, Vec<u32>>,
    pub output: String,
    /// Whether any step may have a picture.
    pub has_objects: bool,
    ending: Ending,
}

struct Step {
    event: Event,
    call: u32,
    line: u32,
    /// How many bytes of the output were written before it.
    printed: u32,
}

#[derive(PartialEq)]
enum Event {
    Line,
    /// A comprehension goes on to its next item.
    Item,
    Return,
    Yield,
    /// With the line of the exception.
    Raise(Rc<str>),
    /// Of the program, or of the expression that was asked for.
    End,
}

/// A generator makes a new one each time that it is resumed.
struct Call {
    routine: u32,
    /// The call that waits for this one, and the line where it waits.
    caller: Option<(u32, u32)>,
    /// How many calls wait for it.
    depth: u32,
    /// How many functions are running, this one included.
    rank: u32,
    /// The first step after it, unless the run ends first.
    end: Option<u32>,
}

/// A function, or the top level of a module or a class.
struct Routine {
    /// `None` at top level.
    name: Option<String>,
    source: usize,
    first_line: usize,
    /// Its index in [`Recording::modules`].
    module: usize,
    /// Bound or not, they hide the variables of the module.
    locals: Vec<Name>,
    subscripts: Vec<Subscript>,
}

#[derive(Default)]
enum Ending {
    #[default]
    Finished,
    Cut,
    Failed(Fatal),
    /// The run was not recorded: the steps are the calls that its exception went through.
    Reconstructed(Fatal),
}

/// The exception that nothing caught.
struct Fatal {
    step: usize,
    hint: Option<String>,
}

impl Recording {
    pub fn last_step(&self) -> usize {
        self.steps.len() - 1
    }

    pub fn is_cut(&self) -> bool {
        matches!(self.ending, Ending::Cut)
    }

    pub fn is_reconstructed(&self) -> bool {
        matches!(self.ending, Ending::Reconstructed(_))
    }

    pub fn fatal_step(&self) -> Option<usize> {
        self.fatal().map(|fatal| fatal.step)
    }

    fn fatal(&self) -> Option<&Fatal> {
        match &self.ending {
            Ending::Failed(fatal) | Ending::Reconstructed(fatal) => Some(fatal),
            Ending::Finished | Ending::Cut => None,
        }
    }

    /// What must be known of the whole run, whichever step is shown.
    pub fn notice(&self) -> Option<String> {
        match self.ending {
            Ending::Cut => Some(super::cut_notice(self.steps.len())),
            Ending::Reconstructed(_) => Some(
                "Exécution non enregistrée : voici les appels en cours à l'erreur, et les objets \
                 tels qu'ils sont à présent. Pour tout revoir : derouler suivi de l'appel."
                    .to_owned(),
            ),
            Ending::Finished | Ending::Failed(_) => None,
        }
    }

    fn call_at(&self, step: usize) -> &Call {
        &self.calls[self.steps[step].call as usize]
    }

    fn routine_of(&self, call: &Call) -> &Routine {
        &self.routines[call.routine as usize]
    }

    /// The calls under way at a step, innermost first, each with its line.
    fn calls_at(&self, step: usize) -> impl Iterator<Item = (u32, u32)> {
        let Step { call, line, .. } = self.steps[step];
        std::iter::successors(Some((call, line)), |&(call, _)| self.calls[call as usize].caller)
    }
}

/// The variables of a call are remembered as the attributes of an object, beyond any address.
fn variables_of_call(call: u32) -> Identity {
    Identity(1 << 63 | u64::from(call))
}

fn variables_of_module(module: usize) -> Identity {
    Identity(3 << 62 | module as u64)
}

/// An attribute of a record, or a variable of a scope.
fn field<'a>(object: &'a Object, name: &str) -> Option<&'a Item> {
    let at =
        object.keys.iter().position(|key| matches!(key, Item::Other(key) if &**key == name))?;
    object.items.get(at)
}
