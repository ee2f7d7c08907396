//! The instruction set. An op reads all its operands before it writes `dst`, so they may alias.
//!
//! A call's arguments sit in consecutive registers that become the first registers of the callee:
//! everything above `callee` is lost when it returns.

use super::{BinaryOp, CompareOp, Conversion, Hole, UnaryOp};

pub const MAX_REGISTERS: usize = 1024;

/// A register, kept as its offset in bytes so that the interpreter need not multiply.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Reg(u16);

impl Reg {
    const BYTES: u16 = 16;
    pub const FIRST: Self = Self(0);
    /// How many different ones the type can stand for.
    pub const PLACES: usize = (u16::MAX / Self::BYTES) as usize + 1;

    /// The register `count` places after this one.
    #[inline(always)]
    pub fn after(self, count: u16) -> Self {
        Self(self.0.wrapping_add(count.wrapping_mul(Self::BYTES)))
    }

    #[inline(always)]
    pub fn index(self) -> usize {
        usize::from(self.0) / usize::from(Self::BYTES)
    }
}

/// The index of an op.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label(pub u32);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ConstId(pub u32);

/// An index in `Code::globals`, which linking turns into a slot of the running module.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct GlobalId(pub u32);

/// A name, with room for what the runtime learns about it at one place in the code.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SiteId(pub u32);

/// `a + b` or `a += b`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Assignment {
    Plain,
    InPlace,
}

/// How a call was written. A verb shows more when it is a command at top level.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum CallStyle {
    #[default]
    Python,
    /// In a block, after `=` or inside parentheses.
    QuietCommand,
    /// A whole statement, outside any block.
    TopLevelCommand,
}

/// What watched code is about to do. A loop's `level` counts the loops around it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Enter,
    Statement,
    Loop {
        level: u8,
    },
    /// Test a loop again, after one of its turns.
    Turn {
        level: u8,
    },
    /// The same, in a comprehension.
    Item,
    Return,
    Yield,
    /// No op gives it: an exception has come to this code.
    Raise,
}

