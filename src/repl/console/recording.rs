//! A copy of what one entry prints, as a transcript would show it.

use crate::shell::Stream;
use crate::transcript::Output;

const MOST_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Recording {
    /// Neighbours are on different streams.
    parts: Vec<(Stream, String)>,
    bytes: usize,
    /// There was too much to keep.
    pub is_cut: bool,
}

impl Recording {
    pub fn push(&mut self, stream: Stream, text: &str) {
        self.bytes += text.len();
        self.is_cut = self.bytes > MOST_BYTES;
        match self.parts.last_mut() {
            _ if self.is_cut || stream == Stream::Error => {}
            Some((last, part)) if *last == stream => part.push_str(text),
            _ => self.parts.push((stream, text.to_owned())),
        }
    }

    pub fn printed(&self) -> String {
        let printed = self.parts.iter().filter(|(stream, _)| *stream == Stream::Output);
        printed.map(|(_, text)| without_colours(text)).collect()
    }

    pub fn copy_to(&self, output: &mut Output) {
        self.parts.iter().for_each(|(stream, text)| output.push(*stream, &without_colours(text)));
    }
}

/// Pictures are coloured on a terminal only, so their colours belong in no transcript.
fn without_colours(text: &str) -> String {
    let mut parts = text.split("\x1b[");
    let mut plain = parts.next().unwrap_or_default().to_owned();
    for part in parts {
        let command = part.trim_start_matches(|next: char| next.is_ascii_digit() || next == ';');
        plain.push_str(command.strip_prefix('m').unwrap_or(part));
    }
    plain
}
