//! Office Open XML, as Word writes it.

use super::Writer;
use crate::transcript::document::flow::is_fixed_font;
use crate::transcript::document::markup::{self, Dialect, Event, Skipped, Tag};

pub(super) const BODY: &str = "word/document.xml";
pub(super) const STYLES: &str = "word/styles.xml";

/// Second copies for older readers, tab stops, and what tracked changes have replaced.
const UNSEEN: [&str; 6] =
    ["mc:fallback", "w:del", "w:movefrom", "w:pprchange", "w:rprchange", "w:tabs"];

#[derive(Default)]
struct State {
    /// The style being defined.
    style: Option<String>,
    is_paragraph_fixed: bool,
    is_run_fixed: bool,
    is_in_text: bool,
}

/// Reads the styles or the text of one part.
pub(super) fn read(xml: &str, writer: &mut Writer) {
    let (mut skipped, mut state) = (Skipped::default(), State::default());
    markup::walk(xml, Dialect::Xml, |event, _| {
        if skipped.takes(&event, |tag| UNSEEN.contains(&tag.name.as_str())) {
            return;
        }
        match event {
            Event::Start(tag) if state.style.is_some() => {
                define(tag, state.style.as_deref(), writer)
            }
            Event::Start(tag) => state.start(tag, writer),
            Event::End("w:style") => state.style = None,
            Event::End("w:t" | "m:t") => state.is_in_text = false,
            Event::End("w:p") => writer.end_line(),
            Event::End("w:tc" | "w:txbxcontent") => writer.separate(),
            Event::Text(text) if state.is_in_text => {
                writer.line.push(&text.replace('\n', " "), state.is_run_fixed);
            }
            Event::End(_) | Event::Text(_) => {}
        }
    });
}

fn define(tag: &Tag, name: Option<&str>, writer: &mut Writer) {
    let Some(style) = writer.style(name) else { return };
    match tag.name.as_str() {
        "w:basedon" => style.parent = tag.get("w:val").map(str::to_owned),
        "w:rfonts" => style.is_fixed = is_fixed(tag),
        "w:outlinelvl" => style.heading = heading_level(tag),
        _ => {}
    }
}

impl State {
    fn start(&mut self, tag: &Tag, writer: &mut Writer) {
        let value = tag.get("w:val");
        let is_style_fixed = |writer: &Writer| writer.inherited(value, |style| style.is_fixed);
        match tag.name.as_str() {
            "w:style" => self.style = tag.get("w:styleid").map(str::to_owned),
            "w:p" => (self.is_paragraph_fixed, writer.heading) = (false, None),
            "w:pstyle" => {
                self.is_paragraph_fixed = is_style_fixed(writer).unwrap_or(false);
                writer.heading = writer.inherited(value, |style| style.heading);
            }
            "w:outlinelvl" => writer.heading = heading_level(tag),
            "w:r" => self.is_run_fixed = self.is_paragraph_fixed,
            "w:rstyle" => self.is_run_fixed = is_style_fixed(writer).unwrap_or(self.is_run_fixed),
            "w:rfonts" => self.is_run_fixed = is_fixed(tag).unwrap_or(self.is_run_fixed),
            "w:t" | "m:t" => self.is_in_text = true,
            "w:tab" => writer.line.push("\t", false),
            "w:nobreakhyphen" => writer.line.push("-", self.is_run_fixed),
            "w:br" | "w:cr" if tag.get("w:type") != Some("page") => writer.end_line(),
            "w:tc" | "w:txbxcontent" => writer.separate(),
            _ => {}
        }
    }
}

fn is_fixed(fonts: &Tag) -> Option<bool> {
    fonts.get("w:ascii").or(fonts.get("w:asciitheme")).map(is_fixed_font)
}

/// Word counts from 0, and 9 is body text.
fn heading_level(tag: &Tag) -> Option<u8> {
    tag.get("w:val")?.parse::<u8>().ok().filter(|&level| level < 9).map(|level| level + 1)
}
