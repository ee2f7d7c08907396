//! What the text of a definition says: its parameters, their types, and how its objects are built.

use crate::grading::statement::{Statement, tokens};
use crate::grading::tree;
use crate::shell::datum::Datum;
use crate::syntax::PieceKind;
use crate::syntax::ast::{
    BinaryOp, Expr, ExprKind, FunctionDef, Literal, ParamKind, Stmt, StmtKind,
};

pub enum Definition {
    Function(Signature),
    Class(Class),
}

#[derive(Clone)]
pub struct Signature {
    pub name: String,
    /// Without a method's receiver.
    pub parameters: Vec<Parameter>,
    /// Whether a `return` has a value.
    pub gives_values: bool,
}

#[derive(Clone)]
pub struct Parameter {
    pub name: String,
    pub is_optional: bool,
    /// Values of the type of its annotation.
    pub examples: Option<Vec<Datum>>,
}

pub struct Class {
    /// Those that are plain functions, `__init__` among them.
    pub methods: Vec<Signature>,
    /// What `__init__` gives each attribute.
    pub attributes: Vec<(String, Initial)>,
    pub parameters: Vec<Parameter>,
}

#[derive(Clone, PartialEq)]
pub enum Initial {
    Parameter(String),
    Literal(Datum),
    Computed,
}

impl Definition {
    pub fn of(statement: &Statement) -> Option<Self> {
        let code = &statement.code;
        match tree::statements(code).pop()? {
            Stmt { kind: StmtKind::Def(function), span } => {
                Some(Self::Function(Signature::of(&function, &code[span.range()], 0)))
            }
            Stmt { kind: StmtKind::Class(class), .. } => {
                Some(Self::Class(Class::of(&class.body, code)))
            }
            _ => None,
        }
    }
}

impl Signature {
    fn of(function: &FunctionDef, code: &str, receivers: usize) -> Self {
        let positional = function.params.iter().skip(receivers);
        let positional = positional
            .take_while(|it| matches!(it.kind, ParamKind::Ordinary | ParamKind::PositionalOnly));
        let parameters = positional.map(|parameter| Parameter {
            name: parameter.name.to_string(),
            is_optional: parameter.default.is_some(),
            examples: parameter.annotation.as_ref().and_then(|it| examples(it, Nesting::Argument)),
        });
        let gives_values = code.lines().any(|line| {
            let value = line.split_once("return").map(|(_, value)| value.trim());
            value.is_some_and(|value| !value.is_empty() && value != "None")
        });
        Self { name: function.name.to_string(), parameters: parameters.collect(), gives_values }
    }
}

impl Class {
    fn of(body: &[Stmt], code: &str) -> Self {
        let (mut methods, mut attributes, mut parameters) = (Vec::new(), Vec::new(), Vec::new());
        for stmt in body {
            match &stmt.kind {
                StmtKind::Def(method) if method.decorators.is_empty() => {
                    let signature = Signature::of(method, &code[stmt.span.range()], 1);
                    if signature.name == "__init__" {
                        attributes = method.body.iter().flat_map(initials).collect();
                        parameters = signature.parameters.clone();
                    }
                    methods.push(signature);
                }
                // The field of a dataclass.
                StmtKind::AnnAssign {
                    target: Expr { kind: ExprKind::Name(name), .. },
                    annotation,
                    value,
                } if methods.is_empty() => {
                    let (name, examples) =
                        (name.to_string(), examples(annotation, Nesting::Argument));
                    attributes.push((name.clone(), Initial::Parameter(name.clone())));
                    parameters.push(Parameter { name, is_optional: value.is_some(), examples });
                }
                _ => {}
            }
        }
        Self { methods, attributes, parameters }
    }
}

/// The attributes that a statement of `__init__` sets.
fn initials(stmt: &Stmt) -> Vec<(String, Initial)> {
    let (targets, value) = match &stmt.kind {
        StmtKind::Assign { targets, value } => (&targets[..], value),
        StmtKind::AnnAssign { target, value: Some(value), .. } => {
            (std::slice::from_ref(target), value)
        }
        _ => return Vec::new(),
    };
    let pairs = targets.iter().flat_map(|target| match (&target.kind, &value.kind) {
        (ExprKind::Tuple(targets), ExprKind::Tuple(values)) => targets.iter().zip(values).collect(),
        _ => vec![(target, value)],
    });
    let initial = |(target, value): (&Expr, &Expr)| {
        let ExprKind::Attribute { name, .. } = &target.kind else { return None };
        let initial = match &value.kind {
            ExprKind::Name(parameter) => Initial::Parameter(parameter.to_string()),
            _ => tree::literal(value).map_or(Initial::Computed, Initial::Literal),
        };
        Some((name.to_string(), initial))
    };
    pairs.filter_map(initial).collect()
}

