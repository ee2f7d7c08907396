//! The entries of past sessions, in the user's data folder.
//!
//! The file holds one JSON string per line, oldest first. A line of any other shape is skipped, so
//! a later release may add some. Each entry is appended alone, so shells that are open together
//! keep one another's.

use std::fs::{self, File};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use etcetera::BaseStrategy;
use tempfile::NamedTempFile;

use crate::prompt::typeahead::is_text;
use crate::source::{self, MAX_FILE_BYTES};

/// How many entries are recalled. The file is cut back to that once it has twice as many.
pub const KEPT: usize = 1000;

pub struct History {
    /// `None` once the user has been told that nothing can be saved.
    path: Option<io::Result<PathBuf>>,
}

impl History {
    pub fn in_data_folder() -> Self {
        let folders = etcetera::choose_base_strategy().map_err(|_| io::ErrorKind::NotFound.into());
        let path = folders.map(|folders| folders.data_dir().join("pupitre/historique.jsonl"));
        Self { path: Some(path) }
    }

    pub fn load(&self) -> Vec<String> {
        let Some(Ok(path)) = &self.path else { return Vec::new() };
        let bytes = crate::platform::native::read(path).unwrap_or_default();
        if memchr::memchr_iter(b'\n', &bytes).count() > 2 * KEPT {
            // A long file is no reason to trouble the user.
            let _ = shorten(path);
        }
        last_lines(&bytes)
            .split(|&byte| byte == b'\n')
            .filter_map(|line| serde_json::from_slice::<String>(line).ok())
            .filter(|entry| entry.chars().all(|character| character == '\n' || is_text(character)))
            .collect()
    }

    /// The first failure returns a warning, and is the last.
    pub fn append(&mut self, entry: &str) -> Result<(), String> {
        let (place, error) = match self.path.take() {
            None => return Ok(()),
            Some(Err(error)) => ("le dossier personnel".to_owned(), error),
            Some(Ok(path)) => match append(&path, entry) {
                Err(error) => (path.display().to_string(), error),
                Ok(()) => {
                    self.path = Some(Ok(path));
                    return Ok(());
                }
            },
        };
        let cause = source::describe_io_error(&error);
        Err(format!("Attention : l'historique ne sera pas conservé ({place} : {cause})."))
    }
}

fn append(path: &Path, entry: &str) -> io::Result<()> {
    if let Some(folder) = path.parent().filter(|_| !path.exists()) {
        fs::create_dir_all(folder)?;
        // A temporary file is private to its owner. Another shell may get there first.
        let _ = NamedTempFile::new_in(folder)?.persist_noclobber(path);
    }
    // Windows locks only a file that is open for reading too.
    let mut file = File::options().read(true).append(true).create(true).open(path)?;
    // Some network drives cannot lock, and one appending write is nearly as safe.
    let _ = file.lock();
    // A crash or a full disk may have torn the last line, which must not take this one with it.
    let mut last = [b'\n'];
    let _ = file.seek(SeekFrom::End(-1)).and_then(|_| file.read(&mut last));
    let mend = if last == [b'\n'] { "" } else { "\n" };
    file.write_all(format!("{mend}{}\n", serde_json::Value::from(entry)).as_bytes())
}

fn shorten(path: &Path) -> io::Result<()> {
    let mut file = File::options().read(true).write(true).open(path)?;
    file.try_lock()?;
    let mut bytes = Vec::new();
    (&file).take(MAX_FILE_BYTES).read_to_end(&mut bytes)?;
    let kept = last_lines(&bytes);
    file.rewind()?;
    file.write_all(kept)?;
    file.set_len(kept.len() as u64)
}

fn last_lines(bytes: &[u8]) -> &[u8] {
    memchr::memrchr_iter(b'\n', bytes).nth(KEPT).map_or(bytes, |newline| &bytes[newline + 1..])
}

#[cfg(test)]
mod tests {
    use super::*;

    fn at(path: &Path) -> History {
        History { path: Some(Ok(path.to_owned())) }
    }

    #[test]
    fn the_format_is_one_json_string_a_line_and_other_lines_are_skipped() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("historique.jsonl");
        fs::write(&path, b"\"1 + 1\"\r\n{\"version\": 2}\n\xff\"coup\n\"\\u001b[2J\"\n").unwrap();
        at(&path).append("if é:\n    \"\\\"").unwrap();
        assert_eq!(at(&path).load(), ["1 + 1", "if é:\n    \"\\\""]);
        let last_line = concat!(r#""if é:\n    \"\\\"""#, "\n");
        assert!(fs::read(&path).unwrap().ends_with(last_line.as_bytes()));
    }

    #[test]
    fn a_torn_last_line_does_not_take_the_next_entry_with_it() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("historique.jsonl");
        fs::write(&path, "\"un\"\n\"de").unwrap();
        at(&path).append("trois").unwrap();
        assert_eq!(at(&path).load(), ["un", "trois"]);
    }

    #[test]
    fn a_long_file_is_cut_back_to_its_latest_entries() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("historique.jsonl");
        let lines: String = (0..=2 * KEPT).map(|number| format!("\"{number}\"\n")).collect();
        fs::write(&path, lines).unwrap();
        let entries = at(&path).load();
        assert_eq!((entries.len(), entries[KEPT - 1].as_str()), (KEPT, "2000"));
        assert_eq!(fs::read_to_string(&path).unwrap().lines().count(), KEPT);
        assert_eq!(at(&path).load(), entries);
    }
}
