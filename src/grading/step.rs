//! One line of a trial, with what the model expects of it.

use super::bench::{Bench, Halt, Observation};
use crate::shell::datum::{Booleans, Datum};
use crate::shell::observe::EQUAL;
use crate::transcript::{BLANK_LINE, TRACEBACK};

/// The variable that receives the value of a step.
const RESULT: &str = "_obtenu";

/// What is run on the pupil's code is what the proof shows, so both come from this one value.
#[derive(Clone, Debug, PartialEq)]
pub struct Step {
    pub code: String,
    pub expect: Expect,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Expect {
    /// A statement, or a call whose result is left open: it must only not fail.
    Nothing,
    /// A value with this `repr`.
    Repr(String),
    /// A value that agrees with this one.
    Value(Datum),
    /// A value `==` to this expression. For values whose display is the pupil's choice.
    Equal(String),
    /// The very object that this expression names.
    Same(String),
    /// This text on the screen.
    Printed(String),
    /// Any exception.
    Refusal,
    /// One or more of these words and no other, in any case, returned or printed.
    SomeOf(Vec<String>),
}

/// How a step goes wrong.
#[derive(Clone, Debug)]
pub enum Fault {
    Returned { datum: Datum, repr: String, printed: String },
    Printed(String),
    Halted(Halt),
}

impl Step {
    pub fn statement(code: String) -> Self {
        Self { code, expect: Expect::Nothing }
    }

    /// Makes what follows repeatable, so that `verifier` can judge it.
    pub fn seed() -> Self {
        Self::statement("graine 1".to_owned())
    }

    pub fn question(code: String, answer: bool) -> Self {
        Self { code, expect: Expect::Repr(Datum::Bool(answer).to_string()) }
    }

    /// The same step, written so that printing the right answer cannot pass for returning it.
    pub fn strict(self) -> Self {
        let expect = match self.expect {
            Expect::Repr(value) => Expect::Equal(value),
            Expect::Value(value) if value != Datum::None => Expect::Equal(value.to_string()),
            other => other,
        };
        Self { expect, ..self }
    }

    /// The step as an example of a transcript.
    pub fn example(&self) -> String {
        let code = &self.code;
        match &self.expect {
            Expect::Nothing => format!(">>> {code}\n"),
            Expect::Repr(value) => format!(">>> {code}\n{value}\n"),
            Expect::Value(Datum::None) => format!(">>> {code} is None\nTrue\n"),
            Expect::Value(value) => format!(">>> {code}\n{value}\n"),
            Expect::Equal(value) => format!(">>> {code} == {value}\nTrue\n"),
            Expect::Same(value) => format!(">>> {code} is {value}\nTrue\n"),
            Expect::Refusal => {
                format!(
                    ">>> {code}  # doctest: +IGNORE_EXCEPTION_DETAIL\n{TRACEBACK}\nValueError\n"
                )
            }
            Expect::SomeOf(words) => {
                format!(
                    ">>> {code}\n{}\n",
                    Datum::List(words.iter().cloned().map(Datum::Str).collect())
                )
            }
            Expect::Printed(text) => {
                let line = |line: &str| {
                    format!("{}\n", if line.trim().is_empty() { BLANK_LINE } else { line })
                };
                format!(">>> {code}\n{}", String::from_iter(text.lines().map(line)))
            }
        }
    }
}

impl Bench {
    /// Runs `code`, which must not fail.
    pub fn attempt(&mut self, code: &str) -> Result<Observation, Fault> {
        let mut seen = self.run(code);
        seen.halt.take().map_or(Ok(seen), |halt| Err(Fault::Halted(halt)))
    }

    /// Unless it is about the screen, a step is judged on its value alone: a copy may print what it
    /// likes while it works.
    pub fn check(&mut self, Step { code, expect }: &Step) -> Result<(), Fault> {
        let seen = self.attempt(&match expect {
            // The display of the pupil's object is not what is tried.
            Expect::Equal(_) | Expect::Same(_) => format!("{RESULT} = {code}"),
            _ => code.clone(),
        });
        let mut seen = match seen {
            Err(Fault::Halted(halt @ Halt::Raised(_)))
                if *expect == Expect::Refusal && halt.undefined().is_none() =>
            {
                return Ok(());
            }
            seen => seen?,
        };
        let mut holds = |test: String| Ok(*self.attempt(&test)?.datum() == Datum::Bool(true));
        let is_right = match expect {
            Expect::Nothing => true,
            Expect::Refusal => false,
            Expect::SomeOf(words) => gives_some_of(words, &seen),
            Expect::Repr(repr) => seen.repr() == repr,
            Expect::Value(value) => seen.datum().agrees(value, Booleans::AreNumbers),
            Expect::Equal(value) => holds(format!("{EQUAL}({RESULT}, {value})"))?,
            Expect::Same(value) => holds(format!("{RESULT} is {value}"))?,
            Expect::Printed(text) if are_same_lines(text, seen.printed()) => true,
            Expect::Printed(_) => return Err(Fault::Printed(seen.printed().to_owned())),
        };
        if is_right {
            return Ok(());
        }
        if let Expect::Equal(_) | Expect::Same(_) = expect {
            seen.value = self.attempt(RESULT)?.value;
        }
        // An object that shows only its address goes by its variable.
        let objects = self.shell().addresses().filter(|(name, _)| !name.starts_with('_'));
        let repr = objects.fold(seen.repr().to_owned(), |repr, (name, at)| repr.replace(&at, name));
        Err(Fault::Returned { datum: seen.datum().clone(), repr, printed: seen.printed().into() })
    }

    /// The first of `steps` that goes wrong, and how.
    pub fn first_fault(&mut self, steps: &[Step]) -> Option<(usize, Fault)> {
        steps.iter().enumerate().find_map(|(index, step)| Some((index, self.check(step).err()?)))
    }
}

impl Fault {
    pub fn halt(&self) -> Option<&Halt> {
        if let Self::Halted(halt) = self { Some(halt) } else { None }
    }

    pub fn prints_instead_of_returning(&self) -> bool {
        matches!(self, Self::Returned { datum: Datum::None, printed, .. } if !printed.is_empty())
    }
}

fn gives_some_of(words: &[String], seen: &Observation) -> bool {
    let is_one = |text: &str| words.contains(&text.trim().to_uppercase());
    let is_text =
        |datum: &Datum, is_right| matches!(datum, Datum::Str(it) if is_one(it) == is_right);
    match seen.datum() {
        // Among the sentences that it prints, the longest word cannot be told from the others.
        Datum::None => seen.printed().split(|c: char| !c.is_alphabetic() && c != '-').any(is_one),
        datum => datum.any(&|it| is_text(it, true)) && !datum.any(&|it| is_text(it, false)),
    }
}

/// Nobody sees the spaces that end a line.
pub fn are_same_lines(a: &str, b: &str) -> bool {
    a.trim_end().lines().map(str::trim_end).eq(b.trim_end().lines().map(str::trim_end))
}

/// Python's notation for a list of expressions.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}
