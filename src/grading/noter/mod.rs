//! `pupitre noter`: runs a subject against each copy of a class, and gives marks.

mod copies;
mod mark;
mod spreadsheet;
mod subject;
mod table;

use std::collections::BTreeSet;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use copies::{Paper, canonical};
use mark::{Mark, passes};
use subject::{Demands, examples_using, is_counted};

use super::Refusal;
use super::stand_ins::StandIns;
use crate::platform::Platform;
use crate::shell::{Edition, Status};
use crate::source::{self, count};
use crate::transcript::{self, Checker, Document, Finding, Format, Problem};

pub struct NoterOptions {
    pub subject: PathBuf,
    /// Files and folders.
    pub copies: Vec<PathBuf>,
    pub csv: Option<PathBuf>,
    /// The built-in names of `--fournir`.
    pub granted: Vec<String>,
    /// With its limits and its seed.
    pub checker: Checker,
}

/// Bad marks are a result like any other: they do not make the command fail.
pub fn noter(options: &NoterOptions, mut out: &mut dyn Write) -> Result<Status, Refusal> {
    let edition = &options.checker.edition;
    let platform = &*edition.platform;
    let subject = Document::read_from(platform, &options.subject)
        .map_err(|error| Refusal::of_file(&options.subject, error))?;
    let demands = Demands::of(edition, &subject);
    let objects = stand_ins(edition, &demands, &options.granted)?;
    let stand_ins = objects.clone().with_modules(|name| demands.wanted.contains(name));
    let mut papers = copies::find(platform, &options.copies, &options.subject)?;
    let owed = demands.wanted.iter().filter(|name| !options.granted.contains(name));
    let modules = copies::take_modules(platform, &mut papers, &owed.cloned().collect());
    if papers.is_empty() {
        return Err(Refusal("aucune copie : il faut des fichiers .py ou .ipynb".into()));
    }
    options.csv.iter().try_for_each(|csv| check_destination(platform, csv, &options.subject))?;

    let hidden = papers
        .iter()
        .map(|paper| paper.canonical.clone())
        .chain([canonical(platform, &options.subject)]);
    let base = options.checker.clone().hide(Arc::new(hidden.collect()));
    // A command does not name its object, so it could not be told from one on an imported Pile.
    let with_modules = (!demands.has_commands).then(|| WithModules {
        checker: objects.withhold_from(base.clone()),
        is_barred: examples_using(edition, &subject, &stand_ins.importable()),
    });
    let checker = stand_ins.withhold_from(base);
    let exam = Exam { blank: checker.check(&subject), subject, checker, with_modules, stand_ins };
    let counted: Vec<_> = exam.blank.iter().filter(|finding| is_counted(finding)).collect();
    if counted.is_empty() {
        let _ = writeln!(out, "Rien à noter : aucun exemple du sujet ne montre de sortie.");
        return Ok(Status::Unchecked);
    }
    let (marks, missed): (Vec<_>, Vec<_>) =
        platform.map(&papers, "copies", |paper| exam.mark(paper)).into_iter().unzip();

    let notes = notes(&counted, &modules, &missed.into_iter().flatten().collect());
    let _ = table::print(&mut out, &marks, &counted).and_then(|()| out.write_all(notes.as_bytes()));
    if let Some(path) = &options.csv {
        let written = spreadsheet::csv(&marks).and_then(|bytes| platform.save(path, &bytes));
        written.map_err(|error| Refusal::of_file(path, source::describe_io_error(&error)))?;
    }
    Ok(Status::Fine)
}

fn stand_ins(
    edition: &Edition,
    Demands { wanted, has_commands }: &Demands,
    granted: &[String],
) -> Result<StandIns, Refusal> {
    let stand_ins = if *has_commands {
        StandIns::all(edition)
    } else {
        StandIns::all(edition).with_verbs(wanted)
    };
    stand_ins.except(granted)
}

/// `--csv copies/*.py`, with the name of the table forgotten, must not destroy the first copy.
fn check_destination(platform: &dyn Platform, csv: &Path, subject: &Path) -> Result<(), Refusal> {
    let is_code = matches!(Format::of(csv), Some(Format::Python | Format::Notebook));
    if is_code || canonical(platform, csv) == canonical(platform, subject) {
        return Err(Refusal::of_file(
            csv,
            "--csv attend le nom du tableau à écrire, comme notes.csv",
        ));
    }
    Ok(())
}

/// A subject may call `Pile()` and yet let its File import one. Such a copy is run again with the
/// module, which counts for all but the examples about what the module supplies.
struct WithModules {
    checker: Checker,
    is_barred: Vec<bool>,
}

struct Exam {
    subject: Document,
    checker: Checker,
    with_modules: Option<WithModules>,
    stand_ins: StandIns,
    /// What the subject gives with no copy at all.
    blank: Vec<Finding>,
}

impl Exam {
    /// The mark, and the first withheld name that the copy went without.
    fn mark(&self, paper: &Paper) -> (Mark, Option<&'static str>) {
        let copy = match transcript::read_definitions(&*self.checker.edition.platform, &paper.path)
        {
            Ok(copy) => copy,
            Err(error) => {
                return (Mark::unreadable(&paper.name, &self.blank, &error.to_string()), None);
            }
        };
        let (findings, problems) = self.examine(copy);
        let missed = errors(&findings, &problems).find_map(|error| self.stand_ins.missed_by(error));
        (Mark::new(&paper.name, &self.blank, &findings, &problems), missed)
    }

    fn examine(&self, copy: Document) -> (Vec<Finding>, Vec<Problem>) {
        let run =
            |checker: &Checker| checker.clone().definitions(copy.clone()).examine(&self.subject);
        let (strict, problems) = run(&self.checker);
        let imports = errors(&strict, &problems).any(|error| self.stand_ins.bars_import(error));
        let Some(WithModules { checker, is_barred }) =
            self.with_modules.as_ref().filter(|_| imports)
        else {
            return (strict, problems);
        };
        let (lenient, problems) = run(checker);
        let pairs = strict.into_iter().zip(lenient).zip(is_barred);
        let findings =
            pairs.map(|((strict, lenient), &is_barred)| if is_barred { strict } else { lenient });
        (findings.collect(), problems)
    }
}

/// The last lines of the tracebacks that a copy has caused.
fn errors<'a>(
    findings: &'a [Finding],
    problems: &'a [Problem],
) -> impl Iterator<Item = &'a String> {
    let failures = findings.iter().filter(|finding| !passes(finding));
    problems.iter().map(|problem| &problem.error).chain(failures.flat_map(|finding| &finding.error))
}

/// What the teacher should know before trusting the marks.
fn notes(counted: &[&Finding], modules: &[Paper], missed: &BTreeSet<&str>) -> String {
    let mut notes = String::new();
    let free = counted.iter().filter(|finding| passes(finding)).count();
    if free > 0 {
        let examples = count(free, "exemple réussit", "exemples réussissent");
        notes += &format!("\n{examples} même avec une copie vide.");
    }
    if !modules.is_empty() {
        let names: Vec<_> = modules.iter().map(|module| module.name.as_str()).collect();
        notes += &format!("\nModules à importer, non notés : {}.", names.join(", "));
    }
    if !missed.is_empty() {
        let names = Vec::from_iter(missed.iter().copied()).join(", ");
        notes += &format!("\nÀ définir par les copies, sauf avec --fournir : {names}.");
    }
    if notes.is_empty() { notes } else { notes + "\n" }
}
