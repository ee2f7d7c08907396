//! The full-screen view, as rows of text: the code beside the calls, then the objects and the output.

use crate::draw::{Ink, Palette, Scene, at, fit, width};
use crate::shell::highlight::{Tint, Vocabulary, tints};
use crate::shell::steps::Recording;
use crate::shell::steps::recording::Frame;
use crate::source::{SourceFile, wrap};
use crate::workshops::wording::grouped;

/// By how many rows a key scrolls.
pub const SCROLL: isize = 4;
/// Under this size, the panes cannot stand side by side.
const SMALLEST: (usize, usize) = (44, 12);

const HELP: &[(&str, &str)] = &[
    ("→  Espace  Entrée", "un pas en avant"),
    ("←", "un pas en arrière"),
    ("↓  ↑", "en avant, en arrière, sans entrer dans les appels"),
    ("s", "sortir : à la fin de l'appel en cours"),
    ("d  f", "au début, à la fin"),
    ("e", "à l'erreur"),
    ("l", "au prochain passage sur une ligne"),
    ("v", "au prochain changement d'une variable"),
    ("n", "encore : même ligne, ou même variable"),
    ("p", "à un pas, par son numéro"),
    ("Tab", "agrandir un volet, puis le suivant"),
    ("+  -", "faire défiler les objets, ou le volet agrandi"),
    ("q  Échap", "quitter"),
    ("", ""),
    ("►", "la ligne qui va s'exécuter"),
    ("▷", "une ligne qui attend la fin d'un appel"),
    ("*", "ce qui vient de changer"),
];

#[derive(Clone, Copy, PartialEq)]
pub enum Pane {
    Objects,
    Calls,
    Code,
    Output,
    Help,
}

impl Pane {
    pub fn after(enlarged: Option<Self>) -> Option<Self> {
        match enlarged {
            None => Some(Self::Objects),
            Some(Self::Objects) => Some(Self::Calls),
            Some(Self::Calls) => Some(Self::Code),
            Some(Self::Code) => Some(Self::Output),
            Some(Self::Output | Self::Help) => None,
        }
    }

    fn title(self) -> &'static str {
        match self {
            Self::Objects => "Objets",
            Self::Calls => "Appels et variables",
            Self::Code => "Code",
            Self::Output => "Affichage",
            Self::Help => "Aide (une touche pour revenir)",
        }
    }
}

/// What is being looked at.
pub struct Sight {
    pub step: usize,
    pub enlarged: Option<Pane>,
    /// From where the objects, or the enlarged pane, would otherwise be.
    pub scrolled: isize,
}

impl Sight {
    pub fn enlarge(&mut self, pane: Option<Pane>) {
        (self.enlarged, self.scrolled) = (pane, 0);
    }
}

/// Keeps `sight.scrolled` within what there is to see.
pub fn screen(
    recording: &Recording,
    sight: &mut Sight,
    foot: &str,
    (columns, rows): (usize, usize),
    palette: Palette,
) -> Vec<String> {
    // Writing in the last column upsets some terminals.
    let columns = columns.saturating_sub(1).max(1);
    let view = View { recording, frame: recording.frame(sight.step), palette };
    let mut lines = view.head(columns).to_lines(palette);
    lines.truncate((rows / 3).max(2));
    let room = rows.saturating_sub(lines.len() + 1);
    let is_small = columns < SMALLEST.0 || rows < SMALLEST.1;
    lines.extend(match sight.enlarged.or(is_small.then_some(Pane::Code)) {
        Some(pane) => view.pane(pane, columns, room, &mut sight.scrolled),
        None => view.all_panes(columns, room, rows, &mut sight.scrolled),
    });
    lines.resize(rows.saturating_sub(1), String::new());
    lines.push(view.inked(&fit(foot, columns), Ink::Blue));
    lines
}

struct View<'a> {
    recording: &'a Recording,
    frame: Frame<'a>,
    palette: Palette,
}

