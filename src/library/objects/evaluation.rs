//! `eval`, `exec` and `__import__`.
//!
//! Code always runs in a module. When it is given a dict instead, a scratch module is filled from
//! the dict, and what the code changes there is copied back.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::namespace::{Namespace, variables};
use crate::runtime::{
    Args, Cause, ClassId, Dict, Error, Keyword, Mode, ModuleId, Name, Native, Param, Result,
    SourceFile, State, Tracer, Value, Vm,
};

const PARAMS: &[Param] =
    &[Param::required("source"), Param::optional("globals"), Param::optional("locals")];

pub static FUNCTIONS: [Native; 3] = [
    Native::function("__import__", &[Param::required("name")], |vm, args| {
        let path = vm.str(vm.expect_str(args[0])?).to_owned();
        vm.import_for_caller(&path)?;
        vm.import_for_caller(path.split('.').next().unwrap_or_default()).map(Value::Module)
    }),
    Native::function("eval", PARAMS, eval),
    Native::function("exec", PARAMS, exec),
];

/// Modules are never freed, so those that no function refers to are used again.
#[derive(Default)]
struct SpareModules(Vec<ModuleId>);

impl State for SpareModules {
    fn trace(&self, _: &mut Tracer) {}
}

/// Where the variables of the code are.
struct Scope {
    /// `None` if the globals are in a dict.
    module: Option<ModuleId>,
    /// The variables that are not in `module`. The later of two hides the other.
    others: Vec<Keyword>,
    /// The mapping that takes assignments, unless `module` does or they are dropped.
    target: Option<Value>,
}

impl Scope {
    fn of(vm: &mut Vm, args: &Args, function: &str) -> Result<Self> {
        let (globals, locals) = (args.given(1), args.given(2));
        if let Some(globals) = globals.filter(|&globals| !vm.is_instance(globals, ClassId::DICT)) {
            return Err(Error::type_error(match function {
                "eval" => "globals must be a dict".to_owned(),
                _ => format!("exec() globals must be a dict, not {}", vm.type_name(globals)),
            }));
        }
        let module_of = |vm: &Vm, mapping| match vm.state(mapping) {
            Some(&Namespace(Value::Module(module))) => Some(module),
            _ => None,
        };
        let module = globals.map_or(Some(vm.calling_module()), |globals| module_of(vm, globals));
        let mut scope = Self { module, others: Vec::new(), target: None };
        if globals.or(locals).is_none() {
            scope.others = vm.calling_locals().unwrap_or_default();
        }
        for mapping in globals.into_iter().chain(locals) {
            if module.is_none() || module_of(vm, mapping) != module {
                scope.others.extend(entries(vm, mapping)?);
                scope.target = Some(mapping);
            }
        }
        Ok(scope)
    }
}

fn entries(vm: &mut Vm, mapping: Value) -> Result<Vec<Keyword>> {
    let copy = vm.new_dict(Dict::default());
    if !vm.dict_merge(copy, mapping)? {
        return Err(Error::type_error("locals must be a mapping"));
    }
    Ok(vm[copy].iter().filter_map(|(key, value)| Some((vm.as_str(key)?.into(), value))).collect())
}

fn text_of(vm: &Vm, source: Value, function: &str) -> Result<String> {
    match (vm.as_str(source), source) {
        (Some(text), _) => Ok(text.replace("\r\n", "\n")),
        (_, Value::Bytes(bytes)) => Ok(String::from_utf8_lossy(&vm[bytes].0).into_owned()),
        _ => Err(Error::type_error(format!(
            "{function}() arg 1 must be a string, bytes or code object"
        ))),
    }
}

fn source_of(text: &str) -> Rc<SourceFile> {
    Rc::new(SourceFile::new("<string>", text))
}

fn eval(vm: &mut Vm, args: &Args) -> Result {
    let (scope, text) = (Scope::of(vm, args, "eval")?, text_of(vm, args[0], "eval")?);
    let text = text.trim_start_matches([' ', '\t']);
    match scope.module {
        Some(module) => evaluate_text(vm, text, module, &scope.others),
        None => run_apart(vm, &source_of(text), Mode::Eval { locals: &[] }, &scope),
    }
}

/// The value of an expression, where `locals` hide the variables of `module`.
pub fn evaluate_text(vm: &mut Vm, text: &str, module: ModuleId, locals: &[Keyword]) -> Result {
    let mentioned = locals.iter().filter(|(name, _)| text.contains(&**name));
    let (names, values): (Vec<_>, Vec<_>) =
        mentioned.cloned().collect::<FxHashMap<_, _>>().into_iter().unzip();
    let function = vm.compile(&source_of(text), Mode::Eval { locals: &names }, module)?;
    vm.call(function, &values)
}

fn exec(vm: &mut Vm, args: &Args) -> Result {
    let (mut scope, text) = (Scope::of(vm, args, "exec")?, text_of(vm, args[0], "exec")?);
    let is_in_function = args.given(1).is_none() && vm.calling_locals().is_some();
    let has_locals = args.given(2).is_some() && args.given(2) != args.given(1);
    if let Some(module) = scope.module.filter(|_| scope.target.is_none() && !is_in_function) {
        return vm.run_source(&source_of(&text), Mode::Module, module).map(|_| Value::None);
    }
    if (is_in_function || has_locals) && text.split_whitespace().any(|word| word == "global") {
        return Err(Error::unsupported("global dans un exec qui a des variables locales"));
    }
    if let Some(module) = scope.module {
        let globals = variables(vm, Value::Module(module))?;
        scope.others.splice(..0, globals);
    }
    run_apart(vm, &source_of(&text), Mode::Module, &scope).map(|_| Value::None)
}

fn run_apart(vm: &mut Vm, source: &Rc<SourceFile>, mode: Mode, scope: &Scope) -> Result {
    let module = vm.shared::<SpareModules>().0.pop().unwrap_or_else(|| vm.new_module("builtins"));
    empty(vm, module);
    for (name, value) in &scope.others {
        vm.set_global(module, name, *value);
        vm.pin(*value);
    }
    let function = vm.compile(source, mode, module);
    let keeps_module =
        matches!(function, Ok(Value::Function(id)) if !vm.code_of(id).children.is_empty());
    let outcome = function.and_then(|function| vm.call(function, &[]));
    let outcome = match outcome {
        Ok(value) => Ok(value),
        // The exception must stay alive while the assignments made before it are copied.
        Err(error) => Err(vm.exception_of(error)?),
    };
    if let Some(target) = scope.target {
        copy_back(vm, module, &scope.others, target)?;
    }
    if !keeps_module {
        empty(vm, module);
        vm.shared::<SpareModules>().0.push(module);
    }
    outcome.map_err(|exception| Cause::Raised(exception).into())
}

fn empty(vm: &mut Vm, module: ModuleId) {
    let names: Vec<_> = vm.globals(module).map(|(name, _)| Name::clone(name)).collect();
    names.iter().for_each(|name| vm.set_global(module, name, Value::Unbound));
}

fn copy_back(vm: &mut Vm, module: ModuleId, before: &[Keyword], target: Value) -> Result<()> {
    let mut before: FxHashMap<_, _> = before.iter().cloned().collect();
    for (name, value) in variables(vm, Value::Module(module))? {
        if before.remove(&name) != Some(value) {
            let key = vm.new_str(&name);
            vm.set_item(target, key, value)?;
        }
    }
    before.keys().try_for_each(|deleted| {
        let key = vm.new_str(deleted);
        vm.delete_item(target, key)
    })
}
