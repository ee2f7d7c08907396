//! `pupitre verifier`.

use std::io;
use std::path::PathBuf;
use std::time::Duration;

use super::ask::asking;
use super::output::{columns, reporting};
use super::settings::Settings;
use super::watch::watch;
use crate::shell::Status;
use crate::transcript::{self, Checker, Layout, Mode, Options};

#[derive(clap::Args)]
pub struct Verifier {
    /// PDF, texte, Markdown, Python, LaTeX, carnet Jupyter, HTML, ODT, DOCX, ou un dossier qui en contient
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
    /// Détaille chaque exemple qui n'est pas juste, au lieu de regrouper par cause
    #[arg(long, alias = "détails")]
    details: bool,
    /// Vérifie de nouveau à chaque enregistrement, et montre les questions réussies
    #[arg(long = "surveiller", conflicts_with_all = ["fix", "diff", "ask"])]
    watch: bool,
    /// Remplace dans le document les sorties fausses ou manquantes par les vraies
    #[arg(long = "corriger")]
    fix: bool,
    /// Montre ce que --corriger changerait, sans rien écrire
    #[arg(long, conflicts_with = "ask")]
    diff: bool,
    /// Comme --corriger, mais demande avant chaque changement
    #[arg(long = "demander")]
    ask: bool,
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
        let Self { paths, with, strict, json, details, watch: is_watching, fix, diff, ask, limit } =
            self;
        let fix = diff.then_some(Mode::Diff).or(ask.then(asking)).or(fix.then_some(Mode::Write));
        let layout = match (details, is_watching) {
            (true, _) => Layout::Details,
            (false, true) => Layout::Questions,
            (false, false) => Layout::Digest,
        };
        let checker = limit.checker(settings);
        let platform = checker.edition.platform.clone();
        let watched = [&paths[..], &with].concat();
        let mut options =
            Options { paths, with, strict, json, fix, layout, columns: None, checker };
        let mut check = || {
            options.columns = columns();
            reporting(|out| transcript::verify(&options, out, &mut io::stderr()))
        };
        if is_watching { watch(&*platform, &watched, !json, check) } else { check() }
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
