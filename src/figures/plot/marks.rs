//! What is drawn inside the axes. Each of matplotlib's artists comes down to some of these.

use std::rc::Rc;

use super::label::Label;
use super::markers::Markers;
use super::record::{Bytes, Datum, PT, Read, Record};
use super::scale::View;
use crate::draw::canvas::{Colour, Point, Raster, Rect, Shape, Stroke, Style, point};
use crate::runtime::{Error, Result, Value, Vm};

pub struct Mark {
    pub kind: Kind,
    pub points: Vec<Point>,
    /// The third coordinates, in space.
    pub heights: Vec<f64>,
    /// For each coordinate, whether it is a share of the axes rather than data.
    pub are_shares: [bool; 2],
    /// For each axis, where its margin must stop: at the foot of a bar, at the edge of an image.
    pub stops: [Vec<f64>; 2],
    /// The greater is drawn over the lesser.
    pub order: f64,
    pub is_clipped: bool,
}

pub enum Kind {
    Curve {
        stroke: Option<Stroke>,
        markers: Option<Markers>,
    },
    Area(Style),
    /// The offset is in pixels, with `y` going up.
    Note {
        label: Label,
        offset: Point,
        pointer: Option<Pointer>,
    },
    Arrows(Arrows),
    /// Its points are the corners of its first and of its last pixel.
    Image(Raster),
}

/// An arrow from a note.
pub struct Pointer {
    target: Point,
    are_shares: [bool; 2],
    stroke: Stroke,
    /// At the note, then at the target.
    heads: [bool; 2],
    /// With it, the arrow is a broad one.
    fill: Option<Colour>,
}

/// One from each point.
pub struct Arrows {
    vectors: Vec<Point>,
    /// Whether the directions, then the lengths, are those of data. Otherwise they are the screen's,
    /// where a length is a share of the width of the axes.
    follow_data: [bool; 2],
    /// As a share of the width of the axes.
    shaft: f64,
    /// Its width and its length, in shafts.
    head: Point,
    colour: Colour,
}

impl Read for Mark {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        let mut it = Record::of(vm, value)?;
        let kind = match &*it.get::<String>("kind")? {
            "curve" => Kind::Curve { stroke: it.get("stroke")?, markers: it.get("markers")? },
            "area" => Kind::Area(it.get("style")?),
            "note" => {
                let offset = it.get::<Point>("offset")? * PT;
                Kind::Note { label: it.get("label")?, offset, pointer: it.get("pointer")? }
            }
            "arrows" => Kind::Arrows(Arrows {
                vectors: points(&mut it, ["us", "vs"])?,
                follow_data: it.get("follow_data")?,
                shaft: it.get("shaft")?,
                head: it.get("head")?,
                colour: it.get("color")?,
            }),
            _ => {
                let ([width, height], Bytes(rgba)) = (it.get("size")?, it.get("rgba")?);
                let empty = || Error::type_error("Invalid shape for image data");
                Kind::Image(Raster::new(width, height, rgba).ok_or_else(empty)?)
            }
        };
        let mark = Self {
            kind,
            points: points(&mut it, ["xs", "ys"])?,
            heights: it.get("zs")?,
            are_shares: it.get("are_shares")?,
            stops: [it.get("x_stops")?, it.get("y_stops")?],
            order: it.get("zorder")?,
            is_clipped: it.get("clip_on")?,
        };
        vm.reserve(mark.bytes(), 1).map(|()| mark)
    }
}

impl Read for Pointer {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        let mut it = Record::of(vm, value)?;
        Ok(Self {
            target: it.get("target")?,
            are_shares: it.get("are_shares")?,
            stroke: it.get("stroke")?,
            heads: it.get("heads")?,
            fill: it.get("fill")?,
        })
    }
}

fn points(record: &mut Record, keys: [&str; 2]) -> Result<Vec<Point>> {
    let (xs, ys): (Vec<Datum>, Vec<Datum>) = (record.get(keys[0])?, record.get(keys[1])?);
    Ok(xs.into_iter().zip(ys).map(|(Datum(x), Datum(y))| point(x, y)).collect())
}

impl Mark {
    /// About what its shapes will take.
    pub fn bytes(&self) -> usize {
        let (each, rest) = match &self.kind {
            Kind::Curve { markers: Some(_), .. } | Kind::Arrows(_) => (8, 0),
            Kind::Note { label, .. } => (8, label.text.len().saturating_mul(64)),
            Kind::Image(raster) => (1, raster.rgba().len().saturating_mul(2)),
            _ => (1, 0),
        };
        self.points.len().saturating_mul(each * Shape::POINT_BYTES).saturating_add(rest)
    }

    /// The coordinates that the limits of an axis must hold.
    pub fn data(&self, axis: usize) -> impl Iterator<Item = f64> {
        let counts =
            !matches!(self.kind, Kind::Note { .. }) && self.are_shares.get(axis) != Some(&true);
        let points = self.points.iter().enumerate().filter(move |(_, it)| counts && it.is_finite());
        points.map(move |(rank, it)| {
            [it.x, it.y, self.heights.get(rank).copied().unwrap_or(0.0)][axis]
        })
    }

    pub fn shapes(&self, axes: &View) -> Vec<Shape> {
        self.shapes_at(&self.points, axes)
    }

