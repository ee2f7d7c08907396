//! Running whole processes, and taking the median of paired runs.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::time::Instant;

use tempfile::TempDir;

use crate::Result;

pub struct Bench {
    filter: Option<String>,
    python: OsString,
    scratch: TempDir,
}

/// A command line, which can be run many times.
pub struct Process(Vec<OsString>);

/// Two processes, run in turn so that both meet the same noise.
pub struct Pair {
    pub seconds: [f64; 2],
    /// The median of the first's time over the second's.
    pub ratio: f64,
}

impl Bench {
    pub fn new(filter: Option<String>) -> Result<Self> {
        let python = std::env::var_os("PYTHON").unwrap_or_else(|| "python3.14".into());
        Ok(Self { filter, python, scratch: tempfile::tempdir()? })
    }

    pub fn wants(&self, row: &str) -> bool {
        self.filter.as_ref().is_none_or(|word| row.contains(word))
    }

    pub fn pupitre(&self) -> Process {
        Process::new(env!("CARGO_BIN_EXE_pupitre"))
    }

    pub fn python(&self) -> Process {
        Process::new(&self.python)
    }

    pub fn write(&self, name: &str, text: &str) -> Result<PathBuf> {
        let path = self.scratch.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap_or(&path))?;
        std::fs::write(&path, text)?;
        Ok(path)
    }
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

impl Process {
    pub fn new(program: impl AsRef<OsStr>) -> Self {
        Self(vec![program.as_ref().to_owned()])
    }

    pub fn with(mut self, arguments: impl IntoIterator<Item: AsRef<OsStr>>) -> Self {
        self.0.extend(arguments.into_iter().map(|argument| argument.as_ref().to_owned()));
        self
    }

    pub fn run(&self) -> Result<Output> {
        let output = Command::new(&self.0[0]).args(&self.0[1..]).stdin(Stdio::null()).output();
        match output.map_err(|error| format!("cannot run {}: {error}", self.0[0].display()))? {
            output if output.status.success() => Ok(output),
            output => {
                Err(format!("{:?} failed: {}", self.0, String::from_utf8_lossy(&output.stderr))
                    .into())
            }
        }
    }

    fn seconds(&self) -> Result<f64> {
        let start = Instant::now();
        self.run().map(|_| start.elapsed().as_secs_f64())
    }

    /// Peak resident memory, from GNU time.
    pub fn mebibytes(&self) -> Result<f64> {
        let report =
            String::from_utf8(Self::new("time").with(["-f", "%M"]).with(&self.0).run()?.stderr)?;
        Ok(report.lines().last().unwrap_or_default().parse::<f64>()? / 1024.0)
    }

    pub fn against(&self, other: &Self, runs: usize) -> Result<Pair> {
        let pairs = (0..runs)
            .map(|_| Ok([self.seconds()?, other.seconds()?]))
            .collect::<Result<Vec<_>>>()?;
        let median = |figure: fn(&[f64; 2]) -> f64| {
            let mut figures: Vec<_> = pairs.iter().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[figures.len() / 2]
        };
        Ok(Pair {
            seconds: [median(|pair| pair[0]), median(|pair| pair[1])],
            ratio: median(|pair| pair[0] / pair[1]),
        })
    }
}

pub fn print_header(columns: &[&str]) {
    println!("\n| {} |\n|{}", columns.join(" | "), "---|".repeat(columns.len()));
}
