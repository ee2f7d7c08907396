//! A recording as one HTML file. It has no engine, so every step that it holds is drawn beforehand.

use indexmap::IndexSet;
use serde_json::{Value, json};

use super::page;
use crate::shell::steps::Recording;
use crate::shell::steps::recording::Move;
use crate::workshops::wording::grouped;

/// A longer run keeps its first steps, within these bounds, and those that lead to its end.
const MOST_STEPS: usize = 5000;
const MOST_BYTES: usize = 3 << 20;
const LAST_STEPS: usize = 100;
const COLUMNS: usize = 64;

/// The steps, with each scope and each line of SVG written once and then named by its number.
#[derive(Default)]
struct Film {
    frames: Vec<Value>,
    parts: IndexSet<String>,
    bytes: usize,
}

impl Film {
    fn part(&mut self, text: String) -> usize {
        let length = text.len();
        let (number, is_new) = self.parts.insert_full(text);
        self.bytes += if is_new { length + length / 4 } else { 0 };
        number
    }

    fn add(&mut self, recording: &Recording, step: usize) {
        let shown = recording.frame(step);
        let mut frame = page::frame(&shown);
        let scopes = shown.scopes.iter().map(|it| self.part(page::scope(it).to_string()));
        frame["scopes"] = scopes.collect();
        let picture = shown.picture(COLUMNS);
        if picture.height() > 0 {
            let svg = picture.to_svg();
            let lines: Vec<_> = svg.lines().map(|line| self.part(line.to_owned())).collect();
            frame["picture"] = self.part(json!([picture.description, lines]).to_string()).into();
        }
        for (name, movement) in
            [("over", Move::Over), ("backOver", Move::BackOver), ("out", Move::Out)]
        {
            frame[name] = recording.go(step, &movement).into();
        }
        self.bytes += frame.to_string().len();
        self.frames.push(frame);
    }
}

impl Recording {
    pub fn to_html(&self) -> String {
        let (mut film, count) = (Film::default(), self.last_step() + 1);
        while film.frames.len() < count.min(MOST_STEPS) && film.bytes < MOST_BYTES {
            film.add(self, film.frames.len());
        }
        let first_left_out = film.frames.len();
        let end = self.fatal_step().filter(|&step| step >= first_left_out).unwrap_or(count - 1);
        let last_steps = (end + 1).saturating_sub(LAST_STEPS).max(first_left_out)..=end;
        last_steps.clone().for_each(|step| film.add(self, step));

        let mut outline = self.outline(0);
        if film.frames.len() < count {
            let left_out = format!(
                "Pour rester léger, ce fichier n'a que les {} premiers pas, puis ceux de {} à {}.",
                grouped(first_left_out as u64),
                grouped(*last_steps.start() as u64 + 1),
                grouped(end as u64 + 1),
            );
            outline["notice"] =
                Vec::from_iter(self.notice().into_iter().chain([left_out])).join(" ").into();
        }
        let data = json!({
            "outline": outline,
            "fatal": self.fatal_step(),
            "frames": film.frames,
            "parts": Vec::from_iter(film.parts),
        });
        format!(
            include_str!("page.html"),
            style = [include_str!("file.css"), include_str!("viewer.css")].concat(),
            script = [include_str!("viewer.js"), include_str!("file.js")].concat(),
            // With no `<`, nothing in it can end its element.
            data = data.to_string().replace('<', "\\u003c"),
        )
    }
}