    /// With other points for its own.
    pub fn shapes_at(&self, points: &[Point], axes: &View) -> Vec<Shape> {
        let view = axes.with_shares(self.are_shares);
        let locate = |&it: &Point| it.is_finite().then(|| view.locate(it));
        let located = points.iter().map(locate);
        // What is far outside is cut, so that no renderer works on it.
        let reach = view.area.grown(if self.is_clipped { 50.0 } else { 2000.0 });
        let mut shapes = Vec::new();
        match &self.kind {
            Kind::Curve { stroke, markers } => {
                stroke
                    .iter()
                    .for_each(|&stroke| trace(located.clone(), reach, stroke, &mut shapes));
                let seen =
                    located.enumerate().filter(|(_, it)| it.is_some_and(|it| reach.contains(it)));
                shapes.extend(seen.filter_map(|(rank, it)| markers.as_ref()?.shape(rank, it?)));
            }
            Kind::Area(style) => {
                let far = reach.grown(1e5);
                let near = |it: Point| {
                    point(it.x.clamp(far.left, far.right), it.y.clamp(far.top, far.bottom))
                };
                shapes.push(Shape::Polygon {
                    points: located.flatten().map(near).collect(),
                    style: *style,
                });
            }
            Kind::Note { label, offset, pointer } => {
                for anchor in located.flatten().map(|it| it + point(offset.x, -offset.y)) {
                    let bounds = label.draw(anchor, &mut shapes);
                    let from = bounds.unwrap_or(Rect::between(anchor, anchor));
                    pointer.iter().for_each(|pointer| pointer.draw(from, axes, &mut shapes));
                }
            }
            Kind::Arrows(arrows) => shapes.extend(arrows.shapes(points, &view)),
            Kind::Image(raster) => {
                if let [first, last] = Vec::from_iter(located.flatten())[..] {
                    let raster = Rc::new(raster.mirrored(first.x > last.x, first.y > last.y));
                    shapes.push(Shape::Image { raster, area: Rect::between(first, last) });
                }
            }
        }
        shapes
    }
}

/// A line, broken where a point is missing and where it leaves `reach`.
fn trace(
    points: impl Iterator<Item = Option<Point>>,
    reach: Rect,
    stroke: Stroke,
    shapes: &mut Vec<Shape>,
) {
    /// A point that is nearer than this to the one before changes nothing.
    const GRAIN: f64 = 0.05;
    let (mut runs, mut former) = (Vec::<Vec<Point>>::new(), None);
    for point in points {
        let segment = former.zip(point);
        if segment.is_some_and(|(from, to): (Point, Point)| (to - from).length() < GRAIN) {
            continue;
        }
        former = point;
        match (segment.and_then(|(from, to)| reach.cut(from, to)), runs.last_mut()) {
            (Some((from, to)), Some(run)) if run.last() == Some(&from) => run.push(to),
            (Some((from, to)), _) => runs.push(vec![from, to]),
            (None, _) => {}
        }
    }
    shapes.extend(runs.into_iter().map(|points| Shape::Line { points, stroke }));
}

impl Pointer {
    fn draw(&self, note: Rect, view: &View, shapes: &mut Vec<Shape>) {
        const GAP: f64 = 2.0 * PT;
        let target = view.with_shares(self.are_shares).locate(self.target);
        let Some((_, tail)) = note.grown(GAP).cut(note.centre(), target) else { return };
        let length = (target - tail).length();
        if !(GAP..1e5).contains(&length) {
            return;
        }
        let (tip, stroke) = (target.towards(tail, GAP / length), self.stroke);
        if self.fill.is_some() {
            let points = broad_arrow(tail, tip, 4.0 * PT, point(3.0, 3.0));
            return shapes.push(Shape::Polygon {
                points,
                style: Style { fill: self.fill, outline: Some(stroke) },
            });
        }
        shapes.push(Shape::Line { points: vec![tail, tip], stroke });
        for ((end, other), _) in
            [(tail, tip), (tip, tail)].into_iter().zip(self.heads).filter(|it| it.1)
        {
            let barb = (other - end) * (4.5 * PT / length);
            let points = vec![end + barb.turned(26.5), end, end + barb.turned(-26.5)];
            shapes.push(Shape::Line { points, stroke });
        }
    }
}

impl Arrows {
    fn shapes(&self, tails: &[Point], view: &View) -> impl Iterator<Item = Shape> {
        tails.iter().zip(&self.vectors).filter_map(move |(&tail, &vector)| {
            let start = view.locate(tail);
            let ways = [
                point(vector.x, -vector.y) * view.area.width(),
                view.locate(tail + vector) - start,
            ];
            let [direction, extent] = self.follow_data.map(|follows| ways[usize::from(follows)]);
            let tip = start + direction * (extent.length() / direction.length());
            let points = broad_arrow(start, tip, self.shaft * view.area.width(), self.head);
            tip.is_finite().then(|| Shape::Polygon { points, style: Style::filled(self.colour) })
        })
    }
}

/// One that is shorter than its head shrinks as a whole.
fn broad_arrow(tail: Point, tip: Point, shaft: f64, head: Point) -> Vec<Point> {
    let length = (tip - tail).length();
    let shaft = shaft.min(length / head.y);
    let along = (tip - tail) * (shaft / length);
    let (aside, neck) = (along.turned(90.0) * 0.5, tip - along * head.y);
    let side =
        |sign: f64| [tail + aside * sign, neck + aside * sign, neck + aside * (sign * head.x)];
    side(1.0).into_iter().chain([tip]).chain(side(-1.0).into_iter().rev()).collect()
}
