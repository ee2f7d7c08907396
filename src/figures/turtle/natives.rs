//! What the Python files of `turtle` call. Angles are in degrees here.

use std::time::Duration;

use super::body::{Looks, Part, Pen, Pose, Scale, Turtle};
use super::drawing::{MarkId, TurtleId};
use super::live::{self, Tracing};
use super::{moves, screen};
use crate::draw::canvas::{Align, Colour, Family, Font, Point, Rect, Shape, point};
use crate::figures::arguments::{
    checked, each, finite, floats, items, pair, pair_value, params, text,
};
use crate::figures::display;
use crate::runtime::{
    Args, BinaryOp, Native, NativeClass, Param, Result, State, Tracer, Value, Vm, clamped_size,
};

/// Python's `None`, for a native that only acts.
fn nothing<T>(_: T) -> Value {
    Value::None
}

pub static FUNCTIONS: &[Native] = &[
    Native::function("_set_background", params!(colour), |vm, args| {
        let colour = colour(vm, args[0])?.unwrap_or(Colour::WHITE);
        moves::apply(vm, |screen| screen.background = colour).map(nothing)
    }),
    Native::function("_set_title", params!(title), |vm, args| {
        screen(vm).title = text(vm, args[0])?.to_owned();
        Ok(Value::None)
    }),
    Native::function("_set_view", params!(corner size scale), set_view),
    Native::function("_set_tracing", params!(period delay), |vm, args| {
        let delay = Duration::from_millis(vm.expect_int(args[1])?.try_into().unwrap_or(0));
        screen(vm).live.tracing = match vm.expect_int(args[0])? {
            0 => Tracing::Off { has_updated: false },
            1 => Tracing::Animated(delay),
            _ => Tracing::Unpaced,
        };
        Ok(Value::None)
    }),
    Native::function("_set_listener", params!(screen), |vm, args| {
        screen(vm).live.listener = args.given(0);
        Ok(Value::None)
    }),
    Native::function("_is_watched", &[], |vm, _| Ok(display::easel(vm).is_some().into())),
    Native::function("_has_pointer", &[], |vm, _| Ok(display::is_page(vm).into())),
    Native::function("_update", &[], |vm, _| live::update(vm).map(nothing)),
    Native::function("_attend", params!(seconds), |vm, args| {
        let patience = Duration::from_secs_f64(finite(vm, args[0])?.clamp(0.0, 1.0));
        live::attend(vm, patience).map(nothing)
    }),
    Native::function("_wipe", &[], |vm, _| moves::apply(vm, |screen| screen.wipe()).map(nothing)),
    Native::function("_close", &[], |vm, _| live::close(vm).map(nothing)),
];

impl State for TurtleId {
    fn trace(&self, _: &mut Tracer) {}
}

pub static BODY: NativeClass = NativeClass {
    module: "turtle",
    constructor: Some(Native::function("_Body", &[Param::optional("model")], |vm, args| {
        let model = args.get(0).map(|model| vm.expect_state(model).copied()).transpose()?;
        let id = screen(vm).add_turtle(model);
        let bytes = screen(vm).turtle(id).bytes();
        vm.reserve(bytes, 1)?;
        Ok(vm.new_object(&BODY, id))
    })),
    methods: &[MOVES, MARKS, SETTINGS],
    ..NativeClass::new("_Body")
};

static MOVES: &[Native] = &[
    Native::method("position", &[], |vm, args| {
        let Pose { position: Point { x, y }, is_whole, .. } = turtle(vm, args)?.pose;
        let number = |it: f64, is_whole| if is_whole { Value::Int(it as i64) } else { it.into() };
        Ok(vm.new_tuple(&[number(x, is_whole[0]), number(y, is_whole[1])]))
    }),
    Native::method("heading", &[], |vm, args| {
        let heading = turtle(vm, args)?.pose.heading;
        Ok(pair_value(vm, heading))
    }),
    Native::method("advance", params!(distance), |vm, args| {
        let distance = vm.binary(BinaryOp::Mul, 1.0.into(), args[1]);
        let (distance, id) = (number(vm, args[1], distance)?, step(vm, args)?);
        moves::advance(vm, id, distance).map(nothing)
    }),
    Native::method("turn", params!(angle unit), |vm, args| {
        let degrees = vm.binary_in_place(BinaryOp::Mul, args[1], args[2]);
        let (degrees, id) = (number(vm, args[1], degrees)?, step(vm, args)?);
        moves::turn(vm, id, degrees).map(nothing)
    }),
    Native::method("go", params!(x y), |vm, args| {
        let ((end, is_whole), id) = (destination(vm, args)?, step(vm, args)?);
        moves::go(vm, id, end, is_whole).map(nothing)
    }),
    Native::method(
        "jump",
        &[Param::required("x"), Param::required("y"), Param::optional("heading")],
        jump,
    ),
    Native::method("arc", params!(chord bend half_bend chords), |vm, args| {
        let (chord, bend) = (finite(vm, args[1])?, [finite(vm, args[2])?, finite(vm, args[3])?]);
        let (chords, id) = (vm.expect_int(args[4])?, step(vm, args)?);
        moves::arc(vm, id, chord, bend, chords).map(nothing)
    }),
    // Gives the trail so far, and starts a new one or none. With `None`, it goes on as it was.
    Native::method("swap_trail", params!(starts), |vm, args| {
        let id = id(vm, args)?;
        let turtle = screen(vm).actor(id).0;
        let starts = args.given(1).map_or(turtle.trail.is_some(), |it| it == Value::True);
        let former =
            std::mem::replace(&mut turtle.trail, starts.then(Vec::new)).unwrap_or_default();
        vm.check_room(former.len().saturating_mul(Shape::POINT_BYTES))?;
        let points = former.into_iter().map(|point| pair_value(vm, point)).collect();
        Ok(vm.new_list(points))
    }),
];

