//! Turns stretches of prose and of code, whatever their format, into examples and definitions.

use super::cues::{self, Cue};
use super::line::Line;
use super::nesting::Nesting;
use super::prompt::{self, Prompt, first_word, prompt_of};
use super::{Block, Step};
use crate::transcript::example::{Directives, Example, Following, Setting};

/// What a fence's label says about its content.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Language {
    Python,
    /// No label: it may be Python, pseudo-code or a program's output.
    Unknown,
    /// What a terminal shows: only its prompts count.
    Console,
    Other,
}

impl Language {
    pub fn from_label(label: &str) -> Self {
        let label = label.to_ascii_lowercase();
        match label.trim_end_matches(|c: char| c.is_ascii_digit()) {
            "" => Self::Unknown,
            "py" | "pycon" | "pyodide" | "ipython" | "doctest" | "code-cell" => Self::Python,
            "console" | "text" | "txt" | "plain" | "plaintext" | "none" => Self::Console,
            label if label.starts_with("python") => Self::Python,
            _ => Self::Other,
        }
    }
}

#[derive(Default)]
pub(super) struct Steps {
    pub steps: Vec<Step>,
    pub cues: Vec<(usize, Cue)>,
    /// The notebook cell being read.
    pub cell: Option<usize>,
    /// What the program being read asks of doctest, for all its docstrings.
    directives: Directives,
}

impl Steps {
    /// Text in which examples, and now and then a function, stand between sentences.
    pub fn prose(&mut self, mut lines: &[Line]) {
        while let Some(first) = lines.first() {
            let taken = if let Some(prompt) = prompt_of(first.body) {
                let length = self.example(prompt, lines, Setting::Prose);
                // Past a blank line, what may be output is far more often prose.
                lines[..length]
                    .iter()
                    .skip_while(|line| !line.is_blank())
                    .for_each(|line| self.sentence(line.body));
                length
            } else if let Some(length) = definition_length(lines) {
                self.program(&lines[..length], Language::Unknown);
                length
            } else {
                self.sentence(first.body);
                1
            };
            lines = &lines[taken..];
        }
    }

    pub fn sentence(&mut self, line: &str) {
        self.cues.extend(cues::of_prose(line).map(|cue| (self.steps.len(), cue)));
    }

    /// The inside of a fence: a program, a session, or a program and then a session.
    pub fn fence(&mut self, mut lines: &[Line], language: Language) {
        if language == Language::Other
            || language == Language::Unknown && lines.iter().any(is_javascript_entry)
        {
            return;
        }
        while let Some(first) = lines.first() {
            let taken = match prompt_of(first.body) {
                // A command's report has sentences between its examples.
                Some(prompt) if language == Language::Console => {
                    self.example(prompt, lines, Setting::Prose)
                }
                Some(prompt) => self.example(prompt, lines, Setting::Fence),
                None => {
                    let length = program_length(lines, language);
                    self.program(&lines[..length], language);
                    length
                }
            };
            lines = &lines[taken..];
        }
    }

    /// Code without prompts, then the examples of its docstrings.
    pub fn program(&mut self, lines: &[Line], language: Language) {
        let Some(start) =
            lines.iter().position(|line| !line.is_blank() && !line.body.starts_with('#'))
        else {
            return;
        };
        let errors = lines
            .iter()
            .filter(|line| line.body.contains(':'))
            .flat_map(|line| cues::errors(first_word(line.body)));
        self.cues.extend(errors.map(|cue| (self.steps.len(), cue)));
        if language == Language::Console {
            return;
        }
        let lines = &lines[start..];
        // Python refuses a mixture of tabs and spaces that a page displays as it is meant.
        let has_tabs = lines.iter().any(|line| line.margin.contains('\t'));
        let mixes_tabs = has_tabs && lines.iter().any(|line| line.margin.contains("  "));
        let dedent = |line: &Line| {
            if mixes_tabs { line.dedented(lines[0].indent()) } else { line.relative_to(&lines[0]) }
        };
        let code = lines.iter().map(|line| dedent(line) + "\n").collect();
        let is_labelled = language == Language::Python;
        self.steps.push(Step::Definitions(Block {
            cell: self.cell,
            line: lines[0].number,
            code,
            is_labelled,
        }));
        if lines.iter().any(|line| line.body.contains(">>>")) {
            let options = lines.iter().filter(|line| line.body.contains("optionflags"));
            self.directives = options
                .flat_map(|line| cues::words(line.body))
                .fold(Directives::default(), Directives::with);
            self.docstrings(lines);
            self.directives = Directives::default();
        }
    }

    fn docstrings(&mut self, lines: &[Line]) {
        let mut nesting = Nesting::default();
        let mut open: Option<(Setting, Vec<Line>)> = None;
        for &line in lines {
            let opening = docstring_opening(line.body).filter(|_| !nesting.in_long_string());
            let closing = nesting.feed(line.body);
            let mut inside = closing.map_or(line, |length| line.truncated(length));
            if let Some((setting, length)) = opening {
                inside.body = inside.body[length..].trim_start();
                open = Some((setting, Vec::new()));
            }
            if let Some((_, docstring)) = &mut open {
                docstring.push(inside);
            }
            if let Some((setting, docstring)) = open.take_if(|_| closing.is_some()) {
                self.docstring(&docstring, setting);
            }
        }
    }

