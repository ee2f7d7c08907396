//! A draft's form in rustyline's buffer.
//!
//! rustyline has no continuation prompt. So each line after the first starts, in its buffer, with a
//! gutter of four spaces, which the painter shows as `... ` and the key bindings step over.

use crate::prompt::Draft;
use crate::shell::indent;

pub const GUTTER: &str = "    ";

pub fn draft_of(buffer: &str, position: usize) -> Draft {
    let cursor = remove_gutters(&buffer[..position]).len();
    Draft { text: remove_gutters(buffer), cursor, auto_indented: false }
}

pub fn add_gutters(code: &str) -> String {
    code.replace('\n', &format!("\n{GUTTER}"))
}

/// Copes with a gutter that some rare editing command has eaten into.
pub fn remove_gutters(buffer: &str) -> String {
    let mut lines = buffer.split('\n');
    let mut code = lines.next().unwrap_or_default().to_owned();
    for line in lines {
        code.push('\n');
        code.push_str(&line[indent::width(line).min(GUTTER.len())..]);
    }
    code
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn gutters_come_and_go_without_moving_the_cursor() {
        let code = "if é:\n    a\n\nb";
        for (cursor, _) in code.char_indices() {
            let position = add_gutters(&code[..cursor]).len();
            let draft = draft_of(&add_gutters(code), position);
            assert_eq!((draft.text.as_str(), draft.cursor), (code, cursor));
        }
    }
}
