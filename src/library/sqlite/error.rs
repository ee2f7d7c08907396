//! SQLite's failures as the exceptions of `sqlite3`.

use rusqlite::{ErrorCode, ffi};

use super::member;
use crate::runtime::{Cause, Constant, Error, Result, Value, Vm};

#[derive(Clone, Copy)]
pub enum Kind {
    Database,
    Integrity,
    Interface,
    Operational,
    Programming,
}

impl Kind {
    fn class_name(self) -> &'static str {
        match self {
            Self::Database => "DatabaseError",
            Self::Integrity => "IntegrityError",
            Self::Interface => "InterfaceError",
            Self::Operational => "OperationalError",
            Self::Programming => "ProgrammingError",
        }
    }

    #[cold]
    pub fn error(self, vm: &mut Vm, message: impl Into<String>) -> Error {
        match member(vm, self.class_name()) {
            Ok(Value::Class(class)) if vm.is_exception_class(class) => Error::new(class, message),
            _ => Error::runtime(message),
        }
    }
}

/// Whether it is an error of the module's, and not one that must stop everything at once.
pub fn is_about_sql(vm: &mut Vm, error: &Error) -> bool {
    matches!(member(vm, "Error"), Ok(Value::Class(class)) if vm.is_raised(error, class))
}

pub fn tolerate(vm: &mut Vm, error: Error) -> Result<()> {
    if is_about_sql(vm, &error) { Ok(()) } else { Err(error) }
}

/// What went wrong, in SQLite's terms.
pub struct Flaw {
    pub code: ffi::Error,
    pub message: String,
    pub hint: Option<String>,
}

impl Flaw {
    pub fn new(code: i32, hint: String) -> Self {
        let message = ffi::code_to_str(code).to_owned();
        Self { code: ffi::Error::new(code), message, hint: Some(hint) }
    }
}

impl From<rusqlite::Error> for Flaw {
    fn from(error: rusqlite::Error) -> Self {
        let (code, message) = match error {
            rusqlite::Error::SqliteFailure(code, message) => {
                (code, message.unwrap_or_else(|| ffi::code_to_str(code.extended_code.get()).into()))
            }
            rusqlite::Error::SqlInputError { error, msg, .. } => (error, msg),
            other => (ffi::Error::new(ffi::SQLITE_ERROR), other.to_string()),
        };
        Self { code, message, hint: None }
    }
}

#[cold]
pub fn of(vm: &mut Vm, flaw: impl Into<Flaw>) -> Error {
    let Flaw { code, message, hint } = flaw.into();
    let kind = match code.code {
        ErrorCode::OutOfMemory | ErrorCode::TooBig => return vm.out_of_memory(),
        ErrorCode::AuthorizationForStatementDenied => {
            return Error::unsupported("ATTACH ni VACUUM INTO sur un fichier")
                .with_hint("ouvrez l'autre fichier par un second sqlite3.connect.");
        }
        ErrorCode::ConstraintViolation | ErrorCode::TypeMismatch => Kind::Integrity,
        ErrorCode::DatabaseCorrupt | ErrorCode::NotADatabase => Kind::Database,
        ErrorCode::ApiMisuse | ErrorCode::ParameterOutOfRange => Kind::Interface,
        _ => Kind::Operational,
    };
    let error = kind.error(vm, message);
    let error = hint.into_iter().fold(error, Error::with_hint);
    with_code(vm, error, code.extended_code.get()).unwrap_or_else(|error| error)
}

macro_rules! codes {
    ($($name:ident)*) => {
        const CODE_NAMES: &[(i32, &str)] = &[$((ffi::$name, stringify!($name))),*];
        pub const CODES: &[Constant] = &[
            $(Constant::new(stringify!($name), |_| Ok(Value::Int(ffi::$name.into())))),*
        ];
    };
}

codes!(
    SQLITE_ERROR SQLITE_ABORT SQLITE_BUSY SQLITE_LOCKED SQLITE_READONLY SQLITE_IOERR
    SQLITE_CORRUPT SQLITE_FULL SQLITE_CANTOPEN SQLITE_CONSTRAINT SQLITE_MISMATCH SQLITE_NOTADB
    SQLITE_CONSTRAINT_CHECK SQLITE_CONSTRAINT_FOREIGNKEY SQLITE_CONSTRAINT_NOTNULL
    SQLITE_CONSTRAINT_PRIMARYKEY SQLITE_CONSTRAINT_ROWID SQLITE_CONSTRAINT_TRIGGER
    SQLITE_CONSTRAINT_UNIQUE
);

fn with_code(vm: &mut Vm, error: Error, code: i32) -> Result<Error> {
    let name =
        CODE_NAMES.iter().find(|(known, _)| *known == code).map_or("unknown", |(_, name)| name);
    let (exception, name) = (vm.exception_of(error)?, vm.new_str(name));
    vm.set_attr(exception, "sqlite_errorcode", Value::Int(code.into()))?;
    vm.set_attr(exception, "sqlite_errorname", name)?;
    Ok(Cause::Raised(exception).into())
}
