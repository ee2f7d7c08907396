//! Finds a way for lines among the shapes of a scene.
//!
//! Two lines never share a cell, except to cross at a right angle or, if they go to the same
//! place, to merge. So `┼` is always a crossing, and `┬` always a junction.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::direction::Direction;
use super::grid::{Area, Point, at};
use super::scene::{Scene, Shape};

/// What a step costs along a row, then along a column: a cell is twice as high as it is wide.
const STEP: [u32; 2] = [2, 4];
const BEND: u32 = 8;
const CROSSING: u32 = 24;

/// Where a line may start or end, which way it then heads, and what choosing it costs.
#[derive(Clone, Copy)]
pub struct Door {
    pub cell: Point,
    pub heading: Direction,
    pub toll: u32,
    /// The line touches the shape there, rather than stopping one cell short for an arrowhead.
    pub is_on_a_border: bool,
}

impl Area {
    /// The cells of its sides, heading out. The middle of a side costs least.
    pub fn exits(self) -> Vec<Door> {
        let inner = |start: usize, length: usize| {
            let margin = usize::from(length > 2);
            let toll = move |rank: usize| 2 * (2 * rank + 1).abs_diff(length) as u32;
            (margin..length - margin).map(move |rank| (start + rank, toll(rank)))
        };
        let Point { x, y } = self.corner;
        let across = inner(x, self.width).flat_map(|(x, toll)| {
            [(at(x, y), Direction::Up, toll), (at(x, self.bottom() - 1), Direction::Down, toll)]
        });
        let down = inner(y, self.height).flat_map(|(y, toll)| {
            [(at(x, y), Direction::Left, toll), (at(self.right() - 1, y), Direction::Right, toll)]
        });
        let door = |(cell, heading, toll)| Door { cell, heading, toll, is_on_a_border: true };
        across.chain(down).map(door).collect()
    }

    /// The cells from which an arrowhead points at it.
    pub fn entrances(self) -> Vec<Door> {
        self.exits().into_iter().filter_map(Door::outside).map(Door::reversed).collect()
    }
}

impl Door {
    /// One cell further out than an exit.
    pub fn outside(self) -> Option<Self> {
        Some(Self { cell: self.heading.next(self.cell)?, is_on_a_border: false, ..self })
    }

