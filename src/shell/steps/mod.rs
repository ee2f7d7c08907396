//! Seeing a program run: `derouler`, `suivre` and `trace`.
//!
//! Each is a [`Watcher`](crate::runtime::Watcher) of one real run, so that no effect happens twice.
//! `derouler` keeps a [`recording`], which the terminal, the page and an HTML file only [`display`].

mod command;
mod display;
mod figures;
mod json;
mod recording;
mod stack;

use std::io::Write;
use std::rc::Rc;

pub use self::recording::Recording;
use super::evaluate::{Commands, Session, evaluate, run_to_end};
use super::{Failure, Language, Shell};
use crate::runtime::{
    Cause, Mode, Native, Package, Param, Result, Shows, Stop, Value, VerbForm, Vm, Watcher,
};
use crate::source::SourceFile;
use crate::workshops::wording::grouped;

/// Where a run is cut.
const MOST_STEPS: usize = 200_000;

pub static PACKAGE: Package = Package {
    title: Some("Voir un programme tourner"),
    functions: &[&FUNCTIONS],
    ..Package::EMPTY
};

static FUNCTIONS: [Native; 3] = [
    Native::function("derouler", &[Param::optional("appel")], command::derouler)
        .verb_with(Shows::Result, VerbForm::Watching, &[])
        .doc(
            "Exécute un appel ou un fichier, puis le montre pas à pas, en avant et en arrière : \
             derouler tri(t), derouler \"tri.py\". Seul, après une erreur, montre les variables au \
             moment de cette erreur.",
            ">>> def double(x):\n...     y = 2 * x\n...     return y\n\
             >>> derouler double(4)  # doctest: +SKIP",
        ),
    Native::function("suivre", &[Param::required("appel")], figures::suivre)
        .verb_with(Shows::Result, VerbForm::Watching, &[])
        .doc(
            "Dresse le tableau des variables d'un appel, tour après tour. Ensuite, \
             exporter \"tableau.svg\" l'écrit dans un fichier.",
            ">>> def pgcd(a, b):\n...     while b:\n...         a, b = b, a % b\n...     return a\n\
             >>> suivre pgcd(21, 6)\n\
             ┌────────┬────┬───┐\n\
             │  tour  │ a  │ b │\n\
             ├────────┼────┼───┤\n\
             │ départ │ 21 │ 6 │\n\
             │ 1      │  6 │ 3 │\n\
             │ 2      │  3 │ 0 │\n\
             └────────┴────┴───┘\n\
             pgcd : 2 tours de boucle. Résultat : 3",
        ),
    Native::function("trace", &[Param::required("oui_ou_non")], figures::trace)
        .verb_with(Shows::Result, VerbForm::Watching, crate::workshops::TRACE_SETTINGS)
        .doc(
            "Devant un appel, comme trace fib(4), dessine l'arbre des appels et marque ceux qui se \
             répètent. « trace oui » montre chaque opération sur les piles d'une file, la vôtre \
             comprise, et « trace non » l'arrête.",
            ">>> trace oui\n>>> enfiler 5\n  fin.empiler(5)\n5\n>>> trace non",
        ),
];

/// How a watched run ended, if not by an error.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extent {
    Whole,
    /// It was too long, and has been stopped.
    Cut,
}

/// A watcher that stops a run which goes on for too long.
trait Bounded: Watcher {
    fn is_full(&self) -> bool;

    /// No `except` can hold this back.
    fn stop_if_full(&self) -> Result<()> {
        if self.is_full() { Err(Stop::TimeLimit.into()) } else { Ok(()) }
    }
}

/// Does `work` before `watcher`. The result is `None` if the watcher has cut it short.
fn watch<W: Bounded>(
    vm: &mut Vm,
    watcher: W,
    work: impl FnOnce(&mut Vm) -> Result,
) -> (W, Result<Option<Value>>) {
    let (commands, sources) = (Commands::of(vm), vm.shared::<Session>().sources.clone());
    let reading = |source: &Rc<SourceFile>| {
        let (_, language) = sources.iter().rfind(|(known, _)| Rc::ptr_eq(known, source))?;
        Some::<Mode>(language.mode(&commands))
    };
    let (watcher, result) = vm.watch(watcher, &reading, work);
    let result = match result {
        Err(error)
            if watcher.is_full() && matches!(error.cause(), Cause::Stop(Stop::TimeLimit)) =>
        {
            Ok(None)
        }
        result => result.map(Some),
    };
    (watcher, result)
}

fn cut_notice(steps: usize) -> String {
    format!("L'exécution est trop longue : elle a été coupée après {} pas.", grouped(steps as u64))
}

/// `pupitre derouler`, and what the page asks.
impl Shell {
    /// Runs a source, and keeps it as the latest [`recording`](Self::recording).
    pub(crate) fn record(
        &mut self,
        source: SourceFile,
        language: Language,
    ) -> std::result::Result<(), Failure> {
        run_to_end(&mut self.vm, |vm| {
            let work = |vm: &mut Vm| evaluate(vm, source, language).map(|()| Value::None);
            command::record(vm, work).map(drop)
        })
    }

    /// The latest run that was recorded, unless it never began.
    pub(crate) fn recording(&mut self) -> Option<Rc<Recording>> {
        command::latest(&mut self.vm)
    }

    /// Shows a recording as `derouler` does.
    pub(crate) fn open_recording(&mut self, recording: &Recording) {
        // The host keeps a failure to write.
        let _ = display::open(&mut self.vm, recording, 0);
    }

    /// Runs a source, and writes each of its steps to `out` as a line of JSON.
    pub(crate) fn write_steps<W: Write + 'static>(
        &mut self,
        source: SourceFile,
        language: Language,
        out: W,
    ) -> (std::io::Result<Extent>, std::result::Result<(), Failure>) {
        let mut written = Ok(Extent::Whole);
        let outcome = run_to_end(&mut self.vm, |vm| {
            let (work, writer) = (
                |vm: &mut Vm| evaluate(vm, source, language).map(|()| Value::None),
                json::Writer::new(vm, out),
            );
            let (writer, result) = watch(vm, writer, work);
            written = writer.finish();
            result?.map_or_else(|| command::remark(vm, &cut_notice(MOST_STEPS)), |_| Ok(()))
        });
        (written, outcome)
    }
}
