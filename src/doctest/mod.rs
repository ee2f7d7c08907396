//! The `doctest` module: `testmod`, `testfile` and `run_docstring_examples`, as CPython 3.13 has them.

mod find;
mod flags;
mod notation;
mod parse;
mod run;
mod wording;

use std::collections::BTreeMap;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use find::Docstring;
use flags::Flags;
pub use notation::{BLANK_LINE, ELLIPSIS, TRACEBACK, directive_options, matches_ellipsis, squeeze};
use run::Runner;
use wording::Score;

use crate::runtime::{
    Args, ClassId, Error, ModuleId, Name, Native, NativeModule, Package, Param, Result, Stream,
    Value, Vm,
};
use crate::source;

pub(crate) static PACKAGE: Package = Package { modules: &[&MODULE], ..Package::EMPTY };

static MODULE: NativeModule = NativeModule {
    functions: &[&FUNCTIONS],
    constants: flags::CONSTANTS,
    source: Some(include_str!("results.py")),
    absent: &[
        "DebugRunner",
        "DocFileSuite",
        "DocTest",
        "DocTestFinder",
        "DocTestParser",
        "DocTestRunner",
        "DocTestSuite",
        "OutputChecker",
        "REPORT_CDIFF",
        "REPORT_NDIFF",
        "REPORT_UDIFF",
        "debug",
        "register_optionflag",
        "script_from_examples",
    ],
    ..NativeModule::new("doctest")
};

macro_rules! optional {
    ($($name:literal),*) => { [$(Param::optional($name)),*] };
}

static FUNCTIONS: [Native; 3] = [
    Native::function(
        "testmod",
        &optional![
            "m",
            "name",
            "globs",
            "verbose",
            "report",
            "optionflags",
            "extraglobs",
            "raise_on_error",
            "exclude_empty"
        ],
        testmod,
    ),
    Native::function(
        "testfile",
        &[
            Param::required("filename"),
            Param::optional("module_relative"),
            Param::optional("name"),
            Param::optional("package"),
            Param::optional("globs"),
            Param::optional("verbose"),
            Param::optional("report"),
            Param::optional("optionflags"),
            Param::optional("extraglobs"),
            Param::keyword("encoding"),
        ],
        testfile,
    ),
    Native::function(
        "run_docstring_examples",
        &[
            Param::required("f"),
            Param::required("globs"),
            Param::optional("verbose"),
            Param::optional("name"),
            Param::optional("compileflags"),
            Param::optional("optionflags"),
        ],
        run_docstring_examples,
    ),
];

fn testmod(vm: &mut Vm, args: &Args) -> Result {
    let [module, name, globs, verbose, report, flags, extra, raises, excludes_empty] =
        std::array::from_fn(|i| args.given(i));
    let module = match module {
        None => ModuleId::MAIN,
        Some(Value::Module(module)) => module,
        Some(other) => {
            return Err(Error::type_error(format!(
                "testmod: module required; {}",
                vm.repr(other)?
            )));
        }
    };
    if is_true(vm, raises, false)? {
        return Err(Error::unsupported("l'option raise_on_error de doctest"));
    }
    let name = text_or(vm, name, &Name::clone(vm.module_name(module)))?;
    let mut docstrings = find::in_module(vm, module, &name)?;
    if is_true(vm, excludes_empty, false)? {
        docstrings.retain(|docstring| !docstring.text.is_empty());
    }
    let globals = variables(vm, globs.is_none().then_some(module), [globs, extra])?;
    let runner = runner(vm, globals, verbose, flags)?;
    let scores = runner.run(vm, &docstrings)?;
    conclude(vm, &runner, &scores, report)
}

