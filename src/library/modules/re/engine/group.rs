//! What a parenthesis opens in a pattern: groups, lookarounds, conditions, flags and comments.

use super::fault::{Fault, Parsed};
use super::parse::Parser;
use super::reader::{group_number, invalid_reference};
use super::tree::{Alphabet, Flags, Node};
use crate::runtime::quote;

/// Beyond this, CPython refuses a number at once.
const MAX_GROUPS: usize = (1 << 30) - 1;

impl Parser {
    /// `None` for a comment or for global flags, which must come first.
    pub fn group(&mut self, is_first: bool) -> Parsed<Option<Node>> {
        let start = self.reader.at - 1;
        if !self.reader.eat('?') {
            return self.capture(start).map(Some);
        }
        Ok(Some(match self.extension_token()? {
            ':' => self.body(start)?,
            '>' => Node::Atomic(Box::new(self.body(start)?)),
            sign @ ('=' | '!') => {
                Node::Look { back: 0, is_negative: sign == '!', body: Box::new(self.body(start)?) }
            }
            '<' => match self.extension_token()? {
                sign @ ('=' | '!') => self.lookbehind(sign == '!', start)?,
                _ => return Err(self.unknown_extension(start)),
            },
            'P' => match self.extension_token()? {
                '<' => self.named_capture(start)?,
                '=' => {
                    let name = self.reader.name(')', "group name")?;
                    self.backreference(self.group_named(&name, start + 4)?, start + 4)?
                }
                _ => return Err(self.unknown_extension(start)),
            },
            '(' => self.conditional(start)?,
            '#' if std::iter::from_fn(|| self.reader.token()).any(|c| c == ')') => return Ok(None),
            '#' => return Err(Fault::at(start, "missing ), unterminated comment")),
            c if c == '-' || Flags::of_letter(c).is_some() => return self.flagged(is_first, start),
            _ => return Err(self.unknown_extension(start)),
        }))
    }

    fn extension_token(&mut self) -> Parsed<char> {
        self.reader.token().ok_or_else(|| Fault::at(self.reader.at, "unexpected end of pattern"))
    }

    fn unknown_extension(&self, start: usize) -> Fault {
        Fault::at(start + 1, format!("unknown extension {}", self.reader.since(start + 1)))
    }

    /// What `read` reads, and the end of the parenthesis that opened at `start`.
    fn enclosed<T>(&mut self, start: usize, read: fn(&mut Self) -> Parsed<T>) -> Parsed<T> {
        self.depth += 1;
        let inside = read(self)?;
        self.depth -= 1;
        self.reader.eat(')').then_some(inside).ok_or_else(|| {
            Fault::at(start, "missing ), unterminated subpattern")
                .with_hint("il manque une ) au motif. Une vraie parenthèse s'écrit \\(.")
        })
    }

    fn body(&mut self, start: usize) -> Parsed<Node> {
        self.enclosed(start, Self::choice)
    }

    fn capture(&mut self, start: usize) -> Parsed<Node> {
        let number = self.widths.len();
        self.widths.push(None);
        let body = self.body(start)?;
        self.widths[number] = Some(body.width(&self.widths));
        Ok(Node::Group(number, Box::new(body)))
    }

    fn named_capture(&mut self, start: usize) -> Parsed<Node> {
        let (name, number) = (self.reader.name('>', "group name")?, self.widths.len());
        self.reader.check_group_name(&name, start + 4)?;
        let shown = quote(&name);
        if let Some(former) = self.names.insert(name, number) {
            let message =
                format!("redefinition of group name {shown} as group {number}; was group {former}");
            return Err(Fault::at(start + 4, message));
        }
        self.capture(start)
    }

    fn group_named(&self, name: &str, position: usize) -> Parsed<usize> {
        self.reader.check_group_name(name, position)?;
        let unknown = || Fault::at(position, format!("unknown group name {}", quote(name)));
        self.names.get(name).copied().ok_or_else(unknown)
    }

    pub fn backreference(&self, group: usize, position: usize) -> Parsed<Node> {
        self.check_closed(group, position)?;
        self.check_seen_from_behind(group).map(|()| Node::Backreference(group, self.case()))
    }

    fn check_closed(&self, group: usize, position: usize) -> Parsed<()> {
        let width = self.widths.get(group).copied().flatten();
        width.map(drop).ok_or_else(|| Fault::at(position, "cannot refer to an open group"))
    }

    fn check_seen_from_behind(&self, group: usize) -> Parsed<()> {
        let Some(first_inside) = self.behind else { return Ok(()) };
        self.check_closed(group, self.reader.at)?;
        let message = "cannot refer to group defined in the same lookbehind subpattern";
        if group < first_inside { Ok(()) } else { Err(Fault::at(self.reader.at, message)) }
    }

