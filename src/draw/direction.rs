//! The four ways in which a line can leave a cell.

use std::cmp::Ordering;

use super::grid::{Point, at};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    Up,
    Right,
    Down,
    Left,
}

impl Direction {
    pub(super) const ALL: [Self; 4] = [Self::Up, Self::Right, Self::Down, Self::Left];

    /// A step from `from` towards `to`, along the row first.
    pub(super) fn step(from: Point, to: Point) -> Option<(Self, Point)> {
        let direction = match (to.x.cmp(&from.x), to.y.cmp(&from.y)) {
            (Ordering::Greater, _) => Self::Right,
            (Ordering::Less, _) => Self::Left,
            (_, Ordering::Greater) => Self::Down,
            (_, Ordering::Less) => Self::Up,
            _ => return None,
        };
        Some((direction, direction.next(from)?))
    }

    /// The neighbour of a cell, unless it would be above or before the grid.
    pub fn next(self, Point { x, y }: Point) -> Option<Point> {
        Some(match self {
            Self::Up => at(x, y.checked_sub(1)?),
            Self::Right => at(x + 1, y),
            Self::Down => at(x, y + 1),
            Self::Left => at(x.checked_sub(1)?, y),
        })
    }

    pub fn opposite(self) -> Self {
        [Self::Down, Self::Left, Self::Up, Self::Right][self as usize]
    }

    pub(super) fn is_vertical(self) -> bool {
        matches!(self, Self::Up | Self::Down)
    }

    pub(super) fn arrowhead(self) -> char {
        ['▲', '►', '▼', '◄'][self as usize]
    }
}
