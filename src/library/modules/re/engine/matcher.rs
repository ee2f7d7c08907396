//! Runs a program by backtracking.
//!
//! All its state is in the [`Matcher`], and none on the Rust stack. It can thus pause after a
//! little work, for its caller to heed the limits, and go on.

use super::compile::{Label, Op, Program, Register};
use super::text::Text;
use super::tree::{Bounds, Greed};

/// From one byte offset to another.
pub type Span = (usize, usize);

const UNSET: usize = usize::MAX;
/// Group 0 is not kept in registers, so its first one is free for the latest group that closed.
const LAST_GROUP: Register = 0;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Goal {
    /// A match anywhere.
    #[default]
    Search,
    Prefix,
    Whole,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Progress {
    Matched,
    Failed,
    Paused,
}

/// What to do, or to undo, on failure.
#[derive(Clone, Copy)]
enum Fallback {
    Restore(Register, usize),
    Resume(Label, usize),
    /// A greedy run gives back one character, unless it is down to its `floor`.
    Shorten {
        next: Label,
        floor: usize,
        at: usize,
    },
    /// A lazy run takes one more character, of the `left` that it may.
    Lengthen {
        run: Label,
        left: usize,
        at: usize,
    },
    /// A lazy loop takes one more turn.
    Turn {
        body: Label,
        counter: Register,
        at: usize,
    },
}

#[derive(Default)]
pub struct Matcher {
    goal: Goal,
    /// Where an empty match does not count, because one has just been found there.
    not_empty_at: Option<usize>,
    /// Where the present attempt began.
    start: usize,
    /// The next op and its position. `None` until the first attempt.
    paused: Option<(usize, usize)>,
    end: usize,
    registers: Vec<usize>,
    fallbacks: Vec<Fallback>,
    /// What has been done since it was last taken, in ops or in bytes.
    pub work: usize,
}

impl Matcher {
    /// The work after which it pauses.
    const SLICE: usize = 1 << 14;

    pub fn begin(&mut self, program: &Program, goal: Goal, start: usize) {
        (self.goal, self.start, self.paused, self.not_empty_at) = (goal, start, None, None);
        self.fallbacks.clear();
        self.registers.clear();
        self.registers.resize(program.registers, UNSET);
        self.work += program.registers;
    }

    /// Prepares to look for the match that follows this one.
    pub fn begin_after(&mut self, program: &Program, (start, end): Span) {
        self.begin(program, Goal::Search, end);
        self.not_empty_at = (start == end).then_some(end);
    }

    pub fn memory(&self) -> usize {
        self.fallbacks.capacity() * size_of::<Fallback>()
    }

    /// That of a group, once it has matched.
    #[inline]
    pub fn span(&self, group: usize) -> Option<Span> {
        let (start, end) = match group {
            0 => (self.start, self.end),
            _ => (self.registers[2 * group], self.registers[2 * group + 1]),
        };
        (start <= end && end != UNSET).then_some((start, end))
    }

    pub fn last_group(&self) -> Option<usize> {
        Some(self.get(LAST_GROUP)).filter(|&group| group != UNSET)
    }

    pub fn run(&mut self, program: &Program, subject: &[u8]) -> Progress {
        let text = Text { bytes: subject, alphabet: program.alphabet };
        let mut thread = self.paused.take().or_else(|| self.attempt(program, text, self.start));
        while let Some((mut pc, mut at)) = thread {
            loop {
                self.work += 1;
                if self.work > Self::SLICE {
                    self.paused = Some((pc, at));
                    return Progress::Paused;
                }
                let op = &program.ops[pc];
                if matches!(op, Op::Accept) && self.accepts(text, at) {
                    self.end = at;
                    return Progress::Matched;
                }
                pc += 1;
                let Some(next) = self.step(op, text, &mut pc, at) else { break };
                at = next;
            }
            thread = self.fall_back(program, text).or_else(|| self.next_attempt(program, text));
        }
        Progress::Failed
    }

    #[inline(always)]
    fn attempt(&mut self, program: &Program, text: Text, from: usize) -> Option<(usize, usize)> {
        let start = match self.goal {
            Goal::Search => program.start.find(text.bytes, from),
            Goal::Prefix | Goal::Whole => (from <= text.bytes.len()).then_some(from),
        };
        self.work += start.unwrap_or(text.bytes.len()).saturating_sub(from) / 16;
        self.start = start?;
        Some((0, self.start))
    }

    #[inline(always)]
    fn next_attempt(&mut self, program: &Program, text: Text) -> Option<(usize, usize)> {
        (self.goal == Goal::Search).then_some(())?;
        let tried = match program.leading_run.map(|run| &program.ops[run]) {
            Some(Op::Run(class, ..)) => text.pass_run(class, self.start, usize::MAX).0,
            _ => self.start,
        };
        self.attempt(program, text, text.char_at(tried)?.1)
    }

    fn accepts(&self, text: Text, at: usize) -> bool {
        (self.goal != Goal::Whole || at == text.bytes.len()) && self.not_empty_at != Some(at)
    }

    /// Runs one op, after which `pc` is. Gives the new position, unless it fails.
    #[inline(always)]
    fn step(&mut self, op: &Op, text: Text, pc: &mut usize, at: usize) -> Option<usize> {
        match *op {
            Op::Text(ref bytes) => {
                self.work += bytes.len();
                return text.pass_bytes(bytes, at);
            }
            Op::One(ref class) => return text.pass(class, at),
            Op::Run(ref class, Bounds { least, most }, greed) => {
                let (floor, count) = text.pass_run(class, at, least);
                self.work += count;
                (count == least).then_some(())?;
                if greed == Greed::Lazy {
                    self.fallbacks.push(Fallback::Lengthen {
                        run: *pc as Label - 1,
                        left: most - least,
                        at: floor,
                    });
                    return Some(floor);
                }
                let (end, count) = text.pass_run(class, floor, most - least);
                self.work += count;
                if count > 0 && greed == Greed::Greedy {
                    self.fallbacks.push(Fallback::Shorten { next: *pc as Label, floor, at: end });
                }
                return Some(end);
            }
            Op::Anchor(anchor) => text.is_at(anchor, at).then_some(())?,
            Op::Open(group) => self.set(2 * group as Register, at),
            Op::Close(group) => {
                self.set(2 * group as Register + 1, at);
                self.set(LAST_GROUP, group);
            }
            Op::Backreference(group, case) => {
                let (start, end) = self.span(group)?;
                self.work += end - start;
                return text.pass_copy((start, end), case, at);
            }
            Op::IfGroup(group, _) if self.span(group).is_some() => {}
            Op::IfGroup(_, target) | Op::Jump(target) => *pc = target as usize,
            Op::Fork(other) => self.fallbacks.push(Fallback::Resume(other, at)),
            Op::Enter(counter) => {
                self.set(counter, 0);
                self.set(counter + 1, UNSET);
            }
            Op::Loop { counter, turns, is_lazy, exit } => {
                let count = self.get(counter);
                if count < turns.least {
                    self.set(counter, count + 1);
                } else if count == turns.most || self.get(counter + 1) == at {
                    // A turn that matched nothing is the last.
                    *pc = exit as usize;
                } else if is_lazy {
                    self.fallbacks.push(Fallback::Turn { body: *pc as Label, counter, at });
                    *pc = exit as usize;
                } else {
                    self.fallbacks.push(Fallback::Resume(exit, at));
                    self.turn(counter, at);
                }
            }
            Op::Mark(mark) => {
                self.set(mark + 1, at);
                self.set(mark, self.fallbacks.len());
            }
            Op::Cut(mark) => self.cut(self.get(mark)),
            Op::Rewind(mark) => return Some(self.get(mark + 1)),
            Op::Back(count) => {
                self.work += Some(count).filter(|&count| count <= at)?;
                return (0..count).try_fold(at, |at, _| text.before(at));
            }
            Op::Fail | Op::Accept => return None,
        }
        Some(at)
    }

    /// The op and the position of the latest choice that has another way.
    #[inline(always)]
    fn fall_back(&mut self, program: &Program, text: Text) -> Option<(usize, usize)> {
        loop {
            match self.fallbacks.pop()? {
                Fallback::Restore(register, value) => self.registers[register as usize] = value,
                Fallback::Resume(pc, at) => return Some((pc as usize, at)),
                Fallback::Turn { body, counter, at } => {
                    self.turn(counter, at);
                    return Some((body as usize, at));
                }
                Fallback::Shorten { next, floor, at } => {
                    let shorter = match &program.ops[next as usize] {
                        Op::Text(wanted) => {
                            let run = text.bytes.get(floor..at).unwrap_or_default();
                            memchr::memrchr(wanted[0], run).map(|it| floor + it)
                        }
                        _ => text.before(at),
                    };
                    let Some(at) = shorter else { continue };
                    if at > floor {
                        self.fallbacks.push(Fallback::Shorten { next, floor, at });
                    }
                    return Some((next as usize, at));
                }
                Fallback::Lengthen { run, left, at } => {
                    if let (Op::Run(class, ..), 1..) = (&program.ops[run as usize], left)
                        && let Some(at) = text.pass(class, at)
                    {
                        self.fallbacks.push(Fallback::Lengthen { run, left: left - 1, at });
                        return Some((run as usize + 1, at));
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn get(&self, register: Register) -> usize {
        self.registers[register as usize]
    }

    #[inline(always)]
    fn set(&mut self, register: Register, value: usize) {
        let former = std::mem::replace(&mut self.registers[register as usize], value);
        self.fallbacks.push(Fallback::Restore(register, former));
    }

    #[inline(always)]
    fn turn(&mut self, counter: Register, at: usize) {
        self.set(counter, self.get(counter) + 1);
        self.set(counter + 1, at);
    }

    /// What was set must still be undone, if a choice made before the first `kept` is taken up.
    fn cut(&mut self, kept: usize) {
        self.work += self.fallbacks.len() - kept;
        let choices = self.fallbacks.extract_if(kept.., |it| !matches!(it, Fallback::Restore(..)));
        choices.for_each(drop);
    }
}
