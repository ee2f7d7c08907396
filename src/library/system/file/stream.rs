//! What every kind of open file can do, in Python's values.

use crate::runtime::{Error, FileMode, Result, Value, Vm};

/// What is read or written at once. It is CPython's, which decides what one handle sees of another.
pub const BLOCK: usize = 8192;

/// That of the files in memory.
pub const READS_AND_WRITES: FileMode = FileMode { reads: true, writes: true, creation: None };

/// How far one read goes.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Until {
    EndOfLine,
    EndOfFile,
}

/// What the offset of `seek` counts from.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Whence {
    Start,
    Current,
    End,
}

impl Whence {
    pub fn numbered(number: i64) -> Result<Self> {
        match number {
            0 => Ok(Self::Start),
            1 => Ok(Self::Current),
            2 => Ok(Self::End),
            _ => Err(Error::value(format!("invalid whence ({number}, should be 0, 1 or 2)"))),
        }
    }
}

/// No method runs Python code.
pub trait Stream {
    fn mode(&self) -> FileMode;

    /// At most `limit` characters or bytes. The result is empty at the end of the file.
    fn read(&mut self, vm: &mut Vm, until: Until, limit: Option<usize>) -> Result;

    /// Says how many characters or bytes `data` has.
    fn write(&mut self, vm: &mut Vm, data: Value) -> Result<usize>;

    fn tell(&mut self, vm: &mut Vm) -> Result<u64>;

    fn seek(&mut self, vm: &mut Vm, offset: i64, whence: Whence) -> Result<u64>;

    fn truncate(&mut self, vm: &mut Vm, length: Option<i64>) -> Result<u64>;

    fn memory(&self) -> usize;

    fn is_seekable(&self) -> bool {
        true
    }

    /// Its name, if its latest writes are still in its buffer.
    fn unsaved_name(&self) -> Option<&str> {
        None
    }

    fn save(&mut self, _vm: &mut Vm) -> Result<()> {
        Ok(())
    }
}

/// How many of these bytes or characters a read takes, if it needs no more than them.
pub fn extent<T: From<u8> + PartialEq>(
    available: &[T],
    until: Until,
    limit: Option<usize>,
) -> Option<usize> {
    let cut = limit.filter(|&limit| limit <= available.len());
    let line =
        || available[..cut.unwrap_or(available.len())].iter().position(|it| *it == b'\n'.into());
    (until == Until::EndOfLine).then(line).flatten().map(|at| at + 1).or(cut)
}
