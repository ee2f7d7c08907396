//! `pupitre` in an 80×24 pseudo-terminal, seen as a person would see it.
//!
//! Every wait is for something on the screen, never for a delay, so a loaded machine is only slower.

use std::fs::File;
use std::io::{Read, Write};
use std::num::NonZeroU16;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::{Duration, Instant};

use rexpect::process::{PtyProcess, WaitStatus};
use tempfile::TempDir;
use vt100::{Parser, Screen};

pub const CTRL_C: &str = "\x03";
pub const CTRL_D: &str = "\x04";

const ROWS: NonZeroU16 = NonZeroU16::new(24).unwrap();
const COLUMNS: NonZeroU16 = NonZeroU16::new(80).unwrap();
/// Only a failing test waits this long.
const PATIENCE: Duration = Duration::from_secs(60);

pub struct Terminal {
    process: PtyProcess,
    keyboard: File,
    output: Receiver<Vec<u8>>,
    parser: Parser,
    /// How many times the line editor has started to read.
    reads: usize,
    /// The end of the last chunk, where an escape sequence may have been cut.
    tail: Vec<u8>,
    home: TempDir,
}

impl Terminal {
    /// Runs `pupitre` in an empty folder, which is also its home.
    pub fn start(arguments: &[&str]) -> Self {
        Self::start_with(arguments, |_, _| {})
    }

    /// `prepare` may put files in the folder and change the environment.
    pub fn start_with(arguments: &[&str], prepare: impl FnOnce(&Path, &mut Command)) -> Self {
        let home = tempfile::tempdir().unwrap();
        let mut command = Command::new("sh");
        command
            .args(["-c", r#"stty echo rows 24 cols 80 && exec "$0" "$@""#])
            .arg(env!("CARGO_BIN_EXE_pupitre"))
            .args(arguments)
            .current_dir(home.path())
            .envs([("HOME", home.path()), ("XDG_DATA_HOME", home.path())])
            .env("TERM", "xterm-256color")
            .env_remove("NO_COLOR");
        prepare(home.path(), &mut command);
        let mut process = PtyProcess::new(command).unwrap();
        process.set_kill_timeout(Some(1000));
        let keyboard = process.get_file_handle().unwrap();
        let output = forward(process.get_file_handle().unwrap());
        let parser = Parser::new(ROWS, COLUMNS, 0);
        Self { process, keyboard, output, parser, reads: 0, tail: Vec::new(), home }
    }

    pub fn folder(&self) -> &Path {
        self.home.path()
    }

    pub fn screen(&self) -> &Screen {
        self.parser.screen()
    }

    /// The screen's rows, without trailing spaces or final blank rows.
    pub fn text(&self) -> String {
        let rows = self.screen().rows(0, COLUMNS.get()).map(|row| row.trim_end().to_owned());
        rows.collect::<Vec<_>>().join("\n").trim_end().to_owned()
    }

    /// What stands before the cursor on its row.
    pub fn before_cursor(&self) -> String {
        let (row, column) = self.screen().cursor_position();
        let text = self.screen().rows(0, column).nth(row.into()).unwrap_or_default();
        format!("{text:0$}", column.into())
    }

    /// Sends keys in one burst, and waits for nothing. Enter is `\r`.
    pub fn send(&mut self, keys: &str) -> &mut Self {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
        self
    }

    /// Types a line and Enter at a prompt (`>>>`, `...` or `input`'s), and waits for the next one.
    pub fn enter(&mut self, line: &str) -> &mut Self {
        self.wait_for_editor(0);
        let reads = self.reads;
        self.send(&format!("{line}\r")).wait_for_editor(reads)
    }

    pub fn wait_for(&mut self, text: &str) -> &mut Self {
        self.wait_until(text, |terminal| terminal.text().contains(text))
    }

    /// Waits until the last rows of the screen are exactly `rows`.
    pub fn wait_for_ending(&mut self, rows: &str) -> &mut Self {
        self.wait_until(rows, |terminal| {
            terminal.screen().bracketed_paste()
                && format!("\n{}", terminal.text()).ends_with(&format!("\n{rows}"))
        })
    }

    /// Waits for an empty `>>> ` that is ready for keys.
    pub fn wait_for_prompt(&mut self) -> &mut Self {
        self.wait_until("the prompt", |terminal| {
            terminal.screen().bracketed_paste() && terminal.before_cursor() == ">>> "
        })
    }

    pub fn wait_until(&mut self, what: &str, holds: impl Fn(&Self) -> bool) -> &mut Self {
        let deadline = Instant::now() + PATIENCE;
        while !holds(self) {
            match self.output.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(chunk) => self.show(&chunk),
                Err(why) => panic!("waiting for {what:?}: {why}. The screen:\n{}", self.text()),
            }
        }
        self
    }

    /// Waits for the end of the process. The screen then shows all that it wrote.
    pub fn exit_status(&mut self) -> i32 {
        loop {
            match self.output.recv_timeout(PATIENCE) {
                Ok(chunk) => self.show(&chunk),
                Err(mpsc::RecvTimeoutError::Disconnected) => break,
                Err(_) => panic!("still running. The screen:\n{}", self.text()),
            }
        }
        match self.process.wait().unwrap() {
            WaitStatus::Exited(_, status) => status,
            other => panic!("ended by {other:?}"),
        }
    }

    fn wait_for_editor(&mut self, earlier_reads: usize) -> &mut Self {
        self.wait_until("the line editor", |terminal| {
            terminal.reads > earlier_reads && terminal.screen().bracketed_paste()
        })
    }

    /// The editor asks for bracketed paste each time it starts to read.
    fn show(&mut self, chunk: &[u8]) {
        const EDITOR_STARTS: &[u8] = b"\x1b[?2004h";
        self.tail.extend(chunk);
        let starts = self.tail.windows(EDITOR_STARTS.len()).filter(|bytes| *bytes == EDITOR_STARTS);
        self.reads += starts.count();
        self.tail.drain(..self.tail.len().saturating_sub(EDITOR_STARTS.len() - 1));
        self.parser.process(chunk);
    }
}

/// Reads on a thread, so that the process never blocks on a full terminal.
fn forward(mut terminal: File) -> Receiver<Vec<u8>> {
    let (sender, receiver) = mpsc::channel();
    thread::spawn(move || {
        let mut chunk = [0; 4096];
        while let Ok(length @ 1..) = terminal.read(&mut chunk) {
            if sender.send(chunk[..length].to_vec()).is_err() {
                break;
            }
        }
    });
    receiver
}
