//! Plays a transcript on the live shell, pasted or given to `rejouer`, and says where it differs.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use colored::Colorize;

use super::entry::{self, End, Outcome};
use super::front::{Flow, front, remark};
use super::{aside, examples, journal, paste};
use crate::shell::native::Caller;
use crate::shell::{Readiness, Stream, Style};
use crate::source::{self, count};
use crate::transcript::{Agreement, Document, Entry, Example, Format, Library};

/// The summary recalls this many of the examples that differ, which may have scrolled away.
const RECALLED: usize = 5;

/// What `rejouer` plays.
pub struct Transcript {
    document: Document,
    /// Its lines, if its sentences are to be shown.
    prose: String,
    /// Where its file is, unless it is built in.
    pub folder: Option<PathBuf>,
}

impl Transcript {
    /// A file of that name wins over a built-in example. The error is a message for the user.
    pub fn open(caller: &mut Caller, name: &Path) -> Result<Self, String> {
        let refusal = |cause: String| format!("{} : {cause}", name.display());
        let bytes = match (caller.host().read_file(name), examples::named(name)) {
            (Ok(bytes), _) => bytes,
            (Err(_), Some(text)) => {
                let prose = source::normalize_line_ends(text).into_owned();
                return Ok(Self { document: Document::text(&prose), prose, folder: None });
            }
            (Err(error), None) => {
                let mut cause = source::describe_io_error(&error);
                if error.kind() == ErrorKind::NotFound {
                    let names = examples::NAMES.join(", ");
                    cause += &format!(" ; les transcriptions fournies sont {names}");
                }
                return Err(refusal(cause));
            }
        };
        let document = Document::of_bytes(name, &bytes).map_err(|it| refusal(it.to_string()))?;
        let has_prose = matches!(Format::of(name), None | Some(Format::Text | Format::Markdown));
        let own_text = || source::text_of(&bytes).ok().filter(|_| has_prose);
        let prose = document.typeset_text().or_else(own_text).unwrap_or_default();
        Ok(Self { document, prose, folder: Some(name.with_file_name("")) })
    }

    /// A message for the user if there is no example to play.
    pub fn lack(&self, name: &Path) -> Option<String> {
        let is_empty = self.document.examples().next().is_none();
        is_empty.then(|| format!("{} : aucun exemple >>> à rejouer", name.display()))
    }

    /// If a person is watching, each example waits for them.
    pub fn replay(&self, caller: &mut Caller) -> io::Result<()> {
        let is_paced = front(caller).is_watched();
        let prose = self.prose.lines().collect();
        Player { is_paced, prose, ..Player::new(caller) }.play("", &self.document)
    }
}

pub fn play_pasted(caller: &mut Caller, text: &str) -> io::Result<()> {
    let document = Document::of_file(Path::new(""), text).unwrap_or_else(|_| Document::text(text));
    // A selection often starts after the first prompt, or with the definitions that it needs.
    let start = paste::from_margin(&text[..paste::first_prompt(text).unwrap_or(0)]);
    let is_code = paste::looks_like_code(&start)
        && matches!(caller.readiness(&start), Readiness::Complete | Readiness::Open);
    Player::new(caller).play(if is_code { start.trim() } else { "" }, &document)
}

/// Whether a transcript is being played, so that one cannot play itself without end.
#[derive(Default)]
struct Playing(bool);

pub(super) fn is_playing(caller: &mut Caller) -> bool {
    caller.kept::<Playing>().0
}

struct Player<'a, 's> {
    caller: &'a mut Caller<'s>,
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

impl<'a, 's> Player<'a, 's> {
    fn new(caller: &'a mut Caller<'s>) -> Self {
        let (prose, different) = Default::default();
        Self { caller, is_paced: false, prose, next_line: 1, compared: 0, different }
    }

    /// `preamble` is code to run first.
    fn play(mut self, preamble: &str, document: &Document) -> io::Result<()> {
        self.set_playing(true);
        let played = self.play_steps(preamble, document);
        self.set_playing(false);
        self.caller.forget_exception();
        match played {
            // An `exit()` on a page ends the page, and not the pupil's session.
            Ok(()) | Err(End::Exit(_)) => self.sum_up(),
            Err(End::Broken(error)) => Err(error),
        }
    }

