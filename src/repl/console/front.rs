//! The terminal as the player and the journal use it.

use std::io::{self, ErrorKind, Write};

use colored::Colorize;
use crossterm::cursor::MoveToColumn;
use crossterm::execute;
use crossterm::terminal::{Clear, ClearType};

use super::Console;
use crate::prompt::typeahead::CTRL_D;
use crate::prompt::{Ending, FIRST_PROMPT, Flow, Front, NEXT_PROMPT, Tap, aside};
use crate::repl::editor;
use crate::shell::highlight::Vocabulary;
use crate::shell::native::Caller;
use crate::shell::{Stream, Style, Terminal};

impl Front for Console {
    fn tap(&mut self) -> &mut Tap {
        &mut self.tap
    }

    fn is_watched(&self) -> bool {
        self.screen.is_some()
    }

    fn style(&self, stream: Stream) -> Style {
        Self::style(stream)
    }

    fn show_entry(&mut self, code: &str, names: Vocabulary) -> io::Result<()> {
        self.end_line()?;
        if !self.is_watched() {
            let code = code.replace('\n', &format!("\n{NEXT_PROMPT}"));
            return self.output.write(&format!("{FIRST_PROMPT}{code}\n"));
        }
        self.played.push(code.to_owned());
        writeln!(io::stdout(), "{}", editor::painted(code, names, Self::style(Stream::Output)))
    }

    fn show_prose(&mut self, lines: &[String]) -> io::Result<()> {
        lines.iter().try_for_each(|line| self.output.write(&format!("{}\n", line.italic())))
    }

    fn wait_for_example(&mut self, number: usize, total: usize) -> io::Result<Flow> {
        let offer = format!("[{number}/{total}] une touche pour la suite, q pour prendre la main");
        match self.ask_key(&aside(&offer)) {
            Ok('q' | 'Q' | '\x1b' | CTRL_D) => Ok(Flow::Stop),
            Ok(_) => Ok(Flow::Continue),
            Err(error) if error.kind() == ErrorKind::Interrupted => Ok(Flow::Stop),
            Err(error) => Err(error),
        }
    }

    fn end_entry(&mut self, ending: Ending) -> io::Result<Flow> {
        let is_interrupted = match (ending, &mut self.screen) {
            (Ending::Done, Some(screen)) => screen.let_window_be_seen().is_err(),
            _ => ending == Ending::Interrupted,
        };
        if is_interrupted && let Some(typeahead) = self.typeahead() {
            typeahead.take_all();
        }
        self.end_line()?;
        Ok(if is_interrupted { Flow::Stop } else { Flow::Continue })
    }

    fn output_failure(&self) -> io::Error {
        self.output.status().err().unwrap_or_else(|| ErrorKind::BrokenPipe.into())
    }

    fn show_error(caller: &mut Caller) -> io::Result<()> {
        let report = caller.explain(Self::style(Stream::Error));
        report.map_or(Ok(()), |report| caller.host().write(Stream::Error, &report))
    }
}

impl Console {
    /// Shows `offer` until a key is pressed. Echo is off before it appears, however quick the key.
    fn ask_key(&mut self, offer: &str) -> io::Result<char> {
        self.output.flush()?;
        let _raw_mode = self.screen.get_or_insert_default().raw_mode()?;
        self.output.write(offer)?;
        let key = self.read_key();
        self.output.take_unfinished_line();
        execute!(io::stdout(), MoveToColumn(0), Clear(ClearType::CurrentLine)).and(key)
    }
}
