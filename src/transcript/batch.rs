//! Runs one job for each file on all cores, with a progress bar when a person is watching.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use rayon::prelude::*;

/// Quick work shows no bar at all.
const PATIENCE: Duration = Duration::from_millis(150);

/// The results, in the order of `items`. `unit` names the items, in the plural.
pub(crate) fn map_in_parallel<T: Sync, R: Send>(
    items: &[T],
    unit: &str,
    job: impl Fn(&T) -> R + Sync,
) -> Vec<R> {
    if let [only] = items {
        return vec![job(only)];
    }
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}")
        .unwrap_or_else(|_| ProgressStyle::default_bar());
    let bar = ProgressBar::hidden()
        .with_style(style)
        .with_message(unit.to_owned())
        .with_finish(ProgressFinish::AndClear);
    bar.set_length(items.len() as u64);
    let start = Instant::now();
    let reveal = std::sync::Once::new();
    let results = items.par_iter().with_max_len(1).map(|item| {
        let result = job(item);
        if start.elapsed() > PATIENCE {
            reveal.call_once(|| bar.set_draw_target(indicatif::ProgressDrawTarget::stderr()));
        }
        bar.inc(1);
        result
    });
    results.collect()
}
