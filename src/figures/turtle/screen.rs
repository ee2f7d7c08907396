//! The turtles' window, and the picture of it.

use super::body::{Scale, Turtle};
use super::drawing::{Drawing, TurtleId};
use super::live::Live;
use crate::draw::canvas::{Canvas, Colour, Rect, Shape, point};
use crate::runtime::{State, Tracer};

/// As CPython's on a small screen. `screen.py` gives the same size.
const WINDOW: Rect = Rect { left: -320.0, top: -300.0, right: 320.0, bottom: 300.0 };
/// What the page shows before the drawing needs more.
const FIRST_VIEW: Rect = Rect { left: -200.0, top: -150.0, right: 200.0, bottom: 150.0 };
/// Beyond this, a stray line would shrink the rest to nothing.
const WIDEST_VIEW: Rect = Rect { left: -2000.0, top: -2000.0, right: 2000.0, bottom: 2000.0 };
const MARGIN: f64 = 16.0;

/// What is in view, unless the program has chosen.
#[derive(Clone, Copy)]
pub enum Framing {
    /// The drawing alone, as for a handout.
    Tight,
    /// The origin too, so that the view seldom moves while the drawing grows.
    Steady,
    /// The whole window and no more, as a game expects.
    Window,
}

pub struct Screen {
    turtles: Vec<Turtle>,
    pub drawing: Drawing,
    pub background: Colour,
    pub title: String,
    /// What `setup` or `setworldcoordinates` has chosen.
    pub view: Option<Rect>,
    pub scale: Scale,
    pub live: Live,
}

impl Default for Screen {
    fn default() -> Self {
        let (turtles, drawing, title, live) = Default::default();
        let scale = Scale(point(1.0, 1.0));
        Self { turtles, drawing, background: Colour::WHITE, title, view: None, scale, live }
    }
}

impl State for Screen {
    fn trace(&self, tracer: &mut Tracer) {
        self.turtles.iter().for_each(|turtle| turtle.trace(tracer));
        tracer.visit_all(&self.live.listener);
    }

    fn bytes(&self) -> usize {
        self.drawing.bytes() + self.turtles.iter().map(Turtle::bytes).sum::<usize>()
    }
}

impl Screen {
    /// A new turtle, or a copy of one.
    pub fn add_turtle(&mut self, model: Option<TurtleId>) -> TurtleId {
        let id = TurtleId(self.turtles.len());
        let mut turtle = model.map_or_else(|| Turtle::new(id), |it| self.turtles[it.0].clone());
        (turtle.id, turtle.filling) = (id, None);
        turtle.forget(None);
        self.turtles.push(turtle);
        id
    }

    pub fn turtle(&self, id: TurtleId) -> &Turtle {
        &self.turtles[id.0]
    }

    /// A turtle that is about to act, and what it draws on.
    pub fn actor(&mut self, id: TurtleId) -> (&mut Turtle, &mut Drawing) {
        let turtle = &mut self.turtles[id.0];
        turtle.is_present = true;
        (turtle, &mut self.drawing)
    }

    /// Erases everything, and sends the turtles away.
    pub fn wipe(&mut self) {
        self.drawing = Drawing::default();
        for turtle in &mut self.turtles {
            (turtle.is_present, turtle.filling) = (false, None);
            turtle.forget(None);
        }
    }

    pub fn close(&mut self) {
        self.wipe();
        *self = Self { turtles: std::mem::take(&mut self.turtles), ..Self::default() };
    }

    pub fn canvas(&self, framing: Framing) -> Canvas {
        let title = if self.title.is_empty() { "Dessin de la tortue" } else { &self.title };
        let mut canvas = Canvas::new(WINDOW, self.background, title);
        canvas.add(None, self.drawing.shapes().cloned().collect());
        let drawn = canvas.bounds();
        let is_seen = |turtle: &&Turtle| turtle.is_present && turtle.pen.looks.is_shown;
        let turtles = self.turtles.iter().filter(is_seen).filter(|_| self.live.shows_turtles());
        let sprites = Vec::from_iter(turtles.flat_map(|turtle| turtle.sprite(self.scale)));
        // Programs hide a turtle by sending it far away.
        let near = drawn.map_or(WINDOW, |drawn| drawn.with(WINDOW));
        let turtles =
            sprites.iter().filter_map(Shape::bounds).filter(|it| it.within(near).is_some());
        let all = turtles.chain(drawn).reduce(Rect::with).and_then(|it| it.within(WIDEST_VIEW));
        let all = all.map_or(FIRST_VIEW, |all| all.grown(MARGIN));
        canvas.view = self.view.unwrap_or(match framing {
            Framing::Tight => all,
            Framing::Steady => all.with(FIRST_VIEW),
            Framing::Window => WINDOW,
        });
        canvas.add(None, sprites);
        canvas
    }
}
