//! The ways into the prompt.

use super::settings::Settings;
use crate::shell::{Shell, Status};

#[derive(clap::Args)]
pub struct Rejouer {}

impl Rejouer {
    pub fn run(self, _settings: &Settings) -> Status {
        Status::Unusable
    }
}

pub fn examples() -> String {
    String::new()
}

pub fn prompt(_shell: Shell) -> Status {
    Status::Unusable
}

/// The prompt after `-i`.
pub fn resume(_shell: Shell) -> Status {
    Status::Unusable
}

pub fn pipe(_shell: Shell) -> Status {
    Status::Unusable
}
