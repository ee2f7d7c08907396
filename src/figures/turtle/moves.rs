//! What a turtle does, with the time that each step takes on a screen.

use super::drawing::{MarkId, TurtleId};
use super::live::{self, Step};
use super::screen;
use super::screen::Screen;
use crate::draw::canvas::{Align, Colour, Font, Point, Shape, Style, Text, point};
use crate::figures::arguments::checked;
use crate::runtime::{Result, Vm};

/// Changes the drawing, which counts toward the memory limit.
pub fn edit<T>(vm: &mut Vm, change: impl FnOnce(&mut Screen) -> T) -> Result<T> {
    let screen = screen(vm);
    let before = screen.drawing.bytes();
    let result = change(screen);
    let added = screen.drawing.bytes().saturating_sub(before);
    live::note_change(vm);
    // The bytes are mostly those of copies yet to be made: they need room, but no collection.
    vm.reserve(added / 4, 1).and_then(|()| vm.tick()).map(|()| result)
}

/// The same, as a step of its own that takes no time.
pub fn apply<T>(vm: &mut Vm, change: impl FnOnce(&mut Screen) -> T) -> Result<T> {
    let result = edit(vm, change)?;
    live::animate(vm, Step::INSTANT, |_, _| {}).map(|()| result)
}

pub fn remember(vm: &mut Vm, id: TurtleId) {
    let (turtle, drawing) = screen(vm).actor(id);
    turtle.remember(drawing);
}

pub fn advance(vm: &mut Vm, id: TurtleId, distance: f64) -> Result<()> {
    let pose = screen(vm).turtle(id).pose;
    go(vm, id, pose.position + pose.heading * distance, [false; 2])
}

pub fn go(vm: &mut Vm, id: TurtleId, end: Point, is_whole: [bool; 2]) -> Result<()> {
    checked(end.x).and(checked(end.y))?;
    let scale = screen(vm).scale;
    let turtle = screen(vm).turtle(id);
    let (start, speed, stroke) = (turtle.pose.position, turtle.pen.speed, turtle.pen.stroke());
    let (from, to) = (scale.locate(start), scale.locate(end));
    if turtle.trail.is_some() {
        vm.reserve(1, size_of::<Point>())?;
    }
    edit(vm, |screen| {
        let (turtle, drawing) = screen.actor(id);
        (turtle.pose.position, turtle.pose.is_whole) = (end, is_whole);
        turtle.trail.iter_mut().for_each(|trail| trail.push(end));
        turtle.filling.into_iter().for_each(|polygon| drawing.add_corner(polygon, to));
        stroke.into_iter().for_each(|stroke| drawing.add_segment(id, from, to, stroke));
    })?;
    let draws = stroke.is_some();
    let delays = match speed {
        0.0 if draws => 0.25,
        0.0 => 1.0,
        _ => 1.0 + (to - from).length() / (3.0 * speed * 1.1_f64.powf(speed)),
    };
    live::animate(vm, Step { delays, draws }, |screen, share| {
        let (turtle, drawing) = screen.actor(id);
        turtle.pose.position = if share < 1.0 { start.towards(end, share) } else { end };
        if draws {
            drawing.stretch_segment(scale.locate(turtle.pose.position));
        }
    })
}

/// Anticlockwise.
pub fn turn(vm: &mut Vm, id: TurtleId, degrees: f64) -> Result<()> {
    let turtle = screen(vm).turtle(id);
    let (start, speed) = (turtle.pose.heading, turtle.pen.speed);
    let place = |screen: &mut Screen, share: f64| {
        screen.actor(id).0.pose.heading = start.turned(degrees * share);
    };
    edit(vm, |screen| place(screen, 1.0))?;
    let delays = if speed == 0.0 { 0.0 } else { degrees.abs().min(720.0) / (3.0 * speed) };
    live::animate(vm, Step { delays, draws: false }, place)
}

/// Equal chords, with a turn of `bend` degrees between two, and half of one at each end.
pub fn arc(vm: &mut Vm, id: TurtleId, chord: f64, bend: [f64; 2], chords: i64) -> Result<()> {
    let [whole, half] = bend;
    turn(vm, id, half)?;
    for _ in 0..chords {
        advance(vm, id, chord)?;
        turn(vm, id, whole)?;
    }
    turn(vm, id, -half)
}

impl Screen {
    fn pixel(&self, id: TurtleId) -> Point {
        self.scale.locate(self.turtle(id).pose.position)
    }

    /// The polygon takes its place now, under the lines that will bound it.
    pub fn begin_fill(&mut self, id: TurtleId) {
        let points = vec![self.pixel(id)];
        let (turtle, drawing) = self.actor(id);
        turtle.remember(drawing);
        turtle.filling =
            Some(drawing.add(id, [Shape::Polygon { points, style: Style::default() }]));
    }

    pub fn end_fill(&mut self, id: TurtleId) {
        let (turtle, drawing) = self.actor(id);
        let Some(polygon) = turtle.filling else { return };
        if drawing.fill(polygon, turtle.pen.looks.fill) {
            turtle.remember(drawing);
        }
        turtle.filling = None;
    }

    pub fn dot(&mut self, id: TurtleId, diameter: f64, fill: Option<Colour>) {
        let (centre, radius) = (self.pixel(id), diameter.max(1.0) / 2.0);
        let (turtle, drawing) = self.actor(id);
        turtle.remember(drawing);
        drawing.add(id, [Shape::Disc { centre, radius, style: Style { fill, outline: None } }]);
    }

    pub fn stamp(&mut self, id: TurtleId) -> MarkId {
        let scale = self.scale;
        let (turtle, drawing) = self.actor(id);
        turtle.remember(drawing);
        drawing.add(id, turtle.sprite(scale))
    }

    /// The lines stand on the turtle's place. Gives the position of their right end.
    pub fn write(&mut self, id: TurtleId, text: &str, align: Align, font: Font) -> Point {
        let foot = self.pixel(id);
        let width = text.split('\n').map(|line| font.width(line)).fold(0.0, f64::max);
        let end = self.scale.position(foot + point(width * (1.0 - align.share()), 0.0));
        // Several lines are all flush left, in a block that is aligned as a whole.
        let (shift, align) =
            if text.contains('\n') { (width * align.share(), Align::Left) } else { (0.0, align) };
        let (turtle, drawing) = self.actor(id);
        turtle.remember(drawing);
        let colour = turtle.pen.looks.ink.unwrap_or(Colour::CLEAR);
        let lines = text.rsplit('\n').enumerate().filter(|(_, line)| !line.trim().is_empty());
        let shapes = lines.map(|(row, line)| {
            let anchor = foot - point(shift, font.descent() + row as f64 * font.line_height());
            Shape::Text(Text { content: line.to_owned(), anchor, align, angle: 0.0, font, colour })
        });
        drawing.add(id, shapes);
        end
    }
}
