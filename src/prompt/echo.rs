//! Values as the prompt shows them to a person. A script and a transcript get the plain `repr`.

use colored::Colorize;

use super::front::front;
use crate::shell::native::{Caller, Result, Value, with_caller};
use crate::shell::{Shell, Stream};

/// A value is shown whole up to about a screen and a half.
const MOST_CHARACTERS: usize = 3000;
const MOST_LINES: usize = 60;
/// What is kept at each end of one that is larger.
const KEPT_CHARACTERS: usize = 320;
const KEPT_LINES: usize = 8;

pub fn echo_for_a_person(shell: &mut Shell) {
    shell.set_echo(with_caller!(echo));
}

fn echo(caller: &mut Caller, value: Value) -> Result<()> {
    let text = caller.repr(value)?;
    let shown = match caller.type_name(value) {
        kind @ ("Pile" | "File") if text.is_empty() => {
            Some(aside(&format!("({} vide)", kind.to_lowercase())))
        }
        _ => abridged(&text),
    };
    // The host makes the swap, so that a doctest or `enregistrer` still gets the real text.
    front(caller).tap().substitute = shown.map(|shown| shown + "\n");
    let written = caller.write(Stream::Output, &(text + "\n"));
    front(caller).tap().substitute = None;
    written?;
    let style = front(caller).style(Stream::Error);
    match caller.uncalled_hint(value, style) {
        Some(hint) => caller.write(Stream::Error, &hint),
        None => Ok(()),
    }
}

pub fn aside(text: &str) -> String {
    text.bright_black().to_string()
}

fn abridged(text: &str) -> Option<String> {
    let (characters, lines) = (text.chars().count(), text.lines().count());
    if characters <= MOST_CHARACTERS && lines <= MOST_LINES {
        return None;
    }
    let nth_newline = text.match_indices('\n').nth(KEPT_LINES - 1).map(|(at, _)| at);
    let head = &text[..text.char_indices().nth(KEPT_CHARACTERS).map_or(text.len(), |(at, _)| at)];
    let head = nth_newline.and_then(|end| head.get(..end)).unwrap_or(head);
    let tail = &text[text.char_indices().nth_back(KEPT_CHARACTERS).map_or(0, |(at, _)| at)..];
    let tail =
        tail.rmatch_indices('\n').nth(KEPT_LINES - 1).map_or(tail, |(at, _)| &tail[at + 1..]);
    // Half a number would read as another number.
    let (head, tail) = match lines {
        1 => (
            head.rsplit_once(' ').map_or(head, |(whole, _)| whole),
            tail.split_once(' ').map_or(tail, |(_, whole)| whole),
        ),
        _ => (head, tail),
    };
    let size = if lines > MOST_LINES {
        format!("{lines} lignes")
    } else {
        format!("{characters} caractères")
    };
    Some(format!(
        "{head}\n{}\n{tail}",
        aside(&format!("… {size} en tout : print(_) les affiche …"))
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_very_large_values_are_abridged_and_both_ends_stay() {
        let numbers =
            |count: u32, gap| (0..count).map(|n| n.to_string()).collect::<Vec<_>>().join(gap);
        assert_eq!(abridged(&numbers(500, ", ")), None);
        assert_eq!(abridged(&numbers(60, "\n")), None);
        for text in [numbers(61, "\n"), numbers(9000, ", "), "é".repeat(4000)] {
            let short = abridged(&text).unwrap();
            let (head, tail) = (short.lines().next().unwrap(), short.lines().last().unwrap());
            assert!(text.starts_with(head) && text.ends_with(tail), "{short}");
            assert!(short.lines().count() < 20 && short.chars().count() < 800, "{short}");
        }
    }
}
