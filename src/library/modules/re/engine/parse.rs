//! From the text of a pattern to its tree: alternatives, sequences and repetitions.

use indexmap::IndexMap;

use super::class::{Case, Class, Member, Repertoire};
use super::fault::{Fault, Parsed};
use super::reader::{Reader, invalid_reference};
use super::tree::{Alphabet, Anchor, Bounds, Flags, Greed, Node};

/// The parser and the compiler recurse, on a stack that cannot grow in a browser.
const MAX_NESTING: usize = 100;

pub struct Tree {
    pub root: Node,
    pub flags: Flags,
    /// Without group 0.
    pub groups: usize,
    pub names: IndexMap<String, usize>,
}

pub struct Parser {
    pub reader: Reader,
    pub flags: Flags,
    pub names: IndexMap<String, usize>,
    /// For each group, `None` while it is open.
    pub widths: Vec<Option<Bounds>>,
    /// The first group of the outermost lookbehind that is being read.
    pub behind: Option<usize>,
    /// The groups that conditions ask about, which may come later, with where they do.
    pub tested: Vec<(usize, usize)>,
    /// What is only refused once the syntax is known to be right.
    pub late_fault: Option<Fault>,
    pub depth: usize,
}

pub fn parse(text: &str, alphabet: Alphabet, flags: Flags) -> Parsed<Tree> {
    let mut parser = Parser {
        reader: Reader::new(text, alphabet),
        flags,
        names: IndexMap::new(),
        widths: vec![None],
        behind: None,
        tested: Vec::new(),
        late_fault: None,
        depth: 0,
    };
    let root = parser.choice();
    let root = parser.reader.conclude(root)?;
    let flags = settled(parser.flags, alphabet)?;
    if parser.reader.peek().is_some() {
        return Err(Fault::at(parser.reader.at, "unbalanced parenthesis")
            .with_hint("dans un motif, une vraie parenthèse s'écrit \\)."));
    }
    let groups = parser.widths.len() - 1;
    match parser.tested.iter().find(|&&(group, _)| group > groups) {
        Some(&(group, at)) => Err(invalid_reference(at, group)),
        None => {
            parser.late_fault.map_or(Ok(Tree { root, flags, groups, names: parser.names }), Err)
        }
    }
}

fn settled(flags: Flags, alphabet: Alphabet) -> Parsed<Flags> {
    let [ascii, locale, unicode] =
        [Flags::ASCII, Flags::LOCALE, Flags::UNICODE].map(|it| flags.has(it));
    Err(Fault::Flags(match alphabet {
        Alphabet::Characters if locale => "cannot use LOCALE flag with a str pattern",
        Alphabet::Characters if ascii && unicode => "ASCII and UNICODE flags are incompatible",
        Alphabet::Characters if !ascii => return Ok(flags.with(Flags::UNICODE)),
        Alphabet::Bytes if unicode => "cannot use UNICODE flag with a bytes pattern",
        Alphabet::Bytes if ascii && locale => "ASCII and LOCALE flags are incompatible",
        _ => return Ok(flags),
    }))
}

/// What a quantifier would apply to.
#[derive(Clone, Copy)]
enum Last {
    Nothing,
    Item,
    Repetition,
}

impl Parser {
    pub fn repertoire(&self) -> Repertoire {
        let is_ascii = self.flags.has(Flags::ASCII) || self.reader.alphabet == Alphabet::Bytes;
        if is_ascii { Repertoire::Ascii } else { Repertoire::Unicode }
    }

    pub fn case(&self) -> Case {
        if self.flags.has(Flags::IGNORECASE) {
            Case::Ignored(self.repertoire())
        } else {
            Case::Exact
        }
    }

    pub fn literal(&self, c: char) -> Node {
        match self.case() {
            case if case.affects(c) => Node::Class(Class::new([c.into()], case, false)),
            _ => Node::Literal(c),
        }
    }

    pub fn choice(&mut self) -> Parsed<Node> {
        let first = self.sequence(self.depth == 0)?;
        if self.reader.peek() != Some('|') {
            return Ok(first);
        }
        let mut branches = vec![first];
        while self.reader.eat('|') {
            branches.push(self.sequence(false)?);
        }
        Ok(Node::Choice(branches))
    }

