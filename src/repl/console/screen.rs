//! The terminal as the games use it: a full-screen window, single keys and a progress bar.

use std::collections::VecDeque;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::{self, Event, KeyCode, KeyModifiers};
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use indicatif::{ProgressBar, ProgressStyle};

use super::{WAIT_SLICE, ctrl_c};

const CTRL_C: char = '\x03';
/// A job shorter than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);

#[derive(Default)]
pub struct Screen {
    window: Option<Window>,
    /// Keys pressed while the window was busy.
    keys: VecDeque<char>,
    job: Option<Job>,
}

/// Columns, then rows.
pub fn size() -> (u16, u16) {
    terminal::size().ok().filter(|&(columns, rows)| columns > 0 && rows > 0).unwrap_or((80, 24))
}

impl Screen {
    pub fn show_window(&mut self, lines: &[String]) -> io::Result<()> {
        if self.window.is_none() {
            self.window = Some(Window::open()?);
        }
        // One write, and no clearing before it, so that animations do not flicker.
        let mut frame = Vec::new();
        for row in 0..size().1 {
            let line = lines.get(usize::from(row)).map_or("", String::as_str);
            queue!(frame, MoveTo(0, row), Clear(ClearType::CurrentLine), Print(line))?;
        }
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }

    /// Goes back to the ordinary screen, with no progress bar on it.
    pub fn restore(&mut self) {
        self.window = None;
        self.job = None;
    }

    pub fn read_key(&mut self) -> io::Result<char> {
        let _raw_mode = if self.window.is_none() { Some(RawMode::enter()?) } else { None };
        while !ctrl_c::take() {
            match self.keys.pop_front() {
                Some(CTRL_C) => break,
                Some(key) => return Ok(key),
                None => self.gather_keys(WAIT_SLICE)?,
            }
        }
        Err(io::ErrorKind::Interrupted.into())
    }

    /// In the window, Ctrl-C is a key rather than a signal.
    pub fn saw_ctrl_c(&mut self) -> bool {
        let pressed = self.window.is_some()
            && self.gather_keys(Duration::ZERO).is_ok()
            && self.keys.contains(&CTRL_C);
        if pressed {
            self.keys.clear();
        }
        pressed
    }

    fn gather_keys(&mut self, mut patience: Duration) -> io::Result<()> {
        while event::poll(patience)? {
            self.keys.extend(character(&event::read()?));
            patience = Duration::ZERO;
        }
        Ok(())
    }

    pub fn progress(&mut self, done: u64, total: u64) {
        if done >= total {
            self.job = None;
        } else if self.window.is_none() {
            self.job.get_or_insert_with(Job::start).advance(done, total);
        }
    }
}

/// A key that has no character, such as an arrow, counts as a space: it steps a game.
fn character(event: &Event) -> Option<char> {
    let key = event.as_key_press_event()?;
    Some(match key.code {
        KeyCode::Char('c') if key.modifiers == KeyModifiers::CONTROL => CTRL_C,
        KeyCode::Char(character) => character,
        KeyCode::Enter => '\n',
        KeyCode::Tab => '\t',
        KeyCode::Backspace => '\x08',
        KeyCode::Esc => '\x1b',
        _ => ' ',
    })
}

struct RawMode;

impl RawMode {
    fn enter() -> io::Result<Self> {
        terminal::enable_raw_mode().map(|()| Self)
    }
}

impl Drop for RawMode {
    fn drop(&mut self) {
        let _ = terminal::disable_raw_mode();
    }
}

/// The alternate screen, which is left on every path, a panic included.
struct Window {
    _raw_mode: RawMode,
}

impl Window {
    fn open() -> io::Result<Self> {
        let window = Self { _raw_mode: RawMode::enter()? };
        execute!(io::stdout(), EnterAlternateScreen, DisableLineWrap, Hide)?;
        Ok(window)
    }
}

impl Drop for Window {
    fn drop(&mut self) {
        let _ = execute!(io::stdout(), Show, EnableLineWrap, LeaveAlternateScreen);
    }
}

struct Job {
    started: Instant,
    bar: Option<ProgressBar>,
}

impl Job {
    fn start() -> Self {
        Self { started: Instant::now(), bar: None }
    }

    fn advance(&mut self, done: u64, total: u64) {
        if self.started.elapsed() >= PROGRESS_DELAY {
            self.bar.get_or_insert_with(|| progress_bar(total)).set_position(done);
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if let Some(bar) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

fn progress_bar(total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent:>3} %  (Ctrl-C pour arrêter)");
    ProgressBar::new(total).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
