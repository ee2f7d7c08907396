//! `pupitre verifier`: finds the documents, checks or corrects them in parallel, and reports.

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use colored::Colorize;

use super::checker::Checker;
use super::document::{Document, Format, ReadError};
use super::finding::{Finding, Verdict};
use super::fix;
use super::report::{self, Layout, Page, Report};
use super::resolve::Library;
use crate::platform::{Kind, Platform, Unlisted};
use crate::shell::Status;
use crate::source::{self, Decoded};

/// A correction can make a later example checkable, whose own correction needs another pass.
const MAX_PASSES: usize = 4;
/// The endings of documents that may hold examples, and have no reader.
const FOREIGN: [&str; 10] =
    ["adoc", "doc", "epub", "odp", "org", "pages", "ppt", "pptx", "rtf", "typ"];

pub(crate) struct Options {
    /// Files and folders.
    pub paths: Vec<PathBuf>,
    /// The files of `--avec`.
    pub with: Vec<PathBuf>,
    pub strict: bool,
    pub json: bool,
    pub fix: bool,
    pub layout: Layout,
    /// The width of the terminal, if the report goes to one.
    pub columns: Option<usize>,
    /// With its time limit, seed and preparations.
    pub checker: Checker,
}

/// What there is to say about one file.
#[derive(Default)]
struct Outcome {
    /// `None` if it could not be read.
    page: Option<Page>,
    /// The documents that it includes.
    included: Vec<PathBuf>,
    /// What `--corriger` has changed.
    changes: String,
    /// For standard error.
    remarks: String,
    has_failed: bool,
}

/// One run of the command.
struct Job<'j> {
    options: &'j Options,
    checker: Checker,
    library: Library,
    /// Whether there is one file, whose examples then show how far the work is.
    is_alone: bool,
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
    let mut report = Report::default();
    let (files, mut outcomes) = find_documents(platform, &options.paths, &mut report.foreign);
    let library = Library::new(Arc::clone(&checker.edition.platform), &options.paths);
    outcomes.extend(Job { options, checker, library, is_alone: files.len() == 1 }.run(files));
    let has_failed = outcomes.iter().any(|outcome| outcome.has_failed);
    for Outcome { page, changes, remarks: said, .. } in outcomes {
        let _ = if options.json {
            remarks.write_all(changes.as_bytes())
        } else {
            out.write_all(changes.as_bytes())
        };
        let _ = out.flush().and_then(|()| remarks.write_all(said.as_bytes()));
        report.unreadable += usize::from(page.is_none());
        report.pages.extend(page);
    }
    let _ = print(&report, options, out, remarks);
    let tally = report.tally();
    let is_inexact = tally.has(Verdict::Close) || tally.has(Verdict::Unverified);
    if tally.has(Verdict::Wrong) || options.strict && is_inexact {
        Status::Wrong
    } else if has_failed {
        Status::Unusable
    } else if tally.has(Verdict::Unverified) || tally.total() == 0 {
        Status::Unchecked
    } else {
        Status::Fine
    }
}

impl Job<'_> {
    /// Checks `files`, then the pages that they include, each once and under its own name.
    fn run(&self, mut files: Vec<PathBuf>) -> Vec<Outcome> {
        let platform = &*self.checker.edition.platform;
        let mut seen: HashSet<PathBuf> =
            files.iter().filter_map(|it| platform.canonical(it).ok()).collect();
        let mut outcomes = Vec::new();
        while !files.is_empty() {
            let done = platform.map(&files, "fichiers", |path| {
                let outcome = if self.options.fix { correct(path, self) } else { self.check(path) };
                outcome.unwrap_or_else(|error| failure(path, error))
            });
            let included = done.iter().flat_map(|outcome| &outcome.included);
            let pages = included.filter(|file| Format::of(file) != Some(Format::Python));
            files = pages
                .filter(|it| platform.canonical(it).is_ok_and(|it| seen.insert(it)))
                .cloned()
                .collect();
            outcomes.extend(done);
        }
        outcomes
    }

    fn findings(&self, document: &Document) -> Vec<Finding> {
        self.checker.check_in(document, &self.library, self.is_alone)
    }

    fn check(&self, path: &Path) -> Result<Outcome, ReadError> {
        let document = Document::read_from(&*self.checker.edition.platform, path)?;
        // Only the files that were named are corrected.
        let included =
            if self.options.fix { Vec::new() } else { self.library.includes_of(&document) };
        Ok(Outcome { included, ..outcome(path, &document, self.findings(&document)) })
    }
}

