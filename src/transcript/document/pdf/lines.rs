//! Gathers a page's glyphs into lines, and those into the order in which they are read.
//!
//! Most writers draw text in reading order, column by column, so that order is trusted wherever
//! the places of the lines do not contradict it. Distances are in ems of the text at hand.

use super::content::Glyph;
use super::{Sheet, encoding};

/// A narrower gap is kerning.
pub(super) const SPACE: f32 = 0.14;
/// A wider gap may part two columns.
const GUTTER: f32 = 1.5;
/// A page with more lines is a drawing, and is left in the order in which it was drawn.
const MAX_SORTED_LINES: usize = 1500;

/// Glyphs on one baseline, from left to right. The first and the last are visible.
#[derive(Clone, Debug)]
pub(super) struct TextLine {
    pub glyphs: Vec<Glyph>,
    pub y: f32,
    pub size: f32,
}

impl TextLine {
    pub fn new(mut glyphs: Vec<Glyph>) -> Option<Self> {
        let is_visible = |glyph: &Glyph| !glyph.character.is_whitespace();
        glyphs.truncate(glyphs.iter().rposition(is_visible)? + 1);
        glyphs.drain(..glyphs.iter().position(is_visible)?);
        // Neither a line's number nor an exponent gives its size.
        let mut sizes: Vec<(f32, f32)> = glyphs.iter().map(|it| (it.size, it.y)).collect();
        let middle = sizes.len() * 2 / 3;
        let (size, y) = *sizes.select_nth_unstable_by(middle, |a, b| a.0.total_cmp(&b.0)).1;
        Some(Self { glyphs, y, size })
    }

    pub fn left(&self) -> f32 {
        self.glyphs[0].x
    }

    pub fn right(&self) -> f32 {
        self.glyphs[self.glyphs.len() - 1].right()
    }

    pub fn visible(&self) -> impl Iterator<Item = &Glyph> + Clone {
        self.glyphs.iter().filter(|glyph| !glyph.character.is_whitespace())
    }

    /// Its characters, without any space.
    pub fn letters(&self) -> String {
        self.visible().map(|glyph| glyph.character).collect()
    }

    fn is_number(&self) -> bool {
        self.glyphs.iter().all(|glyph| glyph.character.is_ascii_digit())
    }
}

pub(super) fn starts_with_prompt(glyphs: &[Glyph]) -> bool {
    let start: String = glyphs.iter().take(3).map(|glyph| glyph.character).collect();
    [">>>", "»>", ">»"].iter().any(|prompt| start.starts_with(prompt))
}

pub(super) fn of_page(page: Sheet<Glyph>) -> Sheet<TextLine> {
    let glyphs = without_stray_rules(page.items);
    let goes_on = |a: &Glyph, b: &Glyph| {
        let size = a.size.max(b.size);
        (a.y - b.y).abs() < 0.5 * size && b.x > a.x - 0.7 * size
    };
    let pieces = glyphs.chunk_by(goes_on).filter_map(|glyphs| TextLine::new(glyphs.to_vec()));
    let mut lines: Vec<TextLine> = pieces.collect();
    if lines.len() <= MAX_SORTED_LINES {
        lines = split_at_gutters(join_pieces(lines));
    }
    lines.iter_mut().for_each(|line| merge_overlaid(&mut line.glyphs));
    Sheet { height: page.height, items: lines }
}

/// A stroke is an underscore only on the baseline of a glyph that is drawn just before or after.
fn without_stray_rules(mut glyphs: Vec<Glyph>) -> Vec<Glyph> {
    const REACH: usize = 2;
    let is_kept = |at: usize| {
        let rule = glyphs[at];
        let near = &glyphs[at.saturating_sub(REACH)..glyphs.len().min(at + REACH + 1)];
        !rule.is_rule
            || near.iter().any(|glyph| {
                !glyph.is_rule
                    && (glyph.y - rule.y).abs() < 0.06 * glyph.size
                    && (glyph.x - rule.x).abs() < 2.0 * glyph.size
            })
    };
    let mut kept = (0..glyphs.len()).map(is_kept).collect::<Vec<_>>().into_iter();
    glyphs.retain(|_| kept.next() == Some(true));
    for glyph in glyphs.iter_mut().filter(|glyph| glyph.character == '␣') {
        glyph.character = ' ';
    }
    glyphs
}

/// Joins the parts of a line that were drawn at different times, such as each colour in turn.
fn join_pieces(pieces: Vec<TextLine>) -> Vec<TextLine> {
    let mut lines: Vec<TextLine> = Vec::new();
    let mut places: Vec<(usize, TextLine)> = pieces.into_iter().enumerate().collect();
    places.sort_by(|a, b| a.1.left().total_cmp(&b.1.left()));
    let (mut ranks, mut ends): (Vec<usize>, Vec<(f32, bool)>) = Default::default();
    for (rank, piece) in places {
        let is_continued = |(line, &(right, is_number)): (&TextLine, &(f32, bool))| {
            let size = line.size.max(piece.size);
            let reach = if is_number { 4.0 } else { 0.9 };
            (line.y - piece.y).abs() < 0.3 * size && piece.left() - right < reach * size
        };
        match lines.iter().zip(&ends).position(is_continued) {
            Some(at) => {
                ranks[at] = if ends[at].1 { rank } else { ranks[at].min(rank) };
                ends[at] = (ends[at].0.max(piece.right()), false);
                lines[at].glyphs.extend(piece.glyphs);
            }
            None => {
                ranks.push(rank);
                ends.push((piece.right(), piece.is_number()));
                lines.push(piece);
            }
        }
    }
    let mut ranked: Vec<_> = ranks.into_iter().zip(lines).collect();
    ranked.sort_by_key(|(rank, _)| *rank);
    let sorted = ranked.into_iter().filter_map(|(_, mut line)| {
        line.glyphs.sort_by(|a, b| a.x.total_cmp(&b.x));
        TextLine::new(line.glyphs)
    });
    sorted.collect()
}

