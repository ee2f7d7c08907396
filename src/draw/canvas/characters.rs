//! Renders a canvas in characters, for any terminal.
//!
//! A cell is two dots wide and four high. Lines and small marks are braille dots. Areas are painted
//! apart, to give a cell its background, or two half blocks where it has no dot. Text stays text.

use std::fmt::Write;

use tiny_skia::BlendMode;

use super::colour::dither;
use super::paint::Painter;
use super::{Canvas, Colour, Pace, Raster, Rect, Shape, Stroke, Style, Text};
use crate::draw::text::{char_width, printable, width};

/// The most dots to a unit: a small drawing need not fill the screen.
const LARGEST_SCALE: f64 = 0.4;
/// In dots: a line or a mark that is wider is an area.
const THICKEST_LINE: f64 = 2.5;
const LARGEST_MARK: f64 = 4.0;

/// How many colours a terminal has.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    None,
    Indexed,
    Direct,
}

#[derive(Clone, Copy)]
struct Cell {
    /// `None` under the second half of a wide character.
    sign: Option<char>,
    ink: Colour,
    ground: Colour,
    is_text: bool,
}

impl Canvas {
    /// Lines that fit in so many columns and rows.
    pub fn to_lines<E>(
        &self,
        room: (u16, u16),
        depth: Depth,
        pace: Pace<E>,
    ) -> Result<Vec<String>, E> {
        let (columns, rows) = self.cells_within(room);
        let size = (2 * columns as u32, 4 * rows as u32);
        let paper = self.background.over(Colour::WHITE);
        let mut sheets = Sheets {
            areas: Painter::new(self.view, size, paper),
            dots: Painter::new(self.view, size, Colour::CLEAR),
        };
        sheets.dots.is_smooth = false;
        let mut texts = Vec::new();
        for (shape, clip) in self.shapes() {
            match shape {
                Shape::Text(text) => texts.push((text, sheets.cell_of(text))),
                _ => sheets.draw(shape, clip, pace)?,
            }
        }
        let (areas, dots) = (sheets.areas.finish(), sheets.dots.finish());
        let cell = |x, y| cell(&areas, &dots, (x, y), (depth == Depth::None).then_some(paper));
        let mut grid =
            Vec::from_iter((0..rows).map(|y| Vec::from_iter((0..columns).map(|x| cell(x, y)))));
        for (text, place) in texts {
            pace(text.content.len())?;
            place.and_then(|place| write_text(&mut grid, text, place));
        }
        Ok(grid.iter().map(|row| line(row, depth)).collect())
    }

    fn cells_within(&self, (columns, rows): (u16, u16)) -> (usize, usize) {
        let (width, height) = (self.view.width(), self.view.height());
        let widest = (2.0 * f64::from(columns) / width).min(LARGEST_SCALE);
        let down = widest.min(4.0 * f64::from(rows) / height);
        let across = if self.is_elastic { widest.min(1.6 * down) } else { down };
        let cells = |dots: f64, each: f64| ((dots / each).round() as usize).max(1);
        (cells(width * across, 2.0), cells(height * down, 4.0))
    }
}

struct Sheets {
    areas: Painter,
    dots: Painter,
}

impl Sheets {
    fn draw<E>(&mut self, shape: &Shape, clip: Option<Rect>, pace: Pace<E>) -> Result<(), E> {
        self.areas.clip_to(clip);
        self.dots.clip_to(clip);
        let is_mark = |it: Rect| self.dots.measure(it.width().max(it.height())) <= LARGEST_MARK;
        let is_thin = |stroke: &Stroke| self.dots.measure(stroke.width) <= THICKEST_LINE;
        match shape {
            Shape::Line { stroke, .. } if is_thin(stroke) => self.dots.draw(shape, pace),
            Shape::Polygon { style, .. } | Shape::Disc { style, .. } => match shape.bounds() {
                Some(bounds) if is_mark(bounds) => {
                    let colour = style.outline.map(|it| it.colour).or(style.fill);
                    let style = Style { fill: colour, outline: None };
                    self.dots.disc(bounds.centre(), bounds.height() / 2.0, style);
                    pace(1024)
                }
                _ => {
                    let outline = style.outline.filter(is_thin);
                    self.area(shape, *style, outline);
                    pace(shape.bytes())
                }
            },
            _ => self.areas.draw(shape, pace),
        }
    }

    /// An opaque area rubs out the dots that it covers.
    fn area(&mut self, shape: &Shape, style: Style, thin_outline: Option<Stroke>) {
        let draw = |painter: &mut Painter, style| match shape {
            Shape::Polygon { points, .. } => painter.polygon(points, style),
            Shape::Disc { centre, radius, .. } => painter.disc(*centre, *radius, style),
            _ => {}
        };
        let outline = style.outline.filter(|_| thin_outline.is_none());
        draw(&mut self.areas, Style { outline, ..style });
        self.dots.blend = BlendMode::Clear;
        draw(&mut self.dots, Style { fill: style.fill.filter(|it| it.a == 255), outline: None });
        self.dots.blend = BlendMode::SourceOver;
        draw(&mut self.dots, Style { fill: None, outline: thin_outline });
    }

    /// The column and the row where a text is anchored, with their fractions, if it is in view.
    fn cell_of(&self, text: &Text) -> Option<(f64, f64)> {
        let bounds = Rect::around(&text.corners())?;
        let mut anchor = bounds.centre();
        if !is_upright(text) {
            anchor.x = bounds.left + bounds.width() * text.align.share();
        }
        let dot = self.dots.locate(anchor);
        (dot.x >= 0.0 && dot.y >= 0.0).then_some((dot.x / 2.0, dot.y / 4.0))
    }
}

