//! The real computer.

use std::fs::{self, File, FileType};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};

use rayon::prelude::*;

pub use super::write::overwrite;
use super::{Kind, Platform, Progress};
use crate::source::{MAX_FILE_BYTES, ReadError};

#[derive(Clone, Copy)]
pub struct Native {
    pub show_progress: fn(Progress),
    pub is_cancelled: fn() -> bool,
}

impl Native {
    pub const UNWATCHED: Self = Self { show_progress: drop, is_cancelled: || false };
}

impl Platform for Native {
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        read(path)
    }

    fn save(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        super::write::write_atomically(path, bytes)
    }

    fn kind(&self, path: &Path) -> Option<Kind> {
        path.metadata().ok().map(|found| kind(found.file_type()))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, Kind)>> {
        let entries = fs::read_dir(folder)?.map(|entry| {
            let entry = entry?;
            let (path, found) = (entry.path(), entry.file_type()?);
            let kind = if found.is_symlink() && path.is_file() { Kind::File } else { kind(found) };
            Ok((path, kind))
        });
        let mut entries = entries.collect::<io::Result<Vec<_>>>()?;
        entries.sort_by(|(first, _), (second, _)| first.cmp(second));
        Ok(entries)
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        // Resolving a path costs one call for each of its parts, and most imports find nothing.
        path.metadata().and_then(|_| path.canonicalize())
    }

    fn elapsed(&self) -> Duration {
        static START: LazyLock<Instant> = LazyLock::new(Instant::now);
        START.elapsed()
    }

    fn is_cancelled(&self) -> bool {
        (self.is_cancelled)()
    }

    fn in_parallel(&self, count: usize, job: &(dyn Fn(usize) + Sync)) {
        (0..count).into_par_iter().with_max_len(1).for_each(job);
    }

    fn progress(&self, progress: Progress) {
        (self.show_progress)(progress);
    }
}

fn kind(found: FileType) -> Kind {
    match found {
        _ if found.is_file() => Kind::File,
        _ if found.is_dir() => Kind::Folder,
        _ => Kind::Special,
    }
}

/// A file's bytes, within the size limit.
pub fn read(path: &Path) -> Result<Vec<u8>, ReadError> {
    // Windows reports a folder as a denied access.
    let found = path.metadata()?;
    if found.is_dir() {
        return Err(io::Error::from(ErrorKind::IsADirectory).into());
    }
    if found.len() > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    read_bounded(File::open(path)?, found.len() as usize)
}

/// All that a pipe or a device gives, even if it never ends.
fn read_bounded(reader: impl Read, likely_size: usize) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::with_capacity(likely_size);
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(bytes) }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_stream_is_refused() {
        let error = read_bounded(io::repeat(b'a'), 0).unwrap_err();
        assert_eq!(error.to_string(), "fichier trop gros : la limite est de 64 Mio");
    }

    #[test]
    fn failures_name_their_cause() {
        let folder = tempfile::tempdir().unwrap();
        let cause = |path: &Path| read(path).unwrap_err().to_string();
        assert_eq!(cause(folder.path()), "c'est un dossier, pas un fichier");
        assert_eq!(cause(&folder.path().join("absent.py")), "fichier ou dossier introuvable");
    }
}
