//! Renders a scene as a self-contained SVG file, dark on white so that it prints well.

use svg::node::element::{Element, Polygon, Polyline, Rectangle};
use svg::{Document, Node};

use super::edge::VERTEX_RADIUS;
use super::grid::{Area, COLUMN, Point, ROW};
use super::ink::Ink;
use super::scene::{Align, Backing, Scene, Shape};

const FONT_SIZE: f64 = 15.0;
/// Smaller, to leave a margin on a card that its text fills.
const CARD_FONT_SIZE: f64 = 13.5;
const MARGIN: f64 = 12.0;

type Position = (f64, f64);

impl Scene {
    pub fn to_svg(&self) -> String {
        let width = self.width() as f64 * COLUMN + 2.0 * MARGIN;
        let height = self.height() as f64 * ROW + 2.0 * MARGIN;
        let mut document = Document::new()
            .set("width", width)
            .set("height", height)
            .set("viewBox", (0, 0, width, height))
            .set("font-family", "DejaVu Sans Mono, Menlo, Consolas, monospace")
            .set("font-size", FONT_SIZE)
            .set("xml:space", "preserve")
            .set("stroke-width", 1.4)
            .set("stroke-linejoin", "round")
            .add(rectangle((0.0, 0.0), width, height).set("fill", "#fff"));
        if let Some(description) = &self.description {
            let mut words = Element::new("desc");
            words.append(svg::node::Text::new(super::text::printable(description)));
            document.append(words);
        }
        for (shape, ink) in &self.shapes {
            draw(&mut document, shape, *ink);
        }
        format!("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n{document}\n")
    }
}

impl Ink {
    fn colour(self) -> &'static str {
        match self {
            Self::Plain => "#1f2328",
            Self::Faint => "#656d76",
            Self::Red => "#c01c28",
            Self::Green => "#1a7f37",
            Self::Blue => "#0b5cad",
            Self::Accent => "#b45309",
        }
    }

    fn tint(self) -> &'static str {
        match self {
            Self::Plain | Self::Faint => "#fff",
            Self::Red => "#fdf0f0",
            Self::Green => "#ebf7ee",
            Self::Blue => "#eaf3fc",
            Self::Accent => "#fff4dd",
        }
    }
}

fn draw(document: &mut Document, shape: &Shape, ink: Ink) {
    match *shape {
        Shape::Text { area, ref text, align, backing } => {
            let (x, y) = centre(area.corner);
            let behind = rectangle(
                (x - COLUMN / 2.0 - 2.0, y - 10.5),
                area.width as f64 * COLUMN + 4.0,
                21.0,
            );
            let mut label = label(
                area,
                text,
                if backing == Backing::None { align } else { Align::Centre },
                ink,
            );
            match backing {
                Backing::None => {}
                Backing::Chip => document.append(outlined(behind, ink, 6)),
                Backing::Card => {
                    document.append(outlined(behind, Ink::Faint, 3));
                    label.assign("font-size", CARD_FONT_SIZE);
                }
            }
            document.append(label);
        }
        Shape::Tile(Area { corner, width, height }) => {
            let border =
                rectangle(centre(corner), (width - 1) as f64 * COLUMN, (height - 1) as f64 * ROW);
            document.append(outlined(border, ink, 6));
        }
        Shape::Vertex(Area { corner, width, .. }) => {
            let (x, y) = centre(corner);
            let (corner, width) = ((x, y + ROW - VERTEX_RADIUS), (width - 1) as f64 * COLUMN);
            let border = rectangle(corner, width, 2.0 * VERTEX_RADIUS);
            document.append(outlined(border, ink, VERTEX_RADIUS as u8));
        }
        Shape::Line { ref points, arrow } => {
            line(document, &Vec::from_iter(points.iter().copied().map(centre)), arrow, ink);
        }
        Shape::Edge(ref edge) => {
            for (points, arrow) in edge.strokes() {
                line(document, &Vec::from_iter(points.into_iter().map(position)), arrow, ink);
            }
            if let Some((middle, weight)) = edge.placed_weight() {
                document.append(text_at(position(middle), weight, "middle", Ink::Green));
            }
        }
        Shape::Branch { parent, child } => {
            let ((x1, y1), (x2, y2)) = (centre(parent), centre(child));
            document.append(polyline(&[(x1, y1 + 10.5), (x2, y2 - 10.5)], ink));
        }
        Shape::Bar { start, length } => {
            let (x, y) = centre(start);
            let bar = rectangle(
                (x - COLUMN / 2.0, y - 9.0),
                (length * COLUMN * 10.0).ceil() / 10.0,
                18.0,
            );
            document.append(bar.set("fill", ink.colour()));
        }
    }
}

