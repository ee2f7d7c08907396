//! A subject as its pupil sees it: questions, each of which passes or not yet.

use std::ops::Range;
use std::path::Path;

use colored::Colorize;
use serde_json::{Value, json};

use super::entry::describe;
use super::{Report, shortened};
use crate::source::cut;
use crate::transcript::finding::{Finding, Verdict};
use crate::transcript::place::file_name;

const TITLE_CHARS: usize = 60;

struct Question<'f> {
    title: String,
    /// Its place among the findings of the page.
    range: Range<usize>,
    /// Those that tell something of the pupil's code.
    tests: Vec<&'f Finding>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    Passed,
    Failed,
    /// Nothing is wrong, but some of it is yet to be written.
    Pending,
}

/// Examples go together under their heading, and there by the function or class that they try.
fn questions(findings: &[Finding]) -> Vec<Question<'_>> {
    let mut questions: Vec<Question> = Vec::new();
    let mut start = 0;
    for section in findings.chunk_by(|a, b| a.context.title == b.context.title) {
        let title = section[0].context.title.as_deref();
        let mut subject = None;
        let mut first = start;
        for (index, finding) in (start..).zip(section) {
            let own = finding.context.subject.as_deref().filter(|_| is_test(finding));
            if own.is_some() && subject.is_some() && own != subject {
                // What only sets things up belongs with what follows.
                let end =
                    first + findings[first..index].iter().rposition(is_test).map_or(0, |it| it + 1);
                questions.push(Question::new(title, subject, first..end, findings));
                first = end;
            }
            subject = own.or(subject);
        }
        start += section.len();
        questions.push(Question::new(title, subject, first..start, findings));
    }
    questions.retain(|question| !question.tests.is_empty());
    questions
}

/// A line that shows no result is a test only when it goes wrong. One that no code could pass, such
/// as a random draw, is none.
fn is_test(finding: &Finding) -> bool {
    let is_claim = !finding.expected.is_empty() || !finding.context.has_prompt;
    match finding.verdict {
        Verdict::Wrong => true,
        Verdict::Right | Verdict::Close => is_claim,
        Verdict::Unverified => is_claim && finding.context.awaits_code,
        Verdict::Skipped => false,
    }
}

impl<'f> Question<'f> {
    fn new(
        title: Option<&str>,
        subject: Option<&str>,
        range: Range<usize>,
        findings: &'f [Finding],
    ) -> Self {
        let title = match (title.map(|it| cut(it, TITLE_CHARS)), subject) {
            (Some(title), Some(subject)) if !title.contains(subject) => {
                format!("{title} : {subject}")
            }
            (Some(title), _) => title,
            (None, subject) => subject.unwrap_or("Exemples").to_owned(),
        };
        Self {
            title,
            tests: findings[range.clone()].iter().filter(|it| is_test(it)).collect(),
            range,
        }
    }

    fn first(&self, verdict: Verdict) -> Option<&'f Finding> {
        self.tests.iter().copied().find(|test| test.verdict == verdict)
    }

    fn passed(&self) -> usize {
        self.tests.iter().filter(|it| matches!(it.verdict, Verdict::Right | Verdict::Close)).count()
    }

    fn state(&self) -> State {
        match self.first(Verdict::Wrong) {
            Some(_) => State::Failed,
            None if self.passed() == self.tests.len() => State::Passed,
            None => State::Pending,
        }
    }

    fn line(&self) -> String {
        let score = format!("{} sur {}", self.passed(), self.tests.len());
        let (label, note) = match self.state() {
            State::Passed => ("réussi  ".green(), None),
            State::Failed => ("à revoir".red(), None),
            State::Pending => (
                "à faire ".yellow(),
                self.first(Verdict::Unverified).and_then(|it| it.context.cause.as_ref()),
            ),
        };
        let note = note
            .map(|cause| format!(" : {}", shortened(cause.without_advice())))
            .unwrap_or_default();
        format!("  {}  {} ({score}){}\n", label.bold(), self.title, note.dimmed())
    }
}

impl Report {
    /// One line for each question, then the first mistake alone: there is one thing to do next.
    pub(super) fn questions(&self) -> String {
        let mut text = String::new();
        let mut mistake: Option<(&Path, &Finding)> = None;
        for page in self.pages.iter().filter(|page| !page.findings.is_empty()) {
            let questions = questions(&page.findings);
            let passed = questions.iter().filter(|it| it.state() == State::Passed).count();
            let passed = crate::source::count(passed, "question réussie", "questions réussies");
            text +=
                &format!("{} : {passed} sur {}\n", file_name(&page.path).bold(), questions.len());
            text.extend(questions.iter().map(Question::line));
            text.push('\n');
            let first = questions.iter().find_map(|question| question.first(Verdict::Wrong));
            mistake = mistake.or(first.map(|finding| (&*page.path, finding)));
        }
        text.extend(mistake.map(|(path, finding)| describe(finding, Some(path)) + "\n"));
        text
    }
}

/// The same as data. `start` and `end` are ranks among `findings`.
pub(crate) fn questions_json(findings: &[Finding]) -> Value {
    let one = |question: Question| {
        let state = match question.state() {
            State::Passed => "passed",
            State::Failed => "failed",
            State::Pending => "pending",
        };
        json!({
            "title": question.title,
            "state": state,
            "passed": question.passed(),
            "total": question.tests.len(),
            "start": question.range.start,
            "end": question.range.end,
        })
    };
    questions(findings).into_iter().map(one).collect()
}
