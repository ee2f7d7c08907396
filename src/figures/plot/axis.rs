//! One axis: its settings, and the drawing of its line, its ticks, its grid and its title.

use super::label::{Label, Level};
use super::record::{PT, Read, Record};
use super::scale::{Scale, View};
use super::ticks::Ticks;
use crate::draw::canvas::{Align, Colour, Pattern, Point, Rect, Shape, Stroke, point};
use crate::runtime::{Result, Value, Vm};

const TICK: f64 = 3.5 * PT;
const MINOR_TICK: f64 = 2.0 * PT;
const TITLE_GAP: f64 = 4.0 * PT;

pub struct Axis {
    /// The same for those that share their limits.
    pub group: u32,
    pub limits: Option<[f64; 2]>,
    pub base: Option<f64>,
    pub margin: f64,
    pub is_inverted: bool,
    /// Something has been plotted that its limits should follow.
    pub follows_data: bool,
    pub values: Option<Vec<f64>>,
    /// Its limits stretch to show all of `values`.
    pub holds_values: bool,
    texts: Option<Vec<String>>,
    has_minor: bool,
    /// Its two lines, at the start and at the end of the other axis.
    spines: [Spine; 2],
    /// Which of them has the ticks, if one has.
    side: Option<usize>,
    tick_colour: Colour,
    /// The looks of the numbers, if they are shown.
    pub numbers: Option<Label>,
    /// For the major and for the minor ticks.
    pub grid: [Option<Stroke>; 2],
    pub title: Label,
}

struct Spine {
    stroke: Option<Stroke>,
    /// On the other axis.
    place: f64,
    is_share: bool,
}

impl Read for Axis {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        let mut it = Record::of(vm, value)?;
        Ok(Self {
            group: it.get("group")?,
            limits: it.get("limits")?,
            base: it.get::<Option<f64>>("base")?.filter(|&base| base > 1.0),
            margin: it.get("margin")?,
            is_inverted: it.get("is_inverted")?,
            follows_data: it.get("follows_data")?,
            values: it.get("values")?,
            holds_values: it.get("holds_values")?,
            texts: it.get("texts")?,
            has_minor: it.get("has_minor")?,
            spines: it.get("spines")?,
            side: it.choice("side", &[("start", Some(0)), ("end", Some(1)), ("none", None)])?,
            tick_colour: it.get("tick_color")?,
            numbers: it.get("numbers")?,
            grid: it.get("grid")?,
            title: it.get("title")?,
        })
    }
}

impl Read for Spine {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        let mut it = Record::of(vm, value)?;
        Ok(Self {
            stroke: it.get("stroke")?,
            place: it.get("place")?,
            is_share: it.get("is_share")?,
        })
    }
}

/// An axis in its place.
pub struct Ruler<'a> {
    axis: &'a Axis,
    view: View,
    /// 0 across, and 1 upwards.
    direction: usize,
    pub ticks: Ticks,
}

impl Axis {
    /// A number is taken to need `ems` of the axis's `length`.
    pub fn ticks(&self, scale: Scale, length: f64, ems: f64) -> Ticks {
        let em = self.numbers.as_ref().map_or(10.0 * PT, |numbers| numbers.font.size);
        match &self.values {
            Some(values) => Ticks::given(scale, values, self.texts.as_deref()),
            None => Ticks::chosen(scale, length / (ems * em), self.has_minor),
        }
    }

    pub fn ruler(&self, view: View, direction: usize) -> Ruler<'_> {
        let (length, ems) = [(view.area.width(), 3.0), (view.area.height(), 2.0)][direction];
        Ruler {
            axis: self,
            view,
            direction,
            ticks: self.ticks(view.scales[direction], length, ems),
        }
    }
}

