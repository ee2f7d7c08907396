//! `--corriger`: writes real outputs into a document, and leaves every other byte as it is.

mod prose;

use std::ops::Range;

use super::compare::{BLANK_LINE, Comparison, is_literal};
use super::document::{Document, Format, notebook, prompt_of};
use super::example::{Example, Following, Setting, Writing};
use super::finding::Finding;
use crate::source::{EncodeError, Encoding};

/// Longer outputs are not for a page.
const MAX_LINES: usize = 1000;

/// Lines to put in the place of an example's output.
#[derive(Clone, Debug)]
pub(super) struct Correction {
    /// From the end of the line before the old output to the end of its last line.
    range: Range<usize>,
    /// Each with its margin.
    lines: Vec<String>,
}

impl Correction {
    /// `None` if the page would not read the output back as it is.
    pub fn new(example: &Example, comparison: &Comparison) -> Option<Self> {
        let real: Vec<&str> = comparison.actual.lines().collect();
        let starts_like_code =
            real.first().is_some_and(|line| line.trim_start().starts_with("... "));
        if real.len() > MAX_LINES
            || example.writing != Writing::Verbatim
            || starts_like_code
            || !real.iter().all(|line| can_be_written(line, example.setting))
        {
            return None;
        }
        let end_before = |index: usize| {
            index.checked_sub(1).map_or(example.end, |last| example.following[last].end)
        };
        let old = replaced_lines(example, comparison, &real);
        let marks_blanks = match example.setting {
            Setting::Docstring { .. } => true,
            _ => example.following[old.clone()].iter().any(|line| line.text == BLANK_LINE),
        };
        let label =
            example.number.as_ref().filter(|_| real.len() == 1 && !example.code.contains("print("));
        let lines = real.iter().map(|&line| match (line, label) {
            ("", _) if marks_blanks => format!("{}{BLANK_LINE}", example.margin),
            ("", _) => example.margin.trim_end().to_owned(),
            (_, Some(number)) => format!("{}Out[{number}]: {line}", example.margin),
            (_, None) => format!("{}{}", example.margin, example.setting.escape(line)),
        });
        let mut lines: Vec<String> = lines.collect();
        keep_remarks(&example.following[old.clone()], &real, &example.margin, &mut lines);
        // Without a blank line, the sentence that follows would still be read as output.
        let next = example.following[..comparison.shown.end].get(old.end);
        if example.setting != Setting::Fence
            && next.is_some_and(|line| !line.text.is_empty() && !line.text.starts_with('#'))
        {
            lines.push(example.margin.trim_end().to_owned());
        }
        Some(Self { range: end_before(old.start)..end_before(old.end), lines })
    }

    /// Why a file in this encoding cannot take it.
    pub fn refusal(&self, encoding: Encoding) -> Option<EncodeError> {
        encoding.encode(&self.lines.concat()).err()
    }
}

fn can_be_written(line: &str, setting: Setting) -> bool {
    let body = line.trim_start();
    let ends_block = match setting {
        Setting::Docstring { .. } => ["\"\"\"", "'''"].iter().any(|quotes| line.contains(quotes)),
        _ => body.starts_with("```") || body.starts_with("~~~") || line.contains("\\end{"),
    };
    !ends_block
        && prompt_of(line).is_none()
        && !line.contains(|c: char| c.is_control() && c != '\t')
}

/// The author's comment that ends `line`, with the spaces before it.
fn remark<'a>(line: &'a str, real: &[&str]) -> Option<&'a str> {
    let (before, comment) = line.split_once('#')?;
    let is_in_string = !is_literal(before) && before.contains(['\'', '"']);
    let is_remark = comment.contains(char::is_alphabetic)
        && !is_in_string
        && !real.iter().any(|line| line.contains('#'));
    is_remark.then(|| &line[before.trim_end().len()..])
}

/// Moves the comments of the `old` lines to the `new` ones, the last to the last.
fn keep_remarks(old: &[Following], real: &[&str], margin: &str, new: &mut Vec<String>) {
    let last = real.len().checked_sub(1);
    for (index, line) in old.iter().enumerate() {
        let Some(remark) = remark(&line.text, real) else { continue };
        let place = if index + 1 == old.len() { last } else { last.map(|last| last.min(index)) };
        match place {
            Some(place) => new[place].push_str(remark),
            None => new.push(format!("{margin}{}", remark.trim_start())),
        }
    }
}

/// The lines to overwrite. Remarks stay, and so does whatever looks unlike output.
fn replaced_lines(example: &Example, comparison: &Comparison, real: &[&str]) -> Range<usize> {
    let shown = comparison.shown.clone();
    let leading = example.following[shown.clone()]
        .iter()
        .take_while(|line| remark(&line.text, real) == Some(&line.text));
    let shown = shown.start + leading.count()..shown.end;
    let lines = &example.following[shown.clone()];
    let is_remark =
        |line: &Following| line.text.starts_with('#') && remark(&line.text, real).is_some();
    let lines = &lines[..lines.iter().position(is_remark).unwrap_or(lines.len())];
    let bare = lines.iter().map(|line| {
        let remark = remark(&line.text, real).unwrap_or_default();
        &line.text[..line.text.len() - remark.len()]
    });
    shown.start..shown.start + prose::output_length(&bare.collect::<Vec<_>>(), real)
}

/// The corrected text, and how many corrections it has. One that would be read back as code, as an
/// indented line below a block without dots would, is taken out of `findings`.
pub(super) fn rewrite(
    text: &str,
    encoding: Encoding,
    document: &Document,
    findings: &mut [Finding],
) -> (String, usize) {
    loop {
        let (rewritten, count) = splice(text, encoding, document, findings);
        let reread = Document::parse(&rewritten, document.format).ok().filter(|_| count > 0);
        let Some(reread) = reread else { return (text.to_owned(), 0) };
        let mut codes = reread.examples().map(|example| &example.code);
        let is_changed = |it: &Finding| it.context.has_prompt && codes.next() != Some(&it.code);
        let Some(changed) = findings.iter().position(is_changed) else {
            return (rewritten, count);
        };
        if findings[..=changed]
            .iter_mut()
            .rev()
            .find_map(|finding| finding.correction.take())
            .is_none()
        {
            return (text.to_owned(), 0);
        }
    }
}

/// Applies the corrections that the encoding can hold.
fn splice(
    text: &str,
    encoding: Encoding,
    document: &Document,
    findings: &[Finding],
) -> (String, usize) {
    let cells = if document.format == Format::Notebook {
        notebook::sources(text).collect()
    } else {
        Vec::new()
    };
    let mut rewritten = String::with_capacity(text.len());
    let mut copied = 0;
    let mut count = 0;
    for (finding, correction) in
        findings.iter().filter_map(|finding| Some((finding, finding.correction.as_ref()?)))
    {
        let Range { start, end } = correction.range;
        let lines = |line_end: &str| {
            correction.lines.iter().map(|line| [line_end, line].concat()).collect::<String>()
        };
        let (range, new) = match finding.cell.and_then(|number| cells.get(number - 1)?.as_ref()) {
            Some(cell) => {
                let Some((start, end)) = cell.locate(start).zip(cell.locate(end)) else { continue };
                (start..end, cell.escape(&lines("\n")))
            }
            None => (start..end, lines(line_end_near(text, start))),
        };
        if text[range.clone()] != new && correction.refusal(encoding).is_none() {
            rewritten.extend([&text[copied..range.start], &new]);
            copied = range.end;
            count += 1;
        }
    }
    (rewritten + &text[copied..], count)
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
