//! The terminal as the games use it: a full-screen window, single keys and a progress bar.

use std::cell::OnceCell;
use std::io::{self, Write};
use std::time::{Duration, Instant};

use crossterm::cursor::{Hide, MoveTo, Show};
use crossterm::event::KeyCode;
use crossterm::style::Print;
use crossterm::terminal::{
    self, Clear, ClearType, DisableLineWrap, EnableLineWrap, EnterAlternateScreen,
    LeaveAlternateScreen,
};
use crossterm::{execute, queue};
use indicatif::{ProgressBar, ProgressStyle};

use super::{WAIT_SLICE, graphics};
use crate::prompt::paste::looks_like_code;
use crate::prompt::typeahead::{BACKSPACE, CTRL_C, Typeahead};
use crate::repl::ctrl_c;
use crate::repl::editor::keys::{read_any_key, read_keys};
use crate::repl::editor::{Editor, screen_size};
use crate::shell::{Gesture, Graphics, Keystroke, Phase, Style};

/// A job shorter than this shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(200);
/// The characters, of private use, that stand for them while a drawing takes the keys.
const ARROWS: [(KeyCode, char, &str); 4] = [
    (KeyCode::Up, '\u{f700}', "Up"),
    (KeyCode::Down, '\u{f701}', "Down"),
    (KeyCode::Left, '\u{f702}', "Left"),
    (KeyCode::Right, '\u{f703}', "Right"),
];

#[derive(Default)]
pub struct Screen {
    window: Option<Window>,
    typeahead: Typeahead,
    /// The prompt takes from `typeahead` too.
    is_prompting: bool,
    /// The window has been drawn since the last key.
    is_unseen: bool,
    /// For `input`, whose answers have no place in the prompt's history.
    editor: Option<Box<Editor>>,
    job: Option<Job>,
    /// A drawing takes the keys, until the window closes.
    is_played: bool,
    /// A terminal does not tell when a key comes up, so each does at once.
    key_down: Option<String>,
    graphics: OnceCell<Option<Graphics>>,
}

impl Screen {
    pub fn share_typeahead(&mut self) -> Typeahead {
        self.is_prompting = true;
        self.typeahead.clone()
    }

    pub fn show_window(&mut self, lines: &[String]) -> io::Result<()> {
        self.end_job();
        if self.window.is_none() {
            self.window = Some(Window::open()?);
        }
        self.is_unseen = true;
        // One write, and no clearing before it, so that animations do not flicker.
        let mut frame = Vec::new();
        for row in 0..screen_size().1 {
            let line = lines.get(usize::from(row)).map_or("", String::as_str);
            queue!(frame, MoveTo(0, row), Clear(ClearType::CurrentLine), Print(line))?;
        }
        io::stdout().write_all(&frame)?;
        io::stdout().flush()
    }

    /// Waits for a key if the window shows something that has had no time to be seen.
    pub fn let_window_be_seen(&mut self) -> io::Result<()> {
        if self.window.is_some() && self.is_unseen {
            let message = Print("Entrée pour revenir à l'invite");
            execute!(
                io::stdout(),
                MoveTo(0, screen_size().1 - 1),
                Clear(ClearType::CurrentLine),
                message
            )?;
            // Whoever goes on typing has started the next entry.
            let key = self.read_key()?;
            if !key.is_whitespace() && !key.is_control() {
                self.typeahead.push(&format!("{key}{}", self.typeahead.take_all()));
            }
        }
        Ok(())
    }

    /// Goes back to the ordinary screen, with no progress bar on it.
    pub fn restore(&mut self) {
        self.window = None;
        if std::mem::take(&mut self.is_played) {
            self.typeahead.take_all();
            self.key_down = None;
        }
        self.end_job();
    }

    pub fn end_job(&mut self) {
        self.job = None;
    }

