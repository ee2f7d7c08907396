//! A shell for unit tests.

use super::{Host, Shell, Stream};

struct Silent;

impl Host for Silent {
    fn write(&mut self, _: Stream, _: &str) -> std::io::Result<()> {
        Ok(())
    }
}

pub fn silent_shell() -> Shell {
    Shell::new(Silent)
}
