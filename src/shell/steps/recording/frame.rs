//! One step, as it is shown: its line, its variables, and the picture of its objects.

use rustc_hash::FxHashSet;

use super::{CALLS_SHOWN, Event, RESULT, Recording, field, variables_of_call, variables_of_module};
use crate::diagram::{Identity, Item, Object, Snapshot};
use crate::draw::Scene;
use crate::workshops::wording::counted;

/// The most that a value takes beside its name.
const VALUE_COLUMNS: usize = 40;

pub struct Frame<'a> {
    pub step: usize,
    /// Its index in [`Recording::sources`].
    pub source: usize,
    pub line: usize,
    pub phase: Phase,
    /// Where the running function starts.
    pub first_line: usize,
    /// How many functions are running.
    pub depth: usize,
    /// The lines of the same source where calls are waiting.
    pub waiting: Vec<usize>,
    /// What is happening, in a sentence.
    pub caption: String,
    pub hint: Option<&'a str>,
    /// The calls, innermost first, then the modules.
    pub scopes: Vec<Scope>,
    /// What has been printed so far.
    pub output: &'a str,
    moment: Moment<'a>,
}

/// What is happening on the line.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Phase {
    Line,
    Item,
    Exit,
    Error,
    End,
}

pub struct Scope {
    pub title: String,
    pub is_running: bool,
    pub variables: Vec<Variable>,
}

pub struct Variable {
    pub name: String,
    pub text: String,
    pub is_changed: bool,
}

impl Frame<'_> {
    /// The objects, as `voir` draws them. It is empty if there are none.
    pub fn picture(&self, columns: usize) -> Scene {
        self.moment.picture(columns)
    }

    /// `i = 2, t = [1, 3]`
    pub fn changes(&self) -> String {
        let variables = self.scopes.iter().flat_map(|scope| &scope.variables);
        in_words(variables.filter(|it| it.is_changed && it.name != shown_name(RESULT)))
    }

    /// The same for all the variables of the running call.
    pub fn state(&self) -> String {
        in_words(self.scopes.iter().filter(|it| it.is_running).flat_map(|it| &it.variables))
    }
}

fn in_words<'a>(variables: impl Iterator<Item = &'a Variable>) -> String {
    let mut named = FxHashSet::default();
    let told = variables.filter(|it| named.insert(&it.name));
    Vec::from_iter(told.map(|it| format!("{} = {}", it.name, it.text))).join(", ")
}

/// Whose variables a scope holds.
#[derive(Clone, Copy)]
pub enum Owner {
    Call(u32),
    Module(usize),
}

impl Owner {
    pub fn identity(self) -> Identity {
        match self {
            Self::Call(call) => variables_of_call(call),
            Self::Module(module) => variables_of_module(module),
        }
    }
}

impl Recording {
    pub(super) fn scopes_at(&self, step: usize) -> Vec<(Owner, Object)> {
        let calls = self.calls_at(step).take(CALLS_SHOWN).map(|(call, _)| Owner::Call(call));
        let owners = calls.chain((0..self.modules.len()).map(Owner::Module));
        owners.filter_map(|it| Some((it, self.memory.object(it.identity(), step)?))).collect()
    }

    pub fn frame(&self, step: usize) -> Frame<'_> {
        let moment = Moment::new(self, step);
        let source = self.routine_of(self.call_at(step)).source;
        let is_here = |call: u32| self.routine_of(&self.calls[call as usize]).source == source;
        let waiting = self.calls_at(step).skip(1).filter(|&(call, _)| is_here(call));
        let mut waiting = Vec::from_iter(waiting.map(|(_, line)| line as usize));
        waiting.sort_unstable();
        waiting.dedup();
        Frame {
            step,
            source,
            line: self.steps[step].line as usize,
            phase: match self.steps[step].event {
                Event::Line => Phase::Line,
                Event::Item => Phase::Item,
                Event::Return | Event::Yield => Phase::Exit,
                Event::Raise(_) => Phase::Error,
                Event::End => Phase::End,
            },
            first_line: self.routine_of(self.call_at(step)).first_line,
            depth: self.call_at(step).rank as usize,
            waiting,
            caption: moment.caption(),
            hint: self.fatal().filter(|it| it.step == step).and_then(|it| it.hint.as_deref()),
            scopes: moment.scopes(),
            output: &self.output[..self.steps[step].printed as usize],
            moment,
        }
    }
}

/// The memory at one step, and how it differs from the step before.
pub struct Moment<'a> {
    pub recording: &'a Recording,
    pub step: usize,
    pub scopes: Vec<(Owner, Object)>,
    pub snapshot: Snapshot,
    /// The objects that have been edited, each as it was.
    pub edited: Vec<(Identity, Object)>,
}

