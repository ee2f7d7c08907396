//! Rows under headers.

use super::grid::at;
use super::ink::Ink;
use super::scene::{Align, Scene};
use super::text::{fit, width};

/// A column is left out rather than cut any narrower.
const NARROWEST: usize = 8;

pub struct Table {
    pub headers: Vec<String>,
    pub rows: Vec<Vec<(String, Ink)>>,
}

impl Table {
    /// Every row, in as many columns as fit.
    pub fn picture(&self, columns: usize) -> Scene {
        let (mut widths, height) = (self.widths(columns), self.rows.len().max(1) + 4);
        let shown = widths.len();
        if shown < self.headers.len() {
            widths.push(1);
        }
        let (mut scene, mut x) = (Scene::new(), 0);
        scene.tile(at(0, 0).sized(total(&widths), height), &[], Ink::Blue);
        scene.line(&[at(0, 2), at(scene.width() - 1, 2)], Ink::Blue);
        for (column, &room) in widths.iter().enumerate() {
            if column > 0 {
                scene.line(&[at(x, 0), at(x, height - 1)], Ink::Blue);
            }
            let header = if column < shown { &self.headers[column] } else { "…" };
            scene.aligned(at(x + 2, 1), room, Align::Centre, &fit(header, room), Ink::Blue);
            let is_numeric = |text: &str| ["", "…"].contains(&text) || text.parse::<f64>().is_ok();
            let is_numeric = self.texts(column).all(is_numeric);
            let align = if is_numeric { Align::Right } else { Align::Left };
            for (row, y) in self.rows.iter().zip(3..) {
                match row.get(column) {
                    _ if column == shown => scene.text(at(x + 2, y), "…", Ink::Faint),
                    Some((text, ink)) => {
                        scene.aligned(at(x + 2, y), room, align, &fit(text, room), *ink)
                    }
                    None => {}
                }
            }
            x += room + 3;
        }
        scene.description = Some(self.in_words());
        scene
    }

    fn texts(&self, column: usize) -> impl Iterator<Item = &str> {
        self.rows.iter().filter_map(move |row| Some(&*row.get(column)?.0))
    }

    /// Those of the columns that are shown.
    fn widths(&self, columns: usize) -> Vec<usize> {
        let natural = |(column, header): (usize, &String)| {
            self.texts(column).map(width).fold(width(header).max(1), usize::max).min(columns)
        };
        let mut widths: Vec<usize> = self.headers.iter().enumerate().map(natural).collect();
        let room =
            |shown: usize| columns.saturating_sub(if shown < self.headers.len() { 4 } else { 0 });
        let capped = |widths: &[usize], cap| Vec::from_iter(widths.iter().map(|&it| it.min(cap)));
        widths.truncate(columns.max(1));
        while widths.len() > 1 && total(&capped(&widths, NARROWEST)) > room(widths.len()) {
            widths.pop();
        }
        let fits = |&cap: &usize| total(&capped(&widths, cap)) <= room(widths.len());
        capped(&widths, (NARROWEST..=columns).rev().find(fits).unwrap_or(NARROWEST))
    }

    fn in_words(&self) -> String {
        let rows = self.rows.iter().map(|row| {
            let cells = self.headers.iter().zip(row).filter(|(_, (text, _))| !text.is_empty());
            let cells =
                cells.map(|(header, (text, _))| format!("{header} {text}").trim().to_owned());
            Vec::from_iter(cells).join(", ")
        });
        format!("Tableau : {}.", Vec::from_iter(rows).join(" ; "))
    }
}

fn total(widths: &[usize]) -> usize {
    widths.iter().map(|columns| columns + 3).sum::<usize>() + 1
}
