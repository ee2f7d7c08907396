//! Compares any function or class with the teacher's own, on inputs grown from the examples.

mod class;
mod function;
mod inputs;
mod refute;
mod samples;
mod signature;
mod trial;

use std::collections::{BTreeMap, HashSet};

use class::{Class, Life};
use function::{Arguments, Callable, Function};
use inputs::{Choices, atoms};
pub use refute::{Difference, Finding};
use samples::Sample;
use signature::{Definition, Signature};
use trial::{Classes, Player};
pub use trial::{Leeway, Trial};

use super::answer::Answer;
use super::program::Purpose;
use super::statement::{NameSet, Statement, dependencies, tokens, words};
use super::subject::{Claim, Part, Subject};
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

/// The trials of every function and class that the subject asks for and the model has.
pub struct Comparison {
    pub batteries: Vec<Battery>,
    /// The names that get no trial, each with the reason, in French.
    pub untried: Vec<(String, &'static str)>,
    definitions: BTreeMap<String, Definition>,
    public: NameSet,
}

pub struct Battery {
    pub name: String,
    exercise: Exercise,
    /// The simplest first, each with the draws that made it.
    pub trials: Vec<(Trial, Vec<usize>)>,
    /// The model's methods that no trial calls.
    pub untried: Vec<String>,
    /// Nothing said what its arguments are.
    pub is_guessed: bool,
}

enum Exercise {
    Function(Function),
    Class(Class),
}

#[derive(Clone, Debug)]
struct Case {
    input: Input,
    has_new_repeats: bool,
}

#[derive(Clone, Debug)]
enum Input {
    Call(Vec<Datum>),
    Life(Life),
}

/// What to do about a function that has neither example nor annotation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Unknown<'a> {
    Skip,
    /// Try the usual types on the model. Only this name is wanted, and its examples are trials too.
    Guess(&'a str),
}

impl Comparison {
    pub fn new(model: Answer, seed: u64, unknown: Unknown) -> Self {
        let Answer { subject, program, .. } = model;
        let own = Vec::from_iter(program.statements(Purpose::Answer).map(|(_, it)| it));
        let given = Vec::from_iter(subject.playing(&Part::Helper).map(|(_, it)| &it.statement));
        let asked =
            own.iter().filter(|it| it.defined().is_some_and(|it| subject.wanted.contains(it)));
        let definition = |it: &&Statement| Some((it.defined()?.to_owned(), Definition::of(it)?));
        let definitions = given.iter().chain(asked).filter_map(definition).collect();
        let public = public_attributes(subject);
        let mut comparison =
            Self { batteries: Vec::new(), untried: Vec::new(), definitions, public };

        let tested =
            comparison.definitions.iter().filter(|(name, _)| subject.wanted.contains(*name));
        let tested = Vec::from_iter(
            tested.filter(|(name, _)| [Unknown::Skip, Unknown::Guess(name)].contains(&unknown)),
        );
        let mut samples = samples::collect(model, &tested);
        let (mut batteries, mut untried) = (Vec::new(), Vec::new());
        for (name, definition) in tested {
            let is_needed = dependencies(&own, NameSet::from([name.clone()]));
            let code = own.iter().zip(is_needed).filter(|(_, is_needed)| *is_needed);
            let code = String::from_iter(code.map(|(it, _)| format!("{}\n", it.code)));
            let study = Study {
                comparison: &comparison,
                model,
                literals: signature::literals(&code),
                seed,
                unknown,
            };
            let battery = match definition {
                _ if tokens(&code)
                    .any(|(_, word)| matches!(word, "random" | "time" | "datetime")) =>
                {
                    Err("le modèle fait appel au hasard ou à l'heure")
                }
                Definition::Function(signature) => {
                    study.function(signature, samples.remove(name).unwrap_or_default())
                }
                Definition::Class(class) => study.class(name, class, &mut samples),
            };
            match battery {
                Ok(battery) => batteries.push(battery),
                Err(reason) => untried.push((name.clone(), reason)),
            }
        }
        (comparison.batteries, comparison.untried) = (batteries, untried);
        comparison
    }

    /// `None` if the model refuses.
    fn play(
        &self,
        exercise: &Exercise,
        model: Answer,
        case: &Case,
        how: Arguments,
    ) -> Option<Trial> {
        let classes = Classes { definitions: &self.definitions, public: &self.public };
        let mut input = case.input.clone();
        loop {
            let mut player = Player::new(model.open_apart(), &classes);
            if case.has_new_repeats {
                player.leeway = Leeway::AnyOfThatSize;
            }
            match (exercise, &input) {
                (Exercise::Function(function), Input::Call(arguments)) => {
                    function.play(&mut player, arguments, how)?;
                }
                (Exercise::Class(class), Input::Life(life)) => {
                    if let Err(shorter) = class.play(&mut player, life) {
                        input = Input::Life(shorter?);
                        continue;
                    }
                }
                _ => return None,
            }
            return Some(player.trial);
        }
    }
}

/// The attributes that the subject's tests and helpers depend on. A skeleton only suggests some.
fn public_attributes(subject: &Subject) -> NameSet {
    let shown = subject.items.iter().filter(|item| item.part != Part::Draft);
    let attributes = shown.flat_map(|item| {
        let tokens = Vec::from_iter(tokens(&item.statement.code).map(|(_, text)| text));
        let named = tokens.windows(2).filter(|pair| pair[0] == ".").map(|pair| pair[1].to_owned());
        Vec::from_iter(named)
    });
    attributes.filter(|name| !name.starts_with("__")).collect()
}

/// What goes into making the trials of one name.
struct Study<'a> {
    comparison: &'a Comparison,
    model: Answer<'a>,
    literals: Vec<Datum>,
    seed: u64,
    unknown: Unknown<'a>,
}

impl Study<'_> {
    const NO_EXAMPLE: &'static str = "ni exemple ni annotation ne dit quels arguments lui donner";

    fn function(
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
    fn looks_at_argument(&self, test: &super::subject::Item, function: &String) -> bool {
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

    fn class(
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

impl Exercise {
    fn draw(&self, choices: &mut Choices) -> Option<Case> {
        let input = match self {
            Self::Function(function) => Input::Call(function.callable.inputs.draw(choices)?),
            Self::Class(class) => Input::Life(class.draw(choices)?),
        };
        Some(Case { input, has_new_repeats: choices.has_new_repeats })
    }
}

impl Case {
    /// How long it is to read, then how large its numbers are.
    fn weight(&self) -> (usize, u64) {
        fn length(datum: &Datum) -> usize {
            let own = if let Datum::Str(text) = datum { text.len() } else { 0 };
            1 + own + datum.parts().into_iter().map(length).sum::<usize>()
        }
        let (calls, values) = match &self.input {
            Input::Call(arguments) => (0, Vec::from_iter(arguments)),
            Input::Life(life) => (life.call_count(), life.values().collect()),
        };
        let numbers = values.iter().flat_map(|value| atoms(value)).filter_map(Datum::number);
        let size = numbers.map(|x| 4.0 * x.abs() + f64::from(x < 0.0)).sum::<f64>();
        (4 * calls + values.iter().map(|value| length(value)).sum::<usize>(), size as u64)
    }
}