impl<'a> Moment<'a> {
    fn new(recording: &'a Recording, step: usize) -> Self {
        let (scopes, mut snapshot) = (recording.scopes_at(step), Snapshot::default());
        for item in scopes.iter().flat_map(|(_, scope)| &scope.items) {
            recording.memory.gather(item, step, &mut snapshot);
        }
        let mut this = Self { recording, step, scopes, snapshot, edited: Vec::new() };
        let identities = this.snapshot.objects.keys().copied();
        let edited = identities.filter(|&it| recording.memory.is_edited_at(it, step));
        let edited = edited.filter_map(|it| Some((it, this.before(it)?)));
        this.edited = edited.filter(|(it, before)| this.snapshot.objects[it] != *before).collect();
        this
    }

    pub fn before(&self, identity: Identity) -> Option<Object> {
        // Nothing is known of what changed in a run that was not recorded.
        let back = usize::from(!self.recording.is_reconstructed());
        self.recording.memory.object(identity, self.step.checked_sub(back)?)
    }

    fn caption(&self) -> String {
        let Self { recording, step, .. } = *self;
        let (now, call) = (&recording.steps[step], recording.call_at(step));
        let (line, name) = (now.line, recording.routine_of(call).name.as_deref());
        let result = self.lookup_variable(RESULT).map(|it| self.snapshot.line(it, VALUE_COLUMNS));
        let is_first = self.before(variables_of_call(now.call)).is_none();
        match (&now.event, name, result) {
            (Event::Raise(message), ..) => message.to_string(),
            _ if recording.is_reconstructed() => {
                format!("L'erreur a traversé la ligne {line}")
            }
            (Event::Return, Some(name), Some(result)) => format!("{name} renvoie {result}"),
            (Event::Yield, Some(name), Some(result)) => format!("{name} produit {result}"),
            (Event::End, _, Some(result)) => format!("Fin : le résultat est {result}"),
            (Event::End, ..) => "Fin".to_owned(),
            (Event::Item, ..) => "La compréhension passe à l'élément suivant".to_owned(),
            (_, Some(name), _) if is_first => format!("Entrée dans {name}, avant la ligne {line}"),
            _ => format!("Avant la ligne {line}"),
        }
    }

    fn scopes(&self) -> Vec<Scope> {
        let running = self.recording.call_at(self.step);
        let mut scopes = Vec::new();
        let mut omitted = None;
        for (index, (owner, variables)) in self.scopes.iter().enumerate() {
            let title = match *owner {
                Owner::Call(call) => {
                    let call = &self.recording.calls[call as usize];
                    let name = &self.recording.routine_of(call).name;
                    omitted =
                        Some(call.rank - u32::from(name.is_some())).filter(|&count| count > 0);
                    name.as_ref().map(|name| format!("{}. {name}", call.rank))
                }
                Owner::Module(module) => {
                    scopes.extend(omitted.take().map(|count| Scope {
                        title: format!("… {}", counted(count.into(), "appel")),
                        is_running: false,
                        variables: Vec::new(),
                    }));
                    (variables.length > 0).then(|| self.recording.modules[module].clone())
                }
            };
            let variables = self.variables(*owner, variables);
            if title.is_some() || !variables.is_empty() {
                let is_running = index == 0 || running.rank == 0;
                let title = title.unwrap_or_else(|| "sur cette ligne".to_owned());
                scopes.push(Scope { title, is_running, variables });
            }
        }
        scopes
    }

    fn variables(&self, owner: Owner, scope: &Object) -> Vec<Variable> {
        let before = self.before(owner.identity());
        let variable = |(name, item): (&str, &Item)| Variable {
            name: shown_name(name).to_owned(),
            text: self.snapshot.line(item, VALUE_COLUMNS),
            is_changed: before.as_ref().and_then(|before| field(before, name)) != Some(item)
                || self.is_mutated(item),
        };
        named(scope).map(variable).collect()
    }

    fn is_mutated(&self, item: &Item) -> bool {
        if self.edited.is_empty() {
            return false;
        }
        let mut reached = FxHashSet::default();
        self.reach(item, &mut reached);
        self.edited.iter().any(|(identity, _)| reached.contains(identity))
    }

    pub fn reach(&self, item: &Item, reached: &mut FxHashSet<Identity>) {
        let mut pending = Vec::from_iter(item.identity());
        while let Some(identity) = pending.pop() {
            if reached.insert(identity)
                && let Some(object) = self.snapshot.objects.get(&identity)
            {
                pending.extend(object.items.iter().filter_map(Item::identity));
            }
        }
    }

    /// What a name means in the running call.
    pub fn lookup_variable(&self, name: &str) -> Option<&Item> {
        let routine = self.recording.routine_of(self.recording.call_at(self.step));
        let module = self
            .scopes
            .iter()
            .find(|(owner, _)| matches!(*owner, Owner::Module(module) if module == routine.module));
        let module = module.filter(|_| !routine.locals.iter().any(|local| &**local == name));
        self.scopes.first().into_iter().chain(module).find_map(|(_, scope)| field(scope, name))
    }
}

pub fn named(scope: &Object) -> impl Iterator<Item = (&str, &Item)> {
    scope.keys.iter().zip(&scope.items).filter_map(|(key, item)| match key {
        Item::Other(name) => Some((&**name, item)),
        _ => None,
    })
}

pub fn shown_name(name: &str) -> &str {
    if name == RESULT { "(résultat)" } else { name }
}
