//! A text of a plot, which may have several lines, be turned, and have a box.

use super::record::{Read, Record};
use crate::draw::canvas::{Align, Colour, Family, Font, Point, Rect, Shape, Style, Text, point};
use crate::runtime::{Error, Result, Value, Vm};

#[derive(Clone)]
pub struct Label {
    pub text: String,
    pub font: Font,
    pub colour: Colour,
    pub align: Align,
    pub level: Level,
    pub angle: f64,
    frame: Option<Style>,
}

/// The part of a text that is level with its anchor.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Level {
    Top,
    Middle,
    /// The middle of its capitals.
    Waist,
    Baseline,
    Bottom,
}

impl Read for Label {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        let mut it = Record::of(vm, value)?;
        let name: String = it.get("family")?;
        let family =
            Family::like(&name).ok_or_else(|| Error::unsupported(&format!("la police {name}")))?;
        let (is_bold, is_italic) = (it.get("is_bold")?, it.get("is_italic")?);
        let aligns = [("left", Align::Left), ("center", Align::Centre), ("right", Align::Right)];
        let levels = [
            ("top", Level::Top),
            ("center", Level::Middle),
            ("center_baseline", Level::Waist),
            ("baseline", Level::Baseline),
            ("bottom", Level::Bottom),
        ];
        Ok(Self {
            text: it.get("text")?,
            font: Font { family, size: it.length("size")?.max(1.0), is_bold, is_italic },
            colour: it.get("color")?,
            align: it.choice("horizontalalignment", &aligns)?,
            level: it.choice("verticalalignment", &levels)?,
            angle: it.get("rotation")?,
            frame: it.get("frame")?,
        })
    }
}

impl Label {
    /// Another text with the same looks.
    pub fn saying(&self, text: impl Into<String>) -> Self {
        Self { text: text.into(), ..self.clone() }
    }

    /// Before it is turned.
    pub fn size(&self) -> Point {
        let widths = self.text.split('\n').map(|line| self.font.width(line));
        let (count, width) =
            widths.fold((0.0, 0.0), |(count, most), it| (count + 1.0, it.max(most)));
        point(width, self.font.size + (count - 1.0) * self.font.line_height())
    }

    /// Adds its shapes and gives their bounds. It is turned first, and aligned by those bounds.
    pub fn draw(&self, anchor: Point, shapes: &mut Vec<Shape>) -> Option<Rect> {
        if self.text.is_empty() {
            return None;
        }
        let (Point { x: width, y: height }, font) = (self.size(), self.font);
        let turned = |corner: Point| corner.turned(-self.angle);
        let block = Rect::sized(width, height);
        let bounds = Rect::around(&block.corners().map(turned))?;
        let level = match self.level {
            Level::Top => bounds.top,
            Level::Middle => bounds.centre().y,
            Level::Waist => bounds.centre().y - turned(point(0.0, font.descent() / 2.0)).y,
            Level::Baseline => bounds.bottom - turned(point(0.0, font.descent())).y.abs(),
            Level::Bottom => bounds.bottom,
        };
        let shift = anchor - point(bounds.left + bounds.width() * self.align.share(), level);
        let place = |inner: Point| turned(inner) + shift;
        if let Some(style) = self.frame {
            let points = block.grown(0.35 * font.size).corners().map(place).to_vec();
            shapes.push(Shape::Polygon { points, style });
        }
        let Self { align, angle, colour, .. } = *self;
        for (row, line) in self.text.split('\n').enumerate().filter(|(_, line)| !line.is_empty()) {
            let baseline = font.ascent() + row as f64 * font.line_height();
            let anchor = place(point(width * align.share(), baseline));
            shapes.push(Shape::Text(Text {
                content: line.into(),
                anchor,
                align,
                angle,
                font,
                colour,
            }));
        }
        Rect::around(&block.corners().map(place))
    }
}
