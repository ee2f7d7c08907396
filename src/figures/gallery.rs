//! The figures of a session: their numbers, their files, and which one is the latest.

use std::path::PathBuf;
use std::rc::Rc;

use super::display::{self, Life};
use crate::draw::canvas::Canvas;
use crate::runtime::{Error, Result, State, Stream, Tracer, Value, Vm, WriteMode};

const UNSEEN: &str = "pupitre : le programme a fait une figure ; pour la voir, lancez-le dans un \
                      terminal ou avec --figures DOSSIER.\n";

/// Who cares for the figures, besides a person at the screen.
#[derive(Default)]
pub enum Audience {
    /// The code is being checked or marked.
    #[default]
    Nobody,
    /// Someone who should be told, once, how to see them.
    Absent,
    Folder(PathBuf),
}

#[derive(Clone)]
pub(super) enum Latest {
    Shown(Rc<Canvas>),
    /// The turtle's, which may still change.
    Drawing,
    /// A figure of matplotlib's, which may too.
    Plot(Value),
}

#[derive(Default)]
struct Gallery {
    audience: Audience,
    count: u32,
    /// With the count of mentions when it last changed.
    latest: Option<(Latest, u64)>,
}

impl State for Gallery {
    fn trace(&self, tracer: &mut Tracer) {
        if let Some((Latest::Plot(figure), _)) = self.latest {
            tracer.visit(figure);
        }
    }

    fn bytes(&self) -> usize {
        if let Some((Latest::Shown(canvas), _)) = &self.latest { canvas.bytes() / 2 } else { 0 }
    }
}

pub fn set_audience(vm: &mut Vm, audience: Audience) {
    vm.shared::<Gallery>().audience = audience;
}

/// Shows a finished figure. It never waits.
pub fn show(vm: &mut Vm, canvas: Canvas) -> Result<()> {
    vm.shared::<Gallery>().latest = None;
    vm.reserve(canvas.bytes(), 1)?;
    let (canvas, number) = (Rc::new(canvas), next_number(vm));
    note(vm, Latest::Shown(Rc::clone(&canvas)));
    display::show(vm, number, &canvas, Life::Final)?;
    keep(vm, number, &canvas)
}

pub(super) fn next_number(vm: &mut Vm) -> u32 {
    let count = &mut vm.shared::<Gallery>().count;
    *count = count.saturating_add(1);
    *count
}

pub(super) fn note(vm: &mut Vm, figure: Latest) {
    let mentions = vm.mention_count();
    vm.shared::<Gallery>().latest = Some((figure, mentions));
}

/// The latest figure, with the count of mentions when it last changed.
pub(super) fn noted(vm: &mut Vm) -> Option<(Latest, u64)> {
    vm.shared::<Gallery>().latest.clone()
}

/// Writes the file of a figure, or says that it is lost.
pub(super) fn keep(vm: &mut Vm, number: u32, canvas: &Canvas) -> Result<()> {
    let is_watched = display::easel(vm).is_some();
    let audience = &mut vm.shared::<Gallery>().audience;
    match audience {
        Audience::Folder(folder) => {
            let path = folder.join(format!("figure-{number}.svg"));
            let written =
                vm.host().write_file(&path, canvas.to_svg().as_bytes(), WriteMode::Replace);
            written.map_err(|error| Error::of_file(&path, &error))
        }
        Audience::Absent if !is_watched => {
            *audience = Audience::Nobody;
            vm.write(Stream::Error, UNSEEN)
        }
        Audience::Absent | Audience::Nobody => Ok(()),
    }
}
