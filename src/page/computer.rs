//! The page as a [`Platform`]: files in memory, and the browser's clock and Stop button.

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::Browser;
use crate::platform::{Kind, Memory, Platform, Progress};
use crate::source::ReadError;

pub struct Computer {
    pub browser: Arc<dyn Browser>,
    pub files: Memory,
}

impl Computer {
    pub fn new(browser: Arc<dyn Browser>) -> Self {
        Self { browser, files: Memory::new(Duration::default) }
    }
}

pub fn progress_event(done: u64, total: u64) -> Value {
    json!({"type": "progress", "done": done, "total": total})
}

impl Platform for Computer {
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        self.files.read(path)
    }

    fn save(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.files.save(path, bytes)
    }

    fn kind(&self, path: &Path) -> Option<Kind> {
        self.files.kind(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, Kind)>> {
        self.files.list(folder)
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        self.files.canonical(path)
    }

    fn elapsed(&self) -> Duration {
        self.browser.elapsed()
    }

    fn is_cancelled(&self) -> bool {
        self.browser.is_stopped()
    }

    fn progress(&self, Progress { done, total, .. }: Progress) {
        self.browser.emit(&progress_event(done as u64, total as u64).to_string());
    }
}
