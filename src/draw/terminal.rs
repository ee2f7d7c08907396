//! Renders a scene with box-drawing characters, in colour or not.

use super::direction::Direction;
use super::grid::{Area, Point, at};
use super::ink::Ink;
use super::scene::{Backing, Scene, Shape};
use super::text::{char_width, width};

/// Whether a rendering holds ANSI sequences.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Palette {
    Plain,
    Coloured,
}

impl Scene {
    /// One string per row, without trailing spaces.
    pub fn to_lines(&self, palette: Palette) -> Vec<String> {
        let mut canvas = Canvas { rows: vec![vec![Cell::default(); self.width()]; self.height()] };
        for (shape, ink) in &self.shapes {
            canvas.draw(shape, *ink);
        }
        canvas.rows.iter().map(|row| render_row(row, palette)).collect()
    }

    /// The rows of [`to_lines`](Self::to_lines), each with its line end.
    pub fn to_text(&self, palette: Palette) -> String {
        self.to_lines(palette).into_iter().map(|line| line + "\n").collect()
    }
}

#[derive(Clone, Default, PartialEq, Eq)]
enum Content {
    #[default]
    Blank,
    /// A character and the combining marks that follow it.
    Glyph(String),
    /// The right half of a wide glyph.
    Covered,
    /// One bit for each [`Direction`] in which a line leaves the cell.
    Strokes(usize),
}

const STROKES: [char; 16] =
    [' ', '│', '─', '└', '│', '│', '┌', '├', '─', '┘', '─', '┴', '┐', '┤', '┬', '┼'];

#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Style {
    ink: Ink,
    on_card: bool,
}

impl Style {
    fn of(ink: Ink) -> Self {
        Self { ink, on_card: false }
    }

    /// Among the basic sixteen colours, which follow the user's theme, except on a card, which
    /// must be white whatever the theme.
    fn ansi(self) -> &'static str {
        match (self.on_card, self.ink) {
            (true, Ink::Red) => "\x1b[0;38;5;160;48;5;231m",
            (true, _) => "\x1b[0;38;5;16;48;5;231m",
            (false, Ink::Plain) => "\x1b[0m",
            (false, Ink::Faint) => "\x1b[0;2m",
            (false, Ink::Red) => "\x1b[0;31m",
            (false, Ink::Green) => "\x1b[0;32m",
            (false, Ink::Blue) => "\x1b[0;36m",
            (false, Ink::Accent) => "\x1b[0;1;33m",
        }
    }
}

#[derive(Clone, Default)]
struct Cell {
    content: Content,
    style: Style,
}

struct Canvas {
    rows: Vec<Vec<Cell>>,
}

impl Canvas {
    fn draw(&mut self, shape: &Shape, ink: Ink) {
        match *shape {
            Shape::Text { area, ref text, align, backing } => {
                let style = Style { ink, on_card: backing == Backing::Card };
                if style.on_card {
                    self.clear(area, style);
                }
                let spare = area.width - width(text);
                let indent = [0, spare / 2, spare][align as usize];
                self.write(at(area.corner.x + indent, area.corner.y), text, style);
            }
            Shape::Tile(area) => self.tile(area, ink),
            Shape::Vertex(area) => {
                self.tile(area, ink);
                let (Point { x, y }, right, low) =
                    (area.corner, area.right() - 1, area.bottom() - 1);
                for (x, y, glyph) in
                    [(x, y, "╭"), (right, y, "╮"), (x, low, "╰"), (right, low, "╯")]
                {
                    self.write(at(x, y), glyph, Style::of(ink));
                }
            }
            Shape::Line { ref points, arrow } => self.line(points, arrow, ink),
            Shape::Edge(ref edge) => {
                self.line(&edge.route, edge.heads[1], ink);
                if let (true, &[end, before, ..]) = (edge.heads[0], &*edge.route)
                    && let Some((direction, _)) = Direction::step(before, end)
                {
                    self.set(end, Content::Glyph(direction.arrowhead().into()), Style::of(ink));
                }
                if let Some((start, weight)) = &edge.weight {
                    self.write(*start, weight, Style::of(Ink::Green));
                }
            }
            Shape::Branch { parent, child } => {
                let (stem, row) = (at(parent.x, parent.y + 1), child.y - 1);
                let elbow = at(child.x, row);
                self.stroke(&[stem, at(parent.x, row), elbow], ink);
                self.leave(stem, Direction::Up, ink);
                self.leave(elbow, Direction::Down, ink);
            }
            Shape::Bar { start, length } => self.write(start, &bar(length), Style::of(ink)),
        }
    }

    fn tile(&mut self, area: Area, ink: Ink) {
        self.clear(area, Style::default());
        self.stroke(&[area.corner, at(area.right() - 1, area.bottom() - 1), area.corner], ink);
    }

    fn line(&mut self, points: &[Point], arrow: bool, ink: Ink) {
        if let (Some((direction, end)), true) = (self.stroke(points, ink), arrow) {
            self.set(end, Content::Glyph(direction.arrowhead().into()), Style::of(ink));
        }
    }

