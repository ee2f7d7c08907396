//! One line of a trial, with what the model expects of it.

/// What is run on the pupil's code is what the proof shows, so both come from this one value.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Step {
    pub code: String,
    pub expect: Expect,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expect {
    /// A statement, or a call whose result the handout leaves open: it must only not fail.
    Nothing,
    /// A value with this `repr`.
    Repr(String),
    /// A value `==` to this expression. For values whose display is the pupil's choice.
    Equal(String),
    /// The very object that this expression names.
    Same(String),
}

impl Step {
    pub fn statement(code: String) -> Self {
        Self { code, expect: Expect::Nothing }
    }

    pub fn question(code: String, answer: bool) -> Self {
        Self { code, expect: Expect::Repr(if answer { "True" } else { "False" }.into()) }
    }

    /// The same step, written so that printing the right answer cannot pass for returning it.
    pub fn strict(self) -> Self {
        match self.expect {
            Expect::Repr(value) => Self { expect: Expect::Equal(value), ..self },
            _ => self,
        }
    }

    /// The step as an example of a transcript.
    pub fn example(&self) -> String {
        let code = &self.code;
        match &self.expect {
            Expect::Nothing => format!(">>> {code}\n"),
            Expect::Repr(value) => format!(">>> {code}\n{value}\n"),
            Expect::Equal(value) => format!(">>> {code} == {value}\nTrue\n"),
            Expect::Same(value) => format!(">>> {code} is {value}\nTrue\n"),
        }
    }
}

/// Python's notation for a list of expressions.
pub fn list(items: impl IntoIterator<Item = String>) -> String {
    format!("[{}]", items.into_iter().collect::<Vec<_>>().join(", "))
}