fn testfile(vm: &mut Vm, args: &Args) -> Result {
    let [file, is_relative, name, _package, globs, verbose, report, flags, extra] =
        std::array::from_fn(|i| args.given(i));
    let mut path = PathBuf::from(text_or(vm, file, "")?);
    if is_true(vm, is_relative, true)? {
        path = vm.settings.import_folder.join(path);
    }
    let name = text_or(vm, name, &path.file_name().unwrap_or_default().to_string_lossy())?;
    let docstring =
        Docstring { name, text: read(vm, &path)?, file: path.display().to_string(), line: Some(0) };
    let globals = variables(vm, None, [globs, extra])?;
    let runner = runner(vm, globals, verbose, flags)?;
    let scores = runner.run(vm, &[docstring])?;
    conclude(vm, &runner, &scores, report)
}

fn run_docstring_examples(vm: &mut Vm, args: &Args) -> Result {
    let [_, globs, verbose, name, _, flags] = std::array::from_fn(|i| args.given(i));
    let name = text_or(vm, name, "NoName")?;
    let globals = variables(vm, None, [globs, None])?;
    let runner = runner(vm, globals, verbose.or(Some(Value::False)), flags)?;
    if runner.is_verbose {
        vm.say(&format!("Finding tests in {name}"))?;
    }
    let docstring = find::of(vm, args[0], name)?;
    runner.run(vm, &[docstring]).map(|_| Value::None)
}

fn runner(
    vm: &mut Vm,
    globals: Vec<(Name, Value)>,
    verbose: Option<Value>,
    flags: Option<Value>,
) -> Result<Runner> {
    let is_asked = vm.settings.argv.iter().any(|word| word == "-v");
    let flags = Flags(flags.map_or(Ok(0), |flags| vm.expect_int(flags))?);
    Ok(Runner { globals, flags, is_verbose: is_true(vm, verbose, is_asked)? })
}

fn conclude(
    vm: &mut Vm,
    runner: &Runner,
    scores: &BTreeMap<String, Score>,
    report: Option<Value>,
) -> Result {
    if is_true(vm, report, true)? {
        vm.write(Stream::Output, &wording::summary(scores, runner.is_verbose))?;
    }
    let Score { failed, attempted, skipped } = Score::total(scores);
    let module = vm.import(MODULE.name)?;
    let class = vm.get_attr(Value::Module(module), "TestResults")?;
    vm.call(class, &[failed, attempted, skipped].map(|count| Value::Int(count as i64)))
}

/// The variables that each docstring starts from: a module's, then those of some dictionaries.
fn variables(
    vm: &mut Vm,
    module: Option<ModuleId>,
    dicts: [Option<Value>; 2],
) -> Result<Vec<(Name, Value)>> {
    let mut variables: Vec<_> = module
        .iter()
        .flat_map(|&module| vm.globals(module))
        .map(|(name, value)| (Name::clone(name), value))
        .collect();
    for mapping in dicts.into_iter().flatten() {
        let dict = vm.new_dict(Default::default());
        if !vm.dict_merge(dict, mapping)? {
            return Err(vm.wrong_type("dict", mapping));
        }
        variables.extend(vm.keywords(vm[dict].iter())?);
    }
    // An example may rebind them in their own module.
    variables.iter().for_each(|&(_, value)| _ = vm.pin(value));
    Ok(variables)
}

fn is_true(vm: &mut Vm, value: Option<Value>, default: bool) -> Result<bool> {
    value.map_or(Ok(default), |value| vm.truth(value))
}

fn text_or(vm: &mut Vm, value: Option<Value>, default: &str) -> Result<String> {
    value.map_or_else(|| Ok(default.to_owned()), |value| vm.text_of(value))
}

fn read(vm: &mut Vm, path: &Path) -> Result<String> {
    let bytes = vm.host().read_file(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => Error::new(
            ClassId::FILE_NOT_FOUND_ERROR,
            format!("[Errno 2] No such file or directory: '{}'", path.display()),
        ),
        _ => Error::of_file(path, &error),
    })?;
    let decoded = source::decode(&bytes)
        .map_err(|error| Error::value(format!("{} : {error}", path.display())))?;
    Ok(source::normalize_line_ends(&decoded.text).into_owned())
}