    fn set(&mut self, Point { x, y }: Point, content: Content, style: Style) {
        // Half of a wide glyph cannot be shown: the other half goes too.
        let row = &mut self.rows[y];
        if row[x].content == Content::Covered {
            row[x - 1].content = Content::Blank;
        }
        if let Some(next) = row.get_mut(x + 1).filter(|next| next.content == Content::Covered) {
            next.content = Content::Blank;
        }
        row[x] = Cell { content, style };
    }

    fn clear(&mut self, Area { corner, width, height }: Area, style: Style) {
        for y in corner.y..corner.y + height {
            (corner.x..corner.x + width).for_each(|x| self.set(at(x, y), Content::Blank, style));
        }
    }

    fn write(&mut self, Point { mut x, y }: Point, text: &str, style: Style) {
        let mut base = None;
        for c in text.chars() {
            let columns = char_width(c);
            if columns > 0 {
                self.set(at(x, y), Content::Glyph(c.into()), style);
                (1..columns).for_each(|i| self.set(at(x + i, y), Content::Covered, style));
                base = Some(x);
                x += columns;
            } else if let Some(Content::Glyph(glyph)) = base.map(|x| &mut self.rows[y][x].content) {
                glyph.push(c);
            }
        }
    }

    /// Draws a line through the points, and tells where it ends and which way it then heads.
    fn stroke(&mut self, points: &[Point], ink: Ink) -> Option<(Direction, Point)> {
        let (mut here, mut last_step) = (*points.first()?, None);
        for &target in points {
            while let Some((direction, next)) = Direction::step(here, target) {
                self.leave(here, direction, ink);
                self.leave(next, direction.opposite(), ink);
                (here, last_step) = (next, Some((direction, next)));
            }
        }
        last_step
    }

    /// Adds half a stroke to a cell, merged with those that it holds, whose ink it takes.
    fn leave(&mut self, point: Point, direction: Direction, ink: Ink) {
        let (strokes, style) = match self.rows[point.y][point.x] {
            Cell { content: Content::Strokes(strokes), style } => (strokes, style),
            _ => (0, Style::of(ink)),
        };
        self.set(point, Content::Strokes(strokes | 1 << direction as usize), style);
    }
}

/// To the nearest eighth of a column, but never nothing for something.
fn bar(length: f64) -> String {
    let eighths = ((length * 8.0).round() as usize).max(usize::from(length > 0.0));
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}

fn render_row(row: &[Cell], palette: Palette) -> String {
    let colour = palette == Palette::Coloured;
    let shows = |cell: &Cell| cell.content != Content::Blank || (colour && cell.style.on_card);
    let used = row.iter().rposition(shows).map_or(0, |last| last + 1);
    let (mut line, mut style) = (String::new(), Style::default());
    for cell in &row[..used] {
        if colour && cell.style != style {
            style = cell.style;
            line.push_str(style.ansi());
        }
        match &cell.content {
            Content::Blank => line.push(' '),
            Content::Glyph(glyph) => line.push_str(glyph),
            Content::Covered => {}
            Content::Strokes(strokes) => line.push(STROKES[*strokes]),
        }
    }
    if style != Style::default() {
        line.push_str(Style::default().ansi());
    }
    line.truncate(line.trim_end_matches(' ').len());
    line
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn lines_merge_with_the_boxes_that_they_leave() {
        let mut scene = Scene::new();
        scene.tile(at(0, 0).sized(6, 3), &["日"], Ink::Blue);
        scene.arrow(&[at(5, 1), at(8, 1)], Ink::Plain);
        scene.bar(at(10, 1), 1.5, Ink::Green);
        assert_eq!(scene.to_lines(Palette::Plain), ["┌────┐", "│ 日 ├──► █▌", "└────┘"]);
    }

    #[test]
    fn branches_share_their_fork() {
        let mut scene = Scene::new();
        scene.branch(at(2, 0), at(0, 2), Ink::Plain);
        scene.branch(at(2, 0), at(4, 2), Ink::Plain);
        assert_eq!(scene.to_lines(Palette::Plain)[1], "┌─┴─┐");
    }

    #[test]
    fn a_wide_character_that_is_half_covered_disappears() {
        let mut scene = Scene::new();
        scene.text(at(0, 0), "日本e\u{301}", Ink::Plain);
        scene.text(at(1, 0), "ab", Ink::Plain);
        assert_eq!(scene.to_lines(Palette::Plain), [" ab e\u{301}"]);
    }

    #[test]
    fn the_only_escapes_are_our_colours() {
        let mut scene = Scene::new();
        scene.text(at(0, 0), "\x1b[2J", Ink::Red);
        assert_eq!(scene.to_lines(Palette::Plain), ["\u{fffd}[2J"]);
        assert_eq!(scene.to_lines(Palette::Coloured), ["\x1b[0;31m\u{fffd}[2J\x1b[0m"]);
    }
}
