//! `tester MaFile` at the prompt.
//!
//! The trials do not run in the user's shell, where a shared attribute would keep what one trial
//! left for the next, and a loop would have no time limit. They run on a replay of the statements
//! that the class depends on.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::rc::Rc;

use super::candidate::Candidate;
use super::report::Report;
use super::{Examiner, Target, spelling};
use crate::grading::stand_ins::{StandIns, bare_shell};
use crate::shell::native::{
    Args, Error, ModuleId, Native, Package, Param, Result, Shows, Value, VerbForm, Vm,
};
use crate::shell::outline::{Name, Role, Statement};
use crate::shell::{Session, Stream, WriteMode};
use crate::transcript::Checker;

pub static PACKAGE: Package =
    Package { title: Some("Tester son code"), functions: &[&[TESTER]], ..Package::EMPTY };

const TESTER: Native = Native::function("tester", &[Param::required("classe")], tester)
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

fn tester(vm: &mut Vm, args: &Args) -> Result {
    let (name, value) = own_definition(vm, args[0])?;
    let target = Target::guess(&name, &spelling::attributes(vm, value)).ok_or_else(|| {
        Error::value(format!(
            "{name} ne ressemble pas à ce que tester connaît : {}",
            Target::CHOICES
        ))
    })?;
    let checker = checker_like(vm, target);
    let candidate = Candidate { loader: checker.loader(), prelude: replay(vm, &name) };
    let mut interruption = None;
    let mut goes_on = || {
        interruption = interruption.take().or_else(|| vm.checkpoint().err());
        interruption.is_none()
    };
    let outcome = Examiner { candidate, seed: 0, goes_on: &mut goes_on }.examine(target, &name);
    if let Some(interruption) = interruption {
        return Err(interruption);
    }
    vm.write(Stream::Output, &Report { name, outcome, problem: None, missed: None }.to_string())?;
    Ok(Value::None)
}

/// The variable that holds the class or function meant by `argument`, and its value.
fn own_definition(vm: &Vm, argument: Value) -> Result<(String, Value)> {
    let word = vm.as_str(argument);
    let value = match word.and_then(|word| vm.global(ModuleId::MAIN, word)).unwrap_or(argument) {
        object @ Value::Instance(_) => Value::Class(vm.class_of(object)),
        value => value,
    };
    let is_own = match value {
        Value::Class(class) => !vm[class].is_builtin(),
        value => matches!(value, Value::Function(_)),
    };
    let variable = vm.globals(ModuleId::MAIN).find(|&(name, held)| held == value && &**name != "_");
    variable.filter(|_| is_own).map(|(name, _)| (name.to_string(), value)).ok_or_else(|| {
        let what = word.map_or_else(|| "ceci".to_owned(), |word| format!("'{word}'"));
        Error::value(format!("{what} n'est pas une classe ou une fonction que vous avez définie"))
            .with_hint(
                "écrivez-la ici ou chargez son fichier, puis tapez par exemple « tester MaFile ».",
            )
    })
}

/// A checker whose shells have this one's memory limit, and can import the same modules.
fn checker_like(vm: &mut Vm, target: Target) -> Checker {
    let files =
        vm.imported_names().map(|name| PathBuf::from_iter(name.split('.')).with_extension("py"));
    let files: Vec<_> = files.collect();
    let read = |file: PathBuf| {
        let path = vm.settings.import_folder.join(&file);
        Some((file, vm.host().read_file(&path).ok()?))
    };
    let modules: Vec<_> = files.into_iter().filter_map(read).collect();
    let memory_limit = vm.settings.memory_limit;
    StandIns::only(&[target.name(), TESTER.name]).withhold_from(Checker::new()).prepare(
        move |shell| {
            shell.set_memory_limit(memory_limit);
            for (file, bytes) in &modules {
                // If it does not fit, its import fails and the report says so.
                let _ = shell.vm.host().write_file(file, bytes, WriteMode::Replace);
            }
        },
    )
}

/// The statements run so far that `name` depends on, in order.
fn replay(vm: &mut Vm, name: &str) -> Vec<String> {
    let history = history(vm);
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
fn history(vm: &mut Vm) -> Vec<(String, Statement)> {
    let shell = bare_shell();
    let running: Vec<_> = vm.call_steps().collect();
    let mut history = Vec::new();
    for (source, _) in &vm.shared::<Session>().sources {
        let step = running.iter().find(|step| Rc::ptr_eq(&step.code.source, source));
        let reached = step.map_or(usize::MAX, |step| step.span.range().start);
        let statements =
            shell.outline(&source.text).into_iter().flat_map(|outline| outline.statements);
        let done = statements.filter(|statement| statement.range.end <= reached);
        history.extend(
            done.map(|statement| (source.text[statement.range.clone()].to_owned(), statement)),
        );
    }
    history
}
