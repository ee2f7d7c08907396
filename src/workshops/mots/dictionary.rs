//! The word list in use. It is one for the whole process, so that the shells of the checker's
//! threads share its tables.

use std::sync::{LazyLock, OnceLock};

use crate::models::mots::Dictionnaire;
use crate::runtime::{BuiltInFile, Error, Result};

/// A list, or in French the reason why there is none.
type Loaded = std::result::Result<Dictionnaire, String>;
type Load = Box<dyn FnOnce() -> Loaded + Send>;

static REPLACEMENT: OnceLock<LazyLock<Loaded, Load>> = OnceLock::new();

/// For the pupil's own solver, which the handout has read a file.
pub const FILE: BuiltInFile =
    BuiltInFile { name: "dictionnaire.txt", content: |_| Ok(in_use()?.text().as_bytes()) };

/// Has `load` called when words are first needed. Only the first replacement counts.
pub fn replace_dictionary(load: impl FnOnce() -> Loaded + Send + 'static) {
    REPLACEMENT.get_or_init(|| LazyLock::new(Box::new(load)));
}

pub fn in_use() -> Result<&'static Dictionnaire> {
    let Some(replacement) = REPLACEMENT.get() else { return usual() };
    replacement.as_ref().map_err(|problem| Error::value(problem).not_their_fault())
}

static FETCH: OnceLock<Box<dyn Fn() -> Option<String> + Send + Sync>> = OnceLock::new();

/// Says how to get the text of the usual list. Until that succeeds, each need tries again.
pub fn fetch_dictionary(fetch: impl Fn() -> Option<String> + Send + Sync + 'static) {
    FETCH.get_or_init(|| Box::new(fetch));
}

/// WebAssembly is built without the list, which would add half to its download.
fn usual() -> Result<&'static Dictionnaire> {
    static FETCHED: OnceLock<Dictionnaire> = OnceLock::new();
    if cfg!(not(target_family = "wasm")) {
        return Ok(Dictionnaire::built_in());
    }
    if let Some(fetched) = FETCHED.get() {
        return Ok(fetched);
    }
    let parsed = FETCH.get().and_then(|fetch| Dictionnaire::parse(&fetch()?).ok());
    let (fetched, _) = parsed.ok_or_else(|| {
        let error = Error::value("la liste des mots n'a pas pu être chargée");
        error.with_hint("vérifiez la connexion, puis recommencez.").not_their_fault()
    })?;
    Ok(FETCHED.get_or_init(|| fetched))
}
