//! Compares any function or class with the teacher's own, on inputs grown from the examples.

mod class;
mod function;
mod inputs;
mod refute;
mod samples;
mod signature;
mod study;
mod trial;

use std::collections::BTreeMap;

use class::{Class, Life};
use function::{Arguments, Function};
use inputs::{Choices, atoms};
pub use refute::{Difference, Finding};
use signature::Definition;
use study::Study;
use trial::{Classes, Player};
pub use trial::{Leeway, Trial};

use super::answer::Answer;
use super::program::Purpose;
use super::statement::{NameSet, Statement, dependencies, tokens};
use super::subject::{Part, Subject};
use crate::shell::datum::Datum;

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
