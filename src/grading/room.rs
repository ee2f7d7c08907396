//! What is prepared once for all the copies: the subject, the model, and what copies are denied.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::Refusal;
use super::answer::Answer;
use super::bench::{Bench, Observation, Spot};
use super::files::{Annexes, Bundle, Readable, file_name};
use super::program::{Program, Purpose, Script};
use super::sitting::{Budget, Outcome, Sitting};
use super::stand_ins::{StandIns, TOOLS};
use super::statement::NameSet;
use super::subject::{Channel, Claim, Context, Part, Subject};
use super::wording::enumeration;
use crate::shell::Fact;
use crate::shell::observe::Scope;
use crate::transcript::{Checker, Document};

/// Enough to see a coin fall on both sides, most of the time.
const OTHER_SEEDS: u64 = 8;

/// The conditions under which every answer runs.
pub struct Room {
    pub subject: Subject,
    pub annexes: Arc<Annexes>,
    pub stand_ins: StandIns,
    /// Without the built-in modules that hold something wanted.
    pub strict: Checker,
    /// With them. A subject may call `Pile()` and yet let its File import one.
    pub lenient: Checker,
    builtins: NameSet,
}

/// A program, and the files that came with it.
pub struct Submission {
    pub program: Program,
    pub files: Bundle,
}

/// What a subject is read with.
pub struct Setting<'a> {
    pub checker: &'a Checker,
    pub annexes: Annexes,
    pub model: Option<&'a Script>,
    pub copies: Vec<&'a Script>,
}

pub fn read_script(checker: &Checker, path: &Path) -> Result<Script, Refusal> {
    let bytes =
        checker.edition.platform.read(path).map_err(|error| Refusal::of_file(path, error))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Script::read(&name, &bytes).map_err(|cause| Refusal::of_file(path, cause))
}

impl Setting<'_> {
    pub fn read(&self, document: &Document, granted: &[String]) -> Result<Subject, Refusal> {
        let room =
            Room::new(self.first_reading(document), self.checker, granted, self.annexes.clone())?;
        let unfinished = room.failing_helpers();
        let mut subject = room.subject;
        // A helper whose example is wrong comes back unchanged in most copies.
        let is_rewritten = |name: &String| {
            let own = self
                .scripts()
                .flat_map(|it| &it.statements)
                .filter(|it| it.defined() == Some(name));
            let (same, other): (Vec<_>, Vec<_>) = own
                .partition(|it| subject.definition(name).is_some_and(|given| it.restates(given)));
            !other.is_empty() && 3 * other.len() >= same.len()
        };
        subject.ask_for(unfinished.into_iter().filter(is_rewritten).collect());
        if subject.tests().next().is_none() {
            // The model's trials may still be written, and become the subject.
            let modelled =
                self.model.into_iter().flat_map(Script::defined).filter(|it| subject.mentions(it));
            subject.ask_for(modelled.map(str::to_owned).collect());
        }
        Ok(subject)
    }

    fn scripts(&self) -> impl Iterator<Item = &Script> {
        self.copies.iter().copied().chain(self.model)
    }

    fn first_reading(&self, document: &Document) -> Subject {
        let edition = &self.checker.edition;
        let scripts = || self.scripts();
        let variables = |script: &Script| {
            NameSet::from_iter(script.statements.iter().flat_map(|it| it.binds.clone()))
        };
        let mut counts: BTreeMap<String, usize> = BTreeMap::new();
        self.copies
            .iter()
            .flat_map(|it| variables(it))
            .for_each(|it| *counts.entry(it).or_default() += 1);
        let common = counts.into_iter().filter(|(_, count)| 3 * count >= self.copies.len());
        let builtins = python_names(self.checker);
        let annexes = Arc::new(self.annexes.clone());
        let imported_by = |code: &str| {
            let files = Readable { own: Bundle::new(), annexes: Arc::clone(&annexes) };
            let mut bench = Bench::new(self.checker, Rc::new(files));
            bench.give(code).is_none().then(|| {
                let names = bench.shell().names_in(Scope::MAIN).filter(|it| !it.starts_with("__"));
                names.map(str::to_owned).collect()
            })
        };
        let stem = |script: &Script| file_name(&script.name).split('.').next().map(str::to_owned);
        let context = Context {
            is_python: &|name| builtins.contains(name),
            imported_by: &imported_by,
            modules: scripts().filter_map(stem).collect(),
            defined: scripts().flat_map(Script::defined).map(str::to_owned).collect(),
            assigned: common
                .map(|(name, _)| name)
                .chain(self.model.into_iter().flat_map(variables))
                .collect(),
            modelled: self.model.into_iter().flat_map(Script::defined).map(str::to_owned).collect(),
        };
        Subject::read(document, &edition.mute_shell(), &context)
    }
}

