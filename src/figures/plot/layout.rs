//! A whole figure, and the place of each plot in it.

use super::axes::Axes;
use super::marks::{Kind, Mark};
use super::record::{PT, Read, Record};
use super::scale::{Scale, View};
use crate::draw::canvas::{Canvas, Colour, Point, Rect, Shape, point};
use crate::runtime::{Result, Value, Vm};

const PIXELS_PER_INCH: f64 = 100.0;
const TIGHT_PADDING: f64 = 10.8 * PT;

pub struct Figure {
    area: Rect,
    face: Colour,
    pub plots: Vec<Axes>,
    /// Its own texts, of which the first is its title.
    notes: Vec<Mark>,
    spacing: Spacing,
    is_tight: bool,
}

/// Some cells of a grid.
pub struct Place {
    /// Across, then downwards: the first cell, the one after the last, and how many there are.
    cells: [[f64; 3]; 2],
    /// The grid's area, as shares of the figure from its bottom left, if it ignores the margins.
    area: Option<[Point; 2]>,
    /// The part of the cells' width that is taken: a colour bar has the rest.
    part: [f64; 2],
}

#[derive(Clone, Copy)]
struct Spacing {
    /// What the margins leave.
    inside: Rect,
    /// Between two cells, as a share of one.
    gaps: [f64; 2],
}

impl Read for Figure {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        let mut it = Record::of(vm, value)?;
        let [width, height] =
            it.get::<[f64; 2]>("size")?.map(|it| (it * PIXELS_PER_INCH).clamp(10.0, 10_000.0));
        let area = Rect::sized(width, height);
        let figure = Self {
            area,
            face: it.get("face")?,
            plots: it.get("plots")?,
            notes: it.get("notes")?,
            spacing: Spacing { inside: part_of(area, it.get("inside")?), gaps: it.get("gaps")? },
            is_tight: it.get("is_tight")?,
        };
        let marks = figure.plots.iter().flat_map(|plot| &plot.marks);
        let bytes = marks.map(Mark::bytes).fold(0, usize::saturating_add);
        // Each plot looks through all the others for those that share its axes.
        vm.spend(figure.plots.len().saturating_pow(2))?;
        vm.check_room(bytes).map(|()| figure)
    }
}

impl Read for Place {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        let mut it = Record::of(vm, value)?;
        Ok(Self {
            cells: [it.get("columns")?, it.get("rows")?],
            area: it.get("area")?,
            part: it.get("part")?,
        })
    }
}

fn whole(area: Rect) -> View {
    View { area, scales: [Scale::UNIT; 2] }
}

fn part_of(area: Rect, corners: [Point; 2]) -> Rect {
    let [a, b] =
        corners.map(|it| whole(area).at_share(point(it.x.clamp(-2.0, 3.0), it.y.clamp(-2.0, 3.0))));
    Rect::between(a, b)
}

impl Place {
    fn cells(&self, figure: Rect, Spacing { inside, gaps }: Spacing) -> Rect {
        let grid = self.area.map_or(inside, |corners| part_of(figure, corners));
        let [[left, right], [top, bottom]] = [0, 1].map(|direction| {
            let ([first, after, count], gap) =
                (self.cells[direction], gaps[direction].clamp(-0.5, 100.0));
            [first * (1.0 + gap), after * (1.0 + gap) - gap]
                .map(|it| it / (count + gap * (count - 1.0)).max(1.0))
        });
        part_of(grid, [point(left, 1.0 - top), point(right, 1.0 - bottom)])
    }

    fn room(&self, figure: Rect, spacing: Spacing) -> Rect {
        let room = part_of(
            self.cells(figure, spacing),
            [point(self.part[0], 0.0), point(self.part[1], 1.0)],
        );
        room.with(Rect::centred(room.centre(), 1.0, 1.0))
    }
}

impl Figure {
    /// One for each plot.
    pub fn views(&self) -> Vec<View> {
        // The numbers, and so the margins, depend on the room.
        let passes = if self.is_tight { 2 } else { 0 };
        self.views_with((0..passes).fold(self.spacing, |spacing, _| self.tightened(spacing)))
    }

