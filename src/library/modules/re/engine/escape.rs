//! What follows a backslash in a pattern, and the sets between brackets.

use super::class::{Case, Category, Class, Member};
use super::fault::{Fault, Parsed};
use super::parse::Parser;
use super::reader::{Escaped, control_character, invalid_reference};
use super::tree::{Alphabet, Anchor, Node};
use crate::runtime::quote;

impl Parser {
    pub fn escape(&mut self) -> Parsed<Node> {
        let start = self.reader.at - 1;
        Ok(match self.reader.take().unwrap_or('\\') {
            'A' => Node::Anchor(Anchor::Start),
            'Z' => Node::Anchor(Anchor::End),
            'b' => Node::Anchor(Anchor::Boundary(self.repertoire())),
            'B' => Node::Anchor(Anchor::NoBoundary(self.repertoire())),
            '0'..='9' => match self.reader.numeric(start)? {
                Escaped::Character(c) => self.literal(c),
                Escaped::Group(group) if group < self.widths.len() => {
                    self.backreference(group, start)?
                }
                Escaped::Group(group) => return Err(invalid_reference(start + 1, group)),
            },
            letter => match self.escaped_member(letter, start)? {
                Member::Range(code) if let Some(c) = char::from_u32(*code.start()) => {
                    self.literal(c)
                }
                member => Node::Class(Class::new([member], Case::Exact, false)),
            },
        })
    }

    fn escaped_member(&mut self, letter: char, start: usize) -> Parsed<Member> {
        let is_text = self.reader.alphabet == Alphabet::Characters;
        let repertoire = self.repertoire();
        let of =
            |category| Member::Category { category, repertoire, is_negated: letter.is_uppercase() };
        Ok(match letter {
            'd' | 'D' => of(Category::Digit),
            's' | 'S' => of(Category::Space),
            'w' | 'W' => of(Category::Word),
            'x' => self.hexadecimal(2, start)?,
            'u' if is_text => self.hexadecimal(4, start)?,
            'U' if is_text => self.hexadecimal(8, start)?,
            'N' if is_text => self.named_character(start)?.into(),
            '0'..='7' => self.reader.octal(start)?.into(),
            _ if let Some(c) = control_character(letter) => c.into(),
            _ if letter.is_ascii_alphanumeric() => {
                return Err(self.reader.bad_escape(start).with_hint(
                    "dans un motif, une vraie barre oblique inverse se double : r\"\\\\\".",
                ));
            }
            _ => letter.into(),
        })
    }

    fn hexadecimal(&mut self, length: usize, start: usize) -> Parsed<Member> {
        let digits = self.reader.digits(16, length);
        if digits.len() < length {
            return Err(Fault::at(
                start,
                format!("incomplete escape {}", self.reader.since(start)),
            ));
        }
        let code = u32::from_str_radix(&digits, 16).ok().filter(|&code| code <= char::MAX.into());
        code.map(|code| Member::Range(code..=code)).ok_or_else(|| self.reader.bad_escape(start))
    }

    fn named_character(&mut self, start: usize) -> Parsed<char> {
        if !self.reader.eat('{') {
            return Err(Fault::at(self.reader.at, "missing {"));
        }
        let name = self.reader.name('}', "character name")?;
        let found = name.is_ascii().then(|| unicode_names2::character(&name)).flatten();
        found.ok_or_else(|| Fault::at(start, format!("undefined character name {}", quote(&name))))
    }

    pub fn set(&mut self) -> Parsed<Node> {
        let (opening, is_negated) = (self.reader.at - 1, self.reader.eat('^'));
        let mut members = Vec::new();
        while members.is_empty() || !self.reader.eat(']') {
            let start = self.reader.at;
            let first = self.member(opening)?;
            if !self.reader.eat('-') {
                members.push(first);
            } else if self.reader.peek() == Some(']') {
                members.extend([first, '-'.into()]);
            } else {
                members.push(self.range(first, start, opening)?);
            }
        }
        Ok(Node::Class(Class::new(members, self.case(), is_negated)))
    }

    fn member(&mut self, opening: usize) -> Parsed<Member> {
        let start = self.reader.at;
        match self.reader.take() {
            Some('\\') => {
                let letter = self.reader.take().unwrap_or('\\');
                self.escaped_member(letter, start)
            }
            Some(c) => Ok(c.into()),
            None => Err(Fault::at(opening, "unterminated character set")
                .with_hint("il manque un ] au motif. Un vrai crochet s'écrit \\[.")),
        }
    }

    /// What follows the hyphen. `first` was read at `start`.
    fn range(&mut self, first: Member, start: usize, opening: usize) -> Parsed<Member> {
        // CPython shows no more than two characters of an escape.
        let brief = |text: &str| {
            String::from_iter(text.chars().take(1 + usize::from(text.starts_with('\\'))))
        };
        let (from, second) = (brief(&self.reader.since(start)), self.reader.at);
        match (first, self.member(opening)?) {
            (Member::Range(low), Member::Range(high)) if low.start() <= high.end() => {
                Ok(Member::Range(*low.start()..=*high.end()))
            }
            _ => {
                let shown = format!("{from}-{}", brief(&self.reader.since(second)));
                let position = self.reader.at.saturating_sub(shown.chars().count());
                Err(Fault::at(position, format!("bad character range {shown}")).with_hint(
                    "entre crochets, - relie deux bornes. Pour un vrai tiret, mettez-le en dernier.",
                ))
            }
        }
    }
}
