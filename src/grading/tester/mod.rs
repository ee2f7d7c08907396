//! `pupitre tester`: plays seeded trials on a pupil's class or function and on the model, and
//! shrinks the first disagreement to a short transcript.

mod bonneteau;
mod candidate;
mod cards;
mod container;
mod emplacement;
mod instances;
mod live;
mod modelled;
mod patience;
mod remarks;
mod report;
mod scripts;
mod search;
mod solver;
mod spelling;
mod target;

use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use candidate::Candidate;
use container::{Container, Discipline};
use emplacement::Spot;
pub use live::PACKAGE;
use patience::{Extent, Patience};
use report::Outcome;
pub use report::Report;
use search::{Conclusion, Counterexample, Exercise};
use spelling::{Alias, Interface};
use target::Target;

use super::Refusal;
use super::files::{Annexes, Bundle, Readable};
use super::program::{Program, Script};
use super::room::read_script;
use super::statement::{NameSet, words};
use crate::models::hasard::Hasard;
use crate::platform::Platform;
use crate::shell::outline::Role;
use crate::transcript::{Checker, Files};

/// A copy that is slow to load gets fewer trials, or a longer proof, rather than an endless wait.
const SEARCH_TIME: Duration = Duration::from_secs(20);

pub struct TesterOptions {
    /// One of the handouts' questions, or any name of the model's.
    pub target: String,
    pub copy: PathBuf,
    pub model: Option<PathBuf>,
    /// Where the model's trials find their examples.
    pub subject: Option<PathBuf>,
    /// The built-in names of `--fournir`.
    pub granted: Vec<String>,
    pub seed: u64,
    /// With its limits.
    pub checker: Checker,
}

/// The report, and the model's trials as a page if there is a model.
pub fn tester(options: &TesterOptions) -> Result<(Report, Option<String>), Refusal> {
    let TesterOptions { copy, granted, checker, .. } = options;
    if let Some(model) = &options.model {
        return modelled::examine(options, model).map(|(report, page)| (report, Some(page)));
    }
    let target: Target = options.target.parse().map_err(Refusal)?;
    let script = read_script(checker, copy)?;
    let name = target.name_in(&script);
    let stand_ins = target.stand_ins(&checker.edition).except(granted)?;
    let stand_ins = stand_ins.with_modules(|wanted| wanted == name);
    // Whatever the copy defines may be what a trial builds its cards with.
    let defined = NameSet::from_iter(script.defined().map(str::to_owned).chain([name.clone()]));
    let own = script.written.iter().map(|(name, text)| (name.clone(), text.as_bytes().into()));
    let annexes = Arc::new(Annexes::beside(&checker.edition.platform, copy));
    let files = Rc::new(Readable { own: own.collect(), annexes });
    let program = Program::new(vec![script], &defined, |_| false);
    let checker = &stand_ins.withhold_from(checker.clone());
    let candidate =
        Candidate { checker, files: target.files(files), program: &program, prelude: Vec::new() };
    let problems = candidate.problems();
    let examiner =
        Examiner { candidate, seed: options.seed, goes_on: &mut || true, untried: Vec::new() };
    let (outcome, untried) = examiner.examine(target, &name);
    Ok((Report { untried, ..Report::new(&name, outcome, &program, &problems, &stand_ins) }, None))
}

/// The modules beside a copy that it imports, the model apart.
fn own_modules(platform: &Arc<dyn Platform>, path: &Path, copy: &Script, model: &Path) -> Bundle {
    let mut beside = Annexes::beside(platform, path);
    beside.hide(model);
    let beside = Readable { own: Bundle::new(), annexes: Arc::new(beside) };
    let imports = copy.statements.iter().filter(|statement| statement.role == Role::Import);
    let files = imports.flat_map(|import| words(&import.code)).map(|module| format!("{module}.py"));
    files
        .filter_map(|file| Some((file.clone(), beside.read(Path::new(&file)).ok()?.into())))
        .collect()
}

