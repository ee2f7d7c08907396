//! A copy of what one entry prints, as a transcript would show it: without a terminal's colours.

use crate::shell::Stream;
use crate::source::without_colours;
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