    fn docstring(&mut self, mut lines: &[Line], setting: Setting) {
        while let Some(first) = lines.first() {
            lines = &lines
                [prompt_of(first.body).map_or(1, |prompt| self.example(prompt, lines, setting))..];
        }
    }

    /// Reads the example that opens `lines`, and returns how many of them it may own.
    fn example(&mut self, prompt: Prompt, lines: &[Line], setting: Setting) -> usize {
        let code = prompt::read_code(prompt, lines, setting);
        let (input, rest) = lines.split_at(code.len());
        let rest = &rest[..output_length(&input[0], rest, setting)];
        if code.iter().any(|line| !line.trim().is_empty() && !line.trim_start().starts_with('#')) {
            let code = setting.unescape(code.join("\n").trim_end().to_owned());
            let last = input[input.len() - 1];
            self.steps.push(Step::Example(Example {
                cell: self.cell,
                line: input[0].number,
                directives: self.directives.with_those_of(&code),
                is_block: prompt::is_compound(&code),
                code,
                setting,
                margin: input[0].margin.replace('\x0c', ""),
                number: prompt.number.map(str::to_owned),
                last_line: last.number,
                end: last.end,
                following: following(prompt, &input[0], rest, setting),
            }));
        }
        input.len() + rest.len()
    }
}

/// Firefox's console has had the same prompt as Python's.
fn is_javascript_entry(line: &Line) -> bool {
    let words: Vec<&str> = line.body.split_whitespace().take(4).collect();
    matches!(words[..], [">>>", "let" | "const" | "var", _, "="])
}

fn following(prompt: Prompt, base: &Line, lines: &[Line], setting: Setting) -> Vec<Following> {
    let lines = lines.iter().filter_map(|line| {
        match prompt.number.and(prompt::numbered(line.body, "Out")) {
            Some((_, value)) if value.trim().is_empty() => None,
            Some((_, value)) => Some((line, value.trim_start().to_owned())),
            None => Some((line, line.relative_to(base))),
        }
    });
    lines
        .map(|(line, mut text)| {
            text.truncate(if line.is_blank() { 0 } else { text.trim_end().len() });
            Following { text: setting.unescape(text), number: line.number, end: line.end }
        })
        .collect()
}

/// How many of `lines` may be the output of the example whose prompt is on `base`.
fn output_length(base: &Line, lines: &[Line], setting: Setting) -> usize {
    let ends_output = |index: usize| {
        let line = &lines[index];
        let after_blank = index > 0 && lines[index - 1].is_blank();
        let outdented = index > 0 && !line.is_blank() && line.indent() < base.indent();
        prompt_of(line.body).is_some()
            || after_blank && definition_length(&lines[index..]).is_some()
            || match setting {
                Setting::Fence => after_blank && prompt::is_import(line.body),
                Setting::Prose => outdented,
                Setting::Docstring { .. } => {
                    outdented || is_field(line.body) || line.body.trim_end() == "```"
                }
            }
    };
    (0..lines.len()).find(|&index| ends_output(index)).unwrap_or(lines.len())
}

/// Whether a docstring's line documents its function, as `:return:` and `@param` do.
fn is_field(line: &str) -> bool {
    const FIELDS: [&str; 8] =
        ["param", "params", "raise", "raises", "return", "returns", "rtype", "type"];
    line.strip_prefix([':', '@'])
        .is_some_and(|rest| FIELDS.contains(&first_word(rest.trim_start())))
}

/// How many lines come before the first prompt that is not in a string.
fn program_length(lines: &[Line], language: Language) -> usize {
    let mut nesting = Nesting::default();
    let before_prompt = lines.iter().take_while(|line| {
        let in_string = nesting.in_long_string() && language != Language::Console;
        nesting.feed(line.body);
        in_string || prompt_of(line.body).is_none()
    });
    before_prompt.count()
}

/// The length of the function or class that opens `lines`, if one does.
fn definition_length(lines: &[Line]) -> Option<usize> {
    let (header, rest) = lines.split_first()?;
    if !matches!(first_word(header.body), "def" | "class") {
        return None;
    }
    let mut nesting = Nesting::default();
    nesting.feed(header.body);
    let body = rest.iter().take_while(|line| line.is_blank() || line.indent() > header.indent());
    nesting.opens_block().then(|| 1 + body.count())
}

/// The kind of the docstring that starts `code`, and the length of its opening quotes.
fn docstring_opening(code: &str) -> Option<(Setting, usize)> {
    let quotes = code.strip_prefix(['r', 'R', 'u', 'U']).unwrap_or(code);
    let is_raw = code.starts_with(['r', 'R']);
    (quotes.starts_with("\"\"\"") || quotes.starts_with("'''"))
        .then_some((Setting::Docstring { is_raw }, code.len() - quotes.len() + 3))
}
