//! What Enter does: run the entry, or go on to another line, typed or already pasted.

use super::Draft;
use super::typeahead::Typeahead;
use crate::shell::{Readiness, Shell, indent};

#[derive(Debug, PartialEq, Eq)]
pub enum Next {
    Run,
    Edit,
}

/// Who indents the lines that wait behind Enter.
#[derive(PartialEq)]
enum Indenter {
    /// They were pasted with their indentation.
    Themselves,
    /// They were typed faster than the prompt could answer, counting on it.
    Prompt,
}

/// Applies Enter to `draft`, then as many waiting lines as belong to the same entry.
pub fn press(draft: &mut Draft, ahead: &Typeahead, readiness: impl Fn(&str) -> Readiness) -> Next {
    if draft.line().end < draft.text.len() {
        return press_inside(draft, readiness);
    }
    let moved_back = !draft.after().is_empty() && draft.line().start > 0;
    let mut indenter = if draft.auto_indented { Indenter::Prompt } else { Indenter::Themselves };
    loop {
        draft.cursor = draft.text.len();
        align_clause(draft);
        let upcoming = ahead.peek(Upcoming::of).filter(|_| indenter == Indenter::Themselves);
        // A pasted block goes on across its blank lines, and across its mistakes.
        if upcoming != Some(Upcoming::Continuation) || draft.text.trim().is_empty() {
            match readiness(&draft.text) {
                Readiness::Complete | Readiness::Invalid => return Next::Run,
                Readiness::Open if upcoming.is_some() || moved_back => return Next::Run,
                _ if upcoming.is_some() && indent::opens_block(&draft.text) => {
                    indenter = Indenter::Prompt;
                }
                _ => {}
            }
        }
        let Some(line) = ahead.take_line() else {
            draft.break_line();
            return Next::Edit;
        };
        let offered = match indenter {
            Indenter::Prompt if indent::opens_block(&draft.text) || !line.text.starts_with(' ') => {
                indent::after(&draft.text).saturating_sub(indent::width(&line.text))
            }
            _ => 0,
        };
        draft.insert(&format!("\n{}{}", " ".repeat(offered), line.text));
        if !line.entered {
            return Next::Edit;
        }
    }
}

/// Above the last line, Enter opens a line after a full one. Anywhere else it runs the block, which
/// is what follows a correction.
fn press_inside(draft: &mut Draft, readiness: impl Fn(&str) -> Readiness) -> Next {
    let line = draft.line();
    let is_blank = draft.text[line.clone()].trim().is_empty();
    let ends_line = !is_blank && draft.after().is_empty();
    if ends_line || readiness(&draft.text) == Readiness::NeedsMore {
        draft.break_line();
        return Next::Edit;
    }
    if is_blank && draft.auto_indented {
        draft.replace(line.start..line.end + 1, "");
    }
    Next::Run
}

/// On an empty last line, says how to get out of the `... ` prompt.
pub fn advice(draft: &Draft, shell: &Shell) -> Option<String> {
    let (_, last_line) = draft.text.rsplit_once('\n')?;
    if !last_line.trim().is_empty() {
        return None;
    }
    match indent::unclosed(&draft.text) {
        Some(opening) => Some(format!("il reste {opening} à fermer")),
        None if shell.readiness(&draft.text) == Readiness::Complete => {
            Some("Entrée pour exécuter".to_owned())
        }
        None => None,
    }
}

fn align_clause(draft: &mut Draft) {
    let line = draft.line();
    let own = indent::width(&draft.text[line.clone()]);
    if own > 0
        && indent::is_clause(&draft.text[line.start + own..])
        && let Some(width) = indent::of_clause(&draft.text)
    {
        draft.text.drain(line.start + width..line.start + own);
        draft.cursor = draft.text.len();
    }
}

/// The next waiting line that is neither blank nor a comment.
#[derive(Clone, Copy, PartialEq)]
enum Upcoming {
    Continuation,
    Statement,
}

impl Upcoming {
    fn of(keys: &str) -> Option<Self> {
        let is_code = |line: &&str| {
            line.trim_start().starts_with(|first: char| first != '#' && !first.is_control())
        };
        let line = keys.lines().find(is_code)?;
        let continues = line.starts_with([' ', '\t']) || indent::is_clause(line);
        Some(if continues { Self::Continuation } else { Self::Statement })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::product::usual_edition;

    /// The entries that `keys` run when they all come at once, then the draft that is left.
    fn entries(keys: &str) -> (Vec<String>, String) {
        let ahead = Typeahead::default();
        ahead.push(keys);
        let (shell, mut run) = (usual_edition().mute_shell(), Vec::new());
        let readiness = |code: &str| shell.readiness(code);
        while let Some(line) = ahead.take_line() {
            let mut draft = Draft::new(line.text);
            if !line.entered || press(&mut draft, &ahead, readiness) == Next::Edit {
                return (run, draft.text);
            }
            run.extend(Some(draft.text.trim_end().to_owned()).filter(|code| !code.is_empty()));
        }
        (run, String::new())
    }

    #[test]
    fn pasted_blocks_keep_their_blank_lines_and_their_indentation() {
        let class =
            "class A:\n    def f(self):\n        pass\n\n# note\n\n    def g(self):\n        pass";
        let choice = "if a:\n    b\n\nelse:\n    c";
        let table = "t = [\n1,\n\n2]";
        let decorated = "@d\ndef f():\n    '''a\n\nb'''";
        let blocks = [class, "x = 1", choice, table, decorated, "f()"];
        for gap in ["\n", "\n\n", "\n\n\n"] {
            assert_eq!(entries(&(blocks.join(gap) + "\n")).0, blocks);
        }
    }

    #[test]
    fn a_mistake_does_not_set_the_rest_of_its_block_loose() {
        let block = "def f():\n    x = = 1\n    effacer()";
        assert_eq!(entries(&format!("{block}\ny\n")).0, [block, "y"]);
    }

    #[test]
    fn a_paste_that_ends_inside_a_block_waits_for_more() {
        assert_eq!(entries("a\nif a:\n    b\n"), (vec!["a".into()], "if a:\n    b\n    ".into()));
        assert_eq!(entries("if a:\n    b"), (vec![], "if a:\n    b".into()));
    }

    #[test]
    fn lines_typed_ahead_are_indented_like_any_others() {
        let (run, _) = entries("for a in b:\nif a:\nc\nelse:\nd\n\ne\n");
        assert_eq!(run, ["for a in b:\n    if a:\n        c\n    else:\n        d", "e"]);
    }
}
