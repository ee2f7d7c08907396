//! Standard output: buffered for speed, yet never late for whoever is watching.

use std::io::{self, Write};
use std::mem;
use std::time::{Duration, Instant};

const CAPACITY: usize = 32 << 10;
/// What a program may print behind a window before it is written there anyway.
const HELD_CAPACITY: usize = 1 << 20;
/// How long text may wait in the buffer while the program computes.
const STALE_AFTER: Duration = Duration::from_millis(25);
/// More of an unfinished line than a screen shows is of no use to the line editor.
const UNFINISHED_LINE_LIMIT: usize = 4 << 10;

pub struct Output {
    buffer: String,
    to_terminal: bool,
    /// A window covers the screen: text waits until it is closed.
    held: bool,
    waiting_since: Option<Instant>,
    /// What follows the last newline on the terminal.
    unfinished_line: String,
    /// Once the stream has failed, every later write fails alike.
    failure: Option<io::ErrorKind>,
}

impl Output {
    pub fn new(to_terminal: bool) -> Self {
        Self {
            buffer: String::new(),
            to_terminal,
            held: false,
            waiting_since: None,
            unfinished_line: String::new(),
            failure: None,
        }
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        self.buffer.push_str(text);
        let ends_a_line = self.follow_cursor(text) && self.to_terminal;
        if ends_a_line || self.buffer.len() >= CAPACITY { self.flush() } else { self.status() }
    }

    /// Writes to standard error, after all that was printed before.
    pub fn write_error(&mut self, text: &str) -> io::Result<()> {
        // An error is worth showing even when standard output is closed.
        let _ = self.flush();
        if self.to_terminal {
            self.follow_cursor(text);
        }
        io::stderr().write_all(text.as_bytes())
    }

    pub fn flush(&mut self) -> io::Result<()> {
        if self.buffer.is_empty() || (self.held && self.buffer.len() < HELD_CAPACITY) {
            return self.status();
        }
        let mut stdout = io::stdout().lock();
        if let Err(error) = stdout.write_all(self.buffer.as_bytes()).and_then(|()| stdout.flush()) {
            self.failure = Some(error.kind());
        }
        self.buffer.clear();
        self.buffer.shrink_to(2 * CAPACITY);
        self.waiting_since = None;
        self.status()
    }

    pub fn flush_if_stale(&mut self) {
        if !self.buffer.is_empty()
            && self.waiting_since.get_or_insert_with(Instant::now).elapsed() >= STALE_AFTER
        {
            let _ = self.flush();
        }
    }

    /// Keeps what is printed from now on until [`release`](Self::release).
    pub fn hold(&mut self) -> io::Result<()> {
        self.flush()?;
        self.held = true;
        Ok(())
    }

    pub fn release(&mut self) {
        self.held = false;
    }

    /// What stands before the cursor, which the caller is about to send to the next line.
    pub fn take_unfinished_line(&mut self) -> String {
        mem::take(&mut self.unfinished_line)
    }

    /// Notes that the terminal shows `text`. Returns whether that has a newline.
    pub fn follow_cursor(&mut self, text: &str) -> bool {
        let line_start = text.rfind('\n').map(|newline| newline + 1);
        if line_start.is_some() || self.unfinished_line.len() > UNFINISHED_LINE_LIMIT {
            self.unfinished_line.clear();
        }
        let rest = &text[line_start.unwrap_or(0)..];
        let kept = rest.ceil_char_boundary(rest.len().saturating_sub(UNFINISHED_LINE_LIMIT));
        self.unfinished_line.push_str(&rest[kept..]);
        line_start.is_some()
    }

    pub fn status(&self) -> io::Result<()> {
        self.failure.map_or(Ok(()), |kind| Err(kind.into()))
    }
}