fn line(document: &mut Document, positions: &[Position], arrow: bool, ink: Ink) {
    document.append(polyline(positions, ink));
    if let (true, &[.., from, to]) = (arrow, positions) {
        document.append(arrowhead(from, to).set("fill", ink.colour()));
    }
}

fn centre(cell: Point) -> Position {
    position((cell.x as f64, cell.y as f64))
}

fn position((column, row): (f64, f64)) -> Position {
    (rounded(MARGIN + (column + 0.5) * COLUMN), rounded(MARGIN + (row + 0.5) * ROW))
}

fn rounded(pixels: f64) -> f64 {
    (pixels * 10.0).round() / 10.0
}

fn rectangle((x, y): Position, width: f64, height: f64) -> Rectangle {
    Rectangle::new().set("x", x).set("y", y).set("width", width).set("height", height)
}

fn outlined(rectangle: Rectangle, ink: Ink, radius: u8) -> Rectangle {
    rectangle.set("rx", u32::from(radius)).set("fill", ink.tint()).set("stroke", ink.colour())
}

/// Anchored by its alignment, so that it stays in place with a font of another width.
fn label(area: Area, text: &str, align: Align, ink: Ink) -> Element {
    let (share, anchor) = [(0.0, "start"), (0.5, "middle"), (1.0, "end")][align as usize];
    let (x, y) = centre(area.corner);
    text_at((x + (share * area.width as f64 - 0.5) * COLUMN, y), text, anchor, ink)
}

fn text_at((x, y): Position, text: &str, anchor: &str, ink: Ink) -> Element {
    // The crate's own `text` element pads its content with line ends, which would count as spaces.
    let mut label = Element::new("text");
    label.append(svg::node::Text::new(text));
    label.assign("x", x);
    label.assign("y", y + FONT_SIZE / 3.0);
    label.assign("text-anchor", anchor);
    label.assign("fill", ink.colour());
    label
}

fn polyline(positions: &[Position], ink: Ink) -> Polyline {
    Polyline::new()
        .set("points", coordinates(positions))
        .set("fill", "none")
        .set("stroke", ink.colour())
}

/// Its tip is one column beyond `to`: on the border of a tile that starts in the next cell.
fn arrowhead(from: Position, (x, y): Position) -> Polygon {
    let length = libm::hypot(x - from.0, y - from.1).max(f64::EPSILON);
    let (dx, dy) = ((x - from.0) / length, (y - from.1) / length);
    let corners = [
        (x + dx * COLUMN, y + dy * COLUMN),
        (x - 4.0 * dy, y + 4.0 * dx),
        (x + 4.0 * dy, y - 4.0 * dx),
    ];
    Polygon::new().set("points", coordinates(&corners.map(|(x, y)| (rounded(x), rounded(y)))))
}

fn coordinates(positions: &[Position]) -> String {
    positions.iter().map(|(x, y)| format!("{x},{y}")).collect::<Vec<_>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::super::at;
    use super::*;

    #[test]
    fn text_cannot_become_markup() {
        let mut scene = Scene::new();
        scene.chip(at(0, 0), 3, "</text><a>&\0", Ink::Blue);
        let svg = scene.to_svg();
        assert!(svg.contains(">&lt;/text&gt;&lt;a&gt;&amp;\u{fffd}</text>"), "{svg}");
        assert_eq!(svg.matches("</text>").count(), 1);
    }
}
