//! Places the vertices on a coarse grid, so that edges are short, cross little and miss the other
//! vertices. The search is simulated annealing in integers from a fixed seed: a graph has the
//! same picture on every machine.

use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

const CROSSING: i32 = 60;
const THROUGH_A_VERTEX: i32 = 200;
const RESTARTS: usize = 4;
const MOST_MOVES: usize = 8_000;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Spot {
    pub x: i32,
    pub y: i32,
}

type Pair = (usize, usize);

pub struct Placement {
    /// One for each vertex.
    pub spots: Vec<Spot>,
    pub cost: i32,
}

impl Placement {
    /// A few good ones.
    pub fn search(vertices: usize, edges: &[Pair], most_across: usize) -> Vec<Self> {
        let across = most_across.min(vertices.isqrt() + 3);
        let down = (2 * vertices).div_ceil(across).max(3);
        let spot = |slot: usize| Spot { x: (slot % across) as i32, y: (slot / across) as i32 };
        let mut random = Xoshiro256PlusPlus::seed_from_u64(0);
        let mut below = |bound: usize| random.next_u32() as usize % bound;
        let attempts = (0..RESTARTS).map(|_| {
            let mut placement = Self { spots: (0..vertices).map(spot).collect(), cost: 0 };
            let moves = (25 * vertices * vertices).min(MOST_MOVES);
            for left in (0..moves).rev() {
                let heat = CROSSING as usize * 2 * left / moves * left / moves;
                let (vertex, target) = (below(vertices), spot(below(across * down)));
                placement.try_move(edges, vertex, target, below(heat + 1) as i32);
            }
            placement.turn(most_across);
            Self { cost: placement.cost(edges, &Vec::from_iter(0..vertices)), ..placement }
        });
        attempts.collect()
    }

    /// Moves a vertex, or swaps two, unless that costs more than `tolerance`.
    fn try_move(&mut self, edges: &[Pair], vertex: usize, target: Spot, tolerance: i32) {
        let origin = self.spots[vertex];
        let other = self.spots.iter().position(|&it| it == target).unwrap_or(vertex);
        let moved = &[vertex, other][..1 + usize::from(other != vertex)];
        let before = self.cost(edges, moved);
        (self.spots[other], self.spots[vertex]) = (origin, target);
        if self.cost(edges, moved) > before + tolerance {
            (self.spots[other], self.spots[vertex]) = (target, origin);
        }
    }

    /// The part of the cost that depends on these vertices.
    fn cost(&self, edges: &[Pair], vertices: &[usize]) -> i32 {
        let concerns = |(from, to): Pair| vertices.contains(&from) || vertices.contains(&to);
        // A screen is short of rows, and a vertex without edges must not stray.
        let mut cost: i32 = vertices.iter().map(|&it| self.spots[it].y).sum();
        for (rank, &edge) in edges.iter().enumerate() {
            let grazed = if concerns(edge) {
                let others = edges.iter().enumerate().filter(|&(i, &it)| i < rank || !concerns(it));
                let crossings = others.filter(|&(_, &other)| self.cross(edge, other)).count();
                cost += self.distance(edge.0, edge.1) + CROSSING * crossings as i32;
                (0..self.spots.len()).filter(|&it| self.grazes(edge, it)).count()
            } else {
                vertices.iter().filter(|&&it| self.grazes(edge, it)).count()
            };
            cost += THROUGH_A_VERTEX * grazed as i32;
        }
        cost
    }

    /// What an edge costs by itself: rows count for more than columns, and a bend for something.
    pub fn distance(&self, from: usize, to: usize) -> i32 {
        let (from, to) = (self.spots[from], self.spots[to]);
        let (across, down) = ((from.x - to.x).abs(), (from.y - to.y).abs());
        5 * across * across + 7 * down * down + if across > 0 && down > 0 { 3 } else { 0 }
    }

    /// Twice the area of a triangle, whose sign tells on which side of the edge the vertex is.
    fn side(&self, (from, to): Pair, vertex: usize) -> i32 {
        let (a, b, c) = (self.spots[from], self.spots[to], self.spots[vertex]);
        (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x)
    }

    fn cross(&self, a: Pair, b: Pair) -> bool {
        self.side(a, b.0) * self.side(a, b.1) < 0 && self.side(b, a.0) * self.side(b, a.1) < 0
    }

    /// Whether an edge passes through a vertex that is not one of its ends, or nearly so.
    fn grazes(&self, edge: Pair, vertex: usize) -> bool {
        let (a, b, c) = (self.spots[edge.0], self.spots[edge.1], self.spots[vertex]);
        let is_between = (c.x - a.x) * (c.x - b.x) + (c.y - a.y) * (c.y - b.y) < 0;
        is_between && 9 * self.side(edge, vertex).pow(2) < (b.x - a.x).pow(2) + (b.y - a.y).pow(2)
    }

    /// Moves it to the top left corner, with its first vertex near there, and lays it flat if it fits.
    fn turn(&mut self, most_across: usize) {
        let axes: [fn(&mut Spot) -> &mut i32; 2] = [|spot| &mut spot.x, |spot| &mut spot.y];
        for axis in axes {
            let values = Vec::from_iter(self.spots.iter_mut().map(|spot| *axis(spot)));
            let (low, high) =
                values.iter().fold((i32::MAX, 0), |(low, high), &it| (low.min(it), high.max(it)));
            let is_mirrored = values.first().is_some_and(|first| 2 * first > low + high);
            for value in self.spots.iter_mut().map(axis) {
                *value = if is_mirrored { high - *value } else { *value - low };
            }
        }
        let (across, down) =
            self.spots.iter().fold((0, 0), |(x, y), it| (it.x.max(x), it.y.max(y)));
        if across < down && (down as usize) < most_across {
            self.spots.iter_mut().for_each(|spot| *spot = Spot { x: spot.y, y: spot.x });
        }
    }

    /// For a screen that draws an edge straight: how much it must swerve, and where its weight goes.
    pub fn course(&self, edges: &[Pair], rank: usize) -> (f64, f64) {
        const ROUND_A_VERTEX: f64 = 34.0;
        const BESIDE_A_TWIN: f64 = 10.0;
        let edge @ (from, to) = edges[rank];
        let twins = edges[..rank].iter().filter(|&&it| it == edge).count();
        let has_twin = edges.contains(&(to, from)) || twins > 0;
        let bow = match (0..self.spots.len()).find(|&it| self.grazes(edge, it)) {
            Some(vertex) if self.side(edge, vertex) < 0 => -ROUND_A_VERTEX,
            Some(_) => ROUND_A_VERTEX,
            None => {
                if has_twin {
                    BESIDE_A_TWIN
                } else {
                    0.0
                }
            }
        };
        let is_crossed = edges.iter().any(|&other| self.cross(edge, other));
        (bow + 2.0 * BESIDE_A_TWIN * twins as f64, if is_crossed { 0.32 } else { 0.5 })
    }
}
