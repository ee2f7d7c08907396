//! A Rust program with a shell inside: `cargo run --example embed`.

use std::io;

use pupitre::{Failure, Host, Shell, Stream, Style};

/// Keeps what the shell prints. With no other method, its programs reach no file and no keyboard.
#[derive(Default)]
struct Notebook(String);

impl Host for Notebook {
    fn write(&mut self, _stream: Stream, text: &str) -> io::Result<()> {
        self.0.push_str(text);
        Ok(())
    }
}

fn main() {
    print!("{}", lesson());
}

fn lesson() -> String {
    let mut shell = Shell::new(Notebook::default());
    let mut page = String::new();
    for entry in ["creer File F", "enfiler 6 * 7", "defiler", "defiler"] {
        let outcome = shell.run(entry);
        let printed = shell.host_mut().map(|Notebook(text)| std::mem::take(text));
        page += &format!(">>> {entry}\n{}", printed.unwrap_or_default());
        if let Err(Failure::Exception(_)) = outcome {
            page += &shell.explain(Style::Plain).unwrap_or_default();
        }
    }
    page
}

#[test]
fn the_lesson_shows_the_queue_then_its_error() {
    let page = lesson();
    assert!(page.contains(">>> enfiler 6 * 7\n42\n>>> defiler\n42\n"), "{page}");
    assert!(page.contains("IndexError: la file est vide"), "{page}");
}
