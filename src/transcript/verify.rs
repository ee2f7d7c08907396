//! `pupitre verifier`: finds the documents, checks or corrects them in parallel, and reports.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use colored::Colorize;
use walkdir::{DirEntry, WalkDir};

use super::batch::map_in_parallel;
use super::check::Checker;
use super::document::{Document, Format, ReadError};
use super::finding::{Finding, Verdict};
use super::fix;
use super::report::{self, Tally};
use crate::shell::Status;
use crate::source::{self, Decoded};

/// Folders that hold tools, not courses.
const PASSED_OVER: [&str; 4] = ["__pycache__", "node_modules", "site-packages", "venv"];
/// A correction can make a later example checkable, whose own correction needs another pass.
const MAX_PASSES: usize = 4;

pub(crate) struct Options {
    /// Files and folders.
    pub paths: Vec<PathBuf>,
    /// The files of `--avec`.
    pub with: Vec<PathBuf>,
    pub strict: bool,
    pub json: bool,
    pub fix: bool,
    /// With its time limit, seed and preparations.
    pub checker: Checker,
}

/// What there is to say about one file.
#[derive(Default)]
struct Outcome {
    tally: Tally,
    report: String,
    /// For standard error.
    remarks: String,
    has_failed: bool,
}

pub(crate) fn verify(options: &Options) -> Status {
    let mut checker = options.checker.clone();
    for path in &options.with {
        match read_definitions(path) {
            Ok(document) => checker = checker.definitions(document),
            Err(error) => {
                let _ = io::stderr().write_all(failure(path, error).remarks.as_bytes());
                return Status::Unusable;
            }
        }
    }
    let (files, mut outcomes) = find_documents(&options.paths);
    outcomes.extend(map_in_parallel(&files, "fichiers", |path| {
        let outcome = if options.fix {
            correct(path, &checker, options)
        } else {
            check(path, &checker, options)
        };
        outcome.unwrap_or_else(|error| failure(path, error))
    }));
    let mut tally = Tally::default();
    outcomes.iter().for_each(|outcome| tally += outcome.tally);
    // A closed pipe ends the report quietly, and leaves the status as it is.
    let _ = print(&outcomes, tally, options);
    let is_inexact = tally.has(Verdict::Close) || tally.has(Verdict::Unverified);
    if tally.has(Verdict::Wrong) || options.strict && is_inexact {
        Status::Wrong
    } else if outcomes.iter().any(|outcome| outcome.has_failed) {
        Status::Unusable
    } else if tally.has(Verdict::Unverified) || tally.total() == 0 {
        Status::Unchecked
    } else {
        Status::Fine
    }
}

/// A text file without prompts can only be given for its code.
pub(crate) fn read_definitions(path: &Path) -> Result<Document, ReadError> {
    let text = source::read_text(path)?;
    let is_program = matches!(Format::of(path), Some(Format::Text) | None)
        && !text.contains(">>>")
        && !text.contains("```");
    if is_program {
        Ok(Document::parse(&text, Format::Python)?.at(path))
    } else {
        Document::of_file(path, &text)
    }
}

/// The files to check, each once and in a stable order, and the folders that cannot be listed.
fn find_documents(paths: &[PathBuf]) -> (Vec<PathBuf>, Vec<Outcome>) {
    let is_course = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy();
        entry.depth() == 0 || !name.starts_with('.') && !PASSED_OVER.contains(&&*name)
    };
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    for path in paths {
        if !path.is_dir() {
            files.push(path.clone());
            continue;
        }
        for entry in WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_course) {
            match entry {
                Ok(entry) if is_document(&entry) => files.push(entry.into_path()),
                Ok(_) => {}
                Err(error) => {
                    let folder = error.path().unwrap_or(path).to_owned();
                    failures.push(failure(&folder, source::describe_io_error(&error.into())));
                }
            }
        }
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.clone()));
    (files, failures)
}

