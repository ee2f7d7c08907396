//! Renders a canvas in pixels.

use tiny_skia::{
    BlendMode, Color, FillRule, LineCap, LineJoin, Mask, Paint, Path, PathBuilder, Pixmap,
    PremultipliedColorU8, StrokeDash, Transform,
};

use super::{Canvas, Colour, Pattern, Point, Raster, Rect, Shape, Stroke, Style, Text, point};
use crate::draw::text::printable;

/// Is told of the work as it is done, and may end it.
pub type Pace<'a, E> = &'a mut dyn FnMut(usize) -> Result<(), E>;

/// The most points that are stroked at once: a line that crosses itself costs their square.
const STRETCH: usize = 256;
/// The work that a shape, or a stretch of a line, stands for.
const SHAPE_WORK: usize = 4096;
const LONGEST_SIDE: f64 = 16_384.0;

impl Canvas {
    /// The width and the height in pixels, of which there are `scale` to a unit.
    pub fn size_at(&self, scale: f64) -> (u32, u32) {
        let side = |length: f64| ((length * scale).round().min(LONGEST_SIDE) as u32).max(1);
        (side(self.view.width()), side(self.view.height()))
    }

    pub fn to_raster<E>(&self, scale: f64, pace: Pace<E>) -> Result<Raster, E> {
        let mut painter = Painter::new(self.view, self.size_at(scale), self.background);
        for (shape, clip) in self.shapes() {
            painter.clip_to(clip);
            painter.draw(shape, pace)?;
        }
        Ok(painter.finish())
    }
}

pub(super) fn is_upright_box(points: &[Point]) -> bool {
    let &[a, b, c, d] = points else { return false };
    [(a, b), (b, c), (c, d), (d, a)].iter().all(|(from, to)| from.x == to.x || from.y == to.y)
}

pub(super) struct Painter {
    pixmap: Pixmap,
    view: Rect,
    /// Pixels to a unit, across and down.
    scale: Point,
    clip: Option<(Rect, Mask)>,
    /// Without it, a pixel is painted wholly or not at all, and lines are one pixel wide.
    pub is_smooth: bool,
    pub blend: BlendMode,
}

impl Painter {
    pub fn new(view: Rect, (width, height): (u32, u32), ground: Colour) -> Self {
        let mut pixmap = Pixmap::new(width, height).expect("sides are bounded, and never zero");
        pixmap.fill(Color::from_rgba8(ground.r, ground.g, ground.b, ground.a));
        let scale = point(f64::from(width) / view.width(), f64::from(height) / view.height());
        Self { pixmap, view, scale, clip: None, is_smooth: true, blend: BlendMode::SourceOver }
    }

    pub fn finish(self) -> Raster {
        let (width, height) = (self.pixmap.width(), self.pixmap.height());
        Raster::new(width, height, self.pixmap.take_demultiplied()).expect("a pixmap has pixels")
    }

    pub fn locate(&self, Point { x, y }: Point) -> Point {
        point((x - self.view.left) * self.scale.x, (y - self.view.top) * self.scale.y).tamed()
    }

    /// A width, in pixels.
    pub fn measure(&self, length: f64) -> f64 {
        (length * self.scale.y).min(LONGEST_SIDE)
    }

    pub fn clip_to(&mut self, clip: Option<Rect>) {
        if self.clip.as_ref().map(|(area, _)| *area) == clip {
            return;
        }
        self.clip = clip.and_then(|area| {
            let mut mask = Mask::new(self.pixmap.width(), self.pixmap.height())?;
            let path = self.path(&area.corners())?.finish()?;
            mask.fill_path(&path, FillRule::Winding, false, Transform::identity());
            Some((area, mask))
        });
    }

    pub fn draw<E>(&mut self, shape: &Shape, pace: Pace<E>) -> Result<(), E> {
        pace(SHAPE_WORK)?;
        match shape {
            Shape::Line { points, stroke } => {
                for start in (0..points.len().saturating_sub(1)).step_by(STRETCH) {
                    let stretch = &points[start..points.len().min(start + STRETCH + 1)];
                    if let Some(path) = self.path(stretch).and_then(PathBuilder::finish) {
                        self.stroke(&path, *stroke);
                    }
                    pace(SHAPE_WORK)?;
                }
            }
            Shape::Polygon { points, style } => self.polygon(points, *style),
            Shape::Disc { centre, radius, style } => self.disc(*centre, *radius, *style),
            Shape::Text(text) => self.text(text, pace)?,
            Shape::Image { raster, area } => self.image(raster, *area, pace)?,
        }
        Ok(())
    }

    pub fn polygon(&mut self, points: &[Point], style: Style) {
        let Some(mut path) = self.path(points) else { return };
        path.close();
        // Bars that touch must leave no seam between them.
        let is_smooth = self.is_smooth && !is_upright_box(points);
        self.fill_and_stroke(path.finish(), style, is_smooth);
    }

    pub fn disc(&mut self, centre: Point, radius: f64, style: Style) {
        let Point { x, y } = self.locate(centre);
        let least = if self.is_smooth { 0.0 } else { 0.71 };
        let radius = self.measure(radius).max(least);
        let path = PathBuilder::from_circle(x as f32, y as f32, radius as f32);
        self.fill_and_stroke(path, style, self.is_smooth);
    }

    fn path(&self, points: &[Point]) -> Option<PathBuilder> {
        let mut points =
            points.iter().map(|&it| self.locate(it)).map(|it| (it.x as f32, it.y as f32));
        let (mut path, (x, y)) = (PathBuilder::new(), points.next()?);
        path.move_to(x, y);
        points.for_each(|(x, y)| path.line_to(x, y));
        Some(path)
    }

