//! Between a program and the screen: a copy of what an entry prints, as a transcript would show it.

use crate::shell::Stream;
use crate::source::without_colours;
use crate::transcript::Output;

const MOST_BYTES: usize = 1 << 20;

#[derive(Default)]
pub struct Tap {
    pub(super) recording: Option<Recording>,
    /// What the screen gets in place of the next output.
    pub(super) substitute: Option<String>,
}

impl Tap {
    /// Notes `text`. Returns what to show in its place, if that is something else.
    pub fn pass(&mut self, stream: Stream, text: &str) -> Option<String> {
        if let Some(recording) = &mut self.recording {
            recording.push(stream, text);
        }
        self.substitute.take_if(|_| stream == Stream::Output)
    }

    /// Notes an answer to `input`, which the screen shows but the program did not print.
    pub fn note_answer(&mut self, line: &str) {
        self.pass(Stream::Output, &format!("{line}\n"));
    }
}

#[derive(Default)]
pub(super) struct Recording {
    /// Neighbours are on different streams.
    parts: Vec<(Stream, String)>,
    bytes: usize,
    /// There was too much to keep.
    pub is_cut: bool,
}

impl Recording {
    fn push(&mut self, stream: Stream, text: &str) {
        self.bytes = self.bytes.saturating_add(text.len());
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
