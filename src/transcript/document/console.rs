//! What a copy of a real console holds besides prompts and outputs.

use super::line::Line;
use super::nesting::Nesting;
use super::prompt::prompt_of;
use crate::transcript::words::first_word;

/// What the page's code has shown that it can print, so far.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Habits {
    omits_line_ends: bool,
    prints_chevrons: bool,
    /// `enregistrer` wrote it: it has no slip, and all that follows an entry is its output.
    pub is_verbatim: bool,
}

impl Habits {
    pub fn note(&mut self, lines: &[Line]) {
        for line in lines {
            self.is_verbatim |= line.number == 1 && is_seeding(line.body);
            let has_any = |marks: &[&str]| marks.iter().any(|mark| line.body.contains(mark));
            self.omits_line_ends |= has_any(&["end=", "end =", "stdout.write("]);
            let chevrons = line.body.trim_start_matches('>').split_once(">>");
            self.prints_chevrons |= chevrons.is_some_and(|(before, _)| {
                Nesting::ends_in_string(before) && !before.trim_end().ends_with("\"\"\"")
            });
        }
    }

    /// Gives a line of its own to a prompt that follows an output, as in `fin>>>`, and marks the
    /// lines on which a mistyped prompt counts. Outside a fence, a blank line ends the session.
    pub fn untangle<'a>(self, lines: &[Line<'a>], is_fenced: bool) -> Vec<Line<'a>> {
        let mut untangled = Vec::with_capacity(lines.len());
        let mut prompted = lines.iter().find(|line| is_fenced && line.prompt().is_some()).copied();
        for &line in lines {
            if line.prompt().is_some() {
                prompted = Some(line);
            } else if line.is_blank() && !is_fenced {
                prompted = None;
            }
            let Some(base) = prompted.filter(|_| !self.prints_chevrons && !self.is_verbatim) else {
                untangled.push(line);
                continue;
            };
            match glued_prompt(line.body).filter(|_| self.omits_line_ends) {
                Some(at) => {
                    let mut prompt = base;
                    (prompt.number, prompt.body, prompt.end) =
                        (line.number, &line.body[at..], line.end);
                    untangled.extend([line.truncated(at), prompt]);
                }
                None => {
                    let mut line = line;
                    line.is_in_session = true;
                    untangled.push(line);
                }
            }
        }
        untangled
    }
}

/// The first line of every saved session.
fn is_seeding(line: &str) -> bool {
    line.strip_prefix(">>> graine ").is_some_and(|seed| seed.trim_end().parse::<u64>().is_ok())
}

fn glued_prompt(line: &str) -> Option<usize> {
    let (output, code) = line.split_once(">>>")?;
    let is_glued = prompt_of(line).is_none()
        && !output.is_empty()
        && !output.starts_with("... ")
        && !output.contains(['`', '#'])
        && (code.is_empty() || code.starts_with(' '));
    is_glued.then_some(output.len())
}

/// Whether the system's shell, or an interpreter that starts, wrote this line.
pub(super) fn is_outside_python(line: &str) -> bool {
    shell_command(line).is_some() || is_banner(line)
}

/// Whether the next prompt is that of a new interpreter.
pub(super) fn starts_python(line: &str) -> bool {
    let is_python = |command: &str| {
        let name = command.trim_end().trim_end_matches(|c: char| c.is_ascii_digit() || c == '.');
        matches!(name, "python" | "py" | "ipython")
    };
    is_banner(line) || shell_command(line).is_some_and(is_python)
}

pub(super) fn leaves_python(code: &str) -> bool {
    let call = code.strip_prefix("sys.").unwrap_or(code);
    matches!(first_word(call), "exit" | "quit") && call[4..].starts_with('(')
}

fn is_banner(line: &str) -> bool {
    let has_version = line.starts_with("Python 2.") || line.starts_with("Python 3.");
    has_version && line.contains([',', '|', '/', '\\']) && line.contains('(')
        || line.starts_with('=') && line.contains(" RESTART")
        || line.starts_with("*** Remote Interpreter Reinitialized")
        || line.starts_with("*** Console de processus distant Réinitialisée")
}

/// What follows `$`, `moi@pc:~$` or `C:\Users>`.
fn shell_command(line: &str) -> Option<&str> {
    if let Some(command) = line.strip_prefix("$ ") {
        return command
            .starts_with(|c: char| c.is_ascii_lowercase() || c == '.')
            .then_some(command);
    }
    let line = line.strip_prefix("PS ").unwrap_or(line);
    let is_windows = line.get(1..3) == Some(":\\");
    let (place, command) = line.split_once(if is_windows { '>' } else { '$' })?;
    let is_unix = place.contains('@') && place.contains([':', '~']) && !place.contains(['\'', '"']);
    (is_windows || is_unix).then(|| command.trim_start())
}
