//! Checks a document: loads its definitions, runs its examples, and seeks second opinions.

mod definitions;
mod doubt;
mod holes;
mod judge;
mod not_code;
mod parts;
mod plan;
mod questions;
mod reading;
mod ruling;
mod session;
mod split;
mod stand_in;
mod trust;

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::time::Duration;

use parts::Lapses;
use plan::Plan;
use reading::Reading;
pub(crate) use session::{Problem, Session};

use super::document::Document;
use super::finding::{Finding, Verdict};
use super::run::{Below, Files, Runner, World};
use crate::shell::{Edition, Shell};

type Preparation = dyn Fn(&mut Shell) + Send + Sync;

/// Runs the `>>>` examples of documents, each document in a new [`Shell`].
///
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
    hidden: Arc<HashSet<PathBuf>>,
}

impl Checker {
    pub(crate) fn of(edition: Edition) -> Self {
        let time_limit = Duration::from_secs(5);
        Self {
            edition,
            time_limit,
            supplied: Vec::new(),
            preparations: Vec::new(),
            hidden: Arc::default(),
        }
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

    /// Keeps checked code from reading these files, given by their canonical paths.
    pub(crate) fn hide(self, hidden: Arc<HashSet<PathBuf>>) -> Self {
        Self { hidden, ..self }
    }

    /// One finding for each example, in the order of the document.
    pub fn check(&self, document: &Document) -> Vec<Finding> {
        if document.examples().next().is_none() {
            return Vec::new();
        }
        self.examine(document).0
    }

    /// The findings, and what went wrong while definitions were loaded.
    pub(crate) fn examine(&self, document: &Document) -> (Vec<Finding>, Vec<Problem>) {
        let shell = self.shell(Some(document), 0);
        let plan = Plan::new(&self.supplied, Some(document), &shell);
        let reading = Reading { checker: self, document, plan: &plan, lapses: &Lapses::default() };
        let (mut findings, problems) = reading.judge(shell);
        let is_doubted =
            |finding: &Finding| matches!(finding.verdict, Verdict::Wrong | Verdict::Unverified);
        if findings.iter().any(is_doubted)
            && let lapses = Lapses::of(document, &plan)
            && !lapses.is_empty()
        {
            plan.items
                .iter()
                .filter(|item| item.example.is_some())
                .for_each(|item| item.has_stalled.set(false));
            let (second, _) =
                Reading { lapses: &lapses, ..reading }.judge(self.shell(Some(document), 0));
            let pairs = findings.iter_mut().zip(second).filter(|(first, _)| is_doubted(first));
            pairs.for_each(|(first, second)| *first = second);
        }
        (findings, problems)
    }

    /// Prepares to open many sessions on the supplied definitions alone.
    pub(crate) fn loader(&self) -> Loader<'_> {
        Loader {
            checker: self,
            lapses: Lapses::default(),
            plan: Plan::new(&self.supplied, None, &self.shell(None, 0)),
        }
    }

    fn shell(&self, page: Option<&Document>, world: u64) -> Shell {
        let paths = page.into_iter().chain(&self.supplied).filter_map(Document::path);
        let folders = paths.map(|path| {
            path.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."))
        });
        let files = Below {
            platform: Arc::clone(&self.edition.platform),
            folders: folders.map(Path::to_owned).collect(),
            hidden: Arc::clone(&self.hidden),
        };
        self.runner(Rc::new(files), World { draws: world, hash_salt: 0 }).shell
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

/// A checker's supplied definitions, cut into statements once.
pub(crate) struct Loader<'c> {
    checker: &'c Checker,
    plan: Plan<'c>,
    lapses: Lapses,
}

impl Loader<'_> {
    /// A new shell with the definitions loaded. A statement that once ran out of time is left out.
    pub fn session(&self) -> Session<'_> {
        Session::new(self.checker.shell(None, 0), &self.plan, &self.lapses, self.checker.time_limit)
    }
}
