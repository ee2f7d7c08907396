//! What the first argument of `connect` names.

use crate::runtime::{Error, Result};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Access {
    Read,
    Write,
    Create,
}

pub enum Location {
    Memory,
    File { name: String, access: Access },
}

impl Location {
    pub fn parse(text: &str, accepts_uri: bool) -> Result<Self> {
        let (name, options) = match text.strip_prefix("file:").filter(|_| accepts_uri) {
            Some(uri) if uri.contains('%') => return Err(Error::unsupported("les % dans une URI")),
            Some(uri) => uri.trim_start_matches("//").split_once('?').unwrap_or((uri, "")),
            None => (text, ""),
        };
        let access = match (name, options) {
            ("" | ":memory:", "") | (_, "mode=memory") => return Ok(Self::Memory),
            (_, "mode=ro") => Access::Read,
            (_, "mode=rw") => Access::Write,
            (_, "mode=rwc" | "") => Access::Create,
            _ => return Err(Error::unsupported(&format!("l'option {options} de sqlite3"))),
        };
        Ok(Self::File { name: name.to_owned(), access })
    }
}