    /// Global flags may only be set at the start of one that `opens_pattern`.
    pub fn sequence(&mut self, opens_pattern: bool) -> Parsed<Node> {
        if self.depth > MAX_NESTING {
            return Err(Fault::TooDeep);
        }
        let (mut nodes, mut last) = (Vec::new(), Last::Nothing);
        while let Some(c) = self.reader.take_if(|c| c != '|' && c != ')') {
            let start = self.reader.at - 1;
            if self.flags.has(Flags::VERBOSE) && self.skips(c) {
                continue;
            }
            if let Some(turns) = self.quantifier(c)? {
                let repeated = match (last, nodes.pop()) {
                    (Last::Item, Some(node)) => node,
                    (Last::Repetition, _) => return Err(Fault::at(start, "multiple repeat")),
                    _ => return Err(nothing_to_repeat(start)),
                };
                nodes.push(Node::Repeat(turns, self.greed(), Box::new(repeated)));
                last = Last::Repetition;
            } else if let Some(node) = self.item(c, opens_pattern && nodes.is_empty())? {
                last = if matches!(node, Node::Anchor(_)) && c != '(' {
                    Last::Nothing
                } else {
                    Last::Item
                };
                nodes.push(node);
            }
        }
        Ok(<[_; 1]>::try_from(nodes).map_or_else(Node::Sequence, |[only]| only))
    }

    /// Passes a space or a comment.
    fn skips(&mut self, c: char) -> bool {
        if c == '#' {
            while self.reader.token().is_some_and(|c| c != '\n') {}
        }
        matches!(c, '#' | ' ' | '\t'..='\r')
    }

    fn item(&mut self, c: char, is_first: bool) -> Parsed<Option<Node>> {
        let is_multiline = self.flags.has(Flags::MULTILINE);
        Ok(Some(match c {
            '(' => return self.group(is_first),
            '[' => self.set()?,
            '\\' => self.escape()?,
            '.' => {
                let left_out = (!self.flags.has(Flags::DOTALL)).then(|| Member::from('\n'));
                Node::Class(Class::new(left_out, Case::Exact, true))
            }
            '^' => Node::Anchor(if is_multiline { Anchor::StartOfLine } else { Anchor::Start }),
            '$' => {
                Node::Anchor(if is_multiline { Anchor::EndOfLine } else { Anchor::EndOfLastLine })
            }
            _ => self.literal(c),
        }))
    }

    /// A brace that opens no count is an ordinary character.
    fn quantifier(&mut self, c: char) -> Parsed<Option<Bounds>> {
        let (least, most) = match c {
            '?' => (0, 1),
            '*' => (0, usize::MAX),
            '+' => (1, usize::MAX),
            '{' if self.reader.peek() != Some('}') => {
                let (start, least) = (self.reader.at, self.reader.digits(10, usize::MAX));
                let most = self.reader.eat(',').then(|| self.reader.digits(10, usize::MAX));
                if !self.reader.eat('}') {
                    self.reader.at = start;
                    return Ok(None);
                }
                let most = most.as_ref().unwrap_or(&least);
                match (count(&least)?.unwrap_or(0), count(most)?.unwrap_or(usize::MAX)) {
                    (least, most) if least <= most => (least, most),
                    _ => return Err(Fault::at(start, "min repeat greater than max repeat")),
                }
            }
            _ => return Ok(None),
        };
        Ok(Some(Bounds { least, most }))
    }

    fn greed(&mut self) -> Greed {
        match self.reader.take_if(|c| c == '?' || c == '+') {
            Some('?') => Greed::Lazy,
            Some(_) => Greed::Possessive,
            None => Greed::Greedy,
        }
    }
}

fn count(digits: &str) -> Parsed<Option<usize>> {
    let count = || digits.parse::<u32>().ok().filter(|&count| count < u32::MAX);
    (!digits.is_empty()).then(|| Ok(count().ok_or(Fault::RepeatTooLarge)? as usize)).transpose()
}

fn nothing_to_repeat(position: usize) -> Fault {
    Fault::at(position, "nothing to repeat").with_hint(
        "dans un motif, *, + et ? répètent ce qui les précède. « N'importe quel texte » s'écrit .* \
         et le signe lui-même \\*, \\+ ou \\?.",
    )
}
