//! What must hold of any native, tried on all those of the language: a new one is covered at once.

use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};

use pupitre::{Host, Interruption, Language, Shell, Stream};

/// Ctrl-C is pressed when the program prints that, until it prints anything else.
#[derive(Default)]
struct Impatient {
    said: String,
}

impl Host for Impatient {
    fn write(&mut self, _: Stream, text: &str) -> io::Result<()> {
        text.clone_into(&mut self.said);
        Ok(())
    }

    fn interruption(&mut self) -> Option<Interruption> {
        self.said.starts_with("Ctrl-C").then(|| {
            self.said.clear();
            Interruption::CtrlC
        })
    }
}

fn shell() -> Shell {
    let mut shell = Shell::new(Impatient::default());
    shell.run_file("natives.py", include_str!("every_native.py"), Language::Python).unwrap();
    shell
}

#[test]
fn hears_ctrl_c_on_endless_items() {
    shell().run("assert with_endless_items() > 100").unwrap();
}

/// A missed pin panics in a debug build. The shell is then lost, and a new one goes on.
#[test]
fn pins_what_it_holds_while_python_code_runs() {
    let mut lister = shell();
    lister.run("print(*calls_that_run_python(), sep='\\n')").unwrap();
    let calls = &lister.host_mut::<Impatient>().unwrap().said;
    let stressed = || {
        let mut shell = shell();
        shell.stress_collector();
        shell
    };
    let (mut shell, mut culprits) = (stressed(), Vec::new());
    for call in calls.lines() {
        let attempt = || shell.run(&format!("kept = attempt({call})")).unwrap();
        if catch_unwind(AssertUnwindSafe(attempt)).is_err() {
            culprits.push(call);
            shell = stressed();
        }
    }
    assert!(calls.lines().count() > 100 && culprits.is_empty(), "{culprits:#?}");
}
