//! The real [`Host`]: this process's standard streams, files, clock and terminal.

mod easel;
mod files;
mod front;
mod graphics;
mod output;
mod pipe;
mod screen;

use std::ffi::OsString;
use std::hash::{BuildHasher, RandomState};
use std::io::{self, IsTerminal};
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{env, thread};

use chrono::TimeZone;

use self::output::Output;
use self::pipe::Pipe;
use self::screen::Screen;
use super::ctrl_c;
use super::editor::screen_size;
use crate::prompt::typeahead::Typeahead;
use crate::prompt::{self, Tap};
use crate::shell::{
    Easel, Edition, FileChange, FileInfo, FileMode, Host, Interruption, Keystroke, OpenFile, Shell,
    Stream, Style, Terminal, WriteMode,
};

/// The longest that a wait goes without looking for Ctrl-C.
const WAIT_SLICE: Duration = Duration::from_millis(20);

/// Costs a few system calls to create: threads and the line editor start when first needed.
pub struct Console {
    output: Output,
    pipe: Pipe,
    /// Present when a person is at both the keyboard and the screen.
    screen: Option<Screen>,
    tap: Tap,
    /// Standard output is kept for a report, and all that programs write goes to standard error.
    pub is_diverted: bool,
    /// The entries that the player has shown, which the history has yet to take.
    pub(super) played: Vec<String>,
}

impl Console {
    /// A shell on this process's own streams and files.
    pub fn shell(edition: &Edition) -> Shell {
        let mut shell = edition.shell(Self::new());
        prompt::attach::<Self>(&mut shell);
        shell
    }

    /// Whether a Ctrl-C waits to be heard.
    pub fn is_interrupted() -> bool {
        ctrl_c::is_pressed()
    }

    fn new() -> Self {
        let to_terminal = io::stdout().is_terminal();
        let attended = to_terminal && io::stdin().is_terminal() && !is_dumb_terminal();
        Self {
            output: Output::new(to_terminal),
            pipe: Pipe::default(),
            screen: attended.then(Screen::default),
            tap: Tap::default(),
            is_diverted: false,
            played: Vec::new(),
        }
    }

    /// Whether text sent to `stream` may carry ANSI colours.
    pub fn style(stream: Stream) -> Style {
        let is_terminal = match stream {
            Stream::Error => io::stderr().is_terminal(),
            _ => io::stdout().is_terminal(),
        };
        let setting = |name| env::var_os(name).filter(|value| !value.is_empty());
        let is_forced = setting("CLICOLOR_FORCE").is_some_and(|value| value != "0");
        let is_refused =
            setting("NO_COLOR").is_some() || setting("CLICOLOR").is_some_and(|value| value == "0");
        // On Windows, asking for the number of colours also turns escape sequences on.
        let is_capable =
            is_terminal && !is_dumb_terminal() && crossterm::style::available_color_count() > 0;
        if is_forced || is_capable && !is_refused { Style::Coloured } else { Style::Plain }
    }

