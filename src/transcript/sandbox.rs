//! The world of checked code: it reads below a few folders, writes in memory, and never waits.

use std::collections::{HashMap, HashSet};
use std::io::{self, ErrorKind};
use std::path::{Component, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::compare::Output;
use crate::platform::{Deadline, Kind, Platform};
use crate::shell::{Host, Interruption, Stream, WriteMode};
use crate::source;

/// The most that one example may print.
pub(super) const MAX_OUTPUT_BYTES: usize = 4 << 20;
/// The most that the files written by one document may hold together.
const MAX_WRITTEN_BYTES: usize = 64 << 20;
/// What an empty file counts for, so that their number is bounded too.
const FILE_OVERHEAD: usize = 1024;
const MAX_MODULES: usize = 8;

/// What the code asked of the world since the last [`Sandbox::start`].
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Requests {
    pub input: bool,
    pub chance: bool,
    pub clock: bool,
    pub too_much_output: bool,
}

pub(super) struct Sandbox {
    platform: Arc<dyn Platform>,
    /// Relative paths start from each of them in turn.
    folders: Vec<PathBuf>,
    /// Canonical paths of files that seem not to exist.
    hidden: Arc<HashSet<PathBuf>>,
    written: HashMap<PathBuf, Vec<u8>>,
    written_bytes: usize,
    /// `None` while what is printed is thrown away.
    output: Option<Output>,
    has_too_many_echoes: bool,
    deadline: Deadline,
    /// Chance and the clock both come from here, so that a report is repeatable.
    world: SplitMix64,
    clock: Option<Duration>,
    pub requests: Requests,
    /// The first Python files that were read since the last start.
    pub modules: Vec<Vec<u8>>,
}

impl Sandbox {
    /// Each `world` has its own draws and its own clock.
    pub fn new(
        platform: Arc<dyn Platform>,
        folders: Vec<PathBuf>,
        hidden: Arc<HashSet<PathBuf>>,
        world: u64,
    ) -> Self {
        Self {
            platform,
            folders,
            hidden,
            written: HashMap::new(),
            written_bytes: 0,
            output: None,
            has_too_many_echoes: false,
            deadline: Deadline::NEVER,
            world: SplitMix64::seed_from_u64(world),
            clock: None,
            requests: Requests::default(),
            modules: Vec::new(),
        }
    }

    /// Starts the timer and the recording of one run.
    pub fn start(&mut self, time_limit: Duration) {
        self.start_silently(time_limit);
        self.output = Some(Output::default());
    }

    pub fn start_silently(&mut self, time_limit: Duration) {
        self.output = None;
        self.has_too_many_echoes = false;
        self.requests = Requests::default();
        self.modules.clear();
        self.deadline = self.platform.deadline(time_limit);
    }

    pub fn take_output(&mut self) -> Output {
        self.output.take().unwrap_or_default()
    }

    /// What `path` leads to, links followed, below each folder. Anything else seems not to exist.
    fn resolve(&self, path: &Path) -> impl Iterator<Item = PathBuf> {
        self.folders.iter().filter_map(move |folder| {
            let real = self.platform.canonical(&folder.join(path)).ok()?;
            (real.starts_with(self.platform.canonical(folder).ok()?)
                && !self.hidden.contains(&real))
            .then_some(real)
        })
    }

    fn read_disk(&self, path: &Path) -> io::Result<Vec<u8>> {
        // Opening a pipe or a device could wait for ever.
        let real = self
            .resolve(path)
            .find(|real| matches!(self.platform.kind(real), Some(Kind::File | Kind::Folder)))
            .ok_or(ErrorKind::NotFound)?;
        self.platform.read(&real).map_err(|error| match error {
            source::ReadError::Io(error) => error,
            _ => ErrorKind::FileTooLarge.into(),
        })
    }
}

/// The name under which a file is kept in memory.
fn key(path: &Path) -> PathBuf {
    path.components().filter(|part| *part != Component::CurDir).collect()
}

impl Host for Sandbox {
    fn write(&mut self, stream: Stream, text: &str) -> io::Result<()> {
        let Some(output) = &mut self.output else { return Ok(()) };
        if stream == Stream::Output && output.printed().len() + text.len() > MAX_OUTPUT_BYTES {
            self.requests.too_much_output = true;
            return Err(ErrorKind::BrokenPipe.into());
        }
        if stream == Stream::NestedEcho
            && (self.has_too_many_echoes || output.size() + text.len() > MAX_OUTPUT_BYTES)
        {
            self.has_too_many_echoes = true;
            output.forget_echoes();
        } else {
            output.push(stream, text);
        }
        Ok(())
    }

    fn read_line(&mut self, prompt: &str) -> io::Result<Option<String>> {
        self.requests.input = true;
        self.write(Stream::Output, prompt).map(|()| None)
    }

    fn interruption(&mut self) -> Option<Interruption> {
        self.platform.has_passed(self.deadline).then_some(Interruption::TimeLimit)
    }

    fn read_file(&mut self, path: &Path) -> io::Result<Vec<u8>> {
        let bytes =
            self.written.get(&key(path)).cloned().map_or_else(|| self.read_disk(path), Ok)?;
        if path.extension().is_some_and(|extension| extension == "py")
            && self.modules.len() < MAX_MODULES
        {
            self.modules.push(bytes.clone());
        }
        Ok(bytes)
    }

    fn is_folder(&mut self, path: &Path) -> bool {
        self.resolve(path).any(|real| self.platform.kind(&real) == Some(Kind::Folder))
    }

    fn write_file(&mut self, path: &Path, bytes: &[u8], mode: WriteMode) -> io::Result<()> {
        let key = key(path);
        let is_new = !self.written.contains_key(&key);
        let on_disk =
            if is_new && mode != WriteMode::Replace { self.read_disk(path).ok() } else { None };
        if mode == WriteMode::CreateNew && (!is_new || on_disk.is_some()) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let on_disk = on_disk.unwrap_or_default();
        let freed =
            self.written.get(&key).filter(|_| mode == WriteMode::Replace).map_or(0, Vec::len);
        let overhead =
            if is_new { FILE_OVERHEAD + key.as_os_str().len() + on_disk.len() } else { 0 };
        let total = self.written_bytes - freed + overhead + bytes.len();
        if total > MAX_WRITTEN_BYTES {
            return Err(ErrorKind::StorageFull.into());
        }
        self.written_bytes = total;
        let file = self.written.entry(key).or_insert(on_disk);
        if mode == WriteMode::Replace {
            *file = Vec::new();
        }
        file.extend_from_slice(bytes);
        Ok(())
    }

    /// A date in the 2020s, which moves on by up to a millisecond each time that it is read.
    fn now(&mut self) -> Duration {
        const YEAR: u64 = 365 * 24 * 3600;
        self.requests.clock = true;
        let draw = self.world.next_u64();
        let clock = self.clock.get_or_insert(Duration::from_secs(50 * YEAR + draw % (10 * YEAR)));
        *clock = clock.saturating_add(Duration::from_micros(1 + draw % 1000));
        *clock
    }

    fn sleep(&mut self, duration: Duration) {
        self.clock = self.clock.map(|clock| clock.saturating_add(duration));
    }

    fn entropy(&mut self) -> u64 {
        self.requests.chance = true;
        self.world.next_u64()
    }
}
