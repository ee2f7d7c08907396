//! The computer under the product's own work: its disk, its clock and its cores.
//!
//! A running program has a `Host`. The checker and the marker start many programs, each in a
//! sandbox, and what they need around those comes from a [`Platform`]: the real one, or files in
//! memory in a browser.

mod memory;
#[cfg(not(target_family = "wasm"))]
pub mod native;
mod walk;
#[cfg(not(target_family = "wasm"))]
mod write;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Duration;

pub use memory::Memory;
pub use walk::{Unlisted, is_work};

use crate::source::ReadError;

pub trait Platform: Send + Sync {
    /// A file's bytes, up to [`MAX_FILE_BYTES`](crate::source::MAX_FILE_BYTES).
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError>;

    /// Gives a file this content, or leaves it as it was.
    fn save(&self, path: &Path, bytes: &[u8]) -> io::Result<()>;

    /// What `path` leads to, links followed.
    fn kind(&self, path: &Path) -> Option<Kind>;

    /// The entries of a folder, sorted by name. A link to a folder is [`Kind::Special`], so that
    /// no walk goes round in circles.
    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, Kind)>>;

    /// The same for one file, however it is named. It fails if there is no such file.
    fn canonical(&self, path: &Path) -> io::Result<PathBuf>;

    /// The time since some fixed moment. It never goes back.
    fn elapsed(&self) -> Duration;

    /// Whether the user has asked to give up the work under way.
    fn is_cancelled(&self) -> bool {
        false
    }

    /// Calls `job` with each number below `count`, on as many cores as there are.
    fn in_parallel(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..count).for_each(job);
    }

    fn progress(&self, _progress: Progress) {}
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    File,
    Folder,
    /// A pipe or a device: opening it could wait for ever.
    Special,
}

/// How far a long job is.
#[derive(Clone, Copy, Debug)]
pub struct Progress {
    pub done: usize,
    pub total: usize,
    /// What is counted, in French and in the plural.
    pub unit: &'static str,
}

impl dyn Platform + '_ {
    /// The results of `job`, in the order of `items`.
    pub fn map<T: Sync, R: Send>(
        &self,
        items: &[T],
        unit: &'static str,
        job: impl Fn(&T) -> R + Sync,
    ) -> Vec<R> {
        if let [only] = items {
            return vec![job(only)];
        }
        let results: Vec<_> = items.iter().map(|_| Mutex::new(None)).collect();
        let finished = AtomicUsize::new(0);
        self.in_parallel(items.len(), &|index| {
            let result = job(&items[index]);
            if let Ok(mut slot) = results[index].lock() {
                *slot = Some(result);
            }
            let done = finished.fetch_add(1, Ordering::Relaxed) + 1;
            self.progress(Progress { done, total: items.len(), unit });
        });
        results.into_iter().filter_map(|slot| slot.into_inner().ok()?).collect()
    }

    pub fn deadline(&self, allowed: Duration) -> Deadline {
        Deadline(self.elapsed().saturating_add(allowed))
    }

    /// Cancelled work has no time left.
    pub fn has_passed(&self, Deadline(moment): Deadline) -> bool {
        self.is_cancelled() || self.elapsed() >= moment
    }
}

/// A moment on a platform's clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Deadline(Duration);

impl Deadline {
    pub const NEVER: Self = Self(Duration::MAX);
}
