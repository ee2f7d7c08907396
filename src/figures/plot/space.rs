//! Plots in three dimensions: a box seen in perspective, with a grid on its far sides.

use super::axes::Axes;
use super::label::Level;
use super::marks::Mark;
use super::record::{PT, Read};
use super::scale::{Scale, View};
use crate::draw::canvas::{Align, Colour, Pattern, Point, Rect, Shape, Stroke, Style, point};
use crate::runtime::{Result, Value, Vm};

/// The sides of the box, and how far the eye is from its centre.
const SIDES: [f64; 3] = [1.19, 1.19, 0.893];
const DISTANCE: f64 = 10.0;
/// The part of the projection that fills the axes.
const FIELD: Scale = Scale { start: -0.095, end: 0.09, base: None };
/// The box is a little larger than the limits.
const SLACK: f64 = 25.0 / 24.0;

/// Its angles, in degrees.
#[derive(Clone, Copy)]
pub struct Eye {
    elevation: f64,
    azimuth: f64,
}

/// For each axis, from 0 at one side of the box to 1 at the other.
type Spot = [f64; 3];
type Layer = (f64, Option<Rect>, Vec<Shape>);

impl Read for Eye {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        Read::read(vm, value).map(|[elevation, azimuth]: [f64; 2]| Self { elevation, azimuth })
    }
}

impl Eye {
    /// With its distance.
    fn project(self, spot: Spot) -> (Point, f64) {
        let [x, y, z] = [0, 1, 2].map(|axis| (spot[axis] - 0.5) * SIDES[axis]);
        let ground = point(x, y).turned(-self.azimuth);
        let Point { x: near, y: up } = point(ground.x, z).turned(-self.elevation);
        (point(ground.y, up) * (1.0 / (DISTANCE - near)), DISTANCE - near)
    }

    /// The marks from the farthest to the nearest, over the box.
    pub fn layers(self, plot: &Axes, area: Rect, all: &[Axes]) -> Vec<Layer> {
        let view = View { area, scales: [FIELD; 2] };
        let scales = [0, 1, 2].map(|axis| match plot.axes[axis].limits {
            Some(_) => plot.scale(axis, all),
            None => plot.scale(axis, all).stretched(SLACK),
        });
        let layer = |mark: &Mark| {
            let heights = mark.heights.iter().copied().chain(std::iter::repeat(0.0));
            let spots = mark.points.iter().zip(heights).map(|(it, z)| {
                self.project([0, 1, 2].map(|axis| scales[axis].share([it.x, it.y, z][axis])))
            });
            let (points, depths): (Vec<_>, Vec<_>) = spots.unzip();
            let depth = depths.iter().sum::<f64>() / depths.len().max(1) as f64;
            (-depth, None, mark.shapes_at(&points, &view))
        };
        let walls =
            plot.is_framed.then(|| (f64::NEG_INFINITY, None, self.walls(plot, &view, scales)));
        walls.into_iter().chain(plot.marks.iter().map(layer)).collect()
    }

    fn walls(self, plot: &Axes, view: &View, scales: [Scale; 3]) -> Vec<Shape> {
        let locate = |spot: Spot| view.locate(self.project(spot).0);
        let with = |mut spot: Spot, axis: usize, share: f64| {
            spot[axis] = share;
            spot
        };
        let depth = |axis, side| self.project(with([0.5; 3], axis, side)).1;
        // The corner where the three far sides meet.
        let far = [0, 1, 2].map(|axis| f64::from(depth(axis, 1.0) > depth(axis, 0.0)));
        let flipped = |spot: Spot, axis: usize| with(spot, axis, 1.0 - spot[axis]);
        let stroke = |colour| Stroke { colour, width: 0.8 * PT, pattern: Pattern::Round };
        let mut shapes = Vec::new();
        for (axis, grey) in [248, 242, 245].into_iter().enumerate() {
            let (a, b) = ((axis + 1) % 3, (axis + 2) % 3);
            let corners = [far, flipped(far, a), flipped(flipped(far, a), b), flipped(far, b)];
            let style = Style::filled(Colour::rgb(grey, grey, grey));
            shapes.push(Shape::Polygon { points: corners.map(locate).into(), style });
        }
        // Of the two upright edges that are seen at the sides, the numbers go on the right one.
        let right = usize::from(locate(flipped(far, 1)).x > locate(flipped(far, 0)).x);
        for (index, outwards) in [1, 0, right].into_iter().enumerate() {
            let (axis, edge) = (&plot.axes[index], flipped(far, outwards));
            let points = [0.0, 1.0].map(|end| locate(with(edge, index, end))).into();
            shapes.push(Shape::Line { points, stroke: stroke(Colour::BLACK) });
            let middle = locate(with(edge, index, 0.5));
            let away = middle - locate([0.5; 3]);
            let away = away * (PT / away.length().max(1e-9));
            let ticks = axis.ticks(scales[index], view.area.width(), 3.0);
            for tick in &ticks.major {
                let share = scales[index].share(tick.value);
                let (back, foot) = (with(far, index, share), with(edge, index, share));
                let points = [foot, back, flipped(back, 3 - index - outwards)].map(locate).into();
                shapes.extend(axis.grid[0].map(|stroke| Shape::Line { points, stroke }));
                let tip = with(foot, outwards, 0.5 + (foot[outwards] - 0.5) * 1.04);
                shapes.push(Shape::Line {
                    points: [foot, tip].map(locate).into(),
                    stroke: stroke(Colour::BLACK),
                });
                if let Some(mut number) = axis.numbers.as_ref().map(|it| it.saying(&tick.text)) {
                    (number.align, number.level) = (Align::Centre, Level::Middle);
                    number.draw(locate(tip) + away * 14.0, &mut shapes);
                }
            }
            let mut title = axis.title.saying(format!("{} {}", axis.title.text, ticks.note).trim());
            (title.align, title.level, title.angle) =
                (Align::Centre, Level::Middle, if index == 2 { 90.0 } else { 0.0 });
            title.draw(middle + away * 36.0, &mut shapes);
        }
        shapes
    }
}
