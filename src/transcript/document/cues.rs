//! What a page's prose says about its code: where a part starts, what the pupil is to write.

use super::prompt::{first_word, words};

/// How an instruction to write some code begins, in lower case.
const REQUESTS: [&str; 16] = [
    "étend",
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
/// « Modifier la fonction pour… » speaks of one that the reader knows.
const NOT_NAMES: [&str; 4] = ["afin", "ci", "pour", "précédente"];
const PARTS: [&str; 4] = ["exercice", "exercise", "question", "partie"];
const LATEX_PARTS: [&str; 5] =
    ["\\chapter", "\\section", "\\subsection", "\\begin{exer", "\\begin{exo"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::transcript) enum Cue {
    /// A heading, or the start of an exercise.
    Part,
    /// The pupil is asked to write the function or class of this name.
    Request(String),
    /// The same for « cette fonction », which only the next example names.
    UnnamedRequest,
    /// The pupil is asked to give a class a method or an attribute.
    Extension,
    /// The class of an exception, which an example may have raised without showing it.
    Error(String),
    /// A `print`, which the reader may be told to add before the next example.
    Print,
}

pub(super) fn of_prose(line: &str) -> impl Iterator<Item = Cue> {
    let part = starts_part(&line.to_lowercase()).then_some(Cue::Part);
    part.into_iter()
        .chain(line.contains("print(").then_some(Cue::Print))
        .chain(requests(line))
        .chain(errors(line))
}

/// Finds `f` in « Écrire en Python une fonction récursive `f` ».
fn requests(line: &str) -> impl Iterator<Item = Cue> + use<> {
    // Markdown that comes from a word processor is full of escapes.
    let line = line.replace(r"\_", "_").replace("&quot;", " ");
    let words: Vec<&str> = words(&line).collect();
    let definition = requested(&words, &["fonction", "classe"]).and_then(|noun| {
        let name = words[noun + 1..].iter().find(|word| !QUALIFIERS.contains(word));
        if words[noun - 1] == "cette" || name.is_some_and(|name| NOT_NAMES.contains(name)) {
            return Some(Cue::UnnamedRequest);
        }
        name.map(|&name| Cue::Request(name.to_owned()))
    });
    let member = requested(&words, &["méthode", "méthodes", "attribut", "attributs"]);
    // « Implémenter `depiler` » may well be about a method too.
    let mut before_code = line.split(" `").zip(line.split(" `").skip(1));
    let names_code = before_code.any(|(text, _)| text.rsplit(' ').next().is_some_and(asks));
    definition.into_iter().chain((member.is_some() || names_code).then_some(Cue::Extension))
}

/// Where the first of `nouns` is, if an instruction to write it comes just before.
fn requested(words: &[&str], nouns: &[&str]) -> Option<usize> {
    const REACH: usize = 4;
    let noun = words.iter().position(|word| nouns.contains(word))?;
    words[noun.saturating_sub(REACH)..noun].iter().copied().any(asks).then_some(noun)
}

fn asks(word: &str) -> bool {
    let word = word.to_lowercase();
    REQUESTS.iter().any(|start| word.starts_with(start))
}

pub(super) fn errors(line: &str) -> impl Iterator<Item = Cue> {
    let line = if line.contains("Error") { line } else { "" };
    words(line).filter(|word| word.ends_with("Error")).map(|class| Cue::Error(class.to_owned()))
}

fn starts_part(lower: &str) -> bool {
    let is_heading = lower.starts_with('#') && lower.trim_start_matches('#').starts_with(' ');
    let is_admonition = lower.starts_with("!!!") || lower.starts_with("???");
    let is_bold_heading =
        lower.strip_prefix("**").is_some_and(|title| title.starts_with(char::is_numeric));
    is_heading
        || is_bold_heading
        || is_admonition && words(lower).any(|word| PARTS.contains(&word))
        || PARTS.contains(&first_word(lower.trim_start_matches(['*', '_'])))
        || LATEX_PARTS.iter().any(|command| lower.starts_with(command))
}
