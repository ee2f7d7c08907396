//! Every file that the teacher has given as a copy, out of its folder or its archive.

use std::collections::HashSet;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;

use super::archive::{Allowance, MAX_FILE_BYTES, too_large};
use crate::grading::Refusal;
use crate::grading::files::{ending, file_name};
use crate::platform::{Kind, Platform, Unlisted, is_work};
use crate::source::describe_io_error;

/// Neither code nor data. Only their names are kept.
const FOREIGN: [&str; 22] = [
    "7z", "doc", "docx", "exe", "gz", "heic", "jpeg", "jpg", "mov", "mp4", "odp", "ods", "odt",
    "pages", "pdf", "ppt", "pptx", "rar", "rtf", "tar", "webp", "xlsx",
];

pub struct Upload {
    /// With `/` between its parts. An archive is a folder.
    pub path: String,
    pub content: Content,
}

pub enum Content {
    Bytes(Arc<[u8]>),
    /// A file that the teacher names is a copy whatever its ending. With where it really is.
    Named(Arc<[u8]>, PathBuf),
    Foreign,
    Folder,
    /// With the cause, in French.
    Unread(String),
}

pub fn is_worth_reading(path: &str) -> bool {
    !FOREIGN.contains(&&*ending(path)) && !is_clutter(path)
}

fn is_clutter(path: &str) -> bool {
    !path.split('/').all(|part| is_work(Path::new(part)))
        || matches!(&*file_name(path).to_lowercase(), "thumbs.db" | "desktop.ini")
        || ending(path) == "pyc"
}

/// Each file once, but for those `left_out`: in the order given, and by name within a folder.
pub fn gather(
    platform: &dyn Platform,
    paths: &[PathBuf],
    left_out: &[&Path],
) -> Result<Vec<Upload>, Refusal> {
    let mut seen =
        HashSet::<PathBuf>::from_iter(left_out.iter().filter_map(|it| platform.canonical(it).ok()));
    let mut files = Vec::new();
    for path in paths {
        let real = platform
            .canonical(path)
            .map_err(|_| Refusal::of_file(path, describe_io_error(&ErrorKind::NotFound.into())))?;
        if platform.kind(&real) != Some(Kind::Folder) {
            files.push((real, Some(path)));
            continue;
        }
        for found in platform.walk(&real) {
            let file = found.map_err(|Unlisted { folder, error }| {
                Refusal::of_file(&folder, describe_io_error(&error))
            })?;
            files.push((file, None));
        }
        let entries = platform.list(&real).unwrap_or_default().into_iter();
        let empty = entries.filter(|(it, kind)| {
            *kind == Kind::Folder && is_work(it) && platform.walk(it).is_empty()
        });
        files.extend(empty.map(|(folder, _)| (folder, None)));
    }
    files.retain(|(file, _)| seen.insert(file.clone()));
    let holds_all = |folder: &&Path| files.iter().all(|(file, _)| file.starts_with(folder));
    let root = files.first().and_then(|(first, _)| first.ancestors().skip(1).find(holds_all));
    // The last folder that they share may be that of the only pupil.
    let root = root.map(|root| root.parent().unwrap_or(root));

    let (mut uploads, mut allowance) = (Vec::new(), Allowance::new());
    for (file, named) in &files {
        let parts = root.and_then(|root| file.strip_prefix(root).ok()).unwrap_or(file).iter();
        let parts =
            parts.map(|part| part.to_string_lossy().trim_start_matches('.').nfc().collect());
        let path = Vec::<String>::from_iter(parts).join("/");
        let refusal = |cause: String| Refusal::of_file(named.unwrap_or(file), cause);
        let content = match read(platform, file, &path) {
            Content::Bytes(bytes) if ending(&path) == "zip" => {
                match allowance.unpack(&path, &bytes) {
                    Ok(inside) => {
                        uploads.extend(inside);
                        continue;
                    }
                    Err(cause) => Content::Unread(cause),
                }
            }
            Content::Bytes(bytes) if bytes.len() > MAX_FILE_BYTES => Content::Unread(too_large()),
            Content::Bytes(bytes) if named.is_some() => Content::Named(bytes, file.clone()),
            content => content,
        };
        match content {
            Content::Unread(cause) if files.len() == 1 && ending(&path) == "zip" => {
                return Err(refusal(cause));
            }
            content => uploads.push(Upload { path, content }),
        }
    }
    uploads.retain(|upload| !is_clutter(upload.path.split_once('/').map_or("", |(_, it)| it)));
    Ok(uploads)
}

fn read(platform: &dyn Platform, file: &Path, path: &str) -> Content {
    if platform.kind(file) == Some(Kind::Folder) {
        Content::Folder
    } else if platform.canonical(file).is_ok_and(|real| real != file) {
        Content::Unread("c'est un lien vers un autre fichier".to_owned())
    } else if FOREIGN.contains(&&*ending(path)) {
        Content::Foreign
    } else {
        platform
            .read(file)
            .map_or_else(|it| Content::Unread(it.to_string()), |it| Content::Bytes(it.into()))
    }
}