/// The built-in names that Python has too.
fn python_names(checker: &Checker) -> NameSet {
    let edition = &checker.edition;
    let added = NameSet::from_iter(
        edition.product_names().chain(edition.method_verbs()).map(str::to_owned),
    );
    let tools = TOOLS.iter().copied();
    edition
        .builtin_names()
        .filter(|&name| !added.contains(name))
        .chain(tools)
        .map(str::to_owned)
        .collect()
}

impl Room {
    pub fn new(
        subject: Subject,
        checker: &Checker,
        granted: &[String],
        mut annexes: Annexes,
    ) -> Result<Self, Refusal> {
        let all = StandIns::all(&checker.edition);
        let objects = if subject.has_commands { all } else { all.with_verbs(&subject.wanted) };
        let objects = objects.except(granted)?;
        let stand_ins = objects.clone().with_modules(|name| subject.wanted.contains(name));
        annexes.tested =
            subject.wanted.iter().filter(|it| !granted.contains(it)).cloned().collect();
        Ok(Self {
            strict: stand_ins.withhold_from(checker.clone()),
            lenient: objects.withhold_from(checker.clone()),
            builtins: python_names(checker),
            annexes: Arc::new(annexes),
            subject,
            stand_ins,
        })
    }

    pub fn submission(&self, scripts: Vec<Script>, mut files: Bundle) -> Submission {
        let written = scripts.iter().flat_map(|script| &script.written);
        files.extend(written.map(|(name, text)| (name.clone(), text.as_bytes().into())));
        let Subject { wanted, .. } = &self.subject;
        Submission {
            program: Program::new(scripts, wanted, |it| self.subject.is_untouched(it)),
            files,
        }
    }

