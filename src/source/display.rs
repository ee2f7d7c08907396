//! Text made fit to be shown on a terminal.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

/// A piece of text, short enough to be quoted in a hint.
pub fn abridge(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    let kept: String = text.chars().take_while(|&c| c != '\n').take(MAX_CHARS).collect();
    if kept.len() < text.len() { kept + "…" } else { kept }
}

/// At most `chars` characters of `text`, none of which drives a terminal, then `…` if it is cut.
pub fn cut(text: &str, chars: usize) -> String {
    match text.char_indices().nth(chars) {
        Some((end, _)) => format!("{}…", escape_controls(&text[..end])),
        None => escape_controls(text).into_owned(),
    }
}

/// `0 ligne`, `1 ligne`, `2 lignes`.
pub fn count(number: usize, one: &str, several: &str) -> String {
    format!("{number} {}", if number > 1 { several } else { one })
}

/// Whether a terminal would obey `c` rather than show it. Line ends and tabs are harmless.
pub fn is_terminal_control(c: char) -> bool {
    let reorders_text = matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    reorders_text || c.is_control() && !matches!(c, '\n' | '\t')
}

/// Spells out the characters that would drive the terminal.
pub fn escape_controls(text: &str) -> Cow<'_, str> {
    if !text.contains(is_terminal_control) {
        return text.into();
    }
    let spell =
        |c: char| if is_terminal_control(c) { c.escape_default().to_string() } else { c.into() };
    text.chars().map(spell).collect()
}

/// Drops the ANSI sequences that set a colour or a style.
pub fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let command = part.trim_start_matches(|next: char| next.is_ascii_digit() || next == ';');
        plain.push_str(command.strip_prefix('m').unwrap_or(part));
    }
    plain
}

/// A report whose long lines are broken between words, if there is a terminal of so many
/// `columns`. The rest of a line hangs under its start, or under what follows a label such as
/// `Aide : `. Without a terminal each line stays whole, for scripts to find.
pub fn fit_to_width(report: &str, columns: Option<usize>) -> String {
    let Some(columns) = columns else { return report.to_owned() };
    let lines: Vec<_> = report.split('\n').map(|line| fit_line(line, columns)).collect();
    lines.join("\n")
}

fn fit_line(line: &str, columns: usize) -> String {
    const MAX_LABEL: usize = 10;
    if visible_width(line) <= columns {
        return line.to_owned();
    }
    let text = line.trim_start_matches(' ');
    let margin = &line[..line.len() - text.len()];
    let label = without_colours(text).split_once(" : ").map(|(label, _)| label.width());
    let hang =
        margin.len() + label.filter(|&label| label <= MAX_LABEL).map_or(2, |label| label + 3);
    let lines = fill(text, columns.saturating_sub(margin.len()), columns.saturating_sub(hang));
    margin.to_owned() + &lines.join(&format!("\n{}", " ".repeat(hang)))
}

/// French prose, in lines of at most `width` columns where its words allow.
pub fn wrap(text: &str, width: usize) -> Vec<String> {
    fill(text, width, width)
}

fn fill(text: &str, first_width: usize, width: usize) -> Vec<String> {
    let parts = unbreakable_parts(text);
    // A quotation that no line can hold is broken between its words after all.
    let parts = parts.iter().flat_map(|part| {
        part.splitn(if visible_width(part) > width { usize::MAX } else { 1 }, ' ')
    });
    let mut lines: Vec<String> = Vec::new();
    for part in parts {
        let room = if lines.len() == 1 { first_width } else { width };
        match lines.last_mut() {
            Some(line) if visible_width(line) + visible_width(part) < room => {
                *line += &format!(" {part}")
            }
            _ => lines.push(part.to_owned()),
        }
    }
    lines
}

fn visible_width(text: &str) -> usize {
    without_colours(text).width()
}

/// A line break may not strand French punctuation, nor cut what is quoted between « and ».
fn unbreakable_parts(text: &str) -> Vec<String> {
    let mut parts: Vec<String> = Vec::new();
    let mut is_quoted = false;
    for word in text.split(' ') {
        match parts.last_mut() {
            Some(last) if is_quoted || word.starts_with([':', ';', '?', '!', '%']) => {
                *last += &format!(" {word}")
            }
            _ => parts.push(word.to_owned()),
        }
        is_quoted = (is_quoted || word.contains('«')) && !word.contains('»');
    }
    parts
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_break_between_words_but_not_in_quotes() {
        let lines = wrap("écrivez plutôt ceci : « a + b », ou cela", 19);
        assert_eq!(lines, ["écrivez plutôt", "ceci : « a + b »,", "ou cela"]);
    }

    #[test]
    fn a_report_fits_its_terminal_and_keeps_its_margins() {
        let report =
            "court\n  \x1b[1mAide : \x1b[0mun deux trois\nErreur: « un deux trois quatre »\n";
        assert_eq!(fit_to_width(report, None), report);
        assert_eq!(
            without_colours(&fit_to_width(report, Some(17))),
            "court\n  Aide : un deux\n         trois\nErreur: « un deux\n  trois quatre »\n"
        );
    }
}
