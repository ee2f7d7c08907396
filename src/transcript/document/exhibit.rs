//! The listings that may show what a file holds: « Créez `notes.csv`, avec ce contenu ».

use std::ops::Range;

use super::block::Block;
use super::language::Language;
use crate::transcript::place::Place;

/// A listing without prompts, in any language.
#[derive(Clone, Debug)]
pub(super) struct Exhibit {
    pub place: Place,
    pub text: String,
    pub language: Language,
    /// What its opening line says of it, as in `title="pile.py"`.
    pub title: String,
    /// The blocks that it has given, which tell what stands before and after it.
    pub blocks: Range<usize>,
}

impl Exhibit {
    /// Whether its title, its opening comment or a paragraph that touches it names this file.
    pub fn is_of(&self, name: &str, blocks: &[Block]) -> bool {
        let is_program = name.ends_with(".py");
        let fits =
            self.language == Language::Unknown || is_program == (self.language == Language::Python);
        let around = [self.blocks.start.checked_sub(1), Some(self.blocks.end)];
        let paragraphs = around.into_iter().filter_map(|index| match blocks.get(index?)? {
            Block::Prose(prose) => Some(prose.text.as_str()),
            _ => None,
        });
        let (comment, code) = self
            .text
            .split_once('\n')
            .filter(|_| self.text.starts_with('#'))
            .unwrap_or(("", &self.text));
        // Code that opens or imports a file is not that file.
        let is_user = mentions(code, name) && !is_program
            || name.strip_suffix(".py").is_some_and(|module| imports(code, module));
        fits && paragraphs.chain([comment, &self.title]).any(|it| mentions(it, name)) && !is_user
    }
}

fn mentions(text: &str, name: &str) -> bool {
    let is_in_name = |c: char| c.is_alphanumeric() || c == '_';
    text.match_indices(name).any(|(at, _)| {
        !text[..at].ends_with(is_in_name) && !text[at + name.len()..].starts_with(is_in_name)
    })
}

fn imports(code: &str, module: &str) -> bool {
    code.lines().any(|line| super::prompt::is_import(line) && mentions(line, module))
}
