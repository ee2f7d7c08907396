//! The tree that the parser builds. Its depth is capped, so walking it may recurse.

use std::rc::Rc;

use num_bigint::BigInt;

use crate::source::Span;

/// An identifier, in NFKC form as in CPython.
pub type Name = Rc<str>;
pub type Block = Vec<Stmt>;

#[derive(Clone, Debug, PartialEq)]
pub struct Stmt {
    pub kind: StmtKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum StmtKind {
    Expr(Expr),
    /// `a = b = value`. Targets are checked: names, attributes, subscripts, and sequences of them.
    Assign {
        targets: Vec<Expr>,
        value: Expr,
    },
    AugAssign {
        target: Expr,
        op: BinaryOp,
        value: Expr,
    },
    AnnAssign {
        target: Expr,
        annotation: Expr,
        value: Option<Expr>,
    },
    Delete(Vec<Expr>),
    Pass,
    Break,
    Continue,
    Return(Option<Expr>),
    Raise {
        exception: Option<Expr>,
        cause: Option<Expr>,
    },
    Assert {
        test: Expr,
        message: Option<Expr>,
    },
    Global(Vec<Name>),
    Nonlocal(Vec<Name>),
    /// `import a.b as c, d`: each name is a whole dotted path.
    Import(Vec<Alias>),
    /// `module` keeps its leading dots.
    ImportFrom {
        module: Name,
        names: Imported,
    },
    /// `if` and its `elif`s, flat so that a long chain is not a deep tree.
    If {
        branches: Vec<(Expr, Block)>,
        otherwise: Block,
    },
    While {
        test: Expr,
        body: Block,
        otherwise: Block,
    },
    For {
        target: Expr,
        iterable: Expr,
        body: Block,
        otherwise: Block,
    },
    Try {
        body: Block,
        handlers: Vec<Handler>,
        otherwise: Block,
        finally: Block,
    },
    With {
        items: Vec<WithItem>,
        body: Block,
    },
    Match {
        subject: Expr,
        cases: Vec<Case>,
    },
    Def(Box<FunctionDef>),
    Class(Box<ClassDef>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Alias {
    pub name: Name,
    pub rename: Option<Name>,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Imported {
    Everything,
    Names(Vec<Alias>),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Handler {
    /// All the handlers of a `try` are of one kind.
    pub kind: HandlerKind,
    pub class: Option<Expr>,
    pub name: Option<Name>,
    pub body: Block,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HandlerKind {
    Plain,
    /// `except*`, which always has a class.
    Group,
}

#[derive(Clone, Debug, PartialEq)]
pub struct WithItem {
    pub manager: Expr,
    pub target: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct FunctionDef {
    pub kind: DefKind,
    pub name: Name,
    pub decorators: Vec<Expr>,
    pub type_params: Vec<TypeParam>,
    pub params: Vec<Param>,
    pub returns: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum DefKind {
    Function,
    /// `type X = value` is lazy: it is parsed as a function that returns the value.
    TypeAlias,
}

/// `T: bound = default`. Both are lazy, and parsed as lambdas.
#[derive(Clone, Debug, PartialEq)]
pub struct TypeParam {
    pub name: Name,
    pub kind: TypeParamKind,
    pub bound: Option<Expr>,
    pub default: Option<Expr>,
    pub span: Span,
}

/// `T`, `*Ts` and `**P`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TypeParamKind {
    TypeVar,
    TypeVarTuple,
    ParamSpec,
}

#[derive(Clone, Debug, PartialEq)]
pub struct ClassDef {
    pub name: Name,
    pub decorators: Vec<Expr>,
    pub type_params: Vec<TypeParam>,
    pub bases: Vec<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Param {
    pub name: Name,
    pub kind: ParamKind,
    pub annotation: Option<Expr>,
    pub default: Option<Expr>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ParamKind {
    PositionalOnly,
    Ordinary,
    /// `*args`
    Rest,
    KeywordOnly,
    /// `**options`
    Keywords,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Case {
    pub pattern: Pattern,
    pub guard: Option<Expr>,
    pub body: Block,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Pattern {
    pub kind: PatternKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum PatternKind {
    /// `_`
    Wildcard,
    /// A literal, or a dotted name.
    Value(Expr),
    /// `pattern as target`, where the target is a name. A lone name is `_ as name`.
    Capture {
        pattern: Box<Pattern>,
        target: Expr,
    },
    /// `*rest` or `*_`, in a sequence.
    Star(Box<Pattern>),
    Alternatives(Vec<Pattern>),
    Sequence(Vec<Pattern>),
    Mapping {
        entries: Vec<(Expr, Pattern)>,
        rest: Option<Box<Pattern>>,
    },
    Class {
        class: Expr,
        positional: Vec<Pattern>,
        keywords: Vec<(Name, Pattern)>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

#[derive(Clone, Debug, PartialEq)]
pub enum ExprKind {
    Literal(Literal),
    Name(Name),
    FString(Vec<FStringPart>),
    Tuple(Vec<Expr>),
    List(Vec<Expr>),
    Set(Vec<Expr>),
    Dict(Vec<DictItem>),
    /// `*items`, in a display or a target.
    Starred(Box<Expr>),
    Comprehension(Box<Comprehension>),
    Attribute {
        object: Box<Expr>,
        name: Name,
    },
    Subscript {
        object: Box<Expr>,
        index: Box<Expr>,
    },
    Slice {
        start: Option<Box<Expr>>,
        stop: Option<Box<Expr>>,
        step: Option<Box<Expr>>,
    },
    Call {
        callee: Box<Expr>,
        args: Vec<Argument>,
    },
    Unary {
        op: UnaryOp,
        operand: Box<Expr>,
    },
    Binary {
        op: BinaryOp,
        left: Box<Expr>,
        right: Box<Expr>,
    },
    /// `a and b and c`: two operands or more.
    Logical {
        op: LogicalOp,
        operands: Vec<Expr>,
    },
    Compare {
        first: Box<Expr>,
        rest: Vec<(CompareOp, Expr)>,
    },
    Conditional {
        test: Box<Expr>,
        then: Box<Expr>,
        otherwise: Box<Expr>,
    },
    Lambda {
        params: Vec<Param>,
        body: Box<Expr>,
    },
    /// `name := value`
    Named {
        name: Name,
        value: Box<Expr>,
    },
    Yield(Option<Box<Expr>>),
    YieldFrom(Box<Expr>),
    Command(Box<Command>),
    /// A bare word given to a command: `text`, unless the user has bound `name`, its first part.
    Word {
        text: Rc<str>,
        name: Name,
        python: Option<Box<Expr>>,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub enum Literal {
    None,
    Ellipsis,
    Bool(bool),
    Int(i64),
    /// An integer that does not fit `i64`.
    BigInt(BigInt),
    Float(f64),
    /// `2j`
    Imaginary(f64),
    Str(Rc<str>),
    Bytes(Rc<[u8]>),
}

/// A call without parentheses. `creer Pile P` is parsed as the assignment `P = creer Pile`.
#[derive(Clone, Debug, PartialEq)]
pub struct Command {
    /// As typed, accents included.
    pub verb: Name,
    pub args: Vec<Argument>,
    /// What the same text means in Python, if anything: `taille -1`. It holds whenever the user
    /// has bound the verb's name, which may only be known when the code runs.
    pub python: Option<Expr>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Argument {
    Positional(Expr),
    Keyword(Name, Expr),
    /// `*items`
    Spread(Expr),
    /// `**options`
    SpreadKeywords(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub enum DictItem {
    Pair(Expr, Expr),
    Spread(Expr),
}

/// `f"{x=}"` is parsed as the text `x=` and a field.
#[derive(Clone, Debug, PartialEq)]
pub enum FStringPart {
    Text(Rc<str>),
    Field { value: Expr, conversion: Option<Conversion>, spec: Vec<FStringPart> },
}

/// `!s`, `!r` and `!a`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Conversion {
    Str,
    Repr,
    Ascii,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Comprehension {
    pub yields: Yields,
    /// At least one.
    pub loops: Vec<ComprehensionLoop>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Yields {
    List(Expr),
    Set(Expr),
    Dict(Expr, Expr),
    Generator(Expr),
}

#[derive(Clone, Debug, PartialEq)]
pub struct ComprehensionLoop {
    pub target: Expr,
    pub iterable: Expr,
    pub conditions: Vec<Expr>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Neg,
    Pos,
    Invert,
    Not,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    MatMul,
    Div,
    FloorDiv,
    Mod,
    Pow,
    Shl,
    Shr,
    BitAnd,
    BitOr,
    BitXor,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LogicalOp {
    And,
    Or,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompareOp {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
    Is,
    IsNot,
    In,
    NotIn,
}
