//! When the drawing is shown: while it is made, in the page or in a game, and once it is done.
//!
//! The engine itself waits while the turtle moves. So what a program prints keeps in step with its
//! drawing, and Stop needs nothing special.

use std::rc::Rc;
use std::time::Duration;

use super::screen;
use super::screen::{Framing, Screen};
use crate::draw::canvas::point;
use crate::figures::arguments::pair_value;
use crate::figures::display::{self, Life};
use crate::figures::gallery::{self, Latest};
use crate::runtime::{Gesture, Phase, Result, Value, Vm, Wait};

const FRAME: Duration = Duration::from_millis(20);
const HURRIED_FRAME: Duration = Duration::from_secs(1);
/// A terminal waits for the end of a drawing, unless it lasts longer than this.
const TERMINAL_PATIENCE: Duration = Duration::from_secs(2);
/// After so many strokes the pace quickens, such that all the rest takes as long as these.
const LEISURELY_STROKES: f64 = 250.0;
/// After so many steps that draw nothing, the program is an animation, whose pace matters.
const IDLE_STEPS: u32 = 100;
/// A callback may run a loop that needs other callbacks, but a held key must not pile them up.
const MOST_NESTED_CALLBACKS: u8 = 3;

#[derive(Clone, Copy)]
pub struct Step {
    /// How long it takes, in multiples of the screen's `delay`.
    pub delays: f64,
    pub draws: bool,
}

impl Step {
    pub const INSTANT: Self = Self { delays: 0.0, draws: false };
}

/// What `tracer` has asked for.
#[derive(Clone, Copy)]
pub enum Tracing {
    /// With this delay.
    Animated(Duration),
    Unpaced,
    /// Only `update` shows anything.
    Off {
        has_updated: bool,
    },
}

impl Default for Tracing {
    fn default() -> Self {
        Self::Animated(Duration::from_millis(10))
    }
}

#[derive(Default)]
pub struct Live {
    pub tracing: Tracing,
    /// The Python screen, while it has callbacks.
    pub listener: Option<Value>,
    callbacks: u8,
    number: Option<u32>,
    /// It has changed since it was last shown at rest.
    is_unshown: bool,
    /// It was a game at some time, and so keeps to its window.
    was_played: bool,
    showing: Showing,
}

/// What lasts until the drawing is at rest.
#[derive(Default)]
struct Showing {
    started: Option<Duration>,
    is_open: bool,
    is_stale: bool,
    is_hurried: bool,
    next_frame: Duration,
    next_hearing: Duration,
    /// Time that steps have taken, and that has not been waited yet.
    owed: Duration,
    strokes: f64,
    idle_steps: u32,
}

impl Live {
    pub fn shows_turtles(&self) -> bool {
        !matches!(self.tracing, Tracing::Off { has_updated: false })
    }

    fn duration(&mut self, Step { delays, draws }: Step, delay: Duration) -> Duration {
        let showing = &mut self.showing;
        showing.strokes += f64::from(draws);
        showing.idle_steps = if draws { 0 } else { showing.idle_steps.saturating_add(1) };
        let pace = match self.listener {
            None if showing.is_hurried => 0.0,
            None if showing.idle_steps < IDLE_STEPS => {
                (LEISURELY_STROKES / showing.strokes).powi(2)
            }
            _ => 1.0,
        };
        Duration::from_secs_f64(
            (delay.as_secs_f64() * delays.min(1000.0) * pace.min(1.0)).min(60.0),
        )
    }
}

fn live(vm: &mut Vm) -> &mut Live {
    &mut screen(vm).live
}

pub fn note_change(vm: &mut Vm) {
    let live = live(vm);
    live.is_unshown = true;
    live.showing.is_stale |= !matches!(live.tracing, Tracing::Off { .. });
    vm.settings.before_waiting = before_waiting;
    gallery::note(vm, Latest::Drawing);
}

