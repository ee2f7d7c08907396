//! Which lines below an example to replace, and by what.

mod prose;

use std::ops::Range;

use super::blank;
use super::compare::{BLANK_LINE, Comparison, TRACEBACK, is_literal};
use super::example::{Example, Following, Setting};
use crate::source::{EncodeError, Encoding};

/// Longer outputs are not for a page.
const MAX_LINES: usize = 1000;

/// How to write an example's real output into its page, or why that cannot be done.
#[derive(Clone, Debug)]
pub(super) struct Correction(Box<Result<Edit, Refusal>>);

#[derive(Clone, Debug)]
pub(super) struct Edit {
    /// Which of the lines that follow the example it replaces.
    pub replaced: Range<usize>,
    /// Those lines, and what they must read as afterwards.
    pub old: Vec<String>,
    pub new: Vec<String>,
    /// The new lines as they are written, each with its margin.
    pub written: Vec<String>,
}

/// Why an output is left as it is. It displays as French words to put after « non corrigé, ».
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub(super) enum Refusal {
    #[error("la vraie sortie est trop longue pour une page")]
    TooLong,
    #[error("la vraie sortie ne peut pas s'écrire telle quelle à cet endroit")]
    Unwritable,
    #[error("du balisage se mêle à cette sortie")]
    Markup,
    #[error("une fois corrigée, la page ne se relirait pas comme il faut")]
    NotReadBack,
    #[error(transparent)]
    Encoding(EncodeError),
}

impl Correction {
    /// `None` if the output is the pupil's to write.
    pub fn new(example: &Example, comparison: &Comparison) -> Option<Self> {
        (!is_left_to_the_pupil(example, comparison))
            .then(|| Self(Box::new(Edit::new(example, comparison))))
    }

    pub(super) fn edit(&self, encoding: Encoding) -> Result<Edit, Refusal> {
        let edit = (*self.0).clone()?;
        encoding.encode(&edit.written.concat()).map_err(Refusal::Encoding)?;
        Ok(edit)
    }
}

fn is_left_to_the_pupil(example: &Example, comparison: &Comparison) -> bool {
    let is_blank = |text: &str| blank::find(text).is_some_and(|it| !comparison.actual.contains(it));
    let shown = example.following[comparison.shown.clone()].iter().map(|line| line.text.trim());
    let mut shown = shown.filter(|text| !text.is_empty()).peekable();
    if shown.peek().is_none() {
        let comment = example.code.rsplit_once('#').map_or("", |(_, comment)| comment);
        return example.leaves_blank() || is_blank(comment) || comment.ends_with('?');
    }
    let says_nothing = |text: &str| text.starts_with('#') || matches!(text, "..." | "…");
    shown.clone().any(is_blank) || shown.all(says_nothing) && !comparison.actual.contains('#')
}

impl Edit {
    fn new(example: &Example, comparison: &Comparison) -> Result<Self, Refusal> {
        let real: Vec<&str> = comparison.actual.lines().collect();
        if real.len() > MAX_LINES {
            return Err(Refusal::TooLong);
        }
        if !can_be_written(&real, example.setting) {
            return Err(Refusal::Unwritable);
        }
        let replaced = replaced_lines(example, comparison, &real);
        let old = &example.following[replaced.clone()];
        let next = example.following[..comparison.shown.end].get(replaced.end);
        if old.iter().chain(next).any(|line| prose::has_markup(&line.text, &comparison.actual)) {
            return Err(Refusal::Markup);
        }
        let marks_blanks = matches!(example.setting, Setting::Docstring { .. })
            || old.iter().any(|line| line.text == BLANK_LINE);
        let lines = real
            .iter()
            .map(|&line| if line.is_empty() && marks_blanks { BLANK_LINE } else { line });
        let mut new: Vec<String> = lines.map(str::to_owned).collect();
        keep_remarks(old, &real, &mut new);
        // Without a blank line, the sentence that follows would still be read as output.
        if example.setting != Setting::Fence
            && next.is_some_and(|line| !line.text.is_empty() && !line.text.starts_with('#'))
        {
            new.push(String::new());
        }
        let label =
            example.number.as_ref().filter(|_| real.len() == 1 && !example.code.contains("print("));
        let written = new.iter().map(|line| match label {
            _ if line.is_empty() => example.margin.trim_end().to_owned(),
            Some(number) => {
                format!("{}Out[{number}]: {}", example.margin, example.setting.escape(line))
            }
            None => format!("{}{}", example.margin, example.setting.escape(line)),
        });
        let (old, written) =
            (old.iter().map(|line| line.text.clone()).collect(), written.collect());
        Ok(Self { replaced, old, new, written })
    }
}

/// Reading the page back shows what would mislead pupitre. These would mislead another tool.
fn can_be_written(real: &[&str], setting: Setting) -> bool {
    const MARKS: [&str; 6] = ["```", "~~~", "\\end{", "{%", "<!--", "</pre"];
    let is_docstring = matches!(setting, Setting::Docstring { .. });
    real.iter().enumerate().all(|(index, &line)| {
        let misleads_doctest = line.contains('\t')
            || line == TRACEBACK && index > 0
            || ["\"\"\"", "'''"].iter().any(|quotes| line.contains(quotes));
        !(is_docstring && misleads_doctest
            || MARKS.iter().any(|mark| line.contains(mark))
            || line.contains(|c: char| c.is_control() && c != '\t'))
    })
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
fn keep_remarks(old: &[Following], real: &[&str], new: &mut Vec<String>) {
    let last = real.len().checked_sub(1);
    for (index, line) in old.iter().enumerate() {
        let Some(remark) = remark(&line.text, real) else { continue };
        let place = if index + 1 == old.len() { last } else { last.map(|last| last.min(index)) };
        match place {
            Some(place) => new[place].push_str(remark),
            None => new.push(remark.trim_start().to_owned()),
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
