//! A platform with no disk: a tree of files in memory, and a clock that it is given.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use super::{Kind, Platform};
use crate::source::ReadError;

/// Its root is the current folder too. A folder exists as long as it holds a file.
pub struct Memory {
    files: Mutex<BTreeMap<PathBuf, Vec<u8>>>,
    clock: Box<dyn Fn() -> Duration + Send + Sync>,
}

impl Memory {
    pub fn new(clock: impl Fn() -> Duration + Send + Sync + 'static) -> Self {
        Self { files: Mutex::default(), clock: Box::new(clock) }
    }

    pub fn append(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if let Some(content) = self.files().get_mut(&key(path)) {
            content.extend_from_slice(bytes);
            return Ok(());
        }
        self.save(path, bytes)
    }

    pub fn remove(&self, path: &Path) {
        self.files().remove(&key(path));
    }

    /// That of a file, in bytes.
    pub fn length(&self, path: &Path) -> Option<usize> {
        self.files().get(&key(path)).map(Vec::len)
    }

    /// Takes a copy of all the files of `other`, in place of its own.
    pub fn copy_from(&self, other: &Self) {
        self.files().clone_from(&other.files());
    }

    /// The bytes that all the files hold.
    pub fn size(&self) -> usize {
        self.files().values().map(Vec::len).sum()
    }

    fn files(&self) -> MutexGuard<'_, BTreeMap<PathBuf, Vec<u8>>> {
        self.files.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// `path` from the root, with no `.` or `..`.
fn key(path: &Path) -> PathBuf {
    let mut key = PathBuf::from("/");
    for part in path.components() {
        match part {
            Component::Normal(name) => key.push(name),
            Component::ParentDir => _ = key.pop(),
            Component::Prefix(_) | Component::RootDir | Component::CurDir => {}
        }
    }
    key
}

impl Platform for Memory {
    fn read(&self, path: &Path) -> Result<Vec<u8>, ReadError> {
        let bytes = self.files().get(&key(path)).cloned();
        bytes.ok_or_else(|| {
            let cause = self.kind(path).map_or(ErrorKind::NotFound, |_| ErrorKind::IsADirectory);
            io::Error::from(cause).into()
        })
    }

    fn save(&self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        if self.kind(path) == Some(Kind::Folder) {
            return Err(ErrorKind::IsADirectory.into());
        }
        self.files().insert(key(path), bytes.to_vec());
        Ok(())
    }

    fn kind(&self, path: &Path) -> Option<Kind> {
        let key = key(path);
        match self.files().range(key.clone()..).next() {
            Some((next, _)) if *next == key => Some(Kind::File),
            Some((next, _)) if next.starts_with(&key) => Some(Kind::Folder),
            _ => key.parent().is_none().then_some(Kind::Folder),
        }
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<(PathBuf, Kind)>> {
        match self.kind(folder) {
            Some(Kind::Folder) => {}
            Some(_) => return Err(ErrorKind::NotADirectory.into()),
            None => return Err(ErrorKind::NotFound.into()),
        }
        let (key, files) = (key(folder), self.files());
        let below = files.range(key.clone()..).map_while(|(path, _)| path.strip_prefix(&key).ok());
        let entries = below.filter_map(|relative| {
            let mut parts = relative.iter();
            let path = folder.join(parts.next()?);
            Some((path, parts.next().map_or(Kind::File, |_| Kind::Folder)))
        });
        let mut entries: Vec<_> = entries.collect();
        entries.dedup();
        Ok(entries)
    }

    fn canonical(&self, path: &Path) -> io::Result<PathBuf> {
        self.kind(path).map(|_| key(path)).ok_or_else(|| ErrorKind::NotFound.into())
    }

    fn elapsed(&self) -> Duration {
        (self.clock)()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn holding(paths: &str) -> Box<dyn Platform> {
        let memory = Memory::new(Duration::default);
        paths.split(' ').for_each(|it| memory.save(Path::new(it), it.as_bytes()).unwrap());
        Box::new(memory)
    }

    #[test]
    fn a_file_has_one_identity_however_it_is_named() {
        let platform = holding("tp/a.py");
        assert_eq!(platform.read(Path::new("./tp/../../tp/a.py")).unwrap(), b"tp/a.py");
        assert_eq!(platform.kind(Path::new("tp")), Some(Kind::Folder));
        assert_eq!(platform.kind(Path::new("t")), None);
        assert!(platform.save(Path::new("tp"), b"").is_err());
    }

    #[test]
    fn a_walk_goes_by_name_and_leaves_clutter_out() {
        let platform = holding("c/b.py c/a/z.py c/a/y.py c/.git/x c/venv/x.py c.py");
        let found: Vec<_> = platform.walk(Path::new("c")).into_iter().flatten().collect();
        assert_eq!(found, ["c/a/y.py", "c/a/z.py", "c/b.py"].map(PathBuf::from));
    }
}
