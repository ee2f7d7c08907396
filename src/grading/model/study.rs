//! Makes the trials of one function or class, from what the subject and the model say of it.

use std::collections::{BTreeMap, HashSet};

use super::class::Class;
use super::function::{Arguments, Callable, Function};
use super::inputs::Choices;
use super::samples::Sample;
use super::signature::{self, Signature};
use super::trial::{Classes, Player, Trial};
use super::{Battery, Case, Comparison, Exercise, Input, Unknown};
use crate::grading::answer::Answer;
use crate::grading::statement::words;
use crate::grading::subject::{Claim, Item};
use crate::models::hasard::Hasard;
use crate::shell::datum::Datum;

/// How many trials a function or a class gets, and how many draws may go into finding them.
const TRIALS: usize = 100;
const MAX_PLAYED: usize = 3 * TRIALS;
const MAX_DRAWS: usize = 30 * TRIALS;

/// What `tester` tries for a parameter of which nothing is known.
const GUESSES: [&str; 3] =
    ["[0, 3, 20]", "[[3, -2, 3, 20], [7], [0, 5]]", "['radar', 'a', 'le tri', 'nsi']"];
/// The sentences that ask for an argument to be left as it is.
const KEEPS_ARGUMENTS: [&str; 5] = ["nouve", "modifi", "copie", "inchang", "intact"];

pub struct Study<'a> {
    pub comparison: &'a Comparison,
    pub model: Answer<'a>,
    pub literals: Vec<Datum>,
    pub seed: u64,
    pub unknown: Unknown<'a>,
}