impl Ruler<'_> {
    /// From a share of this axis and one of the other, to the middle of a pixel.
    fn at(&self, along: f64, across: f64) -> Point {
        let exact =
            self.view.at_share([point(along, across), point(across, along)][self.direction]);
        point(exact.x.round() + 0.5, exact.y.round() + 0.5)
    }

    fn share(&self, value: f64) -> f64 {
        self.view.scales[self.direction].share(value)
    }

    fn across(&self, spine: &Spine) -> f64 {
        let scale = if spine.is_share { Scale::UNIT } else { self.view.scales[1 - self.direction] };
        scale.share(spine.place).clamp(-0.2, 1.2)
    }

    pub fn grid(&self) -> impl Iterator<Item = Shape> {
        let sets = [&self.ticks.major, &self.ticks.minor].into_iter().zip(self.axis.grid);
        sets.flat_map(move |(ticks, stroke)| {
            ticks.iter().filter_map(move |tick| {
                let points =
                    [0.0, 1.0].map(|across| self.at(self.share(tick.value), across)).into();
                Some(Shape::Line { points, stroke: stroke? })
            })
        })
    }

    /// Its lines, ticks and numbers, then its title.
    pub fn draw(&self, shapes: &mut Vec<Shape>) {
        for spine in &self.axis.spines {
            let points = [0.0, 1.0].map(|along| self.at(along, self.across(spine))).into();
            shapes.extend(spine.stroke.map(|stroke| Shape::Line { points, stroke }));
        }
        let Some(side) = self.axis.side else { return };
        let across = self.across(&self.axis.spines[side]);
        let outwards = [point(0.0, 1.0), point(-1.0, 0.0)][self.direction] * [1.0, -1.0][side];
        let mut taken = Rect::between(self.at(0.0, across), self.at(1.0, across));
        let sets = [(&self.ticks.major, TICK, 0.8 * PT), (&self.ticks.minor, MINOR_TICK, 0.6 * PT)];
        for (ticks, length, width) in sets {
            for tick in ticks {
                let foot = self.at(self.share(tick.value), across);
                let stroke =
                    Stroke { colour: self.axis.tick_colour, width, pattern: Pattern::Sharp };
                shapes.push(Shape::Line { points: vec![foot, foot + outwards * length], stroke });
                let number = self.axis.numbers.as_ref().map(|it| it.saying(&tick.text));
                let bounds =
                    number.and_then(|it| it.draw(foot + outwards * (length + TICK), shapes));
                taken = bounds.map_or(taken, |bounds| taken.with(bounds));
            }
        }
        self.draw_note(side, taken, shapes);
        let centre = self.view.area.centre();
        let anchors = [
            [point(centre.x, taken.bottom), point(centre.x, taken.top)],
            [point(taken.left, centre.y), point(taken.right, centre.y)],
        ];
        let mut title = self.axis.title.clone();
        match self.direction {
            0 => title.level = [Level::Top, Level::Bottom][side],
            _ if title.angle == 90.0 => {
                // Its lines are centred on one another, and the whole is set beside the numbers.
                let middle = anchors[1][side] + outwards * (TITLE_GAP + title.size().y / 2.0);
                title.draw(middle, shapes);
                return;
            }
            _ => title.align = [Align::Right, Align::Left][side],
        }
        title.draw(anchors[self.direction][side] + outwards * TITLE_GAP, shapes);
    }

    fn draw_note(&self, side: usize, taken: Rect, shapes: &mut Vec<Shape>) {
        let Some(mut note) = self.axis.numbers.as_ref().map(|it| it.saying(&self.ticks.note))
        else {
            return;
        };
        let (area, gap) = (self.view.area, 3.0 * PT);
        let (anchor, align, level) = match (self.direction, side) {
            (0, _) => (point(area.right, taken.bottom + gap), Align::Right, Level::Top),
            (_, 0) => (point(area.left, area.top - gap), Align::Left, Level::Baseline),
            _ => (point(area.right, area.top - gap), Align::Right, Level::Baseline),
        };
        (note.align, note.level, note.angle) = (align, level, 0.0);
        note.draw(anchor, shapes);
    }
}
