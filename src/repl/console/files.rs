//! The files that a program opens, and those that a command writes.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::platform::native;
use crate::shell::{FileMode, OpenFile, WriteMode};

impl OpenFile for File {
    fn set_len(&mut self, length: u64) -> io::Result<()> {
        File::set_len(self, length)
    }
}

/// The file itself, as CPython opens it: its links and its owner stay, and it may be a device.
pub fn open(path: &Path, mode: FileMode) -> io::Result<Box<dyn OpenFile>> {
    // Unix would open a folder, and Windows would report a denied access.
    if path.is_dir() && mode.creation != Some(WriteMode::CreateNew) {
        return Err(ErrorKind::IsADirectory.into());
    }
    let mut options = File::options();
    options.read(mode.reads).write(mode.writes);
    match mode.creation {
        None => &mut options,
        Some(WriteMode::Replace) => options.create(true).truncate(true),
        Some(WriteMode::Append) => options.create(true).append(true),
        Some(WriteMode::CreateNew) => options.create_new(true),
    };
    Ok(Box::new(options.open(path)?))
}

pub fn write(path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
    match mode {
        WriteMode::Append => File::options().append(true).create(true).open(path)?.write_all(bytes),
        WriteMode::CreateNew => File::create_new(path)?.write_all(bytes),
        WriteMode::Replace => native::overwrite(path, bytes),
    }
}

#[cfg(test)]
mod tests {
    use std::fs;

    use super::*;

    #[test]
    fn each_mode_treats_an_existing_file_its_own_way() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("notes.txt");
        write(&path, b"un", WriteMode::CreateNew).unwrap();
        let refused = write(&path, b"deux", WriteMode::CreateNew).unwrap_err();
        assert_eq!(refused.kind(), io::ErrorKind::AlreadyExists);
        write(&path, b" deux", WriteMode::Append).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"un deux");
        write(&path, b"trois", WriteMode::Replace).unwrap();
        assert_eq!(fs::read(&path).unwrap(), b"trois");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
    }
}
