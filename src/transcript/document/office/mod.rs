//! The documents of word processors: XML in a zip archive, with code told by its font.

mod docx;
mod odt;

use std::collections::HashMap;
use std::io::{Cursor, Read};
use std::mem;

use zip::ZipArchive;

use super::flow::{Flow, Kind, Runs};
use super::{Cause, Format};
use crate::source::MAX_FILE_BYTES;

/// How Office wraps a document that has a password, as it did all those of before 2007.
const COMPOUND_FILE: &[u8] = b"\xd0\xcf\x11\xe0";
const MAX_STYLES: usize = 100_000;
/// Styles may inherit in a circle.
const MAX_ANCESTORS: usize = 16;

/// The format of an archive, if it is a document.
pub(super) fn recognise(bytes: &[u8]) -> Option<Format> {
    let archive = ZipArchive::new(Cursor::new(bytes)).ok()?;
    let has = |name| archive.index_for_name(name).is_some();
    has(docx::BODY).then_some(Format::Docx).or(has(odt::BODY).then_some(Format::Odt))
}

pub(super) fn read(bytes: &[u8], format: Format) -> Result<Flow, Cause> {
    if bytes.starts_with(COMPOUND_FILE) {
        return Err(Cause::OldOrLocked);
    }
    let mut archive = ZipArchive::new(Cursor::new(bytes)).map_err(|_| Cause::Damaged)?;
    let mut part = |name: &str| {
        let file = archive.by_name(name).map_err(|_| Cause::Damaged)?;
        let mut bytes = Vec::new();
        file.take(MAX_FILE_BYTES + 1).read_to_end(&mut bytes).map_err(|_| Cause::Damaged)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(Cause::TooLong);
        }
        String::from_utf8(bytes).map_err(|_| Cause::Damaged)
    };
    let mut writer = Writer::default();
    if format == Format::Docx {
        docx::read(&part(docx::STYLES).unwrap_or_default(), &mut writer);
        docx::read(&part(docx::BODY)?, &mut writer);
    } else {
        if part(odt::MANIFEST).is_ok_and(|manifest| manifest.contains("encryption-data")) {
            return Err(Cause::Locked);
        }
        odt::read(&part(odt::STYLES).unwrap_or_default(), &mut writer);
        odt::read(&part(odt::BODY)?, &mut writer);
    }
    Ok(writer.flow)
}

#[derive(Default)]
struct Style {
    parent: Option<String>,
    is_fixed: Option<bool>,
    heading: Option<u8>,
}

#[derive(Default)]
struct Writer {
    flow: Flow,
    styles: HashMap<String, Style>,
    line: Runs,
    heading: Option<u8>,
}

impl Writer {
    fn style(&mut self, name: Option<&str>) -> Option<&mut Style> {
        let name = name.filter(|_| self.styles.len() < MAX_STYLES)?;
        Some(self.styles.entry(name.to_owned()).or_default())
    }

    /// What a style, or its nearest ancestor that has it, says of a property.
    fn inherited<T>(&self, name: Option<&str>, get: impl Fn(&Style) -> Option<T>) -> Option<T> {
        let parent = |style: &&Style| self.styles.get(style.parent.as_ref()?);
        std::iter::successors(self.styles.get(name?), parent).take(MAX_ANCESTORS).find_map(get)
    }

    fn end_line(&mut self) {
        let (kind, text) = mem::take(&mut self.line).finish();
        let heading = self.heading.filter(|_| !text.trim().is_empty() && kind == Kind::Prose);
        self.flow.push(heading.map_or(kind, Kind::Heading), text);
    }

    /// At the edge of a table's cell or of a frame.
    fn separate(&mut self) {
        if !self.line.is_blank() {
            self.end_line();
        }
        self.flow.separate();
    }
}
