//! `re`. [`engine`] does the matching; the module's functions and its flags are in `re.py`.

mod engine;
mod matched;
mod pattern;
mod subject;
mod substitute;

use std::rc::Rc;

use super::error_of_module;
use crate::runtime::{
    Args, ClassId, Dict, Error, Id, Native, NativeModule, Param, Result, State, Tracer, Value, Vm,
};
use engine::{Alphabet, Fault, Flags, Program};
use pattern::{PATTERN, Pattern};

pub static MODULE: NativeModule = NativeModule {
    functions: &[&[Native::function(
        "_compile",
        &[Param::required("pattern"), Param::required("flags")],
        compile,
    )]],
    classes: &[&PATTERN, &matched::MATCH],
    source: Some(include_str!("re.py")),
    absent: &["DEBUG", "Scanner"],
    ..NativeModule::new("re")
};

/// The patterns by their source, or by the pair of their source and their flags.
#[derive(Default)]
struct Cache(Option<Id<Dict>>);

impl State for Cache {
    fn trace(&self, tracer: &mut Tracer) {
        self.0.inspect(|&patterns| tracer.visit(Value::Dict(patterns)));
    }
}

fn cache(vm: &mut Vm) -> Id<Dict> {
    const MOST: usize = 512;
    vm.shared::<Cache>().0.filter(|&patterns| vm[patterns].len() < MOST).unwrap_or_else(|| {
        let empty = vm.new_dict(Dict::default());
        *vm.shared::<Cache>().0.insert(empty)
    })
}

fn compile(vm: &mut Vm, args: &Args) -> Result {
    let (source, flags) = (args[0], vm.expect_int(args[1])?);
    if vm.state::<Pattern>(source).is_some() {
        let refusal = || Error::value("cannot process flags argument with a compiled pattern");
        return (flags == 0).then_some(source).ok_or_else(refusal);
    }
    let plain = vm.unwrapped(source);
    if !matches!(plain, Value::Str(_) | Value::Bytes(_)) {
        return Err(Error::type_error("first argument must be string or compiled pattern"));
    }
    let key = if flags == 0 { plain } else { vm.new_tuple(&[plain, flags.into()]) };
    let patterns = cache(vm);
    if let Some(pattern) = vm.dict_get(patterns, key)? {
        return Ok(pattern);
    }
    let flags = u32::try_from(flags)
        .map_err(|_| Error::overflow("Python int too large to convert to C int"))?;
    let (text, alphabet) = readable(vm, source, Program::COST)?;
    let program =
        Program::new(&text, alphabet, Flags(flags)).map_err(|it| refusal(vm, it, source))?;
    let pattern = vm.new_object(&PATTERN, Pattern { source, program: Rc::new(program) });
    vm.dict_set(patterns, key, pattern).map(|()| pattern)
}

/// A pattern or a template as the engine reads it, if there is room for `cost` for each byte.
fn readable(vm: &mut Vm, source: Value, cost: usize) -> Result<(String, Alphabet)> {
    let length = subject::content(vm, source).map_or(0, |(bytes, _)| bytes.len());
    vm.check_room(length.saturating_mul(cost))?;
    vm.spend(length.saturating_mul(cost))?;
    Ok(match vm.as_str(source) {
        Some(text) => (text.to_owned(), Alphabet::Characters),
        None => {
            (vm.expect_bytes(source)?.iter().copied().map(char::from).collect(), Alphabet::Bytes)
        }
    })
}

fn refusal(vm: &mut Vm, fault: Fault, source: Value) -> Error {
    match fault {
        Fault::Syntax { message, position, hint } => {
            let (source, position) =
                position.map_or((Value::None, Value::None), |at| (source, at.into()));
            let details = [vm.new_string(message), source, position];
            error_of_module(vm, ("re", "PatternError"), &details, hint)
        }
        Fault::Flags(message) => Error::value(message),
        Fault::UnknownGroup(name) => Error::index(format!("unknown group name '{name}'")),
        Fault::RepeatTooLarge => Error::overflow("the repetition number is too large"),
        Fault::TooDeep => Error::new(ClassId::RECURSION_ERROR, "maximum recursion depth exceeded")
            .with_hint("un motif a au plus 100 niveaux de parenthèses dans pupitre."),
    }
}
