//! Puts edits into a text, and reads the text back to see that they did nothing else.

use std::collections::BTreeMap;
use std::ops::Range;

use crate::transcript::correction::{Edit, Refusal};
use crate::transcript::document::{Block, Document, Format, notebook};
use crate::transcript::example::{Example, Writing};

/// The text with the `edits` that read back well, and what it reads as, if one does at least. The
/// others go to `refusals`.
pub(super) fn apply(
    text: &str,
    document: &Document,
    edits: &mut BTreeMap<usize, Edit>,
    refusals: &mut BTreeMap<usize, Refusal>,
) -> Option<(String, Document)> {
    let mut changes = changes(text, document, edits, refusals);
    loop {
        edits.retain(|rank, _| changes.contains_key(rank));
        if changes.is_empty() {
            return None;
        }
        let spliced = splice(text, &changes);
        let reread = Document::parse(&spliced, document.format).ok();
        let suspects = match reread {
            Some(reread) => match misread(document, &reread, edits) {
                ranks if ranks.is_empty() => return Some((spliced, reread)),
                ranks => ranks,
            },
            None => vec![usize::MAX],
        };
        // An example is misread through its own edit, or else through the last one before it.
        let culprit = |rank| changes.range(..=rank).next_back().or(changes.first_key_value());
        let culprits: Vec<usize> =
            suspects.into_iter().filter_map(culprit).map(|it| *it.0).collect();
        for rank in culprits {
            changes.remove(&rank);
            refusals.insert(rank, Refusal::NotReadBack);
        }
    }
}

/// What takes the place of some bytes of the file.
struct Change {
    range: Range<usize>,
    text: String,
}

fn changes(
    text: &str,
    document: &Document,
    edits: &BTreeMap<usize, Edit>,
    refusals: &mut BTreeMap<usize, Refusal>,
) -> BTreeMap<usize, Change> {
    let is_notebook = document.format == Format::Notebook;
    let mut cells = notebook::sources(if is_notebook { text } else { "" }).zip(1..).peekable();
    let mut changes = BTreeMap::new();
    for (rank, example) in document.examples().enumerate() {
        let Some(edit) = edits.get(&rank) else { continue };
        while cells.next_if(|(_, number)| Some(*number) < example.place.cell).is_some() {}
        let cell = cells.peek().and_then(|(source, _)| source.as_ref());
        match change(text, cell, example, edit) {
            Ok(change) => _ = changes.insert(rank, change),
            Err(refusal) => _ = refusals.insert(rank, refusal),
        }
    }
    changes
}

/// It runs from the end of the line before the old output to the end of its last line.
fn change(
    text: &str,
    cell: Option<&notebook::Source>,
    example: &Example,
    edit: &Edit,
) -> Result<Change, Refusal> {
    let end_before = |index: usize| {
        let end = index.checked_sub(1).map_or(example.end, |last| example.following[last].end);
        let end = cell.map_or(Some(end), |cell| cell.locate(end));
        end.filter(|&end| text.is_char_boundary(end)).ok_or(Refusal::NotReadBack)
    };
    let range = end_before(edit.replaced.start)?..end_before(edit.replaced.end)?;
    let old = text.get(range.clone()).ok_or(Refusal::NotReadBack)?;
    let is_plain = |text: &str| {
        text.chars().all(|c| c.is_alphanumeric() || c.is_whitespace() || "[](),.:'-_=".contains(c))
    };
    if example.writing != Writing::Verbatim
        && !(is_plain(old) && edit.new.iter().all(|it| is_plain(it)))
    {
        return Err(Refusal::Markup);
    }
    let lines = |end: &str| edit.written.iter().flat_map(|line| [end, line]).collect::<String>();
    let text =
        cell.map_or_else(|| lines(line_end_near(text, range.start)), |it| it.escape(&lines("\n")));
    if text == old { Err(Refusal::NotReadBack) } else { Ok(Change { range, text }) }
}

fn splice(text: &str, changes: &BTreeMap<usize, Change>) -> String {
    let mut spliced = String::with_capacity(text.len());
    let mut copied = 0;
    for change in changes.values() {
        spliced.extend([text.get(copied..change.range.start).unwrap_or_default(), &change.text]);
        copied = change.range.end;
    }
    spliced + &text[copied..]
}

/// The ranks of the examples that do not read as they should. Past one that has changed its code,
/// nothing can be told.
fn misread(before: &Document, after: &Document, edits: &BTreeMap<usize, Edit>) -> Vec<usize> {
    let mut ranks = Vec::new();
    let mut rereads = after.examples();
    for (rank, example) in before.examples().enumerate() {
        let Some(reread) = rereads.next().filter(|reread| reread.code == example.code) else {
            // Unless the example before has already shown why.
            ranks.extend(
                (ranks.last() != rank.checked_sub(1).as_ref() || rank == 0).then_some(rank),
            );
            return ranks;
        };
        let texts =
            |example: &'_ Example| example.following.iter().map(|it| it.text.clone()).collect();
        let mut expected: Vec<String> = texts(example);
        if let Some(edit) = edits.get(&rank) {
            expected.splice(edit.replaced.clone(), edit.new.iter().cloned());
        }
        if texts(reread) != expected || reread.setting != example.setting {
            ranks.push(rank);
        }
    }
    if ranks.is_empty() && (rereads.next().is_some() || outline(before) != outline(after)) {
        ranks.push(usize::MAX);
    }
    ranks
}

/// The code and the includes of a page. Code whose docstrings have examples counts as empty.
fn outline(document: &Document) -> Vec<&str> {
    let parts = document.blocks().iter().filter_map(|block| match block {
        Block::Code(code) => Some(if code.code.contains(">>>") || code.code.contains("In [") {
            ""
        } else {
            &code.code
        }),
        Block::Include(include) => Some(&include.target),
        Block::Heading(_) | Block::Prose(_) | Block::Session(_) => None,
    });
    parts.collect()
}

/// The end of the line at `offset`, or of the one before if it is the last.
fn line_end_near(text: &str, offset: usize) -> &'static str {
    let (before, after) = text.split_at(offset);
    let at = after.find(['\r', '\n']).map(|at| offset + at).or_else(|| before.rfind(['\r', '\n']));
    match at {
        Some(at) if text[at..].starts_with("\r\n") || text[..=at].ends_with("\r\n") => "\r\n",
        Some(at) if text[at..].starts_with('\r') => "\r",
        _ => "\n",
    }
}
