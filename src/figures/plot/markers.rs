//! The signs that mark the points of a plot.

use super::record::{Length, Read, Record};
use crate::draw::canvas::{Colour, Pattern, Point, Rect, Shape, Stroke, Style, point};
use crate::runtime::{Error, Result, Value, Vm};

/// Each list is gone through again and again, one item for each point.
pub struct Markers {
    sign: Sign,
    sizes: Vec<Length>,
    faces: Vec<Colour>,
    edges: Vec<Colour>,
    edge_width: f64,
}

/// About one unit wide, around the origin.
enum Sign {
    Disc(f64),
    Polygon(Vec<Point>),
    /// Lines from the origin.
    Rays(Vec<Point>),
}

impl Sign {
    fn named(name: &str) -> Option<Self> {
        // The first corner points up, unless it is turned.
        let star = |count: u8, radii: &[f64], turn: f64| {
            let corner = |index: u8| {
                let radius = radii[usize::from(index) % radii.len()];
                point(0.0, -radius).turned(turn + 360.0 * f64::from(index) / f64::from(count))
            };
            (0..count).map(corner).collect::<Vec<_>>()
        };
        let triangle =
            |turn| [point(0.0, -0.5), point(0.5, 0.5), point(-0.5, 0.5)].map(|it| it.turned(turn));
        let cross = |turn: f64| {
            let arm = [point(-1.0, -1.0), point(-1.0, -3.0), point(1.0, -3.0)];
            let arms = [0.0, 90.0, 180.0, 270.0]
                .map(|side| arm.map(|it| it.turned(turn + side) * (1.0 / 6.0)));
            arms.concat()
        };
        let diagonal = 0.5_f64.sqrt();
        Some(match name {
            "o" => Self::Disc(0.5),
            "." => Self::Disc(0.25),
            "^" => Self::Polygon(triangle(0.0).into()),
            ">" => Self::Polygon(triangle(90.0).into()),
            "v" => Self::Polygon(triangle(180.0).into()),
            "<" => Self::Polygon(triangle(270.0).into()),
            "s" | "," => Self::Polygon(Rect::centred(Point::default(), 1.0, 1.0).corners().into()),
            "D" => Self::Polygon(star(4, &[diagonal], 0.0)),
            "d" => Self::Polygon(star(4, &[diagonal, 0.6 * diagonal], 0.0)),
            "p" => Self::Polygon(star(5, &[0.5], 0.0)),
            "h" => Self::Polygon(star(6, &[0.5], 0.0)),
            "H" => Self::Polygon(star(6, &[0.5], 30.0)),
            "8" => Self::Polygon(star(8, &[0.5], 22.5)),
            "*" => Self::Polygon(star(10, &[0.5, 0.191], 0.0)),
            "P" => Self::Polygon(cross(0.0)),
            "X" => Self::Polygon(cross(45.0)),
            "+" => Self::Rays(star(4, &[0.5], 0.0)),
            "x" => Self::Rays(star(4, &[diagonal], 45.0)),
            "|" => Self::Rays(star(2, &[0.5], 0.0)),
            "_" => Self::Rays(star(2, &[0.5], 90.0)),
            "1" => Self::Rays(star(3, &[0.5], 180.0)),
            "2" => Self::Rays(star(3, &[0.5], 0.0)),
            "3" => Self::Rays(star(3, &[0.5], 270.0)),
            "4" => Self::Rays(star(3, &[0.5], 90.0)),
            _ => return None,
        })
    }
}

impl Read for Markers {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        let mut it = Record::of(vm, value)?;
        let name: String = it.get("marker")?;
        Ok(Self {
            sign: Sign::named(&name)
                .ok_or_else(|| Error::unsupported(&format!("le marqueur {name}")))?,
            sizes: it.get("sizes")?,
            faces: it.get("faces")?,
            edges: it.get("edges")?,
            edge_width: it.length("edge_width")?,
        })
    }
}

impl Markers {
    /// The sign of the point of this rank.
    pub fn shape(&self, rank: usize, centre: Point) -> Option<Shape> {
        fn nth<T: Copy>(items: &[T], rank: usize) -> Option<T> {
            items.get(rank.checked_rem(items.len())?).copied()
        }
        let Length(size) = nth(&self.sizes, rank)?;
        let [fill, edge] = [&self.faces, &self.edges].map(|it| nth(it, rank).filter(|it| it.a > 0));
        let stroke = |colour| Stroke { colour, width: self.edge_width, pattern: Pattern::Round };
        let style = Style { fill, outline: edge.filter(|_| self.edge_width > 0.0).map(stroke) };
        let place = |corner: &Point| centre + *corner * size;
        Some(match &self.sign {
            Sign::Disc(radius) => Shape::Disc { centre, radius: radius * size, style },
            Sign::Polygon(corners) => {
                Shape::Polygon { points: corners.iter().map(place).collect(), style }
            }
            Sign::Rays(ends) => {
                let points = ends.iter().flat_map(|end| [centre, place(end)]).collect();
                Shape::Polygon {
                    points,
                    style: Style { fill: None, outline: Some(stroke(edge.or(fill)?)) },
                }
            }
        })
    }
}
