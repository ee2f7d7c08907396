//! Reads a zip in memory, within limits. Nothing of it ever reaches the disk.

use std::io::{Cursor, Read};
use std::path::Path;

use unicode_normalization::UnicodeNormalization;
use zip::ZipArchive;

use super::uploads::{Content, Upload, is_worth_reading};
use crate::grading::files::{ending, relative};

const MAX_ENTRIES: usize = 10_000;
pub const MAX_FILE_BYTES: usize = 16 << 20;
const MAX_TOTAL_BYTES: usize = 256 << 20;
/// A class's archive may hold a pupil's, and that one another.
const MAX_NESTING: usize = 3;

/// What archives may still expand to.
pub struct Allowance {
    entries: usize,
    bytes: usize,
}

impl Allowance {
    pub fn new() -> Self {
        Self { entries: MAX_ENTRIES, bytes: MAX_TOTAL_BYTES }
    }

    /// The files of the archive at `path`, as if it were a folder. The error is a French cause.
    pub fn unpack(&mut self, path: &str, bytes: &[u8]) -> Result<Vec<Upload>, String> {
        self.unpack_within(path, bytes, MAX_NESTING)
    }

    fn unpack_within(
        &mut self,
        path: &str,
        bytes: &[u8],
        depth: usize,
    ) -> Result<Vec<Upload>, String> {
        let depth = depth.checked_sub(1).ok_or("trop d'archives l'une dans l'autre")?;
        let mut archive = ZipArchive::new(Cursor::new(bytes))
            .map_err(|_| "ce n'est pas une archive zip, ou elle est abîmée")?;
        self.entries = (self.entries.checked_sub(archive.len())).ok_or_else(|| {
            format!("archive trop fournie : la limite est de {MAX_ENTRIES} fichiers")
        })?;
        let folder = path.rsplit_once('.').map_or(path, |(stem, _)| stem);
        let mut uploads = Vec::new();
        for index in 0..archive.len() {
            let name = entry_name(&mut archive, index).ok_or("l'archive est abîmée")?;
            let Some(inside) = relative(Path::new(&name)).filter(|_| !name.contains(":/")) else {
                let content = Content::Unread("son chemin sort de l'archive".to_owned());
                uploads.push(Upload {
                    path: format!("{folder}/« {} »", name.replace('/', "∕")),
                    content,
                });
                continue;
            };
            let path = format!("{folder}/{inside}");
            let content = if name.ends_with('/') {
                Content::Folder
            } else if is_worth_reading(&path) {
                self.read(&mut archive, index).unwrap_or_else(Content::Unread)
            } else {
                Content::Foreign
            };
            match content {
                Content::Bytes(bytes) if ending(&path) == "zip" => {
                    let inner = self.unpack_within(&path, &bytes, depth);
                    let unread = |cause| vec![Upload { path, content: Content::Unread(cause) }];
                    uploads.extend(inner.unwrap_or_else(unread));
                }
                content if !inside.is_empty() => uploads.push(Upload { path, content }),
                _ => {}
            }
        }
        uploads.sort_by(|a, b| a.path.cmp(&b.path));
        Ok(uploads)
    }

    /// The sizes that an archive announces are not believed.
    fn read(
        &mut self,
        archive: &mut ZipArchive<Cursor<&[u8]>>,
        index: usize,
    ) -> Result<Content, String> {
        let entry = archive.by_index(index).map_err(|_| {
            "il est protégé par un mot de passe, ou compressé d'une façon que pupitre ne lit pas"
        })?;
        let room = self.bytes.min(MAX_FILE_BYTES);
        let mut bytes = Vec::new();
        let read = entry.take(room as u64 + 1).read_to_end(&mut bytes);
        self.bytes = self.bytes.saturating_sub(bytes.len());
        match read {
            Err(_) => Err("il est abîmé dans l'archive".to_owned()),
            Ok(size) if size > MAX_FILE_BYTES => Err(too_large()),
            Ok(size) if size > room => {
                Err(format!("l'archive dépasse {} Mio une fois ouverte", MAX_TOTAL_BYTES >> 20))
            }
            Ok(_) => Ok(Content::Bytes(bytes.into())),
        }
    }
}

pub fn too_large() -> String {
    format!("il dépasse {} Mio", MAX_FILE_BYTES >> 20)
}

/// macOS writes UTF-8 without saying so and splits accents from their letters; some Windows tools
/// write backslashes.
fn entry_name(archive: &mut ZipArchive<Cursor<&[u8]>>, index: usize) -> Option<String> {
    let entry = archive.by_index_raw(index).ok()?;
    let name = match str::from_utf8(entry.name_raw()) {
        Ok(name) => name.to_owned(),
        Err(_) => entry.name().ok()?.into_owned(),
    };
    Some(name.replace('\\', "/").nfc().collect())
}
