//! Lists, sets, grids and dicts like those of the examples: as sorted, as square, as never empty.

use std::cmp::Ordering;

use super::choices::Choices;
use super::{Shape, compare, distinct};
use crate::shell::datum::Datum;

/// The longest that a container is grown to.
const MAX_ITEMS: usize = 10;

#[derive(Clone, Copy)]
pub struct Lengths {
    least: usize,
    most: usize,
}

impl Lengths {
    /// One length is kept if it is that of many examples, or a number that the model names.
    pub fn like(lengths: &[usize], literals: &[Datum]) -> Self {
        let (least, most) = (lengths.iter().min(), lengths.iter().max());
        let (least, most) = (*least.unwrap_or(&0), *most.unwrap_or(&0));
        let is_named = most > 2 && literals.contains(&Datum::Int(most as i64));
        if least == most && (lengths.len() > 3 || is_named) {
            Self { least, most }
        } else {
            Self { least: least.min(1), most: MAX_ITEMS }
        }
    }

    /// The side of a grid, which is kept unless the examples vary it.
    fn of_side(lengths: &[usize], literals: &[Datum]) -> Self {
        let like = Self::like(lengths, literals);
        let is_same = lengths.iter().all(|length| *length == lengths[0]);
        let is_board = lengths.len() > 1 || literals.contains(&Datum::Int(lengths[0] as i64));
        if is_same && is_board {
            Self { least: lengths[0], most: lengths[0] }
        } else {
            Self { most: like.most.min(5).max(like.least), ..like }
        }
    }

    fn goes_on(self, length: usize, choices: &mut Choices) -> bool {
        length < self.least || length < self.most && choices.grows()
    }

    pub fn draw(self, choices: &mut Choices) -> usize {
        (0..).find(|&length| !self.goes_on(length, choices)).unwrap_or(self.least)
    }
}

pub struct Sequence {
    wrap: fn(Vec<Datum>) -> Datum,
    item: Box<Shape>,
    lengths: Lengths,
    /// What an item never is to the next.
    forbidden: Option<Ordering>,
    has_repeats: bool,
}

impl Sequence {
    pub fn like(wrap: fn(Vec<Datum>) -> Datum, samples: &[&Datum], literals: &[Datum]) -> Self {
        let rows = Vec::from_iter(distinct(samples).into_iter().map(Datum::parts));
        let steps = rows.iter().flat_map(|row| row.windows(2)).map(|it| compare(it[0], it[1]));
        let steps = Vec::from_iter(steps);
        let has = |order: Ordering| steps.contains(&Some(order));
        let is_forbidden =
            |&order: &Ordering| has(order.reverse()) && !has(order) && !steps.contains(&None);
        let items = rows.concat();
        Self {
            wrap,
            item: Box::new(Shape::like(&items, literals)),
            lengths: Lengths::like(&Vec::from_iter(rows.iter().map(Vec::len)), literals),
            forbidden: [Ordering::Greater, Ordering::Less].into_iter().find(is_forbidden),
            has_repeats: rows.iter().any(|row| distinct(row).len() < row.len()),
        }
    }

    pub fn draw(&self, choices: &mut Choices, guide: Option<&Datum>) -> Option<Datum> {
        let mut items = Vec::new();
        let guides = guide.map(Datum::parts).unwrap_or_default();
        for (index, guide) in guides.iter().enumerate() {
            let may_go = items.len() + guides.len() - index > self.lengths.least;
            if !may_go || choices.chance(5, 6) {
                items.push(self.item.draw(choices, Some(guide))?);
            }
        }
        while guide.is_none() && self.lengths.goes_on(items.len(), choices) {
            items.push(self.item.draw(choices, None)?);
        }
        let unique = Vec::from_iter(distinct(&Vec::from_iter(&items)).into_iter().cloned());
        if unique.len() < items.len() && !self.has_repeats {
            let is_set = matches!((self.wrap)(Vec::new()), Datum::Set(_));
            if is_set || choices.chance(2, 3) {
                items = unique;
            } else {
                choices.has_new_repeats = true;
            }
        }
        if let Some(forbidden) = self.forbidden {
            items.sort_by(|a, b| compare(a, b).unwrap_or(Ordering::Equal));
            if forbidden == Ordering::Less {
                items.reverse();
            }
        }
        (items.len() >= self.lengths.least).then(|| (self.wrap)(items))
    }
}

type Rows<'d> = [Vec<&'d Datum>];

/// A list of lists of one length.
pub struct Grid {
    cell: Box<Shape>,
    rows: Lengths,
    /// `None` if it is square.
    columns: Option<Lengths>,
    is_symmetric: bool,
    diagonal: Option<Datum>,
}

