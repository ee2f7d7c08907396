//! `pupitre verifier`: finds the documents, checks or corrects them in parallel, and reports.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use colored::Colorize;

use super::checker::Checker;
use super::document::{Document, Format, ReadError};
use super::finding::{Finding, Verdict};
use super::fix::{self, Checked, Corrected, Failure, Mode};
use super::place::file_name;
use super::report::{self, Layout, Page, Report};
use super::resolve::Library;
use crate::platform::{Kind, Platform, Unlisted};
use crate::shell::Status;
use crate::source;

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
    pub fix: Option<Mode>,
    pub layout: Layout,
    /// The width of the terminal, if the report goes to one.
    pub columns: Option<usize>,
    /// With its time limit, seed and preparations.
    pub checker: Checker,
}

impl Options {
    /// Questions come one at a time, with no progress bar between them.
    fn asks(&self) -> bool {
        matches!(self.fix, Some(Mode::Ask(_)))
    }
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
        // Most runs include nothing, and need not know where their files really are.
        let named = files.clone();
        let mut seen: LazyCell<HashSet<PathBuf>, _> =
            LazyCell::new(|| named.iter().filter_map(|it| platform.canonical(it).ok()).collect());
        let mut outcomes = Vec::new();
        while !files.is_empty() {
            let done = if self.options.asks() {
                files.iter().map(|path| self.outcome(path)).collect()
            } else {
                platform.map(&files, "fichiers", |path| self.outcome(path))
            };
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

    fn outcome(&self, path: &Path) -> Outcome {
        let outcome = match &self.options.fix {
            Some(mode) => self.correct(path, mode),
            None => self.check(path),
        };
        outcome.unwrap_or_else(|error| {
            // A folder's figures are PDFs too, and nothing is wrong with them.
            let is_figure = error.is_picture() && !self.options.paths.iter().any(|it| it == path);
            Outcome { has_failed: !is_figure, ..failure(path, error) }
        })
    }

    fn findings(&self, document: &Document) -> Vec<Finding> {
        self.checker.check_in(document, &self.library, self.is_alone && !self.options.asks())
    }

    fn check(&self, path: &Path) -> Result<Outcome, ReadError> {
        let document = Document::read_from(&*self.checker.edition.platform, path)?;
        let included = self.library.includes_of(&document);
        Ok(Outcome { included, ..outcome(path, &document, self.findings(&document)) })
    }

    /// Corrects a file, but not those that it includes, and reports on what it has become.
    fn correct(&self, path: &Path, mode: &Mode) -> Result<Outcome, ReadError> {
        let platform = &*self.checker.edition.platform;
        let Corrected { checked: Checked { document, findings }, changes, refusals, failure } =
            fix::correct(platform, path, mode, &|document| self.findings(document))?;
        let name = file_name(path);
        let mut outcome = outcome(path, &document, findings);
        if let Some((before, after, count)) = changes {
            let count = match mode {
                Mode::Diff => source::count(count, "sortie à corriger", "sorties à corriger"),
                _ => source::count(count, "sortie corrigée", "sorties corrigées"),
            };
            let diff = report::changes(path, &before, &after);
            outcome.changes = format!("{diff}{} : {count}.\n", name.bold());
        }
        for (line, refusal) in refusals {
            outcome.remarks += &format!("{name}:{line} : non corrigé, {refusal}\n");
        }
        if let Some(failure) = failure {
            outcome.remarks += &format!("{name} : non corrigé : {failure}\n");
            outcome.has_failed = !matches!(failure, Failure::ReadOnlyFormat);
        }
        Ok(outcome)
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
        remarks: format!("{} : {cause}\n", file_name(path)),
        has_failed: true,
        ..Outcome::default()
    }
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
