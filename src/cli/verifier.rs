//! `pupitre verifier`.

use std::path::PathBuf;
use std::time::Duration;

use super::output::reporting;
use super::settings::Settings;
use crate::shell::Status;
use crate::transcript::{self, Checker, Options};

#[derive(clap::Args)]
pub struct Verifier {
    /// Texte, Markdown, Python, LaTeX, carnet Jupyter, ou un dossier qui en contient
    #[arg(value_name = "FICHIER", required = true)]
    paths: Vec<PathBuf>,
    /// Fournit des définitions qui l'emportent sur celles de la page (répétable)
    #[arg(long = "avec", value_name = "FICHIER")]
    with: Vec<PathBuf>,
    /// Échoue aussi sur un exemple approché ou non vérifié
    #[arg(long)]
    strict: bool,
    /// Écrit un objet JSON par exemple
    #[arg(long)]
    json: bool,
    /// Remplace dans le document les sorties fausses ou manquantes par les vraies
    #[arg(long = "corriger")]
    fix: bool,
    #[command(flatten)]
    limit: TimeLimit,
}

#[derive(clap::Args)]
pub struct TimeLimit {
    /// Temps accordé à chaque exemple (5 par défaut)
    #[arg(long = "delai", alias = "délai", value_name = "SECONDES", value_parser = seconds, allow_negative_numbers = true)]
    time: Option<Duration>,
}

impl Verifier {
    pub fn run(self, settings: &Settings) -> Status {
        let Self { paths, with, strict, json, fix, limit } = self;
        let options = Options { paths, with, strict, json, fix, checker: limit.checker(settings) };
        reporting(|out| transcript::verify(&options, out, &mut std::io::stderr()))
    }
}

impl TimeLimit {
    /// A checker with this limit, and the seed and memory of `settings`.
    pub fn checker(&self, settings: &Settings) -> Checker {
        self.time.into_iter().fold(settings.checker(), Checker::time_limit)
    }
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let number = text.trim_end_matches('s').trim().replace(',', ".").parse().ok();
    let time = number.and_then(|number| Duration::try_from_secs_f64(number).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("il faut un nombre de secondes positif, comme 5 ou 0,5")
}
