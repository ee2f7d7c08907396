//! The bar that a long `verifier` or `noter` shows to whoever is watching.

use std::sync::Mutex;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};

use crate::platform::Progress;

/// Quick work shows no bar at all.
const PATIENCE: Duration = Duration::from_millis(150);

pub fn show(Progress { done, total, unit }: Progress) {
    static CURRENT: Mutex<Option<ProgressBar>> = Mutex::new(None);
    let Ok(mut current) = CURRENT.lock() else { return };
    let bar = current.get_or_insert_with(|| {
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}")
            .unwrap_or_else(|_| ProgressStyle::default_bar());
        ProgressBar::with_draw_target(Some(total as u64), ProgressDrawTarget::hidden())
            .with_style(style)
            .with_message(unit)
    });
    if bar.is_hidden() && bar.elapsed() > PATIENCE {
        bar.set_draw_target(ProgressDrawTarget::stderr());
    }
    bar.set_position(done as u64);
    if done == total {
        bar.finish_and_clear();
        *current = None;
    }
}