/// A text file without prompts can only be given for its code.
pub(crate) fn read_definitions(
    platform: &dyn Platform,
    path: &Path,
) -> Result<Document, ReadError> {
    let bytes = platform.read(path)?;
    if Format::of_binary(path, &bytes).is_some() {
        return Document::of_bytes(path, &bytes);
    }
    let text = source::text_of(&bytes)?;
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
fn find_documents(
    platform: &dyn Platform,
    paths: &[PathBuf],
    foreign: &mut Vec<PathBuf>,
) -> (Vec<PathBuf>, Vec<Outcome>) {
    let (mut files, mut failures) = (Vec::new(), Vec::new());
    for path in paths {
        if platform.kind(path) != Some(Kind::Folder) {
            files.push(path.clone());
            continue;
        }
        for found in platform.walk(path) {
            match found {
                Ok(file) if Format::of(&file).is_some() => files.push(file),
                Ok(file) => {
                    let ending = file.extension().unwrap_or_default();
                    foreign.extend(
                        FOREIGN.iter().any(|it| ending.eq_ignore_ascii_case(it)).then_some(file),
                    );
                }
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

/// Corrects a file, and reports on what it has become.
fn correct(path: &Path, job: &Job) -> Result<Outcome, ReadError> {
    let checker = &job.checker;
    let Decoded { text: original, encoding } =
        source::decode(&checker.edition.platform.read(path)?).map_err(source::ReadError::from)?;
    let mut text = original.clone();
    let mut corrections = 0;
    let mut passes = 0;
    let (document, findings) = loop {
        let document = Document::of_file(path, &text)?;
        let mut findings = job.findings(&document);
        let (rewritten, count) = fix::rewrite(&text, encoding, &document, &mut findings);
        passes += 1;
        if count == 0 || passes > MAX_PASSES {
            break (document, findings);
        }
        (text, corrections) = (rewritten, corrections + count);
    };
    let mut outcome = outcome(path, &document, findings.clone());
    if corrections > 0 {
        let bytes = encoding.encode(&text).map_err(io::Error::other);
        if let Err(error) = bytes.and_then(|bytes| checker.edition.platform.save(path, &bytes)) {
            let remarks =
                failure(path, format!("non corrigé : {}", source::describe_io_error(&error)))
                    .remarks;
            return Ok(Outcome { remarks, has_failed: true, ..job.check(path)? });
        }
        let count = source::count(corrections, "sortie corrigée", "sorties corrigées");
        outcome.changes = format!(
            "{}{} : {count}.\n",
            report::changes(path, &original, &text),
            report::name(path).bold()
        );
    }
    for Finding { line, correction, .. } in &findings {
        if let Some(error) = correction.as_ref().and_then(|correction| correction.refusal(encoding))
        {
            outcome.remarks += &format!("{}:{line} : non corrigé, {error}\n", report::name(path));
        }
    }
    Ok(outcome)
}

fn outcome(path: &Path, document: &Document, findings: Vec<Finding>) -> Outcome {
    let page = Page { path: path.to_owned(), findings, unread: document.unread().to_vec() };
    Outcome { page: Some(page), ..Outcome::default() }
}

fn print(
    report: &Report,
    options: &Options,
    out: &mut dyn Write,
    remarks: &mut dyn Write,
) -> io::Result<()> {
    if !options.json {
        let text = report.text(options.layout, options.strict);
        out.write_all(source::fit_to_width(&text, options.columns).as_bytes())?;
        return out.flush();
    }
    for Page { path, findings, .. } in &report.pages {
        findings.iter().try_for_each(|it| out.write_all(report::json(it, path).as_bytes()))?;
    }
    out.flush()?;
    if report.tally().total() == 0 && (report.unreadable == 0 || !report.pages.is_empty()) {
        writeln!(remarks, "Aucun exemple trouvé.")?;
    }
    remarks.write_all(report.passed_over().as_bytes())
}
