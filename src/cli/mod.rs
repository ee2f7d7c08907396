//! The command line: arguments in, an exit status out.

mod arguments;
mod ask;
mod desktop;
mod dictionary;
mod french;
mod marking;
mod output;
mod progress;
mod script;
mod session;
mod settings;
mod steps;
mod verifier;
mod watch;

use std::ffi::OsString;
use std::io::{ErrorKind, Write};
use std::iter;
use std::process::ExitCode;

use clap::FromArgMatches;

use crate::repl::Console;
use crate::shell::Status;
use arguments::{Arguments, Job};
use script::Script;
use settings::Settings;

/// The whole of the `pupitre` binary. It is not part of the library's API.
pub fn main() -> ExitCode {
    Console::settle_colours();
    // On Windows, the shell leaves `*.py` to the program.
    let words = wild::args_os().skip(1).collect();
    if desktop::has_own_window() { desktop::open(words, obey) } else { obey(words) }.into()
}

fn obey(words: Vec<OsString>) -> Status {
    if let Some(script) = Script::plain(&words) {
        return run(Arguments { job: None, script, settings: Settings::default() });
    }
    let parsed = french::command().try_get_matches_from(iter::once("pupitre".into()).chain(words));
    match parsed.and_then(|matches| Arguments::from_arg_matches(&matches)) {
        Ok(arguments) => run(arguments),
        Err(error) if error.use_stderr() => refuse(french::describe(&error)),
        Err(help) => match help.print() {
            Err(error) if error.kind() != ErrorKind::BrokenPipe => {
                refuse(output::unwritten(&error))
            }
            _ => Status::Fine,
        },
    }
}

fn run(Arguments { job, script, settings }: Arguments) -> Status {
    if let Err(problem) = settings.load_dictionary() {
        return refuse(problem);
    }
    match job {
        None => script.run(&settings),
        Some(_) if script.is_given() => refuse("-c, -i et --figures ne vont pas avec une commande"),
        Some(Job::Verifier(job)) => job.run(&settings),
        Some(Job::Tester(job)) => job.run(&settings),
        Some(Job::Noter(job)) => job.run(&settings),
        Some(Job::Rejouer(job)) => job.run(&settings),
        Some(Job::Derouler(job)) => job.run(&settings),
        Some(Job::Exemples) => print(session::examples().as_bytes()),
        Some(Job::Completions { shell }) => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut french::command(), "pupitre", &mut script);
            print(&script)
        }
    }
}

fn print(text: &[u8]) -> Status {
    output::reporting(|out| out.write_all(text).map_or(Status::Unusable, |()| Status::Fine))
}

fn tell(message: impl std::fmt::Display) {
    let _ = writeln!(std::io::stderr(), "pupitre : {message}");
}

fn refuse(problem: impl std::fmt::Display) -> Status {
    tell(problem);
    Status::Unusable
}
