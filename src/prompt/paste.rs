//! Pasted text: telling a transcript from code, and fitting code to the place where it lands.

use super::Draft;
use super::typeahead::is_text;
use crate::shell::{Readiness, Shell, indent};
use crate::source::without_colours;
use crate::transcript;

/// Without the characters that a terminal would obey rather than show.
pub fn printable(text: &str) -> String {
    let mut text = without_colours(text);
    text.retain(|character| character == '\n' || is_text(character));
    text
}

/// Where the first `>>>` that opens a line stands, those inside a string apart.
pub fn first_prompt(text: &str) -> Option<usize> {
    let mut offset = 0;
    for (line, in_string) in indent::lines(text) {
        if !in_string && transcript::prompt_of(line).is_some() {
            return Some(offset);
        }
        offset += line.len();
    }
    None
}

/// Tells a line of a program from a word of prose or an answer, which may be valid Python too.
pub fn looks_like_code(text: &str) -> bool {
    text.contains(['(', '=']) || text.trim_end().ends_with(':') || {
        ["#", "import ", "from "].iter().any(|start| text.starts_with(start))
    }
}

pub fn with_spaces(code: &str) -> String {
    indent::reindent(code, |own| own)
}

/// Indented with spaces, from the margin: code is often copied from the middle of something.
pub fn from_margin(code: &str) -> String {
    let code = with_spaces(code);
    let margin = code.lines().find(|line| !line.trim().is_empty()).map_or(0, indent::width);
    indent::reindent(&code, |own| own.saturating_sub(margin))
}

/// Pastes `text` into `draft`, unless it is a transcript to play, which is returned.
pub fn receive(draft: &mut Draft, text: &str, shell: &Shell) -> Option<String> {
    let text = printable(text);
    if !draft.text.trim().is_empty() {
        insert(draft, &text);
    } else if is_transcript(&text) {
        return Some(text);
    } else {
        insert_entry(draft, &text, shell);
    }
    None
}

/// One line with its prompt is only a line of code, copied a little too wide.
pub fn is_transcript(text: &str) -> bool {
    text.trim().contains('\n') && first_prompt(text).is_some()
}

pub fn without_prompt(line: &str) -> &str {
    line.trim_start().strip_prefix(">>>").map_or(line, str::trim_start)
}

/// A paste that makes a whole entry is left so that one Enter runs it.
fn insert_entry(draft: &mut Draft, text: &str, shell: &Shell) {
    insert(draft, without_prompt(text));
    let code = draft.text.trim_end();
    match shell.readiness(code) {
        Readiness::Open => *draft = Draft::new(format!("{code}\n")),
        Readiness::Complete if draft.text.ends_with('\n') => *draft = Draft::new(code),
        _ => {}
    }
}

/// Inserts `text` at the cursor, so that its indentation and the draft's do not add up.
fn insert(draft: &mut Draft, text: &str) {
    if indent::in_string(&draft.text[..draft.cursor]) {
        draft.insert(text);
    } else if !draft.in_indentation() {
        let (first, rest) = text.split_at(text.find('\n').unwrap_or(text.len()));
        draft.insert(&format!("{first}{}", with_spaces(rest)));
    } else if draft.line().start == 0 {
        draft.replace_before(from_margin(text).trim_start_matches('\n'));
    } else {
        let brings_its_own = text.starts_with([' ', '\t']) || indent::is_clause(text);
        let margin = if brings_its_own { 0 } else { draft.before().len() };
        draft.replace_before(&indent::reindent(text, |own| own + margin));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn pasted(into: &str, text: &str) -> String {
        let mut draft = Draft::new(into);
        insert(&mut draft, text);
        draft.text
    }

    #[test]
    fn indentation_is_never_doubled() {
        assert_eq!(pasted("", "\n\tif a:\n\t\tb\n"), "if a:\n    b\n");
        assert_eq!(pasted("if a:\n    ", "    b\nelse:\n    c"), "if a:\n    b\nelse:\n    c");
        assert_eq!(pasted("if a:\n    ", "if b:\n\tc"), "if a:\n    if b:\n        c");
        assert_eq!(pasted("x = ", " [\n\t1]"), "x =  [\n    1]");
        assert_eq!(pasted("s = '''\n", "\ta"), "s = '''\n\ta");
    }

    #[test]
    fn a_prompt_inside_a_string_makes_no_transcript() {
        assert_eq!(first_prompt("def f():\n    '''\n    >>> f()\n    '''\nx = '>>> '\n"), None);
        assert_eq!(first_prompt("L'exemple\n>>> 1\n"), Some(10));
    }
}