fn is_document(entry: &DirEntry) -> bool {
    Format::of(entry.path()).is_some() && (entry.file_type().is_file() || entry.path().is_file())
}

fn failure(path: &Path, cause: impl std::fmt::Display) -> Outcome {
    Outcome {
        remarks: format!("{} : {cause}\n", report::name(path)),
        has_failed: true,
        ..Outcome::default()
    }
}

fn check(path: &Path, checker: &Checker, options: &Options) -> Result<Outcome, ReadError> {
    Ok(outcome(path, &checker.check(&Document::read(path)?), options))
}

/// Corrects a file, and reports on what it has become.
fn correct(path: &Path, checker: &Checker, options: &Options) -> Result<Outcome, ReadError> {
    let Decoded { text: original, encoding } =
        source::decode(&source::read(path)?).map_err(source::ReadError::from)?;
    let mut text = original.clone();
    let mut corrections = 0;
    let mut passes = 0;
    let findings = loop {
        let document = Document::of_file(path, &text)?;
        let mut findings = checker.check(&document);
        let (rewritten, count) = fix::rewrite(&text, encoding, &document, &mut findings);
        passes += 1;
        if count == 0 || passes > MAX_PASSES {
            break findings;
        }
        (text, corrections) = (rewritten, corrections + count);
    };
    let mut outcome = outcome(path, &findings, options);
    if corrections > 0 {
        let bytes = encoding.encode(&text).map_err(io::Error::other);
        if let Err(error) = bytes.and_then(|bytes| source::write_atomically(path, &bytes)) {
            let remarks =
                failure(path, format!("non corrigé : {}", source::describe_io_error(&error)))
                    .remarks;
            return Ok(Outcome { remarks, has_failed: true, ..check(path, checker, options)? });
        }
        let count = source::count(corrections, "sortie corrigée", "sorties corrigées");
        let changes = format!(
            "{}{} : {count}.\n",
            report::changes(path, &original, &text),
            report::name(path).bold()
        );
        if options.json { &mut outcome.remarks } else { &mut outcome.report }
            .insert_str(0, &changes);
    }
    for Finding { line, correction, .. } in &findings {
        if let Some(error) = correction.as_ref().and_then(|correction| correction.refusal(encoding))
        {
            outcome.remarks += &format!("{}:{line} : non corrigé, {error}\n", report::name(path));
        }
    }
    Ok(outcome)
}

fn outcome(path: &Path, findings: &[Finding], options: &Options) -> Outcome {
    let entries = findings.iter().filter_map(|finding| match finding.verdict {
        _ if options.json => Some(report::json(finding, path)),
        Verdict::Right | Verdict::Skipped => None,
        Verdict::Close if !options.strict => None,
        _ => Some(report::describe(finding, Some(path))),
    });
    Outcome { tally: Tally::of(findings), report: entries.collect(), ..Outcome::default() }
}

fn print(outcomes: &[Outcome], tally: Tally, options: &Options) -> io::Result<()> {
    let mut out = io::BufWriter::new(io::stdout().lock());
    for outcome in outcomes {
        out.write_all(outcome.report.as_bytes())?;
        if !outcome.remarks.is_empty() {
            out.flush()?;
            io::stderr().write_all(outcome.remarks.as_bytes())?;
        }
    }
    let documents = outcomes.iter().filter(|outcome| outcome.tally.total() > 0).count();
    match documents {
        0 if outcomes.iter().all(|outcome| outcome.has_failed) && !outcomes.is_empty() => {}
        0 if options.json => writeln!(io::stderr(), "Aucun exemple trouvé.")?,
        0 => writeln!(out, "Aucun exemple trouvé : un exemple commence par >>>.")?,
        _ if options.json => {}
        1 => writeln!(out, "{tally}")?,
        _ => writeln!(out, "{documents} fichiers : {tally}")?,
    }
    out.flush()
}
