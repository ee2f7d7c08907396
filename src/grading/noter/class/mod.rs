//! From the files that the teacher gives to one copy for each pupil.

mod archive;
mod roster;
mod uploads;

use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use roster::{Pupil, Roster};
use uploads::{Content, Upload};

use crate::grading::Refusal;
use crate::grading::SIGNATURE;
use crate::grading::files::{DATA, ending, file_name};
use crate::grading::program::Script;
use crate::platform::Platform;
use crate::source;

/// One of the files handed in.
pub struct Work {
    pub path: String,
    pub bytes: Option<Arc<[u8]>>,
    pub nature: Nature,
    /// Where it is, if the teacher has named it rather than its folder.
    pub named: Option<PathBuf>,
}

pub enum Nature {
    Code(Script),
    Data,
    Folder,
    /// Why pupitre cannot judge it, in French.
    Unjudged(String),
}

pub fn read(
    platform: &dyn Platform,
    paths: &[PathBuf],
    left_out: &[&Path],
) -> Result<Vec<Work>, Refusal> {
    let uploads = uploads::gather(platform, paths, left_out)?;
    let is_backup = |path: &str| {
        let original = ["~", ".bak", ".orig", ".old"].iter().find_map(|it| path.strip_suffix(it));
        original.is_some_and(|original| uploads.iter().any(|upload| upload.path == original))
    };
    let is_output = |upload: &Upload| matches!(&upload.content, Content::Bytes(bytes) if bytes.starts_with(SIGNATURE.as_bytes()));
    Ok(uploads.iter().filter(|it| !is_backup(&it.path) && !is_output(it)).map(Work::of).collect())
}

impl Work {
    fn of(Upload { path, content }: &Upload) -> Self {
        let ending = ending(path);
        let script = |bytes| {
            Script::read(file_name(path), bytes).map_or_else(Nature::Unjudged, Nature::Code)
        };
        let (bytes, nature) = match content {
            Content::Folder => (None, Nature::Folder),
            Content::Unread(cause) => (None, Nature::Unjudged(cause.clone())),
            Content::Foreign => (None, Nature::Unjudged(foreign(&ending))),
            Content::Bytes(bytes) | Content::Named(bytes, _) => {
                let is_named = matches!(content, Content::Named(..)) && !is_picture(&ending);
                let nature = match () {
                    _ if DATA.contains(&&*ending) && !is_code(path, bytes) => Nature::Data,
                    _ if is_named || is_code(path, bytes) => script(bytes),
                    _ => Nature::Unjudged(foreign(&ending)),
                };
                (Some(Arc::clone(bytes)), nature)
            }
        };
        let named = if let Content::Named(_, real) = content { Some(real.clone()) } else { None };
        Self { path: path.clone(), bytes, nature, named }
    }

    pub fn script(&self) -> Option<&Script> {
        if let Nature::Code(script) = &self.nature { Some(script) } else { None }
    }
}

/// A portal adds `.txt` to what it does not know, and an editor may add nothing at all.
fn is_code(path: &str, bytes: &[u8]) -> bool {
    let name = file_name(path).to_lowercase();
    let defines = || {
        let text = source::text_of(bytes).unwrap_or_default();
        text.lines().any(|line| line.starts_with("def ") || line.starts_with("class "))
    };
    name.trim_end_matches('~').split('.').skip(1).any(|it| matches!(it, "py" | "pyw" | "ipynb"))
        || !matches!(&*ending(path), "html" | "htm" | "md") && defines()
}

fn is_picture(ending: &str) -> bool {
    matches!(ending, "gif" | "heic" | "jpeg" | "jpg" | "png" | "webp")
}

fn foreign(ending: &str) -> String {
    match ending {
        _ if is_picture(ending) => "c'est une image",
        "pdf" => "c'est un PDF",
        "doc" | "docx" | "odt" | "pages" | "rtf" => "c'est un document de traitement de texte",
        "7z" | "gz" | "rar" | "tar" => "pupitre n'ouvre que les archives zip",
        _ => "ce n'est pas du code Python",
    }
    .to_owned()
}
