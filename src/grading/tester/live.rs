//! `tester MaFile` at the prompt.
//!
//! The trials do not run in the user's shell, where a shared attribute would keep what one trial
//! left for the next, and a loop would have no time limit. They run on a replay of the statements
//! that the class depends on.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::candidate::Candidate;
use super::report::Report;
use super::{Examiner, Target};
use crate::grading::program::Program;
use crate::grading::stand_ins::StandIns;
use crate::grading::statement::NameSet;
use crate::shell::Stream;
use crate::shell::native::{
    Args, Caller, Definition, Error, Native, Package, Param, Result, Shows, Started, Value,
    VerbForm, with_caller,
};
use crate::shell::outline::{Name, Role, Statement};
use crate::transcript::{Checker, Files};

pub static PACKAGE: Package =
    Package { title: Some("Tester son code"), functions: &[&[TESTER]], ..Package::EMPTY };

const TESTER: Native = Native::function(
    "tester",
    &[Param::required("classe")],
    with_caller!(tester),
)
.verb_with(Shows::Result, VerbForm::Words, &[])
.doc(
    "Cherche une erreur dans votre réponse à une question des TP (File, Pile, Jeu, reduc…), et la \
     montre sur l'exemple le plus court.",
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
    let checker = &checker_like(caller, target);
    let files = target.files(Rc::new(Imported(caller.imported_files())));
    let program = &Program::new(Vec::new(), &NameSet::new(), |_| false);
    let candidate = Candidate { checker, files, program, prelude: replay(caller, &name) };
    let mut interruption = None;
    let mut goes_on = || {
        interruption = interruption.take().or_else(|| caller.checkpoint().err());
        interruption.is_none()
    };
    let examiner = Examiner { candidate, seed: 0, goes_on: &mut goes_on, untried: Vec::new() };
    let (outcome, untried) = examiner.examine(target, &name);
    if let Some(interruption) = interruption {
        return Err(interruption);
    }
    caller.write(Stream::Output, &Report { untried, ..Report::of(&name, outcome) }.to_string())?;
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

/// A checker whose shells have this one's memory limit.
fn checker_like(caller: &mut Caller, target: Target) -> Checker {
    let (memory_limit, edition) = (caller.memory_limit(), caller.edition());
    StandIns::only(&edition, &[target.name(), TESTER.name])
        .withhold_from(Checker::of(edition))
        .prepare(move |shell| shell.set_memory_limit(memory_limit))
}

/// The user's modules that the session has imported.
struct Imported(Vec<(PathBuf, Vec<u8>)>);

impl Files for Imported {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let found = self.0.iter().find(|(file, _)| file == path);
        found.map(|(_, bytes)| bytes.clone()).ok_or_else(|| io::ErrorKind::NotFound.into())
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.0.iter().any(|(file, _)| file.parent().is_some_and(|it| it.starts_with(path)))
    }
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
