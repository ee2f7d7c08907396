//! Commands, and how they stay out of Python's way.

use super::ast::{Argument, Command, Expr, ExprKind, StmtKind};
use super::*;

/// The command that is the whole text, or is assigned by it, or is the argument of its call.
fn command(text: &str) -> Command {
    fn inside(expr: Expr) -> Option<Command> {
        match expr.kind {
            ExprKind::Command(command) => Some(*command),
            ExprKind::Call { mut args, .. } => match args.pop()? {
                Argument::Positional(expr) => inside(expr),
                _ => None,
            },
            _ => None,
        }
    }
    match tree(text, COMMANDS).remove(0).kind {
        StmtKind::Expr(value)
        | StmtKind::Assign { value, .. }
        | StmtKind::AugAssign { value, .. } => inside(value),
        _ => None,
    }
    .unwrap_or_else(|| panic!("{text} is no command"))
}

fn arguments(list: &str) -> String {
    match parse_expression(&format!("f({list})")).unwrap().kind {
        ExprKind::Call { args, .. } => shape(args),
        _ => unreachable!(),
    }
}

#[test]
fn spaces_separate_arguments() {
    for (text, list) in [
        ("enfiler 2 * 3", "2 * 3"),
        ("enfiler F 5; x", "F, 5"),
        ("enfiler F (1, 2) [3] -4", "F, (1, 2), [3], -4"),
        ("enfiler f(1)[2] - 3-4", "f(1)[2] - 3 - 4"),
        ("enfiler 'a' 'b' ('c' 'd', x -1)", "'a', 'b', ('cd', x - 1)"),
        ("enfiler not x", "not x"),
        ("echanger 0, 2", "0, 2"),
        ("echanger 0 a=1 b=-2", "0, a=1, b=-2"),
        ("c = carte 11 'Pique'", "11, 'Pique'"),
        ("n += taille F", "F"),
        ("print(taille F)", "F"),
        ("f (carte 9 'Trefle')", "9, 'Trefle'"),
        ("proposer a + b c.d", "a + b, c.d"),
        ("proposer a if b else c", "a if b else c"),
        ("proposer True", "True"),
    ] {
        let command = command(text);
        assert_eq!((shape(command.args), command.python), (arguments(list), None), "{text}");
    }
}

#[test]
fn a_command_that_is_python_keeps_both_readings() {
    for (text, list, python) in [
        ("reduc", "", "reduc"),
        ("taille -1", "-1", "taille - 1"),
        ("taille -1 -2", "-1, -2", "taille - 1 - 2"),
        ("x = taille -1, 2", "-1, 2", "taille - 1, 2"),
        ("print(enfiler [1] + t)", "[1] + t", "enfiler[1] + t"),
    ] {
        let command = command(text);
        assert_eq!(shape(command.args), arguments(list), "{text}");
        assert_eq!(shape(command.python), shape(parse_expression(python).ok()), "{text}");
    }
    assert_eq!(command("enfiler []").python, None);
}

#[test]
fn plain_python_stays_plain() {
    for text in [
        "enfiler (P, 3)",
        "taille[0]",
        "taille.x",
        "taille = 1",
        "taille - 1",
        "taille [0] = 1",
        "taille [0], y = t",
        "(taille [0]) = 1",
        "taille [1:]",
        "x = reduc",
        "f(reduc)",
        "f(taille -1, 2)",
        "f(taille -x for x in t)",
        "taille not in t",
        "proposer if a else b",
        "proposer: int",
    ] {
        assert_eq!(shape(tree(text, COMMANDS)), shape(tree(text, Dialect::Python)), "{text}");
    }
}

#[test]
fn bare_words_need_no_quotes() {
    for (text, words) in [
        ("proposer as", vec!["as"]),
        ("proposer T sous-marin", vec!["T", "sous-marin"]),
        ("x = proposer maïs or", vec!["maïs", "or"]),
        ("print(proposer in-folio)", vec!["in-folio"]),
    ] {
        let texts = command(text).args.into_iter().map(|argument| match argument {
            Argument::Positional(Expr { kind: ExprKind::Word { text, .. }, .. }) => {
                text.to_string()
            }
            other => panic!("{text}: {other:?}"),
        });
        assert_eq!(texts.collect::<Vec<_>>(), words);
    }
    assert!(shape(command("proposer i-j")).contains(&shape(parse_expression("i - j").unwrap())));
}

#[test]
fn a_naming_verb_assigns_its_result() {
    assert_eq!(shape(tree("créer Pile P", COMMANDS)), shape(tree("P = créer Pile", COMMANDS)));
}

#[test]
fn a_command_stands_nowhere_else() {
    for text in [
        "if taille F: pass",
        "f(taille F, 2)",
        "[taille F]",
        "a, b = taille A, taille B",
        "print 'a'",
    ] {
        assert!(parse(text, COMMANDS).is_err(), "{text}");
    }
    assert!(parse("enfiler 5", Dialect::Python).is_err());
}

#[test]
fn nested_doubts_do_not_multiply() {
    for close in [")", ", 1)"] {
        let text = format!("{}1{}", "(taille -".repeat(100), close.repeat(100));
        assert!(shape(tree(&text, COMMANDS)).len() < 500_000);
    }
}
