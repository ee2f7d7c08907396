//! The worker, as the engine wants it.

use std::cell::Cell;
use std::time::Duration;

use pupitre::page::Browser;

/// How long the engine computes, or waits, without looking for word from the page.
const ATTENTION: Duration = Duration::from_millis(50);

/// `Host` in `web/src/engine/worker.ts`.
pub mod worker {
    use wasm_bindgen::prelude::wasm_bindgen;

    #[wasm_bindgen(js_namespace = pupitreHost)]
    extern "C" {
        pub fn job() -> String;
        pub fn reply(json: &str);
        pub fn emit(json: &str);
        #[wasm_bindgen(js_name = emitFile)]
        pub fn emit_file(path: &str, content: &[u8]);
        pub fn log(message: &str);
        pub fn now() -> f64;
        pub fn elapsed() -> f64;
        #[wasm_bindgen(js_name = utcOffset)]
        pub fn utc_offset(unix_seconds: f64) -> i32;
        pub fn entropy() -> u32;
        /// The only call in which word from the page can come, and so the only one that suspends.
        pub fn listen(milliseconds: f64);
        #[wasm_bindgen(js_name = isStopped)]
        pub fn is_stopped() -> bool;
        #[wasm_bindgen(js_name = hasAnswer)]
        pub fn has_answer() -> bool;
        #[wasm_bindgen(js_name = takeAnswer)]
        pub fn take_answer() -> Option<String>;
        #[wasm_bindgen(js_name = takeGesture)]
        pub fn take_gesture() -> Option<String>;
    }
}

thread_local! {
    static NEXT_LISTENING: Cell<Duration> = const { Cell::new(Duration::ZERO) };
    static IS_STOPPED: Cell<bool> = const { Cell::new(false) };
}

pub struct Worker;

impl Worker {
    /// Notes what the worker has heard, so that most questions about Stop need not ask it.
    pub fn take_news() {
        NEXT_LISTENING.set(Self.elapsed() + ATTENTION);
        IS_STOPPED.set(worker::is_stopped());
    }
}

fn from_milliseconds(milliseconds: f64) -> Duration {
    Duration::from_micros((milliseconds * 1000.0) as u64)
}

impl Browser for Worker {
    fn emit(&self, event: &str) {
        worker::emit(event);
    }

    fn emit_file(&self, path: &str, content: &[u8]) {
        worker::emit_file(path, content);
    }

    fn now(&self) -> Duration {
        from_milliseconds(worker::now())
    }

    fn elapsed(&self) -> Duration {
        from_milliseconds(worker::elapsed())
    }

    fn utc_offset(&self, unix_seconds: i64) -> i32 {
        worker::utc_offset(unix_seconds as f64)
    }

    fn entropy(&self) -> u64 {
        u64::from(worker::entropy()) << 32 | u64::from(worker::entropy())
    }

    fn is_stopped(&self) -> bool {
        if !IS_STOPPED.get() && self.elapsed() >= NEXT_LISTENING.get() {
            self.pause(Duration::ZERO);
        }
        IS_STOPPED.get()
    }

    fn pause(&self, duration: Duration) {
        worker::listen(duration.min(ATTENTION).as_secs_f64() * 1000.0);
        Self::take_news();
    }

    fn answer(&self) -> Option<String> {
        while !IS_STOPPED.get() && !worker::has_answer() {
            self.pause(ATTENTION);
        }
        worker::take_answer()
    }

    fn gesture(&self) -> Option<String> {
        worker::take_gesture()
    }
}
