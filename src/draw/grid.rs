//! Places on the grid of character cells.

/// The size of a cell, in pixels. A character of the font is 0.6 em wide, so it fills a column.
pub(super) const COLUMN: f64 = 9.0;
pub(super) const ROW: f64 = 24.0;

/// A cell of the grid. Rows are counted from the top.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

pub const fn at(x: usize, y: usize) -> Point {
    Point { x, y }
}

impl Point {
    pub const fn moved(self, by: Self) -> Self {
        at(self.x + by.x, self.y + by.y)
    }

    /// The area of that size whose top left cell is this one.
    pub const fn sized(self, width: usize, height: usize) -> Area {
        Area { corner: self, width, height }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Area {
    pub corner: Point,
    pub width: usize,
    pub height: usize,
}

impl Area {
    /// The first column after it.
    pub const fn right(self) -> usize {
        self.corner.x + self.width
    }

    /// The first row under it.
    pub const fn bottom(self) -> usize {
        self.corner.y + self.height
    }

    pub const fn moved(self, by: Point) -> Self {
        Self { corner: self.corner.moved(by), ..self }
    }
}
