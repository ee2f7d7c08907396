//! A script on the standard input, run as it comes, so that `input` takes the next line.

use std::io::{self, ErrorKind};

use super::console::Console;
use crate::prompt::journal;
use crate::shell::{Failure, Host, Readiness, Shell, indent};
use crate::source::{SourceFile, normalize_line_ends};

/// Past this size, an unfinished entry is parsed again only once it has grown by an eighth.
/// It may then take in a few more statements, which run all the same.
const SMALL_ENTRY: usize = 4 << 10;

/// The outer error is the input's, and the inner one the script's.
pub fn run(shell: &mut Shell) -> io::Result<Result<(), Failure>> {
    journal::start(&mut shell.caller());
    loop {
        let entry = match next_entry(shell) {
            Ok(Some(entry)) => entry,
            Ok(None) => return Ok(Ok(())),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => {
                return Ok(Err(Failure::OutputClosed));
            }
            Err(error) => return Err(error),
        };
        if let (Err(failure), _) = journal::run(&mut shell.caller(), entry) {
            return Ok(Err(failure));
        }
    }
}

/// Unlike the prompt's, a block goes on across blank lines, up to the next line at the margin.
fn next_entry(shell: &mut Shell) -> io::Result<Option<SourceFile>> {
    let Some(mut text) = Console::of(shell).read_line("")? else { return Ok(None) };
    let first_line = Console::of(shell).lines_read();
    let mut parsed = 0;
    if matches!(shell.readiness(&text), Readiness::Open | Readiness::NeedsMore) {
        while let Some(line) = Console::of(shell).read_line("")? {
            if starts_statement(&line)
                && (text.len() < SMALL_ENTRY || text.len() > parsed + parsed / 8)
            {
                parsed = text.len();
                if shell.readiness(text.trim_end()) != Readiness::NeedsMore {
                    Console::of(shell).unread_line(line);
                    break;
                }
            }
            text.push('\n');
            text.push_str(&line);
        }
    }
    Ok(Some(SourceFile { first_line, ..SourceFile::new("<stdin>", normalize_line_ends(&text)) }))
}

fn starts_statement(line: &str) -> bool {
    line.starts_with(|first: char| !first.is_whitespace() && first != '#')
        && !indent::is_clause(line)
}
