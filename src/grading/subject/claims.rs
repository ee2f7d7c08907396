//! What each example of a subject claims, if anything.

use super::entries::{Entry, Page};
use crate::grading::statement::{NameSet, words};
use crate::grading::{tree, wording};
use crate::shell::datum::Datum;
use crate::shell::outline::Role;
use crate::transcript::{Example, Output, TRACEBACK};

const PRINTING: [&str; 5] = ["affich", "imprim", "print", "montre", "dessin"];
const RETURNING: [&str; 3] = ["renvo", "retourn", "return"];

#[derive(Clone, Debug)]
pub enum Claim {
    /// An `assert`, or code that holds some: it must run to its end.
    Holds,
    /// A call under which the page shows nothing: it must give `None`, or what the model gives.
    Gives(Datum),
    /// A call whose result the page leaves out: it must not fail, or give what the model gives.
    Runs,
    Shows(Box<Shown>),
}

#[derive(Clone, Debug)]
pub struct Shown {
    pub example: Example,
    pub text: String,
    /// The value that `text` writes.
    pub literal: Option<Datum>,
    pub channel: Channel,
}

/// How a result must reach the screen.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Channel {
    Returned,
    Printed,
    /// Nothing tells.
    Either,
}

/// For each entry, its claim. `None` is a statement that only sets things up.
pub fn claims(page: &Page) -> Vec<Option<Claim>> {
    let entries = &page.entries;
    let callees: Vec<_> = entries.iter().map(callee).collect();
    let texts: Vec<_> = entries.iter().map(shown_text).collect();
    let literal = |text: &str| tree::literal(&tree::expression(text)?);
    let (mut showing, mut printing, mut preparing) = <(NameSet, NameSet, NameSet)>::default();
    for (index, (callee, text)) in callees.iter().zip(&texts).enumerate() {
        let Some(callee) = callee else { continue };
        if let Some(text) = text.as_ref().filter(|text| !is_traceback(text)) {
            showing.insert(callee.clone());
            printing.extend(literal(text).is_none().then(|| callee.clone()));
        } else if prepares(&entries[index..]) {
            preparing.insert(callee.clone());
        }
    }
    let checks = |name: &str| {
        let mut helpers = entries.iter().map(|entry| &entry.statement);
        helpers
            .any(|it| it.defined() == Some(name) && it.hole.is_none() && it.has_keyword("assert"))
    };
    let claim = |((entry, callee), text): ((&Entry, &Option<String>), Option<String>)| {
        let Entry { statement, example, .. } = entry;
        if let (Some(example), Some(text)) = (example, text) {
            let literal = literal(&text);
            let is_value = literal.is_some()
                && tree::expression(&statement.code).is_some()
                && !statement.reads.contains("print")
                && callee.as_ref().is_none_or(|it| !printing.contains(it) && !prints(page, it));
            let channel = if is_value { Channel::Returned } else { Channel::Either };
            let shown = Shown { example: example.clone(), text, literal, channel };
            return Some(Claim::Shows(Box::new(shown)));
        }
        let is_assertion = statement.role == Role::Other && statement.has_keyword("assert");
        if is_assertion || callee.as_deref().is_some_and(checks) && statement.calls.len() > 1 {
            return Some(Claim::Holds);
        }
        let callee = callee.as_ref().filter(|callee| *callee != "print")?;
        let is_call = example.as_ref().is_some_and(|example| !example.leaves_blank());
        if !is_call || preparing.contains(callee) && !showing.contains(callee) {
            return None;
        }
        let is_left_out = !showing.contains(callee)
            && announced(&about(page, callee)) == Some(Channel::Returned)
            && !about(page, callee)
                .iter()
                .chain([&&*statement.code])
                .any(|text| text.contains("None"));
        Some(if is_left_out { Claim::Runs } else { Claim::Gives(Datum::None) })
    };
    entries.iter().zip(&callees).zip(texts).map(claim).collect()
}

fn callee(entry: &Entry) -> Option<String> {
    tree::callee(&tree::expression(&entry.statement.code)?).map(str::to_owned)
}

/// What the page shows under an example.
fn shown_text(Entry { statement, example, .. }: &Entry) -> Option<String> {
    let example = example.as_ref().filter(|example| !example.leaves_blank())?;
    // Against an output that no page shows, the comparison gives the page's side alone.
    let mut output = Output::default();
    wording::show(&mut output, "\u{fffd}");
    let text = example.compare(&output).expected;
    let is_silent = matches!(statement.role, Role::Assignment | Role::Definition | Role::Import);
    let is_remark = text.lines().all(|line| line.trim_start().starts_with('#'));
    (!is_remark && (!is_silent || is_traceback(&text))).then_some(text)
}

fn is_traceback(text: &str) -> bool {
    let class = text.lines().next_back().and_then(|line| words(line).next());
    text.contains(TRACEBACK) || class.is_some_and(|class| class.ends_with("Error"))
}

/// Whether the first entry may change a variable that a later one reads.
fn prepares(entries: &[Entry]) -> bool {
    entries[0].statement.changes.iter().any(|name| {
        let mut later = entries[1..].iter().map(|entry| &entry.statement);
        let next = later.find(|it| it.reads.contains(name) || it.binds.contains(name));
        next.is_some_and(|next| next.reads.contains(name))
    })
}

/// Whether the subject says that this function prints: by its name, its code or its sentences.
fn prints(page: &Page, name: &str) -> bool {
    let by_name = || says(name, &PRINTING).then_some(Channel::Printed);
    let anywhere = || announced(&Vec::from_iter(page.paragraphs.iter().map(String::as_str)));
    announced(&about(page, name)).or_else(by_name).or_else(anywhere) == Some(Channel::Printed)
}

/// The paragraphs that name a function, and its code.
fn about<'p>(page: &'p Page, name: &str) -> Vec<&'p str> {
    let paragraphs = page.paragraphs.iter().filter(|text| words(text).any(|word| word == name));
    let code =
        page.entries.iter().map(|entry| &entry.statement).filter(|it| it.defined() == Some(name));
    paragraphs.chain(code.map(|statement| &statement.code)).map(String::as_str).collect()
}

fn announced(texts: &[&str]) -> Option<Channel> {
    let cues = [(&RETURNING[..], Channel::Returned), (&PRINTING[..3], Channel::Printed)];
    let found = cues.into_iter().find(|(stems, _)| texts.iter().any(|text| says(text, stems)));
    found.map(|(_, channel)| channel)
}

fn says(text: &str, stems: &[&str]) -> bool {
    let text = text.to_lowercase();
    stems.iter().any(|stem| text.contains(stem))
}
