//! Finding the files below a folder.

use std::io;
use std::path::{Path, PathBuf};

use super::{Kind, Platform};

/// Folders that tools and archivers leave among people's work.
const CLUTTER: [&str; 5] = ["__MACOSX", "__pycache__", "node_modules", "site-packages", "venv"];

/// A folder that cannot be listed.
#[derive(Debug)]
pub struct Unlisted {
    pub folder: PathBuf,
    pub error: io::Error,
}

impl dyn Platform + '_ {
    /// The files below `folder`, by name, without what is hidden and what tools have left.
    pub fn walk(&self, folder: &Path) -> Vec<Result<PathBuf, Unlisted>> {
        let mut found = Vec::new();
        let mut pending = vec![(folder.to_owned(), Kind::Folder)];
        while let Some((path, kind)) = pending.pop() {
            match kind {
                Kind::File => found.push(Ok(path)),
                Kind::Special => {}
                Kind::Folder => match self.list(&path) {
                    Ok(entries) => {
                        pending.extend(entries.into_iter().rev().filter(|(it, _)| is_work(it)));
                    }
                    Err(error) => found.push(Err(Unlisted { folder: path, error })),
                },
            }
        }
        found
    }
}

/// Whether it is neither hidden nor left by a tool.
pub fn is_work(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    !name.starts_with('.') && !CLUTTER.contains(&&*name)
}