impl Study<'_> {
    const NO_EXAMPLE: &'static str = "ni exemple ni annotation ne dit quels arguments lui donner";

    pub fn function(
        &self,
        signature: &Signature,
        samples: Vec<Sample>,
    ) -> Result<Battery, &'static str> {
        let subject = self.model.subject;
        let name = &signature.name;
        let tests = || subject.tests().map(|(_, it)| it).filter(|it| it.sources.contains(name));
        let about = subject.paragraphs.iter().filter(|text| words(text).any(|word| word == name));
        let is_kept = |text: &str| KEEPS_ARGUMENTS.iter().any(|stem| text.contains(stem));
        let function = |callable: Callable| {
            let mut function = Function {
                is_output_shown: callable.samples.is_empty()
                    || tests()
                        .any(|it| matches!(it.claim, Some(Claim::Shows(_))) && !it.only_looks()),
                is_inspected: tests().any(|it| it.only_looks() && self.looks_at_argument(it, name)),
                may_work_in_place: about.clone().count() > 0 && !is_kept(&subject.text),
                has_open_ties: false,
                taken: subject
                    .items
                    .iter()
                    .flat_map(|it| it.statement.binds.clone())
                    .chain(subject.wanted.clone())
                    .collect(),
                callable,
            };
            function.has_open_ties = self.has_open_ties(&function);
            self.battery(name, Exercise::Function(function))
        };
        if let Some(callable) = Callable::new(signature.clone(), samples, &self.literals) {
            return function(callable);
        }
        let guessed = self.guesses(signature).filter_map(|callable| function(callable).ok());
        let mut sound = guessed.filter(|battery| battery.trials.len() > TRIALS / 8);
        sound.next().map(|battery| Battery { is_guessed: true, ..battery }).ok_or(Self::NO_EXAMPLE)
    }

    /// Whether `test` reads a variable that was given to `function`, rather than its result.
    fn looks_at_argument(&self, test: &Item, function: &String) -> bool {
        let mut statements = self.model.subject.items.iter().map(|item| &item.statement);
        statements
            .any(|it| it.calls.contains(function) && !it.changes.is_disjoint(&test.statement.reads))
    }

    /// `signature`, with each choice of usual types for the parameters that have none.
    fn guesses(&self, signature: &Signature) -> impl Iterator<Item = Callable> {
        let required = signature.parameters.iter().filter(|it| !it.is_optional);
        let unknown = required.filter(|it| it.examples.is_none()).count() as u32;
        let count = if self.unknown != Unknown::Skip && unknown <= 3 {
            GUESSES.len().pow(unknown)
        } else {
            0
        };
        (0..count).filter_map(|mut choice| {
            let mut signature = signature.clone();
            for parameter in signature.parameters.iter_mut().filter(|it| it.examples.is_none()) {
                parameter.examples = signature::parsed(GUESSES[choice % GUESSES.len()]);
                choice /= GUESSES.len();
            }
            Callable::new(signature, Vec::new(), &self.literals)
        })
    }

    /// Whether it picks an item, mostly the same in any order, and no example shows a tie.
    fn has_open_ties(&self, function: &Function) -> bool {
        if !function.picks_an_item() {
            return false;
        }
        let Comparison { definitions, public, .. } = self.comparison;
        let classes = Classes { definitions, public };
        let mut player = Player::new(self.model.open_apart(), &classes);
        let mut samples = function.callable.samples.iter();
        samples.all(|it| function.reordered(&mut player, &it.arguments, &it.result).is_none())
    }

    pub fn class(
        &self,
        name: &str,
        class: &signature::Class,
        samples: &mut BTreeMap<String, Vec<Sample>>,
    ) -> Result<Battery, &'static str> {
        let skeleton = self.model.subject.definition(name).map_or("", |it| &it.code);
        let mut callable = |signature: &Signature| {
            let samples = samples.remove(&format!("{name}.{}", signature.name)).unwrap_or_default();
            let is_asked = signature.name == "__init__"
                || samples.iter().any(|sample| sample.is_from_subject)
                || !signature.name.starts_with('_')
                    && skeleton.contains(&format!("def {}(", signature.name));
            let known = Callable::new(signature.clone(), samples, &self.literals);
            known.or_else(|| self.guesses(signature).next()).filter(|_| is_asked)
        };
        let parameters = class.parameters.clone();
        let constructor =
            Signature { name: "__init__".to_owned(), parameters, gives_values: false };
        let constructor = callable(&constructor).ok_or(Self::NO_EXAMPLE)?;
        let (mut methods, mut untried) = (Vec::new(), Vec::new());
        for signature in class.methods.iter().filter(|method| method.name != "__init__") {
            match callable(signature) {
                Some(method) => methods.push(method),
                None => untried.push(signature.name.clone()),
            }
        }
        let class = Class { name: name.to_owned(), constructor, methods };
        Ok(Battery { untried, ..self.battery(name, Exercise::Class(class))? })
    }

    fn battery(&self, name: &str, exercise: Exercise) -> Result<Battery, &'static str> {
        let mut hasard = Hasard::new(self.seed);
        let (mut seen, mut trials) = (HashSet::new(), Vec::new());
        for draw in 0..MAX_DRAWS {
            if trials.len() == TRIALS || seen.len() == MAX_PLAYED {
                break;
            }
            let mut choices = Choices::random(&mut hasard, 1 + draw % 7);
            if let Some(case) = exercise.draw(&mut choices)
                && seen.insert(format!("{:?}", case.input))
                && let Some(trial) =
                    self.comparison.play(&exercise, self.model, &case, Arguments::Watched)
                && trials.iter().all(|(_, other, _): &(_, Trial, _)| other.steps != trial.steps)
            {
                trials.push((case.weight(), trial, choices.taken));
            }
        }
        if let (Exercise::Function(function), Unknown::Guess(_)) = (&exercise, self.unknown) {
            for sample in &function.callable.samples {
                let case =
                    Case { input: Input::Call(sample.arguments.clone()), has_new_repeats: false };
                let trial = self.comparison.play(&exercise, self.model, &case, Arguments::Watched);
                trials.extend(trial.map(|trial| (case.weight(), trial, Vec::new())));
            }
        }
        if trials.is_empty() {
            return Err(
                "le modèle refuse les arguments essayés, ou pupitre ne sait pas les écrire",
            );
        }
        trials.sort_by_key(|(weight, ..)| *weight);
        let trials = trials.into_iter().map(|(_, trial, taken)| (trial, taken)).collect();
        Ok(Battery {
            name: name.to_owned(),
            exercise,
            trials,
            untried: Vec::new(),
            is_guessed: false,
        })
    }
}
