//! `--corriger`: writes real outputs into a document, and leaves every other byte as it is.
//!
//! No edit is trusted. The edited text is read again and must give the same examples with the new
//! lines in place; it is then checked again, and each edited example must be accepted. That goes on
//! until nothing is left to edit, so a second run changes nothing.

mod splice;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::io;
use std::path::Path;

use super::correction::{Edit, Refusal};
use super::document::{Document, Format, ReadError};
use super::example::{Example, Writing};
use super::finding::{Finding, Verdict};
use super::report;
use crate::platform::Platform;
use crate::source::{self, Decoded, Encoding};

/// What to do with the corrections.
pub(crate) enum Mode {
    Write,
    /// Writes nothing.
    Diff,
    /// Writes those that the user agrees to.
    Ask(Box<Question>),
}

/// Shows one correction to the user, and says whether they want it.
type Question = dyn Fn(&str) -> bool + Send + Sync;

/// Why a file is left as it is.
#[derive(Debug, thiserror::Error)]
pub(super) enum Failure {
    #[error("ce format ne se corrige pas ; corrigez à la main le document d'origine")]
    ReadOnlyFormat,
    #[error("le fichier a été modifié pendant la vérification ; relancez la commande")]
    Changed,
    #[error("{}", source::describe_io_error(.0))]
    Io(io::Error),
}

/// A document and what the checker says of it.
pub(super) struct Checked {
    pub document: Document,
    pub findings: Vec<Finding>,
}

pub(super) struct Corrected {
    /// The file as it now is.
    pub checked: Checked,
    /// Its text before and after, and how many outputs differ, if any does.
    pub changes: Option<(String, String, usize)>,
    /// With the line of each example.
    pub refusals: Vec<(usize, Refusal)>,
    pub failure: Option<Failure>,
}

pub(super) fn correct(
    platform: &dyn Platform,
    path: &Path,
    mode: &Mode,
    check: &dyn Fn(&Document) -> Vec<Finding>,
) -> Result<Corrected, ReadError> {
    let bytes = platform.read(path)?;
    let is_text = Format::of_binary(path, &bytes).is_none();
    let decoded =
        is_text.then(|| source::decode(&bytes)).transpose().map_err(source::ReadError::from)?;
    // Offsets must be those of the text with its own line ends.
    let document = match &decoded {
        Some(decoded) => Document::of_file(path, &decoded.text)?,
        None => Document::of_bytes(path, &bytes)?,
    };
    let before = Checked { findings: check(&document), document };
    let untouched =
        |checked, failure| Corrected { checked, changes: None, refusals: Vec::new(), failure };
    let first = before.document.examples().next();
    let is_writable = first.is_some_and(|example| example.writing != Writing::Never);
    let Some(Decoded { text, encoding }) = decoded.filter(|_| is_writable) else {
        let failure = first.map(|_| Failure::ReadOnlyFormat);
        return Ok(untouched(before, failure));
    };
    let corrector = Corrector { path, encoding, text: &text, before: &before, check };
    let mut draft = corrector.settle(BTreeSet::new());
    if let Mode::Ask(agrees) = mode {
        let declined = corrector.declined(&draft, agrees);
        if !declined.is_empty() {
            draft = corrector.settle(declined);
        }
    }
    let Draft { text: corrected, after, edits, refusals } = draft;
    let saved = match mode {
        _ if edits.is_empty() => Ok(false),
        Mode::Diff => Ok(false),
        Mode::Write | Mode::Ask(_) => {
            save(platform, path, &bytes, &corrected, encoding).map(|()| true)
        }
    };
    let checked = match (saved, after) {
        (Err(failure), _) => return Ok(untouched(before, Some(failure))),
        (Ok(true), Some(after)) => after,
        (Ok(_), _) => before,
    };
    let lines: Vec<usize> = checked.document.examples().map(|example| example.place.line).collect();
    let refusals = refusals.into_iter().map(|(rank, refusal)| (lines[rank], refusal)).collect();
    let changes = (!edits.is_empty()).then_some((text, corrected, edits.len()));
    Ok(Corrected { checked, changes, refusals, failure: None })
}

