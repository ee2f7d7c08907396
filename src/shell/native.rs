//! All that a front end sees of the runtime, to declare natives of its own.
//!
//! Its natives get a [`Caller`] in place of the machine, and can look into a [`Value`] only
//! through it. One that needs more gets a new named method here.

use std::any::Any;
use std::mem;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::highlight::Vocabulary;
use super::{
    Commands, Edition, ErrorSummary, Failure, Host, Language, Readiness, Session, Stream, Style,
    evaluate, explain, inspect,
};
pub(crate) use crate::runtime::{
    Args, Error, Native, Package, Param, Result, Shows, Value, VerbForm,
};
use crate::runtime::{Cause, ModuleId, State, Tracer, Vm};
use crate::source::SourceFile;
use crate::syntax::{self, Dialect};

/// Makes a native, or an echo, of a function whose first parameter is a [`Caller`].
macro_rules! with_caller {
    ($function:path) => {
        |machine, argument| $function(&mut $crate::shell::native::Caller::from(machine), argument)
    };
}
pub(crate) use with_caller;

/// The shell that calls a native.
pub(crate) struct Caller<'s> {
    vm: &'s mut Vm,
}

impl<'s> From<&'s mut Vm> for Caller<'s> {
    fn from(vm: &'s mut Vm) -> Self {
        Self { vm }
    }
}

/// A source that the shell has started.
pub(crate) struct Started {
    pub source: Rc<SourceFile>,
    /// The offset of the statement under way, unless it has run to its end.
    pub reached: Option<usize>,
}

/// A class or a function that the user has defined.
pub(crate) struct Definition {
    /// The variable that holds it.
    pub name: String,
    /// The names written in the class and in its ancestors.
    pub attributes: Vec<String>,
}

#[derive(Default)]
struct Kept<T>(T);

impl<T: Any> State for Kept<T> {
    fn trace(&self, _: &mut Tracer) {}
}

impl Caller<'_> {
    pub fn edition(&mut self) -> Edition {
        Edition::of(self.vm)
    }

    pub fn host(&mut self) -> &mut dyn Host {
        self.vm.host()
    }

    pub fn host_as<H: Host>(&mut self) -> Option<&mut H> {
        self.vm.host_as()
    }

    pub fn write(&mut self, stream: Stream, text: &str) -> Result<()> {
        self.vm.write(stream, text)
    }

    /// Fails on Ctrl-C or past the time limit.
    pub fn checkpoint(&mut self) -> Result<()> {
        self.vm.checkpoint()
    }

    /// This shell's one `T`, which must hold no [`Value`].
    pub fn kept<T: Any + Default>(&mut self) -> &mut T {
        &mut self.vm.shared::<Kept<T>>().0
    }

    pub fn seed(&mut self) -> u64 {
        self.vm.seed()
    }

    pub fn memory_limit(&self) -> usize {
        self.vm.settings.memory_limit
    }

    pub fn text(&self, value: Value) -> Option<&str> {
        self.vm.as_str(value)
    }

    pub fn path(&self, value: Value) -> Result<PathBuf> {
        self.text(value).map(PathBuf::from).ok_or_else(|| {
            let error = self.vm.wrong_type("str", value);
            error.with_hint("le nom du fichier s'écrit entre guillemets.")
        })
    }

    pub fn truth(&mut self, value: Value) -> Result<bool> {
        self.vm.truth(value)
    }

    pub fn repr(&mut self, value: Value) -> Result<String> {
        self.vm.repr(value)
    }

    pub fn type_name(&self, value: Value) -> &str {
        self.vm.type_name(value)
    }

    /// The hint for a function that was named at the prompt, but not called.
    pub fn uncalled_hint(&mut self, value: Value, style: Style) -> Option<String> {
        explain::uncalled(self.vm, value, style)
    }

    /// The user's definition that `argument` is, names, or is an instance of.
    pub fn definition(&self, argument: Value) -> Option<Definition> {
        let vm = &*self.vm;
        let named = vm.as_str(argument).and_then(|word| vm.global(ModuleId::MAIN, word));
        let value = match named.unwrap_or(argument) {
            object @ Value::Instance(_) => Value::Class(vm.class_of(object)),
            value => value,
        };
        let is_own = match value {
            Value::Class(class) => !vm[class].is_builtin(),
            value => matches!(value, Value::Function(_)),
        };
        let (name, _) = vm
            .globals(ModuleId::MAIN)
            .find(|&(name, held)| is_own && held == value && &**name != "_")?;
        Some(Definition { name: name.to_string(), attributes: inspect::own_attributes(vm, value) })
    }

    /// Runs a source among the user's variables.
    pub fn evaluate(&mut self, source: SourceFile, language: Language) -> Result<()> {
        evaluate(self.vm, source, language)
    }

    /// Lets `error` pass if it is an exception whose class, by its name, is expected.
    pub fn tolerate(&mut self, error: Error, is_expected: impl Fn(&str) -> bool) -> Result<()> {
        let raised = self.vm.exception_of(error)?;
        if is_expected(self.vm.type_name(raised)) {
            Ok(())
        } else {
            Err(Cause::Raised(raised).into())
        }
    }

    /// Does `work`, during which `import` looks in `folder`.
    pub fn importing_from(
        &mut self,
        folder: &Path,
        work: impl FnOnce(&mut Caller) -> Result<()>,
    ) -> Result<()> {
        let former = mem::replace(&mut self.vm.settings.import_folder, folder.to_owned());
        let result = self.vm.nested(|vm| work(&mut Caller { vm }));
        self.vm.settings.import_folder = former;
        result
    }

    /// The user's modules that have been imported: where `import` finds each, and its bytes.
    pub fn imported_files(&mut self) -> Vec<(PathBuf, Vec<u8>)> {
        let vm = &mut *self.vm;
        let file = |name: &str| PathBuf::from_iter(name.split('.')).with_extension("py");
        let files: Vec<_> = vm.imported_names().map(file).collect();
        let read = |file: PathBuf| {
            let path = vm.settings.import_folder.join(&file);
            Some((file, vm.host().read_file(&path).ok()?))
        };
        files.into_iter().filter_map(read).collect()
    }

    /// Every source that was started, in order.
    pub fn sources(&mut self) -> Vec<Started> {
        let running: Vec<_> = self.vm.call_steps().collect();
        let started = |(source, _): &(Rc<SourceFile>, Language)| {
            let step = running.iter().find(|step| Rc::ptr_eq(&step.code.source, source));
            Started { source: Rc::clone(source), reached: step.map(|it| it.span.range().start) }
        };
        self.vm.shared::<Session>().sources.iter().map(started).collect()
    }
}

