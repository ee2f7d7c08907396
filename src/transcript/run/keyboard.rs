//! Answers `input` with what the page shows being typed.

use crate::transcript::resolve::{Claim, ClaimKind};

/// The lines that follow an example, in which each answer stands after its question.
#[derive(Debug, Default)]
pub(super) struct Keyboard {
    shown: Vec<String>,
    /// A notebook may put a space of its own before the answer.
    is_notebook: bool,
}

pub(super) struct Answer<'k> {
    /// The rest of the question's line.
    pub echo: &'k str,
    pub typed: &'k str,
    /// Without a question before it, a line may as well be the program's.
    pub is_sure: bool,
}

impl Keyboard {
    /// For a statement of `claim`, whose earlier statements have `printed` this.
    pub fn new(claim: &Claim, printed: &str) -> Self {
        let shown = claim.example.following.iter().skip(printed.matches('\n').count());
        let is_notebook = matches!(claim.kind, ClaimKind::Cell { .. });
        Self { shown: shown.map(|line| line.text.clone()).collect(), is_notebook }
    }

    /// What the page shows at the point where `printed` ends, if it has the same question there.
    pub fn answer(&self, printed: &str) -> Option<Answer<'_>> {
        let (line, question) = self.shown.iter().zip(printed.split('\n')).last()?;
        let is_last_line = printed.split('\n').nth(self.shown.len()).is_none();
        let echo = line.strip_prefix(question).filter(|echo| is_last_line && !echo.is_empty())?;
        let is_tight = question.ends_with(|c: char| !c.is_whitespace());
        let typed = if is_tight || self.is_notebook { echo.trim_start() } else { echo };
        Some(Answer { echo, typed, is_sure: !question.is_empty() && !echo.contains('#') })
    }
}