    fn ink(&self, Colour { r, g, b, a }: Colour, anti_alias: bool) -> Paint<'static> {
        let mut paint = Paint { anti_alias, blend_mode: self.blend, ..Paint::default() };
        paint.set_color_rgba8(r, g, b, a);
        paint
    }

    fn fill_and_stroke(&mut self, path: Option<Path>, style: Style, is_smooth: bool) {
        let Some(path) = path else { return };
        if let Some(colour) = style.fill {
            self.fill(&path, self.ink(colour, is_smooth), FillRule::EvenOdd);
        }
        if let Some(stroke) = style.outline {
            self.stroke(&path, stroke);
        }
    }

    fn fill(&mut self, path: &Path, ink: Paint, rule: FillRule) {
        let mask = self.clip.as_ref().map(|(_, mask)| mask);
        self.pixmap.fill_path(path, &ink, rule, Transform::identity(), mask);
    }

    fn stroke(&mut self, path: &Path, Stroke { colour, width, pattern }: Stroke) {
        let width = self.measure(width) as f32;
        let mut stroke = tiny_skia::Stroke {
            // A drawing that is much reduced must not fade away.
            width: if self.is_smooth { width.max(0.5) } else { 0.0 },
            ..Default::default()
        };
        match pattern {
            Pattern::Round if self.is_smooth => {
                (stroke.line_cap, stroke.line_join) = (LineCap::Round, LineJoin::Round);
            }
            Pattern::Round | Pattern::Sharp => {}
            Pattern::Dashed(lengths) => {
                let lengths = lengths.iter().map(|&it| it as f32 * width.max(1.0)).collect();
                (stroke.dash, stroke.line_join) = (StrokeDash::new(lengths, 0.0), LineJoin::Round);
            }
        }
        let ink = self.ink(colour, self.is_smooth);
        let mask = self.clip.as_ref().map(|(_, mask)| mask);
        self.pixmap.stroke_path(path, &ink, &stroke, Transform::identity(), mask);
    }

    fn text<E>(&mut self, text: &Text, pace: Pace<E>) -> Result<(), E> {
        let (content, font) = (printable(&text.content), text.font);
        let (Point { x, y }, zoom) = (self.locate(text.anchor), self.scale.y as f32);
        let line = Transform::from_translate(x as f32, y as f32)
            .pre_scale(zoom, zoom)
            .pre_concat(Transform::from_rotate(-text.angle as f32))
            .pre_concat(Transform::from_skew(if font.is_italic { -0.2 } else { 0.0 }, 0.0))
            .pre_translate((-font.width(&content) * text.align.share()) as f32, 0.0);
        for glyph in font.glyphs(&content) {
            pace(SHAPE_WORK)?;
            let (across, up) = glyph.scale;
            let place =
                line.pre_translate(glyph.start as f32, 0.0).pre_scale(across as f32, -up as f32);
            let Some(path) = glyph.outline().and_then(|it| it.transform(place)) else { continue };
            self.fill(&path, self.ink(text.colour, true), FillRule::Winding);
            if font.is_bold {
                let (colour, width) = (text.colour, font.size / 18.0);
                self.stroke(&path, Stroke { colour, width, pattern: Pattern::Round });
            }
        }
        Ok(())
    }

    /// A pixel is the mean of those that it covers, of which only a few are read.
    fn image<E>(&mut self, raster: &Raster, area: Rect, pace: Pace<E>) -> Result<(), E> {
        let located = |area: Rect| {
            let [first, _, opposite, _] = area.corners();
            Rect::between(self.locate(first), self.locate(opposite))
        };
        let clip = self.clip.as_ref().map_or(self.view, |(clip, _)| *clip);
        let seen = area.within(clip).and_then(|it| it.within(self.view));
        let (Some(seen), whole) = (seen.map(located), located(area)) else { return Ok(()) };
        let samples = |at: usize, start: f64, length: f64, source: u32| {
            let step = f64::from(source) / length;
            let count = (step.ceil() as u8).clamp(1, 4);
            (0..count).map(move |index| {
                let inside = (f64::from(index) + 0.5) / f64::from(count);
                ((at as f64 + inside - start) * step) as usize
            })
        };
        let pixels = |start: f64, end: f64, most: u32| {
            start.round() as usize..(end.round() as usize).min(most as usize)
        };
        let width = self.pixmap.width();
        for y in pixels(seen.top, seen.bottom, self.pixmap.height()) {
            pace(16 * width as usize)?;
            for x in pixels(seen.left, seen.right, width) {
                let covered =
                    samples(y, whole.top, whole.height(), raster.height()).flat_map(|v| {
                        samples(x, whole.left, whole.width(), raster.width())
                            .map(move |u| raster.pixel(u, v))
                    });
                let target = &mut self.pixmap.pixels_mut()[y * width as usize + x];
                *target = Colour::mean(covered).and_then(|it| laid(it, *target)).unwrap_or(*target);
            }
        }
        Ok(())
    }
}

fn laid(colour: Colour, ground: PremultipliedColorU8) -> Option<PremultipliedColorU8> {
    let ground = Colour::from([ground.red(), ground.green(), ground.blue(), ground.alpha()]);
    let Colour { r, g, b, a } = if colour.a == 255 { colour } else { colour.over(ground) };
    PremultipliedColorU8::from_rgba(r, g, b, a)
}
