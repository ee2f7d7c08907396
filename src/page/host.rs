//! The page as the host of its shell.

use std::io::{self, ErrorKind};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use super::computer::{Computer, progress_event};
use super::drive::Drive;
use super::outbox::Outbox;
use crate::platform::Platform;
use crate::prompt::{Ending, Flow, Front, Tap};
use crate::shell::highlight::Vocabulary;
use crate::shell::native::Caller;
use crate::shell::virtual_disk::VirtualDisk;
use crate::shell::{
    Easel, FileChange, FileInfo, Host, Interruption, Stream, Style, Terminal, WriteMode,
};
use crate::source::fit_to_width;

/// How long a program that has caught the `KeyboardInterrupt` of Stop may go on.
const GRACE: Duration = Duration::from_millis(500);
/// How long the picture of the current object may take: it may call the user's methods.
const DRAWING_TIME: Duration = Duration::from_millis(200);
const PROGRESS_PERIOD: Duration = Duration::from_millis(100);

pub struct Page {
    pub(super) computer: Arc<Computer>,
    pub(super) outbox: Outbox,
    tap: Tap,
    pub size: (u16, u16),
    has_window: bool,
    pub disk: VirtualDisk<Drive>,
    /// When Stop was first acted on in this job.
    stopped_at: Option<Duration>,
    /// While the current object is being drawn.
    drawing_deadline: Option<Duration>,
    next_progress: Duration,
    /// That of the latest entry.
    error: Option<Value>,
}

impl Page {
    pub fn new(computer: Arc<Computer>) -> Self {
        Self {
            outbox: Outbox::new(computer.browser.clone()),
            disk: VirtualDisk::new(Drive::new(Arc::clone(&computer))),
            computer,
            tap: Tap::default(),
            size: (80, 24),
            has_window: false,
            stopped_at: None,
            drawing_deadline: None,
            next_progress: Duration::ZERO,
            error: None,
        }
    }

    pub fn of<'c>(caller: &'c mut Caller) -> &'c mut Self {
        caller.host_as().expect("the engine gives its shell a page")
    }

    pub fn begin_job(&mut self) {
        self.stopped_at = None;
    }

    /// Sends all that is left, and gives the error that ended the job.
    pub fn end_job(&mut self) -> Option<Value> {
        self.close_window();
        self.catch_up();
        self.error.take()
    }

    pub fn was_stopped(&self) -> bool {
        self.stopped_at.is_some()
    }

    fn catch_up(&mut self) {
        self.outbox.flush();
        self.disk.store.report();
    }

    /// Stop is first a `KeyboardInterrupt`. If that is caught, it is soon something that cannot be.
    fn stop(&mut self) -> Option<Interruption> {
        if !self.computer.is_cancelled() {
            return None;
        }
        let now = self.computer.elapsed();
        match self.stopped_at {
            None => {
                self.stopped_at = Some(now);
                Some(Interruption::CtrlC)
            }
            Some(first) => (now >= first + GRACE).then_some(Interruption::TimeLimit),
        }
    }

    fn ask(&mut self, question: Value) -> io::Result<Option<String>> {
        // A loop around `input` that catches everything would ask for ever.
        if self.was_stopped() {
            return Err(ErrorKind::BrokenPipe.into());
        }
        self.catch_up();
        self.outbox.send(&json!({"type": "question", "question": question}));
        let answer = self.computer.browser.answer();
        if self.stop().is_some() { Err(ErrorKind::Interrupted.into()) } else { Ok(answer) }
    }

    fn picture(json: &str) -> Value {
        serde_json::from_str(json).unwrap_or_default()
    }
}

impl Host for Page {
    fn write(&mut self, stream: Stream, text: &str) -> io::Result<()> {
        let substitute = self.tap.pass(stream, text);
        match stream {
            Stream::Output => self.outbox.write("output", substitute.as_deref().unwrap_or(text)),
            Stream::Error => self.outbox.write("error", text),
            Stream::NestedEcho => {}
        }
        Ok(())
    }

    fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        if !self.was_stopped() {
            self.write(Stream::Output, prompt)?;
        }
        let line = self.ask(json!({"kind": "line", "prompt": prompt}))?;
        line.iter().for_each(|line| self.tap.note_answer(line));
        Ok(line)
    }

    fn interruption(&mut self) -> Option<Interruption> {
        if let Some(deadline) = self.drawing_deadline {
            return (self.computer.elapsed() >= deadline).then_some(Interruption::TimeLimit);
        }
        self.outbox.poll();
        self.stop()
    }

    fn read_file(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        self.disk.read(path)
    }

    fn is_folder(&mut self, path: &Path) -> bool {
        self.disk.is_folder(path)
    }

    fn write_file(&mut self, path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        self.disk.write(path, bytes, mode)
    }

    fn file_info(&mut self, path: &Path) -> io::Result<FileInfo> {
        self.disk.info(path)
    }

    fn list_folder(&mut self, folder: &Path) -> io::Result<Vec<String>> {
        self.disk.list(folder)
    }

    fn current_folder(&mut self) -> io::Result<PathBuf> {
        Ok(self.disk.current_folder())
    }

    fn real_path(&mut self, path: &Path) -> io::Result<PathBuf> {
        self.disk.real_path(path)
    }

    fn change_files(&mut self, change: FileChange) -> io::Result<()> {
        self.disk.change(change)
    }

    fn now(&mut self) -> Duration {
        self.computer.browser.now()
    }

    fn utc_offset(&mut self, unix_seconds: i64) -> i32 {
        self.computer.browser.utc_offset(unix_seconds)
    }

    fn sleep(&mut self, duration: Duration) {
        self.outbox.flush();
        self.computer.browser.pause(duration);
    }

    fn entropy(&mut self) -> u64 {
        self.computer.browser.entropy()
    }

    fn terminal(&mut self) -> Option<&mut dyn Terminal> {
        Some(self)
    }
}

