//! A trial: statements played on the model, each with what it gave and how far that binds a copy.

use std::collections::BTreeMap;

use super::signature::{Class, Definition, Initial};
use crate::grading::bench::{Bench, Observation};
use crate::grading::statement::NameSet;
use crate::grading::step::{Expect, Fault, Step};
use crate::shell::datum::Datum;
use crate::transcript::Limit;

/// The variable of a result that is looked into.
const RESULT: &str = "resultat";
/// The work that the model gets for one call, a twenty-fifth of what a copy gets.
const MODEL_POLLS: u64 = 4;
const MAX_STEPS: usize = 60;
const MAX_RESULT_BYTES: usize = 2000;

#[derive(Clone, Default)]
pub struct Trial {
    pub steps: Vec<Step>,
    /// One for each step.
    pub leeways: Vec<Leeway>,
}

/// The other answers that could be right. They are pointed out, and cost nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Leeway {
    None,
    /// The model's order is that of a dict.
    AnyOrder,
    /// No example says which of equal items counts, or that the model is right to do nothing.
    AnyOfThatSize,
    /// An argument may have been turned into the result, rather than copied.
    TheResult,
    Any,
}

impl Trial {
    /// Whether `fault`, at the step at `index`, could be a right answer.
    pub fn excuses(&self, index: usize, fault: &Fault) -> bool {
        let leeway = self.leeways[index];
        match (leeway, &self.steps[index].expect, fault) {
            (Leeway::Any, ..) => true,
            (_, _, Fault::Halted(halt)) => halt.exception().is_some_and(|it| it.is_unsupported),
            (_, Expect::Printed(text), Fault::Printed(printed)) => {
                leeway == Leeway::AnyOfThatSize
                    || text.split_whitespace().eq(printed.split_whitespace())
            }
            (Leeway::AnyOrder, Expect::Value(Datum::List(a)), Fault::Returned { datum, .. }) => {
                matches!(datum, Datum::List(b) if Datum::are_same_items(a, b))
            }
            (Leeway::AnyOfThatSize, Expect::Value(value), Fault::Returned { datum, .. }) => {
                value.parts().len() == datum.parts().len() && (*datum != Datum::None)
            }
            (Leeway::TheResult, _, Fault::Returned { datum, .. }) => {
                self.steps[..index].iter().any(|step| step.expect == Expect::Value(datum.clone()))
            }
            _ => false,
        }
    }
}

/// The classes whose objects trials may build and look into.
pub struct Classes<'a> {
    pub definitions: &'a BTreeMap<String, Definition>,
    /// The attributes that a copy must have. The others are the model's own business.
    pub public: &'a NameSet,
}

/// An expression that gives as plain data a value of Python's modules, whose attributes are private.
fn reading(class: &str, fields: &[(String, Datum)], path: &str) -> Option<String> {
    match class.split_once('.') {
        Some(("fractions" | "decimal", _)) => Some(format!("float({path})")),
        Some(("datetime", _)) => Some(format!("str({path})")),
        _ => fields.iter().any(|(name, _)| name == "_name_").then(|| format!("{path}.name")),
    }
}

/// Writes a trial while it plays it. Each method gives `None` if the model refuses.
pub struct Player<'a> {
    bench: Bench,
    classes: &'a Classes<'a>,
    pub trial: Trial,
    /// That of the steps to come.
    pub leeway: Leeway,
    objects: usize,
}

impl<'a> Player<'a> {
    pub fn new(mut bench: Bench, classes: &'a Classes<'a>) -> Self {
        bench.limit = Limit { polls: Some(MODEL_POLLS), ..bench.limit };
        Self { bench, classes, trial: Trial::default(), leeway: Leeway::None, objects: 0 }
    }

    /// Runs code that is no part of the trial.
    pub fn ask(&mut self, code: &str) -> Option<Observation> {
        let seen = self.bench.attempt(code).ok()?;
        (seen.repr().len() + seen.printed().len() <= MAX_RESULT_BYTES).then_some(seen)
    }

    pub fn expect(&mut self, code: String, expect: Expect) {
        self.trial.steps.push(Step { code, expect });
        self.trial.leeways.push(self.leeway);
    }