    fn lookbehind(&mut self, is_negative: bool, start: usize) -> Parsed<Node> {
        let outer = self.behind;
        self.behind = outer.or(Some(self.widths.len()));
        let body = self.body(start)?;
        self.behind = outer;
        let width = body.width(&self.widths);
        if u32::try_from(width.least).is_err() {
            self.late_fault.get_or_insert(Fault::anywhere("looks too much behind"));
        } else if width.least != width.most {
            self.late_fault
                .get_or_insert(Fault::anywhere("look-behind requires fixed-width pattern"));
        }
        Ok(Node::Look { back: width.least, is_negative, body: Box::new(body) })
    }

    fn conditional(&mut self, start: usize) -> Parsed<Node> {
        let (position, name) = (self.reader.at, self.reader.name(')', "group name")?);
        let group = match group_number(&name) {
            Some(0) => return Err(Fault::at(position, "bad group number")),
            Some(MAX_GROUPS..) => {
                return Err(invalid_reference(position, name.trim_start_matches('0')));
            }
            Some(group) => group,
            None => self.group_named(&name, position)?,
        };
        self.tested.push((group, position));
        self.check_seen_from_behind(group)?;
        let branches = self.enclosed(start, |parser| {
            let yes = parser.sequence(false)?;
            let no = parser.reader.eat('|').then(|| parser.sequence(false)).transpose()?;
            if parser.reader.peek() == Some('|') {
                let message = "conditional backref with more than two branches";
                return Err(Fault::at(parser.reader.at, message));
            }
            Ok([yes, no.unwrap_or(Node::Sequence(Vec::new()))])
        })?;
        Ok(Node::Conditional(group, Box::new(branches)))
    }

    /// `(?i)` or `(?i-s:…)`
    fn flagged(&mut self, is_first: bool, start: usize) -> Parsed<Option<Node>> {
        self.reader.at = start + 2;
        let added = self.added_flags()?;
        let removed = match self.flags_end(")-:", "missing -, : or )")? {
            ')' if is_first => {
                self.flags = self.flags.with(added);
                return Ok(None);
            }
            ')' => return Err(Fault::at(start, "global flags not at the start of the expression")),
            '-' => self.removed_flags()?,
            _ => Flags::default(),
        };
        if added.has(removed) {
            return Err(Fault::at(self.reader.at - 1, "bad inline flags: flag turned on and off"));
        }
        let outer = self.flags;
        let kept =
            if added.has(Flags::REPERTOIRES) { outer.without(Flags::REPERTOIRES) } else { outer };
        self.flags = kept.with(added).without(removed);
        let body = self.body(start)?;
        self.flags = outer;
        Ok(Some(body))
    }

    fn flag(&mut self) -> Option<Flags> {
        Flags::of_letter(self.reader.peek()?).inspect(|_| self.reader.at += 1)
    }

    fn bad_flags(&self, why: &str) -> Fault {
        Fault::at(self.reader.at, format!("bad inline flags: {why}"))
    }

    fn added_flags(&mut self) -> Parsed<Flags> {
        let mut added = Flags::default();
        while let Some(flag) = self.flag() {
            let why = match (flag, self.reader.alphabet) {
                (Flags::LOCALE, Alphabet::Characters) => "cannot use 'L' flag with a str pattern",
                (Flags::UNICODE, Alphabet::Bytes) => "cannot use 'u' flag with a bytes pattern",
                _ if flag.has(Flags::REPERTOIRES)
                    && added.without(flag).has(Flags::REPERTOIRES) =>
                {
                    "flags 'a', 'u' and 'L' are incompatible"
                }
                _ => {
                    added = added.with(flag);
                    continue;
                }
            };
            return Err(self.bad_flags(why));
        }
        Ok(added)
    }

    fn removed_flags(&mut self) -> Parsed<Flags> {
        let mut removed = Flags::default();
        while let Some(flag) = self.flag() {
            if flag.has(Flags::REPERTOIRES) {
                return Err(self.bad_flags("cannot turn off flags 'a', 'u' and 'L'"));
            }
            removed = removed.with(flag);
        }
        let (ends, missing) =
            if removed.0 == 0 { ("", "missing flag") } else { (":", "missing :") };
        self.flags_end(ends, missing).map(|_| removed)
    }

    fn flags_end(&mut self, ends: &str, missing: &str) -> Parsed<char> {
        let position = self.reader.at;
        match self.reader.token() {
            Some(c) if ends.contains(c) => Ok(c),
            Some(c) if c.is_alphabetic() => Err(Fault::at(position, "unknown flag")),
            _ => Err(Fault::at(position, missing)),
        }
    }
}