/// Lets a step that has been made be seen. `place` puts the turtle at some share of it.
pub fn animate(vm: &mut Vm, step: Step, place: impl Fn(&mut Screen, f64)) -> Result<()> {
    match live(vm).tracing {
        Tracing::Animated(delay) => play(vm, step, delay, place),
        Tracing::Unpaced => play(vm, step, Duration::ZERO, place),
        Tracing::Off { .. } => Ok(()),
    }
}

/// It takes a little time, as with Tk: the speed of many games rests on that.
pub fn update(vm: &mut Vm) -> Result<()> {
    note_change(vm);
    let live = live(vm);
    if let Tracing::Off { has_updated } = &mut live.tracing {
        (*has_updated, live.showing.is_stale) = (true, true);
    }
    play(vm, Step { delays: 1.0, draws: false }, Duration::from_millis(2), |_, _| {})
}

fn play(vm: &mut Vm, step: Step, delay: Duration, place: impl Fn(&mut Screen, f64)) -> Result<()> {
    if !is_followed(vm) {
        return Ok(());
    }
    let duration = live(vm).duration(step, delay);
    let passed = pass(vm, duration, &place);
    place(screen(vm), 1.0);
    live(vm).showing.is_stale = true;
    passed?;
    let now = vm.host().now();
    refresh(vm, now)?;
    if now >= live(vm).showing.next_hearing { hear(vm, Duration::ZERO) } else { Ok(()) }
}

/// Whether the screen follows the drawing as it is made.
fn is_followed(vm: &mut Vm) -> bool {
    if display::easel(vm).is_none() {
        return false;
    }
    let (now, is_page) = (vm.host().now(), display::is_page(vm));
    let Live { listener, showing, .. } = live(vm);
    let is_long = now >= *showing.started.get_or_insert(now) + TERMINAL_PATIENCE;
    is_page || is_long || listener.is_some() || showing.is_open
}

fn pass(vm: &mut Vm, duration: Duration, place: &impl Fn(&mut Screen, f64)) -> Result<()> {
    live(vm).showing.owed += duration;
    while let Some(left) = live(vm).showing.owed.checked_sub(FRAME) {
        let Live { listener, showing, .. } = live(vm);
        (showing.owed, showing.is_stale) = (left, true);
        if !showing.is_hurried {
            place(screen(vm), (1.0 - left.div_duration_f64(duration)).max(0.0));
        } else if listener.is_none() {
            showing.owed = Duration::ZERO;
        }
        let now = vm.host().now();
        refresh(vm, now)?;
        vm.host().sleep(FRAME);
        vm.checkpoint()?;
        // A callback must not find the turtle half way.
        if live(vm).listener.is_none() {
            hear(vm, Duration::ZERO)?;
        }
    }
    Ok(())
}

/// Shows a frame, if one is needed and is due by `time`. The larger they are, the fewer.
fn refresh(vm: &mut Vm, time: Duration) -> Result<()> {
    let Live { listener, showing, was_played, .. } = live(vm);
    if !showing.is_stale || time < showing.next_frame {
        return Ok(());
    }
    *was_played |= listener.is_some();
    (showing.is_stale, showing.is_open) = (false, true);
    let (life, least) = match listener {
        Some(_) => (Life::Listening, FRAME),
        None => (Life::Moving, if showing.is_hurried { HURRIED_FRAME } else { FRAME }),
    };
    let start = vm.host().now();
    let bytes = put_on_screen(vm, life)?;
    let cost = vm.host().now().saturating_sub(start) * 4 + Duration::from_micros(bytes as u64 / 2);
    live(vm).showing.next_frame = start + cost.max(least);
    Ok(())
}

fn put_on_screen(vm: &mut Vm, life: Life) -> Result<usize> {
    if display::easel(vm).is_none() {
        return Ok(0);
    }
    let is_steady = life == Life::Moving || display::is_page(vm);
    let framing = match live(vm).was_played {
        true => Framing::Window,
        false if is_steady => Framing::Steady,
        false => Framing::Tight,
    };
    let (canvas, number) = (screen(vm).canvas(framing), number(vm));
    display::show(vm, number, &canvas, life)
}

