//! Running one entry, and saying how it ended.

use std::io;
use std::path::Path;

use super::front::{Ending, Flow, attached, front};
use super::{commands, journal};
use crate::shell::native::Caller;
use crate::shell::{Failure, Raised};
use crate::source::SourceFile;
use crate::transcript::Output;

const ENTRY_NAME: &str = "<entrée>";

/// Why no other entry should follow.
pub enum End {
    Exit(i32),
    Broken(io::Error),
}

impl From<io::Error> for End {
    fn from(error: io::Error) -> Self {
        Self::Broken(error)
    }
}

/// What an entry did.
pub struct Outcome {
    pub output: Output,
    pub exception: Option<Raised>,
    pub flow: Flow,
}

/// Runs an entry, and explains its error if it has one.
pub fn run(caller: &mut Caller, code: &str) -> Result<Outcome, End> {
    let outcome = run_quietly(caller, code)?;
    conclude(caller)?;
    Ok(outcome)
}

/// As the entry `charger "path"`, but the error does not cite a line that the user never typed.
pub fn run_file(caller: &mut Caller, path: &Path) -> Result<Outcome, End> {
    let code = format!("charger {}", serde_json::Value::from(path.to_string_lossy()));
    let mut output = Output::default();
    let result = journal::record(caller, code, &mut output, |it| commands::load_file(it, path));
    let outcome = end(caller, result, output)?;
    conclude(caller)?;
    Ok(outcome)
}

pub(super) fn run_quietly(caller: &mut Caller, code: &str) -> Result<Outcome, End> {
    let (result, output) = journal::run(caller, SourceFile::new(ENTRY_NAME, code));
    end(caller, result, output)
}

fn end(caller: &mut Caller, result: Result<(), Failure>, output: Output) -> Result<Outcome, End> {
    let result = caller.show_drawings(result);
    let ending = match &result {
        Ok(()) => Ending::Done,
        Err(failure) if journal::is_interruption(failure) => Ending::Interrupted,
        Err(_) => Ending::Failed,
    };
    let exception = match result {
        Err(Failure::Exit(status)) => return Err(End::Exit(status)),
        Err(Failure::OutputClosed) => return Err(front(caller).output_failure().into()),
        Err(Failure::Exception(raised)) => Some(raised),
        Ok(()) | Err(Failure::TimeLimit) => None,
    };
    Ok(Outcome { output, exception, flow: front(caller).end_entry(ending)? })
}

/// Shows the error of the entry that has just run, if it has one, and what it has changed.
pub(super) fn conclude(caller: &mut Caller) -> io::Result<()> {
    let attached = attached(caller);
    (attached.show_error)(caller)?;
    (attached.observe)(caller);
    Ok(())
}