/// Columns that were drawn row by row show where a prompt stands after a wide gap.
fn split_at_gutters(lines: Vec<TextLine>) -> Vec<TextLine> {
    const MAX_GUTTERS: usize = 64;
    /// How many lines from such a prompt a column is followed.
    const REACH: f32 = 30.0;
    let mut gutters: Vec<Glyph> = Vec::new();
    for line in &lines {
        let prompts = wide_gaps(line).filter(|&(_, at)| starts_with_prompt(&line.glyphs[at..]));
        let is_text = |glyph: &Glyph| !glyph.character.is_ascii_digit() && glyph.character != ' ';
        let first_word = line.glyphs.iter().position(is_text);
        gutters.extend(
            prompts.filter(|&(_, at)| Some(at) != first_word).map(|(_, at)| line.glyphs[at]),
        );
        gutters.truncate(MAX_GUTTERS);
    }
    let mut split = Vec::new();
    for mut line in lines {
        let is_gutter = |&(left, at): &(f32, usize)| {
            gutters.iter().any(|prompt| {
                (left..line.glyphs[at].x + 1.0).contains(&prompt.x)
                    && (prompt.y - line.y).abs() < REACH * line.size
            })
        };
        let cuts: Vec<usize> = wide_gaps(&line).filter(is_gutter).map(|(_, at)| at).collect();
        let mut parts: Vec<_> = cuts.iter().rev().map(|&at| line.glyphs.split_off(at)).collect();
        parts.push(line.glyphs);
        split.extend(parts.into_iter().rev().filter_map(TextLine::new));
    }
    split
}

/// Where each wide gap starts, and the glyph that ends it.
fn wide_gaps(line: &TextLine) -> impl Iterator<Item = (f32, usize)> {
    let visible = line.glyphs.iter().enumerate().filter(|(_, it)| !it.character.is_whitespace());
    let pairs = visible.clone().zip(visible.skip(1));
    pairs
        .filter(|((_, a), (_, b))| b.x - a.right() > GUTTER * line.size)
        .map(|((_, a), (at, _))| (a.right(), at))
}

/// One glyph drawn over another is its accent, or makes it look bold.
fn merge_overlaid(glyphs: &mut Vec<Glyph>) {
    glyphs.dedup_by(|next, kept| {
        let apart = (next.x + next.width / 2.0 - kept.x - kept.width / 2.0).abs();
        if apart > 0.6 * kept.width.min(next.width).max(0.2 * kept.size) {
            return false;
        }
        if let Some(character) = encoding::with_accent(next.character, kept.character) {
            *kept = Glyph { character, ..*next };
        } else if let Some(character) = encoding::with_accent(kept.character, next.character) {
            kept.character = character;
        } else {
            return next.character == kept.character && apart < 0.2 * kept.width;
        }
        true
    });
}

/// Lines that stand one below the other.
struct Column {
    lines: Vec<TextLine>,
    left: f32,
    right: f32,
    top: f32,
    bottom: f32,
}

impl Column {
    fn overlaps(&self, left: f32, right: f32) -> bool {
        left < self.right && self.left < right
    }
}

pub(super) fn in_reading_order(lines: Vec<TextLine>) -> Vec<TextLine> {
    /// How many columns may be drawn in turns.
    const OPEN_COLUMNS: usize = 4;
    if lines.len() > MAX_SORTED_LINES {
        return lines;
    }
    let mut columns: Vec<Column> = Vec::new();
    for line in lines {
        let (left, right, y) = (line.left(), line.right(), line.y);
        let takes = |column: &&mut Column| {
            (0.5..2.6).contains(&((y - column.bottom) / line.size))
                && column.overlaps(left - line.size, right + line.size)
        };
        match columns.iter_mut().rev().take(OPEN_COLUMNS).find(takes) {
            Some(column) => {
                (column.left, column.right) = (column.left.min(left), column.right.max(right));
                column.bottom = y;
                column.lines.push(line);
            }
            None => columns.push(Column { lines: vec![line], left, right, top: y, bottom: y }),
        }
    }
    let mut ordered: Vec<Column> = Vec::new();
    for column in columns {
        let comes_after = |other: &Column| {
            let is_below = other.top > column.bottom && other.overlaps(column.left, column.right);
            let is_abreast = (other.top - column.top).abs() < 1.0 && other.left > column.right;
            is_below || is_abreast
        };
        let at = ordered.iter().position(comes_after).unwrap_or(ordered.len());
        ordered.insert(at, column);
    }
    ordered.into_iter().flat_map(|column| column.lines).collect()
}