static MARKS: &[Native] = &[
    Native::method("begin_fill", &[], |vm, args| {
        let id = id(vm, args)?;
        moves::apply(vm, |screen| screen.begin_fill(id)).map(nothing)
    }),
    Native::method("end_fill", &[], |vm, args| {
        let id = id(vm, args)?;
        moves::apply(vm, |screen| screen.end_fill(id)).map(nothing)
    }),
    Native::method("is_filling", &[], |vm, args| Ok(turtle(vm, args)?.filling.is_some().into())),
    Native::method("dot", params!(diameter colour), |vm, args| {
        let (id, diameter, colour) = (id(vm, args)?, finite(vm, args[1])?, colour(vm, args[2])?);
        moves::apply(vm, |screen| screen.dot(id, diameter, colour)).map(nothing)
    }),
    Native::method("write", params!(text align family size is_bold is_italic), write),
    Native::method("stamp", &[], |vm, args| {
        let id = id(vm, args)?;
        moves::apply(vm, |screen| screen.stamp(id)).map(|mark| Value::Int(mark.0))
    }),
    Native::method("erase", params!(stamp), |vm, args| {
        let mark = MarkId(vm.expect_int(args[1])?);
        search_marks(vm)?;
        moves::apply(vm, |screen| screen.drawing.erase(mark)).map(nothing)
    }),
    Native::method("clear", &[], |vm, args| {
        let id = id(vm, args)?;
        search_marks(vm)?;
        let cleared = moves::apply(vm, |screen| {
            let (turtle, drawing) = screen.actor(id);
            drawing.erase_after(id, MarkId::default());
            turtle.filling = None;
            turtle.forget(None);
        });
        cleared.map(nothing)
    }),
    // Gives the settings of the pen that it has gone back to.
    Native::method("undo", &[], |vm, args| {
        let id = id(vm, args)?;
        moves::apply(vm, |screen| {
            let (turtle, drawing) = screen.actor(id);
            turtle.undo(drawing);
        })?;
        let settings = screen(vm).turtle(id).pen.settings;
        Ok(vm.pin(settings.bound().unwrap_or(Value::None)))
    }),
];

static SETTINGS: &[Native] = &[
    Native::method(
        "take_pen",
        params!(settings width is_down speed is_shown ink fill transform outline),
        take_pen,
    ),
    Native::method("take_shape", params!(parts), |vm, args| {
        let (id, parts) = (id(vm, args)?, each(vm, args[1], part)?);
        moves::apply(vm, |screen| screen.actor(id).0.parts = parts.into()).map(nothing)
    }),
    Native::method("keep_steps", params!(count), |vm, args| {
        let (id, count) = (id(vm, args)?, clamped_size(vm.expect_int(args[1])?));
        screen(vm).actor(id).0.forget(Some(count));
        Ok(Value::None)
    }),
    Native::method("steps_kept", &[], |vm, args| Ok(turtle(vm, args)?.remembered().into())),
    Native::method("covers", params!(position), |vm, args| {
        let (scale, position) = (screen(vm).scale, pair(vm, args[1])?);
        let turtle = turtle(vm, args)?;
        let mut parts = turtle.sprite(scale).filter_map(|part| part.bounds());
        let covers = parts.any(|part| part.contains(scale.locate(position)));
        Ok((covers && turtle.pen.looks.is_shown).into())
    }),
];

fn id(vm: &Vm, args: &Args) -> Result<TurtleId> {
    vm.expect_state(args[0]).copied()
}

fn turtle<'v>(vm: &'v mut Vm, args: &Args) -> Result<&'v Turtle> {
    let id = id(vm, args)?;
    Ok(screen(vm).turtle(id))
}