struct Examiner<'a> {
    candidate: Candidate<'a>,
    seed: u64,
    /// Asked before each trial.
    goes_on: &'a mut dyn FnMut() -> bool,
    /// The copy's methods that no trial has called yet.
    untried: Vec<String>,
}

impl Examiner<'_> {
    /// Tests the pupil's `name` as a `target`. Also gives the methods that were not tried.
    fn examine(mut self, target: Target, name: &str) -> (Outcome, Vec<String>) {
        let Some(attributes) = self.attributes_of(name) else {
            return (Outcome::Undefined, Vec::new());
        };
        let is_public =
            |it: &&String| *it != "__init__" && (!it.starts_with('_') || it.ends_with("__"));
        let methods = attributes.iter().filter(is_public);
        self.untried =
            methods.filter(|it| self.candidate.body_of(name, it).is_some()).cloned().collect();
        let patience = |extent| Patience { function: name.to_owned(), extent };
        let outcome = match target {
            Target::File | Target::Pile | Target::Emplacement => {
                self.examine_class(target, name, &attributes)
            }
            Target::Reduc => self.conclude(&patience(Extent::OneMove), &[], remarks::on_patience),
            Target::Reussite => {
                self.conclude(&patience(Extent::ToTheEnd), &[], remarks::on_patience)
            }
            Target::Carte => self.play(bonneteau::carte(&self.candidate, name)),
            Target::Jeu => self.play(bonneteau::jeu(&self.candidate, name)),
            Target::HautOfInt => self.play(cards::haut_of_int(&self.candidate, name)),
            Target::Faitjeu => self.play(cards::faitjeu(&self.candidate, name)),
            Target::Solutions => self.play(solver::scripts(&self.candidate, name)),
        };
        (outcome, self.untried)
    }

    fn examine_class(&mut self, target: Target, name: &str, attributes: &[String]) -> Outcome {
        let (names, aliases) = Interface::new(&self.candidate, target, name, attributes);
        self.untried.retain(|method| !names.own.contains(method));
        self.candidate.prelude.extend(aliases.iter().map(|alias| alias.statement.clone()));
        let discipline = match target {
            Target::File => Discipline::File,
            Target::Pile => Discipline::Pile,
            _ => return self.conclude(&Spot(names), &aliases, |_, _| Vec::new()),
        };
        self.conclude(&Container { discipline, names }, &aliases, remarks::on_container)
    }

    fn play(&mut self, scripts: scripts::Scripts) -> Outcome {
        self.untried.retain(|method| !scripts.tried.contains(method));
        self.untried.extend(scripts.missing.iter().cloned());
        self.conclude(&scripts, &[], |_, _| Vec::new())
    }

    fn attributes_of(&self, name: &str) -> Option<Vec<String>> {
        let mut bench = self.candidate.load();
        // In parentheses, `reduc` is not a command.
        bench.attempt(&format!("_classe = ({name})")).ok()?;
        Some(bench.shell().own_attributes("_classe"))
    }

    fn conclude<E: Exercise>(
        &mut self,
        exercise: &E,
        aliases: &[Alias],
        remarks: fn(&Candidate, &E) -> Vec<String>,
    ) -> Outcome {
        let platform = &self.candidate.checker.edition.platform;
        let deadline = platform.deadline(SEARCH_TIME);
        let attempt = |steps| {
            if platform.has_passed(deadline) || !(self.goes_on)() {
                return ControlFlow::Break(());
            }
            ControlFlow::Continue(self.candidate.attempt(steps))
        };
        match search::search(exercise, &mut Hasard::new(self.seed), attempt) {
            Conclusion::Failed(Counterexample { steps, fault }) => {
                Outcome::wrong(steps, fault, aliases)
            }
            Conclusion::Passed { trials } => {
                let remarks =
                    if (self.goes_on)() { remarks(&self.candidate, exercise) } else { Vec::new() };
                Outcome::Right { trials, remarks }
            }
        }
    }
}
