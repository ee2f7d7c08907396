//! The trials of a function: one call each, with a look at the arguments afterwards.

use std::mem::discriminant;

use super::inputs::{Inputs, atoms, members};
use super::samples::Sample;
use super::signature::Signature;
use super::trial::{Leeway, Player};
use crate::grading::step::Expect;
use crate::shell::datum::{Booleans, Datum};

/// A function or a method, as its examples show it.
pub struct Callable {
    pub signature: Signature,
    pub inputs: Inputs,
    pub samples: Vec<Sample>,
}

impl Callable {
    /// `None` if neither an example nor its annotations say what it takes.
    pub fn new(signature: Signature, samples: Vec<Sample>, literals: &[Datum]) -> Option<Self> {
        let required = signature.parameters.iter().take_while(|it| !it.is_optional);
        let inputs = if samples.is_empty() {
            let each = required.map(|it| it.examples.clone()).collect::<Option<Vec<_>>>()?;
            Inputs::of_each(&each, literals)
        } else {
            let calls = samples.iter().map(|sample| sample.arguments.clone());
            let mut inputs = Inputs::like(calls.collect(), literals);
            for (index, parameter) in required.enumerate() {
                parameter.examples.iter().for_each(|examples| inputs.fill_in(index, examples));
            }
            inputs
        };
        Some(Self { signature, inputs, samples })
    }

    pub fn gives_values(&self) -> bool {
        let has_value = self.samples.iter().any(|sample| sample.result != Datum::None);
        has_value || self.samples.is_empty() && self.signature.gives_values
    }

    /// Whether no example prepares for this result, which may be the model's own way to refuse.
    pub fn is_surprise(&self, result: &Datum) -> bool {
        let kind = |it: &Datum| it.number().is_none().then(|| discriminant(it));
        let is_negative = |it: &Datum| it.number().is_some_and(|x| x < 0.0);
        let mut seen = self.samples.iter().flat_map(|it| it.arguments.iter().chain([&it.result]));
        if self.samples.is_empty() {
            return *result == Datum::None;
        }
        self.samples.iter().all(|sample| kind(&sample.result) != kind(result))
            || *result == Datum::Int(-1) && !seen.any(|it| it.any(&is_negative))
    }
}

pub struct Function {
    pub callable: Callable,
    /// The subject shows what it prints.
    pub is_output_shown: bool,
    /// The subject looks at an argument after a call.
    pub is_inspected: bool,
    /// The subject's sentences do not say whether it works in place.
    pub may_work_in_place: bool,
    /// It picks one of the items of its argument, and no example says which among equals.
    pub has_open_ties: bool,
    /// The names that a trial's variables must not hide.
    pub taken: Vec<String>,
}

/// Whether a trial keeps its arguments in variables, to look at them after the call.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Arguments {
    Watched,
    Inline,
}

