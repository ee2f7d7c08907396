//! The files that a program writes.

use std::fs::File;
use std::io::{self, Write};
use std::path::Path;

use crate::platform::native;
use crate::shell::WriteMode;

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
