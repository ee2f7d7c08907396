//! The real [`Host`]: this process's standard streams, files, clock and terminal.

mod ctrl_c;
mod files;
mod output;
mod pipe;
mod screen;

use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::path::Path;
use std::time::{Duration, SystemTime};
use std::{env, thread};

use rustyline::DefaultEditor;
use rustyline::error::ReadlineError;

use self::output::Output;
use self::pipe::Pipe;
use self::screen::Screen;
use crate::runtime::{Host, Interruption, Stream, Terminal, WriteMode};
use crate::source::{self, ReadError};

/// The longest that a wait goes without looking for Ctrl-C.
const WAIT_SLICE: Duration = Duration::from_millis(20);

/// Costs a few system calls to create: threads and the line editor start when first needed.
pub struct Console {
    output: Output,
    pipe: Pipe,
    /// Present when a person is at both the keyboard and the screen.
    screen: Option<Screen>,
}

impl Console {
    pub fn new() -> Self {
        let to_terminal = io::stdout().is_terminal();
        let attended = to_terminal && io::stdin().is_terminal() && !is_dumb_terminal();
        Self {
            output: Output::new(to_terminal),
            pipe: Pipe::default(),
            screen: attended.then(Screen::default),
        }
    }

    /// Whether text sent to `stream` may carry ANSI colours.
    pub fn has_colour(stream: Stream) -> bool {
        let is_terminal = match stream {
            Stream::Error => io::stderr().is_terminal(),
            _ => io::stdout().is_terminal(),
        };
        // On Windows, asking for the number of colours also turns escape sequences on.
        is_terminal
            && env::var_os("NO_COLOR").is_none_or(|value| value.is_empty())
            && !is_dumb_terminal()
            && crossterm::style::available_color_count() > 0
    }

    /// Restores the terminal and writes what is still buffered. Dropping the console does the
    /// same, but cannot report a full disk.
    pub fn flush(&mut self) -> io::Result<()> {
        self.close_window();
        self.output.flush()
    }

    fn close_window(&mut self) {
        if let Some(screen) = &mut self.screen {
            screen.restore();
        }
        self.output.release();
    }
}

fn is_dumb_terminal() -> bool {
    env::var_os("TERM").is_some_and(|name| name == "dumb")
}

impl Drop for Console {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}

impl Host for Console {
    fn write(&mut self, stream: Stream, text: &str) -> io::Result<()> {
        match stream {
            Stream::Output => self.output.write(text),
            Stream::Error => {
                self.close_window();
                self.output.write_error(text)
            }
            _ => Ok(()),
        }
    }

    fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.close_window();
        self.output.write(prompt)?;
        if self.screen.is_none() {
            return self.pipe.read_line(|| self.output.flush());
        }
        self.output.flush()?;
        // The editor redraws the whole line, so all that is on it becomes the prompt.
        let prompt = self.output.take_unfinished_line();
        match DefaultEditor::new().and_then(|mut editor| editor.readline(&prompt)) {
            Ok(line) => Ok(Some(line)),
            Err(ReadlineError::Interrupted) => Err(io::ErrorKind::Interrupted.into()),
            Err(_) => Ok(None),
        }
    }

    fn interruption(&mut self) -> Option<Interruption> {
        self.output.flush_if_stale();
        let in_window = self.screen.as_mut().is_some_and(Screen::saw_ctrl_c);
        (ctrl_c::take() || in_window).then_some(Interruption::CtrlC)
    }

    fn read_file(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        source::read(path).map_err(into_io_error)
    }

    fn write_file(&mut self, path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        files::write(path, bytes, mode)
    }

    fn now(&mut self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn sleep(&mut self, duration: Duration) {
        // A failure is kept, and reported by the next write.
        let _ = self.output.flush();
        thread::sleep(duration.min(WAIT_SLICE));
    }

    fn entropy(&mut self) -> u64 {
        RandomState::new().hash_one(self.now())
    }

    fn terminal(&mut self) -> Option<&mut dyn Terminal> {
        self.screen.is_some().then_some(self)
    }
}

impl Terminal for Console {
    fn size(&self) -> (u16, u16) {
        screen::size()
    }

    fn has_colour(&self) -> bool {
        Self::has_colour(Stream::Output)
    }

    fn show_window(&mut self, lines: &[String]) -> io::Result<()> {
        self.output.hold()?;
        self.screen.get_or_insert_default().show_window(lines)
    }

    fn close_window(&mut self) {
        Console::close_window(self);
    }

    fn read_key(&mut self) -> io::Result<char> {
        self.output.flush()?;
        self.screen.get_or_insert_default().read_key()
    }

    fn progress(&mut self, done: u64, total: u64) {
        let _ = self.output.flush();
        self.screen.get_or_insert_default().progress(done, total);
    }
}

fn into_io_error(error: ReadError) -> io::Error {
    match error {
        ReadError::Io(error) => error,
        other => io::Error::new(io::ErrorKind::FileTooLarge, other),
    }
}
