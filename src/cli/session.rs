//! The ways into the prompt.

use std::path::PathBuf;

use super::refuse;
use super::settings::Settings;
use crate::prompt::examples;
use crate::repl::{self, Session};
use crate::shell::{Shell, Status};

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
