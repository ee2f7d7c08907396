//! Writing a user's file so that a failure leaves the old one whole.
//!
//! Links keep their target, and files their permissions. What is not a regular file has nothing to
//! lose, and is written directly: a new name, a pipe, a device.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// For a document: it changes in one step, once its new bytes are on the disk, or not at all.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !path.is_file() {
        return fs::write(path, bytes);
    }
    // Even for an administrator, whom the system would let through.
    if path.metadata()?.permissions().readonly() {
        return Err(ErrorKind::PermissionDenied.into());
    }
    let draft = Draft::new(path, bytes)?;
    draft.file.as_file().sync_all()?;
    draft.commit()
}

/// For a program's file: it does not wait for the disk, and succeeds wherever a plain write would.
pub fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !path.is_file() {
        return fs::write(path, bytes);
    }
    match Draft::new(path, bytes) {
        // A pupil may be allowed to write a file, but not its folder.
        Err(error) if error.kind() == ErrorKind::PermissionDenied => fs::write(path, bytes),
        draft => draft?.commit(),
    }
}

/// The next content of a file, kept beside it.
struct Draft {
    file: NamedTempFile,
    target: PathBuf,
}

impl Draft {
    fn new(path: &Path, bytes: &[u8]) -> io::Result<Self> {
        let target = fs::canonicalize(path)?;
        // Renaming would get round a read-only file.
        let permissions = File::options().write(true).open(&target)?.metadata()?.permissions();
        let mut file = NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        file.write_all(bytes)?;
        // Some network drives have no permissions to set.
        let _ = file.as_file().set_permissions(permissions);
        Ok(Self { file, target })
    }

    fn commit(self) -> io::Result<()> {
        self.file.persist(self.target)?;
        Ok(())
    }
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{FileTypeExt, PermissionsExt, symlink};
    use std::os::unix::net::UnixListener;

    use super::*;

    #[test]
    fn replacing_keeps_links_and_permissions() {
        for write in [overwrite, write_atomically] {
            let folder = tempfile::tempdir().unwrap();
            let (file, link) = (folder.path().join("a"), folder.path().join("b"));
            fs::write(&file, "avant").unwrap();
            fs::set_permissions(&file, PermissionsExt::from_mode(0o664)).unwrap();
            symlink(&file, &link).unwrap();
            write(&link, "après".as_bytes()).unwrap();
            assert_eq!(fs::read_to_string(&file).unwrap(), "après");
            assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o664);
        }
    }

    #[test]
    fn a_special_file_is_never_replaced() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("a");
        let _listener = UnixListener::bind(&path).unwrap();
        for write in [overwrite, write_atomically] {
            assert!(write(&path, b"notes").is_err());
            assert!(path.metadata().unwrap().file_type().is_socket());
        }
    }
}
