//! Splits a docstring by doctest's own rules, which forgive nothing.

use super::flags::Flags;
use super::notation::TRACEBACK;
use super::notation::directive_options;

const TAB_WIDTH: usize = 8;

#[derive(Debug, PartialEq, Eq)]
pub(super) struct Case {
    /// From 0, within the docstring.
    pub line: usize,
    pub source: String,
    pub want: String,
    pub flags: Flags,
}

/// A line that doctest refuses with a `ValueError`.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct Malformed {
    /// From 0, within the docstring.
    pub line: usize,
    pub fault: Fault,
    pub text: String,
}

#[derive(Debug, PartialEq, Eq)]
pub(super) enum Fault {
    NoBlankAfter(String),
    Indentation,
    Option,
}

impl Malformed {
    /// The error's message, up to the `repr` of `text` that ends it.
    pub fn message(&self, name: &str) -> String {
        let line = self.line + 1;
        match &self.fault {
            Fault::NoBlankAfter(prompt) => {
                format!("line {line} of the docstring for {name} lacks blank after {prompt}: ")
            }
            Fault::Indentation => format!(
                "line {line} of the docstring for {name} has inconsistent leading whitespace: "
            ),
            Fault::Option => {
                format!("line {line} of the doctest for {name} has an invalid option: ")
            }
        }
    }
}

impl Case {
    /// The exception line that the example wants, and what follows it.
    pub fn wanted_exception(&self) -> Option<&str> {
        let (header, mut rest) = self.want.split_once('\n')?;
        if header.trim_end() != TRACEBACK {
            return None;
        }
        while !rest.starts_with(|c: char| c.is_alphanumeric() || c == '_') {
            rest = rest.split_once('\n')?.1;
        }
        Some(rest)
    }
}

pub(super) fn parse(docstring: &str, flags: Flags) -> Result<Vec<Case>, Malformed> {
    let expanded: Vec<String> = docstring.split('\n').map(expand_tabs).collect();
    let margin = expanded
        .iter()
        .filter(|line| !line.trim().is_empty())
        .map(|line| indent(line))
        .min()
        .unwrap_or(0);
    let lines: Vec<&str> =
        expanded.iter().map(|line| line.get(margin..).unwrap_or_default()).collect();
    let opens = |line: &str, prompt: &str| line[indent(line)..].starts_with(prompt);
    let mut cases = Vec::new();
    let mut next = 0;
    while let Some(start) = (next..lines.len()).find(|&index| opens(lines[index], ">>>")) {
        let code_end =
            start + 1 + lines[start + 1..].iter().take_while(|line| opens(line, "...")).count();
        let is_output = |line: &&&str| indent(line) < line.len() && !opens(line, ">>>");
        next = code_end + lines[code_end..].iter().take_while(is_output).count();
        cases.extend(case(start, &lines[start..code_end], &lines[code_end..next], flags)?);
    }
    Ok(cases)
}

fn case(
    line: usize,
    code: &[&str],
    output: &[&str],
    flags: Flags,
) -> Result<Option<Case>, Malformed> {
    let margin = indent(code[0]);
    let refuse = |line, fault, text: &str| Malformed { line, fault, text: text.to_owned() };
    for (index, text) in code.iter().enumerate() {
        if text.as_bytes().get(margin + 3).is_some_and(|&byte| byte != b' ') {
            let prompt = String::from_utf8_lossy(&text.as_bytes()[margin..margin + 3]).into_owned();
            return Err(refuse(line + index, Fault::NoBlankAfter(prompt), text));
        }
    }
    // CPython counts continuation lines from the line of the prompt.
    if let Some(index) = code[1..].iter().position(|text| indent(text) != margin) {
        return Err(refuse(line + index, Fault::Indentation, code[index + 1]));
    }
    if let Some(index) = output.iter().position(|text| indent(text) < margin) {
        return Err(refuse(line + code.len() + index, Fault::Indentation, output[index]));
    }
    let joined = |lines: &[&str], skipped: usize| -> String {
        lines.iter().flat_map(|text| [text.get(skipped..).unwrap_or_default(), "\n"]).collect()
    };
    let mut source = joined(code, margin + 4);
    if source.ends_with("\n\n") {
        source.pop();
    }
    let flags = directive_options(&source).try_fold(flags, |flags, option| {
        flags.with(option).ok_or_else(|| refuse(line, Fault::Option, option))
    })?;
    let is_empty =
        code.len() == 1 && (source.trim().is_empty() || source.trim_start().starts_with('#'));
    Ok((!is_empty).then(|| Case { line, source, want: joined(output, margin), flags }))
}

fn indent(line: &str) -> usize {
    line.len() - line.trim_start_matches(' ').len()
}

fn expand_tabs(line: &str) -> String {
    let mut expanded = String::with_capacity(line.len());
    let mut column = 0;
    for c in line.chars() {
        let width = if c == '\t' { TAB_WIDTH - column % TAB_WIDTH } else { 1 };
        expanded.extend(std::iter::repeat_n(if c == '\t' { ' ' } else { c }, width));
        column += width;
    }
    expanded
}
