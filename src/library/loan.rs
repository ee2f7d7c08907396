//! Lets the callbacks of another library, such as SQLite, reach the machine that waits for them.
//!
//! A callback may not borrow anything. So, for the time of a call into that library, the machine
//! itself is moved to a place that callbacks know, and an idle one stands in for it.

use std::cell::Cell;
use std::{io, mem};

use crate::runtime::{Error, Host, Result, Stream, Vm};

/// SQLite's recursion on the deepest expression that it accepts fits in the margin.
const STACK_MARGIN: usize = 512 << 10;
const STACK_SEGMENT: usize = 8 << 20;

struct Loan {
    vm: Vm,
    /// Why a callback stopped the work.
    error: Option<Error>,
}

thread_local! {
    static LENT: Cell<Option<Box<Loan>>> = const { Cell::new(None) };
    static IDLE: Cell<Option<Box<Loan>>> = const { Cell::new(None) };
}

struct Nobody;

impl Host for Nobody {
    fn write(&mut self, _: Stream, _: &str) -> io::Result<()> {
        Ok(())
    }
}

/// Runs `work`, during which [`borrow`] gives `vm`. The error of a borrower comes before its result.
pub fn lend<T>(vm: &mut Vm, work: impl FnOnce() -> T) -> Result<T> {
    let idle = || Box::new(Loan { vm: Vm::new(vm.registry(), Box::new(Nobody)), error: None });
    let mut loan = IDLE.take().unwrap_or_else(idle);
    mem::swap(vm, &mut loan.vm);
    LENT.set(Some(loan));
    let outcome = stacker::maybe_grow(STACK_MARGIN, STACK_SEGMENT, work);
    let mut loan = LENT.take().expect("a borrower gives the machine back");
    mem::swap(vm, &mut loan.vm);
    let error = loan.error.take();
    IDLE.set(Some(loan));
    error.map_or(Ok(outcome), Err)
}

pub enum Refusal {
    NothingLent,
    /// [`lend`] will return the error.
    Failed,
}

pub fn borrow<T>(work: impl FnOnce(&mut Vm) -> Result<T>) -> std::result::Result<T, Refusal> {
    let mut loan = LENT.take().ok_or(Refusal::NothingLent)?;
    let outcome = work(&mut loan.vm).map_err(|error| {
        loan.error.get_or_insert(error);
        Refusal::Failed
    });
    LENT.set(Some(loan));
    outcome
}

/// Hears the limits and Ctrl-C.
pub fn must_stop() -> bool {
    matches!(borrow(Vm::checkpoint), Err(Refusal::Failed))
}
