//! `derouler` at the prompt: on a call, on a file, or alone after an error.

use std::path::Path;
use std::rc::Rc;

use super::recording::{Recorder, Recording};
use super::{Extent, cut_notice, display, watch};
use crate::runtime::{Args, CallStyle, Cause, Error, Result, State, Stream, Tracer, Value, Vm};
use crate::shell::{Language, Session, evaluate};
use crate::source::{self, SourceFile};

const USAGE: &str =
    "Il n'y a rien à dérouler : écrivez derouler f(3), ou derouler \"programme.py\".";

#[derive(Default)]
struct Latest {
    recording: Option<Rc<Recording>>,
    /// What it ends with.
    exception: Option<Value>,
}

impl State for Latest {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&self.exception);
    }
}

pub fn latest(vm: &mut Vm) -> Option<Rc<Recording>> {
    vm.shared::<Latest>().recording.clone()
}

fn keep(vm: &mut Vm, recording: Option<Recording>, exception: Option<Value>) {
    *vm.shared() = Latest { recording: recording.map(Rc::new), exception };
}

pub fn remark(vm: &mut Vm, sentence: &str) -> Result<()> {
    vm.write(Stream::Error, &format!("{sentence}\n"))
}

pub fn derouler(vm: &mut Vm, args: &Args) -> Result {
    let Some(subject) = args.get(0) else { return reopen(vm).map(|()| Value::None) };
    let result = match vm.as_str(subject).map(str::to_owned) {
        Some(path) => record_file(vm, Path::new(&path)),
        None => {
            expect_call(vm, subject, "derouler tri(t)")?;
            record(vm, |vm| vm.call(subject, &[]))
        }
    };
    if let Some(recording) = latest(vm) {
        display::open(vm, &recording, 0)?;
    }
    // The view has shown the result already.
    result.map(|value| if args.style == CallStyle::TopLevelCommand { Value::None } else { value })
}

/// What a command leaves uncomputed comes as a function.
pub fn expect_call(vm: &Vm, subject: Value, example: &str) -> Result<()> {
    if vm.is_callable(subject) {
        return Ok(());
    }
    Err(crate::workshops::mismatch(vm, "un appel", subject).with_hint(format!(
        "écrivez l'appel après la commande et une espace, sans l'entourer de parenthèses : {example}"
    )))
}

fn record_file(vm: &mut Vm, path: &Path) -> Result {
    keep(vm, None, None);
    let bytes = vm.host().read_file(path).map_err(|error| Error::of_file(path, &error))?;
    let text = source::text_of(&bytes)
        .map_err(|error| Error::value(format!("{} : {error}", path.display())))?;
    let source = SourceFile::new(path.display().to_string(), text);
    // As when it is run on its own, the file imports from its own folder.
    let former = std::mem::replace(&mut vm.settings.import_folder, path.with_file_name(""));
    vm.forget_edited_modules();
    let result = record(vm, |vm| evaluate(vm, source, Language::of(path)).map(|()| Value::None));
    vm.settings.import_folder = former;
    result
}

/// Does `work`, which becomes the latest recording.
pub fn record(vm: &mut Vm, work: impl FnOnce(&mut Vm) -> Result) -> Result {
    keep(vm, None, None);
    vm.shared::<Session>().latest_exception = None;
    let recorder = Recorder::new(vm);
    let (recorder, result) = watch(vm, recorder, work);
    match result {
        Ok(Some(value)) => {
            keep(vm, recorder.finish(Extent::Whole), None);
            Ok(value)
        }
        Ok(None) => {
            let notice = cut_notice(recorder.steps());
            keep(vm, recorder.finish(Extent::Cut), None);
            remark(vm, &notice).map(|()| Value::None)
        }
        Err(error) => {
            let exception = vm.exception_of(error)?;
            let recording = recorder.fail(vm, exception);
            keep(vm, recording, Some(exception));
            Err(Cause::Raised(exception).into())
        }
    }
}

/// Opens the latest error, or else the latest recording.
fn reopen(vm: &mut Vm) -> Result<()> {
    if let Some(exception) = vm.shared::<Session>().latest_exception
        && vm.shared::<Latest>().exception != Some(exception)
    {
        let recording = Recorder::reconstruct(vm, exception)?;
        keep(vm, recording, Some(exception));
    }
    match latest(vm) {
        Some(recording) => display::open(vm, &recording, recording.fatal_step().unwrap_or(0)),
        None => remark(vm, USAGE),
    }
}
