//! The loop of the prompt: read an entry, run it, report how it ended.

use std::io::{self, ErrorKind};
use std::mem;
use std::path::Path;

use colored::Colorize;

use super::console::Console;
use super::editor::screen_size;
use super::reader::{Input, Reader};
use crate::prompt::entry::{self, End};
use crate::prompt::player::{self, Transcript};
use crate::prompt::{self, FIRST_PROMPT, NEXT_PROMPT, journal};
use crate::shell::{Host, Readiness, Shell, Status, Stream};
use crate::source;

/// A shell whose host is a [`Console`], in front of a person.
pub struct Session {
    shell: Shell,
    /// `None` where the terminal cannot edit lines, or where there is none.
    reader: Option<Reader>,
}

/// `pupitre rejouer`. The error is for a file that cannot be read.
pub fn replay(mut shell: Shell, name: &Path) -> Result<Status, String> {
    let transcript = Transcript::open(&mut shell.caller(), name)?;
    let mut session = Session::new(shell);
    if let Some(lack) = transcript.lack(name) {
        let _ = session.remark(&lack);
        return Ok(Status::Unchecked);
    }
    if let Some(folder) = &transcript.folder {
        session.shell.set_import_folder(folder);
    }
    Ok(match transcript.replay(&mut session.shell.caller()) {
        Ok(()) if session.reader.is_some() => session.prompt(),
        Ok(()) => Status::Fine,
        Err(error) => session.close(error.into()),
    })
}

impl Session {
    /// Whatever `shell` has already run stays, as after `-i`.
    pub fn new(mut shell: Shell) -> Self {
        journal::start(&mut shell.caller());
        let style = Console::style(Stream::Output);
        let typeahead = Console::of(&mut shell).typeahead();
        // Without its editor, the prompt still works, one plain line at a time.
        let reader = typeahead.and_then(|typeahead| Reader::new(typeahead, style).ok());
        if reader.is_some() {
            prompt::echo_for_a_person(&mut shell);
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
        let _ = self.print(&source::fit_to_width(&banner, Some(screen_size().0.into())));
    }

    pub fn prompt(mut self) -> Status {
        let end = loop {
            if let Err(end) = self.read_and_run() {
                break end;
            }
        };
        self.close(end)
    }

    fn close(mut self, end: End) -> Status {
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
        let played = mem::take(&mut self.console().played);
        let input = match &mut self.reader {
            Some(reader) => {
                played.iter().try_for_each(|entry| reader.remember(entry))?;
                reader.read(&mut self.shell)?
            }
            None => self.read_plain_lines()?,
        };
        // A Ctrl-C that came too late for the last entry is not meant for this one.
        self.console().interruption();
        match input {
            Input::Code(code) => entry::run(&mut self.shell.caller(), &code).map(drop),
            Input::Transcript(text) => Ok(player::play_pasted(&mut self.shell.caller(), &text)?),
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

    fn print(&mut self, text: &str) -> io::Result<()> {
        self.console().write(Stream::Output, text)
    }

    /// A line from the prompt itself, which is no part of a transcript.
    fn remark(&mut self, line: &str) -> io::Result<()> {
        self.console().write(Stream::Error, &format!("{line}\n"))
    }

    fn console(&mut self) -> &mut Console {
        Console::of(&mut self.shell)
    }
}
