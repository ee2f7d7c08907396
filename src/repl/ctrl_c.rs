//! The Ctrl-C flag. Its handler costs a thread, so a program that ends at once never installs it.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

static PRESSED: AtomicBool = AtomicBool::new(false);

/// Whether Ctrl-C was pressed since the last call. Before the first call, it ends the process.
pub fn take() -> bool {
    static HANDLER: Once = Once::new();
    HANDLER.call_once(|| {
        // Without a handler, Ctrl-C still stops the program, only less politely.
        let _ = ctrlc::set_handler(|| PRESSED.store(true, Ordering::Relaxed));
    });
    PRESSED.swap(false, Ordering::Relaxed)
}

/// As [`take`], but leaves it for the next to ask.
pub fn is_pressed() -> bool {
    PRESSED.load(Ordering::Relaxed)
}
