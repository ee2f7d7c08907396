//! `verifier --surveiller`: checks again each time that a file is saved.

use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use crossterm::cursor::MoveTo;
use crossterm::terminal::{Clear, ClearType};

use crate::platform::{Kind, Platform};
use crate::shell::Status;

/// Asking works on any drive, a school's shared one included, where notifications do not.
const PAUSE: Duration = Duration::from_millis(150);

type Stamps = Vec<(PathBuf, Option<(SystemTime, u64)>)>;

/// Calls `check` now and after each change, until Ctrl-C or until nobody reads the report.
pub fn watch(
    platform: &dyn Platform,
    paths: &[PathBuf],
    is_for_people: bool,
    mut check: impl FnMut() -> Status,
) -> Status {
    let mut seen = stamps(platform, paths);
    let mut is_first = true;
    loop {
        if is_for_people && io::stdout().is_terminal() {
            let _ = crossterm::execute!(io::stdout(), Clear(ClearType::All), MoveTo(0, 0));
        }
        let status = check();
        // A misspelt name is better told once than watched for ever.
        if std::mem::take(&mut is_first) && seen.iter().any(|(_, stamp)| stamp.is_none()) {
            return status;
        }
        let time = chrono::Local::now().format("%H:%M:%S");
        let note = "La vérification reprend à chaque enregistrement ; Ctrl-C l'arrête.";
        let out: &mut dyn Write = if is_for_people { &mut io::stdout() } else { &mut io::stderr() };
        if writeln!(out, "\n{time}  {note}").is_err() {
            return status;
        }
        seen = next_change(platform, paths, &seen);
    }
}

/// Waits for a change, then for the files to stand still: an editor saves in several steps.
fn next_change(platform: &dyn Platform, paths: &[PathBuf], seen: &Stamps) -> Stamps {
    let mut last = seen.clone();
    loop {
        thread::sleep(PAUSE);
        let now = stamps(platform, paths);
        if now != *seen && now == last {
            return now;
        }
        last = now;
    }
}

/// The files named, those of the folders named, and the modules that a program may import.
fn stamps(platform: &dyn Platform, paths: &[PathBuf]) -> Stamps {
    let is_program = |path: &Path| path.extension().is_some_and(|it| it == "py");
    let mut files = Vec::new();
    for path in paths {
        if platform.kind(path) == Some(Kind::Folder) {
            files.extend(platform.walk(path).into_iter().flatten());
            continue;
        }
        files.push(path.clone());
        let folder = path.parent().filter(|it| *it != Path::new("")).unwrap_or(Path::new("."));
        let beside = platform.list(folder).into_iter().flatten();
        files.extend(
            beside.filter(|(it, kind)| *kind == Kind::File && is_program(it)).map(|(it, _)| it),
        );
    }
    let stamp = |path: &Path| path.metadata().and_then(|it| Ok((it.modified()?, it.len()))).ok();
    files.into_iter().map(|file| (file.clone(), stamp(&file))).collect()
}