impl View<'_> {
    fn source(&self) -> &SourceFile {
        &self.recording.sources[self.frame.source]
    }

    fn inked(&self, text: &str, ink: Ink) -> String {
        let mut scene = Scene::new();
        scene.text(at(0, 0), text, ink);
        scene.to_lines(self.palette).concat()
    }

    /// Where the run has got to, and what is happening.
    fn head(&self, columns: usize) -> Scene {
        let (recording, frame, mut scene) = (self.recording, &self.frame, Scene::new());
        let (last, total) = (recording.last_step(), grouped(recording.last_step() as u64 + 1));
        let number = grouped(frame.step as u64 + 1);
        let counter = format!("pas {number:>0$} sur {total} ", total.len());
        let ending = match recording.fatal_step() {
            Some(_) => " erreur",
            None if recording.is_cut() => " coupé",
            None => "",
        };
        let track = columns.saturating_sub(width(&counter) + width(ending) + 1);
        let done = (track * frame.step).checked_div(last).unwrap_or(track);
        scene.text(at(0, 0), &counter, Ink::Plain);
        scene.text(at(width(&counter), 0), &("━".repeat(done) + "●"), Ink::Blue);
        scene.text(at(scene.width(), 0), &"─".repeat(track - done), Ink::Faint);
        scene.text(at(scene.width(), 0), ending, Ink::Red);

        let notice = recording.notice().filter(|_| !recording.is_cut() || frame.step == last);
        let sentences = [
            (Some(frame.caption.clone()), if frame.is_error { Ink::Red } else { Ink::Plain }),
            (notice, Ink::Accent),
            (frame.hint.map(|hint| format!("Aide : {hint}")), Ink::Blue),
        ];
        for (sentence, ink) in sentences {
            for line in sentence.iter().flat_map(|sentence| wrap(sentence, columns)) {
                scene.text(at(0, scene.height()), &fit(&line, columns), ink);
            }
        }
        scene
    }

    /// The sizes depend on the whole run, so that nothing jumps from one step to the next.
    fn all_panes(
        &self,
        columns: usize,
        room: usize,
        rows: usize,
        scrolled: &mut isize,
    ) -> Vec<String> {
        let lines = || self.recording.sources.iter().map(|source| source.text.lines());
        let widest = lines().flatten().map(width).max().unwrap_or(0) + GUTTER + 1;
        let longest = lines().map(Iterator::count).max().unwrap_or(0);
        let left = widest.clamp(columns * 2 / 5, columns * 3 / 5);
        let output = if self.recording.output.is_empty() { 0 } else { rows / 8 };
        let shared = room.saturating_sub(output);
        let top =
            if self.recording.has_objects { (longest + 1).max(7).min(shared / 2) } else { shared };

        let code = self.pane(Pane::Code, left, top, &mut 0);
        let calls = self.pane(Pane::Calls, columns - left - 2, top, &mut 0);
        let beside = |(row, (code, calls)): (usize, (String, String))| {
            let padding =
                " ".repeat(left.saturating_sub(width(&crate::source::without_colours(&code))));
            format!(
                "{code}{padding}{} {calls}",
                self.inked(if row == 0 { "┬" } else { "│" }, Ink::Faint)
            )
        };
        let mut lines: Vec<_> = code.into_iter().zip(calls).enumerate().map(beside).collect();
        lines.extend(self.pane(Pane::Objects, columns, shared - top, scrolled));
        lines.extend(self.pane(Pane::Output, columns, output, &mut 0));
        lines
    }

    /// Exactly `rows` rows, of which the first is its title.
    fn pane(&self, pane: Pane, columns: usize, rows: usize, scrolled: &mut isize) -> Vec<String> {
        let Some(room) = rows.checked_sub(1) else { return Vec::new() };
        let mut window = |total: usize, wanted: usize| {
            let last_start = total.saturating_sub(room);
            let start = wanted.min(last_start).saturating_add_signed(*scrolled).min(last_start);
            *scrolled = start as isize - wanted.min(last_start) as isize;
            (start, last_start - start)
        };
        let mut whole = |scene: Scene| {
            let (start, below) = window(scene.height(), 0);
            (scene.to_lines(self.palette).split_off(start), start + below)
        };
        let (mut lines, hidden) = match pane {
            Pane::Objects => whole(self.frame.picture(columns)),
            Pane::Calls => whole(self.calls(columns)),
            Pane::Help => whole(help(columns)),
            Pane::Code => {
                let current = self.frame.line - self.source().first_line;
                // By half pages: the line moves down the pane, and the text seldom does.
                let page = (room / 2).max(1);
                let wanted = current.saturating_sub(room / 4) / page * page;
                let (start, _) = window(self.source().text.lines().count(), wanted);
                (self.code(start, columns, room).to_lines(self.palette), 0)
            }
            Pane::Output => {
                let lines = self.frame.output.lines();
                let (start, _) = window(lines.clone().count(), usize::MAX);
                let shown = lines.skip(start).take(room);
                (shown.map(|line| self.inked(&fit(line, columns), Ink::Plain)).collect(), 0)
            }
        };
        lines.resize(room, String::new());
        lines.insert(0, self.rule(pane, hidden, columns));
        lines
    }

    fn rule(&self, pane: Pane, hidden: usize, columns: usize) -> String {
        let name =
            Some(&*self.source().name).filter(|name| pane == Pane::Code && !name.starts_with('<'));
        let more = if hidden > 0 { " (suite : Tab, +)" } else { "" };
        let title = fit(&format!("─ {}{more} ", name.unwrap_or(pane.title())), columns);
        self.inked(
            &format!("{title}{}", "─".repeat(columns.saturating_sub(width(&title)))),
            Ink::Faint,
        )
    }

    fn code(&self, start: usize, columns: usize, rows: usize) -> Scene {
        let (source, frame, mut scene) = (self.source(), &self.frame, Scene::new());
        for (y, line) in source.text.lines().skip(start).take(rows).enumerate() {
            let number = source.first_line + start + y;
            let line = fit(&line.replace('\t', "    "), columns.saturating_sub(GUTTER));
            let (mark, ink) = match number {
                _ if number != frame.line && frame.waiting.contains(&number) => ('▷', Ink::Blue),
                _ if number != frame.line => (' ', Ink::Faint),
                _ => ('►', if frame.is_error { Ink::Red } else { Ink::Accent }),
            };
            scene.text(at(0, y), &format!("{number:>3}{mark}"), ink);
            if number == frame.line {
                scene.text(at(GUTTER, y), &line, ink);
                continue;
            }
            scene.text(at(GUTTER, y), &line, Ink::Plain);
            for (range, tint) in tints(&line, None, &Vocabulary::default()) {
                let ink = match tint {
                    Tint::Keyword => Ink::Blue,
                    Tint::Text => Ink::Green,
                    Tint::Comment => Ink::Faint,
                    _ => continue,
                };
                scene.text(at(GUTTER + width(&line[..range.start]), y), &line[range], ink);
            }
        }
        scene
    }

    /// The variables follow their call, as many to a row as fit.
    fn calls(&self, columns: usize) -> Scene {
        let mut scene = Scene::new();
        for scope in &self.frame.scopes {
            let (mut x, mut y) = (width(&scope.title) + 1, scene.height());
            let plain = if scope.is_running { Ink::Plain } else { Ink::Faint };
            let title_ink = if scope.is_running { Ink::Blue } else { Ink::Faint };
            scene.text(at(0, y), &fit(&scope.title, columns), title_ink);
            for variable in &scope.variables {
                let (mark, ink) =
                    if variable.is_changed { ('*', Ink::Accent) } else { (' ', plain) };
                let text = format!("{mark}{} = {}", variable.name, variable.text);
                let text = fit(&text, columns.saturating_sub(1));
                if x + width(&text) > columns {
                    (x, y) = (1, y + 1);
                }
                scene.text(at(x, y), &text, ink);
                x += width(&text) + 1;
            }
        }
        scene
    }
}

/// The columns before a line of code.
const GUTTER: usize = 5;

fn help(columns: usize) -> Scene {
    const KEY_COLUMNS: usize = 20;
    let mut scene = Scene::new();
    for (y, (keys, effect)) in HELP.iter().enumerate() {
        scene.text(at(1, y), keys, Ink::Blue);
        scene.text(
            at(KEY_COLUMNS, y),
            &fit(effect, columns.saturating_sub(KEY_COLUMNS)),
            Ink::Plain,
        );
    }
    scene
}
