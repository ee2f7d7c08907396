//! `pupitre tester` and `pupitre noter`.

use super::settings::Settings;
use crate::shell::Status;

#[derive(clap::Args)]
pub struct Tester {}

impl Tester {
    pub fn run(self, _settings: &Settings) -> Status {
        Status::Unusable
    }
}

#[derive(clap::Args)]
pub struct Noter {}

impl Noter {
    pub fn run(self, _settings: &Settings) -> Status {
        Status::Unusable
    }
}
