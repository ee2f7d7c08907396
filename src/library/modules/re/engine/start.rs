//! Where a match may start, so that a search skips the rest without running the program.

use memchr::memmem::Finder;

use super::tree::{Alphabet, Anchor, Node};

pub enum Start {
    Anywhere,
    /// At the start of the subject.
    Anchored,
    Prefix(Box<Finder<'static>>),
    /// At one of these bytes.
    Among(Box<[bool; 256]>),
}

impl Start {
    pub fn of(root: &Node, alphabet: Alphabet) -> Self {
        let (first, mut prefix, mut bytes) = (first_nodes(root), Vec::new(), [false; 256]);
        let literals =
            first.iter().map_while(|it| if let Node::Literal(c) = it { Some(*c) } else { None });
        literals.for_each(|c| alphabet.encode(c, &mut prefix));
        match first {
            [Node::Anchor(Anchor::Start), ..] => Self::Anchored,
            [Node::Literal(_), ..] => Self::Prefix(Box::new(Finder::new(&prefix).into_owned())),
            _ if add_first_bytes(root, alphabet, &mut bytes) => Self::Among(Box::new(bytes)),
            _ => Self::Anywhere,
        }
    }

    /// The first such place at or after `from`.
    #[inline]
    pub fn find(&self, subject: &[u8], from: usize) -> Option<usize> {
        let rest = subject.get(from..)?;
        let skipped = match self {
            Self::Anywhere => Some(0),
            Self::Anchored => (from == 0).then_some(0),
            Self::Prefix(finder) => finder.find(rest),
            Self::Among(bytes) => rest.iter().position(|&byte| bytes[usize::from(byte)]),
        };
        Some(from + skipped?)
    }
}

/// The innermost sequence that `node` begins with.
fn first_nodes(node: &Node) -> &[Node] {
    match node {
        Node::Group(_, body) => first_nodes(body),
        Node::Sequence(nodes) => match nodes.first() {
            Some(inner @ (Node::Group(..) | Node::Sequence(_))) => first_nodes(inner),
            _ => nodes,
        },
        _ => std::slice::from_ref(node),
    }
}

/// Adds the bytes that `node` may begin with. Says whether it always takes one of them.
fn add_first_bytes(node: &Node, alphabet: Alphabet, bytes: &mut [bool; 256]) -> bool {
    let mut add = |node| add_first_bytes(node, alphabet, bytes);
    match node {
        Node::Anchor(_) | Node::Look { .. } => false,
        Node::Sequence(nodes) => nodes.iter().any(add),
        Node::Choice(nodes) => nodes.iter().filter(|node| !add(node)).count() == 0,
        Node::Conditional(_, nodes) => add(&nodes[0]) & add(&nodes[1]),
        Node::Group(_, body) | Node::Atomic(body) => add(body),
        Node::Repeat(turns, _, body) => add(body) && turns.least > 0,
        Node::Literal(c) => {
            let mut encoded = Vec::new();
            alphabet.encode(*c, &mut encoded);
            bytes[usize::from(encoded[0])] = true;
            true
        }
        Node::Class(_) | Node::Backreference(..) => {
            for (byte, may_start) in (0..=u8::MAX).zip(bytes) {
                *may_start |= match (alphabet, node) {
                    (Alphabet::Characters, _) if !byte.is_ascii() => byte >= 0xC0,
                    (_, Node::Class(class)) => class.has_byte(byte),
                    _ => true,
                };
            }
            matches!(node, Node::Class(_))
        }
    }
}
