//! `suivre` and `trace`: the two figures that every course draws by hand.

mod table;
mod tree;

use super::command::{expect_call, remark};
use super::{Bounded, watch};
use crate::diagram::{Item, Kind, Snapshot, read};
use crate::draw::{Ink, Scene, at};
use crate::runtime::{Args, CallStyle, Cause, Result, Value, Vm};
use crate::source::wrap;
use crate::workshops::{self, screen};

/// A figure fits the screen when it is printed, and a wider page when it is exported.
const EXPORTED_COLUMNS: usize = 130;

const CUT: &str = "L'exécution est trop longue : elle a été coupée là.";
const NO_CALL: &str = "Aucune de vos fonctions n'a été appelée : il n'y a rien à montrer.";

/// A watcher that ends by drawing what it has seen.
trait Figure: Bounded {
    /// `None` if no function of the user's has run.
    fn draw(&self, columns: usize) -> Option<Scene>;
}

pub fn suivre(vm: &mut Vm, args: &Args) -> Result {
    expect_call(vm, args[0], "suivre pgcd(1071, 462)")?;
    let follower = table::Follower::new(vm);
    show(vm, follower, args, |vm, _| remark(vm, NO_CALL))
}

pub fn trace(vm: &mut Vm, args: &Args) -> Result {
    // A function that is called `oui` or `non` only hides the word.
    if !vm.is_callable(args[0]) || workshops::trace_setting(vm, args[0], args.style).is_some() {
        return workshops::switch_trace(vm, args[0], args.style).map(|()| Value::None);
    }
    let tracer = tree::Tracer::new(vm);
    show(vm, tracer, args, |vm, value| {
        match workshops::trace_setting(vm, value, CallStyle::Python) {
            // `trace not muet`
            Some(_) => workshops::switch_trace(vm, value, CallStyle::Python),
            None => remark(vm, NO_CALL),
        }
    })
}

/// Runs the call and prints its figure, as far as it went. With no figure, `otherwise` gets its result.
fn show(
    vm: &mut Vm,
    figure: impl Figure,
    args: &Args,
    otherwise: fn(&mut Vm, Value) -> Result<()>,
) -> Result {
    let (figure, result) = watch(vm, figure, |vm| vm.call(args[0], &[]));
    // Printing may collect, and only an exception that has been built can be pinned.
    let result = match result {
        Ok(value) => Ok(value.unwrap_or(Value::None)),
        Err(error) => Err(vm.exception_of(error)?),
    };
    let (columns, _) = screen::size(vm);
    let draw = |columns| {
        let mut scene = figure.draw(columns)?;
        if figure.is_full() {
            caption(&mut scene, CUT, columns, Ink::Red);
        }
        Some(scene)
    };
    let drawing = match (draw(columns), draw(EXPORTED_COLUMNS), result) {
        (Some(printed), Some(exported), _) => {
            screen::print(vm, &printed)?;
            workshops::keep_drawing(vm, exported)
        }
        (.., Ok(value)) => otherwise(vm, value).map(|()| Value::None)?,
        (.., Err(_)) => Value::None,
    };
    result.map_err(Cause::Raised)?;
    Ok(if args.style == CallStyle::TopLevelCommand { Value::None } else { drawing })
}

/// Writes a sentence under a figure.
fn caption(scene: &mut Scene, sentence: &str, columns: usize, ink: Ink) {
    for line in wrap(sentence, columns) {
        scene.text(at(0, scene.height()), &line, ink);
    }
    scene.description.get_or_insert_default().push_str(&format!(" {sentence}"));
}

/// A value on one line. A sequence that is cut says how long it is.
fn line(snapshot: &Snapshot, item: &Item, columns: usize) -> String {
    let text = snapshot.line(item, columns);
    let object = if let Item::Ref(identity) = item { snapshot.objects.get(identity) } else { None };
    match object.filter(|it| !matches!(it.kind, Kind::Record(_)) && text.contains('…')) {
        Some(object) => {
            let length = format!(" ({} él.)", object.length);
            snapshot.line(item, columns.saturating_sub(length.len())) + &length
        }
        None => text,
    }
}

fn text_of(vm: &mut Vm, value: Value, columns: usize) -> Result<String> {
    let (items, snapshot) = read::snapshot(vm, &[value], 2 * columns)?;
    Ok(line(&snapshot, &items[0], columns))
}
