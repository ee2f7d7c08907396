//! Users' text: decoding it, pointing into it, and saying what is wrong with it.

mod diagnostic;
mod encoding;
mod file;
mod quote;
mod read;

pub use diagnostic::{Diagnostic, DiagnosticKind};
pub use encoding::{DecodeError, Decoded, EncodeError, Encoding, decode, normalize_line_ends};
pub use file::{Line, SourceFile, Span};
pub use quote::{abridge, escape_controls, is_terminal_control};
pub use read::{MAX_FILE_BYTES, ReadError, describe_io_error, read, read_bounded, read_text};
