//! Writing a user's file so that a failure leaves the old one whole.

use std::fs::{self, File, OpenOptions};
use std::io::{self, Write};
use std::path::Path;

use tempfile::NamedTempFile;

use crate::shell::WriteMode;

pub fn write(path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
    match mode {
        WriteMode::Append => File::options().append(true).create(true).open(path)?.write_all(bytes),
        WriteMode::CreateNew => File::create_new(path)?.write_all(bytes),
        _ if path.is_file() => replace(&fs::canonicalize(path)?, bytes),
        _ => fs::write(path, bytes),
    }
}

/// Writes beside the file, then renames. `path` has no link left in it, so links keep their target.
fn replace(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Renaming would get round a read-only file.
    let permissions = OpenOptions::new().write(true).open(path)?.metadata()?.permissions();
    let mut draft = match NamedTempFile::new_in(path.parent().unwrap_or(path)) {
        Ok(draft) => draft,
        // A pupil may be allowed to write a file, but not its folder.
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => {
            return fs::write(path, bytes);
        }
        Err(error) => return Err(error),
    };
    draft.write_all(bytes)?;
    // Some network drives have no permissions to set.
    let _ = draft.as_file().set_permissions(permissions);
    draft.persist(path)?;
    Ok(())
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

    #[cfg(unix)]
    #[test]
    fn replacing_keeps_links_and_permissions() {
        use std::os::unix::fs::{PermissionsExt, symlink};
        let folder = tempfile::tempdir().unwrap();
        let (file, link) = (folder.path().join("a"), folder.path().join("b"));
        fs::write(&file, "avant").unwrap();
        fs::set_permissions(&file, PermissionsExt::from_mode(0o664)).unwrap();
        symlink(&file, &link).unwrap();
        write(&link, "après".as_bytes(), WriteMode::Replace).unwrap();
        assert_eq!(fs::read_to_string(&file).unwrap(), "après");
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o664);
    }
}
