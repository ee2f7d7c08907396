//! Pictures in floating-point coordinates: turtle drawings, plots and images.
//!
//! A [`Canvas`] is plain data, measured in CSS pixels with `y` going down. It is rendered as SVG
//! (for a file and for the page), as pixels (for a PNG file and for a terminal that shows images),
//! or in characters.

mod characters;
mod colour;
mod font;
mod geometry;
mod paint;
mod protocols;
mod raster;
mod svg;

use std::rc::Rc;

pub use super::Align;
pub use characters::Depth;
pub use colour::Colour;
pub use font::{Family, Font};
pub use geometry::{Point, Rect, point};
pub use paint::Pace;
pub use raster::Raster;

#[derive(Clone, Debug)]
pub struct Canvas {
    /// The part of the plane that is seen.
    pub view: Rect,
    pub background: Colour,
    /// Each over the earlier ones.
    pub layers: Vec<Layer>,
    /// The picture in words, for a screen reader.
    pub description: String,
    /// It still says the same if it is made wider, as a curve does and a circle does not.
    pub is_elastic: bool,
}

#[derive(Clone, Debug)]
pub struct Layer {
    /// Nothing of the shapes is seen outside of it.
    pub clip: Option<Rect>,
    pub shapes: Vec<Shape>,
}

#[derive(Clone, Debug)]
pub enum Shape {
    Line {
        points: Vec<Point>,
        stroke: Stroke,
    },
    /// Where it overlaps itself, it is filled by the even-odd rule.
    Polygon {
        points: Vec<Point>,
        style: Style,
    },
    Disc {
        centre: Point,
        radius: f64,
        style: Style,
    },
    Text(Text),
    Image {
        raster: Rc<Raster>,
        area: Rect,
    },
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Style {
    pub fill: Option<Colour>,
    pub outline: Option<Stroke>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub colour: Colour,
    pub width: f64,
    pub pattern: Pattern,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pattern {
    /// Unbroken, with round ends and corners.
    Round,
    /// Unbroken, with flat ends and pointed corners.
    Sharp,
    /// The lengths of dashes and gaps in turn, in widths of the line.
    Dashed(&'static [f64]),
}

/// One line of any text: renderers replace its control characters, and escape its markup.
#[derive(Clone, Debug)]
pub struct Text {
    pub content: String,
    /// On the baseline.
    pub anchor: Point,
    pub align: Align,
    /// In degrees, anticlockwise about the anchor.
    pub angle: f64,
    pub font: Font,
    pub colour: Colour,
}

impl Canvas {
    pub fn new(view: Rect, background: Colour, description: impl Into<String>) -> Self {
        let description = description.into();
        Self { view, background, layers: Vec::new(), description, is_elastic: false }
    }

    /// An image alone. A tiny one is magnified, so that its pixels can be told apart.
    pub fn of_raster(raster: Raster) -> Self {
        const SMALLEST: u32 = 256;
        let (width, height) = (raster.width(), raster.height());
        let zoom = f64::from((SMALLEST / width.max(height)).max(1));
        let area = Rect::sized(f64::from(width) * zoom, f64::from(height) * zoom);
        let description = format!("Image de {width} × {height} pixels");
        let mut canvas = Self::new(area, Colour::WHITE, description);
        canvas.add(None, vec![Shape::Image { raster: Rc::new(raster), area }]);
        canvas
    }

    pub fn add(&mut self, clip: Option<Rect>, shapes: Vec<Shape>) {
        match self.layers.last_mut() {
            _ if shapes.is_empty() => {}
            Some(last) if last.clip == clip => last.shapes.extend(shapes),
            _ => self.layers.push(Layer { clip, shapes }),
        }
    }

    /// The sum of the shapes' [`Shape::bytes`].
    pub fn bytes(&self) -> usize {
        self.shapes().map(|(shape, _)| shape.bytes()).fold(0, usize::saturating_add)
    }

    /// What holds all that is drawn, whether in view or not.
    pub fn bounds(&self) -> Option<Rect> {
        let seen = |(shape, clip): (&Shape, Option<Rect>)| {
            clip.map_or_else(|| shape.bounds(), |clip| shape.bounds()?.within(clip))
        };
        self.shapes().filter_map(seen).reduce(Rect::with)
    }

    fn shapes(&self) -> impl Iterator<Item = (&Shape, Option<Rect>)> {
        self.layers.iter().flat_map(|layer| layer.shapes.iter().map(|shape| (shape, layer.clip)))
    }
}

impl Shape {
    /// What one point of a line or of a polygon adds to [`bytes`](Self::bytes).
    pub const POINT_BYTES: usize = 96;

    /// The memory that it takes, with the copies that showing it will make.
    pub fn bytes(&self) -> usize {
        const ITSELF: usize = 512;
        ITSELF.saturating_add(match self {
            Self::Line { points, .. } | Self::Polygon { points, .. } => {
                points.len().saturating_mul(Self::POINT_BYTES)
            }
            Self::Disc { .. } => 0,
            Self::Text(text) => text.content.len().saturating_mul(8),
            Self::Image { raster, .. } => raster.rgba().len().saturating_mul(3),
        })
    }

    pub fn bounds(&self) -> Option<Rect> {
        let reach = |stroke: Option<Stroke>| stroke.map_or(0.0, |stroke| stroke.width / 2.0);
        match self {
            Self::Line { points, stroke } => Some(Rect::around(points)?.grown(stroke.width / 2.0)),
            Self::Polygon { style, .. } if *style == Style::default() => None,
            Self::Polygon { points, style } => {
                Some(Rect::around(points)?.grown(reach(style.outline)))
            }
            Self::Disc { centre, radius, style } => {
                Some(Rect::between(*centre, *centre).grown(radius + reach(style.outline)))
            }
            Self::Text(text) => Rect::around(&text.corners()),
            Self::Image { area, .. } => Some(*area),
        }
    }

    /// Moves each point that places it. Widths and sizes stay.
    pub fn displace(&mut self, to: impl Fn(Point) -> Point) {
        match self {
            Self::Line { points, .. } | Self::Polygon { points, .. } => {
                points.iter_mut().for_each(|point| *point = to(*point));
            }
            Self::Disc { centre: point, .. } | Self::Text(Text { anchor: point, .. }) => {
                *point = to(*point);
            }
            Self::Image { area, .. } => {
                let [first, _, opposite, _] = area.corners();
                *area = Rect::between(to(first), to(opposite));
            }
        }
    }
}

impl Style {
    pub fn filled(colour: Colour) -> Self {
        Self { fill: Some(colour), outline: None }
    }
}

impl Align {
    /// How much of a text lies before its anchor.
    pub fn share(self) -> f64 {
        match self {
            Self::Left => 0.0,
            Self::Centre => 0.5,
            Self::Right => 1.0,
        }
    }
}

impl Text {
    pub fn corners(&self) -> [Point; 4] {
        let width = self.font.width(&self.content);
        let left = -width * self.align.share();
        let (top, bottom) = (-self.font.ascent(), self.font.descent());
        let corners = Rect { left, top, right: left + width, bottom }.corners();
        corners.map(|corner| self.anchor + corner.turned(-self.angle))
    }
}
