//! `pupitre verifier`: finds the documents, checks or corrects them in parallel, and reports.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use colored::Colorize;

use super::check::Checker;
use super::document::{Document, Format, ReadError};
use super::finding::{Finding, Verdict};
use super::fix;
use super::report::{self, Tally};
use crate::platform::{Kind, Platform, Unlisted};
use crate::shell::Status;
use crate::source::{self, Decoded};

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

pub(crate) fn verify(options: &Options, out: &mut dyn Write, remarks: &mut dyn Write) -> Status {
    let platform = &*options.checker.edition.platform;
    let mut checker = options.checker.clone();
    for path in &options.with {
        match read_definitions(platform, path) {
            Ok(document) => checker = checker.definitions(document),
            Err(error) => {
                let _ = remarks.write_all(failure(path, error).remarks.as_bytes());
                return Status::Unusable;
            }
        }
    }
    let (files, mut outcomes) = find_documents(platform, &options.paths);
    outcomes.extend(platform.map(&files, "fichiers", |path| {
        let outcome = if options.fix {
            correct(path, &checker, options)
        } else {
            check(path, &checker, options)
        };
        outcome.unwrap_or_else(|error| failure(path, error))
    }));
    let mut tally = Tally::default();
    outcomes.iter().for_each(|outcome| tally += outcome.tally);
    let _ = print(&outcomes, tally, options, out, remarks);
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
pub(crate) fn read_definitions(
    platform: &dyn Platform,
    path: &Path,
) -> Result<Document, ReadError> {
    let text = platform.read_text(path)?;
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
fn find_documents(platform: &dyn Platform, paths: &[PathBuf]) -> (Vec<PathBuf>, Vec<Outcome>) {
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    for path in paths {
        if platform.kind(path) != Some(Kind::Folder) {
            files.push(path.clone());
            continue;
        }
        for found in platform.walk(path) {
            match found {
                Ok(file) => files.extend(Format::of(&file).map(|_| file)),
                Err(Unlisted { folder, error }) => {
                    failures.push(failure(&folder, source::describe_io_error(&error)));
                }
            }
        }
    }
    let mut seen = HashSet::new();
    files.retain(|file| seen.insert(file.clone()));
    (files, failures)
}

fn failure(path: &Path, cause: impl std::fmt::Display) -> Outcome {
    Outcome {
        remarks: format!("{} : {cause}\n", report::name(path)),
        has_failed: true,
        ..Outcome::default()
    }
}

fn check(path: &Path, checker: &Checker, options: &Options) -> Result<Outcome, ReadError> {
    Ok(outcome(
        path,
        &checker.check(&Document::read_from(&*checker.edition.platform, path)?),
        options,
    ))
}

/// Corrects a file, and reports on what it has become.
fn correct(path: &Path, checker: &Checker, options: &Options) -> Result<Outcome, ReadError> {
    let Decoded { text: original, encoding } =
        source::decode(&checker.edition.platform.read(path)?).map_err(source::ReadError::from)?;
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
        if let Err(error) = bytes.and_then(|bytes| checker.edition.platform.save(path, &bytes)) {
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

fn print(
    outcomes: &[Outcome],
    tally: Tally,
    options: &Options,
    out: &mut dyn Write,
    remarks: &mut dyn Write,
) -> io::Result<()> {
    for outcome in outcomes {
        out.write_all(outcome.report.as_bytes())?;
        if !outcome.remarks.is_empty() {
            out.flush()?;
            remarks.write_all(outcome.remarks.as_bytes())?;
        }
    }
    let documents = outcomes.iter().filter(|outcome| outcome.tally.total() > 0).count();
    match documents {
        0 if outcomes.iter().all(|outcome| outcome.has_failed) && !outcomes.is_empty() => {}
        0 if options.json => writeln!(remarks, "Aucun exemple trouvé.")?,
        0 => writeln!(out, "Aucun exemple trouvé : un exemple commence par >>>.")?,
        _ if options.json => {}
        1 => writeln!(out, "{tally}")?,
        _ => writeln!(out, "{documents} fichiers : {tally}")?,
    }
    out.flush()
}
