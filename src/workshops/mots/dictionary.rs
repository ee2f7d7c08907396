//! The word list in use. It is one for the whole process, so that the shells of the checker's
//! threads share its tables.

use std::sync::{LazyLock, OnceLock};

use crate::models::mots::Dictionnaire;
use crate::runtime::{Error, Result};

/// A list, or in French the reason why there is none.
type Loaded = std::result::Result<Dictionnaire, String>;
type Load = Box<dyn FnOnce() -> Loaded + Send>;

static REPLACEMENT: OnceLock<LazyLock<Loaded, Load>> = OnceLock::new();

/// Has `load` called when words are first needed. Only the first replacement counts.
pub fn replace_dictionary(load: impl FnOnce() -> Loaded + Send + 'static) {
    REPLACEMENT.get_or_init(|| LazyLock::new(Box::new(load)));
}

pub fn in_use() -> Result<&'static Dictionnaire> {
    let Some(replacement) = REPLACEMENT.get() else { return Ok(Dictionnaire::built_in()) };
    replacement.as_ref().map_err(|problem| Error::value(problem).not_their_fault())
}