    pub fn answer<'a>(&'a self, submission: &'a Submission, checker: &'a Checker) -> Answer<'a> {
        Answer {
            subject: &self.subject,
            program: &submission.program,
            own_files: &submission.files,
            annexes: &self.annexes,
            checker,
            builtins: &self.builtins,
            muted: &[],
        }
    }

    /// The checker under which `name` is tried: the lenient one, unless a module would supply it.
    pub fn checker_for(&self, name: &str) -> &Checker {
        let is_strict = self.subject.has_commands || self.stand_ins.importable().contains(name);
        if is_strict { &self.strict } else { &self.lenient }
    }

    /// The subject's own definitions that fail its examples: they may be there to be repaired.
    fn failing_helpers(&self) -> NameSet {
        let blank = self.submission(Vec::new(), Bundle::new());
        let sitting =
            Sitting::of(self.answer(&blank, &self.lenient), &BTreeMap::new(), Budget::UNLIMITED);
        let mut balance: BTreeMap<String, isize> = BTreeMap::new();
        for (index, _) in self.subject.playing(&Part::Illustration) {
            let Some(outcome) = sitting.results.get(&index) else { continue };
            let lacks_method = matches!(
                outcome.halt().and_then(|it| it.fact()),
                Some(Fact::MissingAttribute { .. })
            );
            let weight = match () {
                _ if outcome.is_right => -1,
                _ if lacks_method => self.subject.items.len() as isize,
                _ => 1,
            };
            for name in self.subject.helpers_shown(index) {
                *balance.entry(name).or_default() += weight;
            }
        }
        balance.into_iter().filter(|(_, balance)| *balance >= 0).map(|(name, _)| name).collect()
    }

    /// The items that show something else than in `sitting` under another seed.
    pub fn varying(
        &self,
        answer: &Submission,
        sitting: &Sitting,
        budget: Budget,
    ) -> BTreeSet<usize> {
        let draws = answer.program.scripts.iter().any(|script| script.text.contains("random"));
        let mut varying = BTreeSet::new();
        for seed in (1..=OTHER_SEEDS).filter(|_| draws) {
            let checker = self.lenient.clone().seed(seed);
            let again = Sitting::of(self.answer(answer, &checker), &BTreeMap::new(), budget);
            varying.extend(again.results.into_iter().filter_map(
                |(index, Outcome { seen, .. })| {
                    let first = &sitting.results.get(&index)?.seen;
                    (first.repr() != seen.repr() || first.printed() != seen.printed())
                        .then_some(index)
                },
            ));
        }
        varying
    }

    /// Lets the model settle what the subject leaves open. Returns what it gives where the subject
    /// shows something else.
    pub fn consult(&mut self, model: &Submission) -> BTreeMap<usize, Observation> {
        let sitting =
            Sitting::of(self.answer(model, &self.lenient), &BTreeMap::new(), Budget::UNLIMITED);
        let varying = self.varying(model, &sitting, Budget::UNLIMITED);
        let mut rivals = BTreeMap::new();
        let is_modelled = |name: &String| model.program.provider(name).is_some();
        for (index, outcome) in sitting.results {
            let item = &mut self.subject.items[index];
            if item.part != Part::Test || !item.sources.iter().all(is_modelled) {
                continue;
            }
            if varying.contains(&index) {
                item.part = Part::SetAside("son résultat dépend du hasard".to_owned());
                continue;
            }
            let seen = &outcome.seen;
            match (&mut item.claim, outcome.halt()) {
                (Some(Claim::Shows(shown)), None) if shown.is_returned(seen) => {
                    shown.channel = Channel::Returned
                }
                (Some(Claim::Shows(shown)), None)
                    if shown.is_printed(seen) && seen.value.is_none() =>
                {
                    shown.channel = Channel::Printed;
                }
                (claim @ Some(Claim::Runs), None) if seen.datum().is_plain() => {
                    *claim = Some(Claim::Gives(seen.datum().clone()));
                }
                _ if outcome.is_right => {}
                (claim @ Some(Claim::Gives(_)), None) if seen.datum().is_plain() => {
                    *claim = Some(Claim::Gives(seen.datum().clone()));
                }
                (_, Some(halt)) if seen.mismatch.is_none() => {
                    item.part = Part::SetAside(format!("le modèle y échoue ({halt})"));
                }
                _ => {
                    item.is_disputed = true;
                    rivals.insert(index, outcome.seen);
                }
            }
        }
        rivals
    }
}

impl Submission {
    /// A model that does not load would fail right copies.
    pub fn check_as_model(&self, room: &Room, path: &Path) -> Result<(), Refusal> {
        let program = &self.program;
        let place = |spot: &Spot| program.scripts[0].place(spot.line);
        if let Some((spot, flaw, _)) = program.flaws().next() {
            let cause =
                format!("le modèle ne peut pas être lu, {} : {}", place(&spot), flaw.message);
            return Err(Refusal::of_file(path, cause));
        }
        let wanted = &room.subject.wanted;
        if !wanted.is_empty()
            && program.statements(Purpose::Answer).all(|(_, it)| it.binds.is_disjoint(wanted))
        {
            let names = enumeration(wanted);
            return Err(Refusal::of_file(
                path,
                format!("le modèle ne définit rien de ce qui est demandé : {names}"),
            ));
        }
        Ok(())
    }
}
