//! One plot of a figure: its limits, its box and its drawing.

use super::axis::{Axis, Ruler};
use super::label::Label;
use super::layout::Place;
use super::legend::Legend;
use super::marks::Mark;
use super::record::{PT, Read, Record};
use super::scale::{Scale, Span, View, span_of};
use super::space::Eye;
use crate::draw::canvas::{Canvas, Colour, Rect, Shape, Style, point};
use crate::runtime::{Result, Value, Vm};

/// In the order of [`Mark::order`], the lines of the axes come over curves and under text.
const FRAME_ORDER: f64 = 2.5;

pub struct Axes {
    pub place: Place,
    /// Two, or three in space.
    pub axes: Vec<Axis>,
    pub marks: Vec<Mark>,
    pub eye: Option<Eye>,
    aspect: Aspect,
    /// Where a box that has shrunk stays, from 0 on the left to 1 on the right.
    anchor: f64,
    face: Option<Colour>,
    /// Without it, there are only the marks and the title.
    pub is_framed: bool,
    grid_order: f64,
    title: Label,
    legend: Option<Legend>,
}

/// The ratios are of a height to a width.
#[derive(Clone, Copy)]
enum Aspect {
    Free,
    /// That of the units, which the box shrinks to respect.
    ByBox(f64),
    /// That of the units, which the limits change to respect.
    ByLimits(f64),
    /// That of the box itself.
    OfBox(f64),
}

impl Read for Axes {
    fn read(vm: &mut Vm, value: Value) -> Result<Self> {
        let mut it = Record::of(vm, value)?;
        let ratio = it.get::<f64>("ratio")?.clamp(1e-9, 1e9);
        let aspects = [
            ("auto", Aspect::Free),
            ("box", Aspect::ByBox(ratio)),
            ("datalim", Aspect::ByLimits(ratio)),
            ("fixed", Aspect::OfBox(ratio)),
        ];
        let eye: Option<Eye> = it.get("eye")?;
        Ok(Self {
            place: it.get("place")?,
            axes: match eye {
                Some(_) => it.get::<[_; 3]>("axes")?.into(),
                None => it.get::<[_; 2]>("axes")?.into(),
            },
            marks: it.get("marks")?,
            eye,
            aspect: it.choice("adjustable", &aspects)?,
            anchor: it.get("anchor")?,
            face: it.get("face")?,
            is_framed: it.get("is_framed")?,
            grid_order: it.get("grid_order")?,
            title: it.get("title")?,
            legend: it.get("legend")?,
        })
    }
}

