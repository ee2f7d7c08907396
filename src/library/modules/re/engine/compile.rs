//! From a tree to the program that the matcher runs.

use indexmap::IndexMap;

use super::class::{Case, Class};
use super::fault::Parsed;
use super::parse::{Tree, parse};
use super::start::Start;
use super::tree::{Alphabet, Anchor, Bounds, Flags, Greed, Node};

/// The number of an op.
pub type Label = u32;
/// The number of one of the matcher's variables. Group `n` has `2n` and `2n + 1`.
pub type Register = u32;

pub enum Op {
    Text(Box<[u8]>),
    One(Class),
    /// A repetition of single characters, which needs no register.
    Run(Class, Bounds, Greed),
    Anchor(Anchor),
    Open(usize),
    Close(usize),
    Backreference(usize, Case),
    /// Goes on if the group has matched, and else jumps.
    IfGroup(usize, Label),
    /// Goes on, and comes back to the label on failure.
    Fork(Label),
    Jump(Label),
    /// Starts a loop. The register counts its turns, and the next one is where the latest began.
    Enter(Register),
    /// Chooses between one more turn, which is the next op, and the `exit`.
    Loop {
        counter: Register,
        turns: Bounds,
        is_lazy: bool,
        exit: Label,
    },
    /// Notes how many choices are open, and the position in the next register.
    Mark(Register),
    /// Gives up the choices made since the mark.
    Cut(Register),
    /// Goes back to the position of the mark.
    Rewind(Register),
    /// Goes back by this many characters.
    Back(usize),
    Fail,
    Accept,
}

pub struct Program {
    pub alphabet: Alphabet,
    pub flags: Flags,
    /// Without group 0.
    pub groups: usize,
    pub names: IndexMap<String, usize>,
    pub(super) ops: Vec<Op>,
    pub(super) registers: usize,
    pub(super) start: Start,
    /// The op of a run without a bound, if every attempt begins with it. An attempt that fails has
    /// then tried all that those starting further in the same run would: `.*a` takes linear time.
    pub(super) leading_run: Option<usize>,
}

impl Program {
    /// What each character of a pattern may cost, at most, in bytes or in work.
    pub const COST: usize = 1024;

    pub fn new(text: &str, alphabet: Alphabet, flags: Flags) -> Parsed<Self> {
        let Tree { root, flags, groups, names } = parse(text, alphabet, flags)?;
        let start = Start::of(&root, alphabet);
        let (ops, registers) = (Vec::new(), 2 * (groups + 1));
        let mut program =
            Self { alphabet, flags, groups, names, ops, registers, start, leading_run: None };
        program.node(root);
        program.ops.push(Op::Accept);
        // What follows a backreference depends on where its group began.
        let has_memory = program.ops.iter().any(|op| matches!(op, Op::Backreference(..)));
        program.leading_run =
            program.ops.iter().position(|op| !matches!(op, Op::Open(_))).filter(|&first| {
                !has_memory
                    && matches!(program.ops[first], Op::Run(_, Bounds { most: usize::MAX, .. }, _))
            });
        Ok(program)
    }

    pub fn memory(&self) -> usize {
        self.ops.len() * (size_of::<Op>() + 256)
    }

    fn here(&self) -> Label {
        self.ops.len() as Label
    }

    fn two_registers(&mut self) -> Register {
        self.registers += 2;
        self.registers as Register - 2
    }

    /// Leaves room for an op whose target is not known yet.
    fn placeholder(&mut self) -> usize {
        self.ops.push(Op::Fail);
        self.ops.len() - 1
    }

    fn node(&mut self, node: Node) {
        match node {
            Node::Literal(_) => self.sequence(vec![node]),
            Node::Class(class) => self.ops.push(Op::One(class)),
            Node::Anchor(anchor) => self.ops.push(Op::Anchor(anchor)),
            Node::Backreference(group, case) => self.ops.push(Op::Backreference(group, case)),
            Node::Sequence(nodes) => self.sequence(nodes),
            Node::Choice(branches) => self.choice(branches),
            Node::Group(group, body) => {
                self.ops.push(Op::Open(group));
                self.node(*body);
                self.ops.push(Op::Close(group));
            }
            Node::Repeat(turns, greed, body) => self.repeat(turns, greed, *body),
            Node::Atomic(body) => {
                let mark = self.mark();
                self.node(*body);
                self.ops.push(Op::Cut(mark));
            }
            Node::Look { back, is_negative, body } => self.look(back, is_negative, *body),
            Node::Conditional(group, branches) => {
                let ([yes, no], test) = (*branches, self.placeholder());
                self.node(yes);
                let jump = self.placeholder();
                self.ops[test] = Op::IfGroup(group, self.here());
                self.node(no);
                self.ops[jump] = Op::Jump(self.here());
            }
        }
    }

    fn sequence(&mut self, nodes: Vec<Node>) {
        let mut nodes = nodes.into_iter().peekable();
        while let Some(node) = nodes.next() {
            let Node::Literal(first) = node else {
                self.node(node);
                continue;
            };
            let mut text = Vec::new();
            self.alphabet.encode(first, &mut text);
            while let Some(Node::Literal(c)) = nodes.next_if(|it| matches!(it, Node::Literal(_))) {
                self.alphabet.encode(c, &mut text);
            }
            self.ops.push(Op::Text(text.into()));
        }
    }

    fn choice(&mut self, mut branches: Vec<Node>) {
        let (last, mut jumps) = (branches.pop(), Vec::new());
        for branch in branches {
            let fork = self.placeholder();
            self.node(branch);
            jumps.push(self.placeholder());
            self.ops[fork] = Op::Fork(self.here());
        }
        last.into_iter().for_each(|last| self.node(last));
        jumps.into_iter().for_each(|jump| self.ops[jump] = Op::Jump(self.here()));
    }

    fn repeat(&mut self, turns: Bounds, greed: Greed, body: Node) {
        match body {
            Node::Class(class) => self.ops.push(Op::Run(class, turns, greed)),
            Node::Literal(c) => {
                self.ops.push(Op::Run(Class::new([c.into()], Case::Exact, false), turns, greed));
            }
            // As in CPython, a turn that has succeeded is not tried another way.
            _ if greed == Greed::Possessive => {
                let turn = Box::new(Node::Atomic(Box::new(body)));
                self.node(Node::Atomic(Box::new(Node::Repeat(turns, Greed::Greedy, turn))));
            }
            _ => {
                let counter = self.two_registers();
                self.ops.push(Op::Enter(counter));
                let head = self.placeholder();
                self.node(body);
                self.ops.push(Op::Jump(head as Label));
                self.ops[head] =
                    Op::Loop { counter, turns, is_lazy: greed == Greed::Lazy, exit: self.here() };
            }
        }
    }

    fn mark(&mut self) -> Register {
        let mark = self.two_registers();
        self.ops.push(Op::Mark(mark));
        mark
    }

    fn look(&mut self, back: usize, is_negative: bool, body: Node) {
        let (mark, fork) = (self.mark(), is_negative.then(|| self.placeholder()));
        self.ops.extend((back > 0).then_some(Op::Back(back)));
        self.node(body);
        self.ops.extend([Op::Cut(mark), if is_negative { Op::Fail } else { Op::Rewind(mark) }]);
        fork.into_iter().for_each(|fork| self.ops[fork] = Op::Fork(self.here()));
    }
}
