//! One turtle: where it is, its pen, its looks, and what it could undo.

use std::collections::VecDeque;
use std::rc::Rc;

use super::drawing::{Drawing, Length, MarkId, TurtleId};
use crate::draw::canvas::{Colour, Pattern, Point, Shape, Stroke, Style, point};
use crate::runtime::{Tracer, Value};

/// In the program's coordinates, where `y` goes up.
#[derive(Clone, Copy, Default)]
pub struct Pose {
    pub position: Point,
    /// For each coordinate, whether it was given as an integer, which it then stays.
    pub is_whole: [bool; 2],
    /// Of length 1. It is turned rather than recomputed, to have CPython's rounding errors.
    pub heading: Point,
}

#[derive(Clone, Copy, Default)]
pub struct Pen {
    /// What Python knows of it, which `undo` gives back.
    pub settings: Value,
    pub width: f64,
    pub is_down: bool,
    /// From 1 to 10, or 0 for no animation.
    pub speed: f64,
    pub looks: Looks,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct Looks {
    pub is_shown: bool,
    pub ink: Option<Colour>,
    pub fill: Option<Colour>,
    /// A matrix, by rows, for the points of the shape.
    pub transform: [f64; 4],
    pub outline: f64,
}

/// A polygon of a turtle's shape, which points up.
pub struct Part {
    pub points: Vec<Point>,
    /// Its fill and its outline, if they are not the pen's.
    pub colours: Option<[Option<Colour>; 2]>,
}

#[derive(Clone)]
struct Memory {
    pose: Pose,
    pen: Pen,
    filling: Option<MarkId>,
    latest_mark: MarkId,
    lengths: [Option<Length>; 2],
}

#[derive(Clone)]
pub struct Turtle {
    pub id: TurtleId,
    /// It leaves with the window, and comes back if it is used again.
    pub is_present: bool,
    pub pose: Pose,
    pub pen: Pen,
    pub parts: Rc<[Part]>,
    /// The polygon that waits for its colour.
    pub filling: Option<MarkId>,
    /// The positions since `begin_poly`.
    pub trail: Option<Vec<Point>>,
    past: VecDeque<Memory>,
    /// How much of the past is kept.
    patience: usize,
}

/// Pixels to a unit of the program, across and upwards.
#[derive(Clone, Copy)]
pub struct Scale(pub Point);

impl Scale {
    pub fn locate(self, position: Point) -> Point {
        point(position.x * self.0.x, -position.y * self.0.y)
    }

    pub fn position(self, pixel: Point) -> Point {
        point(pixel.x / self.0.x, -pixel.y / self.0.y)
    }
}

impl Pen {
    pub fn stroke(&self) -> Option<Stroke> {
        self.looks.ink.filter(|_| self.is_down).map(|colour| stroke(colour, self.width))
    }
}

fn stroke(colour: Colour, width: f64) -> Stroke {
    Stroke { colour, width: width.max(1.0), pattern: Pattern::Round }
}

impl Turtle {
    pub fn new(id: TurtleId) -> Self {
        let (pose, pen, parts, past) = Default::default();
        Self {
            id,
            is_present: true,
            pose,
            pen,
            parts,
            filling: None,
            trail: None,
            past,
            patience: 0,
        }
    }

    pub fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.pen.settings);
        self.past.iter().for_each(|memory| tracer.visit(memory.pen.settings));
    }

    pub fn bytes(&self) -> usize {
        let points = self.parts.iter().map(|it| &it.points).chain(&self.trail).map(Vec::len);
        let past = self.past.capacity() * size_of::<Memory>();
        size_of::<Self>() + past + points.sum::<usize>() * size_of::<Point>()
    }

    /// Its shape, where it stands.
    pub fn sprite(&self, scale: Scale) -> impl Iterator<Item = Shape> {
        let Looks { ink, fill, transform: [a, b, c, d], outline, .. } = self.pen.looks;
        let (origin, ahead) = (scale.locate(self.pose.position), scale.locate(self.pose.heading));
        let ahead = ahead * (1.0 / ahead.length());
        let aside = point(-ahead.y, ahead.x);
        let place = move |&Point { x, y }: &Point| {
            origin + aside * (a * x + b * y) + ahead * (c * x + d * y)
        };
        self.parts.iter().map(move |part| {
            let [fill, ink] = part.colours.unwrap_or([fill, ink]);
            let style = Style { fill, outline: ink.map(|colour| stroke(colour, outline)) };
            Shape::Polygon { points: part.points.iter().map(place).collect(), style }
        })
    }

    /// To be called before each step that `undo` takes back.
    pub fn remember(&mut self, drawing: &Drawing) {
        let (pose, pen, filling) = (self.pose, self.pen, self.filling);
        let lengths = [drawing.length(None), filling.and_then(|id| drawing.length(Some(id)))];
        self.past.push_back(Memory { pose, pen, filling, latest_mark: drawing.latest(), lengths });
        if self.past.len() > self.patience {
            self.past.pop_front();
        }
    }

    pub fn undo(&mut self, drawing: &mut Drawing) {
        let Some(memory) = self.past.pop_back() else { return };
        (self.pose, self.pen, self.filling) = (memory.pose, memory.pen, memory.filling);
        drawing.erase_after(self.id, memory.latest_mark);
        if let Some(polygon) = self.filling {
            drawing.fill(polygon, None);
        }
        memory.lengths.into_iter().flatten().for_each(|it| drawing.shorten(self.id, it));
    }

    pub fn remembered(&self) -> usize {
        self.past.len()
    }

    /// From now on, it remembers so many steps.
    pub fn forget(&mut self, patience: Option<usize>) {
        (self.past, self.patience) = (VecDeque::new(), patience.unwrap_or(self.patience));
    }
}
