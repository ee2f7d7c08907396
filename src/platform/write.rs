//! Writing a user's file so that a failure leaves the old one whole.
//!
//! A file keeps its owner, its permissions and its links, hard or symbolic. What is not a regular
//! file has nothing to lose, and is written directly: a new name, a pipe, a device.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

/// Names for a stream that this process has open, which may well be redirected to a regular file.
const STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];

/// For a document: its new bytes are on the disk before the old ones go.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !is_replaceable(path) {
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

/// For what a command saves: it does not wait for the disk, and succeeds wherever a plain write
/// would.
pub fn overwrite(path: &Path, bytes: &[u8]) -> io::Result<()> {
    if !is_replaceable(path) {
        return fs::write(path, bytes);
    }
    match Draft::new(path, bytes) {
        // A pupil may be allowed to write a file, but not its folder.
        Err(error) if error.kind() == ErrorKind::PermissionDenied => write_in_place(path, bytes),
        draft => draft?.commit(),
    }
}

fn is_replaceable(path: &Path) -> bool {
    path.is_file() && !STREAMS.iter().any(|stream| path.starts_with(stream))
}

/// The next content of a file, kept beside it.
struct Draft<'a> {
    file: NamedTempFile,
    bytes: &'a [u8],
    target: PathBuf,
    /// Whether renaming it would change nothing but the content.
    is_faithful: bool,
}

impl<'a> Draft<'a> {
    fn new(path: &Path, bytes: &'a [u8]) -> io::Result<Self> {
        let target = fs::canonicalize(path)?;
        // Renaming would get round a read-only file.
        let old = File::options().write(true).open(&target)?.metadata()?;
        let mut file = NamedTempFile::new_in(target.parent().unwrap_or(&target))?;
        file.write_all(bytes)?;
        let is_faithful = takes_identity(file.as_file(), &old);
        // Some network drives have no permissions to set.
        let _ = file.as_file().set_permissions(old.permissions());
        Ok(Self { file, bytes, target, is_faithful })
    }

    /// A draft that cannot take the file's place is the copy that a crash would leave.
    fn commit(self) -> io::Result<()> {
        if !self.is_faithful {
            return write_in_place(&self.target, self.bytes);
        }
        self.file.persist(self.target)?;
        Ok(())
    }
}

/// Gives `draft` the owner of `old`, unless that is forbidden or `old` has other names.
#[cfg(unix)]
fn takes_identity(draft: &File, old: &Metadata) -> bool {
    use std::os::unix::fs::{MetadataExt, fchown};
    let owner = |file: &Metadata| (file.uid(), file.gid());
    old.nlink() == 1
        && (draft.metadata().is_ok_and(|new| owner(&new) == owner(old))
            || fchown(draft, Some(old.uid()), Some(old.gid())).is_ok())
}

/// The standard library tells neither a file's owner nor its other names.
#[cfg(not(unix))]
fn takes_identity(_: &File, _: &Metadata) -> bool {
    false
}

/// What lies beyond the old end is written first, so that a full disk leaves the file as it was.
fn write_in_place(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let mut file = File::options().write(true).open(path)?;
    let old_length = file.seek(SeekFrom::End(0))?;
    let (start, end) = bytes.split_at(bytes.len().min(old_length.try_into().unwrap_or(usize::MAX)));
    if let Err(error) = file.write_all(end).and_then(|()| file.sync_all()) {
        return file.set_len(old_length).and(Err(error));
    }
    file.rewind()?;
    file.write_all(start)?;
    file.set_len(bytes.len() as u64)?;
    file.sync_all()
}

#[cfg(all(test, unix))]
mod tests {
    use std::os::unix::fs::{FileTypeExt, MetadataExt, PermissionsExt, chown, symlink};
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
    fn replacing_keeps_hard_links() {
        for write in [overwrite, write_atomically] {
            let folder = tempfile::tempdir().unwrap();
            let (file, link) = (folder.path().join("a"), folder.path().join("b"));
            fs::write(&file, "avant").unwrap();
            fs::hard_link(&file, &link).unwrap();
            for text in ["bien plus long", "court", ""] {
                write(&file, text.as_bytes()).unwrap();
                assert_eq!(fs::read_to_string(&link).unwrap(), text);
            }
            assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 2);
        }
    }

    #[test]
    fn replacing_keeps_the_owner() {
        for write in [overwrite, write_atomically] {
            let file = NamedTempFile::new().unwrap();
            // Only an administrator can give a file away.
            let _ = chown(&file, Some(4242), Some(4243));
            let owner = || file.path().metadata().map(|it| (it.uid(), it.gid())).unwrap();
            let before = owner();
            write(file.path(), b"notes").unwrap();
            assert_eq!(owner(), before);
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
