//! Sends events to the page: output in batches, and no faster than a page can show it.

use std::mem;
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::Browser;

/// How long output may wait for more.
const TICK: Duration = Duration::from_millis(30);
/// What may be sent in one tick. Without a bound, a loop that prints would bury the page's thread.
const BYTES_PER_TICK: usize = 48 << 10;
/// What an event costs the page, besides its text.
const EVENT_BYTES: usize = 1 << 10;

pub struct Outbox {
    browser: Arc<dyn Browser>,
    /// What has been written and not yet sent.
    text: String,
    stream: &'static str,
    /// The latest write may yet be replaced by a picture.
    is_fresh: bool,
    tick_end: Duration,
    sent_in_tick: usize,
}

impl Outbox {
    pub fn new(browser: Arc<dyn Browser>) -> Self {
        let (text, tick_end) = Default::default();
        Self { browser, text, stream: "", is_fresh: false, tick_end, sent_in_tick: 0 }
    }

    pub fn write(&mut self, stream: &'static str, text: &str) {
        if stream != self.stream || self.text.len() >= BYTES_PER_TICK || self.is_due() {
            self.flush();
        }
        self.text.push_str(text);
        (self.stream, self.is_fresh) = (stream, true);
    }

    /// Takes back `text`, if it is the last that was written.
    pub fn unwrite(&mut self, text: &str) {
        self.text.truncate(self.text.strip_suffix(text).unwrap_or(&self.text).len());
    }

    /// To be called often, so that what a program prints is seen while it computes.
    pub fn poll(&mut self) {
        if !mem::take(&mut self.is_fresh) && self.is_due() {
            self.flush();
        }
    }

    fn is_due(&self) -> bool {
        !self.text.is_empty() && self.browser.elapsed() >= self.tick_end
    }

    pub fn flush(&mut self) {
        if !self.text.is_empty() {
            let text = mem::take(&mut self.text);
            self.post(&json!({"type": "output", "stream": self.stream, "text": text}));
        }
    }

    pub fn send(&mut self, event: &Value) {
        self.flush();
        self.post(event);
    }

    fn post(&mut self, event: &Value) {
        let now = self.browser.elapsed();
        if now >= self.tick_end || self.sent_in_tick >= BYTES_PER_TICK {
            if now < self.tick_end {
                self.browser.pause(self.tick_end - now);
            }
            (self.tick_end, self.sent_in_tick) = (self.browser.elapsed() + TICK, 0);
        }
        let event = event.to_string();
        self.sent_in_tick += event.len() + EVENT_BYTES;
        self.browser.emit(&event);
    }
}
