//! `pupitre tester` and `pupitre noter`.

use std::io::{ErrorKind, Write};
use std::path::{Path, PathBuf};

use super::output::{columns, reporting};
use super::refuse;
use super::settings::Settings;
use super::verifier::TimeLimit;
use crate::grading::{self, Exam, Marks, Refusal, SIGNATURE, TesterOptions};
use crate::platform::{Kind, Platform};
use crate::shell::Status;
use crate::source::{describe_io_error, fit_to_width};
use crate::transcript::Format;

#[derive(clap::Args)]
pub struct Tester {
    /// File, Pile, Emplacement, Carte, Jeu, haut_of_int, faitjeu, reduc, reussite, solutions, ou
    /// un nom du modèle
    #[arg(value_name = "QUOI")]
    target: String,
    /// Le programme de l'élève
    #[arg(value_name = "COPIE")]
    copy: PathBuf,
    /// La page dont les exemples guident les essais face au modèle
    #[arg(long = "sujet", value_name = "FICHIER", requires = "model")]
    subject: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
}

#[derive(clap::Args)]
pub struct Noter {
    /// Les exemples ou les assert à réussir, dans un format que lit verifier
    #[arg(value_name = "SUJET")]
    subject: PathBuf,
    /// Les programmes des élèves, ou le dossier ou l'archive zip qui les contient
    #[arg(value_name = "COPIE", required = true)]
    copies: Vec<PathBuf>,
    /// Écrit aussi les notes dans ce fichier, pour un tableur
    #[arg(long, value_name = "FICHIER")]
    csv: Option<PathBuf>,
    /// Écrit dans ce dossier une fiche par élève, et un bilan de la classe
    #[arg(long = "retours", value_name = "DOSSIER")]
    sheets: Option<PathBuf>,
    #[command(flatten)]
    conditions: Conditions,
}

#[derive(clap::Args)]
struct Conditions {
    /// Compare aussi à votre corrigé, sur des essais tirés des exemples
    #[arg(long = "modele", alias = "modèle", value_name = "FICHIER")]
    model: Option<PathBuf>,
    /// Écrit ces essais dans une page Markdown, qui peut servir de sujet
    #[arg(long = "essais", value_name = "FICHIER", requires = "model")]
    trials: Option<PathBuf>,
    /// Prête aux copies un objet de pupitre, comme Pile (répétable)
    #[arg(long = "fournir", value_name = "NOM", value_delimiter = ',')]
    granted: Vec<String>,
    #[command(flatten)]
    limit: TimeLimit,
}

impl Tester {
    pub fn run(self, settings: &Settings) -> Status {
        let Self { target, copy, subject, conditions } = self;
        let Conditions { model, trials, granted, limit } = conditions;
        let (seed, checker) = (settings.seed.unwrap_or_default(), limit.checker(settings));
        let options = TesterOptions { target, copy, model, subject, granted, seed, checker };
        let inputs = Vec::from_iter(
            [&options.copy].into_iter().chain(&options.model).chain(&options.subject),
        );
        let outputs = Outputs { platform: &*options.checker.edition.platform, inputs };
        let test = |out: &mut dyn Write| {
            trials.iter().try_for_each(|path| outputs.check_trials(path))?;
            let (report, page) = grading::tester(&options)?;
            let _ = out.write_all(fit_to_width(&report.to_string(), columns()).as_bytes());
            trials
                .iter()
                .zip(page)
                .try_for_each(|(path, page)| outputs.save(path, page.as_bytes()))?;
            Ok(report.status())
        };
        reporting(|out| test(out).unwrap_or_else(|refusal: Refusal| refuse(refusal)))
    }
}