/// An `int` by itself is most often a count; in a list, it is any number.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Nesting {
    Argument,
    Item,
}

/// Values of this type that have nothing else in common.
fn examples(annotation: &Expr, nesting: Nesting) -> Option<Vec<Datum>> {
    let (name, arguments) = match &annotation.kind {
        ExprKind::Literal(Literal::None) => return Some(vec![Datum::None]),
        ExprKind::Literal(Literal::Str(code)) => {
            return examples(&tree::expression(code)?, nesting);
        }
        ExprKind::Binary { op: BinaryOp::BitOr, left, right } => {
            return Some([examples(left, nesting)?, examples(right, nesting)?].concat());
        }
        ExprKind::Subscript { object, index } => match &index.kind {
            ExprKind::Tuple(items) => (&**object, &items[..]),
            _ => (&**object, std::slice::from_ref(&**index)),
        },
        _ => (annotation, &[][..]),
    };
    let (ExprKind::Name(name) | ExprKind::Attribute { name, .. }) = &name.kind else { return None };
    let of = |index: usize| match arguments.get(index) {
        Some(argument) => examples(argument, Nesting::Item),
        None => parsed("[3, -20, 0, 20, 7]"),
    };
    let rows = |items: Vec<Datum>| {
        let at = |index: usize| items[index % items.len()].clone();
        [vec![], vec![at(0)], [0, 1, 0, 2, 3, 4].map(at).into()]
    };
    let is_open = |it: &Expr| it.kind == ExprKind::Literal(Literal::Ellipsis);
    match (&*name.to_lowercase(), nesting) {
        ("int", Nesting::Argument) => parsed("[0, 3, 20]"),
        ("int", Nesting::Item) => parsed("[3, -20, 0, 20, 7]"),
        ("float", Nesting::Argument) => parsed("[0.0, 2.5, 20.0]"),
        ("float", Nesting::Item) => parsed("[2.5, -20.0, 0.0, 20.0, 7.0]"),
        ("bool", _) => parsed("[False, True]"),
        ("str", _) => parsed("['radar', 'a', 'bonjour', 'le tri', 'nsi']"),
        ("optional", _) => Some([of(0)?, vec![Datum::None]].concat()),
        ("list" | "sequence", _) => Some(rows(of(0)?).map(Datum::List).into()),
        ("set", _) => Some(vec![Datum::Set(Vec::new()), Datum::Set(of(0)?)]),
        ("tuple", _) if arguments.last().is_none_or(is_open) => {
            Some(rows(of(0)?).map(Datum::Tuple).into())
        }
        ("tuple", _) => {
            let fields = (0..arguments.len()).map(of).collect::<Option<Vec<_>>>()?;
            let row = |row: usize| {
                let fields = fields.iter().enumerate();
                Datum::Tuple(fields.map(|(at, it)| it[(row + at) % it.len()].clone()).collect())
            };
            Some((0..5).map(row).collect())
        }
        ("dict", _) if arguments.len() == 2 => {
            let entries = of(0)?.into_iter().zip(of(1)?.into_iter().cycle());
            Some(vec![Datum::Dict(Vec::new()), Datum::Dict(entries.collect())])
        }
        _ => None,
    }
}

/// The items of a literal list.
pub fn parsed(list: &str) -> Option<Vec<Datum>> {
    match tree::literal(&tree::expression(list)?)? {
        Datum::List(items) => Some(items),
        _ => None,
    }
}

/// The numbers and strings written in some code.
pub fn literals(code: &str) -> Vec<Datum> {
    let written =
        tokens(code).filter(|(kind, _)| matches!(kind, PieceKind::Number | PieceKind::Str));
    written.filter_map(|(_, text)| tree::literal(&tree::expression(text)?)).collect()
}
