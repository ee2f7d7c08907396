//! An open file, on a host that only reads a file whole, replaces it or appends to it.
//!
//! It works on a copy, fetched when it is needed. The copy is dropped once it has been read to its
//! end, and when the program writes to a file of the same name.

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{self, SeekFrom};
use std::path::{Path, PathBuf};

use rustc_hash::FxHashMap;

use super::error::os_error;
use crate::runtime::{FileMode, Result, State, Tracer, Vm, WriteMode, clamped_size};

pub struct WholeFile {
    path: PathBuf,
    /// Writes go to the end, wherever the position is.
    appends: bool,
    /// It may be beyond the end. `None` is the end, until it is known where that is.
    position: Option<u64>,
    copy: Option<Cow<'static, [u8]>>,
    /// The count of writes at which the copy was true.
    revision: u64,
}

/// How many times the files of each name have been written. Their folder is left out, as there are
/// many ways to spell it.
#[derive(Default)]
struct Revisions(FxHashMap<OsString, u64>);

impl State for Revisions {
    fn trace(&self, _: &mut Tracer) {}
}

/// The same for all the paths of one file, links apart.
pub fn short_name(path: &Path) -> OsString {
    path.file_name().unwrap_or_default().to_ascii_lowercase()
}

/// Has the open files of this name fetch their content again. Gives their new revision.
pub fn outdate(vm: &mut Vm, path: &Path) -> u64 {
    let revision = vm.shared::<Revisions>().0.entry(short_name(path)).or_default();
    *revision += 1;
    *revision
}

impl WholeFile {
    pub fn open(vm: &mut Vm, path: &Path, mode: FileMode) -> io::Result<Self> {
        let appends = mode.creation == Some(WriteMode::Append);
        let position = (!appends).then_some(0);
        let mut file = Self { path: path.to_owned(), appends, position, copy: None, revision: 0 };
        match mode.creation {
            Some(creation) => {
                file.send(vm, &[], creation)?;
                file.copy = (!appends).then(Cow::default);
            }
            None => vm.host().read_file(path).map(|bytes| vm.charge_work(bytes.len()))?,
        }
        // The current folder may change while it is open.
        Ok(Self { path: vm.host().real_path(path)?, ..file })
    }

    /// A file that the host does not have, and that is never written.
    pub fn built_in(content: &'static [u8]) -> Self {
        let copy = Some(content.into());
        Self { path: PathBuf::new(), appends: false, position: Some(0), copy, revision: 0 }
    }

    pub fn read(&mut self, vm: &mut Vm, bytes: &mut Vec<u8>, most: usize) -> Result<()> {
        let position = self.position(vm)?;
        let rest = self.content(vm)?.get(clamped_size(position)..).unwrap_or_default();
        let count = rest.len().min(most);
        bytes.extend_from_slice(&rest[..count]);
        self.position = Some(position + count as u64);
        self.copy.take_if(|copy| count == 0 && matches!(copy, Cow::Owned(_)));
        Ok(())
    }

    pub fn write(&mut self, vm: &mut Vm, bytes: &[u8]) -> Result<()> {
        self.drop_if_outdated(vm);
        if self.appends && self.copy.is_none() {
            self.position = None;
            return self.send(vm, bytes, WriteMode::Append).map_err(|e| os_error(vm, &e, None));
        }
        let length = self.content(vm)?.len();
        let start = if self.appends { length } else { clamped_size(self.position(vm)?) };
        let end = start.saturating_add(bytes.len());
        vm.check_room(end.saturating_sub(length))?;
        self.edit(vm, start == length, |content| {
            content.resize(length.max(end), 0);
            content[start..end].copy_from_slice(bytes);
        })?;
        self.position = Some(end as u64);
        Ok(())
    }

    pub fn seek(&mut self, vm: &mut Vm, to: SeekFrom) -> Result<u64> {
        let position = match to {
            SeekFrom::Start(position) => position,
            SeekFrom::Current(offset) => self.position(vm)?.saturating_add_signed(offset),
            SeekFrom::End(offset) => (self.content(vm)?.len() as u64).saturating_add_signed(offset),
        };
        Ok(*self.position.insert(position))
    }

    pub fn set_len(&mut self, vm: &mut Vm, length: u64) -> Result<()> {
        let length = clamped_size(length);
        self.position(vm)?;
        vm.check_room(length)?;
        self.edit(vm, false, |content| content.resize(length, 0))
    }

    pub fn memory(&self) -> usize {
        if let Some(Cow::Owned(copy)) = &self.copy { copy.capacity() } else { 0 }
    }

    fn position(&mut self, vm: &mut Vm) -> Result<u64> {
        self.position.map_or_else(|| self.seek(vm, SeekFrom::End(0)), Ok)
    }

    fn drop_if_outdated(&mut self, vm: &mut Vm) {
        let latest = vm.shared::<Revisions>().0.get(&short_name(&self.path)).map_or(0, |&n| n);
        if std::mem::replace(&mut self.revision, latest) != latest {
            self.copy = None;
        }
    }

    fn content(&mut self, vm: &mut Vm) -> Result<&mut Cow<'static, [u8]>> {
        self.drop_if_outdated(vm);
        let copy = match self.copy.take() {
            Some(copy) => copy,
            None => {
                let bytes = vm.host().read_file(&self.path).map_err(|e| os_error(vm, &e, None))?;
                vm.reserve(bytes.len(), 1)?;
                bytes.into()
            }
        };
        Ok(self.copy.insert(copy))
    }

    /// Changes the copy, and gives the host all of it, or its new end if it `only_grows`.
    fn edit(
        &mut self,
        vm: &mut Vm,
        only_grows: bool,
        change: impl FnOnce(&mut Vec<u8>),
    ) -> Result<()> {
        let mut content = std::mem::take(self.content(vm)?).into_owned();
        let length = content.len();
        self.copy = None;
        change(&mut content);
        let (sent, mode) =
            if only_grows { (length, WriteMode::Append) } else { (0, WriteMode::Replace) };
        self.send(vm, &content[sent..], mode).map_err(|error| os_error(vm, &error, None))?;
        let work = content.len() - sent;
        self.copy = Some(content.into());
        vm.reserve(work, 1)
    }

    fn send(&mut self, vm: &mut Vm, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        vm.host().write_file(&self.path, bytes, mode)?;
        self.revision = outdate(vm, &self.path);
        Ok(())
    }
}
