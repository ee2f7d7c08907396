//! The legend, and the search for the place where it hides least.

use super::label::{Label, Level};
use super::marks::{Kind, Mark};
use super::record::{Read, Record};
use super::scale::View;
use crate::draw::canvas::{Align, Colour, Point, Rect, Shape, Style, point};
use crate::runtime::{Result, Value, Vm};

// In ems of its text.
const PADDING: f64 = 0.4;
const ROW_GAP: f64 = 0.5;
const SAMPLE: Point = point(2.0, 0.7);
const SAMPLE_GAP: f64 = 0.8;
const COLUMN_GAP: f64 = 2.0;
const INSET: f64 = 0.5;

pub struct Legend {
    /// With the mark that each stands for.
    labels: Vec<Label>,
    samples: Vec<Mark>,
    title: Label,
    columns: usize,
    /// The places that it may take, as shares of the axes.
    corners: Vec<Point>,
    /// Where the corner goes, if not in the same corner of the axes.
    anchor: Option<Point>,
    inset: f64,
    frame: Style,
    has_shadow: bool,
}

impl Read for Legend {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        let mut it = Record::of(vm, value)?;
        Ok(Self {
            labels: it.get("labels")?,
            samples: it.get("samples")?,
            title: it.get("title")?,
            columns: (it.get::<u32>("ncols")? as usize).max(1),
            corners: it.get("corners")?,
            anchor: it.get("anchor")?,
            inset: if it.get("is_inset")? { INSET } else { 0.0 },
            frame: it.get("frame")?,
            has_shadow: it.get("shadow")?,
        })
    }
}

impl Legend {
    /// `under` is what it should not hide.
    pub fn shapes(&self, view: &View, under: &[Shape]) -> Vec<Shape> {
        let Some(em) = self.labels.first().map(|label| label.font.size) else { return Vec::new() };
        let (mut shapes, size) = self.contents(em);
        let boxes = self.corners.iter().map(|&corner| {
            let inwards = point(1.0 - 2.0 * corner.x, 2.0 * corner.y - 1.0) * (self.inset * em);
            let anchor = view.at_share(self.anchor.unwrap_or(corner)) + inwards;
            let start = anchor - point(size.x * corner.x, size.y * (1.0 - corner.y));
            Rect::between(start, start + size)
        });
        let Some(area) = boxes.min_by_key(|&area| hidden(area, under)) else { return Vec::new() };
        let start = point(area.left, area.top);
        shapes.iter_mut().for_each(|shape| shape.displace(|it| it + start));
        let panel = |shift: f64, style| {
            let points = rounded(area, 0.2 * em).map(|it| it + point(shift, shift)).collect();
            Shape::Polygon { points, style }
        };
        let shadow = self
            .has_shadow
            .then(|| panel(0.2 * em, Style::filled(Colour { a: 110, ..Colour::BLACK })));
        shadow.into_iter().chain([panel(0.0, self.frame)]).chain(shapes).collect()
    }

    /// From the origin, with their size.
    fn contents(&self, em: f64) -> (Vec<Shape>, Point) {
        let title = if self.title.text.is_empty() {
            Point::default()
        } else {
            self.title.size() + point(0.0, ROW_GAP * em)
        };
        let (mut shapes, mut left, mut bottom) = (Vec::new(), PADDING * em, 0.0);
        let entries = Vec::from_iter(self.labels.iter().zip(&self.samples));
        for column in entries.chunks(entries.len().div_ceil(self.columns).max(1)) {
            let (mut top, mut width) = (PADDING * em + title.y, 0.0);
            for (label, sample) in column {
                let size = label.size();
                let middle = top + size.y / 2.0;
                let centre = point(left + SAMPLE.x * em / 2.0, middle - 0.09 * em);
                draw_sample(
                    sample,
                    Rect::centred(centre, SAMPLE.x * em, SAMPLE.y * em),
                    &mut shapes,
                );
                let mut label = (*label).clone();
                (label.align, label.level) = (Align::Left, Level::Middle);
                label.draw(point(left + (SAMPLE.x + SAMPLE_GAP) * em, middle), &mut shapes);
                (top, width) = (top + size.y + ROW_GAP * em, size.x.max(width));
            }
            left += width + (SAMPLE.x + SAMPLE_GAP + COLUMN_GAP) * em;
            bottom = top.max(bottom);
        }
        let width = (left + (PADDING - COLUMN_GAP) * em).max(title.x + 2.0 * PADDING * em);
        self.title.draw(point(width / 2.0, PADDING * em), &mut shapes);
        (shapes, point(width, bottom + (PADDING - ROW_GAP) * em))
    }
}

fn draw_sample(mark: &Mark, area: Rect, shapes: &mut Vec<Shape>) {
    match &mark.kind {
        Kind::Curve { stroke, markers } => {
            let points = [area.left, area.right].map(|x| point(x, area.centre().y)).to_vec();
            shapes.extend(stroke.map(|stroke| Shape::Line { points, stroke }));
            shapes.extend(markers.as_ref().and_then(|markers| markers.shape(0, area.centre())));
        }
        Kind::Area(style) => {
            shapes.push(Shape::Polygon { points: area.corners().into(), style: *style })
        }
        _ => {}
    }
}

/// One for each point in the area, and for each shape that meets it.
fn hidden(area: Rect, shapes: &[Shape]) -> usize {
    let count = |shape: &Shape| match shape {
        Shape::Line { points, .. } => {
            let crosses = points.array_windows().any(|&[from, to]| area.cut(from, to).is_some());
            points.iter().filter(|&&it| area.contains(it)).count() + usize::from(crosses)
        }
        Shape::Image { .. } => 0,
        _ => usize::from(shape.bounds().and_then(|bounds| bounds.within(area)).is_some()),
    };
    shapes.iter().map(count).sum()
}

fn rounded(area: Rect, radius: f64) -> impl Iterator<Item = Point> {
    let centres = area.grown(-radius).corners().into_iter().zip([180.0, 270.0, 0.0, 90.0]);
    centres.flat_map(move |(centre, start)| {
        [0.0, 30.0, 60.0, 90.0].map(|turn| centre + point(radius, 0.0).turned(start + turn))
    })
}