/// Replaces the file, if it still holds the `original` bytes.
fn save(
    platform: &dyn Platform,
    path: &Path,
    original: &[u8],
    text: &str,
    encoding: Encoding,
) -> Result<(), Failure> {
    let bytes = encoding.encode(text).map_err(|error| Failure::Io(io::Error::other(error)))?;
    if !platform.read(path).is_ok_and(|now| now == original) {
        return Err(Failure::Changed);
    }
    platform.save(path, &bytes).map_err(Failure::Io)
}

struct Corrector<'a> {
    path: &'a Path,
    encoding: Encoding,
    text: &'a str,
    before: &'a Checked,
    check: &'a dyn Fn(&Document) -> Vec<Finding>,
}

/// A corrected text. Examples are known by their ranks, which no edit changes.
struct Draft {
    text: String,
    /// `None` until there is an edit.
    after: Option<Checked>,
    edits: BTreeMap<usize, Edit>,
    refusals: BTreeMap<usize, Refusal>,
}

impl Corrector<'_> {
    /// Makes every edit that holds, but those of the examples that are `left_alone`.
    fn settle(&self, mut left_alone: BTreeSet<usize>) -> Draft {
        let mut failed = Vec::new();
        loop {
            let mut draft = self.draft(&left_alone);
            let findings = draft.after.as_ref().map(Checked::by_rank).unwrap_or_default();
            let is_accepted = |rank: usize| {
                findings[rank]
                    .is_some_and(|it| matches!(it.verdict, Verdict::Right | Verdict::Close))
            };
            let failing: Vec<usize> =
                draft.edits.keys().copied().filter(|&it| !is_accepted(it)).collect();
            if failing.is_empty() {
                draft.refusals.extend(failed.into_iter().map(|rank| (rank, Refusal::NotReadBack)));
                return draft;
            }
            left_alone.extend(&failing);
            failed.extend(failing);
        }
    }

    /// An edit can make a later example checkable, so it takes several passes.
    fn draft(&self, left_alone: &BTreeSet<usize>) -> Draft {
        let (edits, refusals) = Default::default();
        let mut draft = Draft { text: self.text.to_owned(), after: None, edits, refusals };
        loop {
            let checked = draft.after.as_ref().unwrap_or(self.before);
            let mut edits = BTreeMap::new();
            draft.refusals.clear();
            for (rank, finding) in checked.by_rank().into_iter().enumerate() {
                let is_open = !left_alone.contains(&rank) && !draft.edits.contains_key(&rank);
                let correction = finding.and_then(|it| it.correction.as_ref()).filter(|_| is_open);
                match correction.map(|correction| correction.edit(self.encoding)) {
                    Some(Ok(edit)) => _ = edits.insert(rank, edit),
                    Some(Err(refusal)) => _ = draft.refusals.insert(rank, refusal),
                    None => {}
                }
            }
            let spliced =
                splice::apply(&draft.text, &checked.document, &mut edits, &mut draft.refusals);
            let Some((text, document)) = spliced else { return draft };
            let document = document.at(self.path);
            draft.after = Some(Checked { findings: (self.check)(&document), document });
            draft.text = text;
            draft.edits.extend(edits);
        }
    }

    fn declined(&self, draft: &Draft, agrees: &Question) -> BTreeSet<usize> {
        let findings = self.before.by_rank();
        let is_agreed = |rank: usize| {
            findings[rank].zip(draft.edits.get(&rank)).is_some_and(|(finding, edit)| {
                let mut proposal = finding.clone();
                (proposal.expected, proposal.actual) = (edit.old.join("\n"), edit.new.join("\n"));
                agrees(&report::describe(&proposal, Some(self.path)))
            })
        };
        let declined: BTreeSet<usize> =
            draft.edits.keys().copied().filter(|&it| !is_agreed(it)).collect();
        if declined.is_empty() {
            return declined;
        }
        // Nor may an edit that was never proposed come up in the next draft.
        let unasked = (0..findings.len())
            .filter(|it| !draft.edits.contains_key(it) && !draft.refusals.contains_key(it));
        unasked.chain(declined).collect()
    }
}

impl Checked {
    /// The finding of each example. There are others, for assertions and saved cells.
    fn by_rank(&self) -> Vec<Option<&Finding>> {
        let by_place: HashMap<_, _> =
            self.findings.iter().map(|it| ((it.cell, it.line, &it.code), it)).collect();
        let finding =
            |it: &Example| by_place.get(&(it.place.cell, it.place.line, &it.code)).copied();
        self.document.examples().map(finding).collect()
    }
}
