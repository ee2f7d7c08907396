//! Plays a transcript on the live shell, pasted or given to `rejouer`, and says where it differs.

use std::io;
use std::path::Path;

use colored::Colorize;

use super::echo::aside;
use super::editor::typeahead::CTRL_D;
use super::editor::{FIRST_PROMPT, NEXT_PROMPT};
use super::session::{End, Session};
use super::{examples, paste};
use crate::platform::native;
use crate::shell::{Readiness, Shell, Status};
use crate::source::{self, count};
use crate::transcript::{Agreement, Document, Example, Format, Step};

/// The summary recalls this many of the examples that differ, which may have scrolled away.
const RECALLED: usize = 5;

/// `pupitre rejouer`. The error is for a file that cannot be read.
pub fn replay(shell: Shell, name: &Path) -> Result<Status, String> {
    let (document, text) = open(name)?;
    let mut session = Session::new(shell);
    if document.examples().next().is_none() {
        let _ = session.remark(&format!("{} : aucun exemple >>> à rejouer", name.display()));
        return Ok(Status::Unchecked);
    }
    if name.is_file() {
        session.shell.set_import_folder(name.parent().unwrap_or(name));
    }
    let is_watched = session.reader.is_some();
    let has_prose = matches!(Format::of(name), None | Some(Format::Text | Format::Markdown));
    let prose = if has_prose { text.lines().collect() } else { Vec::new() };
    let player = Player { is_paced: is_watched, prose, ..Player::new(&mut session) };
    Ok(match player.play(&document) {
        Ok(()) if is_watched => session.prompt(),
        Ok(()) => Status::Fine,
        Err(end) => session.close(end),
    })
}

/// A file of that name wins over an embedded example.
fn open(name: &Path) -> Result<(Document, String), String> {
    if let Some(text) = examples::named(name).filter(|_| !name.is_file()) {
        let text = source::normalize_line_ends(text).into_owned();
        return Ok((Document::text(&text), text));
    }
    let text = native::read(name).and_then(|bytes| source::text_of(&bytes)).map_err(|error| {
        let others = format!(" ; les transcriptions fournies sont {}", examples::names());
        format!("{} : {error}{}", name.display(), if name.exists() { "" } else { &others })
    })?;
    let document = Document::of_file(name, &text);
    Ok((document.map_err(|error| format!("{} : {error}", name.display()))?, text))
}

pub fn play_pasted(session: &mut Session, text: &str) -> Result<(), End> {
    let document = Document::of_file(Path::new(""), text).unwrap_or_else(|_| Document::text(text));
    let mut player = Player::new(session);
    // A selection often starts after the first prompt, or with the definitions that it needs.
    let start = paste::from_margin(&text[..paste::first_prompt(text).unwrap_or(0)]);
    let readiness = player.session.shell.readiness(&start);
    if paste::looks_like_code(&start) && matches!(readiness, Readiness::Complete | Readiness::Open)
    {
        player.show(start.trim())?;
        player.session.run(start.trim())?;
    }
    player.play(&document)
}

struct Player<'a> {
    session: &'a mut Session,
    /// Each example waits for a key.
    is_paced: bool,
    /// The lines of the page, if its sentences are to be shown.
    prose: Vec<&'a str>,
    /// The first line of the page that has been neither shown nor played.
    next_line: usize,
    compared: usize,
    /// The first line of each example whose result differs.
    different: Vec<String>,
}

#[derive(PartialEq)]
enum Flow {
    Continue,
    Stop,
}

impl<'a> Player<'a> {
    fn new(session: &'a mut Session) -> Self {
        let (prose, different) = Default::default();
        Self { session, is_paced: false, prose, next_line: 1, compared: 0, different }
    }

    fn play(mut self, document: &Document) -> Result<(), End> {
        self.session.shell.set_nested_echo(true);
        let played = self.play_steps(document);
        self.session.shell.set_nested_echo(false);
        match played {
            // An `exit()` on a page ends the page, and not the pupil's session.
            Ok(()) | Err(End::Exit(_)) => Ok(self.sum_up()?),
            Err(broken) => Err(broken),
        }
    }

