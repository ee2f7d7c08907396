//! The blanks that a page leaves for the pupil, where an output would be.

/// What is written in the place of an answer, in lower case.
const PLACEHOLDERS: [&str; 14] = [
    "à compléter",
    "a completer",
    "a compléter",
    "à remplir",
    "à deviner",
    "à prévoir",
    "à trouver",
    "à vous",
    "votre réponse",
    "ta réponse",
    "réponse ici",
    "your answer",
    "todo",
    "fill in",
];

/// The first blank in `line`: a row of dots, underscores or question marks, or words that ask.
pub(super) fn find(line: &str) -> Option<&'static str> {
    let bare = line.trim_matches([' ', '#', ':', '(', ')', '[', ']', '<', '>', '*']).to_lowercase();
    let whole =
        ["?", "_", "__", "..", "xxx", "réponse", "résultat"].into_iter().find(|it| bare == *it);
    let marks = ["....", ". . .", "……", "… …", "….", "___", "_ _ _", "??", "\u{fffd}"];
    let is_text = line.starts_with(['\'', '"']);
    whole
        .or_else(|| marks.into_iter().find(|mark| line.contains(mark)))
        .or_else(|| PLACEHOLDERS.into_iter().find(|words| !is_text && bare.starts_with(words)))
}
