//! A bound on Rust recursion, for a thread whose stack cannot grow: that of a browser's engine.
//!
//! Elsewhere `stacker` adds segments and nothing is bounded here. The stack belongs to the thread,
//! so the parser and every machine on it draw on one account.

use std::cell::Cell;

/// About half of what fits in the megabyte of a JavaScript engine.
const BROWSER_LEVELS: u32 = 600;

thread_local! {
    static LEFT: Cell<u32> =
        const { Cell::new(if cfg!(target_family = "wasm") { BROWSER_LEVELS } else { u32::MAX }) };
}

/// Bounds recursion on the calling thread, for a host whose stack cannot grow. Beyond the bound, a
/// program gets a `RecursionError` and its text a `SyntaxError`. To be called while no shell runs.
///
/// A level is what `repr` takes for one list inside another: about 700 bytes in WebAssembly, where
/// the default is 600 levels. Python code that a built-in calls back takes three. Plain calls,
/// generators and `functools.cache` take none.
pub fn limit_nesting(levels: u32) {
    LEFT.set(levels);
}

/// What goes one step down, and how many levels that takes.
#[derive(Clone, Copy)]
pub enum Descent {
    /// Into a container, or along a chain such as `1 + 1 + …`.
    Data = 1,
    /// Into a rule of the grammar.
    Syntax = 2,
    /// From Rust into Python code.
    Call = 3,
}

/// Gives its levels back when it is dropped.
pub struct Levels(Descent);

impl Descent {
    #[inline(always)]
    pub fn start(self) -> Option<Levels> {
        // Unlike `set`, `try_with` is inlined.
        let take = |left: &Cell<u32>| Some(left.replace(left.get().checked_sub(self as u32)?));
        LEFT.try_with(take).ok()?.map(|_| Levels(self))
    }

    /// How many times over it could be done from here.
    pub fn room(self) -> u32 {
        LEFT.get() / self as u32
    }
}

impl Drop for Levels {
    #[inline(always)]
    fn drop(&mut self) {
        _ = LEFT.try_with(|left| left.update(|left| left.wrapping_add(self.0 as u32)));
    }
}