    /// Makes all that `colored` paints follow [`style`](Self::style), and not its own rules.
    pub fn settle_colours() {
        colored::control::set_override(Self::style(Stream::Output) == Style::Coloured);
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

/// What the prompt asks of its console.
impl Console {
    pub(super) fn of(shell: &mut Shell) -> &mut Self {
        shell.host_mut().expect("the command line gives the prompt a console")
    }

    /// `None` unless a person is at both the keyboard and the screen.
    pub(super) fn typeahead(&mut self) -> Option<Typeahead> {
        self.screen.as_mut().map(Screen::share_typeahead)
    }

    /// Puts the cursor at the start of an empty line of the ordinary screen.
    pub(super) fn end_line(&mut self) -> io::Result<()> {
        if !self.output.take_unfinished_line().is_empty() {
            self.output.write("\n")?;
        }
        self.flush()
    }

    pub(super) fn lines_read(&self) -> usize {
        self.pipe.lines_read
    }

    pub(super) fn unread_line(&mut self, line: String) {
        self.pipe.unread_line(line);
    }
}

/// Those on which rustyline edits nothing.
fn is_dumb_terminal() -> bool {
    let is_dumb =
        |name: OsString| ["dumb", "cons25", "emacs"].iter().any(|it| name.eq_ignore_ascii_case(it));
    env::var_os("TERM").is_some_and(is_dumb)
}

impl Drop for Console {
    fn drop(&mut self) {
        let _ = self.flush();
    }
}

impl Host for Console {
    fn write(&mut self, stream: Stream, text: &str) -> io::Result<()> {
        let substitute = self.tap.pass(stream, text);
        self.screen.iter_mut().for_each(Screen::end_job);
        match stream {
            Stream::Output if self.is_diverted => self.output.write_error(text),
            Stream::Output => self.output.write(substitute.as_deref().unwrap_or(text)),
            Stream::Error => {
                self.close_window();
                self.output.write_error(text)
            }
            _ => Ok(()),
        }
    }

    fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.close_window();
        self.write(Stream::Output, prompt)?;
        let line = match &mut self.screen {
            Some(screen) => {
                self.output.flush()?;
                // The editor redraws the whole line, so all that is on it becomes the prompt.
                screen.read_line(&self.output.take_unfinished_line())?
            }
            None => {
                self.output.take_unfinished_line();
                self.pipe.read_line(|| self.output.flush())?
            }
        };
        if let Some(line) = &line {
            self.tap.note_answer(line);
        }
        Ok(line)
    }

    fn interruption(&mut self) -> Option<Interruption> {
        self.output.flush_if_stale();
        let in_window = self.screen.as_mut().is_some_and(Screen::saw_ctrl_c);
        let signalled = ctrl_c::take();
        if signalled && self.screen.is_some() {
            self.output.follow_cursor("^C");
        }
        (signalled || in_window).then_some(Interruption::CtrlC)
    }

    fn read_file(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        crate::platform::native::read(path).map_err(io::Error::from)
    }

    fn is_folder(&mut self, path: &Path) -> bool {
        path.is_dir()
    }

    fn write_file(&mut self, path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        files::write(path, bytes, mode)
    }

    fn open_file(&mut self, path: &Path, mode: FileMode) -> Option<io::Result<Box<dyn OpenFile>>> {
        Some(files::open(path, mode))
    }

    fn file_info(&mut self, path: &Path) -> io::Result<FileInfo> {
        files::info(path)
    }

    fn list_folder(&mut self, folder: &Path) -> io::Result<Vec<String>> {
        files::list(folder)
    }

    fn current_folder(&mut self) -> io::Result<PathBuf> {
        env::current_dir()
    }

    fn real_path(&mut self, path: &Path) -> io::Result<PathBuf> {
        files::real_path(path)
    }

    fn change_files(&mut self, change: FileChange) -> io::Result<()> {
        files::change(change)
    }

    fn now(&mut self) -> Duration {
        SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default()
    }

    fn utc_offset(&mut self, unix_seconds: i64) -> i32 {
        let local = chrono::Local.timestamp_opt(unix_seconds, 0).single();
        local.map_or(0, |time| time.offset().local_minus_utc())
    }

    fn sleep(&mut self, duration: Duration) {
        // A failure is kept, and reported by the next write.
        let _ = self.output.flush();
        thread::sleep(duration.min(WAIT_SLICE));
    }

    fn entropy(&mut self) -> u64 {
        RandomState::new().hash_one(self.now())
    }

    fn cores(&mut self) -> NonZeroUsize {
        thread::available_parallelism().unwrap_or(NonZeroUsize::MIN)
    }

    fn terminal(&mut self) -> Option<&mut dyn Terminal> {
        self.screen.is_some().then_some(self)
    }
}

impl Terminal for Console {
    fn size(&self) -> (u16, u16) {
        screen_size()
    }

    fn has_colour(&self) -> bool {
        Self::style(Stream::Output) == Style::Coloured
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

    fn read_any_key(&mut self) -> io::Result<Keystroke> {
        self.screen.get_or_insert_default().read_any_key()
    }

    fn easel(&mut self) -> Option<&mut dyn Easel> {
        Some(self)
    }

    fn progress(&mut self, done: u64, total: u64) {
        let _ = self.output.flush();
        self.screen.get_or_insert_default().progress(done, total);
    }
}
