//! Commands, whose arguments have neither parentheses nor quotes to show where they stop.

use super::super::program::Written;
use super::super::suggest;
use super::{Case, Rule};
use crate::runtime::{Builtin, ClassId, CodeKind, Complaint, Native, Shows, Value, VerbForm};
use crate::shell::help;
use crate::source::{Span, abridge};
use crate::syntax::ast::{Argument, BinaryOp, Command, Expr, ExprKind, StmtKind};
use crate::syntax::{Node, closest, is_file_extension, terminal_advice};

/// `haut c == As` gives `haut` the comparison, where OCaml would compare its result.
pub const COMPARISON_IN_COMMAND: Rule = Rule {
    catches: ("c = carte 14 'Pique'\nhaut c == As", "« haut(c) == As »"),
    passes: "c = carte 14 'Pique'\nhaut 14",
    advise: |case| {
        let (command, verb) = question(case, case.expr()?)?;
        let (at, first) = command.args.iter().enumerate().find_map(|(at, it)| match it {
            Argument::Positional(Expr { kind: ExprKind::Compare { first, .. }, .. }) => {
                Some((at, &**first))
            }
            Argument::Keyword(name, value) if at == 0 && case.is_bound(name) => {
                verb.params.iter().all(|param| param.name != &**name).then_some((at, value))
            }
            _ => None,
        })?;
        let mended = match &command.args[at] {
            Argument::Keyword(name, _) => {
                format!("{}({name}) == {}", command.verb, case.unit.written(first).text())
            }
            _ => closed_after(case, command, at, first),
        };
        Some(format!(
            "sans parenthèses, {} reçoit tout le reste de la ligne. \
             Pour comparer son résultat, écrivez « {mended} ».",
            command.verb
        ))
    },
};

/// `taille P + 1` adds 1 to the stack, and not to its size.
pub const OPERATOR_IN_COMMAND: Rule = Rule {
    catches: ("creer Pile P\ntaille P - 1", "« taille(P) - 1 »"),
    passes: "faitjeu '3' + 1",
    advise: |case| {
        let (left, _) = case.operands()?;
        let (command, _) = question(case, case.path.get(1)?.expr()?)?;
        let at = command.args.iter().position(|it| it.value().span == case.step.span)?;
        let mended = closed_after(case, command, at, left.written?.expr);
        matches!(left.value, Value::Instance(_) | Value::Object(_)).then(|| {
            format!(
                "sans parenthèses, {} reçoit tout le reste de la ligne. \
                 Pour employer son résultat, écrivez « {mended} ».",
                command.verb
            )
        })
    },
};

/// A command that gives a result, and whose arguments had the wrong type.
fn question<'a>(case: &Case, expr: &'a Expr) -> Option<(&'a Command, &'static Native)> {
    let ExprKind::Command(command) = &expr.kind else { return None };
    let native = case.verb(&command.verb).filter(|_| !case.is_bound(&command.verb))?;
    let is_misfit = matches!(case.class, ClassId::TYPE_ERROR | ClassId::ATTRIBUTE_ERROR);
    (is_misfit && native.verb?.shows == Shows::Result).then_some((command, native))
}

/// The command as a call that ends with `last`, the start of its argument number `at`.
fn closed_after(case: &Case, command: &Command, at: usize, last: &Expr) -> String {
    let given = command.args[..at].iter().map(Argument::value).chain([last]);
    let given: Vec<_> = given.map(|expr| case.unit.written(expr).text()).collect();
    let rest = Span { start: last.span.end, end: command.args[at].value().span.end };
    let more = if at + 1 < command.args.len() { "(…)" } else { "" };
    format!(
        "{}({}){}{more}",
        command.verb,
        given.join(", "),
        abridge(case.unit.source.excerpt(rest))
    )
}

/// `reussite faitjeu 32` gives `reussite` two arguments, as it would in OCaml.
pub const COMMAND_IN_COMMAND: Rule = Rule {
    catches: ("string_of_carte carte 14 'Pique'", "« string_of_carte (carte 14 'Pique') »"),
    passes: "string_of_carte 14 'Pique'",
    advise: |case| {
        let Some(Complaint::NativeArguments(_)) = case.complaint() else { return None };
        let ExprKind::Command(command) = &case.expr()?.kind else { return None };
        let (first, last) = (command.args.first()?.value(), command.args[1..].last()?.value());
        let inner = first.as_name().filter(|name| !case.is_bound(name))?;
        case.verb(inner)?;
        let rest = abridge(case.unit.source.excerpt(first.span.to(last.span)));
        Some(format!(
            "une commande qui sert d'argument se met entre parenthèses : « {} ({rest}) ».",
            command.verb
        ))
    },
};

