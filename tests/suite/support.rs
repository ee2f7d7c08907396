//! Runs the real binary in a scratch folder, and gives checkers time enough for any machine.

use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;

use pupitre::transcript::Checker;
use tempfile::TempDir;

/// In place of the default time limit, which a debug build on a busy machine could reach.
const PATIENCE: Duration = Duration::from_secs(300);

pub fn checker() -> Checker {
    Checker::new().time_limit(PATIENCE)
}

#[derive(Debug)]
pub struct Run {
    pub status: i32,
    pub stdout: String,
    pub stderr: String,
}

pub struct Scratch(TempDir);

impl Scratch {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self) -> &Path {
        self.0.path()
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(&path, content).unwrap();
        path
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pupitre"));
        command.args(args).current_dir(self.path()).env_remove("CLICOLOR_FORCE");
        command.envs(["XDG_DATA_HOME", "APPDATA"].map(|data_folder| (data_folder, self.path())));
        if matches!(args, ["verifier" | "check" | "noter", ..]) && !args.contains(&"--delai") {
            command.args(["--delai", &PATIENCE.as_secs().to_string()]);
        }
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub fn run(&self, args: &[&str]) -> Run {
        self.run_with_input(args, "")
    }

    pub fn run_with_input(&self, args: &[&str], input: impl AsRef<[u8]>) -> Run {
        let mut child = self.command(args).spawn().unwrap();
        // A process that does not read its input may be gone already.
        let _ = child.stdin.take().unwrap().write_all(input.as_ref());
        let output = child.wait_with_output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        let status = output.status.code().expect("the process was killed by a signal");
        Run { status, stdout: text(output.stdout), stderr: text(output.stderr) }
    }
}

pub fn pupitre(args: &[&str]) -> Run {
    Scratch::new().run(args)
}

pub fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}