impl Function {
    pub fn play(&self, player: &mut Player, arguments: &[Datum], how: Arguments) -> Option<()> {
        let Signature { name, parameters, .. } = &self.callable.signature;
        let base = player.leeway;
        let mut written = player.write_all(arguments)?;
        let mut watched = Vec::new();
        for (index, argument) in arguments.iter().enumerate() {
            if is_mutable(argument) && (how == Arguments::Watched || !self.callable.gives_values())
            {
                let own = parameters.get(index).map(|it| it.name.clone());
                let mut variable = own.unwrap_or_else(|| format!("argument{}", index + 1));
                while self.taken.contains(&variable) {
                    variable.push('0');
                }
                player.state(format!("{variable} = {}", written[index]))?;
                written[index] = variable.clone();
                watched.push((variable, argument));
            }
        }
        let call = format!("{name}({})", written.join(", "));
        let (result, printed) = player.call(&call)?;
        let after = watched.iter().map(|(variable, _)| Some(player.ask(variable)?.datum().clone()));
        let after = after.collect::<Option<Vec<_>>>()?;
        let is_changed = watched.iter().zip(&after).any(|((_, before), after)| *before != after);
        if self.callable.gives_values() {
            // A message and no result is a refusal.
            (printed.is_empty() || result != Datum::None).then_some(())?;
            player.leeway = self.leeway(player, arguments, &result).unwrap_or(base);
            player.expect_result(call, &result)?;
        } else if !printed.is_empty() && !is_changed {
            player.leeway = if self.is_output_shown { base } else { Leeway::Any };
            player.expect(call, Expect::Printed(printed));
        } else {
            player.expect(call, Expect::Nothing);
        }
        for ((variable, before), after) in watched.iter().zip(&after) {
            player.leeway = match () {
                // Doing nothing may be the model's way to refuse.
                _ if !self.callable.gives_values() && !is_changed => Leeway::AnyOfThatSize,
                _ if !self.callable.gives_values() || self.is_inspected => base,
                // What the model does to its argument on the way to a result is its own business.
                _ if *before != after || is_changed => continue,
                _ if self.may_work_in_place && discriminant(after) == discriminant(&result) => {
                    Leeway::TheResult
                }
                _ => Leeway::None,
            };
            player.look_into(variable, after);
        }
        Some(())
    }

    fn leeway(&self, player: &mut Player, arguments: &[Datum], result: &Datum) -> Option<Leeway> {
        if self.callable.is_surprise(result) {
            return Some(Leeway::Any);
        }
        let is_unordered = |it: &Datum| matches!(it, Datum::Dict(_) | Datum::Set(_));
        let may_be_reordered =
            matches!(result, Datum::List(_)) && arguments.iter().any(is_unordered);
        if !self.has_open_ties && !may_be_reordered {
            return None;
        }
        match (self.reordered(player, arguments, result)?, result) {
            (Datum::List(a), Datum::List(b)) if Datum::are_same_items(&a, b) => {
                Some(Leeway::AnyOrder)
            }
            _ => self.has_open_ties.then_some(Leeway::Any),
        }
    }

    /// Another result that the model gives for the same items in another order.
    pub fn reordered(
        &self,
        player: &mut Player,
        arguments: &[Datum],
        result: &Datum,
    ) -> Option<Datum> {
        let reversed = Vec::from_iter(arguments.iter().map(reversed));
        let written =
            reversed.iter().all(Datum::is_plain).then(|| player.write_all(&reversed))??;
        let seen =
            player.ask(&format!("{}({})", self.callable.signature.name, written.join(", ")))?;
        (!seen.datum().agrees(result, Booleans::AreNumbers)).then(|| seen.datum().clone())
    }

    /// Whether every example returns one of the items that it is given, alone or with others.
    pub fn picks_an_item(&self) -> bool {
        let picks = |Sample { arguments, result, .. }: &Sample| {
            let mut items = Vec::from_iter(arguments.iter().flat_map(members));
            items.extend(arguments.iter().flat_map(atoms).cloned());
            let is_row = matches!(result, Datum::Tuple(_));
            items.contains(result) || is_row && result.parts().iter().any(|it| items.contains(it))
        };
        let samples = self.callable.samples.iter().filter(|sample| sample.result != Datum::None);
        samples.clone().count() > 0 && samples.clone().all(picks)
    }
}

fn is_mutable(datum: &Datum) -> bool {
    datum.any(&|it| {
        matches!(it, Datum::List(_) | Datum::Set(_) | Datum::Dict(_) | Datum::Object { .. })
    })
}

fn reversed(datum: &Datum) -> Datum {
    match datum {
        Datum::List(items) => Datum::List(items.iter().rev().cloned().collect()),
        Datum::Dict(entries) => Datum::Dict(entries.iter().rev().cloned().collect()),
        Datum::Str(text) => Datum::Str(text.chars().rev().collect()),
        other => other.clone(),
    }
}
