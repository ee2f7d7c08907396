//! Why a document cannot be read.

use crate::source;

/// Why a document cannot be read. It displays as a French sentence.
#[derive(Debug, thiserror::Error)]
#[error(transparent)]
pub struct ReadError(#[from] Cause);

#[derive(Debug, thiserror::Error)]
pub(super) enum Cause {
    #[error(transparent)]
    File(source::ReadError),
    #[error("ce n'est pas un carnet Jupyter valide : son JSON est abîmé à la ligne {0}")]
    Json(usize),
    #[error("ce n'est pas un carnet Jupyter valide : il n'a pas de cellules")]
    NoCells,
    #[error("ce document est abîmé ou incomplet, ou n'est pas du format que son nom annonce")]
    Damaged,
    #[error(
        "ce document est protégé par un mot de passe : enregistrez-en une copie qui n'en a pas"
    )]
    Locked,
    #[error(
        "ce document est protégé par un mot de passe, ou dans l'ancien format de Word : \
         enregistrez-en une copie en .docx, sans mot de passe"
    )]
    OldOrLocked,
    #[error(
        "ce PDF ne contient que des images (un scan, sans doute) : il faut le document d'origine"
    )]
    Scanned,
    #[error(
        "le texte de ce PDF est illisible, car ses polices ne disent pas quels caractères elles \
         dessinent : il faut le document d'origine"
    )]
    Illegible,
    #[error("ce document est trop long ou trop complexe pour être lu : découpez-le")]
    TooLong,
}

impl ReadError {
    /// Whether the file is sound but holds only pictures, as a course's figures do.
    pub(crate) fn is_picture(&self) -> bool {
        matches!(self.0, Cause::Scanned)
    }
}

impl From<source::ReadError> for ReadError {
    fn from(error: source::ReadError) -> Self {
        Self(Cause::File(error))
    }
}
