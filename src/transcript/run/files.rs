//! The files that sandboxed code may read.

use std::cell::RefCell;
use std::collections::HashMap;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use crate::platform::{Kind, Platform};
use crate::source::ReadError;

/// Paths are given as the code writes them. What is not readable seems not to exist.
pub(crate) trait Files {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>>;

    fn is_folder(&self, path: &Path) -> bool;

    /// The names of what is readable in a folder, in any order and perhaps several times.
    fn list(&self, _folder: &Path) -> Vec<String> {
        Vec::new()
    }
}

/// Whatever lies below a few folders, from each of which relative paths start in turn.
pub(crate) struct Below {
    pub platform: Arc<dyn Platform>,
    pub folders: Vec<PathBuf>,
}

impl Below {
    /// What `path` leads to, links followed, below each folder.
    fn resolve(&self, path: &Path) -> impl Iterator<Item = (PathBuf, Kind)> {
        self.folders.iter().filter_map(move |folder| {
            let real = self.platform.canonical(&folder.join(path)).ok()?;
            let is_inside = real.starts_with(self.platform.canonical(folder).ok()?);
            let kind = self.platform.kind(&real)?;
            is_inside.then_some((real, kind))
        })
    }
}

impl Files for Below {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let mut found = self.resolve(path);
        let (real, _) =
            found.find(|(_, kind)| *kind != Kind::Special).ok_or(ErrorKind::NotFound)?;
        self.platform.read(&real).map_err(|error| match error {
            ReadError::Io(error) => error,
            _ => ErrorKind::FileTooLarge.into(),
        })
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.resolve(path).any(|(_, kind)| kind == Kind::Folder)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let entries = self.resolve(folder).filter_map(|(real, _)| self.platform.list(&real).ok());
        let names =
            entries.flatten().filter_map(|(path, _)| Some(path.file_name()?.to_str()?.into()));
        let is_readable =
            |name: &String| self.resolve(&folder.join(name)).any(|(_, kind)| kind != Kind::Special);
        names.filter(is_readable).collect()
    }
}

/// The same, with the files that the course gives elsewhere: each seems to be in any folder.
pub(crate) struct WithLoans {
    pub own: Below,
    pub lent: RefCell<HashMap<OsString, Rc<[u8]>>>,
}

impl Files for WithLoans {
    fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        let lent = || Some(self.lent.borrow().get(path.file_name()?)?.to_vec());
        self.own.read(path).or_else(|error| lent().ok_or(error))
    }

    fn is_folder(&self, path: &Path) -> bool {
        self.own.is_folder(path)
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        self.own.list(folder)
    }
}
