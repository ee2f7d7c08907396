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
}

impl From<source::ReadError> for ReadError {
    fn from(error: source::ReadError) -> Self {
        Self(Cause::File(error))
    }
}
