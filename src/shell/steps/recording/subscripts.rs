//! Which variables stand for a place in which sequence, going by how a function uses them.

use crate::runtime::{BinaryOp, Code, CodeKind, Name, Vm};
use crate::shell::Commands;
use crate::source::SourceFile;
use crate::syntax::ast::{Block, Expr, ExprKind, Literal, StmtKind};
use crate::syntax::{self, Dialect, Node};

/// A variable, then attributes: `self.cases`.
pub type Path = Vec<Name>;

#[derive(Clone, PartialEq)]
pub struct Subscript {
    pub sequence: Path,
    pub index: Path,
    /// It is the `j` of `m[i][j]`.
    pub is_column: bool,
}

pub fn parse(vm: &Vm, source: &SourceFile) -> Block {
    let parsed = syntax::parse(&source.text, Dialect::Python)
        .or_else(|_| syntax::parse(&source.text, Dialect::Commands(&Commands::of(vm))));
    parsed.map(|parsed| parsed.body).unwrap_or_default()
}

/// Those of `code`, whose whole source is `program`.
pub fn of(code: &Code, program: &Block) -> Vec<Subscript> {
    let body = if code.kind == CodeKind::Module {
        Some(program)
    } else {
        let around = program.iter().find(|stmt| stmt.span.end >= code.span.end);
        let nodes = around.into_iter().flat_map(|stmt| Node::Stmt(stmt).descendants());
        nodes.filter_map(Node::stmt).find_map(|stmt| match &stmt.kind {
            StmtKind::Def(def) if stmt.span == code.span => Some(&def.body),
            _ => None,
        })
    };
    let nodes = || body.into_iter().flatten().flat_map(|stmt| Node::Stmt(stmt).in_scope());
    let mut found = Vec::new();
    for subscript in nodes().filter_map(Node::expr).flat_map(written_in) {
        add(&mut found, subscript);
    }
    let counters = Vec::from_iter(nodes().filter_map(counter));
    for (index, origins) in nodes().filter_map(|node| origins(node, &counters)) {
        for subscript in found.clone().into_iter().filter(|it| it.index == index) {
            for origin in &origins {
                add(&mut found, Subscript { index: origin.clone(), ..subscript.clone() });
            }
        }
    }
    found
}

fn add(found: &mut Vec<Subscript>, subscript: Subscript) {
    const MOST: usize = 64;
    if found.len() < MOST && !found.contains(&subscript) {
        found.push(subscript);
    }
}

fn written_in(expr: &Expr) -> Vec<Subscript> {
    let ExprKind::Subscript { object, index } = &expr.kind else { return Vec::new() };
    let (sequence, is_column) = match &object.kind {
        ExprKind::Subscript { object: rows, .. } => (path(rows), true),
        _ => (path(object), false),
    };
    let places = match &index.kind {
        ExprKind::Slice { start, stop, .. } => start.iter().chain(stop).collect(),
        _ => vec![index],
    };
    let subscript = |place: &Expr| {
        Some(Subscript { sequence: sequence.clone()?, index: position(place)?, is_column })
    };
    places.into_iter().filter_map(|place| subscript(place)).collect()
}

/// The `i` of `i` or of `i - 1`.
fn position(expr: &Expr) -> Option<Path> {
    match &expr.kind {
        ExprKind::Binary { op: BinaryOp::Add | BinaryOp::Sub, left, right }
            if matches!(right.kind, ExprKind::Literal(Literal::Int(_))) =>
        {
            path(left)
        }
        _ => path(expr),
    }
}

/// The variable of a `for` loop.
fn counter(node: Node) -> Option<Path> {
    let StmtKind::For { target, .. } = &node.stmt()?.kind else { return None };
    path(target)
}

/// A variable that is assigned, and those that are places in whatever it is a place in: the bounds
/// in `m = (a + b) // 2`, or the loop's counter in `j = i - 1`.
fn origins(node: Node, counters: &[Path]) -> Option<(Path, Vec<Path>)> {
    let StmtKind::Assign { targets, value } = &node.stmt()?.kind else { return None };
    let origins = match &value.kind {
        ExprKind::Binary { op: BinaryOp::FloorDiv, left: sum, .. }
            if let ExprKind::Binary { op: BinaryOp::Add, left, right } = &sum.kind =>
        {
            vec![path(left)?, path(right)?]
        }
        _ => vec![position(value).filter(|origin| counters.contains(origin))?],
    };
    Some((path(targets.first()?)?, origins))
}

fn path(expr: &Expr) -> Option<Path> {
    match &expr.kind {
        ExprKind::Name(name) => Some(vec![Name::clone(name)]),
        ExprKind::Attribute { object, name } => {
            Some([path(object)?, vec![Name::clone(name)]].concat())
        }
        _ => None,
    }
}
