//! What all objects share: classes, attributes, descriptors and exceptions.

mod descriptors;
mod evaluation;
mod exceptions;
mod functions;
mod hints;
mod listing;
mod namespace;
mod object;
mod relations;
mod singletons;
mod types;

pub(super) use functions::ANY_ARGUMENTS;
pub(super) use hints::GENERIC;
pub(super) use namespace::{is_mapping, read_only};
pub(super) use types::short_name;

use crate::runtime::{ClassId, Constant, Package, Value};

pub static PACKAGE: Package = Package {
    functions: &[
        &object::FUNCTIONS,
        &relations::FUNCTIONS,
        &listing::FUNCTIONS,
        &namespace::FUNCTIONS,
        &evaluation::FUNCTIONS,
    ],
    classes: &[
        &object::OBJECT,
        &types::TYPE,
        &descriptors::SUPER,
        &descriptors::PROPERTY,
        &descriptors::STATIC_METHOD,
        &descriptors::CLASS_METHOD,
    ],
    unnamed_classes: &[
        &functions::FUNCTION,
        &functions::METHOD,
        &functions::BUILTIN_FUNCTION,
        &namespace::MODULE,
        &singletons::NONE,
        &singletons::ELLIPSIS,
        &singletons::NOT_IMPLEMENTED,
        &exceptions::BASE_EXCEPTION,
        &exceptions::KEY_ERROR,
        &exceptions::IMPORT_ERROR,
        &exceptions::ATTRIBUTE_ERROR,
        &exceptions::NAME_ERROR,
        &exceptions::OS_ERROR,
        &exceptions::SYNTAX_ERROR,
        &exceptions::STOP_ITERATION,
        &exceptions::SYSTEM_EXIT,
    ],
    constants: &[
        Constant::new("Ellipsis", |_| Ok(Value::Ellipsis)),
        Constant::new("NotImplemented", |_| Ok(Value::NotImplemented)),
        Constant::new("IOError", |_| Ok(Value::Class(ClassId::OS_ERROR))),
        Constant::new("EnvironmentError", |_| Ok(Value::Class(ClassId::OS_ERROR))),
        Constant::new("ExceptionGroup", |vm| {
            let module = vm.import("_exceptions")?;
            vm.get_attr(Value::Module(module), "ExceptionGroup")
        }),
        Constant::new("__debug__", |_| Ok(Value::True)),
    ],
    absent: &[
        "aiter",
        "anext",
        "breakpoint",
        "compile",
        "memoryview",
        "copyright",
        "credits",
        "license",
        "BaseExceptionGroup",
        "BlockingIOError",
        "BrokenPipeError",
        "BufferError",
        "ChildProcessError",
        "ConnectionAbortedError",
        "ConnectionRefusedError",
        "ConnectionResetError",
        "InterruptedError",
        "ProcessLookupError",
        "ReferenceError",
        "StopAsyncIteration",
        "UnicodeTranslateError",
        "FutureWarning",
        "ImportWarning",
        "ResourceWarning",
        "SyntaxWarning",
        "__builtins__",
    ],
    ..Package::EMPTY
};