impl Axes {
    /// The marks that an axis shows, here and in the plots that share it.
    fn marks_along<'a>(&self, direction: usize, all: &'a [Axes]) -> impl Iterator<Item = &'a Mark> {
        let group = self.axes[direction].group;
        let shares =
            move |other: &&Axes| other.axes.get(direction).is_some_and(|it| it.group == group);
        all.iter().filter(shares).flat_map(|other| &other.marks)
    }

    fn data_span(&self, direction: usize, all: &[Axes]) -> Option<Span> {
        let data = self.marks_along(direction, all).flat_map(|mark| mark.data(direction));
        span_of(data.filter(|&it| self.axes[direction].base.is_none() || it > 0.0))
    }

    /// Before any aspect is respected.
    pub fn scale(&self, direction: usize, all: &[Axes]) -> Scale {
        let Axis { limits, base, margin, follows_data, .. } = self.axes[direction];
        if let Some([start, end]) = limits {
            return Scale { start, end, base }.widened();
        }
        let stops = self.marks_along(direction, all).filter_map(|mark| mark.stops.get(direction));
        let stops = Vec::from_iter(stops.flatten().copied());
        let (low, high) = match (self.data_span(direction, all).filter(|_| follows_data), base) {
            (Some(data), _) => Scale::around(data, base, margin, &stops).span(),
            (None, Some(base)) => (1.0, base),
            (None, None) if follows_data => (-0.055, 0.055),
            (None, None) => (0.0, 1.0),
        };
        let axis = &self.axes[direction];
        let held = axis
            .values
            .iter()
            .flatten()
            .filter(|&&it| axis.holds_values && (base.is_none() || it > 0.0));
        let (low, high) = span_of(held.copied().chain([low, high])).unwrap_or((low, high));
        let (start, end) = if axis.is_inverted { (high, low) } else { (low, high) };
        Scale { start, end, base }.widened()
    }

    /// How it fills `room`.
    pub fn view(&self, room: Rect, all: &[Axes]) -> View {
        let mut scales = [0, 1].map(|direction| self.scale(direction, all));
        let [across, up] = scales.map(Scale::length);
        let shrunk = |ratio: f64| {
            let width = room.width().min(room.height() / ratio).max(1.0);
            let x = room.left + width / 2.0 + (room.width() - width) * self.anchor;
            Rect::centred(
                point(x, room.centre().y),
                width,
                (width * ratio).min(room.height()).max(1.0),
            )
        };
        let area = match self.aspect {
            Aspect::Free => room,
            Aspect::ByBox(ratio) => shrunk(ratio * up / across),
            Aspect::OfBox(ratio) => shrunk(ratio),
            Aspect::ByLimits(ratio) => {
                // One axis shows too much. It shrinks if its data still fit; otherwise the other grows.
                let excess = ratio * (up / across) * (room.width() / room.height());
                let (long, excess) = if excess > 1.0 { (1, excess) } else { (0, 1.0 / excess) };
                let filled = [0, 1].map(|direction| {
                    let shares = self
                        .data_span(direction, all)
                        .map(|it| [it.0, it.1].map(|it| scales[direction].share(it)));
                    shares.map_or(1.0, |[low, high]| 1.05 * (high - low).abs())
                });
                if filled[long] * excess < 1.0 && filled[1 - long] < 1.0 {
                    scales[long] = scales[long].stretched(1.0 / excess);
                } else {
                    scales[1 - long] = scales[1 - long].stretched(excess);
                }
                room
            }
        };
        View { area, scales }
    }

    pub fn rulers(&self, view: View) -> [Ruler<'_>; 2] {
        [0, 1].map(|direction| self.axes[direction].ruler(view, direction))
    }

    /// What surrounds the box: the axes and the title.
    pub fn surroundings(&self, view: View) -> Vec<Shape> {
        let mut shapes = Vec::new();
        if self.is_framed && self.eye.is_none() {
            self.rulers(view).iter().for_each(|ruler| ruler.draw(&mut shapes));
        }
        let x = view.area.left + view.area.width() * self.title.align.share();
        let top = view.area.top - 6.0 * PT;
        let mut title = Vec::new();
        // It steps over what is written above the box.
        if let Some(bounds) = self.title.draw(point(x, top), &mut title) {
            let texts =
                shapes.iter().filter(|it| matches!(it, Shape::Text(_))).filter_map(Shape::bounds);
            let lift =
                texts.filter(|it| it.within(bounds).is_some()).map(|it| view.area.top - it.top);
            let lift = lift.fold(0.0, f64::max);
            title.iter_mut().for_each(|shape| shape.displace(|it| it - point(0.0, lift)));
        }
        shapes.into_iter().chain(title).collect()
    }

    pub fn legend(&self, view: &View, under: &[Shape]) -> Vec<Shape> {
        self.legend.as_ref().map_or(Vec::new(), |legend| legend.shapes(view, under))
    }

    pub fn draw(&self, view: View, all: &[Axes], canvas: &mut Canvas) {
        let mut layers = match self.eye {
            Some(eye) => eye.layers(self, view.area, all),
            None => {
                let layer = |mark: &Mark| {
                    (mark.order, mark.is_clipped.then_some(view.area), mark.shapes(&view))
                };
                self.marks.iter().map(layer).collect()
            }
        };
        let under = layers
            .iter()
            .filter(|it| self.legend.is_some() && it.0.is_finite())
            .flat_map(|it| &it.2);
        let legend = self.legend(&view, &Vec::from_iter(under.cloned()));
        if self.is_framed && self.eye.is_none() {
            let face = |it| Shape::Polygon {
                points: view.area.corners().into(),
                style: Style::filled(it),
            };
            canvas.add(None, Vec::from_iter(self.face.map(face)));
            layers.push((
                self.grid_order,
                None,
                self.rulers(view).iter().flat_map(Ruler::grid).collect(),
            ));
        }
        layers.push((FRAME_ORDER, None, self.surroundings(view)));
        layers.sort_by(|a, b| a.0.total_cmp(&b.0));
        layers.into_iter().for_each(|(_, clip, shapes)| canvas.add(clip, shapes));
        canvas.add(None, legend);
    }

    /// Whether a unit across need not be as long as one upwards.
    pub fn is_elastic(&self) -> bool {
        matches!(self.aspect, Aspect::Free)
    }

    pub fn title(&self) -> &str {
        &self.title.text
    }
}