fn number(vm: &mut Vm) -> u32 {
    let number = live(vm).number.unwrap_or_else(|| gallery::next_number(vm));
    *live(vm).number.insert(number)
}

/// One turn of `mainloop`.
pub fn attend(vm: &mut Vm, patience: Duration) -> Result<()> {
    let Live { listener, showing, is_unshown, was_played, .. } = live(vm);
    *is_unshown = true;
    showing.is_stale |= !showing.is_open || listener.is_some() && !*was_played;
    let now = vm.host().now();
    refresh(vm, now)?;
    hear(vm, patience.min(FRAME))?;
    vm.checkpoint()
}

/// Hands the listener each gesture that waits, then lets it ring its timers.
fn hear(vm: &mut Vm, mut patience: Duration) -> Result<()> {
    live(vm).showing.next_hearing = vm.host().now() + FRAME;
    if live(vm).callbacks >= MOST_NESTED_CALLBACKS {
        return Ok(());
    }
    while let Some(gesture) = display::easel(vm).and_then(|easel| easel.gesture(patience)) {
        patience = Duration::ZERO;
        let name = |phase| match phase {
            Phase::Press => "press",
            Phase::Drag => "drag",
            Phase::Release => "release",
        };
        match gesture {
            Gesture::Key(phase, key) => {
                let details = [vm.new_str(name(phase)), vm.new_str(&key)];
                tell(vm, "_hear_key", &details)?;
            }
            Gesture::Pointer { phase, button, x, y } => {
                let position = screen(vm).scale.position(point(x, y));
                let position = pair_value(vm, position);
                let details = [vm.new_str(name(phase)), Value::Int(button.into()), position];
                tell(vm, "_hear_pointer", &details)?;
            }
            Gesture::Hurry => live(vm).showing.is_hurried = true,
            Gesture::Close => tell(vm, "_hear_close", &[])?,
        }
    }
    if live(vm).callbacks == 0 { tell(vm, "_ring_timers", &[]) } else { Ok(()) }
}

fn tell(vm: &mut Vm, method: &str, details: &[Value]) -> Result<()> {
    let Some(listener) = live(vm).listener else { return Ok(()) };
    live(vm).callbacks += 1;
    let heard = vm.call_method(listener, method, details);
    let callbacks = &mut live(vm).callbacks;
    *callbacks = callbacks.saturating_sub(1);
    heard.map(drop)
}

/// Whoever is asked a question, or left to wait, should see the drawing as it is.
fn before_waiting(vm: &mut Vm, wait: Wait) -> Result<()> {
    if display::easel(vm).is_none() {
        return Ok(());
    }
    match wait {
        Wait::Input if !display::is_page(vm) => show_drawing(vm),
        Wait::Input => refresh(vm, Duration::MAX),
        Wait::Time(duration) => {
            let end = vm.host().now().saturating_add(duration);
            refresh(vm, end)
        }
    }
}

/// Shows the drawing as it stands, if it has changed.
pub fn show_drawing(vm: &mut Vm) -> Result<()> {
    rest(vm, Life::Resting)
}

/// Shows the drawing for the last time. What is drawn next is another figure.
pub fn close(vm: &mut Vm) -> Result<()> {
    let shown = rest(vm, Life::Final);
    if live(vm).number.is_some() {
        let canvas = Rc::new(super::picture(vm));
        gallery::note(vm, Latest::Shown(canvas));
    }
    screen(vm).close();
    shown
}

fn rest(vm: &mut Vm, life: Life) -> Result<()> {
    let live = live(vm);
    live.showing = Showing::default();
    if !std::mem::take(&mut live.is_unshown) {
        return Ok(());
    }
    gallery::note(vm, Latest::Drawing);
    put_on_screen(vm, life)?;
    let (canvas, number) = (super::picture(vm), number(vm));
    gallery::keep(vm, number, &canvas)
}