    fn set_playing(&mut self, is_playing: bool) {
        *self.caller.kept() = Playing(is_playing);
        self.caller.set_nested_echo(is_playing);
    }

    fn play_steps(&mut self, preamble: &str, document: &Document) -> Result<(), End> {
        if !preamble.is_empty() && self.define(preamble)? == Flow::Stop {
            return Ok(());
        }
        let (total, mut number) = (document.examples().count(), 0);
        for entry in document.entries() {
            let flow = match entry {
                Entry::Code(block) => {
                    self.show_prose(block.place.line)?;
                    self.next_line = block.place.line + block.code.lines().count();
                    self.define(&block.code)?
                }
                Entry::Include(include) => {
                    let library = Library::new(self.caller.edition().platform, &[]);
                    let Some(program) = library.program_shown(document, include) else { continue };
                    self.show_prose(include.place.line)?;
                    self.next_line = include.place.line + 1;
                    self.define(&program)?
                }
                Entry::Example(example) => {
                    self.show_prose(example.place.line)?;
                    number += 1;
                    if self.is_paced
                        && front(self.caller).wait_for_example(number, total)? == Flow::Stop
                    {
                        return Ok(());
                    }
                    self.play_example(example)?
                }
            };
            if flow == Flow::Stop {
                return Ok(());
            }
        }
        Ok(self.show_prose(usize::MAX)?)
    }

    fn define(&mut self, code: &str) -> Result<Flow, End> {
        if self.caller.readiness(code) == Readiness::Invalid {
            return Ok(Flow::Continue);
        }
        self.show(code)?;
        Ok(entry::run(self.caller, code)?.flow)
    }

    fn play_example(&mut self, example: &Example) -> Result<Flow, End> {
        self.show(&example.code)?;
        if example.is_skipped() {
            return self.pass_over(example, "(marqué SKIP : non exécuté)");
        }
        let outcome = entry::run_quietly(self.caller, &example.code)?;
        if met_a_file(example, &outcome) {
            return self.pass_over(example, "(ce fichier existe déjà : il est gardé tel quel)");
        }
        match &outcome.exception {
            Some(raised) if !front(self.caller).is_watched() => {
                let traceback = journal::traceback(raised) + "\n";
                self.caller.host().write(Stream::Output, &traceback)?;
            }
            _ => entry::conclude(self.caller)?,
        }
        if outcome.flow == Flow::Stop {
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

    fn pass_over(&mut self, example: &Example, reason: &str) -> Result<Flow, End> {
        self.next_line = example.compare(&Default::default()).next_line;
        remark(self.caller, &aside(reason))?;
        Ok(Flow::Continue)
    }

    fn show(&mut self, code: &str) -> io::Result<()> {
        let names = self.caller.vocabulary();
        front(self.caller).show_entry(&paste::printable(code.trim_end()), names)
    }

    /// Shows the sentences up to line `end`, which is left out.
    fn show_prose(&mut self, end: usize) -> io::Result<()> {
        let lines = self.prose.iter().take(end.saturating_sub(1)).skip(self.next_line - 1);
        let sentences = lines.filter(|line| !line.trim_start().starts_with("```"));
        let sentences: Vec<_> = sentences.map(|line| paste::printable(line)).collect();
        front(self.caller).show_prose(&sentences)
    }

    fn sum_up(&mut self) -> io::Result<()> {
        let (compared, different) = (self.compared, self.different.len());
        let played = count(compared, "exemple", "exemples");
        let mut summary = match different {
            0 if compared == 0 || !front(self.caller).is_watched() => return Ok(()),
            0 => {
                let summary = aside(&format!("{played}, sans écart avec le texte."));
                return remark(self.caller, &summary);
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
        let is_coloured = front(self.caller).style(Stream::Error) == Style::Coloured;
        remark(self.caller, &if is_coloured { text.yellow().to_string() } else { text.to_owned() })
    }
}

/// `exporter` and `enregistrer` overwrite nothing, so they meet the file of an earlier playing.
fn met_a_file(example: &Example, outcome: &Outcome) -> bool {
    const CLASS: &str = "FileExistsError";
    outcome.exception.as_ref().is_some_and(|raised| raised.class == CLASS)
        && !example.shows_exception(CLASS)
}
