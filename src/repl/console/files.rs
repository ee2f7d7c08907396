//! The files that a program opens, lists or moves, and those that a command writes.

use std::env;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use crate::platform::native;
use crate::shell::{FileChange, FileInfo, FileKind, FileMode, OpenFile, WriteMode};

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

pub fn info(path: &Path) -> io::Result<FileInfo> {
    let found = path.metadata()?;
    let kind = match () {
        () if found.is_dir() => FileKind::Folder,
        () if found.is_file() => FileKind::File,
        () => FileKind::Special,
    };
    let modified =
        found.modified().ok().and_then(|it| it.duration_since(SystemTime::UNIX_EPOCH).ok());
    Ok(FileInfo { kind, is_link: path.is_symlink(), size: found.len(), modified })
}

pub fn list(folder: &Path) -> io::Result<Vec<String>> {
    // Systems do not agree on this error.
    if folder.is_file() {
        return Err(io::ErrorKind::NotADirectory.into());
    }
    fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name().to_string_lossy().into())).collect()
}

pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = path.canonicalize()?;
    // Windows answers in a form that people do not write, and in which `/` is no separator.
    Ok(match real.to_str().and_then(|text| text.strip_prefix(r"\\?\")) {
        Some(rest) => {
            rest.strip_prefix("UNC").map_or(rest.into(), |share| format!(r"\{share}").into())
        }
        None => real,
    })
}

pub fn change(change: FileChange) -> io::Result<()> {
    match change {
        FileChange::Enter(folder) => env::set_current_dir(folder),
        FileChange::MakeFolder(folder) => fs::create_dir(folder),
        FileChange::RemoveFile(file) => fs::remove_file(file),
        FileChange::RemoveFolder(folder) => fs::remove_dir(folder),
        FileChange::Rename { from, to } => fs::rename(from, to),
    }
}

#[cfg(test)]
mod tests {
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
