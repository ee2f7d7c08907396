//! An open file as bytes. Unlike a text file, it writes exactly where the program has got to.

use std::io::{ErrorKind, SeekFrom};
use std::mem;

use super::error::os_error;
use super::storage::Storage;
use super::stream::{BLOCK, Stream, Until, Whence, extent};
use crate::runtime::{Error, FileMode, Result, Value, Vm};

pub struct BinaryFile {
    mode: FileMode,
    is_buffered: bool,
    storage: Storage,
    /// What has been taken from the storage. The program has had the first `given` bytes.
    ahead: Vec<u8>,
    given: usize,
}

impl BinaryFile {
    pub fn open(vm: &mut Vm, name: String, mode: FileMode, is_buffered: bool) -> Result<Self> {
        let storage = Storage::open(vm, name, mode)?;
        Ok(Self { mode, is_buffered, storage, ahead: Vec::new(), given: 0 })
    }

    fn unread(&self) -> &[u8] {
        &self.ahead[self.given..]
    }

    /// Brings the storage back to the program's position.
    fn give_back(&mut self, vm: &mut Vm) -> Result<()> {
        if self.is_seekable() && !self.unread().is_empty() {
            self.storage.seek(vm, SeekFrom::Current(-(self.unread().len() as i64)))?;
        }
        (self.ahead, self.given) = (Vec::new(), 0);
        Ok(())
    }
}

fn invalid_argument(vm: &mut Vm) -> Error {
    os_error(vm, &ErrorKind::InvalidInput.into(), None)
}

impl Stream for BinaryFile {
    fn mode(&self) -> FileMode {
        self.mode
    }

    fn read(&mut self, vm: &mut Vm, until: Until, limit: Option<usize>) -> Result {
        let length = loop {
            if let Some(length) = extent(self.unread(), until, limit) {
                break length;
            }
            self.ahead.drain(..mem::take(&mut self.given));
            // Blocks grow with a long line, which is then searched only a few times.
            let most = BLOCK.max(self.ahead.len());
            if self.storage.read(vm, &mut self.ahead, most)? == 0 {
                break self.ahead.len();
            }
        };
        if self.given == 0 && length == self.ahead.len() {
            self.ahead.shrink_to_fit();
            return Ok(vm.new_bytes(mem::take(&mut self.ahead)));
        }
        vm.check_room(length)?;
        let bytes = self.unread()[..length].to_vec();
        self.given += length;
        Ok(vm.new_bytes(bytes))
    }

    fn write(&mut self, vm: &mut Vm, data: Value) -> Result<usize> {
        let length = vm.expect_bytes(data)?.len();
        vm.check_room(length)?;
        self.give_back(vm)?;
        if self.storage.buffer(vm.expect_bytes(data)?) || !self.is_buffered {
            self.save(vm)?;
        }
        vm.spend(length).map(|()| length)
    }

    fn tell(&mut self, vm: &mut Vm) -> Result<u64> {
        let position = self.storage.seek(vm, SeekFrom::Current(0))?;
        Ok(position.saturating_sub(self.unread().len() as u64))
    }

    fn seek(&mut self, vm: &mut Vm, offset: i64, whence: Whence) -> Result<u64> {
        self.give_back(vm)?;
        let here = self.tell(vm)?;
        let base = match whence {
            Whence::Start => 0,
            Whence::Current => here,
            Whence::End => self.storage.seek(vm, SeekFrom::End(0))?,
        };
        let target = base.checked_add_signed(offset);
        self.storage.seek(vm, SeekFrom::Start(target.unwrap_or(here)))?;
        target.ok_or_else(|| invalid_argument(vm))
    }

    fn truncate(&mut self, vm: &mut Vm, length: Option<i64>) -> Result<u64> {
        let here = self.seek(vm, 0, Whence::Current)?;
        let length = length.map_or(Ok(here), u64::try_from).map_err(|_| invalid_argument(vm))?;
        self.storage.set_len(vm, length).map(|()| length)
    }

    fn memory(&self) -> usize {
        self.storage.memory() + self.ahead.capacity()
    }

    fn is_seekable(&self) -> bool {
        self.storage.is_seekable()
    }

    fn unsaved_name(&self) -> Option<&str> {
        self.storage.unsaved_name()
    }

    fn save(&mut self, vm: &mut Vm) -> Result<()> {
        self.storage.save(vm)
    }
}