    pub fn state(&mut self, code: String) -> Option<()> {
        self.ask(&code)?;
        self.expect(code, Expect::Nothing);
        Some(())
    }

    /// Makes a call, and gives its result with what it printed. One of [`Self::expect`] and
    /// [`Self::expect_result`] must follow.
    pub fn call(&mut self, code: &str) -> Option<(Datum, String)> {
        let printed = self.ask(&format!("{RESULT} = {code}"))?.printed().to_owned();
        Some((self.ask(RESULT)?.datum().clone(), printed))
    }

    pub fn expect_result(&mut self, code: String, result: &Datum) -> Option<()> {
        if result.is_plain() {
            self.expect(code, Expect::Value(result.clone()));
            return Some(());
        }
        self.expect(format!("{RESULT} = {code}"), Expect::Nothing);
        self.look_into(RESULT, result);
        (*result != Datum::Opaque).then_some(())
    }

    /// Expects `path` to hold `datum`, as far as public attributes tell.
    pub fn look_into(&mut self, path: &str, datum: &Datum) {
        match datum {
            _ if self.trial.steps.len() >= MAX_STEPS => {}
            _ if datum.is_plain() => self.expect(path.to_owned(), Expect::Value(datum.clone())),
            Datum::Object { class, fields } if let Some(code) = reading(class, fields, path) => {
                if let Some(seen) = self.ask(&code) {
                    self.expect(code, Expect::Value(seen.datum().clone()));
                }
            }
            Datum::Object { fields, .. } => {
                let public = fields.iter().filter(|(name, _)| self.classes.public.contains(name));
                public.for_each(|(name, value)| self.look_into(&format!("{path}.{name}"), value));
            }
            Datum::List(items) | Datum::Tuple(items) => {
                self.expect(format!("len({path})"), Expect::Value(Datum::Int(items.len() as i64)));
                for (index, item) in items.iter().enumerate() {
                    self.look_into(&format!("{path}[{index}]"), item);
                }
            }
            _ => {}
        }
    }

    /// An expression for `datum`, after the statements that its objects need.
    pub fn write(&mut self, datum: &Datum) -> Option<String> {
        let mut is_whole = true;
        let code = datum.written(&mut |object| {
            let code = self.build(object);
            is_whole &= code.is_some();
            code.unwrap_or_default()
        });
        is_whole.then_some(code)
    }

    pub fn write_all(&mut self, arguments: &[Datum]) -> Option<Vec<String>> {
        arguments.iter().map(|argument| self.write(argument)).collect()
    }

    fn build(&mut self, object: &Datum) -> Option<String> {
        let Datum::Object { class: name, fields } = object else { return None };
        let Definition::Class(Class { attributes, parameters, .. }) =
            self.classes.definitions.get(name)?
        else {
            return None;
        };
        let field = |name: &str| fields.iter().find(|(own, _)| own == name).map(|(_, value)| value);
        let mut arguments = Vec::new();
        for parameter in parameters {
            let stored = Initial::Parameter(parameter.name.clone());
            match attributes.iter().find(|(_, it)| *it == stored).and_then(|(it, _)| field(it)) {
                Some(value) => arguments.push(self.write(value)?),
                None if parameter.is_optional => break,
                None => return None,
            }
        }
        let call = format!("{name}({})", arguments.join(", "));
        let is_set_later =
            |(name, value): &&(String, Datum)| match attributes.iter().find(|(own, _)| own == name)
            {
                Some((_, Initial::Literal(initial))) => initial != value,
                Some(_) => false,
                None => self.classes.public.contains(name),
            };
        let later = Vec::from_iter(fields.iter().filter(is_set_later));
        if later.is_empty() {
            return Some(call);
        }
        self.objects += 1;
        let variable = format!("{}{}", initial_of(name), self.objects);
        self.state(format!("{variable} = {call}"))?;
        for (name, value) in later {
            let value = self.write(value).filter(|_| self.classes.public.contains(name))?;
            self.state(format!("{variable}.{name} = {value}"))?;
        }
        Some(variable)
    }
}

/// What the variables that hold objects of this class start with.
pub fn initial_of(class: &str) -> String {
    class.chars().take(1).flat_map(char::to_lowercase).collect()
}
