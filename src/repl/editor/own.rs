//! F2: the entry goes to the user's own editor, and comes back.

use std::io::{self, ErrorKind};
use std::path::Path;
use std::process::Command;
use std::{env, fs};

use crate::platform::native;
use crate::repl::ctrl_c;
use crate::source::{self, describe_io_error};

/// Tried in turn when the user has chosen none.
const USUAL: &[&str] = if cfg!(windows) { &["notepad"] } else { &["nano", "vi"] };

/// The entry as the editor has left it, or the French cause of a failure.
pub fn edit(entry: &str) -> Result<String, String> {
    let folder = tempfile::tempdir().map_err(|error| describe_io_error(&error))?;
    let path = folder.path().join("entree.py");
    fs::write(&path, format!("{entry}\n")).map_err(|error| describe_io_error(&error))?;
    // The editor's Ctrl-C reaches this process too, and is not meant for it.
    ctrl_c::take();
    let ran = run_editor(&path);
    ctrl_c::take();
    ran?;
    let text = native::read(&path).and_then(|bytes| source::text_of(&bytes));
    Ok(text.map_err(|error| error.to_string())?.trim_end().to_owned())
}

fn run_editor(path: &Path) -> Result<(), String> {
    let setting = |name| env::var(name).ok().filter(|value| !value.trim().is_empty());
    let (name, status) = match setting("VISUAL").or_else(|| setting("EDITOR")) {
        Some(chosen) => {
            let status = command(&chosen).arg(path).status();
            (chosen, status)
        }
        None => USUAL
            .iter()
            .map(|name| (name.to_string(), Command::new(name).arg(path).status()))
            .find(|(_, status)| !status.as_ref().is_err_and(is_absence))
            .ok_or("aucun éditeur trouvé : nommez le vôtre dans la variable EDITOR")?,
    };
    match status {
        Ok(status) if status.success() => Ok(()),
        Ok(_) => Err(format!("« {name} » s'est terminé sur une erreur")),
        Err(error) => Err(format!("« {name} » : {}", describe_io_error(&error))),
    }
}

fn is_absence(error: &io::Error) -> bool {
    error.kind() == ErrorKind::NotFound
}

/// A setting is the path of a program, or a command line such as `code --wait`.
fn command(setting: &str) -> Command {
    if Path::new(setting).is_file() {
        return Command::new(setting);
    }
    let mut shell = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    #[cfg(windows)]
    std::os::windows::process::CommandExt::raw_arg(&mut shell, format!("/C call {setting}"));
    #[cfg(not(windows))]
    shell.args(["-c", &format!("{setting} \"$1\""), "sh"]);
    shell
}