    pub fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        let editor = match &mut self.editor {
            Some(editor) => editor,
            None => {
                self.editor.insert(Box::new(Editor::new(self.typeahead.clone(), Style::Plain)?))
            }
        };
        // The rest of a pasted program is no answer: it waits until the user has given one.
        let next_line = |keys: &str| keys.trim_start().lines().next().is_some_and(looks_like_code);
        let is_code = self.is_prompting && self.typeahead.peek(next_line);
        let program = if is_code { self.typeahead.take_all() } else { String::new() };
        let answer = editor.answer(prompt)?;
        self.typeahead.push(&program);
        Ok(answer)
    }

    /// Keys come one by one and unechoed while this is kept. An open window does that already.
    pub fn raw_mode(&self) -> io::Result<Option<RawMode>> {
        self.window.is_none().then(RawMode::enter).transpose()
    }

    pub fn read_key(&mut self) -> io::Result<char> {
        self.is_unseen = false;
        self.end_job();
        let _raw_mode = self.raw_mode()?;
        while !ctrl_c::take() && !self.typeahead.take_ctrl_c() {
            if let Some(key) = self.typeahead.take_key() {
                return Ok(key);
            }
            self.gather_keys(WAIT_SLICE)?;
        }
        Err(io::ErrorKind::Interrupted.into())
    }

    /// For an open window. What was typed ahead of it is left for the prompt.
    pub fn read_any_key(&mut self) -> io::Result<Keystroke> {
        self.is_unseen = false;
        while !ctrl_c::take() {
            match read_any_key(WAIT_SLICE)? {
                Some(Keystroke::Char(CTRL_C)) => break,
                Some(key) => return Ok(key),
                None => {}
            }
        }
        Err(io::ErrorKind::Interrupted.into())
    }

    /// In the window and under a progress bar, Ctrl-C is a key rather than a signal.
    pub fn saw_ctrl_c(&mut self) -> bool {
        (self.window.is_some()
            || self.is_played
            || self.job.as_ref().is_some_and(|job| job.bar.is_some()))
            && self.gather_keys(Duration::ZERO).is_ok()
            && self.typeahead.take_ctrl_c()
    }

    /// An arrow counts as a space, so that it steps a game.
    fn gather_keys(&mut self, patience: Duration) -> io::Result<()> {
        let arrow = |code| ARROWS.iter().find(|it| it.0 == code).map_or('\0', |it| it.1);
        let keys = read_keys(patience, |code| if self.is_played { arrow(code) } else { ' ' })?;
        self.typeahead.push(&keys);
        Ok(())
    }

    pub fn gesture(&mut self, patience: Duration) -> Option<Gesture> {
        if let Some(key) = self.key_down.take() {
            return Some(Gesture::Key(Phase::Release, key));
        }
        self.is_played = true;
        let patience = if self.typeahead.peek(str::is_empty) { patience } else { Duration::ZERO };
        let Ok(()) = self.raw_mode().and_then(|_raw_mode| self.gather_keys(patience)) else {
            return Some(Gesture::Close);
        };
        // It is left for `saw_ctrl_c`.
        if self.typeahead.peek(|keys| keys.contains(CTRL_C)) {
            return None;
        }
        let key = match self.typeahead.take_key()? {
            '\n' => "Return".to_owned(),
            '\t' => "Tab".to_owned(),
            '\x1b' => "Escape".to_owned(),
            BACKSPACE => "BackSpace".to_owned(),
            key => ARROWS.iter().find(|it| it.1 == key).map_or(key.to_string(), |it| it.2.into()),
        };
        Some(Gesture::Key(Phase::Press, self.key_down.insert(key).clone()))
    }

    /// The terminal is asked once, when it first matters.
    pub fn graphics(&self) -> Option<Graphics> {
        *self.graphics.get_or_init(|| {
            let (_raw_mode, mut keys) = (self.raw_mode().ok()?, String::new());
            let graphics = graphics::detect(&mut keys);
            self.typeahead.push(&keys);
            graphics
        })
    }

    pub fn progress(&mut self, done: u64, total: u64) {
        if done >= total {
            self.end_job();
        } else if self.window.is_none() {
            self.job.get_or_insert_with(Job::start).advance(done, total);
        }
    }
}

pub struct RawMode;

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
    /// Without raw mode, the echo of a key would push the cursor off the bar, which would stay.
    bar: Option<(ProgressBar, Option<RawMode>)>,
}

impl Job {
    fn start() -> Self {
        Self { started: Instant::now(), bar: None }
    }

    fn advance(&mut self, done: u64, total: u64) {
        if self.started.elapsed() >= PROGRESS_DELAY {
            let (bar, _) =
                self.bar.get_or_insert_with(|| (progress_bar(total), RawMode::enter().ok()));
            bar.set_position(done);
        }
    }
}

impl Drop for Job {
    fn drop(&mut self) {
        if let Some((bar, _)) = &self.bar {
            bar.finish_and_clear();
        }
    }
}

fn progress_bar(total: u64) -> ProgressBar {
    let style = ProgressStyle::with_template("{bar:40} {percent:>3} %  (Ctrl-C pour arrêter)");
    ProgressBar::new(total).with_style(style.unwrap_or_else(|_| ProgressStyle::default_bar()))
}