/// The turtle, about to do something that can be undone.
fn step(vm: &mut Vm, args: &Args) -> Result<TurtleId> {
    id(vm, args).inspect(|&id| moves::remember(vm, id))
}

fn search_marks(vm: &mut Vm) -> Result<()> {
    let marks = screen(vm).drawing.len();
    vm.spend(marks)
}

/// The empty text is no colour.
fn colour(vm: &Vm, name: Value) -> Result<Option<Colour>> {
    text(vm, name).map(Colour::parse)
}

/// `computed` is the first operation that CPython does on an argument, so that it fails alike.
fn number(vm: &mut Vm, argument: Value, computed: Result) -> Result<f64> {
    match computed {
        Err(error) if vm.as_str(argument).is_some() => Err(error.with_hint(
            "la tortue attend un nombre, et non une chaîne : convertissez-la avec int ou float.",
        )),
        _ => finite(vm, computed?),
    }
}

fn destination(vm: &mut Vm, args: &Args) -> Result<(Point, [bool; 2])> {
    let mut coordinate = |value| {
        let difference = vm.binary(BinaryOp::Sub, value, 0.0.into());
        number(vm, value, difference)
    };
    let end = point(coordinate(args[1])?, coordinate(args[2])?);
    Ok((end, [args[1], args[2]].map(|it| matches!(it, Value::Int(_)))))
}

fn jump(vm: &mut Vm, args: &Args) -> Result {
    let (id, (position, is_whole)) = (id(vm, args)?, destination(vm, args)?);
    let heading = args.get(3).map(|heading| pair(vm, heading)).transpose()?;
    let jumped = moves::apply(vm, |screen| {
        let pose = &mut screen.actor(id).0.pose;
        *pose = Pose { position, is_whole, heading: heading.unwrap_or(pose.heading) };
    });
    jumped.map(nothing)
}

fn take_pen(vm: &mut Vm, args: &Args) -> Result {
    let looks = Looks {
        is_shown: vm.truth(args[5])?,
        ink: colour(vm, args[6])?,
        fill: colour(vm, args[7])?,
        transform: floats(vm, args[8])?,
        outline: finite(vm, args[9])?,
    };
    let (width, is_down, speed) = (finite(vm, args[2])?, vm.truth(args[3])?, finite(vm, args[4])?);
    let (speed, id) = (speed.clamp(0.0, 10.0), step(vm, args)?);
    let pen = Pen { settings: args[1], width, is_down, speed, looks };
    let former = std::mem::replace(&mut screen(vm).actor(id).0.pen, pen).looks;
    if former != looks && (former.is_shown || looks.is_shown) {
        moves::apply(vm, |_| {})?;
    }
    Ok(Value::None)
}

/// `(points, colours)`, where `colours` is `None` or `(fill, outline)`.
fn part(vm: &mut Vm, part: Value) -> Result<Part> {
    let [points, colours] = items(vm, part)?;
    let colours = match colours {
        Value::None => None,
        _ => Some(items(vm, colours).and_then(|[a, b]| Ok([colour(vm, a)?, colour(vm, b)?]))?),
    };
    Ok(Part { points: each(vm, points, pair)?, colours })
}

fn write(vm: &mut Vm, args: &Args) -> Result {
    let align = match text(vm, args[2])? {
        "center" => Align::Centre,
        "right" => Align::Right,
        _ => Align::Left,
    };
    let font = Font {
        family: Family::like(text(vm, args[3])?).unwrap_or(Family::Arial),
        size: finite(vm, args[4])?.clamp(1.0, 1000.0),
        is_bold: vm.truth(args[5])?,
        is_italic: vm.truth(args[6])?,
    };
    let (id, content) = (id(vm, args)?, text(vm, args[1])?.to_owned());
    vm.check_room(content.len().saturating_mul(256))?;
    moves::apply(vm, |screen| screen.write(id, &content, align, font)).map(|end| end.x.into())
}

/// The top left corner and the size are in pixels.
fn set_view(vm: &mut Vm, args: &Args) -> Result {
    const LONGEST_SIDE: f64 = 8000.0;
    let (corner, size, scale) = (pair(vm, args[0])?, pair(vm, args[1])?, Scale(pair(vm, args[2])?));
    checked(1.0 / scale.0.x + 1.0 / scale.0.y)?;
    let size = point(size.x.clamp(1.0, LONGEST_SIDE), size.y.clamp(1.0, LONGEST_SIDE));
    let bytes = screen(vm).drawing.bytes();
    vm.spend(bytes / Shape::POINT_BYTES)?;
    let viewed = moves::apply(vm, |screen| {
        let former = std::mem::replace(&mut screen.scale, scale);
        screen.drawing.displace(|pixel| scale.locate(former.position(pixel)));
        screen.view = Some(Rect::between(corner, corner + size));
    });
    viewed.map(nothing)
}
