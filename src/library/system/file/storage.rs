//! The bytes of an open file, wherever the host keeps them, and those that have yet to get there.

use std::io::{self, ErrorKind, SeekFrom};
use std::mem;
use std::path::Path;

use super::error::os_error;
use super::stream::BLOCK;
use super::unsaved;
use super::whole::WholeFile;
use crate::runtime::{FileMode, OpenFile, Result, Vm, WriteMode};

pub struct Storage {
    name: String,
    medium: Medium,
    is_seekable: bool,
    /// The latest writes. They are saved before anything else is done to the medium.
    unsaved: Vec<u8>,
}

impl Storage {
    pub fn open(vm: &mut Vm, name: String, mode: FileMode) -> Result<Self> {
        vm.reserve(BLOCK, 1)?;
        let mut medium = Medium::open(vm, &name, mode)?;
        Ok(Self { name, is_seekable: medium.is_seekable(), medium, unsaved: Vec::new() })
    }

    /// Appends at most `most` bytes, and says how many. There are none at the end of the file.
    pub fn read(&mut self, vm: &mut Vm, bytes: &mut Vec<u8>, most: usize) -> Result<usize> {
        self.save(vm)?;
        unsaved::save_abandoned(vm, &self.name)?;
        self.medium.read(vm, bytes, most)
    }

    /// Says whether there is now a whole block to save.
    pub fn buffer(&mut self, bytes: &[u8]) -> bool {
        self.unsaved.extend_from_slice(bytes);
        self.unsaved.len() >= BLOCK
    }

    pub fn save(&mut self, vm: &mut Vm) -> Result<()> {
        if !self.unsaved.is_empty() {
            self.medium.write(vm, &mem::take(&mut self.unsaved))?;
        }
        Ok(())
    }

    pub fn seek(&mut self, vm: &mut Vm, to: SeekFrom) -> Result<u64> {
        self.save(vm)?;
        self.medium.seek(vm, to)
    }

    pub fn set_len(&mut self, vm: &mut Vm, length: u64) -> Result<()> {
        self.save(vm)?;
        self.medium.set_len(vm, length)
    }

    pub fn unsaved_name(&self) -> Option<&str> {
        (!self.unsaved.is_empty()).then_some(&self.name)
    }

    /// A pipe or a terminal is not.
    pub fn is_seekable(&self) -> bool {
        self.is_seekable
    }

    pub fn memory(&self) -> usize {
        self.medium.memory() + self.unsaved.capacity()
    }
}

enum Medium {
    Open(Box<dyn OpenFile>),
    Whole(WholeFile),
}

impl Medium {
    fn open(vm: &mut Vm, name: &str, mode: FileMode) -> Result<Self> {
        let path = Path::new(name);
        let mut opened = vm.host().open_file(path, mode);
        if opened.as_ref().is_some_and(|opened| opened.as_ref().is_err_and(is_out_of_handles)) {
            // The files that the program has let go of are still open.
            vm.collect_garbage();
            opened = vm.host().open_file(path, mode);
        }
        let medium = match opened {
            Some(opened) => opened.map(|mut file| {
                if mode.creation == Some(WriteMode::Append) {
                    // A pipe has no end to go to.
                    let _ = file.seek(SeekFrom::End(0));
                }
                Self::Open(file)
            }),
            None => WholeFile::open(vm, path, mode).map(Self::Whole),
        };
        medium.or_else(|error| match vm.registry().file(path) {
            Some(file) if error.kind() == ErrorKind::NotFound && !mode.writes => {
                Ok(Self::Whole(WholeFile::built_in((file.content)(vm)?)))
            }
            _ => Err(os_error(vm, &error, Some(name))),
        })
    }

    fn read(&mut self, vm: &mut Vm, bytes: &mut Vec<u8>, most: usize) -> Result<usize> {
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

    fn write(&mut self, vm: &mut Vm, bytes: &[u8]) -> Result<()> {
        match self {
            Self::Open(file) => file.write_all(bytes).map_err(|error| os_error(vm, &error, None)),
            Self::Whole(file) => file.write(vm, bytes),
        }
    }

    fn seek(&mut self, vm: &mut Vm, to: SeekFrom) -> Result<u64> {
        match self {
            Self::Open(file) => file.seek(to).map_err(|error| os_error(vm, &error, None)),
            Self::Whole(file) => file.seek(vm, to),
        }
    }

    fn set_len(&mut self, vm: &mut Vm, length: u64) -> Result<()> {
        match self {
            Self::Open(file) => file.set_len(length).map_err(|error| os_error(vm, &error, None)),
            Self::Whole(file) => file.set_len(vm, length),
        }
    }

    fn is_seekable(&mut self) -> bool {
        match self {
            Self::Open(file) => file.stream_position().is_ok(),
            Self::Whole(_) => true,
        }
    }

    fn memory(&self) -> usize {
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
