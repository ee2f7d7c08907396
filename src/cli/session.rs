//! The ways into the prompt.

use std::io::ErrorKind;
use std::path::PathBuf;

use super::settings::Settings;
use super::{refuse, script};
use crate::prompt::examples;
use crate::repl::{self, Session};
use crate::shell::{Shell, Status};
use crate::source::describe_io_error;

#[derive(clap::Args)]
pub struct Rejouer {
    /// Une transcription, ou le nom d'une de celles que liste `pupitre exemples`
    #[arg(value_name = "FICHIER")]
    file: PathBuf,
}

impl Rejouer {
    pub fn run(self, settings: &Settings) -> Status {
        repl::replay(settings.shell(), &self.file).unwrap_or_else(refuse)
    }
}

pub fn examples() -> String {
    examples::list("pupitre rejouer")
}

pub fn prompt(shell: Shell) -> Status {
    let mut session = Session::new(shell);
    session.greet();
    session.prompt()
}

/// The prompt after `-i`.
pub fn resume(shell: Shell) -> Status {
    Session::new(shell).prompt()
}

pub fn pipe(mut shell: Shell) -> Status {
    match repl::run_piped(&mut shell) {
        Ok(outcome) => script::conclude(&mut shell, outcome),
        Err(error) if error.kind() == ErrorKind::Interrupted => Status::Wrong,
        Err(error) => refuse(format!("entrée standard : {}", describe_io_error(&error))),
    }
}
