//! The loop of the prompt: read an entry, run it, report how it ended.

use std::io::{self, ErrorKind};

use colored::Colorize;

use super::console::Console;
use super::editor::{FIRST_PROMPT, NEXT_PROMPT};
use super::reader::{Input, Reader};
use super::{echo, journal, player};
use crate::shell::native::with_caller;
use crate::shell::{Failure, Host, Raised, Readiness, Shell, Status, Stream, Style};
use crate::source::{self, SourceFile};
use crate::transcript::Output;

const ENTRY_NAME: &str = "<entrée>";

/// A shell whose host is a [`Console`], in front of a person.
pub struct Session {
    pub(super) shell: Shell,
    /// `None` where the terminal cannot edit lines, or where there is none.
    pub(super) reader: Option<Reader>,
}

/// Why a session ends.
pub(super) enum End {
    Exit(i32),
    Broken(io::Error),
}

impl From<io::Error> for End {
    fn from(error: io::Error) -> Self {
        Self::Broken(error)
    }
}

/// What an entry did.
pub(super) struct Outcome {
    pub output: Output,
    pub exception: Option<Raised>,
    pub interrupted: bool,
}

impl Session {
    /// Whatever `shell` has already run stays, as after `-i`.
    pub fn new(mut shell: Shell) -> Self {
        journal::start(&mut shell.caller());
        let style = Console::style(Stream::Output);
        colored::control::set_override(style == Style::Coloured);
        let typeahead = Console::of(&mut shell).typeahead();
        // Without its editor, the prompt still works, one plain line at a time.
        let reader = typeahead.and_then(|typeahead| Reader::new(typeahead, style).ok());
        if reader.is_some() {
            shell.set_echo(with_caller!(echo::for_a_person));
        }
        Self { shell, reader }
    }

    pub fn greet(&mut self) {
        let example = |code: &str| code.cyan().to_string();
        let banner = format!(
            "{} {} : Python, et les piles, files et jeux de vos TP.\n\
             Essayez {}, {}, puis {}. Tapez {} ou {} à tout moment.\n",
            "pupitre".bold(),
            env!("CARGO_PKG_VERSION"),
            example("enfiler 1"),
            example("enfiler 2"),
            example("voir"),
            example("aide"),
            example("quitter"),
        );
        // The first prompt will meet the same failure.
        let _ = self.print(&banner);
    }

    pub fn prompt(mut self) -> Status {
        let end = loop {
            if let Err(end) = self.read_and_run() {
                break end;
            }
        };
        self.close(end)
    }

    pub(super) fn close(mut self, end: End) -> Status {
        match end {
            End::Exit(status) => Status::Chosen(status),
            End::Broken(error) if error.kind() == ErrorKind::BrokenPipe => Status::Fine,
            End::Broken(error) => {
                let cause = source::describe_io_error(&error);
                let _ = self.remark(&format!("pupitre : l'entrée ou la sortie a échoué : {cause}"));
                Status::Wrong
            }
        }
    }

    fn read_and_run(&mut self) -> Result<(), End> {
        self.console().end_line()?;
        let input = match &mut self.reader {
            Some(reader) => reader.read(&mut self.shell)?,
            None => self.read_plain_lines()?,
        };
        match input {
            Input::Code(code) => self.run(&code).map(drop),
            Input::Transcript(text) => player::play_pasted(self, &text),
            Input::Interrupted => Ok(self.remark("KeyboardInterrupt")?),
            Input::End => Err(End::Exit(0)),
        }
    }

    fn read_plain_lines(&mut self) -> io::Result<Input> {
        let mut code = String::new();
        loop {
            let prompt = if code.is_empty() { FIRST_PROMPT } else { NEXT_PROMPT };
            match self.console().read_line(prompt) {
                Ok(Some(line)) => code.push_str(&line),
                Ok(None) if code.is_empty() => return self.print("\n").map(|()| Input::End),
                Ok(None) => return Ok(Input::Code(code)),
                Err(error) if error.kind() == ErrorKind::Interrupted => {
                    return Ok(Input::Interrupted);
                }
                Err(error) => return Err(error),
            }
            if matches!(self.shell.readiness(&code), Readiness::Complete | Readiness::Invalid) {
                return Ok(Input::Code(code));
            }
            code.push('\n');
        }
    }

    /// Runs an entry, and explains its error if it has one.
    pub(super) fn run(&mut self, code: &str) -> Result<Outcome, End> {
        let outcome = self.run_quietly(code)?;
        if let Some(report) = self.shell.explain(Console::style(Stream::Error)) {
            self.console().write(Stream::Error, &report)?;
        }
        Ok(outcome)
    }

    /// Runs an entry, and prints its error as a transcript does.
    pub(super) fn run_as_transcript(&mut self, code: &str) -> Result<Outcome, End> {
        let outcome = self.run_quietly(code)?;
        if let Some(exception) = &outcome.exception {
            self.print(&format!("{}\n", journal::traceback(exception)))?;
        }
        Ok(outcome)
    }

    fn run_quietly(&mut self, code: &str) -> Result<Outcome, End> {
        // A Ctrl-C that came too late for the last entry is not meant for this one.
        self.console().interruption();
        let (result, output) = journal::run(&mut self.shell, SourceFile::new(ENTRY_NAME, code));
        let interrupted = match &result {
            Err(Failure::Exit(status)) => return Err(End::Exit(*status)),
            Err(Failure::OutputClosed) => Err(self.console().output_failure())?,
            Err(failure) => journal::is_interruption(failure),
            Ok(()) => self.console().let_window_be_seen().is_err(),
        };
        if interrupted && let Some(typeahead) = self.console().typeahead() {
            typeahead.take_all();
        }
        self.console().end_line()?;
        let exception =
            if let Err(Failure::Exception(raised)) = result { Some(raised) } else { None };
        Ok(Outcome { output, exception, interrupted })
    }

    pub(super) fn print(&mut self, text: &str) -> io::Result<()> {
        self.console().write(Stream::Output, text)
    }

    /// A line from the prompt itself, which is no part of a transcript.
    pub(super) fn remark(&mut self, line: &str) -> io::Result<()> {
        self.console().write(Stream::Error, &format!("{line}\n"))
    }

    pub(super) fn console(&mut self) -> &mut Console {
        Console::of(&mut self.shell)
    }
}
