//! A file that a host keeps open for a program.

use std::io::{self, Read, Seek, Write};

use super::WriteMode;

/// What [`Host::open_file`](super::Host::open_file) gives. It is read and written by blocks, so it
/// needs no buffer of its own, and it is closed when it is dropped.
pub trait OpenFile: Read + Write + Seek {
    /// Cuts the file, or fills it up with zeros. The position does not move.
    fn set_len(&mut self, length: u64) -> io::Result<()>;
}

/// What a file is opened for: the `mode` of Python's `open`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileMode {
    pub reads: bool,
    pub writes: bool,
    /// How it is created or emptied. With `None`, it must exist and is left as it is.
    pub creation: Option<WriteMode>,
}
