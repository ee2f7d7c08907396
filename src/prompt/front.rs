//! What this layer asks of a terminal or a page.

use std::io;

use super::Tap;
use crate::shell::highlight::Vocabulary;
use crate::shell::native::Caller;
use crate::shell::{Host, Shell, Stream, Style};

/// The host of a user's own shell, as opposed to a checker's sandbox.
pub trait Front: Host {
    /// All that the host is asked to write goes through it.
    fn tap(&mut self) -> &mut Tap;

    /// Without a person, nothing waits for a key, and a played error is printed as in a transcript.
    fn is_watched(&self) -> bool;

    fn style(&self, stream: Stream) -> Style;

    /// Shows code as if it had just been typed.
    fn show_entry(&mut self, code: &str, names: Vocabulary) -> io::Result<()>;

    /// Shows lines of a transcript that are no examples.
    fn show_prose(&mut self, lines: &[String]) -> io::Result<()>;

    /// Waits until the user wants example `number`, counted from 1.
    fn wait_for_example(&mut self, number: usize, total: usize) -> io::Result<Flow>;

    /// Makes ready for a prompt again. [`Flow::Stop`] is a Ctrl-C, in the entry or since.
    fn end_entry(&mut self, ending: Ending) -> io::Result<Flow>;

    /// Why the last write failed.
    fn output_failure(&self) -> io::Error {
        io::ErrorKind::BrokenPipe.into()
    }

    /// Tells of the exception that ended an entry.
    fn show_error(caller: &mut Caller) -> io::Result<()>
    where
        Self: Sized;

    /// A chance to look at the variables after each entry.
    fn observe(_caller: &mut Caller)
    where
        Self: Sized,
    {
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Stop,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    Done,
    Failed,
    Interrupted,
}

/// How a native, which knows no type of host, reaches the front of its shell.
#[derive(Clone, Copy)]
pub(super) struct Attached {
    find: for<'c> fn(&'c mut Caller) -> Option<&'c mut dyn Front>,
    pub show_error: fn(&mut Caller) -> io::Result<()>,
    pub observe: fn(&mut Caller),
}

/// Says that the host of `shell` is an `F`. Only such a shell can be given to this layer.
pub fn attach<F: Front>(shell: &mut Shell) {
    *shell.caller().kept() = Some(Attached {
        find: |caller| Some(caller.host_as::<F>()?),
        show_error: F::show_error,
        observe: F::observe,
    });
}

pub(super) fn is_attached(caller: &mut Caller) -> bool {
    caller.kept::<Option<Attached>>().is_some()
}

pub(super) fn attached(caller: &mut Caller) -> Attached {
    caller.kept::<Option<Attached>>().expect("a prompt attaches its front")
}

pub(super) fn front<'c>(caller: &'c mut Caller) -> &'c mut dyn Front {
    (attached(caller).find)(caller).expect("the front that is attached is the host")
}

/// A line from the prompt itself, which is no part of a transcript.
pub(super) fn remark(caller: &mut Caller, line: &str) -> io::Result<()> {
    caller.host().write(Stream::Error, &format!("{line}\n"))
}