impl Noter {
    /// Bad marks are a result like any other: they do not make the command fail.
    pub fn run(self, settings: &Settings) -> Status {
        let Self { subject, copies, csv, sheets, conditions } = self;
        let Conditions { model, trials, granted, limit } = conditions;
        let (seed, checker) = (settings.seed.unwrap_or_default(), limit.checker(settings));
        let exam = Exam { subject, copies, model, granted, seed, checker };
        let inputs =
            Vec::from_iter([&exam.subject].into_iter().chain(&exam.model).chain(&exam.copies));
        let outputs = Outputs { platform: &*exam.checker.edition.platform, inputs };
        let mark = |out: &mut dyn Write| {
            csv.iter().try_for_each(|path| outputs.check_table(path))?;
            trials.iter().try_for_each(|path| outputs.check_trials(path))?;
            let marks = grading::mark(&exam)?;
            let _ = out.write_all(marks.report(columns()).as_bytes());
            // One file that cannot be written must not cost the others.
            let mut written = Vec::new();
            let page = trials.iter().zip(marks.generated_tests());
            written.extend(page.map(|(path, page)| outputs.save(path, page.as_bytes())));
            if marks.has_tests() {
                written.extend(csv.iter().map(|path| outputs.save(path, &marks.csv())));
                written
                    .extend(sheets.iter().map(|folder| outputs.save_sheets(folder, &marks, out)));
            }
            written.into_iter().collect::<Result<(), _>>()?;
            Ok(if marks.has_marks() { Status::Fine } else { Status::Unchecked })
        };
        reporting(|out| mark(out).unwrap_or_else(|refusal: Refusal| refuse(refusal)))
    }
}

/// Writes the results, and never over the files that they come from.
struct Outputs<'a> {
    platform: &'a dyn Platform,
    inputs: Vec<&'a PathBuf>,
}

impl Outputs<'_> {
    /// `--csv copies/*.py`, with the name of the table forgotten, must not destroy the first copy.
    fn check_table(&self, path: &Path) -> Result<(), Refusal> {
        self.check(path, "--csv attend le nom du tableau à écrire, comme notes.csv")
    }

    fn check_trials(&self, path: &Path) -> Result<(), Refusal> {
        self.check(path, "--essais attend le nom d'une nouvelle page, comme essais.md")
    }

    fn check(&self, path: &Path, advice: &str) -> Result<(), Refusal> {
        let real = self.platform.canonical(path).ok();
        let is_input =
            real.is_some() && self.inputs.iter().any(|it| self.platform.canonical(it).ok() == real);
        let is_work = matches!(Format::of(path), Some(Format::Python | Format::Notebook))
            || path.extension().is_some_and(|ending| ending == "zip");
        if is_input || is_work { Err(Refusal::of_file(path, advice)) } else { Ok(()) }
    }

    fn save(&self, path: &Path, bytes: &[u8]) -> Result<(), Refusal> {
        self.platform.save(path, bytes).map_err(|it| Refusal::of_file(path, describe_io_error(&it)))
    }

    fn save_sheets(
        &self,
        folder: &Path,
        marks: &Marks,
        out: &mut dyn Write,
    ) -> Result<(), Refusal> {
        let made = match self.platform.kind(folder) {
            Some(Kind::File | Kind::Special) => Err(ErrorKind::NotADirectory.into()),
            _ => std::fs::create_dir_all(folder),
        };
        made.map_err(|error| Refusal::of_file(folder, describe_io_error(&error)))?;
        let sheets = Vec::from_iter(
            marks.sheets().into_iter().map(|(name, html)| (folder.join(name), html)),
        );
        let is_foreign = |path: &&PathBuf| {
            self.platform.read(path).is_ok_and(|it| !it.starts_with(SIGNATURE.as_bytes()))
        };
        if let Some(path) = sheets.iter().map(|(path, _)| path).find(is_foreign) {
            return Err(Refusal::of_file(
                path,
                "ce fichier ne vient pas de noter : donnez un autre dossier à --retours",
            ));
        }
        sheets.iter().try_for_each(|(path, html)| self.save(path, html.as_bytes()))?;
        let _ = writeln!(out, "\nBilan et fiches : {}", sheets[0].0.display());
        Ok(())
    }
}
