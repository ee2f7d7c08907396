//! What colour each part of an entry takes, from the real lexer and the names that are live.

use std::collections::HashMap;
use std::ops::Range;

use super::Shell;
use super::help::signature;
use crate::runtime::{Builtin, ModuleId, Name, Registry, Vm};
use crate::syntax::{Piece, PieceKind, pieces};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tint {
    Keyword,
    Verb,
    Builtin,
    /// The name after `def` or `class`.
    Definition,
    Constant,
    Text,
    Comment,
    MatchingBracket,
    Mistake,
}

impl Tint {
    /// As a page's style sheet calls it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Keyword => "keyword",
            Self::Verb => "verb",
            Self::Builtin => "builtin",
            Self::Definition => "definition",
            Self::Constant => "constant",
            Self::Text => "text",
            Self::Comment => "comment",
            Self::MatchingBracket => "matchingBracket",
            Self::Mistake => "mistake",
        }
    }
}

/// The names that mean something before an entry is typed.
#[derive(Default)]
pub struct Vocabulary {
    registry: Option<&'static Registry>,
    /// The user's variables, which hide built-in names, with the parameters of the callable ones.
    variables: HashMap<String, Option<String>>,
}

impl Shell {
    pub(crate) fn vocabulary(&self) -> Vocabulary {
        Vocabulary::of(&self.vm)
    }
}

impl Vocabulary {
    pub(super) fn of(vm: &Vm) -> Self {
        let variables = vm.globals(ModuleId::MAIN);
        let described =
            |(name, value): (&Name, _)| (name.to_string(), signature::of_value(vm, value));
        Self { registry: Some(vm.registry()), variables: variables.map(described).collect() }
    }

    /// For a page, whose editor is not on the thread of its shell.
    pub fn variables(&self) -> impl Iterator<Item = (&String, &Option<String>)> {
        self.variables.iter()
    }

    pub fn with_variables(self, variables: Vec<(String, Option<String>)>) -> Self {
        Self { variables: variables.into_iter().collect(), ..self }
    }

    /// What a verb or a function expects, if `line` ends where its first argument goes.
    pub fn arguments_after(&self, line: &str) -> Option<String> {
        if let Some(verb) = line.trim_start().strip_suffix(' ') {
            let arguments = signature::of_command(self.builtin(verb)?.as_verb()?);
            return (!arguments.is_empty()).then_some(arguments);
        }
        let callee = line.strip_suffix('(')?;
        let before = callee.trim_end_matches(|last: char| last.is_alphanumeric() || last == '_');
        let name = Some(&callee[before.len()..]).filter(|_| !before.ends_with('.'))?;
        let parameters = match self.builtin(name) {
            Some(Builtin::Function(native) | Builtin::Verb(native)) => signature::of_native(native),
            Some(Builtin::Class(class)) => signature::of_native(class.constructor.as_ref()?),
            _ => self.variables.get(name)?.clone()?,
        };
        let is_definition = matches!(before.trim(), "def" | "class");
        (!parameters.is_empty() && !is_definition).then(|| parameters + ")")
    }

    fn builtin(&self, name: &str) -> Option<Builtin> {
        self.registry?.builtin(name).filter(|_| !self.variables.contains_key(name))
    }

    fn tint(&self, name: &str) -> Option<Tint> {
        Some(if self.builtin(name)?.as_verb().is_some() { Tint::Verb } else { Tint::Builtin })
    }
}

/// The parts of `text` that have a colour, in order. A bracket beside `cursor` shows its partner.
pub fn tints(text: &str, cursor: Option<usize>, names: &Vocabulary) -> Vec<(Range<usize>, Tint)> {
    let pieces = pieces(text);
    let spelling = |piece: &Piece| &text[piece.span.range()];
    let mut tints: Vec<Option<Tint>> = Vec::with_capacity(pieces.len());
    let mut previous = "";
    for piece in &pieces {
        tints.push(match piece.kind {
            PieceKind::Keyword => Some(Tint::Keyword),
            PieceKind::Constant | PieceKind::Number => Some(Tint::Constant),
            PieceKind::Str | PieceKind::UnclosedStr => Some(Tint::Text),
            PieceKind::Comment => Some(Tint::Comment),
            PieceKind::Invalid => Some(Tint::Mistake),
            PieceKind::Name if matches!(previous, "def" | "class") => Some(Tint::Definition),
            PieceKind::Name if previous != "." => names.tint(spelling(piece)),
            _ => None,
        });
        previous = spelling(piece);
    }
    tint_brackets(text, &pieces, cursor, &mut tints);
    pieces.iter().zip(tints).filter_map(|(piece, tint)| Some((piece.span.range(), tint?))).collect()
}

fn tint_brackets(text: &str, pieces: &[Piece], cursor: Option<usize>, tints: &mut [Option<Tint>]) {
    let bracket_where = |touches: &dyn Fn(Range<usize>) -> bool| {
        pieces.iter().position(|piece| {
            matches!(piece.kind, PieceKind::Open | PieceKind::Close) && touches(piece.span.range())
        })
    };
    // The bracket that was just typed comes before the one under the cursor.
    let chosen = bracket_where(&|range| Some(range.end) == cursor)
        .or_else(|| bracket_where(&|range| Some(range.start) == cursor));
    let spelling = |index: usize| &text[pieces[index].span.range()];
    let mut open = Vec::new();
    for (index, piece) in pieces.iter().enumerate() {
        match piece.kind {
            PieceKind::Open => open.push(index),
            PieceKind::Close => match open.pop() {
                Some(partner) if are_partners(spelling(partner), spelling(index)) => {
                    if chosen == Some(partner) || chosen == Some(index) {
                        tints[partner] = Some(Tint::MatchingBracket);
                        tints[index] = Some(Tint::MatchingBracket);
                    }
                }
                _ => tints[index] = Some(Tint::Mistake),
            },
            _ => {}
        }
    }
}

fn are_partners(open: &str, close: &str) -> bool {
    matches!((open, close), ("(", ")") | ("[", "]") | ("{", "}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn tinted(text: &str, cursor: Option<usize>, tint: Tint) -> Vec<usize> {
        let tints = tints(text, cursor, &Vocabulary::default());
        tints.into_iter().filter(|(_, its)| *its == tint).map(|(range, _)| range.start).collect()
    }

    #[test]
    fn brackets_are_matched_past_strings_and_comments() {
        let text = "f(')', [1]) # )";
        assert_eq!(tinted(text, Some(11), Tint::MatchingBracket), [1, 10]);
        assert_eq!(tinted(text, Some(7), Tint::MatchingBracket), [7, 9]);
        assert_eq!(tinted(text, Some(4), Tint::MatchingBracket), [0; 0]);
        assert_eq!(tinted("(1]) ", None, Tint::Mistake), [2, 3]);
    }
}
