//! The page's files as a program changes them, and what the page has yet to hear of it.

use std::collections::BTreeSet;
use std::io::{self, ErrorKind};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde_json::json;

use super::computer::Computer;
use crate::platform::{Kind, Platform};
use crate::shell::virtual_disk::Store;
use crate::shell::{FileInfo, FileKind, WriteMode};
use crate::source::MAX_FILE_BYTES;

/// What all the files may hold together.
const DISK_BYTES: usize = 2 * MAX_FILE_BYTES as usize;
const MAX_FOLDERS: usize = 10_000;

pub struct Drive {
    computer: Arc<Computer>,
    /// Those that may be empty. The page only keeps files, so they last as long as the engine.
    folders: BTreeSet<PathBuf>,
    changed: BTreeSet<PathBuf>,
}

impl Drive {
    pub fn new(computer: Arc<Computer>) -> Self {
        Self { computer, folders: BTreeSet::new(), changed: BTreeSet::new() }
    }

    /// Tells the page of the files that have been written or removed.
    pub fn report(&mut self) {
        let browser = &self.computer.browser;
        for key in mem::take(&mut self.changed) {
            let name = Vec::from_iter(key.iter().map(|part| part.to_string_lossy())).join("/");
            match self.computer.read(&key) {
                Ok(content) => browser.emit_file(&name, &content),
                Err(_) => browser.emit(&json!({"type": "removed", "path": name}).to_string()),
            }
        }
    }

    fn keep_folders_above(&mut self, key: &Path) {
        self.folders.extend(key.ancestors().skip(1).map(Path::to_owned));
    }
}

impl Store for Drive {
    const HOME: &'static str = "/";

    fn info(&self, key: &Path) -> Option<FileInfo> {
        let is_folder = || self.folders.contains(key) || self.computer.kind(key).is_some();
        match self.computer.files.length(key) {
            Some(length) => Some(FileInfo::new(FileKind::File, length as u64)),
            None => is_folder().then_some(FileInfo::new(FileKind::Folder, 0)),
        }
    }

    fn names(&self, folder: &Path) -> Vec<String> {
        let stored = self.computer.list(folder).unwrap_or_default();
        let empty = self.folders.iter().filter(|key| key.parent() == Some(folder));
        let names =
            stored.iter().map(|(path, _)| path).chain(empty).filter_map(|it| it.file_name());
        BTreeSet::from_iter(names).into_iter().map(|name| name.to_string_lossy().into()).collect()
    }

    fn read(&self, key: &Path) -> io::Result<Vec<u8>> {
        Ok(self.computer.read(key)?)
    }

    fn write(&mut self, key: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        let files = &self.computer.files;
        match mode {
            _ if files.size() + bytes.len() > DISK_BYTES => Err(ErrorKind::StorageFull)?,
            WriteMode::Append => files.append(key, bytes)?,
            WriteMode::CreateNew | WriteMode::Replace => files.save(key, bytes)?,
        }
        self.changed.insert(key.to_owned());
        Ok(())
    }

    fn add_folder(&mut self, key: &Path) -> io::Result<()> {
        if self.folders.len() >= MAX_FOLDERS {
            return Err(ErrorKind::StorageFull.into());
        }
        self.keep_folders_above(key);
        self.folders.insert(key.to_owned());
        Ok(())
    }

    fn remove(&mut self, key: &Path) {
        self.keep_folders_above(key);
        self.folders.remove(key);
        if self.computer.kind(key) == Some(Kind::File) {
            self.computer.files.remove(key);
            self.changed.insert(key.to_owned());
        }
    }
}