impl Grid {
    pub fn like(samples: &[&Datum], literals: &[Datum]) -> Option<Self> {
        let rows = |grid: &'_ Datum| {
            let row = |row: &Datum| matches!(row, Datum::List(_)).then(|| row.parts().len());
            let widths = grid.parts().into_iter().map(row).collect::<Option<Vec<_>>>()?;
            let width = *widths.first().filter(|&&first| first > 0)?;
            widths.iter().all(|it| *it == width).then_some((widths.len(), width))
        };
        let grids = distinct(samples);
        let (heights, widths): (Vec<_>, Vec<_>) =
            grids.iter().map(|it| rows(it)).collect::<Option<_>>()?;
        let grids: Vec<Vec<_>> =
            grids.iter().map(|it| it.parts().into_iter().map(Datum::parts).collect()).collect();
        let cells = grids.concat().concat();
        let is_square = heights == widths;
        // Rows of two, or of several types, are records.
        if !Shape::are_alike(&cells) || !is_square && widths.iter().all(|&width| width == 2) {
            return None;
        }
        let places = |grid: &Rows| {
            let side = grid.len();
            (0..side).flat_map(move |i| (0..side).map(move |j| (i, j)))
        };
        let holds = |test: &dyn Fn(&Rows, usize, usize) -> bool| {
            is_square
                && heights.iter().any(|&side| side > 2)
                && grids.iter().all(|grid| places(grid).all(|(i, j)| test(grid, i, j)))
        };
        Some(Self {
            cell: Box::new(Shape::like(&cells, literals)),
            rows: Lengths::of_side(&heights, literals),
            columns: (!is_square).then(|| Lengths::of_side(&widths, literals)),
            is_symmetric: holds(&|grid, i, j| grid[i][j] == grid[j][i]),
            diagonal: holds(&|grid, i, _| grid[i][i] == cells[0]).then(|| cells[0].clone()),
        })
    }

    pub fn draw(&self, choices: &mut Choices, guide: Option<&Datum>) -> Option<Datum> {
        let guide: Option<Vec<_>> =
            guide.map(|it| it.parts().into_iter().map(Datum::parts).collect());
        let height = guide.as_ref().map_or_else(|| self.rows.draw(choices), Vec::len);
        let width = match &guide {
            Some(rows) => rows.first()?.len(),
            None => self.columns.map_or(height, |columns| columns.draw(choices)),
        };
        let mut rows: Vec<Vec<Datum>> = Vec::new();
        for i in 0..height {
            let cell = |j: usize| match &self.diagonal {
                Some(diagonal) if i == j => Some(diagonal.clone()),
                _ if self.is_symmetric && j < i => Some(rows[j][i].clone()),
                _ => self.cell.draw(choices, guide.as_ref().map(|rows| rows[i][j])),
            };
            rows.push((0..width).map(cell).collect::<Option<_>>()?);
        }
        Some(Datum::List(rows.into_iter().map(Datum::List).collect()))
    }
}

pub struct Map {
    key: Box<Shape>,
    value: Box<Shape>,
    lengths: Lengths,
    has_repeats: bool,
}

impl Map {
    pub fn like(samples: &[&Datum], literals: &[Datum]) -> Self {
        let maps = Vec::from_iter(distinct(samples).into_iter().map(Datum::parts));
        let side = |map: &[&'_ Datum], first| -> Vec<Datum> {
            map.iter().skip(first).step_by(2).map(|&it| it.clone()).collect()
        };
        let shape = |first| {
            let all = Vec::from_iter(maps.iter().flat_map(|map| side(map, first)));
            Box::new(Shape::like(&Vec::from_iter(&all), literals))
        };
        Self {
            key: shape(0),
            value: shape(1),
            lengths: Lengths::like(&Vec::from_iter(maps.iter().map(|it| it.len() / 2)), &[]),
            has_repeats: maps.iter().any(|map| repeats(&side(map, 1))),
        }
    }

    pub fn draw(&self, choices: &mut Choices) -> Option<Datum> {
        let (mut keys, mut values) = (Vec::new(), Vec::new());
        let mut tries = 0;
        while self.lengths.goes_on(tries, choices) {
            tries += 1;
            let (key, value) = (self.key.draw(choices, None)?, self.value.draw(choices, None)?);
            if !keys.contains(&key) {
                keys.push(key);
                values.push(value);
            }
        }
        choices.has_new_repeats |= !self.has_repeats && repeats(&values);
        (keys.len() >= self.lengths.least)
            .then(|| Datum::Dict(keys.into_iter().zip(values).collect()))
    }
}

pub fn repeats(items: &[Datum]) -> bool {
    distinct(&Vec::from_iter(items)).len() < items.len()
}
