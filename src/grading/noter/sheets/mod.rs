//! The marks as pages to print: a sheet for each pupil, and an index for the teacher.

mod index;
mod pupil;

use std::collections::HashSet;

use super::marks::Marks;
use crate::draw::escape_markup;
use crate::grading::SIGNATURE;
use crate::shell::without_accents;
use crate::source::escape_controls;

const INDEX: &str = "index.html";
const MAX_NAME_CHARS: usize = 60;
/// Windows opens a device for these, whatever their ending.
const DEVICES: [&str; 6] = ["aux", "com", "con", "lpt", "nul", "prn"];

impl Marks {
    /// The name and the text of each page, the index first.
    pub fn sheets(&self) -> Vec<(String, String)> {
        let names = self.sheet_names();
        let index = (INDEX.to_owned(), index::page(self, &names));
        let sheets = self.rows.iter().map(|row| pupil::page(self, row));
        [index].into_iter().chain(names.into_iter().zip(sheets)).collect()
    }

    /// One for each row, that any system accepts and any link can carry.
    pub(super) fn sheet_names(&self) -> Vec<String> {
        let mut taken = HashSet::from([INDEX.to_owned()]);
        let name = |name: &str| {
            let plain = without_accents(name.trim_end_matches(".py").trim_end_matches(".ipynb"))
                .to_lowercase();
            let words =
                plain.split(|c: char| !c.is_ascii_alphanumeric()).filter(|it| !it.is_empty());
            let mut stem = Vec::from_iter(words).join("-");
            stem.truncate(MAX_NAME_CHARS);
            if stem.is_empty()
                || DEVICES.contains(&stem.trim_end_matches(|c: char| c.is_ascii_digit()))
            {
                stem.insert_str(0, "copie");
            }
            let mut names = (1..)
                .map(|n| if n == 1 { format!("{stem}.html") } else { format!("{stem}-{n}.html") });
            names.find(|name| taken.insert(name.clone())).unwrap_or_default()
        };
        self.rows.iter().map(|row| row.name.as_str()).map(name).collect()
    }
}

/// `title` and `body` are HTML.
fn document(title: &str, body: &str) -> String {
    format!(
        "{SIGNATURE}\n<!doctype html>\n<html lang=\"fr\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; style-src 'unsafe-inline'\">\n\
         <title>{title}</title>\n<style>\n{}</style>\n{body}</html>\n",
        include_str!("style.css")
    )
}

fn escape(text: &str) -> String {
    escape_markup(&escape_controls(text))
}
