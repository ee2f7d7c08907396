//! Plays a game many times, on all cores, and counts its outcomes.
//!
//! The games are cut into batches, each with a generator seeded by its rank. Which thread plays a
//! batch therefore does not matter: a seed gives the same counts on any machine.

use std::collections::BTreeMap;
use std::num::{NonZeroU64, NonZeroUsize};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{panic, thread};

use super::hasard::Hasard;

/// About a millisecond of play. Seeded results depend on it.
const BATCH: u64 = 4096;

/// 95 % of a normal law lies within this many standard deviations of its mean.
const Z_95: f64 = 1.959_963_984_540_054;

/// The outcomes of at least one game.
///
/// ```
/// use pupitre::models::{hasard::Hasard, simulation::Simulation};
///
/// let die = |hasard: &mut Hasard| 1 + hasard.below(6) as u8;
/// let throws = 10_000.try_into()?;
/// let Ok(result) = Simulation::run(throws, 1, die, |_| Ok::<_, std::convert::Infallible>(()));
/// assert!((result.moyenne() - 3.5).abs() < 0.1);
/// # Ok::<(), std::num::TryFromIntError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Simulation {
    effectifs: BTreeMap<u8, u64>,
}

impl Simulation {
    /// Plays `parties` games. The calling thread tells `progress` how many are done every few
    /// milliseconds, and stops at its first error.
    pub fn run<E>(
        parties: NonZeroU64,
        seed: u64,
        partie: impl Fn(&mut Hasard) -> u8 + Sync,
        progress: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<Self, E> {
        let cores = thread::available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Self::run_on(cores, parties, seed, partie, progress)
    }

    /// With one core, it starts no thread.
    pub(crate) fn run_on<E>(
        cores: NonZeroUsize,
        parties: NonZeroU64,
        seed: u64,
        partie: impl Fn(&mut Hasard) -> u8 + Sync,
        progress: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<Self, E> {
        Job::new(parties, seed, partie).share(cores.get(), progress)
    }

    /// How many games had each outcome. Outcomes that never came up are left out.
    pub fn effectifs(&self) -> &BTreeMap<u8, u64> {
        &self.effectifs
    }

    pub fn parties(&self) -> u64 {
        self.effectifs.values().sum()
    }

    pub fn moyenne(&self) -> f64 {
        self.sum(|outcome| outcome) / self.parties() as f64
    }

    /// The 95 % confidence interval of the mean, by the normal approximation, kept within the
    /// outcomes seen.
    pub fn intervalle(&self) -> (f64, f64) {
        let (parties, moyenne) = (self.parties() as f64, self.moyenne());
        let squares = self.sum(|outcome| (outcome - moyenne) * (outcome - moyenne));
        let margin = Z_95 * (squares / (parties - 1.0).max(1.0) / parties).sqrt();
        let seen = || self.effectifs.keys().map(|&outcome| f64::from(outcome));
        let (least, most) = (seen().fold(moyenne, f64::min), seen().fold(moyenne, f64::max));
        ((moyenne - margin).max(least), (moyenne + margin).min(most))
    }

    fn sum(&self, of: impl Fn(f64) -> f64) -> f64 {
        self.effectifs.iter().map(|(&outcome, &count)| of(outcome.into()) * count as f64).sum()
    }
}

/// The number of games of each outcome.
type Counts = [u64; 256];

struct Job<F> {
    parties: u64,
    seed: u64,
    partie: F,
    /// The rank of the first batch that no thread has taken.
    next: AtomicU64,
}

impl<F: Fn(&mut Hasard) -> u8 + Sync> Job<F> {
    fn new(parties: NonZeroU64, seed: u64, partie: F) -> Self {
        // Scrambled, or the seeds 1 and 2 would have all their batches but one in common.
        let seed = Hasard::new(seed).bits();
        Self { parties: parties.get(), seed, partie, next: AtomicU64::new(0) }
    }

    fn batches(&self) -> u64 {
        self.parties.div_ceil(BATCH)
    }

    /// Threads of our own rather than a pool: the caller may be a worker of that pool, and would
    /// pick up unrelated jobs while it waits, on its time limit.
    fn share<E>(
        &self,
        threads: usize,
        progress: impl FnMut(u64) -> Result<(), E>,
    ) -> Result<Simulation, E> {
        thread::scope(|scope| {
            let help = || self.play(|_| Ok::<_, std::convert::Infallible>(()));
            // If the system refuses a thread, the others play its share.
            let helpers: Vec<_> = (1..self.batches().min(threads as u64))
                .filter_map(|_| thread::Builder::new().spawn_scoped(scope, help).ok())
                .collect();
            let mut counts =
                self.play(progress).inspect_err(|_| self.next.store(self.batches(), Relaxed))?;
            for helper in helpers {
                let Ok(more) = helper.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
                counts.iter_mut().zip(more).for_each(|(count, more)| *count += more);
            }
            let effectifs = (0..=u8::MAX).zip(counts).filter(|&(_, count)| count > 0).collect();
            Ok(Simulation { effectifs })
        })
    }

    /// Plays batches until none is left.
    fn play<E>(&self, mut progress: impl FnMut(u64) -> Result<(), E>) -> Result<Counts, E> {
        let mut counts = [0; _];
        loop {
            let batch = self.next.fetch_add(1, Relaxed);
            if batch >= self.batches() {
                return Ok(counts);
            }
            let done = batch * BATCH;
            progress(done)?;
            let mut hasard = Hasard::new(self.seed.wrapping_add(batch));
            for _ in 0..BATCH.min(self.parties - done) {
                counts[usize::from((self.partie)(&mut hasard))] += 1;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn die(hasard: &mut Hasard) -> u8 {
        1 + hasard.below(6) as u8
    }

    fn throw(count: u64, seed: u64, threads: usize) -> Simulation {
        let job = Job::new(count.try_into().unwrap(), seed, die);
        job.share(threads, |_| Ok::<_, ()>(())).unwrap()
    }

    #[test]
    fn plays_exactly_the_games_asked_for() {
        for count in [1, BATCH - 1, BATCH, BATCH + 1, 3 * BATCH + 7] {
            assert_eq!(throw(count, 0, 2).parties(), count);
        }
    }

    #[test]
    fn the_seed_alone_decides_the_result() {
        let alone = throw(50_000, 1, 1);
        assert_eq!(throw(50_000, 1, 2), alone);
        assert_eq!(throw(50_000, 1, 7), alone);
        assert_ne!(throw(50_000, 2, 1), alone);
    }

    #[test]
    fn an_error_of_the_observer_stops_every_thread() {
        let stop = |done| if done > 5 * BATCH { Err("stop") } else { Ok(()) };
        assert_eq!(Job::new(NonZeroU64::MAX, 0, die).share(3, stop), Err("stop"));
    }

    #[test]
    fn the_interval_is_the_textbook_one() {
        let coin = Simulation { effectifs: [(0, 50), (1, 50)].into() };
        let (low, high) = coin.intervalle();
        assert_eq!(coin.moyenne(), 0.5);
        assert_eq!(format!("{low:.4} {high:.4}"), "0.4015 0.5985");
    }

    #[test]
    fn the_interval_stays_within_the_outcomes() {
        assert_eq!(Simulation { effectifs: [(4, 1)].into() }.intervalle(), (4.0, 4.0));
        assert_eq!(Simulation { effectifs: [(0, 1), (1, 1)].into() }.intervalle(), (0.0, 1.0));
    }
}
