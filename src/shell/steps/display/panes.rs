//! The full-screen view, as rows of text: the code beside the calls, then the objects and the output.

use super::sight::{Pane, Sight};
use crate::draw::{Ink, Palette, Scene, at, fit, width};
use crate::shell::highlight::{Tint, Vocabulary, tints};
use crate::shell::steps::Recording;
use crate::shell::steps::recording::{Frame, Phase};
use crate::source::{SourceFile, without_colours, wrap};
use crate::workshops::wording::grouped;

/// The columns before a line of code.
const GUTTER: usize = 5;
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
    ("◄", "la ligne d'où un appel s'en va"),
    ("•", "ce qui vient de changer"),
];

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
        Some(pane) => view.pane(pane, columns, room, sight),
        None => view.all_panes(columns, room, rows, sight),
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
            (
                Some(frame.caption.clone()),
                if frame.phase == Phase::Error { Ink::Red } else { Ink::Plain },
            ),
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
        sight: &mut Sight,
    ) -> Vec<String> {
        const FEWEST_ROWS: usize = 7;
        let lines = || self.recording.sources.iter().map(|source| source.text.lines());
        let widest = lines().flatten().map(width).max().unwrap_or(0) + GUTTER + 1;
        let longest = lines().map(Iterator::count).max().unwrap_or(0);
        let left = widest.clamp(columns * 2 / 5, columns * 3 / 5);
        let output = if self.recording.output.is_empty() { 0 } else { rows / 8 };
        let shared = room.saturating_sub(output);
        let top = if self.recording.has_objects {
            let objects = sight.picture_rows(self.recording, columns).max(FEWEST_ROWS - 1) + 1;
            let wished = shared.saturating_sub(objects).min((longest + 1).max(shared / 2));
            wished.max(FEWEST_ROWS.min(shared / 2)).max(shared / 3)
        } else {
            shared
        };

        let unscrolled = |pane, columns, rows| self.pane(pane, columns, rows, &mut Sight::at(0));
        let code = unscrolled(Pane::Code, left, top);
        let calls = unscrolled(Pane::Calls, columns - left - 2, top);
        let beside = |(row, (code, calls)): (usize, (String, String))| {
            let padding = " ".repeat(left.saturating_sub(width(&without_colours(&code))));
            let border = match row {
                0 => self.inked("┬─", Ink::Faint),
                _ => self.inked("│", Ink::Faint) + " ",
            };
            format!("{code}{padding}{border}{calls}")
        };
        let mut lines: Vec<_> = code.into_iter().zip(calls).enumerate().map(beside).collect();
        lines.extend(self.pane(Pane::Objects, columns, shared - top, sight));
        lines.extend(unscrolled(Pane::Output, columns, output));
        lines
    }

    /// Exactly `rows` rows, of which the first is its title.
    fn pane(&self, pane: Pane, columns: usize, rows: usize, sight: &mut Sight) -> Vec<String> {
        let Some(room) = rows.checked_sub(1) else { return Vec::new() };
        let whole = |scene: Scene, sight: &mut Sight| {
            let start = sight.window(scene.height(), room, 0);
            (scene.to_lines(self.palette).split_off(start), scene.height().saturating_sub(room))
        };
        let (mut lines, hidden) = match pane {
            Pane::Objects => {
                let picture = self.frame.picture(columns);
                sight.follow(&picture, room);
                whole(picture, sight)
            }
            Pane::Calls => whole(self.calls(columns), sight),
            Pane::Help => whole(help(columns), sight),
            Pane::Code => {
                // From the start of the function, then by half pages, so that the text seldom moves.
                let Frame { first_line, line, .. } = self.frame;
                let page = (room / 2).max(1);
                let past = (line.saturating_sub(first_line) + 1).saturating_sub(room);
                let usual = first_line - self.source().first_line + past.next_multiple_of(page);
                let start = sight.window(self.source().text.lines().count(), room, usual);
                (self.code(start, columns, room).to_lines(self.palette), 0)
            }
            Pane::Output => {
                let lines = self.frame.output.lines();
                let shown = lines.clone().skip(sight.window(lines.count(), room, usize::MAX));
                (
                    shown
                        .take(room)
                        .map(|line| self.inked(&fit(line, columns), Ink::Plain))
                        .collect(),
                    0,
                )
            }
        };
        lines.resize(room, String::new());
        lines.insert(0, self.rule(pane, hidden, columns));
        lines
    }

    fn rule(&self, pane: Pane, hidden: usize, columns: usize) -> String {
        let name =
            Some(&*self.source().name).filter(|name| pane == Pane::Code && !name.starts_with('<'));
        let more = match pane {
            _ if hidden == 0 => "",
            Pane::Calls => " (Tab)",
            _ => " (Tab agrandit, + - font défiler)",
        };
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
            let phase = Some(frame.phase).filter(|&it| number == frame.line && it != Phase::End);
            let (mark, ink) = match phase {
                Some(Phase::Error) => ('►', Ink::Red),
                Some(Phase::Exit) => ('◄', Ink::Accent),
                Some(_) => ('►', Ink::Accent),
                None if frame.waiting.contains(&number) => ('▷', Ink::Blue),
                None => (' ', Ink::Faint),
            };
            scene.text(at(0, y), &format!("{number:>3}{mark}"), ink);
            if phase.is_some() {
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
                    if variable.is_changed { ('•', Ink::Accent) } else { (' ', plain) };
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
