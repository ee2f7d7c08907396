//! The report that a teacher reads: what is wrong, what may be, and what could not be checked.

use std::collections::{BTreeMap, BTreeSet};
use std::hash::Hash;
use std::path::Path;

use colored::Colorize;
use indexmap::{IndexMap, IndexSet};

use super::entry::{describe, gist};
use super::tally::{labels, paint};
use super::{Page, Report, at, shortened};
use crate::source::count;
use crate::transcript::finding::{Finding, Verdict};
use crate::transcript::judge::Cause;
use crate::transcript::place::file_name;

/// How many of the examples that share a cause get a line of their own.
const MOST_ECHOES: usize = 3;
const MOST_NAMES: usize = 6;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) enum Layout {
    /// One entry for each cause.
    #[default]
    Digest,
    /// One entry for each example that is not right.
    Details,
    /// A pupil's view: which questions pass.
    Questions,
}

/// A finding, with its file.
type Placed<'r> = (&'r Path, &'r Finding);

impl Report {
    pub fn text(&self, layout: Layout, is_strict: bool) -> String {
        let at_length = |verdict: Verdict| -> String {
            self.having(verdict).map(|(path, finding)| describe(finding, Some(path))).collect()
        };
        let sections = match layout {
            Layout::Questions => return self.questions() + &self.summary(layout),
            Layout::Details => {
                [Verdict::Wrong, Verdict::Unverified, Verdict::Close].map(at_length).to_vec()
            }
            Layout::Digest => {
                let close = if is_strict { at_length(Verdict::Close) } else { String::new() };
                vec![self.mistakes(), self.doubts(), close, self.unverified()]
            }
        };
        let sections: Vec<String> = sections.into_iter().filter(|it| !it.is_empty()).collect();
        let gap = if sections.len() > 1 { "\n" } else { "" };
        sections.join("\n") + gap + &self.summary(layout)
    }

