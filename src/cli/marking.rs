//! `pupitre tester` and `pupitre noter`.

use std::path::PathBuf;

use super::output::reporting;
use super::refuse;
use super::settings::Settings;
use super::verifier::TimeLimit;
use crate::grading::{self, NoterOptions, Target, TesterOptions};
use crate::shell::Status;

#[derive(clap::Args)]
pub struct Tester {
    /// File, Pile, Emplacement, reduc ou reussite
    #[arg(value_name = "QUOI")]
    target: Target,
    /// Le programme de l'élève
    #[arg(value_name = "COPIE")]
    copy: PathBuf,
    #[command(flatten)]
    conditions: Conditions,
}

#[derive(clap::Args)]
pub struct Noter {
    /// Les exemples à réussir, dans un format que lit verifier
    #[arg(value_name = "SUJET")]
    subject: PathBuf,
    /// Les programmes des élèves, ou un dossier qui les contient
    #[arg(value_name = "COPIE", required = true)]
    copies: Vec<PathBuf>,
    /// Écrit aussi les notes dans ce fichier, pour un tableur
    #[arg(long, value_name = "FICHIER")]
    csv: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
}

#[derive(clap::Args)]
struct Conditions {
    /// Prête aux copies un objet de pupitre, comme Pile (répétable)
    #[arg(long = "fournir", value_name = "NOM", value_delimiter = ',')]
    granted: Vec<String>,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Tester {
    pub fn run(self, settings: &Settings) -> Status {
        let Self { target, copy, conditions: Conditions { granted, limit } } = self;
        let (seed, checker) = (settings.seed.unwrap_or_default(), limit.checker(settings));
        let options = TesterOptions { target, copy, granted, seed, checker };
        reporting(|out| grading::tester(&options, out).unwrap_or_else(refuse))
    }
}

impl Noter {
    pub fn run(self, settings: &Settings) -> Status {
        let Self { subject, copies, csv, conditions: Conditions { granted, limit } } = self;
        let checker = limit.checker(settings);
        let options = NoterOptions { subject, copies, csv, granted, checker };
        reporting(|out| grading::noter(&options, out).unwrap_or_else(refuse))
    }
}