/// What the player needs to run entries of its own, from within a native or not.
impl Caller<'_> {
    /// Does `work` as a whole run: an exception ends here.
    pub fn run(
        &mut self,
        work: impl FnOnce(&mut Caller) -> Result<()>,
    ) -> std::result::Result<(), Failure> {
        evaluate::run_to_end(self.vm, |vm| work(&mut Caller { vm }))
    }

    /// The exception that ended the last run, with its calls, its source and a hint.
    pub fn explain(&mut self, style: Style) -> Option<String> {
        let exception = self.vm.shared::<Session>().exception?;
        let mark = self.vm.pin_mark();
        let report = explain::report(self.vm, exception, style);
        self.vm.release(mark, &[]);
        Some(report)
    }

    /// The same exception as data.
    pub fn error_summary(&mut self) -> Option<ErrorSummary> {
        let exception = self.vm.shared::<Session>().exception?;
        let mark = self.vm.pin_mark();
        let summary = explain::summary(self.vm, exception);
        self.vm.release(mark, &[]);
        summary
    }

    /// So that the run under way is not blamed for the exception of one that it started.
    pub fn forget_exception(&mut self) {
        self.vm.shared::<Session>().exception = None;
    }

    /// Whether `text`, the lines typed so far, can be run.
    pub fn readiness(&self, text: &str) -> Readiness {
        syntax::readiness(text, Dialect::Commands(&Commands::of(self.vm)))
    }

    pub fn vocabulary(&self) -> Vocabulary {
        Vocabulary::of(self.vm)
    }

    /// Whether anything goes to [`Stream::NestedEcho`].
    pub fn set_nested_echo(&mut self, is_wanted: bool) {
        self.vm.settings.nested_echo = is_wanted;
    }

    /// Shows what is left to show of the figures of a run that ended so, and gives how it all ended.
    pub fn show_drawings(
        &mut self,
        outcome: std::result::Result<(), Failure>,
    ) -> std::result::Result<(), Failure> {
        match (outcome, crate::figures::show_drawings(self.vm)) {
            (Ok(()), Err(error)) => self.run(|_| Err(error)),
            (outcome, _) => outcome,
        }
    }

    /// Closes the turtle's window and the open plots.
    pub fn forget_drawings(&mut self) {
        // Only Stop can make it fail, and that will be heard again.
        let _ = self.run(|caller| crate::figures::forget_drawings(caller.vm));
    }

    /// The variable of the current object, and its picture as JSON.
    pub fn current_picture(&mut self) -> Option<(Option<String>, String)> {
        crate::workshops::current_picture(self.vm)
    }

    /// Has `import` read the user's modules again, if one of them has been edited.
    pub fn forget_edited_modules(&mut self) {
        self.vm.forget_edited_modules();
    }
}