    fn having(&self, verdict: Verdict) -> impl Iterator<Item = Placed<'_>> {
        let all =
            self.pages.iter().flat_map(|page| page.findings.iter().map(|it| (&*page.path, it)));
        all.filter(move |(_, finding)| finding.verdict == verdict)
    }

    /// The examples that go wrong through one definition or one variable make one entry, and so
    /// do the copies of one example.
    fn mistakes(&self) -> String {
        let by_root =
            grouped(self.having(Verdict::Wrong), |(path, finding)| match &finding.context.root {
                Some(root) => (root.file.as_deref().unwrap_or(path), root.place),
                None => (path, finding.place()),
            });
        let copies = grouped(by_root, |group| {
            let (_, first) = group[0];
            (&first.code, &first.expected, &first.actual)
        });
        let mut text = String::new();
        for group in copies.into_iter().map(|copies| copies.concat()) {
            let [(path, first), others @ ..] = &group[..] else { continue };
            text += &describe(first, Some(path));
            for (other_path, other) in others.iter().take(MOST_ECHOES) {
                let place = at(Some(*other_path).filter(|it| it != path), other.place());
                text += &format!("    De même, {} : {}\n", place.bold(), gist(other));
            }
            text += &more(others.len().saturating_sub(MOST_ECHOES));
        }
        text
    }

    fn doubts(&self) -> String {
        let differing = self.having(Verdict::Unverified).filter(|(_, it)| it.context.differs);
        let groups = grouped(differing, |(path, finding)| (path, &finding.context.cause));
        let entries = groups.into_iter().map(|group| {
            let (path, first) = group[0];
            let reason = shortened(first.reason.as_deref().unwrap_or_default());
            format!("{}, {reason}\n    {}\n", heading(path, first, group.len()), gist(first))
        });
        entries.collect()
    }

    fn unverified(&self) -> String {
        let silent = self.having(Verdict::Unverified).filter(|(_, it)| !it.context.differs);
        let groups = grouped(silent, |(path, finding)| {
            (path, finding.context.cause.as_ref().map(Cause::kind))
        });
        let lines = groups.into_iter().map(|group| {
            let (path, first) = group[0];
            let causes: IndexSet<&Cause> =
                group.iter().filter_map(|(_, it)| it.context.cause.as_ref()).collect();
            let cause = match causes.first() {
                Some(cause) if causes.len() > 1 => {
                    let names = causes.iter().filter_map(|it| it.name()).take(MOST_NAMES);
                    let etc = if causes.len() > MOST_NAMES { "…" } else { "" };
                    format!("{} : {}{etc}", cause.kind(), names.collect::<Vec<_>>().join(", "))
                }
                cause => cause.map(ToString::to_string).unwrap_or_default(),
            };
            format!("{}, {}\n", heading(path, first, group.len()), shortened(&cause))
        });
        lines.collect()
    }

    fn summary(&self, layout: Layout) -> String {
        let tally = self.tally();
        let total = match self.pages.iter().filter(|page| !page.findings.is_empty()).count() {
            0 if self.pages.is_empty() && self.unreadable > 0 => return String::new(),
            0 => "Aucun exemple trouvé : un exemple commence par >>>.".to_owned(),
            1 => tally.to_string(),
            documents => format!("{documents} fichiers : {tally}"),
        };
        let details =
            if layout == Layout::Details { self.each_passed_over() } else { String::new() };
        format!("{details}{}{total}\n", self.passed_over())
    }

    /// The prompts and the documents that got no verdict.
    pub fn passed_over(&self) -> String {
        let mut prompts = BTreeMap::new();
        for unread in self.pages.iter().flat_map(|page| &page.unread) {
            *prompts.entry(unread.cause).or_insert(0) += unread.prompts;
        }
        let prompts = prompts
            .into_iter()
            .map(|(cause, n)| format!("{} {cause}", count(n, "invite", "invites")));
        let empty = self.pages.iter().filter(|page| page.findings.is_empty()).count();
        let formats: BTreeSet<_> =
            self.foreign.iter().filter_map(|it| it.extension()?.to_str()).collect();
        let formats = format!("d'un autre format ({})", Vec::from_iter(formats).join(", "));
        let is_alone =
            self.pages.len() + self.unreadable + self.foreign.len() == 1 && self.foreign.is_empty();
        let documents = [
            (empty, "sans exemple"),
            (self.unreadable, "en erreur"),
            (self.foreign.len(), &formats),
        ];
        let documents = documents.into_iter().filter(|&(n, _)| n > 0 && !is_alone);
        let documents =
            documents.map(|(n, why)| format!("{} {why}", count(n, "document", "documents")));
        let parts: Vec<String> = prompts.chain(documents).collect();
        if parts.is_empty() {
            String::new()
        } else {
            format!("Sans verdict : {}.\n", parts.join(" ; "))
        }
    }

    fn each_passed_over(&self) -> String {
        let mut text = String::new();
        for Page { path, findings, unread } in &self.pages {
            for unread in unread {
                let prompts = count(unread.prompts, "invite", "invites");
                text += &format!("{} : {prompts} {}\n", at(Some(path), unread.place), unread.cause);
            }
            if findings.is_empty() && self.pages.len() > 1 {
                text += &format!("{} : aucun exemple\n", file_name(path));
            }
        }
        text.extend(
            self.foreign.iter().map(|it| format!("{} : ce format n'est pas lu\n", file_name(it))),
        );
        text
    }
}

/// « a.md:3 : 12 non vérifiés »
fn heading(path: &Path, first: &Finding, size: usize) -> String {
    let (one, several) = labels(first.verdict);
    let label = if size == 1 { one.to_owned() } else { format!("{size} {several}") };
    format!("{} : {}", at(Some(path), first.place()).bold(), paint(first.verdict, &label))
}

fn more(hidden: usize) -> String {
    if hidden == 0 {
        return String::new();
    }
    format!("    … et {} (voir --details)\n", count(hidden, "autre", "autres"))
}

/// The groups come in the order of their first items.
fn grouped<T: Clone, K: Eq + Hash>(
    items: impl IntoIterator<Item = T>,
    key: impl Fn(T) -> K,
) -> Vec<Vec<T>> {
    let mut groups: IndexMap<K, Vec<T>> = IndexMap::new();
    for item in items {
        groups.entry(key(item.clone())).or_default().push(item);
    }
    groups.into_values().collect()
}
