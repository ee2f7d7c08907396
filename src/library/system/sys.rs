//! The common parts of the module `sys`.

use super::console::{CONSOLE, Console};
use super::named_tuple::{self, fields};
use crate::library::text::arguments::str_argument;
use crate::runtime::{
    Args, ClassId, Constant, Error, Native, NativeClass, NativeModule, Param, Result, Stream,
    Value, Vm,
};

/// The version of Python whose behaviour is followed.
const VERSION: [i64; 3] = [3, 13, 0];

pub static SYS: NativeModule = NativeModule {
    functions: &[&[
        Native::function("exit", &[Param::optional("status")], |vm, args| {
            Err(vm.error_with(ClassId::SYSTEM_EXIT, args.given(0).as_slice()))
        }),
        Native::function("getrecursionlimit", &[], |vm, _| Ok(vm.settings.recursion_limit.into())),
        Native::function("setrecursionlimit", &[Param::required("limit")], set_recursion_limit),
        Native::function("exception", &[], |vm, _| {
            Ok(vm.handled_exception().unwrap_or(Value::None))
        }),
        Native::function("exc_info", &[], exception_info),
        Native::function("getdefaultencoding", &[], |vm, _| Ok(vm.new_str("utf-8"))),
        Native::function("intern", &[Param::required("string")], |vm, args| {
            str_argument(vm, args[0], "intern() argument").map(Value::Str)
        }),
        // Any integer can be written out, which is what programs call this for.
        Native::function("set_int_max_str_digits", &[Param::required("maxdigits")], |vm, args| {
            vm.expect_int(args[0]).map(|_| Value::None)
        }),
        Native::function("get_int_max_str_digits", &[], |_, _| Ok(Value::Int(0))),
    ]],
    constants: &[
        Constant::new("argv", |vm| list_of(vm, &vm.settings.argv.clone())),
        Constant::new("path", |vm| list_of(vm, &[vm.settings.import_folder.display().to_string()])),
        Constant::new("stdin", |vm| standard_stream(vm, "__stdin__")),
        Constant::new("stdout", |vm| standard_stream(vm, "__stdout__")),
        Constant::new("stderr", |vm| standard_stream(vm, "__stderr__")),
        Constant::new("__stdin__", |vm| Ok(vm.new_object(&CONSOLE, Console::Reads))),
        Constant::new("__stdout__", |vm| {
            Ok(vm.new_object(&CONSOLE, Console::Writes(Stream::Output)))
        }),
        Constant::new("__stderr__", |vm| {
            Ok(vm.new_object(&CONSOLE, Console::Writes(Stream::Error)))
        }),
        Constant::new("maxsize", |_| Ok(i64::MAX.into())),
        Constant::new("maxunicode", |_| Ok(Value::Int(u32::from(char::MAX).into()))),
        Constant::new("byteorder", |vm| {
            Ok(vm.new_str(if cfg!(target_endian = "big") { "big" } else { "little" }))
        }),
        Constant::new("platform", |vm| Ok(vm.new_str(platform()))),
        Constant::new("version", version),
        Constant::new("version_info", version_info),
        Constant::new("float_info", float_info),
        Constant::new("float_repr_style", |vm| Ok(vm.new_str("short"))),
    ],
    absent: &[
        "_getframe",
        "builtin_module_names",
        "displayhook",
        "excepthook",
        "executable",
        "flags",
        "getfilesystemencoding",
        "getrefcount",
        "getsizeof",
        "gettrace",
        "hash_info",
        "hexversion",
        "implementation",
        "int_info",
        "modules",
        "prefix",
        "ps1",
        "ps2",
        "setprofile",
        "settrace",
        "stdlib_module_names",
    ],
    ..NativeModule::new("sys")
};

static VERSION_INFO: NativeClass = NativeClass {
    properties: fields![0 major, 1 minor, 2 micro, 3 releaselevel, 4 serial],
    ..named_tuple::class("sys", "version_info")
};

static FLOAT_INFO: NativeClass = NativeClass {
    properties: fields![
        0 max, 1 max_exp, 2 max_10_exp, 3 min, 4 min_exp, 5 min_10_exp, 6 dig, 7 mant_dig, 8 epsilon, 9 radix, 10 rounds,
    ],
    ..named_tuple::class("sys", "float_info")
};

fn list_of(vm: &mut Vm, texts: &[String]) -> Result {
    let items = texts.iter().map(|text| vm.new_str(text)).collect();
    Ok(vm.new_list(items))
}

fn standard_stream(vm: &mut Vm, original: &str) -> Result {
    let sys = vm.import("sys")?;
    vm.get_attr(Value::Module(sys), original)
}

fn platform() -> &'static str {
    match std::env::consts::OS {
        "windows" => "win32",
        "macos" => "darwin",
        other => other,
    }
}

fn version(vm: &mut Vm) -> Result {
    let [major, minor, micro] = VERSION;
    Ok(vm.new_string(format!("{major}.{minor}.{micro} (pupitre {})", env!("CARGO_PKG_VERSION"))))
}

fn version_info(vm: &mut Vm) -> Result {
    let ([major, minor, micro], level) = (VERSION.map(Value::Int), vm.new_str("final"));
    Ok(named_tuple::new(vm, &VERSION_INFO, &[major, minor, micro, level, Value::Int(0)]))
}

fn float_info(vm: &mut Vm) -> Result {
    let int = |n: i64| Value::Int(n);
    let items = [
        f64::MAX.into(),
        int(f64::MAX_EXP.into()),
        int(f64::MAX_10_EXP.into()),
        f64::MIN_POSITIVE.into(),
        int(f64::MIN_EXP.into()),
        int(f64::MIN_10_EXP.into()),
        int(f64::DIGITS.into()),
        int(f64::MANTISSA_DIGITS.into()),
        f64::EPSILON.into(),
        int(f64::RADIX.into()),
        // C's code for rounding to the nearest.
        int(1),
    ];
    Ok(named_tuple::new(vm, &FLOAT_INFO, &items))
}

fn set_recursion_limit(vm: &mut Vm, args: &Args) -> Result {
    let limit = vm.expect_index(args[0])?.small_int().and_then(|limit| i32::try_from(limit).ok());
    let limit = limit.ok_or_else(|| Error::overflow("Python int too large to convert to C int"))?;
    let depth = vm.call_steps().count();
    match usize::try_from(limit).unwrap_or(0) {
        0 => Err(Error::value("recursion limit must be greater or equal than 1")),
        limit if limit <= depth => Err(Error::new(
            ClassId::RECURSION_ERROR,
            format!(
                "cannot set the recursion limit to {limit} at the recursion depth {depth}: the limit is too low"
            ),
        )),
        limit => {
            vm.settings.recursion_limit = limit;
            Ok(Value::None)
        }
    }
}

/// The third item is always `None`: there are no traceback objects.
fn exception_info(vm: &mut Vm, _: &Args) -> Result {
    let exception = vm.handled_exception();
    let class = exception.map(|exception| Value::Class(vm.class_of(exception)));
    Ok(vm.new_tuple(&[class, exception, None].map(|item| item.unwrap_or(Value::None))))
}
