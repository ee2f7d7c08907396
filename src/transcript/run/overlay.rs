//! What sandboxed code has done to its files. It is kept in memory, over those that it was given.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::files::Files;
use crate::shell::virtual_disk::Store;
use crate::shell::{FileInfo, FileKind, WriteMode};
use crate::source::MAX_FILE_BYTES;

/// The most that the files written by one document may hold together.
const MAX_WRITTEN_BYTES: usize = 64 << 20;
/// What an empty file counts for, so that their number is bounded too.
const FILE_OVERHEAD: usize = 1024;

enum Change {
    File(Vec<u8>),
    Folder,
    Removed,
}

pub(super) struct Overlay {
    given: Rc<dyn Files>,
    changes: BTreeMap<PathBuf, Change>,
    written_bytes: usize,
}

impl Overlay {
    pub fn new(given: Rc<dyn Files>) -> Self {
        Self { given, changes: BTreeMap::new(), written_bytes: 0 }
    }

    /// Whether the code itself has made or removed this, or a folder above it.
    pub fn has_decided(&self, key: &Path) -> bool {
        key.ancestors().any(|key| self.changes.contains_key(key))
    }

    /// Makes room for a change to `key` that holds `size` bytes.
    fn allot(&mut self, key: &Path, size: usize) -> io::Result<&mut Change> {
        let (freed, overhead) = match self.changes.get(key) {
            Some(Change::File(bytes)) => (bytes.len(), 0),
            Some(_) => (0, 0),
            None => (0, FILE_OVERHEAD + key.as_os_str().len()),
        };
        let total = (self.written_bytes - freed + overhead).saturating_add(size);
        if total > MAX_WRITTEN_BYTES {
            return Err(ErrorKind::StorageFull.into());
        }
        self.written_bytes = total;
        Ok(self.changes.entry(key.to_owned()).or_insert(Change::Removed))
    }
}

impl Store for Overlay {
    const HOME: &'static str = "/dossier";

    fn info(&self, key: &Path) -> Option<FileInfo> {
        let file = |size| Some(FileInfo::new(FileKind::File, size));
        match self.changes.get(key) {
            Some(Change::File(bytes)) => file(bytes.len() as u64),
            Some(Change::Removed) => None,
            None if key != Path::new("") && !self.given.is_folder(key) => {
                match self.given.read(key) {
                    Ok(bytes) => file(bytes.len() as u64),
                    Err(error) if error.kind() == ErrorKind::NotFound => None,
                    Err(_) => file(MAX_FILE_BYTES),
                }
            }
            Some(Change::Folder) | None => Some(FileInfo::new(FileKind::Folder, 0)),
        }
    }

    fn names(&self, folder: &Path) -> Vec<String> {
        let mut names = BTreeSet::from_iter(self.given.list(folder));
        let below = self.changes.range(folder.to_owned()..);
        for (key, change) in below.take_while(|(key, _)| key.starts_with(folder)) {
            if let Some(name) = key.file_name().filter(|_| key.parent() == Some(folder)) {
                match change {
                    Change::Removed => names.remove(&*name.to_string_lossy()),
                    _ => names.insert(name.to_string_lossy().into()),
                };
            }
        }
        names.into_iter().collect()
    }

    fn read(&self, key: &Path) -> io::Result<Vec<u8>> {
        match self.changes.get(key) {
            Some(Change::File(bytes)) => Ok(bytes.clone()),
            Some(Change::Folder) => Err(ErrorKind::IsADirectory.into()),
            Some(Change::Removed) => Err(ErrorKind::NotFound.into()),
            None => self.given.read(key),
        }
    }

    fn write(&mut self, key: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        let mut content = match (mode, self.changes.get(key)) {
            (WriteMode::Append, Some(Change::File(content))) => {
                if let Change::File(content) = self.allot(key, content.len() + bytes.len())? {
                    content.extend_from_slice(bytes);
                }
                return Ok(());
            }
            (WriteMode::Append, None) => self.given.read(key).unwrap_or_default(),
            _ => Vec::new(),
        };
        let change = self.allot(key, content.len() + bytes.len())?;
        content.extend_from_slice(bytes);
        *change = Change::File(content);
        Ok(())
    }

    fn add_folder(&mut self, key: &Path) -> io::Result<()> {
        self.allot(key, 0).map(|change| *change = Change::Folder)
    }

    /// It never fails: what it adds is bounded by the files that were given.
    fn remove(&mut self, key: &Path) {
        if let Some(Change::File(bytes)) = self.changes.insert(key.to_owned(), Change::Removed) {
            self.written_bytes -= bytes.len();
        }
    }

    /// The author's computer may well have it.
    fn assumes_folder(&self, key: &Path) -> bool {
        !self.has_decided(key) && self.info(key).is_none()
    }
}
