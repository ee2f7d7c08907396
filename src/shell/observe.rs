//! What a marker asks of a shell: variables of its own beside the pupil's, and values rather than
//! what the screen shows of them.

use std::mem;

use super::Shell;
use super::datum::{Booleans, Datum};
use crate::runtime::{Args, Cause, ModuleId, Native, Param, Result, State, Tracer, Value, Vm};

/// The function that tests call in place of `==`.
pub(crate) const EQUAL: &str = "_egal";
/// The function that adds its argument to [`Observed::noted`].
pub(crate) const NOTE: &str = "_retenir";

/// The most that a loop may have kept.
const MAX_NOTED: usize = 400;

static TOOLS: [Native; 2] = [
    Native::function(EQUAL, &[Param::required("a"), Param::required("b")], equal),
    Native::function(NOTE, &[Param::required("valeur")], note),
];

/// A set of global variables.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Scope(ModuleId);

impl Scope {
    pub const MAIN: Self = Self(ModuleId::MAIN);
}

/// A value, and its `repr`.
#[derive(Clone, Debug)]
pub(crate) struct Shown {
    pub datum: Datum,
    pub text: String,
}

/// What has happened since it was last asked for.
#[derive(Default)]
pub(crate) struct Observed {
    /// The values that the prompt would have shown.
    pub echoes: Vec<Shown>,
    /// The operands of the last call to [`EQUAL`], if they differed.
    pub mismatch: Option<[Shown; 2]>,
    pub noted: Vec<Datum>,
}

impl State for Observed {
    fn trace(&self, _: &mut Tracer) {}
}

impl Shell {
    pub(crate) fn new_scope(&mut self) -> Scope {
        let (scope, file) =
            (self.vm.new_module("__main__"), self.vm.global(ModuleId::MAIN, "__file__"));
        file.into_iter().for_each(|file| self.vm.set_global(scope, "__file__", file));
        Scope(scope)
    }

    /// Chooses the variables among which code runs from now on.
    pub(crate) fn enter(&mut self, Scope(module): Scope) {
        self.vm.settings.namespace = module;
    }

    /// Makes `name` one variable in both scopes. Code of `to` must not have met the name yet.
    pub(crate) fn share(&mut self, name: &str, from: Scope, to: Scope) {
        self.vm.share_global(name, from.0, to.0);
    }

    /// Gives `to` the values that the chosen names have in `from`.
    pub(crate) fn lend(&mut self, from: Scope, to: Scope, is_chosen: impl Fn(&str) -> bool) {
        let chosen = self.vm.globals(from.0).filter(|(name, _)| is_chosen(name));
        let chosen: Vec<_> = chosen.map(|(name, value)| (name.clone(), value)).collect();
        chosen.into_iter().for_each(|(name, value)| self.vm.set_global(to.0, &name, value));
    }

    pub(crate) fn names_in(&self, Scope(module): Scope) -> impl Iterator<Item = &str> {
        self.vm.globals(module).map(|(name, _)| &**name)
    }

    pub(crate) fn unbind(&mut self, name: &str, Scope(module): Scope) {
        self.vm.set_global(module, name, Value::Unbound);
    }

    /// Keeps values instead of showing them, and gives `scope` [`EQUAL`] and [`NOTE`].
    pub(crate) fn observe(&mut self, Scope(module): Scope) {
        self.vm.settings.echo = |vm, value| {
            let shown = Shown { datum: Datum::of(vm, value), text: vm.repr(value)? };
            vm.shared::<Observed>().echoes.push(shown);
            Ok(())
        };
        TOOLS.iter().for_each(|tool| self.vm.set_global(module, tool.name, Value::Native(tool)));
    }

    pub(crate) fn take_observed(&mut self) -> Observed {
        mem::take(self.vm.shared())
    }
}

fn note(vm: &mut Vm, args: &Args) -> Result {
    if vm.shared::<Observed>().noted.len() < MAX_NOTED {
        let datum = Datum::of(vm, args[0]);
        vm.shared::<Observed>().noted.push(datum);
    }
    Ok(Value::None)
}

/// Plain values are compared as data. Objects are asked, since their `__eq__` may be what the
/// subject is about, but not believed if they agree with anything.
fn equal(vm: &mut Vm, args: &Args) -> Result {
    let (a, b) = (args[0], args[1]);
    let data = [a, b].map(|value| Datum::of(vm, value));
    let are_equal = if data.iter().all(Datum::is_plain) {
        data[0].agrees(&data[1], Booleans::AreNumbers)
    } else {
        vm.equal(a, b)? && !holds_a_flatterer(vm, &[a, b])?
    };
    let mut mismatch = None;
    if !are_equal {
        let [first, second] = data;
        let first = Shown { text: or_unless_stopped(vm.repr(a), first.to_string())?, datum: first };
        let text = or_unless_stopped(vm.repr(b), second.to_string())?;
        mismatch = Some([first, Shown { datum: second, text }]);
    }
    vm.shared::<Observed>().mismatch = mismatch;
    Ok(are_equal.into())
}

/// Whether an object among `values`, or in their containers, says that it equals a stray number.
fn holds_a_flatterer(vm: &mut Vm, values: &[Value]) -> Result<bool> {
    const STRAY: Value = Value::Int(-7_340_981_257);
    const MAX_VISITED: usize = 10_000;
    let mut values = values.to_vec();
    let mut objects = Vec::new();
    let mut next = 0;
    while let Some(&value) = values.get(next).filter(|_| next < MAX_VISITED) {
        next += 1;
        match value {
            Value::Instance(_) => objects.push(value),
            Value::Dict(dict) => values.extend(vm[dict].iter().map(|(_, value)| value)),
            _ => values.extend(vm.items(value).unwrap_or_default().iter().take(MAX_VISITED)),
        }
        values.truncate(MAX_VISITED);
    }
    // An `__eq__` may empty the container that holds the next object.
    objects.iter().for_each(|&object| _ = vm.pin(object));
    for object in objects {
        if or_unless_stopped(vm.equal(object, STRAY), false)? {
            return Ok(true);
        }
    }
    Ok(false)
}

/// `fallback` in place of an exception. The time limit still holds.
fn or_unless_stopped<T>(result: Result<T>, fallback: T) -> Result<T> {
    result
        .or_else(|error| if let Cause::Stop(_) = error.cause() { Err(error) } else { Ok(fallback) })
}
