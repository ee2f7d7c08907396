//! The description of a picture.

use super::edge::Edge;
use super::figure::Figure;
use super::grid::{Area, Point, at};
use super::ink::Ink;
use super::text::{printable, width};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Align {
    Left,
    Centre,
    Right,
}

/// What lies behind a line of text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Backing {
    None,
    /// A tinted box, which a terminal does without.
    Chip,
    /// White card stock, in a terminal too.
    Card,
}

#[derive(Clone, Debug)]
pub(super) enum Shape {
    Text { area: Area, text: String, align: Align, backing: Backing },
    Tile(Area),
    Vertex(Area),
    Edge(Box<Edge>),
    Line { points: Vec<Point>, arrow: bool },
    Branch { parent: Point, child: Point },
    Bar { start: Point, length: f64 },
}

/// Shapes on a grid, each over the earlier ones. It grows to hold them.
///
/// Any text may be given to it: control characters are replaced, and markup is escaped.
#[derive(Clone, Debug, Default)]
pub struct Scene {
    pub(super) shapes: Vec<(Shape, Ink)>,
    width: usize,
    height: usize,
    /// The picture in words, for a screen reader. Without it, the texts are read in order.
    pub description: Option<String>,
    pub figure: Option<Figure>,
}

impl Scene {
    pub fn new() -> Self {
        Self::default()
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn height(&self) -> usize {
        self.height
    }

    /// From the first row that has a text in this ink to the last.
    pub fn rows_in(&self, ink: Ink) -> Option<std::ops::Range<usize>> {
        let rows = self.shapes.iter().filter_map(|shape| match shape {
            (Shape::Text { area, .. }, its) if *its == ink => Some(area.corner.y),
            _ => None,
        });
        Some(rows.clone().min()?..rows.max()? + 1)
    }

    /// Text that starts at `start`.
    pub fn text(&mut self, start: Point, text: &str, ink: Ink) {
        self.aligned(start, width(text), Align::Left, text, ink);
    }

    /// Text within the `columns` that begin at `start`.
    pub fn aligned(&mut self, start: Point, columns: usize, align: Align, text: &str, ink: Ink) {
        self.add(text_shape(start.sized(columns, 1), text, align, Backing::None), ink);
    }

    /// A value on one row: an element of a stack, a node of a tree.
    pub fn chip(&mut self, start: Point, columns: usize, text: &str, ink: Ink) {
        self.add(text_shape(start.sized(columns, 1), text, Align::Centre, Backing::Chip), ink);
    }

    /// The visible edge of a playing card, on one row.
    pub fn card(&mut self, start: Point, columns: usize, text: &str, ink: Ink) {
        self.add(text_shape(start.sized(columns, 1), text, Align::Right, Backing::Card), ink);
    }

    /// An opaque box with `lines` in its middle. Its border takes the outer cells of `area`.
    pub fn tile(&mut self, area: Area, lines: &[&str], ink: Ink) {
        let area = area.corner.sized(area.width.max(2), area.height.max(lines.len() + 2));
        self.add(Shape::Tile(area), ink);
        let top = area.corner.y + (area.height - lines.len()) / 2;
        for (i, line) in lines.iter().enumerate() {
            self.aligned(at(area.corner.x + 1, top + i), area.width - 2, Align::Centre, line, ink);
        }
    }

    /// A round [`tile`](Self::tile), three rows high.
    pub fn vertex(&mut self, area: Area, label: &str, ink: Ink) {
        self.add(Shape::Vertex(area), ink);
        self.aligned(area.corner.moved(at(1, 1)), area.width - 2, Align::Centre, label, ink);
    }

    pub fn edge(&mut self, mut edge: Edge, ink: Ink) {
        if let Some((start, weight)) = &mut edge.weight {
            *weight = printable(weight);
            self.width = self.width.max(start.x + width(weight));
        }
        self.add(Shape::Edge(Box::new(edge)), ink);
    }

    /// Joins points, each on the row or the column of the one before.
    pub fn line(&mut self, points: &[Point], ink: Ink) {
        self.add(Shape::Line { points: points.to_vec(), arrow: false }, ink);
    }

    /// A [`line`](Self::line) whose last cell is an arrowhead.
    pub fn arrow(&mut self, points: &[Point], ink: Ink) {
        self.add(Shape::Line { points: points.to_vec(), arrow: true }, ink);
    }

    /// Joins a node of a tree to its child, at least two rows below.
    pub fn branch(&mut self, parent: Point, child: Point, ink: Ink) {
        self.add(Shape::Branch { parent, child }, ink);
    }

    /// A horizontal bar, `length` columns long, fraction included.
    pub fn bar(&mut self, start: Point, length: f64, ink: Ink) {
        self.add(Shape::Bar { start, length: length.max(0.0) }, ink);
    }

    /// Draws another scene, with its top left cell at `corner`.
    pub fn place(&mut self, corner: Point, scene: Self) {
        for (mut shape, ink) in scene.shapes {
            shape.for_each_point(|point| *point = point.moved(corner));
            self.add(shape, ink);
        }
        self.width = self.width.max(corner.x + scene.width);
    }

    /// Moves the shapes up and left as far as they go, and tells by how much.
    pub fn trim(&mut self) -> Point {
        let mut blank = at(self.width, self.height);
        for (shape, _) in &mut self.shapes {
            shape.for_each_point(|point| blank = at(blank.x.min(point.x), blank.y.min(point.y)));
        }
        for (shape, _) in &mut self.shapes {
            shape.for_each_point(|point| *point = at(point.x - blank.x, point.y - blank.y));
        }
        (self.width, self.height) = (self.width - blank.x, self.height - blank.y);
        blank
    }

    fn add(&mut self, mut shape: Shape, ink: Ink) {
        let (width, height) = match shape {
            Shape::Text { area, .. } | Shape::Tile(area) | Shape::Vertex(area) => {
                (area.width, area.height)
            }
            Shape::Bar { length, .. } => (length.ceil() as usize, 1),
            Shape::Line { .. } | Shape::Branch { .. } | Shape::Edge(_) => (1, 1),
        };
        shape.for_each_point(|point| {
            self.width = self.width.max(point.x + width);
            self.height = self.height.max(point.y + height);
        });
        self.shapes.push((shape, ink));
    }
}

fn text_shape(area: Area, text: &str, align: Align, backing: Backing) -> Shape {
    let area = Area { width: area.width.max(width(text)), ..area };
    Shape::Text { area, text: printable(text), align, backing }
}

impl Shape {
    /// Visits the points that fix where the shape is.
    fn for_each_point(&mut self, mut visit: impl FnMut(&mut Point)) {
        match self {
            Self::Text { area, .. } | Self::Tile(area) | Self::Vertex(area) => {
                visit(&mut area.corner)
            }
            Self::Edge(edge) => {
                let ends = edge.ends.iter_mut().map(|end| &mut end.corner);
                let weight = edge.weight.iter_mut().map(|(start, _)| start);
                edge.route.iter_mut().chain(ends).chain(weight).for_each(visit);
            }
            Self::Line { points, .. } => points.iter_mut().for_each(visit),
            Self::Branch { parent, child } => [parent, child].into_iter().for_each(visit),
            Self::Bar { start, .. } => visit(start),
        }
    }
}
