//! What natives share: the host, the output, chance, and state that lasts as long as the machine.

use std::any::{Any, TypeId};

use super::Vm;
use crate::runtime::{Error, Host, Result, State, Stop, Stream, Value, Wait};

/// Work left for the end of a run, such as writing out the files that were never closed.
pub type Finisher = fn(&mut Vm) -> Result<()>;

impl Vm {
    /// For input, files, the clock and the terminal. Output goes through [`write`](Self::write).
    pub fn host(&mut self) -> &mut dyn Host {
        &mut *self.host
    }

    pub fn host_as<H: Host>(&mut self) -> Option<&mut H> {
        (&mut *self.host as &mut dyn Any).downcast_mut()
    }

    pub fn write(&mut self, stream: Stream, text: &str) -> Result<()> {
        match self.captures.last_mut() {
            Some(captured) if stream != Stream::Error => {
                captured.push_str(text);
                self.reserve(text.len(), 1)
            }
            _ => {
                self.host.write(stream, text).map_err(|_| Stop::OutputClosed)?;
                if let Some(watcher) =
                    self.watcher.as_mut().filter(|_| stream != Stream::NestedEcho)
                {
                    watcher.hear(text);
                }
                self.spend(text.len() + 256)
            }
        }
    }

    /// Shows `prompt` and reads a line, without its end; `None` when the input is over.
    pub fn read_line(&mut self, prompt: &str) -> Result<Option<String>> {
        (self.settings.before_waiting)(self, Wait::Input)?;
        let line = self.host.read_line(prompt).map_err(Error::of_console)?;
        if let Some(watcher) = &mut self.watcher {
            watcher.hear(&format!("{prompt}{}\n", line.as_deref().unwrap_or_default()));
        }
        Ok(line)
    }

    /// Writes a line on the output.
    pub fn say(&mut self, line: &str) -> Result<()> {
        self.write(Stream::Output, &format!("{line}\n"))
    }

    /// Runs `work`, and returns what it wrote anywhere but on [`Stream::Error`].
    pub fn capture<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> (T, String) {
        self.captures.push(String::new());
        let result = work(self);
        (result, self.captures.pop().unwrap_or_default())
    }

    /// The ordinary [`Echo`](super::Echo).
    pub fn echo_repr(&mut self, value: Value) -> Result<()> {
        let text = self.repr(value)?;
        self.say(&text)
    }

    /// This machine's one value of type `T`, created on first use.
    pub fn shared<T: State + Default>(&mut self) -> &mut T {
        let state = self.shared.entry(TypeId::of::<T>()).or_insert_with(|| Box::new(T::default()));
        (&mut **state as &mut dyn Any).downcast_mut().expect("states are filed by type")
    }

    pub fn set_traced(&mut self, is_traced: bool) {
        self.heap.is_traced = is_traced;
    }

    /// Has `finisher` called once, when the current entry, script or program ends.
    pub fn on_finish(&mut self, finisher: Finisher) {
        self.finishers.push(finisher);
    }

    pub fn finish(&mut self) -> Result<()> {
        self.collector.stress = Default::default();
        let finishers = std::mem::take(&mut self.finishers);
        let outcomes: Vec<_> = finishers.into_iter().map(|finisher| finisher(self)).collect();
        outcomes.into_iter().collect()
    }

    /// The seed of all chance. If none was chosen, the host gives one.
    pub fn seed(&mut self) -> u64 {
        *self.seed.get_or_insert_with(|| self.host.entropy())
    }

    /// Starts every generator again from `seed`.
    pub fn reseed(&mut self, seed: u64) {
        self.seed = Some(seed);
        self.heap.dice.clear();
    }

    /// This machine's generator of type `G`, started from the seed on first use.
    pub fn generator<G: Any>(&mut self, start: impl FnOnce(u64) -> G) -> &mut G {
        let generator = self.heap.dice.entry(TypeId::of::<G>()).or_insert_with(|| {
            Box::new(start(*self.seed.get_or_insert_with(|| self.host.entropy())))
        });
        generator.downcast_mut().expect("generators are filed by type")
    }

    /// Replaces one generator, as `random.seed` does.
    pub fn set_generator<G: Any>(&mut self, generator: G) {
        self.heap.dice.insert(TypeId::of::<G>(), Box::new(generator));
    }
}