impl Terminal for Page {
    fn size(&self) -> (u16, u16) {
        self.size
    }

    fn has_colour(&self) -> bool {
        true
    }

    /// A page gets frames instead.
    fn show_window(&mut self, _lines: &[String]) -> io::Result<()> {
        Ok(())
    }

    fn close_window(&mut self) {
        if mem::take(&mut self.has_window) {
            self.outbox.send(&json!({"type": "window", "picture": null}));
        }
    }

    fn read_key(&mut self) -> io::Result<char> {
        const ESCAPE: char = '\x1b';
        let key = self.ask(json!({"kind": "key"}))?;
        Ok(key.and_then(|key| key.chars().next()).unwrap_or(ESCAPE))
    }

    fn progress(&mut self, done: u64, total: u64) {
        let now = self.computer.elapsed();
        if done >= total || now >= self.next_progress {
            self.next_progress = now + PROGRESS_PERIOD;
            self.outbox.send(&progress_event(done, total));
        }
    }

    fn draws_pictures(&self) -> bool {
        true
    }

    fn show_picture(&mut self, json: &str) {
        let picture = Self::picture(json);
        self.outbox.unwrite(picture["text"].as_str().unwrap_or_default());
        self.outbox.send(&json!({"type": "picture", "picture": picture}));
    }

    fn show_steps(&mut self, json: &str) {
        self.outbox.send(&json!({"type": "steps", "outline": Self::picture(json)}));
    }

    fn easel(&mut self) -> Option<&mut dyn Easel> {
        Some(self)
    }

    fn show_frame(&mut self, json: &str) {
        self.has_window = true;
        self.outbox.send(&json!({"type": "window", "picture": Self::picture(json)}));
    }
}

impl Front for Page {
    fn tap(&mut self) -> &mut Tap {
        &mut self.tap
    }

    fn is_watched(&self) -> bool {
        true
    }

    fn style(&self, _: Stream) -> Style {
        Style::Coloured
    }

    fn show_entry(&mut self, code: &str, _: Vocabulary) -> io::Result<()> {
        self.outbox.send(&json!({"type": "entry", "code": code}));
        Ok(())
    }

    fn show_prose(&mut self, lines: &[String]) -> io::Result<()> {
        let text = lines.join("\n");
        if !text.trim().is_empty() {
            self.outbox.send(&json!({"type": "prose", "text": text.trim_matches('\n')}));
        }
        Ok(())
    }

    fn wait_for_example(&mut self, number: usize, total: usize) -> io::Result<Flow> {
        let answer = self.ask(json!({"kind": "step", "number": number, "total": total}));
        Ok(if matches!(answer, Ok(Some(_))) { Flow::Continue } else { Flow::Stop })
    }

    fn end_entry(&mut self, _: Ending) -> io::Result<Flow> {
        self.close_window();
        self.catch_up();
        self.stop();
        Ok(if self.was_stopped() { Flow::Stop } else { Flow::Continue })
    }

    fn show_error(caller: &mut Caller) -> io::Result<()> {
        let told = caller.error_summary().zip(caller.explain(Style::Coloured));
        let page = Self::of(caller);
        page.error = told.map(|(summary, report)| {
            let mut places = summary.places.iter();
            let place = places.find_map(|it| {
                let path = page.computer.canonical(Path::new(&it.file)).ok()?;
                Some(json!({
                    "path": path.to_string_lossy().trim_start_matches('/'),
                    "line": it.line,
                    "text": it.text,
                    "columns": [it.columns.start, it.columns.end],
                }))
            });
            json!({
                "name": summary.exception.class,
                "message": summary.exception.message,
                "hint": summary.hint,
                "report": fit_to_width(&report, Some(page.size.0.into())),
                "place": place,
            })
        });
        if let Some(error) = &page.error {
            page.outbox.send(&json!({"type": "error", "error": error}));
        }
        Ok(())
    }

    fn observe(caller: &mut Caller) {
        let page = Self::of(caller);
        page.drawing_deadline = Some(page.computer.elapsed() + DRAWING_TIME);
        let (name, picture) = caller.current_picture().unzip();
        let page = Self::of(caller);
        page.drawing_deadline = None;
        let picture = picture.as_deref().map(Self::picture);
        page.outbox.send(&json!({"type": "current", "picture": picture, "name": name}));
    }
}