    fn views_with(&self, spacing: Spacing) -> Vec<View> {
        let view = |plot: &Axes| plot.view(plot.place.room(self.area, spacing), &self.plots);
        self.plots.iter().map(view).collect()
    }

    /// The least margins and gaps that leave room for what surrounds each plot.
    fn tightened(&self, spacing: Spacing) -> Spacing {
        // For each direction: before and after the grid, then before and after a cell inside it.
        let (mut outer, mut inner, mut counts) =
            ([[0.0_f64; 2]; 2], [[0.0_f64; 2]; 2], [1.0_f64; 2]);
        let views = self.plots.iter().zip(self.views_with(spacing));
        for (plot, view) in views.filter(|(plot, _)| plot.place.area.is_none()) {
            let cells = plot.place.cells(self.area, spacing);
            let around = [plot.surroundings(view), plot.legend(&view, &[])].concat();
            // A title that is longer than its plot is no reason to shrink the plot.
            let bounds = around.iter().filter_map(Shape::bounds).map(|it| {
                Rect::centred(
                    it.centre(),
                    it.width().min(view.area.width()),
                    it.height().min(view.area.height()),
                )
            });
            let all = bounds.fold(cells, Rect::with);
            let overhangs = [
                [cells.left - all.left, all.right - cells.right],
                [cells.top - all.top, all.bottom - cells.bottom],
            ];
            for (direction, [first, after, count]) in plot.place.cells.into_iter().enumerate() {
                counts[direction] = counts[direction].max(count);
                for (side, is_outer) in [first == 0.0, after == count].into_iter().enumerate() {
                    let most = &mut if is_outer { &mut outer } else { &mut inner }[direction][side];
                    *most = most.max(overhangs[direction][side]);
                }
            }
        }
        let title = self.notes.first().map_or(Vec::new(), |title| title.shapes(&whole(self.area)));
        let title = title.iter().filter_map(Shape::bounds).reduce(Rect::with);
        outer[1][0] += title.map_or(0.0, |it| it.height() + TIGHT_PADDING);
        let [[left, right], [top, bottom]] = outer;
        let Rect { right: width, bottom: height, .. } = self.area;
        let inside =
            Rect { left, top, right: width - right, bottom: height - bottom }.grown(-TIGHT_PADDING);
        let sizes = [0, 1].map(|direction| {
            let gap = inner[direction][0] + inner[direction][1] + TIGHT_PADDING;
            let length = [inside.width(), inside.height()][direction];
            (gap, (length - gap * (counts[direction] - 1.0)) / counts[direction])
        });
        let fits = sizes.iter().all(|&(_, cell)| cell > 1.0);
        if fits { Spacing { inside, gaps: sizes.map(|(gap, cell)| gap / cell) } } else { spacing }
    }

    /// `pace` is called between two plots.
    pub fn canvas(&self, mut pace: impl FnMut() -> Result<()>) -> Result<Canvas> {
        let mut canvas = Canvas::new(self.area, self.face, self.description());
        canvas.is_elastic = self.plots.iter().all(Axes::is_elastic);
        for (plot, view) in self.plots.iter().zip(self.views()) {
            pace()?;
            plot.draw(view, &self.plots, &mut canvas);
        }
        self.notes.iter().for_each(|note| canvas.add(None, note.shapes(&whole(self.area))));
        Ok(canvas)
    }

    fn description(&self) -> String {
        let own = self.notes.iter().filter_map(|note| match &note.kind {
            Kind::Note { label, .. } => Some(&*label.text),
            _ => None,
        });
        let titles =
            own.take(1).chain(self.plots.iter().map(Axes::title)).filter(|it| !it.is_empty());
        let titles = Vec::from_iter(titles).join(" ; ").replace('\n', " ");
        if titles.is_empty() { "Graphique".to_owned() } else { format!("Graphique : {titles}") }
    }
}