#[rustfmt::skip]
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Op {
    Move { dst: Reg, src: Reg },
    LoadNone { dst: Reg },
    LoadInt { dst: Reg, value: i32 },
    LoadConst { dst: Reg, constant: ConstId },

    Unbind { reg: Reg },
    /// Raises `UnboundLocalError`.
    CheckBound { reg: Reg, name: SiteId },
    /// The user's binding, else the built-in, else `NameError`.
    LoadGlobal { dst: Reg, global: GlobalId },
    StoreGlobal { src: Reg, global: GlobalId },
    DeleteGlobal { global: GlobalId },
    /// Jumps if the user has bound this name; a built-in does not count.
    JumpIfGlobalBound { global: GlobalId, to: Label },
    /// Replaces the register's value, bound or not, by a new cell that holds it.
    MakeCell { reg: Reg },
    /// Copies the running closure's cells to `Code::first_captured`.
    LoadCaptured,
    /// Raises if the cell is unbound.
    LoadCell { dst: Reg, cell: Reg, name: SiteId },
    /// `src` may be unbound: that is `del`.
    StoreCell { cell: Reg, src: Reg },
    /// In a class body: if the dict `namespace` has `name`, loads it and jumps.
    LoadClassName { dst: Reg, namespace: Reg, name: u16, to: Label },

    Add { dst: Reg, a: Reg, b: Reg, mode: Assignment },
    Sub { dst: Reg, a: Reg, b: Reg, mode: Assignment },
    Mul { dst: Reg, a: Reg, b: Reg, mode: Assignment },
    /// Any operator, though the three above have faster ops.
    Binary { op: BinaryOp, dst: Reg, a: Reg, b: Reg, mode: Assignment },
    AddInt { dst: Reg, a: Reg, b: i32, mode: Assignment },
    SubInt { dst: Reg, a: Reg, b: i32, mode: Assignment },
    MulInt { dst: Reg, a: Reg, b: i32, mode: Assignment },
    /// `b` is positive.
    FloorDivInt { dst: Reg, a: Reg, b: i32, mode: Assignment },
    /// `b` is positive.
    ModInt { dst: Reg, a: Reg, b: i32, mode: Assignment },
    Unary { op: UnaryOp, dst: Reg, src: Reg },
    Compare { op: CompareOp, dst: Reg, a: Reg, b: Reg },

    /// Before the `BuildList` and the comparison of `compared == []` or `!=`. It may do the work of
    /// both, with no list.
    CompareToEmpty { compared: Reg },

    /// Forward, or from the prologue to the first op.
    Jump { to: Label },
    /// Backward. Like every jump, it may lead to a checkpoint.
    Loop { to: Label },
    /// Each conditional jump is taken when its test's truth equals `when`.
    JumpIf { src: Reg, when: bool, to: Label },
    JumpIfNone { src: Reg, when: bool, to: Label },
    JumpIfCompare { op: CompareOp, a: Reg, b: Reg, when: bool, to: Label },
    /// `op` is one of the six orderings.
    JumpIfCompareInt { op: CompareOp, a: Reg, b: i16, when: bool, to: Label },
    /// Starts iterating over `src`. The loop's state takes `state` and the two registers after it.
    ForStart { state: Reg, src: Reg },
    /// Before a `ForNext` whose item is unpacked in two. It may do the work of both, with no tuple:
    /// it then stores the halves from `first` on, and jumps to `body`.
    ForPair { first: Reg, state: Reg, body: Label },
    /// At the bottom of a loop: stores the next item and jumps to `body`, or falls through.
    ForNext { dst: Reg, state: Reg, body: Label },
    /// `iter(src)`, though a plain sequence may stand for its own iterator. A generator
    /// expression takes its first iterable at once.
    GetIter { dst: Reg, src: Reg },

    BuildTuple { dst: Reg, first: Reg, count: u16 },
    BuildList { dst: Reg, first: Reg, count: u16 },
    BuildSet { dst: Reg },
    /// A set display of three constants or more: like CPython, it copies the frozen set `items`.
    BuildConstantSet { dst: Reg, items: ConstId },
    BuildDict { dst: Reg },
    /// From `first` and the two registers after it, `None` where a part is left out.
    BuildSlice { dst: Reg, first: Reg },
    /// Joins `count` strings.
    BuildString { dst: Reg, first: Reg, count: u16 },
    Format { dst: Reg, src: Reg, spec: Option<Reg>, conversion: Option<Conversion> },
    /// Adds one item to a list or set under construction.
    Push { collection: Reg, src: Reg },
    /// Adds `*src` to a list or set under construction, or `**src` to a dict.
    Extend { collection: Reg, src: Reg },
    /// Adds `**src` to the keyword arguments of `callee`, refusing repeats.
    MergeKeywords { keywords: Reg, src: Reg, callee: Reg },
    ListToTuple { dst: Reg, src: Reg },
    /// Writes exactly `count` items from `first` on. `src` may be among them.
    Unpack { first: Reg, src: Reg, count: u16 },
    /// Writes `before` items, a list, then `after` items.
    UnpackStarred { first: Reg, src: Reg, before: u16, after: u16 },

    GetItem { dst: Reg, object: Reg, index: Reg },
    GetItemInt { dst: Reg, object: Reg, index: i32 },
    /// `object[start:stop:step]` from `first` on, as for `BuildSlice`.
    GetSlice { dst: Reg, object: Reg, first: Reg },
    SetItem { object: Reg, index: Reg, src: Reg },
    DeleteItem { object: Reg, index: Reg },
    GetAttr { dst: Reg, object: Reg, name: SiteId },
    SetAttr { object: Reg, src: Reg, name: SiteId },
    DeleteAttr { object: Reg, name: SiteId },

    /// The arguments follow `callee`.
    Call { dst: Reg, callee: Reg, count: u16 },
    /// `LoadGlobal` into `callee`, then `Call`: for arguments that cannot fail or run any code.
    CallGlobal { dst: Reg, callee: Reg, count: u16, global: GlobalId },
    /// Before the `Call` that makes a generator expression out of `function`, and the call that takes
    /// it as its one argument. It may do the work of both, with no generator.
    Fold { function: Reg },
    /// Fills `callee` and the register after it, ready for `CallMethod`.
    LoadMethod { callee: Reg, object: Reg, name: SiteId },
    /// Before the `Call` and the `LoadMethod` of `super().name(…)`. It may do the work of both, with
    /// no `super` object: it then jumps.
    LoadInherited { callee: Reg, name: SiteId, to: Label },
    /// The `count` arguments start two registers after `callee`.
    CallMethod { dst: Reg, callee: Reg, count: u16 },
    /// As `Call`, where the last arguments are named by the tuple of strings `names`. After
    /// `LoadMethod`, the first one is the receiver, or else is unbound and left out.
    CallKeywords { dst: Reg, callee: Reg, count: u16, names: ConstId },
    /// `callee` is followed by a list of arguments, then by a dict of keywords or `None`.
    CallSpread { dst: Reg, callee: Reg, style: CallStyle },
    Return { src: Reg },
    ReturnNone,
    /// Suspends the generator; what is sent back lands in `dst`.
    Yield { dst: Reg, src: Reg },
    /// Delegates to the iterator in `iterator` until it ends; its return value lands in `dst`.
    YieldFrom { dst: Reg, iterator: Reg },
    /// The defaults of `Code::children[child]` start at `defaults`.
    MakeFunction { dst: Reg, defaults: Reg, child: u32 },
    /// Starts a class body: an empty dict, or the one that the metaclass of a base prepares.
    PrepareClass { dst: Reg, bases: Reg },
    /// Ends a class body, from its name and docstring. `bases` is a tuple.
    MakeClass { dst: Reg, namespace: Reg, bases: Reg },
    /// Runs the hooks of a new class, once `super()` works in its methods.
    AnnounceClass { class: Reg },

    Raise { exception: Reg, cause: Option<Reg> },
    /// A bare `raise`.
    RaiseCurrent,
    RaiseAssertion { message: Option<Reg> },
    /// Lets a caught exception go on, its traceback untouched.
    Rethrow { exception: Reg },
    JumpUnlessCaught { exception: Reg, class: Reg, to: Label },
    /// Enters a `finally` body at `to`, noting in `pending` to come back to the next op.
    CallFinally { pending: Reg, to: Label },
    /// Goes back after `CallFinally`, or rethrows if `pending` holds an exception.
    EndFinally { pending: Reg },
    /// Stores the bound `__exit__` in `exit`, and what `__enter__` returns in `dst`.
    EnterWith { dst: Reg, exit: Reg, manager: Reg },
    /// Calls `exit`. With an exception, rethrows it unless `exit` returns true.
    ExitWith { exit: Reg, exception: Option<Reg> },

    /// Loads the module at this dotted path (after its parents) and gives that last module.
    Import { dst: Reg, path: SiteId },
    ImportName { dst: Reg, module: Reg, name: SiteId },
    ImportAll { module: Reg },

    /// Shows a bare expression at top level.
    Echo { src: Reg },
    /// A bare expression in a block, outside any function or class: CPython's prompt would show it.
    EchoNested { src: Reg },
    /// Notes that a top-level statement has named this global, which may make it the current object.
    Mention { global: GlobalId },
    /// Opens an unfinished function, where holes are watched.
    ReachHole { hole: Hole },
    /// Only in watched code. `src` is what is returned or yielded.
    Watch { cue: Cue, src: Option<Reg> },
}

