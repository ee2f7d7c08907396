//! Users' text: decoding it, pointing into it, and saying what is wrong with it.

mod diagnostic;
mod display;
mod encoding;
mod file;
mod read;

pub use diagnostic::{Diagnostic, DiagnosticKind};
pub use display::{
    abridge, count, cut, escape_controls, fit_to_width, is_terminal_control, without_colours, wrap,
};
pub use encoding::{DecodeError, Decoded, EncodeError, Encoding, decode, normalize_line_ends};
pub use file::{SourceFile, Span};
pub use read::{MAX_FILE_BYTES, ReadError, describe_io_error, text_of};
