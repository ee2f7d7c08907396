//! The checker: takes a document through the stages, from its blocks to its findings.

use std::fmt;
use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use super::document::Document;
use super::finding::Finding;
use super::inquiry::Inquiry;
use super::judge::{Evidence, judge};
use super::resolve::{Course, Library, Listing, may_claim};
use super::run::{Below, Files, Runner, WithLoans, World};
use crate::shell::lexicon::Lexicon;
use crate::shell::{Edition, Shell};

type Preparation = dyn Fn(&mut Shell) + Send + Sync;

/// Runs the `>>>` examples of documents, each document in a new [`Shell`].
///
/// A document that was read from a file may take definitions from the other files of its course.
/// Checked code may read the files below its document's folder. What it writes stays in memory.
///
/// ```
/// use pupitre::transcript::{Checker, Document, Verdict};
///
/// let findings = Checker::new().check(&Document::text(">>> 6 * 7\n41"));
/// assert_eq!((findings[0].verdict, findings[0].actual.as_str()), (Verdict::Wrong, "42"));
/// ```
#[derive(Clone)]
pub struct Checker {
    pub(crate) edition: Edition,
    pub(crate) time_limit: Duration,
    supplied: Vec<Document>,
    preparations: Vec<Arc<Preparation>>,
}

impl Checker {
    pub(crate) fn of(edition: Edition) -> Self {
        let time_limit = Duration::from_secs(5);
        Self { edition, time_limit, supplied: Vec::new(), preparations: Vec::new() }
    }

    /// The time that each example may take: five seconds by default.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// Says that the documents were written with this seed, so that a random result can be wrong.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        self.prepare(move |shell| shell.set_seed(seed))
    }

    /// Adds definitions that win over those of the checked document.
    #[must_use]
    pub fn definitions(mut self, document: Document) -> Self {
        self.supplied.push(document);
        self
    }

    /// Adds a step that sets up each new shell.
    #[must_use]
    pub fn prepare(mut self, preparation: impl Fn(&mut Shell) + Send + Sync + 'static) -> Self {
        self.preparations.push(Arc::new(preparation));
        self
    }

    /// One finding for each example, top-level `assert` and saved output of a notebook, in the
    /// order of the document.
    pub fn check(&self, document: &Document) -> Vec<Finding> {
        self.check_in(document, &Library::new(Arc::clone(&self.edition.platform), &[]), false)
    }

    /// The same for one page among others, which share a `library`.
    pub(super) fn check_in(
        &self,
        document: &Document,
        library: &Library,
        shows_progress: bool,
    ) -> Vec<Finding> {
        let findings = self.inquire(document, library, shows_progress, |page, evidence| {
            let rulings = judge(page, &evidence);
            let judged = page.claims.iter().zip(evidence).zip(rulings);
            judged
                .map(|((claim, evidence), ruling)| {
                    Finding::new(page, claim, evidence, &ruling, self.time_limit)
                })
                .collect()
        });
        let mut findings: Vec<Finding> = findings.unwrap_or_default();
        // The docstrings of a program are run after its assertions.
        findings.sort_by_key(|finding| (finding.cell, finding.line));
        findings
    }

    /// Resolves and runs a document, and hands the evidence to `conclude`, unless it claims nothing.
    pub(super) fn inquire<T>(
        &self,
        document: &Document,
        library: &Library,
        shows_progress: bool,
        conclude: impl FnOnce(&Listing, Vec<Evidence>) -> T,
    ) -> Option<T> {
        if !may_claim(document) {
            return None;
        }
        let paths = [document].into_iter().chain(&self.supplied).filter_map(Document::path);
        let folders = paths
            .map(|path| path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new(".")));
        let own = Below {
            platform: Arc::clone(&self.edition.platform),
            folders: folders.map(Path::to_owned).collect(),
        };
        let files = Rc::new(WithLoans { own, lent: Default::default() });
        let course = Course::new(document, &self.supplied, library, Lexicon::new(&self.edition));
        let program = document.path().filter(|path| path.extension().is_some_and(|it| it == "py"));
        let new_runner = |world| {
            let mut runner = self.runner(files.clone(), world);
            program.iter().for_each(|program| runner.set_file(program));
            runner
        };
        let inquiry = Inquiry {
            course: &course,
            files: &files,
            platform: &*self.edition.platform,
            new_runner: &new_runner,
            time_limit: self.time_limit,
            shows_progress,
        };
        Some(conclude(&course.page, inquiry.gather()))
    }

    /// A new shell, prepared, whose code can read `files` and nothing else.
    pub(crate) fn runner(&self, files: Rc<dyn Files>, world: World) -> Runner {
        let mut runner = Runner::new(&self.edition, files, world);
        self.preparations.iter().for_each(|prepare| prepare(&mut runner.shell));
        runner
    }
}

impl fmt::Debug for Checker {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Checker").field("time_limit", &self.time_limit).finish_non_exhaustive()
    }
}
