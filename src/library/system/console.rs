//! The standard streams as objects: `sys.stdin`, `sys.stdout` and `sys.stderr`.

use crate::library::iteration::ITERATOR_METHODS;
use crate::library::text::arguments::str_argument;
use crate::runtime::{
    Args, ClassId, Complaint, Error, Lineage, Native, NativeClass, Param, Property, Result, State,
    Stream, Tracer, Value, Vm,
};

#[derive(Clone, Copy)]
pub enum Console {
    Reads,
    Writes(Stream),
}

impl State for Console {
    fn trace(&self, _: &mut Tracer) {}
}

pub static UNSUPPORTED_OPERATION: NativeClass = NativeClass {
    module: "io",
    lineage: Lineage::Extends(ClassId::OS_ERROR),
    ..NativeClass::new("UnsupportedOperation")
};

pub static CONSOLE: NativeClass = NativeClass {
    module: "_io",
    is_named_in_full: true,
    methods: &[
        &[
            Native::method("write", &[Param::required("text")], write),
            WRITE_LINES,
            Native::method("flush", &[], |_, _| Ok(Value::None)),
            Native::method("isatty", &[], |vm, _| Ok(vm.host().terminal().is_some().into())),
            Native::method("read", &[], read),
            Native::method("readline", &[], |vm, args| {
                Ok(next_line(vm, args[0])?.unwrap_or_else(|| vm.new_str("")))
            }),
            Native::method("readlines", &[], |vm, args| vm.collect_list(args[0]).map(Value::List)),
            // The console always takes any character, which is what programs call this for.
            Native::method("reconfigure", &[Param::keywords("options")], |_, _| Ok(Value::None)),
        ],
        &ITERATOR_METHODS,
    ],
    properties: &[
        Property::new("encoding", |vm, _| Ok(vm.new_str("utf-8"))),
        Property::new("closed", |_, _| Ok(Value::False)),
    ],
    next: Some(next_line),
    absent: &["buffer", "close", "detach", "fileno", "mode", "name", "seek", "tell"],
    ..NativeClass::new("TextIOWrapper")
};

/// `writelines`, for any class that has `write`.
pub const WRITE_LINES: Native =
    Native::method("writelines", &[Param::required("lines")], |vm, args| {
        vm.for_each(args[1], |vm, line| vm.call_method(args[0], "write", &[line]).map(drop))?;
        Ok(Value::None)
    });

pub fn unsupported_operation(vm: &mut Vm, message: &str) -> Error {
    Error::new(vm.class(&UNSUPPORTED_OPERATION), message)
}

pub fn not_writable(vm: &mut Vm) -> Error {
    Complaint::NotWritable(vm.class(&UNSUPPORTED_OPERATION)).into()
}

fn write(vm: &mut Vm, args: &Args) -> Result {
    let id = str_argument(vm, args[1], "write() argument")?;
    let Console::Writes(stream) = *vm.expect_state(args[0])? else {
        return Err(not_writable(vm));
    };
    let text = compact_str::CompactString::new(vm.str(id));
    vm.write(stream, &text)?;
    Ok(vm[id].chars().into())
}

fn next_line(vm: &mut Vm, console: Value) -> Result<Option<Value>> {
    let Console::Reads = vm.expect_state(console)? else {
        return Err(unsupported_operation(vm, "not readable"));
    };
    Ok(vm.read_line("")?.map(|line| vm.new_string(line + "\n")))
}

fn read(vm: &mut Vm, args: &Args) -> Result {
    let mut text = String::new();
    vm.for_each(args[0], |vm, line| vm.push_text(&mut text, line))?;
    Ok(vm.new_string(text))
}
