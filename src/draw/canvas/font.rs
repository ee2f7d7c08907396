//! The one typeface that pupitre carries, which measures all text and draws it in pixels.
//!
//! An SVG file only names its font. To stand for another family, the letters are narrowed.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

static FACE: LazyLock<Face> = LazyLock::new(|| {
    let file = include_bytes!("../../../data/DejaVuSans-subset.ttf");
    Face::parse(file, 0).expect("the embedded font is sound")
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Font {
    pub family: Family,
    /// The height of an em, in pixels.
    pub size: f64,
    pub is_bold: bool,
    pub is_italic: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Family {
    DejaVu,
    Arial,
    Serif,
    Monospace,
}

/// A letter of a line, in pixels from the start of the baseline.
pub(super) struct Glyph {
    id: GlyphId,
    pub start: f64,
    advance: f64,
    /// From the font's units to pixels, across and upwards.
    pub scale: (f64, f64),
}

impl Family {
    /// The nearest to a font of this name, if it is a well-known one.
    pub fn like(name: &str) -> Option<Self> {
        let name = name.to_lowercase();
        let is_any = |words: &[&str]| words.iter().any(|word| name.contains(word));
        let likenesses: [(&[&str], _); 4] = [
            (&["mono", "courier", "consol"], Self::Monospace),
            (&["dejavu sans", "verdana", "sans-serif"], Self::DejaVu),
            (&["arial", "helvetica", "sans"], Self::Arial),
            (&["serif", "times", "georgia", "garamond"], Self::Serif),
        ];
        likenesses.into_iter().find_map(|(words, family)| is_any(words).then_some(family))
    }

    pub(super) fn css(self) -> &'static str {
        match self {
            Self::DejaVu => "DejaVu Sans, Verdana, sans-serif",
            Self::Arial => "Arial, Helvetica, Liberation Sans, sans-serif",
            Self::Serif => "Times New Roman, Times, Liberation Serif, serif",
            Self::Monospace => "Courier New, Courier, Liberation Mono, monospace",
        }
    }
}

impl Font {
    /// How far the tall letters go above the baseline.
    pub fn ascent(self) -> f64 {
        0.76 * self.size
    }

    pub fn descent(self) -> f64 {
        0.24 * self.size
    }

    pub fn line_height(self) -> f64 {
        1.2 * self.size
    }

    pub fn width(self, text: &str) -> f64 {
        self.glyphs(text).last().map_or(0.0, |last| last.start + last.advance)
    }

    pub(super) fn glyphs(self, text: &str) -> impl Iterator<Item = Glyph> {
        let unit = self.size / f64::from(FACE.units_per_em());
        let boldness = if self.is_bold { 1.1 } else { 1.0 };
        text.chars().scan(0.0, move |pen, letter| {
            let id = FACE.glyph_index(letter).unwrap_or_default();
            let units = f64::from(FACE.glyph_hor_advance(id).unwrap_or_default());
            let (across, advance) = match self.family {
                Family::DejaVu => (unit * boldness, units * unit * boldness),
                Family::Arial => (0.89 * unit * boldness, 0.89 * units * unit * boldness),
                Family::Serif => (0.8 * unit * boldness, 0.8 * units * unit * boldness),
                Family::Monospace => (unit.min(0.6 * self.size / units), 0.6 * self.size),
            };
            let start = std::mem::replace(pen, *pen + advance);
            Some(Glyph { id, start, advance, scale: (across, unit) })
        })
    }
}

impl Glyph {
    /// In the font's units, with `y` going up.
    pub fn outline(&self) -> Option<tiny_skia::Path> {
        let mut outline = Outline(tiny_skia::PathBuilder::new());
        FACE.outline_glyph(self.id, &mut outline)?;
        outline.0.finish()
    }
}

struct Outline(tiny_skia::PathBuilder);

impl ttf_parser::OutlineBuilder for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        self.0.move_to(x, y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.0.line_to(x, y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        self.0.quad_to(x1, y1, x, y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        self.0.cubic_to(x1, y1, x2, y2, x, y);
    }

    fn close(&mut self) {
        self.0.close();
    }
}