/// The prompt looks like a terminal's, and `ls` is no variable.
pub const TERMINAL_COMMAND: Rule = Rule {
    catches: ("ls -l", "commande du terminal"),
    passes: "n = ls + 1",
    advise: |case| {
        let name = case.undefined()?;
        let is_option = matches!(case.parent(), Some(ExprKind::Binary { op: BinaryOp::Sub, .. }));
        let StmtKind::Expr(line) = case.statement()? else { return None };
        let opens_line = line.span.start == case.step.span.start;
        let is_alone = case.parent().is_none() || case.is_called() && name == "clear";
        (case.unit.commands.is_some() && case.code().kind == CodeKind::Module)
            .then(|| terminal_advice(name).filter(|_| opens_line && (is_alone || is_option)))?
    },
};

/// `charger tp.py` asks a variable `tp` for its attribute `py`.
pub const UNQUOTED_FILE: Rule = Rule {
    catches: ("charger tp.py", "« charger \"tp.py\" »"),
    passes: "print(tp.nom)",
    advise: |case| {
        if case.undefined().is_none() && case.missing_attribute().is_none() {
            return None;
        }
        let file = case.expressions().take_while(|part| is_path(part.expr)).last()?;
        let has_extension = |it: Written| {
            let mut parts = Node::Expr(it.expr).descendants().filter_map(Node::expr);
            parts.any(|part| {
                matches!(&part.kind, ExprKind::Attribute { name, .. } if is_file_extension(name))
            })
        };
        let Some(call) = case.expressions().find(|part| !is_path(part.expr)) else {
            let is_typed = case.unit.commands.is_some() && case.statements().count() == 1;
            let is_alone = matches!(case.statement()?, StmtKind::Expr(_));
            return (is_typed && is_alone && file.last_name() == Some("py") && has_extension(file))
                .then(|| {
                    format!("pour exécuter ce fichier, tapez « charger \"{}\" ».", file.text())
                });
        };
        let (name, args) = (call.called_name()?, call.arguments());
        let Builtin::Function(native) = case.builtin(name)? else { return None };
        let at = native
            .params
            .iter()
            .position(|it| it.name == "fichier" || (name, it.name) == ("open", "file"))?;
        let last = if native.params.len() == 1 { args.last()? } else { args.get(at)? };
        let first = args.get(at)?;
        let span = first.value().span.to(last.value().span);
        let is_command = matches!(call.expr.kind, ExprKind::Command(_));
        let has_extension = has_extension(case.unit.written(last.value()));
        if span.start > file.expr.span.start || !has_extension && !is_command {
            return None;
        }
        let quote = |from, to| abridge(case.unit.source.excerpt(Span { start: from, end: to }));
        let extension = if !has_extension && name == "charger" { ".py" } else { "" };
        Some(format!(
            "un nom de fichier s'écrit entre guillemets : « {}\"{}{extension}\"{} ».",
            quote(call.expr.span.start, span.start),
            quote(span.start, span.end),
            quote(span.end, call.expr.span.end),
        ))
    },
};

/// Whether it may be `dossier/mon-tp.py`, read as Python.
fn is_path(expr: &Expr) -> bool {
    use BinaryOp::{Div, Sub};
    matches!(
        expr.kind,
        ExprKind::Name(_) | ExprKind::Attribute { .. } | ExprKind::Binary { op: Div | Sub, .. }
    )
}

/// A command takes bare words, but the same call with parentheses is Python.
pub const UNQUOTED_WORD: Rule = Rule {
    catches: ("tirer(voyelle)", "« \"voyelle\" »"),
    passes: "tirer(genre)",
    advise: |case| {
        let name = case.undefined().filter(|_| !case.is_called())?;
        let ExprKind::Call { callee, .. } = case.parent()? else { return None };
        let called = case.unit.written(callee).last_name()?;
        let verb = case.verb(called)?.verb?;
        let takes_any = verb.form == VerbForm::Words && verb.words.is_empty();
        let is_word = verb.words.contains(&name)
            || takes_any
                && callee.as_name().is_some()
                && super::names::near_miss(case, name).is_none();
        is_word.then(|| {
            format!(
                "entre les parenthèses de {called}, ce mot prend des guillemets : « \"{name}\" »."
            )
        })
    },
};

/// What follows `creer` is a class, so the known ones are worth listing.
pub const UNKNOWN_CLASS: Rule = Rule {
    catches: ("creer Truc X", "ou bien : Pile, File"),
    passes: "empiler Truc",
    advise: |case| {
        let name = case.undefined()?;
        let ExprKind::Command(command) = case.parent()? else { return None };
        let verb = case.verb(&command.verb)?;
        let is_first = command.args.first()?.value().span == case.step.span;
        verb.verb.filter(|verb| is_first && verb.form == VerbForm::Naming)?;
        let mut classes = help::classes(case.vm.registry());
        classes.retain(|class| !case.vm.is_withheld(class));
        let meant =
            super::names::near_miss(case, name).or_else(|| closest(name, classes.iter().copied()));
        let all = || {
            format!("{} attend l'une de vos classes, ou bien : {}.", verb.name, classes.join(", "))
        };
        Some(meant.map_or_else(all, suggest))
    },
};
