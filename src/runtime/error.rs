//! Why a computation ended early. An exception becomes an object only if Python code may see it.

use std::io::{self, ErrorKind};
use std::path::Path;

use super::{ClassId, Complaint, Value};
use crate::source::describe_io_error;

pub type Result<T = Value> = std::result::Result<T, Error>;

/// Boxed, so that a [`Result`] is no larger than a [`Value`].
#[derive(Debug)]
pub struct Error(Box<Cause>);

#[derive(Debug)]
pub enum Cause {
    /// An exception still to be built.
    New {
        class: ClassId,
        reason: Reason,
        hint: Option<String>,
        unsupported: bool,
    },
    Raised(Value),
    Stop(Stop),
}

#[derive(Debug)]
pub enum Reason {
    Known(Complaint),
    /// For an error that no layer above tells from others of its class. An empty message stands
    /// for no argument.
    Worded(String),
}

/// An ending that no `except` or `finally` sees.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    TimeLimit,
    OutputClosed,
}

macro_rules! shorthands {
    ($($name:ident => $class:ident),* $(,)?) => {$(
        #[cold]
        pub fn $name(message: impl Into<String>) -> Self {
            Self::new(ClassId::$class, message)
        }
    )*};
}

impl Error {
    #[cold]
    pub fn new(class: ClassId, message: impl Into<String>) -> Self {
        let reason = Reason::Worded(message.into());
        Cause::New { class, reason, hint: None, unsupported: false }.into()
    }

    shorthands! {
        attribute => ATTRIBUTE_ERROR,
        index => INDEX_ERROR,
        overflow => OVERFLOW_ERROR,
        runtime => RUNTIME_ERROR,
        type_error => TYPE_ERROR,
        value => VALUE_ERROR,
        zero_division => ZERO_DIVISION_ERROR,
    }

    /// Refuses by name something that Python has: `what` completes "pupitre n'a pas …".
    #[cold]
    pub fn unsupported(what: &str) -> Self {
        Self::new(ClassId::NOT_IMPLEMENTED_ERROR, format!("pupitre n'a pas {what}"))
            .not_their_fault()
    }

    /// A failure of the keyboard or the screen.
    #[cold]
    pub fn of_console(error: io::Error) -> Self {
        match error.kind() {
            ErrorKind::Interrupted => Self::new(ClassId::KEYBOARD_INTERRUPT, ""),
            ErrorKind::BrokenPipe => Stop::OutputClosed.into(),
            _ => Self::new(ClassId::OS_ERROR, error.to_string()),
        }
    }

    /// A failure on a file, worded in French.
    #[cold]
    pub fn of_file(path: &Path, error: &io::Error) -> Self {
        let message = format!("{} : {}", path.display(), describe_io_error(error));
        Self::new(ClassId::of_io_error(error), message)
    }

    /// Marks an error that CPython would not raise, so that a checker does not blame the author.
    pub fn not_their_fault(mut self) -> Self {
        if let Cause::New { unsupported, .. } = &mut *self.0 {
            *unsupported = true;
        }
        self
    }

    /// Adds the French text of the `Aide :` line.
    pub fn with_hint(mut self, text: impl Into<String>) -> Self {
        if let Cause::New { hint, .. } = &mut *self.0 {
            *hint = Some(text.into());
        }
        self
    }

    pub fn cause(&self) -> &Cause {
        &self.0
    }

    pub fn into_cause(self) -> Cause {
        *self.0
    }
}

impl ClassId {
    /// `OSError`, or the subclass that Python has for this failure.
    pub fn of_io_error(error: &io::Error) -> Self {
        match error.kind() {
            ErrorKind::NotFound => Self::FILE_NOT_FOUND_ERROR,
            ErrorKind::PermissionDenied => Self::PERMISSION_ERROR,
            ErrorKind::AlreadyExists => Self::FILE_EXISTS_ERROR,
            ErrorKind::NotADirectory => Self::NOT_A_DIRECTORY_ERROR,
            ErrorKind::IsADirectory => Self::IS_A_DIRECTORY_ERROR,
            _ => Self::OS_ERROR,
        }
    }
}

impl From<Cause> for Error {
    fn from(cause: Cause) -> Self {
        Self(Box::new(cause))
    }
}

impl From<Complaint> for Error {
    #[cold]
    fn from(complaint: Complaint) -> Self {
        let (class, reason) = (complaint.class(), Reason::Known(complaint));
        Cause::New { class, reason, hint: None, unsupported: false }.into()
    }
}

impl From<Stop> for Error {
    fn from(stop: Stop) -> Self {
        Cause::Stop(stop).into()
    }
}
