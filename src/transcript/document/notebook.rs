//! Jupyter notebooks: each cell is a small document, whose text lives in JSON strings.

use std::collections::HashMap;

use serde_json::value::RawValue;

use super::line;
use super::markdown;
use super::steps::{Language, Steps};

type Object<'a> = HashMap<String, &'a RawValue>;

pub(super) fn read(json: &str, steps: &mut Steps) -> serde_json::Result<()> {
    for (index, cell) in cells(json)?.iter().enumerate() {
        let text: String = cell.pieces.iter().map(|piece| piece.text.as_str()).collect();
        steps.cell = Some(index + 1);
        match cell.kind.as_str() {
            "markdown" => markdown::read(&text, steps),
            "code" if text.starts_with("%%") && !text.starts_with("%%time") => {}
            "code" => steps.fence(&line::split(&text), Language::Python),
            _ => steps.prose(&line::split(&text)),
        }
    }
    Ok(())
}

pub(in crate::transcript) struct Cell<'a> {
    kind: String,
    pieces: Vec<Piece<'a>>,
    /// The spacing between the strings of `source`, if it is a list.
    spacing: Option<&'a str>,
}

/// One JSON string of a cell's source.
struct Piece<'a> {
    text: String,
    /// Where `text` starts in the cell's text.
    start: usize,
    escaped: &'a str,
    /// Where `escaped` starts in the file.
    offset: usize,
}

pub(in crate::transcript) fn cells(json: &str) -> serde_json::Result<Vec<Cell<'_>>> {
    let notebook: Object = serde_json::from_str(json)?;
    let cells: Vec<Object> = serde_json::from_str(field(&notebook, "cells"))?;
    cells.iter().map(|cell| Cell::new(cell, json)).collect()
}

/// The JSON text of a field. A missing one fails to parse as anything that is needed here.
fn field<'a>(object: &Object<'a>, name: &str) -> &'a str {
    object.get(name).map_or("null", |value| value.get())
}

impl<'a> Cell<'a> {
    fn new(cell: &Object<'a>, json: &str) -> serde_json::Result<Self> {
        let source = field(cell, "source");
        let spacing =
            source.strip_prefix('[').map(|rest| &rest[..rest.len() - rest.trim_start().len()]);
        let strings: Vec<&RawValue> = match spacing {
            Some(_) => serde_json::from_str(source)?,
            None => vec![serde_json::from_str(source)?],
        };
        let mut pieces = Vec::new();
        let mut start = 0;
        for string in strings.into_iter().map(RawValue::get) {
            let text: String = serde_json::from_str(string)?;
            let escaped = &string[1..string.len() - 1];
            let length = text.len();
            pieces.push(Piece {
                text,
                start,
                escaped,
                offset: escaped.as_ptr().addr() - json.as_ptr().addr(),
            });
            start += length;
        }
        Ok(Self { kind: serde_json::from_str(field(cell, "cell_type"))?, pieces, spacing })
    }

    /// Where an offset in the cell's text falls in the file.
    pub fn locate(&self, position: usize) -> usize {
        let piece = &self.pieces[self.pieces.partition_point(|piece| piece.start <= position) - 1];
        let written = piece.text[..position - piece.start].chars().fold(0, |at, c| {
            at + match piece.escaped.as_bytes()[at..] {
                [b'\\', b'u', ..] => r"\u0000".len() * c.len_utf16(),
                [b'\\', ..] => 2,
                _ => c.len_utf8(),
            }
        });
        piece.offset + written
    }

    /// `text` as it must be written inside the cell's source, one string a line if it is a list.
    pub fn escape(&self, text: &str) -> String {
        let line_break =
            self.spacing.map_or_else(|| r"\n".to_owned(), |spacing| format!(r#"\n",{spacing}""#));
        let lines = text.split('\n').map(|line| {
            let quoted = serde_json::Value::from(line).to_string();
            quoted[1..quoted.len() - 1].to_owned()
        });
        lines.collect::<Vec<_>>().join(&line_break)
    }
}
