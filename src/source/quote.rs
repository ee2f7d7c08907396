//! Users' text, made fit to be shown in a message.

use std::borrow::Cow;

/// A piece of text, short enough to be quoted in a hint.
pub fn abridge(text: &str) -> String {
    const MAX_CHARS: usize = 40;
    let kept: String = text.chars().take_while(|&c| c != '\n').take(MAX_CHARS).collect();
    if kept.len() < text.len() { kept + "…" } else { kept }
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
