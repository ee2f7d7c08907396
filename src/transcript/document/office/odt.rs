//! OpenDocument, as LibreOffice writes it.

use super::Writer;
use crate::transcript::document::flow::is_fixed_font;
use crate::transcript::document::markup::{self, Dialect, Event, Skipped, Tag};

pub(super) const BODY: &str = "content.xml";
pub(super) const STYLES: &str = "styles.xml";
pub(super) const MANIFEST: &str = "META-INF/manifest.xml";

const UNSEEN: [&str; 5] =
    ["office:annotation", "office:master-styles", "svg:desc", "text:note", "text:tracked-changes"];
const MAX_SPACES: usize = 200;

/// Reads the styles and the text of one part.
pub(super) fn read(xml: &str, writer: &mut Writer) {
    let mut skipped = Skipped::default();
    let mut style = None;
    // Whether the font is fixed, in each open paragraph and span.
    let mut fonts: Vec<bool> = Vec::new();
    markup::walk(xml, Dialect::Xml, |event, _| {
        if skipped.takes(&event, |tag| UNSEEN.contains(&tag.name.as_str())) {
            return;
        }
        match event {
            Event::Start(tag) => match tag.name.as_str() {
                "style:style" => {
                    style = tag.get("style:name").map(str::to_owned);
                    if let Some(style) = writer.style(style.as_deref()) {
                        style.parent = tag.get("style:parent-style-name").map(str::to_owned);
                    }
                }
                "style:text-properties" => {
                    if let Some(style) = writer.style(style.as_deref()) {
                        let font = tag.get("style:font-name").or(tag.get("fo:font-family"));
                        style.is_fixed = font.map(is_fixed_font);
                    }
                }
                "text:p" | "text:h" | "text:span" => open(tag, &mut fonts, writer),
                "text:s" => {
                    let count = tag.get("text:c").and_then(|count| count.parse().ok());
                    writer.line.push(&" ".repeat(count.unwrap_or(1).min(MAX_SPACES)), false);
                }
                "text:tab" => writer.line.push("\t", false),
                "text:line-break" => writer.end_line(),
                "table:table-cell" | "draw:text-box" => writer.separate(),
                _ => {}
            },
            Event::End("style:style") => style = None,
            Event::End("text:span") => _ = fonts.pop(),
            Event::End("text:p" | "text:h") => {
                fonts.pop();
                writer.end_line();
            }
            Event::End("table:table-cell" | "draw:text-box") => writer.separate(),
            Event::End(_) => {}
            // A line end in the XML is only its layout.
            Event::Text(text) if text.trim().is_empty() && text.contains('\n') => {}
            Event::Text(text) => {
                if let Some(&is_fixed) = fonts.last() {
                    writer.line.push(&text.replace('\n', " "), is_fixed);
                }
            }
        }
    });
}

fn open(tag: &Tag, fonts: &mut Vec<bool>, writer: &mut Writer) {
    let is_span = tag.name == "text:span";
    let own = writer.inherited(tag.get("text:style-name"), |style| style.is_fixed);
    fonts.push(own.unwrap_or(is_span && fonts.last() == Some(&true)));
    if !is_span {
        let level = tag.get("text:outline-level").and_then(|level| level.parse().ok());
        writer.heading = (tag.name == "text:h").then_some(level.unwrap_or(1));
    }
}
