//! `cargo bench`: times pupitre and a peer in turn on the same work, and prints the ratios.
//!
//! `cargo bench -- WORD` keeps the rows whose name contains the word. docs/performance.md says
//! which peers are needed.

mod growth;
mod measure;
mod peers;

use std::error::Error;

type Result<T> = std::result::Result<T, Box<dyn Error>>;

fn main() -> Result<()> {
    let filter = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let bench = measure::Bench::new(filter)?;
    peers::programs(&bench)?;
    peers::jobs(&bench)?;
    growth::table(&bench)
}
