//! The engine of pupitre's web page, less the glue to JavaScript, which is `web/engine`.
//!
//! Jobs come in as JSON and events go out as JSON, in the shapes of `web/src/engine/protocol.ts`.
//! Texts may carry ANSI colours, as for a terminal. Nothing here is promised to other programs.

mod checking;
mod computer;
mod drive;
mod easel;
mod editing;
mod host;
mod job;
mod outbox;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use serde_json::{Value, json};

use self::computer::Computer;
pub use self::editing::Editing;
use self::host::Page;
use self::job::Job;
use crate::platform::Platform;
use crate::product;
use crate::prompt::entry::{self, End};
use crate::prompt::player::{self, Transcript};
use crate::prompt::{self, examples, journal};
use crate::shell::native::Caller;
use crate::shell::{Host, Shell, Stream};

/// Half the terminal's: a buffer that grows needs room for its copy, and a tablet has little.
const MEMORY_LIMIT: usize = 512 << 20;

/// The worker around the engine.
pub trait Browser: Send + Sync + 'static {
    fn emit(&self, event: &str);

    /// A file that a program has written, or one that a job gives as its result.
    fn emit_file(&self, path: &str, content: &[u8]);

    /// The time since the Unix epoch.
    fn now(&self) -> Duration;

    /// The time since some fixed moment.
    fn elapsed(&self) -> Duration;

    /// As [`Host::utc_offset`].
    fn utc_offset(&self, unix_seconds: i64) -> i32;

    fn entropy(&self) -> u64;

    /// Whether Stop has been pressed since the job began. It is asked very often.
    fn is_stopped(&self) -> bool;

    /// May return early.
    fn pause(&self, duration: Duration);

    /// Waits for the answer to the question just emitted. `None` if there is none, or on Stop.
    fn answer(&self) -> Option<String>;

    /// The oldest gesture on a drawing that has not been taken yet, as JSON.
    fn gesture(&self) -> Option<String> {
        None
    }
}

/// Settles what holds for the whole process: reports are coloured, and the page is asked for the
/// word list when it is first needed.
pub fn install(browser: impl Browser) {
    colored::control::set_override(true);
    crate::shell::fetch_dictionary(move || {
        browser.emit(&json!({"type": "wordsWanted"}).to_string());
        browser.answer()
    });
}

/// A shell with its files.
pub struct Engine {
    shell: Shell,
    computer: Arc<Computer>,
    /// The files that the next checking job is about.
    lent: Vec<(PathBuf, Vec<u8>)>,
}

impl Engine {
    pub fn new(browser: impl Browser) -> Self {
        let computer = Arc::new(Computer::new(Arc::new(browser)));
        let mut shell = product::edition(computer.clone()).shell(Page::new(computer.clone()));
        shell.set_memory_limit(MEMORY_LIMIT);
        prompt::attach::<Page>(&mut shell);
        prompt::echo_for_a_person(&mut shell);
        journal::start(&mut shell.caller());
        Self { shell, computer, lent: Vec::new() }
    }

    /// Whether it could be written: a folder may have its name.
    pub fn write_file(&mut self, path: &str, content: &[u8]) -> bool {
        self.computer.files.save(Path::new(path), content).is_ok()
    }

    pub fn remove_file(&mut self, path: &str) {
        self.computer.files.remove(Path::new(path));
    }

    pub fn lend_file(&mut self, path: &str, content: Vec<u8>) {
        self.lent.push((path.into(), content));
    }

    pub fn resize(&mut self, columns: u16, rows: u16) {
        Page::of(&mut self.shell.caller()).size = (columns, rows);
    }

    /// Does a job. Gives `{"result": …}`, or `{"refusal": "…"}` with a message for the user.
    pub fn work(&mut self, job: &str) -> String {
        Page::of(&mut self.shell.caller()).begin_job();
        let job = Job::parse(job).ok_or_else(|| format!("demande incomprise : {job}"));
        match job.and_then(|job| self.dispatch(job)) {
            Ok(result) => json!({"result": result}).to_string(),
            Err(refusal) => json!({"refusal": refusal}).to_string(),
        }
    }

    fn dispatch(&mut self, job: Job) -> Result<Value, String> {
        Ok(match job {
            Job::Run(code) => self.at_the_prompt(|caller| entry::run(caller, &code).map(drop)),
            Job::RunFile(path) => {
                // A program starts where it did the first time, whatever `os.chdir` has done since.
                Page::of(&mut self.shell.caller()).disk.go_home();
                self.shell.set_file(&Path::new("/").join(&path));
                self.shell.caller().forget_drawings();
                self.at_the_prompt(|caller| entry::run_file(caller, &path).map(drop))
            }
            Job::Play(text) => self.at_the_prompt(|caller| Ok(player::play_pasted(caller, &text)?)),
            Job::Replay(name) => self.at_the_prompt(|caller| replay(caller, &name)),
            Job::Complete(before) => {
                let found = self.shell.complete(&before);
                let from = editing::units(&before[..found.start]);
                json!({"from": from, "candidates": found.candidates})
            }
            Job::Walkthroughs => examples::titles()
                .map(|(name, title)| json!({"name": name, "title": title}))
                .collect(),
            Job::Step(request) => self.shell.recording().and_then(|it| it.answer(&request)).into(),
            Job::Check(check) => {
                return checking::run(check, &self.computer, std::mem::take(&mut self.lent));
            }
        })
    }

    fn at_the_prompt(&mut self, work: impl FnOnce(&mut Caller) -> Result<(), End>) -> Value {
        let caller = &mut self.shell.caller();
        // With an editor beside the prompt, `import` is expected to see what it shows.
        caller.forget_edited_modules();
        let end = work(caller).err();
        let variables: Value = caller.vocabulary().variables().map(|it| json!(it)).collect();
        let page = Page::of(caller);
        let error = page.end_job();
        let status = match end {
            _ if page.was_stopped() => "stopped",
            Some(End::Exit(_)) => "exited",
            _ if error.is_some() => "failed",
            _ => "done",
        };
        json!({"status": status, "error": error, "variables": variables})
    }
}

fn replay(caller: &mut Caller, name: &Path) -> Result<(), End> {
    let opened = Transcript::open(caller, name).and_then(|it| it.lack(name).map_or(Ok(it), Err));
    Ok(match opened {
        Ok(transcript) => transcript.replay(caller),
        Err(refusal) => Page::of(caller).write(Stream::Error, &format!("{refusal}\n")),
    }?)
}