/// It is written one letter under the other.
fn is_upright(text: &Text) -> bool {
    text.angle.to_radians().sin().abs() > 0.95
}

/// `paper` is given where there are no colours: areas are then tints of dots.
fn cell(areas: &Raster, dots: &Raster, (x, y): (usize, usize), paper: Option<Colour>) -> Cell {
    /// In the order of the bits of a braille character.
    const DOTS: [(usize, usize); 8] =
        [(0, 0), (0, 1), (0, 2), (1, 0), (1, 1), (1, 2), (0, 3), (1, 3)];
    let places = DOTS.map(|(dx, dy)| (2 * x + dx, 4 * y + dy));
    let mean = |rows: std::ops::Range<usize>| {
        let inside = places.iter().filter(|(_, v)| rows.contains(&(v % 4)));
        Colour::mean(inside.map(|&(u, v)| areas.pixel(u, v))).unwrap_or(Colour::WHITE)
    };
    let ground = mean(0..4);
    let (mut bits, mut ink) = (0, ground);
    for (bit, (u, v)) in places.into_iter().enumerate() {
        let behind = areas.pixel(u, v);
        let dot = dots.pixel(u, v).over(behind);
        let is_tinted = |paper: Colour| f64::from(behind.distance(paper)) / 255.0 > dither(u, v);
        if dot.distance(behind) > 16 || paper.is_some_and(is_tinted) {
            bits |= 1 << bit;
            ink = std::cmp::max_by_key(ink, dot, |it| it.distance(ground));
        }
    }
    let (sign, ink, ground) = match (bits, mean(0..2), mean(2..4)) {
        (0, top, bottom) if top == bottom || paper.is_some() => (Some(' '), ground, ground),
        (0, top, bottom) => (Some('▀'), top, bottom),
        _ => (char::from_u32(0x2800 + bits), ink, ground),
    };
    Cell { sign, ink, ground, is_text: false }
}

/// A text that would run into another is left out, since neither could be read.
fn write_text(grid: &mut [Vec<Cell>], text: &Text, (x, y): (f64, f64)) -> Option<()> {
    let (content, columns, rows) = (printable(&text.content), grid.first()?.len(), grid.len());
    grid.get(y as usize).filter(|_| x <= columns as f64)?;
    let letters = content.chars().filter(|&letter| char_width(letter) > 0);
    let start = |at: f64, length: usize, share: f64, room: usize| {
        ((at - length as f64 * share).round() as usize).min(room.saturating_sub(length))
    };
    let places: Vec<(usize, usize, char)> = if is_upright(text) {
        let top = start(y, letters.clone().count(), 0.5, rows);
        (top..rows).zip(letters).map(|(y, letter)| (x as usize, y, letter)).collect()
    } else {
        let left = start(x, width(&content), text.align.share(), columns);
        let next =
            |x: &mut usize, it| Some((std::mem::replace(x, *x + char_width(it)), y as usize, it));
        letters.scan(left, next).take(columns).collect()
    };
    let places =
        Vec::from_iter(places.into_iter().filter(|&(x, _, it)| x + char_width(it) <= columns));
    let is_taken = |&(x, y, letter): &(usize, usize, char)| {
        let reach = usize::from(!is_upright(text));
        let near = x.saturating_sub(reach)..columns.min(x + char_width(letter) + reach);
        grid[y][near].iter().any(|cell| cell.is_text)
    };
    if places.iter().any(is_taken) {
        return None;
    }
    for (x, y, letter) in places {
        for (index, cell) in grid[y][x..x + char_width(letter)].iter_mut().enumerate() {
            let (sign, ink) = ((index == 0).then_some(letter), text.colour.over(cell.ground));
            *cell = Cell { sign, ink, is_text: true, ..*cell };
        }
    }
    Some(())
}

fn line(cells: &[Cell], depth: Depth) -> String {
    let (mut line, mut current) = (String::new(), [None; 2]);
    for cell in cells {
        let Some(sign) = cell.sign else { continue };
        let wanted = [(38, Some(cell.ink).filter(|_| sign != ' ')), (48, Some(cell.ground))];
        for ((role, colour), current) in wanted.into_iter().zip(&mut current) {
            let Some(Colour { r, g, b, .. }) = colour.filter(|_| colour != *current) else {
                continue;
            };
            *current = colour;
            let _ = match depth {
                Depth::None => Ok(()),
                Depth::Indexed => write!(line, "\x1b[{role};5;{}m", nearest_index([r, g, b])),
                Depth::Direct => write!(line, "\x1b[{role};2;{r};{g};{b}m"),
            };
        }
        line.push(sign);
    }
    if depth == Depth::None { line.trim_end().to_owned() } else { line + "\x1b[0m" }
}

/// Among the 256 colours of a terminal: a cube of six levels, then 24 greys.
fn nearest_index(channels: [u8; 3]) -> u8 {
    let [r, g, b] = channels.map(|it| if it < 115 { u8::from(it >= 48) } else { (it - 35) / 40 });
    let is_grey = channels.iter().all(|it| it.abs_diff(channels[1]) < 12 && (5..247).contains(it));
    if is_grey {
        232 + (channels[1].saturating_sub(3) / 10).min(23)
    } else {
        16 + 36 * r + 6 * g + b
    }
}
