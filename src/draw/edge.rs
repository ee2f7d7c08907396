//! An edge of a graph. A terminal follows rows and columns; other screens go straight.

use super::grid::{Area, COLUMN, Point, ROW};
use super::text::width;

/// Half the height of a vertex, in pixels.
pub(super) const VERTEX_RADIUS: f64 = 18.0;

/// A column and a row, with their fractions.
type Spot = (f64, f64);

#[derive(Clone, Debug)]
pub struct Edge {
    /// The two vertices.
    pub ends: [Area; 2],
    /// Whether there is an arrowhead at each end.
    pub heads: [bool; 2],
    /// Its corners in a terminal.
    pub route: Vec<Point>,
    /// Where a terminal writes the weight, and that weight.
    pub weight: Option<(Point, String)>,
    /// Elsewhere, how many pixels its middle swerves by, to avoid a vertex or the opposite edge.
    pub bow: f64,
    /// And how far along it the weight is, from 0 to 1.
    pub weight_share: f64,
}

impl Edge {
    /// Lines, each with whether it ends in an arrowhead.
    pub(super) fn strokes(&self) -> Vec<(Vec<Spot>, bool)> {
        let (start, end) = (self.exit(0), 1.0 - self.exit(1));
        let pieces = if self.bow == 0.0 { 1 } else { 16 };
        let share = |piece| start + (end - start) * f64::from(piece) / f64::from(pieces);
        let points: Vec<Spot> = (0..=pieces).map(|piece| in_cells(self.at(share(piece)))).collect();
        let back = self.heads[0].then(|| (vec![points[1], points[0]], true));
        back.into_iter().chain([(points, self.heads[1])]).collect()
    }

    /// The weight, and its middle: beside the line.
    pub(super) fn placed_weight(&self) -> Option<(Spot, &str)> {
        let (_, weight) = self.weight.as_ref()?;
        let ((x, y), (across, down)) = (self.at(self.weight_share), self.normal());
        let is_flipped = if self.bow == 0.0 { down > 0.0 } else { self.bow < 0.0 };
        let distance = 3.0 + across.abs() * width(weight) as f64 * COLUMN / 2.0 + down.abs() * 7.0;
        let distance = if is_flipped { -distance } else { distance };
        Some((in_cells((x + across * distance, y + down * distance)), weight))
    }

    /// The share of the edge that a vertex hides, with room for the arrowhead.
    fn exit(&self, end: usize) -> f64 {
        const STEPS: u32 = 400;
        let (vertex, (x, y)) = (self.ends[end], centre(self.ends[end]));
        let flat = (vertex.width - 1) as f64 * COLUMN / 2.0 - VERTEX_RADIUS;
        let reach = VERTEX_RADIUS + if self.heads[end] { COLUMN } else { 0.0 };
        let is_outside = |&share: &f64| {
            let point = self.at(if end == 0 { share } else { 1.0 - share });
            libm::hypot(((point.0 - x).abs() - flat).max(0.0), point.1 - y) >= reach
        };
        (0..STEPS).map(|step| f64::from(step) / f64::from(STEPS)).find(is_outside).unwrap_or(0.0)
    }

    /// In pixels.
    fn at(&self, share: f64) -> (f64, f64) {
        let ([from, to], (across, down)) = (self.ends.map(centre), self.normal());
        let swerve = 4.0 * share * (1.0 - share) * self.bow;
        let between = |from: f64, to: f64| from + (to - from) * share;
        (between(from.0, to.0) + across * swerve, between(from.1, to.1) + down * swerve)
    }

    fn normal(&self) -> (f64, f64) {
        let [from, to] = self.ends.map(centre);
        let length = libm::hypot(to.0 - from.0, to.1 - from.1).max(1.0);
        ((to.1 - from.1) / length, (from.0 - to.0) / length)
    }
}

fn centre(Area { corner, width, .. }: Area) -> (f64, f64) {
    ((corner.x as f64 + (width - 1) as f64 / 2.0) * COLUMN, (corner.y + 1) as f64 * ROW)
}

fn in_cells((x, y): (f64, f64)) -> Spot {
    let rounded = |cells: f64| (cells * 100.0).round() / 100.0;
    (rounded(x / COLUMN), rounded(y / ROW))
}
