//! A user's file as text, and why it cannot be read, in French.

use std::io::{self, ErrorKind};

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

impl From<ReadError> for io::Error {
    fn from(error: ReadError) -> Self {
        match error {
            ReadError::Io(error) => error,
            other => Self::new(ErrorKind::FileTooLarge, other),
        }
    }
}

/// A file's text, decoded, with `\n` for line ends.
pub fn text_of(bytes: &[u8]) -> Result<String, ReadError> {
    Ok(normalize_line_ends(&decode(bytes)?.text).into_owned())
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
