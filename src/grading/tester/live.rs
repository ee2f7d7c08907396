//! `tester MaFile` at the prompt.
//!
//! The trials do not run in the user's shell, where a shared attribute would keep what one trial
//! left for the next, and a loop would have no time limit. They run on a replay of the statements
//! that the class depends on.

use std::collections::BTreeSet;

use super::candidate::Candidate;
use super::report::Report;
use super::{Examiner, Target};
use crate::grading::stand_ins::StandIns;
use crate::shell::native::{
    Args, Caller, Definition, Error, Native, Package, Param, Result, Shows, Started, Value,
    VerbForm, with_caller,
};
use crate::shell::outline::{Name, Role, Statement};
use crate::shell::{Stream, WriteMode};
use crate::transcript::Checker;

pub static PACKAGE: Package =
    Package { title: Some("Tester son code"), functions: &[&[TESTER]], ..Package::EMPTY };

const TESTER: Native = Native::function(
    "tester",
    &[Param::required("classe")],
    with_caller!(tester),
)
.verb_with(Shows::Result, VerbForm::Words, &[])
.doc(
    "Cherche une erreur dans votre File, Pile, Emplacement, reduc ou reussite, et la montre sur \
         l'exemple le plus court.",
    ">>> class MaPile(list):
...     empiler, depiler = list.append, list.pop
...     def est_vide(self):
...         return self == []
>>> tester MaPile
MaPile : aucune erreur en 247 essais.",
);

fn tester(caller: &mut Caller, args: &Args) -> Result {
    let Definition { name, attributes } = own_definition(caller, args[0])?;
    let target = Target::guess(&name, &attributes).ok_or_else(|| {
        Error::value(format!(
            "{name} ne ressemble pas à ce que tester connaît : {}",
            Target::CHOICES
        ))
    })?;
    let checker = checker_like(caller, target);
    let candidate = Candidate { loader: checker.loader(), prelude: replay(caller, &name) };
    let mut interruption = None;
    let mut goes_on = || {
        interruption = interruption.take().or_else(|| caller.checkpoint().err());
        interruption.is_none()
    };
    let outcome = Examiner { edition: &checker.edition, candidate, seed: 0, goes_on: &mut goes_on }
        .examine(target, &name);
    if let Some(interruption) = interruption {
        return Err(interruption);
    }
    caller.write(
        Stream::Output,
        &Report { name, outcome, problem: None, missed: None }.to_string(),
    )?;
    Ok(Value::None)
}

fn own_definition(caller: &Caller, argument: Value) -> Result<Definition> {
    caller.definition(argument).ok_or_else(|| {
        let word = caller.text(argument);
        let what = word.map_or_else(|| "ceci".to_owned(), |word| format!("'{word}'"));
        Error::value(format!("{what} n'est pas une classe ou une fonction que vous avez définie"))
            .with_hint(
                "écrivez-la ici ou chargez son fichier, puis tapez par exemple « tester MaFile ».",
            )
    })
}

/// A checker whose shells have this one's memory limit, and can import the same modules.
fn checker_like(caller: &mut Caller, target: Target) -> Checker {
    let modules = caller.imported_files();
    let memory_limit = caller.memory_limit();
    let edition = caller.edition();
    StandIns::only(&edition, &[target.name(), TESTER.name])
        .withhold_from(Checker::of(edition))
        .prepare(move |shell| {
            shell.set_memory_limit(memory_limit);
            for (file, bytes) in &modules {
                // If it does not fit, its import fails and the report says so.
                let _ = shell.caller().host().write_file(file, bytes, WriteMode::Replace);
            }
        })
}

/// The statements run so far that `name` depends on, in order.
fn replay(caller: &mut Caller, name: &str) -> Vec<String> {
    let history = history(caller);
    let mut needed = BTreeSet::from([Name::from(name)]);
    loop {
        let relevant = history.iter().filter(|(_, statement)| provides(statement, &needed));
        let names = relevant.clone().map(|(_, statement)| &statement.names);
        let reads = names.flat_map(|names| names.reads.iter().chain(&names.reads_later));
        let more: Vec<_> = reads.filter(|&name| !needed.contains(name)).cloned().collect();
        if more.is_empty() {
            return relevant.map(|(code, _)| code.clone()).collect();
        }
        needed.extend(more);
    }
}

fn provides(Statement { role, names, .. }: &Statement, needed: &BTreeSet<Name>) -> bool {
    !names.binds.is_disjoint(needed)
        || *role == Role::Import && names.binds.is_empty()
        || *role == Role::Assignment && !names.changes.is_disjoint(needed)
}

/// Every top-level statement that has been reached, with its text.
fn history(caller: &mut Caller) -> Vec<(String, Statement)> {
    let shell = caller.edition().mute_shell();
    let mut history = Vec::new();
    for Started { source, reached } in caller.sources() {
        let reached = reached.unwrap_or(usize::MAX);
        let statements =
            shell.outline(&source.text).into_iter().flat_map(|outline| outline.statements);
        let done = statements.filter(|statement| statement.range.end <= reached);
        history.extend(
            done.map(|statement| (source.text[statement.range.clone()].to_owned(), statement)),
        );
    }
    history
}