#[derive(Clone, Copy)]
pub enum Operator {
    Arithmetic(BinaryOp, Assignment),
    Comparison(CompareOp),
}

/// The right side of an operator.
#[derive(Clone, Copy)]
pub enum Operand {
    Register(Reg),
    Int(i32),
}

impl Op {
    /// The binary operator that it applies, with its operands.
    pub fn operation(self) -> Option<(Operator, Reg, Operand)> {
        use Operand::{Int, Register};
        use Operator::{Arithmetic, Comparison};
        Some(match self {
            Op::Add { a, b, mode, .. } => (Arithmetic(BinaryOp::Add, mode), a, Register(b)),
            Op::Sub { a, b, mode, .. } => (Arithmetic(BinaryOp::Sub, mode), a, Register(b)),
            Op::Mul { a, b, mode, .. } => (Arithmetic(BinaryOp::Mul, mode), a, Register(b)),
            Op::Binary { op, a, b, mode, .. } => (Arithmetic(op, mode), a, Register(b)),
            Op::AddInt { a, b, mode, .. } => (Arithmetic(BinaryOp::Add, mode), a, Int(b)),
            Op::SubInt { a, b, mode, .. } => (Arithmetic(BinaryOp::Sub, mode), a, Int(b)),
            Op::MulInt { a, b, mode, .. } => (Arithmetic(BinaryOp::Mul, mode), a, Int(b)),
            Op::FloorDivInt { a, b, mode, .. } => (Arithmetic(BinaryOp::FloorDiv, mode), a, Int(b)),
            Op::ModInt { a, b, mode, .. } => (Arithmetic(BinaryOp::Mod, mode), a, Int(b)),
            Op::Compare { op, a, b, .. } | Op::JumpIfCompare { op, a, b, .. } => {
                (Comparison(op), a, Register(b))
            }
            Op::JumpIfCompareInt { op, a, b, .. } => (Comparison(op), a, Int(b.into())),
            _ => return None,
        })
    }

    /// The operand that linking rewrites.
    pub fn global_mut(&mut self) -> Option<&mut GlobalId> {
        match self {
            Op::LoadGlobal { global, .. }
            | Op::StoreGlobal { global, .. }
            | Op::DeleteGlobal { global }
            | Op::JumpIfGlobalBound { global, .. }
            | Op::CallGlobal { global, .. }
            | Op::Mention { global } => Some(global),
            _ => None,
        }
    }
}
