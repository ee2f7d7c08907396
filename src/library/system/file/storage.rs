//! The bytes of an open file, wherever the host keeps them.

use std::io::{self, ErrorKind, SeekFrom};
use std::path::Path;

use super::error::os_error;
use super::whole::WholeFile;
use crate::runtime::{FileMode, OpenFile, Result, Vm, WriteMode};

pub enum Storage {
    Open(Box<dyn OpenFile>),
    Whole(WholeFile),
}

impl Storage {
    pub fn open(vm: &mut Vm, name: &str, mode: FileMode) -> Result<Self> {
        let path = Path::new(name);
        let mut opened = vm.host().open_file(path, mode);
        if opened.as_ref().is_some_and(|opened| opened.as_ref().is_err_and(is_out_of_handles)) {
            // The files that the program has let go of are still open.
            vm.collect_garbage();
            opened = vm.host().open_file(path, mode);
        }
        let storage = match opened {
            Some(opened) => opened.map(|mut file| {
                if mode.creation == Some(WriteMode::Append) {
                    // A pipe has no end to go to.
                    let _ = file.seek(SeekFrom::End(0));
                }
                Self::Open(file)
            }),
            None => WholeFile::open(vm, path, mode).map(Self::Whole),
        };
        storage.or_else(|error| match vm.registry().file(path) {
            Some(file) if error.kind() == ErrorKind::NotFound && !mode.writes => {
                Ok(Self::Whole(WholeFile::built_in((file.content)(vm)?)))
            }
            _ => Err(os_error(vm, &error, Some(name))),
        })
    }

    /// Appends at most `most` bytes, and says how many. There are none at the end of the file.
    pub fn read(&mut self, vm: &mut Vm, bytes: &mut Vec<u8>, most: usize) -> Result<usize> {
        let start = bytes.len();
        vm.check_room(start.saturating_add(most))?;
        match self {
            Self::Open(file) => {
                bytes.resize(start + most, 0);
                let count = file.read(&mut bytes[start..]);
                bytes.truncate(start + count.as_ref().map_or(0, |&count| count));
                count.map_err(|error| os_error(vm, &error, None))?;
            }
            Self::Whole(file) => file.read(vm, bytes, most)?,
        }
        vm.spend(bytes.len() - start).map(|()| bytes.len() - start)
    }

    pub fn write(&mut self, vm: &mut Vm, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Open(file) => file.write_all(bytes).map_err(|error| os_error(vm, &error, None)),
            Self::Whole(file) => file.write(vm, bytes),
        }
    }

    pub fn seek(&mut self, vm: &mut Vm, to: SeekFrom) -> Result<u64> {
        match self {
            Self::Open(file) => file.seek(to).map_err(|error| os_error(vm, &error, None)),
            Self::Whole(file) => file.seek(vm, to),
        }
    }

    pub fn set_len(&mut self, vm: &mut Vm, length: u64) -> Result<()> {
        match self {
            Self::Open(file) => file.set_len(length).map_err(|error| os_error(vm, &error, None)),
            Self::Whole(file) => file.set_len(vm, length),
        }
    }

    /// A pipe or a terminal is not.
    pub fn is_seekable(&mut self) -> bool {
        match self {
            Self::Open(file) => file.stream_position().is_ok(),
            Self::Whole(_) => true,
        }
    }

    pub fn memory(&self) -> usize {
        match self {
            Self::Open(_) => 0,
            Self::Whole(file) => file.memory(),
        }
    }
}

/// `ErrorKind` has no name for it.
fn is_out_of_handles(error: &io::Error) -> bool {
    const EMFILE: i32 = 24;
    cfg!(unix) && error.raw_os_error() == Some(EMFILE)
}
