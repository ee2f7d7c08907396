//! What a page's prose says about its code: where a part starts, what the pupil is to write.

use super::prompt::first_word;

/// How an instruction to write some code begins, in lower case.
const REQUESTS: [&str; 15] = [
    "écri",
    "ecri",
    "programmer",
    "programmez",
    "coder",
    "codez",
    "implément",
    "complét",
    "modifi",
    "amélior",
    "ajoute",
    "rajoute",
    "créer",
    "créez",
    "réécri",
];
const QUALIFIERS: [&str; 5] = ["récursive", "Python", "python", "texttt", "nommée"];
const PARTS: [&str; 4] = ["exercice", "exercise", "question", "partie"];
const LATEX_PARTS: [&str; 5] =
    ["\\chapter", "\\section", "\\subsection", "\\begin{exer", "\\begin{exo"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::transcript) enum Cue {
    /// A heading, or the start of an exercise.
    Part,
    /// The pupil is asked to write the function or class of this name.
    Request(String),
    /// The class of an exception, which an example may have raised without showing it.
    Error(String),
    /// A `print`, which the reader may be told to add before the next example.
    Print,
}

pub(super) fn of_prose(line: &str) -> impl Iterator<Item = Cue> {
    let part = starts_part(&line.to_lowercase()).then_some(Cue::Part);
    part.into_iter()
        .chain(line.contains("print(").then_some(Cue::Print))
        .chain(request(line))
        .chain(errors(line))
}

/// Finds `f` in « Écrire en Python une fonction récursive `f` ».
fn request(line: &str) -> Option<Cue> {
    const REACH: usize = 4;
    let words: Vec<&str> = words(line).collect();
    let noun = words.iter().position(|word| matches!(*word, "fonction" | "classe"))?;
    let asks = |word: &&str| REQUESTS.iter().any(|start| word.to_lowercase().starts_with(start));
    words[noun.saturating_sub(REACH)..noun].iter().find(|word| asks(word))?;
    let name = words[noun + 1..].iter().find(|word| !QUALIFIERS.contains(word))?;
    Some(Cue::Request((*name).to_owned()))
}

pub(super) fn errors(line: &str) -> impl Iterator<Item = Cue> {
    let line = if line.contains("Error") { line } else { "" };
    words(line).filter(|word| word.ends_with("Error")).map(|class| Cue::Error(class.to_owned()))
}

fn starts_part(lower: &str) -> bool {
    let is_heading = lower.starts_with('#') && lower.trim_start_matches('#').starts_with(' ');
    let is_admonition = lower.starts_with("!!!") || lower.starts_with("???");
    is_heading
        || is_admonition && words(lower).any(|word| PARTS.contains(&word))
        || PARTS.contains(&first_word(lower.trim_start_matches(['*', '_'])))
        || LATEX_PARTS.iter().any(|command| lower.starts_with(command))
}

pub(in crate::transcript) fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
}
