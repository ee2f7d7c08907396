//! Starting from Windows's file manager, by a double-click or by dropping files on the program.
//! The console window is then ours alone, and would vanish with its result as soon as we end.

use std::ffi::OsString;
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

use crate::platform::native;
use crate::shell::Status;
use crate::source;
use crate::transcript::{Format, prompt_of};

#[derive(Debug, PartialEq, Eq)]
enum Opening {
    DoubleClick,
    /// It runs in its own folder, then leaves its variables at the prompt.
    Program(PathBuf),
    /// Documents and folders are checked.
    Course,
    /// A shortcut that has arguments of its own.
    Command,
}

pub fn has_own_window() -> bool {
    parent_name().is_some_and(|name| name.eq_ignore_ascii_case("explorer.exe"))
}

/// Does what the gesture means through `run`, which takes a command line without its first word.
pub fn open(arguments: Vec<OsString>, run: impl FnOnce(Vec<OsString>) -> Status) -> Status {
    let opening = Opening::of(&arguments);
    let command = match &opening {
        Opening::DoubleClick | Opening::Command => None,
        Opening::Course => Some("verifier"),
        Opening::Program(path) => {
            // Failing that, the program still runs, and names any file that it cannot find.
            let _ = std::env::set_current_dir(path.with_file_name(""));
            Some("-i")
        }
    };
    let status = run(command.map(OsString::from).into_iter().chain(arguments).collect());
    let was_at_the_prompt =
        matches!(opening, Opening::DoubleClick | Opening::Program(_)) && status != Status::Unusable;
    if !was_at_the_prompt && io::stdin().is_terminal() {
        super::tell("appuyez sur Entrée pour fermer cette fenêtre.");
        let _ = io::stdin().read_line(&mut String::new());
    }
    status
}

impl Opening {
    fn of(arguments: &[OsString]) -> Self {
        let paths: Vec<_> = arguments.iter().map(Path::new).collect();
        match paths[..] {
            [] => Self::DoubleClick,
            _ if !paths.iter().all(|path| path.is_absolute()) => Self::Command,
            [only] if is_program(only) => Self::Program(only.to_owned()),
            _ => Self::Course,
        }
    }
}

fn is_program(path: &Path) -> bool {
    let text = || native::read(path).and_then(|bytes| source::text_of(&bytes));
    match Format::of(path) {
        Some(Format::Python) => path.is_file(),
        Some(Format::Text) | None => {
            text().is_ok_and(|text| text.lines().all(|line| prompt_of(line).is_none()))
        }
        Some(_) => false,
    }
}

#[cfg(windows)]
fn parent_name() -> Option<String> {
    use winsafe::HPROCESSLIST;
    use winsafe::co::TH32CS;

    // Listing the processes takes longer than the rest of a start.
    io::stdout().is_terminal().then_some(())?;
    let mut snapshot = HPROCESSLIST::CreateToolhelp32Snapshot(TH32CS::SNAPPROCESS, None).ok()?;
    let processes = snapshot.iter_processes().map_while(Result::ok);
    let processes: Vec<_> =
        processes.map(|it| (it.th32ProcessID, it.th32ParentProcessID, it.szExeFile())).collect();
    let &(_, parent, _) = processes.iter().find(|(id, ..)| *id == std::process::id())?;
    processes.into_iter().find_map(|(id, _, name)| (id == parent).then_some(name))
}

#[cfg(not(windows))]
fn parent_name() -> Option<String> {
    None
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_dropped_program_runs_and_anything_else_is_checked() {
        let folder = tempfile::tempdir().unwrap();
        let file = |name: &str, text: &str| {
            std::fs::write(folder.path().join(name), text).unwrap();
            folder.path().join(name)
        };
        let dropped = |paths: &[&Path]| Opening::of(&Vec::from_iter(paths.iter().map(Into::into)));
        let (program, script) = (file("a.py", "'''\n>>> 1\n'''"), file("b.txt", "enfiler 1"));
        assert_eq!(dropped(&[]), Opening::DoubleClick);
        assert_eq!(dropped(&[&program]), Opening::Program(program.clone()));
        assert_eq!(dropped(&[&script]), Opening::Program(script.clone()));
        assert_eq!(dropped(&[&file("tp.txt", "Essayez :\n>>> 1\n1")]), Opening::Course);
        assert_eq!(dropped(&[&file("cours.md", "# Piles")]), Opening::Course);
        assert_eq!(dropped(&[folder.path()]), Opening::Course);
        assert_eq!(dropped(&[&program, &script]), Opening::Course);
        assert_eq!(dropped(&[Path::new("rejouer"), &script]), Opening::Command);
    }
}
