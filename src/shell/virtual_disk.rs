//! The rules of a disk, for the hosts that have none to write on: the page and the sandbox.
//!
//! A [`Store`] only keeps things by name. The current folder, and which change fails with which
//! error, are here, as POSIX has them.

use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};

use crate::runtime::{FileChange, FileInfo, FileKind, WriteMode};

const LONGEST_NAME: usize = 255;
const LONGEST_PATH: usize = 4096;

/// A key is a path from the store's own folder, with no `.`, and no `..` but at its start.
pub(crate) trait Store {
    /// Where programs believe that this folder is.
    const HOME: &'static str;

    fn info(&self, key: &Path) -> Option<FileInfo>;

    /// Sorted. The folder exists.
    fn names(&self, folder: &Path) -> Vec<String>;

    fn read(&self, key: &Path) -> io::Result<Vec<u8>>;

    /// No folder has this key.
    fn write(&mut self, key: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()>;

    fn add_folder(&mut self, key: &Path) -> io::Result<()>;

    /// A file, or an empty folder.
    fn remove(&mut self, key: &Path);

    /// Whether a file may be written in this folder, which does not exist.
    fn assumes_folder(&self, _key: &Path) -> bool {
        false
    }
}

pub(crate) struct VirtualDisk<S> {
    pub store: S,
    current: PathBuf,
}

impl<S: Store> VirtualDisk<S> {
    pub fn new(store: S) -> Self {
        Self { store, current: PathBuf::new() }
    }

    pub fn go_home(&mut self) {
        self.current.clear();
    }

    pub fn current_folder(&self) -> PathBuf {
        Self::absolute(&self.current)
    }

    fn absolute(key: &Path) -> PathBuf {
        Path::new(S::HOME).components().chain(key.components()).collect()
    }

    pub fn key(&self, path: &Path) -> io::Result<PathBuf> {
        let (home, mut key) = (Path::new(S::HOME), self.current.clone());
        for part in path.components() {
            match part {
                Component::CurDir => {}
                Component::ParentDir if key.file_name().is_some() => _ = key.pop(),
                Component::ParentDir if key.has_root() || home.parent().is_none() => {}
                _ if part.as_os_str().len() > LONGEST_NAME => Err(ErrorKind::InvalidFilename)?,
                _ => key.push(part),
            }
        }
        match key.strip_prefix(home).unwrap_or(&key) {
            _ if path.as_os_str().is_empty() => Err(ErrorKind::NotFound.into()),
            key if key.as_os_str().len() > LONGEST_PATH => Err(ErrorKind::InvalidFilename.into()),
            key => Ok(key.to_owned()),
        }
    }

    pub fn real_path(&self, path: &Path) -> io::Result<PathBuf> {
        self.key(path).map(|key| Self::absolute(&key))
    }

    pub fn info(&self, path: &Path) -> io::Result<FileInfo> {
        Ok(self.store.info(&self.key(path)?).ok_or(ErrorKind::NotFound)?)
    }

    pub fn is_folder(&self, path: &Path) -> bool {
        self.info(path).is_ok_and(|info| info.kind == FileKind::Folder)
    }

    pub fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let key = self.key(folder)?;
        self.expect_folder(&key).map(|()| self.store.names(&key))
    }

    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.store.read(&self.key(path)?)
    }

    pub fn write(&mut self, path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        let key = self.key(path)?;
        match (self.kind(&key), key.parent()) {
            (Some(_), _) if mode == WriteMode::CreateNew => Err(ErrorKind::AlreadyExists)?,
            (Some(FileKind::Folder), _) => Err(ErrorKind::IsADirectory)?,
            (None, Some(parent)) if !self.store.assumes_folder(parent) => {
                self.expect_folder(parent)?;
            }
            _ => {}
        }
        self.store.write(&key, bytes, mode)
    }

    pub fn change(&mut self, change: FileChange) -> io::Result<()> {
        match change {
            FileChange::Enter(folder) => {
                let key = self.key(folder)?;
                self.expect_folder(&key)?;
                self.current = key;
            }
            FileChange::MakeFolder(folder) => {
                let key = self.key(folder)?;
                if self.kind(&key).is_some() {
                    return Err(ErrorKind::AlreadyExists.into());
                }
                self.expect_parent(&key)?;
                self.store.add_folder(&key)?;
            }
            FileChange::RemoveFile(file) => {
                if self.info(file)?.kind == FileKind::Folder {
                    return Err(ErrorKind::IsADirectory.into());
                }
                self.store.remove(&self.key(file)?);
            }
            FileChange::RemoveFolder(folder) => {
                let key = self.key(folder)?;
                self.expect_empty_folder(&key)?;
                self.store.remove(&key);
            }
            FileChange::Rename { from, to } => self.rename(&self.key(from)?, &self.key(to)?)?,
        }
        Ok(())
    }

    fn rename(&mut self, from: &Path, to: &Path) -> io::Result<()> {
        let kind = self.kind(from).ok_or(ErrorKind::NotFound)?;
        self.expect_parent(to)?;
        match (kind, self.kind(to)) {
            _ if from == to => return Ok(()),
            (FileKind::Folder, _) if to.starts_with(from) => Err(ErrorKind::InvalidInput)?,
            (FileKind::Folder, Some(_)) => self.expect_empty_folder(to)?,
            (_, Some(FileKind::Folder)) => Err(ErrorKind::IsADirectory)?,
            _ => {}
        }
        let (mut pending, mut moved) = (vec![(from.to_owned(), to.to_owned())], Vec::new());
        while let Some((from, to)) = pending.pop() {
            if self.kind(&from) == Some(FileKind::Folder) {
                self.store.add_folder(&to)?;
                let names = self.store.names(&from).into_iter();
                pending.extend(names.map(|name| (from.join(&name), to.join(&name))));
            } else {
                self.store.write(&to, &self.store.read(&from)?, WriteMode::Replace)?;
            }
            moved.push(from);
        }
        moved.iter().rev().for_each(|key| self.store.remove(key));
        Ok(())
    }

    fn kind(&self, key: &Path) -> Option<FileKind> {
        self.store.info(key).map(|info| info.kind)
    }

    fn expect_folder(&self, key: &Path) -> io::Result<()> {
        match self.kind(key).ok_or(ErrorKind::NotFound)? {
            FileKind::Folder => Ok(()),
            _ => Err(ErrorKind::NotADirectory.into()),
        }
    }

    fn expect_parent(&self, key: &Path) -> io::Result<()> {
        self.expect_folder(key.parent().ok_or(ErrorKind::PermissionDenied)?)
    }

    fn expect_empty_folder(&self, key: &Path) -> io::Result<()> {
        self.expect_folder(key)?;
        if !self.store.names(key).is_empty() {
            return Err(ErrorKind::DirectoryNotEmpty.into());
        }
        self.expect_parent(key)
    }
}