    fn play_steps(&mut self, document: &Document) -> Result<(), End> {
        let (total, mut number) = (document.examples().count(), 0);
        for step in document.steps() {
            let flow = match step {
                Step::Definitions(block) => {
                    self.show_prose(block.line)?;
                    self.next_line = block.line + block.code.lines().count();
                    self.define(&block.code)?
                }
                Step::Example(example) => {
                    self.show_prose(example.line)?;
                    number += 1;
                    match self.wait_for_key(number, total)? {
                        Flow::Continue => self.play_example(example)?,
                        Flow::Stop => Flow::Stop,
                    }
                }
            };
            if flow == Flow::Stop {
                return Ok(());
            }
        }
        Ok(self.show_prose(usize::MAX)?)
    }

    fn define(&mut self, code: &str) -> Result<Flow, End> {
        if self.session.shell.readiness(code) == Readiness::Invalid {
            return Ok(Flow::Continue);
        }
        self.show(code.trim_end())?;
        Ok(if self.session.run(code)?.interrupted { Flow::Stop } else { Flow::Continue })
    }

    fn play_example(&mut self, example: &Example) -> Result<Flow, End> {
        self.show(&example.code)?;
        if example.is_skipped() {
            self.next_line = example.compare(&Default::default()).next_line;
            self.session.remark(&aside("(marqué SKIP : non exécuté)"))?;
            return Ok(Flow::Continue);
        }
        let outcome = match self.session.reader {
            Some(_) => self.session.run(&example.code)?,
            None => self.session.run_as_transcript(&example.code)?,
        };
        if outcome.interrupted {
            return Ok(Flow::Stop);
        }
        let comparison = example.compare(&outcome.output);
        self.next_line = comparison.next_line;
        self.compared += 1;
        if comparison.agreement == Agreement::Different {
            let expected = paste::printable(&comparison.expected);
            let gap = if expected.contains('\n') { "\n" } else { " " };
            let note = format!("≠ le texte annonce :{gap}{expected}").replace('\n', "\n  ");
            self.warn(&note)?;
            self.different.extend(example.code.lines().next().map(paste::printable));
        }
        Ok(Flow::Continue)
    }

    fn show(&mut self, code: &str) -> io::Result<()> {
        let code = paste::printable(code.trim_end());
        self.session.console().end_line()?;
        let Some(reader) = &mut self.session.reader else {
            let code = code.replace('\n', &format!("\n{NEXT_PROMPT}"));
            return self.session.print(&format!("{FIRST_PROMPT}{code}\n"));
        };
        reader.editor.set_vocabulary(self.session.shell.vocabulary());
        reader.editor.show(&code)?;
        reader.remember(&code)
    }

    /// Shows the sentences up to line `end`, which is left out.
    fn show_prose(&mut self, end: usize) -> io::Result<()> {
        let lines = self.prose.iter().take(end.saturating_sub(1)).skip(self.next_line - 1);
        for line in lines.filter(|line| !line.trim_start().starts_with("```")) {
            self.session.print(&format!("{}\n", paste::printable(line).italic()))?;
        }
        Ok(())
    }

    fn wait_for_key(&mut self, number: usize, total: usize) -> io::Result<Flow> {
        if !self.is_paced {
            return Ok(Flow::Continue);
        }
        let offer = format!("[{number}/{total}] une touche pour la suite, q pour prendre la main");
        let key = self.session.console().ask_key(&aside(&offer));
        match key {
            Ok('q' | 'Q' | '\x1b' | CTRL_D) => Ok(Flow::Stop),
            Ok(_) => Ok(Flow::Continue),
            Err(error) if error.kind() == io::ErrorKind::Interrupted => Ok(Flow::Stop),
            Err(error) => Err(error),
        }
    }

    fn sum_up(&mut self) -> io::Result<()> {
        let (compared, different) = (self.compared, self.different.len());
        let played = count(compared, "exemple", "exemples");
        let mut summary = match different {
            0 if self.session.reader.is_none() || compared == 0 => return Ok(()),
            0 => {
                return self
                    .session
                    .remark(&aside(&format!("{played}, sans écart avec le texte.")));
            }
            _ => format!(
                "{played} ; {} du texte :",
                count(different, "résultat diffère", "résultats diffèrent")
            ),
        };
        for code in self.different.iter().take(RECALLED) {
            summary.push_str(&format!("\n  {code}"));
        }
        if different > RECALLED {
            summary.push_str("\n  …");
        }
        self.warn(&summary)
    }

    fn warn(&mut self, text: &str) -> io::Result<()> {
        let is_coloured = self.session.reader.is_some();
        self.session.remark(&if is_coloured { text.yellow().to_string() } else { text.to_owned() })
    }
}
