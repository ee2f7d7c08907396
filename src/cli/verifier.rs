//! `pupitre verifier`.

use super::settings::Settings;
use crate::shell::Status;

#[derive(clap::Args)]
pub struct Verifier {}

impl Verifier {
    pub fn run(self, _settings: &Settings) -> Status {
        Status::Unusable
    }
}
