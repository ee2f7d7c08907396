//! What must hold of any native, tried on all those of the language: a new one is covered at once.

use std::io;

use pupitre::{Host, Interruption, Language, Shell, Stream};

/// Ctrl-C is pressed when the program prints that, until it prints anything else.
#[derive(Default)]
struct Impatient {
    is_pressed: bool,
}

impl Host for Impatient {
    fn write(&mut self, _: Stream, text: &str) -> io::Result<()> {
        self.is_pressed = text.starts_with("Ctrl-C");
        Ok(())
    }

    fn interruption(&mut self) -> Option<Interruption> {
        std::mem::take(&mut self.is_pressed).then_some(Interruption::CtrlC)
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

/// A missed pin panics in a debug build.
#[test]
fn pins_what_it_holds_while_python_code_runs() {
    let mut shell = shell();
    shell.run("calls = list(calls_that_run_python())\nassert len(calls) > 200").unwrap();
    shell.stress_collector();
    while shell.run("call = calls.pop()").is_ok() {
        shell.run("outcome = attempt(*call)").unwrap();
    }
    shell.run("assert not calls").unwrap();
}
