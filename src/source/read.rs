//! Reading a user's file within the size limit, and saying in French why that failed.

use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;

use super::{DecodeError, decode, normalize_line_ends};

/// The largest file that is read, whatever it is for.
pub const MAX_FILE_BYTES: u64 = 64 << 20;

/// Displays as the cause alone, to be put after the file's name and a colon.
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("{}", describe_io_error(.0))]
    Io(#[from] io::Error),
    #[error("fichier trop gros : la limite est de {} Mio", MAX_FILE_BYTES >> 20)]
    TooLarge,
    #[error(transparent)]
    Decode(#[from] DecodeError),
}

/// A file's bytes.
pub fn read(path: &Path) -> Result<Vec<u8>, ReadError> {
    // Windows reports a folder as a denied access.
    if path.is_dir() {
        return Err(io::Error::from(ErrorKind::IsADirectory).into());
    }
    let file = File::open(path)?;
    if file.metadata()?.len() > MAX_FILE_BYTES {
        return Err(ReadError::TooLarge);
    }
    read_bounded(file)
}

/// All that a pipe or a device gives, even if it never ends.
fn read_bounded(reader: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    reader.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes)?;
    if bytes.len() as u64 > MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(bytes) }
}

/// A file's text, decoded, with `\n` for line ends.
pub fn read_text(path: &Path) -> Result<String, ReadError> {
    Ok(normalize_line_ends(&decode(&read(path)?)?.text).into_owned())
}

/// The cause of a failed read or write, in French.
pub fn describe_io_error(error: &io::Error) -> String {
    let cause = match error.kind() {
        ErrorKind::NotFound => "fichier ou dossier introuvable",
        ErrorKind::PermissionDenied => "accès refusé",
        ErrorKind::AlreadyExists => "ce fichier existe déjà",
        ErrorKind::IsADirectory => "c'est un dossier, pas un fichier",
        ErrorKind::NotADirectory => "une partie du chemin n'est pas un dossier",
        ErrorKind::ReadOnlyFilesystem => "le disque est en lecture seule",
        ErrorKind::StorageFull | ErrorKind::QuotaExceeded => "il n'y a plus de place sur le disque",
        ErrorKind::InvalidFilename => "nom de fichier invalide ou trop long",
        ErrorKind::FileTooLarge => "fichier trop gros",
        ErrorKind::ResourceBusy => "le fichier est utilisé par un autre programme",
        _ => return format!("erreur du système ({error})"),
    };
    cause.to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_endless_stream_is_refused() {
        let error = read_bounded(io::repeat(b'a')).unwrap_err();
        assert_eq!(error.to_string(), "fichier trop gros : la limite est de 64 Mio");
    }

    #[test]
    fn failures_name_their_cause() {
        let folder = tempfile::tempdir().unwrap();
        let cause = |path: &Path| read_text(path).unwrap_err().to_string();
        assert_eq!(cause(folder.path()), "c'est un dossier, pas un fichier");
        assert_eq!(cause(&folder.path().join("absent.py")), "fichier ou dossier introuvable");
    }
}
