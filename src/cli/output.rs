//! Where a command's report goes. One that cannot be written must not look like a success.

use std::io::{self, BufWriter, ErrorKind, IsTerminal, Stdout, Write};

use super::refuse;
use crate::shell::Status;
use crate::source::describe_io_error;

/// Standard output, which remembers its first failure.
struct Watched {
    stdout: BufWriter<Stdout>,
    failure: Option<io::Error>,
}

/// Runs a job that writes a report. Its writes never fail, so it always finishes its other work.
pub fn reporting(job: impl FnOnce(&mut dyn Write) -> Status) -> Status {
    let mut output = Watched { stdout: BufWriter::new(io::stdout()), failure: None };
    let status = job(&mut output);
    output.attempt(Write::flush);
    match output.failure {
        // Whoever closes a pipe has read enough.
        Some(error) if error.kind() != ErrorKind::BrokenPipe => refuse(unwritten(&error)),
        _ => status,
    }
}

/// The width of the terminal, if the report goes to one.
pub fn columns() -> Option<usize> {
    let (columns, _) = io::stdout().is_terminal().then(crossterm::terminal::size)?.ok()?;
    (columns > 0).then_some(columns.into())
}

pub fn unwritten(error: &io::Error) -> String {
    format!("la sortie n'a pas pu être écrite : {}", describe_io_error(error))
}

impl Watched {
    fn attempt(&mut self, step: impl FnOnce(&mut BufWriter<Stdout>) -> io::Result<()>) {
        if self.failure.is_none() {
            self.failure = step(&mut self.stdout).err();
        }
    }
}

impl Write for Watched {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.attempt(|stdout| stdout.write_all(bytes));
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.attempt(Write::flush);
        Ok(())
    }
}
