//! How a run ends.

use std::fmt;
use std::process::ExitCode;

use super::{Fact, Session};
use crate::runtime::{ClassId, Error, Exception, Stop, Stream, Value, Vm};

/// Why a run stopped before its end. The shell keeps its variables and can go on.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Failure {
    /// Syntax errors and Ctrl-C are exceptions too.
    #[error("{0}")]
    Exception(Raised),
    /// `quitter` or `exit`, with the status asked for.
    #[error("le programme a demandé à quitter")]
    Exit(i32),
    #[error("le délai est dépassé")]
    TimeLimit,
    #[error("la sortie est fermée")]
    OutputClosed,
}

/// An exception that nothing caught. It displays as the last line of CPython's traceback.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Raised {
    /// `IndexError`, or `csv.Error` for a class of another module.
    pub class: String,
    pub message: String,
    pub(crate) fact: Option<Fact>,
}

impl Raised {
    pub(crate) fn of(vm: &mut Vm, exception: Value) -> Self {
        let class = &vm[vm.class_of(exception)];
        let class = if class.module == "__main__" {
            class.qualified_name().to_owned()
        } else {
            class.full_name()
        };
        let mut message = match vm
            .state::<Exception>(exception)
            .and_then(|state| state.syntax.as_ref())
        {
            Some((_, flaw)) => flaw.message.clone(),
            None => vm.text_of(exception).unwrap_or_else(|_| "<exception str() failed>".to_owned()),
        };
        // As in a traceback, what `add_note` was given follows, a line each.
        if let Value::Instance(instance) = exception
            && let Some(notes) = vm.field(instance, "__notes__").and_then(|notes| vm.items(notes))
        {
            message.extend(
                notes.iter().filter_map(|&note| vm.as_str(note)).flat_map(|note| ["\n", note]),
            );
        }
        Self { class, message, fact: Fact::of(vm, exception) }
    }
}

impl fmt::Display for Raised {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let separator =
            if self.message.lines().next().is_none_or(str::is_empty) { "" } else { ": " };
        write!(f, "{}{separator}{}", self.class, self.message)
    }
}

impl Failure {
    /// Also keeps the exception, for [`Shell::explain`](super::Shell::explain).
    pub(crate) fn of(vm: &mut Vm, error: Error) -> Self {
        match vm.exception_of(error) {
            Err(Stop::TimeLimit) => Self::TimeLimit,
            Err(Stop::OutputClosed) => Self::OutputClosed,
            Ok(exception) if vm.is_instance(exception, ClassId::SYSTEM_EXIT) => {
                Self::Exit(exit_status(vm, exception))
            }
            Ok(exception) => {
                // What has filled the memory is not kept, and a syntax error has nothing to show.
                let has_run =
                    vm.state::<Exception>(exception).is_some_and(|it| !it.steps.is_empty());
                let is_kept = has_run && !vm.is_instance(exception, ClassId::MEMORY_ERROR);
                let session = vm.shared::<Session>();
                session.exception.get_or_insert(exception);
                session.latest_exception = Some(exception).filter(|_| is_kept);
                Self::Exception(Raised::of(vm, exception))
            }
        }
    }
}

/// As in CPython, an argument that is not a number is a message.
fn exit_status(vm: &mut Vm, exception: Value) -> i32 {
    match vm.state::<Exception>(exception).and_then(|state| state.args.first().copied()) {
        None | Some(Value::None) => 0,
        Some(code) => code.small_int().map_or_else(
            || {
                let _ =
                    vm.text_of(code).and_then(|message| vm.write(Stream::Error, &(message + "\n")));
                1
            },
            |status| status as i32,
        ),
    }
}

/// Whether a text for a person may carry ANSI colours.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Style {
    Plain,
    Coloured,
}

/// The exit status of the process.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    Fine,
    /// The program failed, or an example is wrong.
    Wrong,
    /// Bad usage, or an unreadable file.
    Unusable,
    /// Nothing is wrong, but something could not be checked.
    Unchecked,
    /// What the program gave to `exit`.
    Chosen(i32),
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(match status {
            Status::Fine => 0,
            Status::Wrong => 1,
            Status::Unusable => 2,
            Status::Unchecked => 3,
            Status::Chosen(status) => status as u8,
        })
    }
}
