//! What a program learns about files and folders, and what it does to them besides writing.

use std::path::Path;
use std::time::Duration;

/// What [`Host::file_info`](super::Host::file_info) gives.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct FileInfo {
    pub kind: FileKind,
    /// Whether the path is a symbolic link. The other fields are about what it leads to.
    pub is_link: bool,
    /// In bytes.
    pub size: u64,
    /// Since the Unix epoch, on a host that keeps dates.
    pub modified: Option<Duration>,
}

impl FileInfo {
    pub const fn new(kind: FileKind, size: u64) -> Self {
        Self { kind, is_link: false, size, modified: None }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileKind {
    File,
    Folder,
    /// A pipe or a device.
    Special,
}

/// What [`Host::change_files`](super::Host::change_files) is asked for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum FileChange<'a> {
    /// Relative paths now start from this folder.
    Enter(&'a Path),
    MakeFolder(&'a Path),
    RemoveFile(&'a Path),
    /// It must be empty.
    RemoveFolder(&'a Path),
    /// A file that is already at `to` is replaced.
    Rename {
        from: &'a Path,
        to: &'a Path,
    },
}