    pub fn reversed(self) -> Self {
        Self { heading: self.heading.opposite(), ..self }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Cell {
    Free,
    Wall,
    /// A straight piece of a line, which may be crossed or joined.
    Wire {
        is_vertical: bool,
        bundle: Option<u64>,
    },
}

pub struct Maze {
    width: usize,
    cells: Vec<Cell>,
    tolls: Vec<u32>,
}

pub struct Route {
    /// Each cell, in order.
    pub cells: Vec<Point>,
    /// The door at which it ends, unless it merges into another line.
    pub end: Option<Door>,
    pub cost: u32,
}

impl Route {
    pub fn corners(&self) -> Vec<Point> {
        let turns = |cells: &&[Point]| cells[0].x != cells[2].x && cells[0].y != cells[2].y;
        let inner = self.cells.windows(3).filter(turns).map(|cells| &cells[1]);
        self.cells.first().into_iter().chain(inner).chain(self.cells.last()).copied().collect()
    }
}

impl Maze {
    pub fn around(scene: &Scene, width: usize, height: usize) -> Self {
        let size = width * height;
        let mut maze = Self { width, cells: vec![Cell::Free; size], tolls: vec![0; size] };
        let between = |a: Point, b: Point| {
            at(a.x.min(b.x), a.y.min(b.y)).sized(a.x.abs_diff(b.x) + 1, a.y.abs_diff(b.y) + 1)
        };
        for (shape, _) in &scene.shapes {
            match shape {
                Shape::Text { area, .. } | Shape::Tile(area) | Shape::Vertex(area) => {
                    maze.wall(*area)
                }
                Shape::Line { points, .. } => {
                    points.windows(2).for_each(|pair| maze.wall(between(pair[0], pair[1])));
                }
                Shape::Branch { parent, child } => maze.wall(between(*parent, *child)),
                Shape::Bar { .. } | Shape::Edge(_) => {}
            }
        }
        maze
    }

    fn rank(&self, Point { x, y }: Point) -> Option<usize> {
        Some(y * self.width + x).filter(|&rank| x < self.width && rank < self.cells.len())
    }

    fn ranks(&self, area: Area) -> Vec<usize> {
        let row = |y| (area.corner.x..area.right()).map(move |x| at(x, y));
        (area.corner.y..area.bottom()).flat_map(row).filter_map(|cell| self.rank(cell)).collect()
    }

    pub fn wall(&mut self, area: Area) {
        self.ranks(area).into_iter().for_each(|rank| self.cells[rank] = Cell::Wall);
    }

    /// Lines will keep out of this area, and of the columns beside it, when they can.
    pub fn shun(&mut self, area: Area) {
        let corner = at(area.corner.x.saturating_sub(1), area.corner.y);
        let wider = corner.sized(area.right() + 1 - corner.x, area.height);
        self.ranks(wider).into_iter().for_each(|rank| self.tolls[rank] += 3);
    }

    pub fn is_free(&self, cell: Point) -> bool {
        self.rank(cell).is_some_and(|rank| self.cells[rank] == Cell::Free)
    }

    /// Whether one line goes straight through the cell, and no other.
    pub fn is_wire(&self, cell: Point) -> bool {
        self.rank(cell).is_some_and(|rank| matches!(self.cells[rank], Cell::Wire { .. }))
    }

    /// Takes the cheapest way from a start to an end, or to an earlier line of the same `bundle`.
    pub fn lay(&mut self, starts: &[Door], ends: &[Door], bundle: Option<u64>) -> Option<Route> {
        let route = self.search(starts, ends, bundle)?;
        for (i, &cell) in route.cells.iter().enumerate() {
            let rank = self.rank(cell)?;
            let around =
                i.checked_sub(1).map(|before| route.cells[before]).zip(route.cells.get(i + 1));
            self.cells[rank] = match (self.cells[rank], around) {
                (Cell::Free, Some((before, after)))
                    if before.x == after.x || before.y == after.y =>
                {
                    Cell::Wire { is_vertical: before.x == after.x, bundle }
                }
                _ => Cell::Wall,
            };
            // Two lines down neighbouring columns are hard to follow.
            if matches!(self.cells[rank], Cell::Wire { is_vertical: true, .. }) {
                self.shun(cell.sized(1, 1));
            }
        }
        Some(route)
    }

    /// Dijkstra's search, where a state is a cell and the heading on entering it.
    fn search(&self, starts: &[Door], ends: &[Door], bundle: Option<u64>) -> Option<Route> {
        let state = |cell, heading: Direction| Some(4 * self.rank(cell)? + heading as usize);
        let cell_of = |state: usize| at(state / 4 % self.width, state / 4 / self.width);
        let mut costs = vec![u32::MAX; 4 * self.cells.len()];
        let mut origins: Vec<Option<usize>> = vec![None; costs.len()];
        let mut waiting = BinaryHeap::new();
        let is_open = |door: &&Door| door.is_on_a_border || self.is_free(door.cell);
        let located = |door: &Door| Some((state(door.cell, door.heading)?, *door));
        let ends: FxHashMap<usize, Door> =
            ends.iter().filter(is_open).filter_map(located).collect();
        for (start, door) in starts.iter().filter(is_open).filter_map(located) {
            costs[start] = door.toll;
            waiting.push(Reverse((door.toll, start)));
        }
        let mut best: Option<(u32, usize, Option<Door>)> = None;
        while let Some(Reverse((cost, here))) = waiting.pop() {
            if best.is_some_and(|(lowest, ..)| lowest <= cost) {
                break;
            }
            if cost > costs[here] {
                continue;
            }
            let (kind, heading) = (self.cells[here / 4], Direction::ALL[here % 4]);
            let has_moved = origins[here].is_some();
            if let Some(&door) = ends.get(&here).filter(|_| has_moved)
                && best.is_none_or(|(lowest, ..)| cost + door.toll < lowest)
            {
                best = Some((cost + door.toll, here, Some(door)));
            }
            match kind {
                Cell::Wire { bundle: its, .. } if its.is_some() && its == bundle => {
                    best = Some((cost, here, None));
                }
                Cell::Wall if has_moved => continue,
                _ => {}
            }
            // It neither starts with a bend nor turns on a crossing.
            let may_turn = kind == Cell::Free && has_moved;
            let is_allowed =
                |&turn: &Direction| turn == heading || may_turn && turn != heading.opposite();
            for turn in Direction::ALL.into_iter().filter(is_allowed) {
                let Some(next) = turn.next(cell_of(here)).and_then(|next| state(next, turn)) else {
                    continue;
                };
                let toll = self.toll(next / 4, turn, bundle);
                let Some(toll) = toll.or_else(|| ends.get(&next).map(|_| 0)) else { continue };
                let cost = cost + toll + if turn == heading { 0 } else { BEND };
                if cost < costs[next] {
                    (costs[next], origins[next]) = (cost, Some(here));
                    waiting.push(Reverse((cost, next)));
                }
            }
        }
        let (cost, last, end) = best?;
        let mut cells: Vec<Point> =
            std::iter::successors(Some(last), |&state| origins[state]).map(cell_of).collect();
        cells.reverse();
        Some(Route { cells, end, cost })
    }

    /// What it costs to enter a cell, if that can be done.
    fn toll(&self, rank: usize, heading: Direction, bundle: Option<u64>) -> Option<u32> {
        let extra = match self.cells[rank] {
            Cell::Free => self.tolls[rank],
            Cell::Wire { is_vertical, bundle: its } if is_vertical != heading.is_vertical() => {
                if its.is_some() && its == bundle {
                    0
                } else {
                    CROSSING
                }
            }
            Cell::Wire { .. } | Cell::Wall => return None,
        };
        Some(STEP[usize::from(heading.is_vertical())] + extra)
    }
}
