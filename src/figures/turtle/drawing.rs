//! What the turtles have drawn, in order, and by whom.

use std::ops::Range;

use crate::draw::canvas::{Colour, Point, Shape, Stroke};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TurtleId(pub usize);

/// Grows with time. The shapes of one stamp or of one text share theirs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct MarkId(pub i64);

struct Mark {
    id: MarkId,
    owner: TurtleId,
    shape: Shape,
}

/// A line or a polygon, with the number of points that it had at some time.
#[derive(Clone, Copy)]
pub struct Length(MarkId, usize);

#[derive(Default)]
pub struct Drawing {
    marks: Vec<Mark>,
    latest: MarkId,
    bytes: usize,
}

impl Drawing {
    pub fn shapes(&self) -> impl Iterator<Item = &Shape> {
        self.marks.iter().map(|mark| &mark.shape)
    }

    pub fn len(&self) -> usize {
        self.marks.len()
    }

    pub fn bytes(&self) -> usize {
        self.bytes
    }

    pub fn latest(&self) -> MarkId {
        self.latest
    }

    pub fn add(&mut self, owner: TurtleId, shapes: impl IntoIterator<Item = Shape>) -> MarkId {
        self.latest.0 += 1;
        for shape in shapes {
            self.bytes += shape.bytes();
            self.marks.push(Mark { id: self.latest, owner, shape });
        }
        self.latest
    }

    /// Goes on with the topmost line if it can, so that a fractal is one shape.
    pub fn add_segment(&mut self, turtle: TurtleId, from: Point, to: Point, pen: Stroke) {
        match self.marks.last_mut() {
            Some(Mark { owner, shape: Shape::Line { points, stroke }, .. })
                if *owner == turtle && *stroke == pen && points.last() == Some(&from) =>
            {
                points.push(to);
                self.bytes += Shape::POINT_BYTES;
            }
            _ => _ = self.add(turtle, [Shape::Line { points: vec![from, to], stroke: pen }]),
        }
    }

    /// Moves the end of the latest segment.
    pub fn stretch_segment(&mut self, to: Point) {
        if let Some(Mark { shape: Shape::Line { points, .. }, .. }) = self.marks.last_mut()
            && let Some(end) = points.last_mut()
        {
            *end = to;
        }
    }

    pub fn add_corner(&mut self, polygon: MarkId, corner: Point) {
        if let Some(Shape::Polygon { points, .. }) = self.shape_mut(polygon) {
            points.push(corner);
            self.bytes += Shape::POINT_BYTES;
        }
    }

    /// Says whether the polygon has an inside.
    pub fn fill(&mut self, polygon: MarkId, colour: Option<Colour>) -> bool {
        match self.shape_mut(polygon) {
            Some(Shape::Polygon { points, style }) if points.len() > 2 => {
                style.fill = colour;
                true
            }
            _ => false,
        }
    }

    /// That of a mark, or else of the topmost one.
    pub fn length(&self, mark: Option<MarkId>) -> Option<Length> {
        let mark = match mark {
            Some(id) => self.marks[self.places(id)].first()?,
            None => self.marks.last()?,
        };
        match &mark.shape {
            Shape::Line { points, .. } | Shape::Polygon { points, .. } => {
                Some(Length(mark.id, points.len()))
            }
            _ => None,
        }
    }

    /// Takes back the points that this turtle has added since.
    pub fn shorten(&mut self, turtle: TurtleId, Length(id, length): Length) {
        let places = self.places(id);
        if let [Mark { owner, shape, .. }] = &mut self.marks[places]
            && let Shape::Line { points, .. } | Shape::Polygon { points, .. } = shape
            && *owner == turtle
        {
            self.bytes -= points.len().saturating_sub(length) * Shape::POINT_BYTES;
            points.truncate(length);
        }
    }

    pub fn erase(&mut self, id: MarkId) {
        let places = self.places(id);
        self.bytes -= self.marks.drain(places).map(|mark| mark.shape.bytes()).sum::<usize>();
    }

    /// Erases the marks of a turtle that came after this one.
    pub fn erase_after(&mut self, turtle: TurtleId, id: MarkId) {
        let later = self.places(id).end..;
        let erased = self.marks.extract_if(later, |mark| mark.owner == turtle);
        self.bytes -= erased.map(|mark| mark.shape.bytes()).sum::<usize>();
    }

    pub fn displace(&mut self, to: impl Fn(Point) -> Point) {
        self.marks.iter_mut().for_each(|mark| mark.shape.displace(&to));
    }

    fn places(&self, id: MarkId) -> Range<usize> {
        self.marks.partition_point(|it| it.id < id)..self.marks.partition_point(|it| it.id <= id)
    }

    fn shape_mut(&mut self, id: MarkId) -> Option<&mut Shape> {
        let places = self.places(id);
        self.marks[places].first_mut().map(|mark| &mut mark.shape)
    }
}
