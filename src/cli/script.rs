//! `pupitre`, `pupitre FILE` and `pupitre -c CODE`.

use std::ffi::OsString;
use std::io::{ErrorKind, IsTerminal};
use std::path::{Path, PathBuf};

use super::settings::Settings;
use super::{output, refuse, session, tell};
use crate::platform::native;
use crate::repl::{self, Console};
use crate::shell::{Audience, Failure, Host, Language, Shell, Status, Stream};
use crate::source::{self, SourceFile};

#[derive(clap::Args, Default)]
pub struct Script {
    /// Un script, lu comme s'il était tapé, ou un programme .py
    #[arg(value_name = "FICHIER")]
    file: Option<PathBuf>,
    /// Ce que le programme trouve dans sys.argv
    #[arg(value_name = "ARGUMENTS")]
    arguments: Vec<String>,
    /// Exécute ce code, comme s'il était tapé
    #[arg(short = 'c', value_name = "CODE", allow_hyphen_values = true)]
    code: Option<String>,
    /// Ouvre ensuite l'invite, avec les variables du script
    #[arg(short = 'i')]
    then_prompt: bool,
    /// Y écrit les dessins et les graphiques : figure-1.svg, figure-2.svg…
    #[arg(long, value_name = "DOSSIER")]
    figures: Option<PathBuf>,
}

impl Script {
    /// `-c CODE` or `FILE.py`. They start sooner without the parser of all the other forms.
    pub fn plain(words: &[OsString]) -> Option<Self> {
        match words {
            [flag, code] if flag == "-c" => {
                Some(Self { code: Some(code.to_str()?.to_owned()), ..Self::default() })
            }
            [file]
                if file.to_str().is_some_and(|it| it.ends_with(".py") && !it.starts_with('-')) =>
            {
                Some(Self { file: Some(file.into()), ..Self::default() })
            }
            _ => None,
        }
    }

    pub fn is_given(&self) -> bool {
        self.code.is_some() || self.then_prompt || self.figures.is_some()
    }

    pub fn run(self, settings: &Settings) -> Status {
        let mut shell = settings.shell();
        if let Some(folder) = self.figures {
            // The program may change its current folder.
            match std::fs::create_dir_all(&folder).and_then(|()| std::path::absolute(&folder)) {
                Ok(folder) => shell.set_audience(Audience::Folder(folder)),
                Err(error) => {
                    let cause = source::describe_io_error(&error);
                    return refuse(format!("--figures {} : {cause}", folder.display()));
                }
            }
        }
        let file = self.file.as_ref().map(|file| file.display().to_string());
        let words = self.code.as_ref().map(|_| "-c".to_owned()).into_iter().chain(file);
        shell.set_arguments(words.chain(self.arguments).collect());

        let outcome = match (&self.code, self.file.filter(|file| file != Path::new("-"))) {
            (Some(code), _) => shell.run_file("<-c>", code, Language::Commands),
            (None, Some(file)) => match open(&mut shell, &file) {
                Ok(source) => shell.run_source(source, Language::of(&file)),
                Err(status) => return status,
            },
            (None, None) => {
                shell.set_arguments(vec![String::new()]);
                let is_typed = self.then_prompt || std::io::stdin().is_terminal();
                return if is_typed { session::prompt(shell) } else { pipe(shell) };
            }
        };
        let status = conclude(&mut shell, outcome);
        if self.then_prompt {
            return session::resume(shell);
        }
        // The process is about to end: freeing a large heap object by object would only delay that.
        std::mem::forget(shell);
        status
    }
}

fn pipe(mut shell: Shell) -> Status {
    match repl::run_piped(&mut shell) {
        Ok(outcome) => conclude(&mut shell, outcome),
        Err(error) if error.kind() == ErrorKind::Interrupted => Status::Wrong,
        Err(error) => refuse(format!("entrée standard : {}", source::describe_io_error(&error))),
    }
}

/// Reads the file that `shell` is about to run, and tells it where that is.
pub fn open(shell: &mut Shell, file: &Path) -> Result<SourceFile, Status> {
    let text = native::read(file).and_then(|bytes| source::text_of(&bytes));
    let text = text.map_err(|error| refuse(format!("{} : {error}", file.display())))?;
    shell.set_import_folder(file.parent().unwrap_or(file));
    shell.set_file(std::path::absolute(file).as_deref().unwrap_or(file));
    Ok(SourceFile::new(file.display().to_string(), source::normalize_line_ends(&text)))
}

/// Reports how a run ended, and writes out what is still buffered.
pub fn conclude(shell: &mut Shell, outcome: Result<(), Failure>) -> Status {
    let outcome = shell.caller().show_drawings(outcome);
    if outcome.is_ok() {
        shell.print_unseen_drawing();
    }
    let report = shell.explain(Console::style(Stream::Error)).unwrap_or_default();
    let flushed = shell.host_mut::<Console>().map(|console| {
        let _ = console.write(Stream::Error, &report);
        console.flush()
    });
    if let Some(Err(error)) = flushed
        && error.kind() != ErrorKind::BrokenPipe
    {
        tell(output::unwritten(&error));
        return Status::Wrong;
    }
    match outcome {
        Ok(()) | Err(Failure::OutputClosed) => Status::Fine,
        Err(Failure::Exit(status)) => Status::Chosen(status),
        Err(Failure::Exception(_) | Failure::TimeLimit) => Status::Wrong,
    }
}
