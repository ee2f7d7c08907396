//! The text and the attributes of exceptions. All of them derive from `args`.

use crate::runtime::{
    Args, ClassId, Error, Exception, Native, NativeClass, Param, Property, Result, Value, Vm,
};

pub static BASE_EXCEPTION: NativeClass = NativeClass {
    methods: &[&[
        Native::method("__str__", &[], message),
        Native::method("__repr__", &[], repr),
        Native::method("with_traceback", &[Param::required("traceback")], |_, args| Ok(args[0])),
    ]],
    properties: &[
        Property::new("args", |vm, exception| Ok(vm.new_tuple_from(arguments(vm, exception)?)))
            .setter(|vm, exception, args| {
                let args = vm.collect(args)?;
                vm.expect_state_mut::<Exception>(exception).map(|state| state.args = args)
            }),
        Property::new("__cause__", |vm, exception| {
            Ok(vm.expect_state::<Exception>(exception)?.cause.unwrap_or(Value::None))
        })
        .setter(|vm, exception, cause| {
            check_link(vm, cause, "cause")?;
            vm.expect_state_mut::<Exception>(exception).map(|state| state.cause = Some(cause))
        }),
        Property::new("__context__", |vm, exception| {
            Ok(vm.expect_state::<Exception>(exception)?.context.unwrap_or(Value::None))
        })
        .setter(|vm, exception, context| {
            check_link(vm, context, "context")?;
            let context = Some(context).filter(|context| !context.is_none());
            vm.expect_state_mut::<Exception>(exception).map(|state| state.context = context)
        }),
        Property::new("__suppress_context__", |vm, exception| {
            Ok(vm.expect_state::<Exception>(exception)?.cause.is_some().into())
        }),
    ],
    absent: &["__traceback__", "add_note"],
    ..NativeClass::core("BaseException", ClassId::BASE_EXCEPTION)
};

pub static KEY_ERROR: NativeClass = NativeClass {
    methods: &[&[Native::method("__str__", &[], |vm, args| match *arguments(vm, args[0])? {
        [key] => vm.repr(key).map(|key| vm.new_string(key)),
        _ => message(vm, args),
    })]],
    ..NativeClass::core("KeyError", ClassId::KEY_ERROR)
};

/// Its arguments are a number, its meaning, and perhaps the name of a file.
pub static OS_ERROR: NativeClass = NativeClass {
    methods: &[&[Native::method("__str__", &[], system_message)]],
    properties: &[
        Property::new("errno", |vm, error| system_detail(vm, error, 0)),
        Property::new("strerror", |vm, error| system_detail(vm, error, 1)),
        Property::new("filename", |vm, error| system_detail(vm, error, 2)),
    ],
    ..NativeClass::core("OSError", ClassId::OS_ERROR)
};

pub static SYNTAX_ERROR: NativeClass = NativeClass {
    methods: &[&[Native::method("__str__", &[], syntax_message)]],
    properties: &[
        Property::new("msg", first_argument),
        Property::new("filename", |vm, error| {
            Ok(place(vm, error)?.map_or(Value::None, |(file, _)| vm.new_string(file)))
        }),
        Property::new("lineno", |vm, error| {
            Ok(place(vm, error)?.map_or(Value::None, |(_, line)| line.into()))
        }),
    ],
    absent: &["offset", "text", "end_lineno", "end_offset"],
    ..NativeClass::core("SyntaxError", ClassId::SYNTAX_ERROR)
};

pub static IMPORT_ERROR: NativeClass = NativeClass {
    properties: &[Property::new("msg", first_argument)],
    absent: &["name", "path"],
    ..NativeClass::core("ImportError", ClassId::IMPORT_ERROR)
};

pub static STOP_ITERATION: NativeClass = NativeClass {
    properties: &[Property::new("value", first_argument)],
    ..NativeClass::core("StopIteration", ClassId::STOP_ITERATION)
};

pub static SYSTEM_EXIT: NativeClass = NativeClass {
    properties: &[Property::new("code", |vm, exit| Ok(gist(vm, exit)?.unwrap_or(Value::None)))],
    ..NativeClass::core("SystemExit", ClassId::SYSTEM_EXIT)
};

/// `args`, which leaves out the file name of an `OSError`.
fn arguments(vm: &Vm, exception: Value) -> Result<Vec<Value>> {
    let args = &vm.expect_state::<Exception>(exception)?.args;
    let has_file = args.len() == 3 && vm.is_instance(exception, ClassId::OS_ERROR);
    Ok(args[..args.len() - usize::from(has_file)].to_vec())
}

fn first_argument(vm: &mut Vm, exception: Value) -> Result {
    Ok(arguments(vm, exception)?.first().copied().unwrap_or(Value::None))
}

/// The only argument, or the tuple of them all.
fn gist(vm: &mut Vm, exception: Value) -> Result<Option<Value>> {
    Ok(match *arguments(vm, exception)? {
        [] => None,
        [only] => Some(vm.pin(only)),
        ref several => Some(vm.new_tuple(several)),
    })
}

fn message(vm: &mut Vm, args: &Args) -> Result {
    match gist(vm, args[0])? {
        Some(gist) => vm.str_of(gist),
        None => Ok(vm.new_str("")),
    }
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    let name = vm.type_name(args[0]).to_owned();
    let shown = gist(vm, args[0])?.map(|gist| vm.repr(gist)).transpose()?.unwrap_or_default();
    let is_tuple = arguments(vm, args[0])?.len() > 1;
    Ok(vm.new_string(if is_tuple { name + &shown } else { format!("{name}({shown})") }))
}

fn system_detail(vm: &Vm, error: Value, rank: usize) -> Result {
    let args = &vm.expect_state::<Exception>(error)?.args;
    Ok(args.get(rank).copied().filter(|_| (2..=3).contains(&args.len())).unwrap_or(Value::None))
}

fn system_message(vm: &mut Vm, args: &Args) -> Result {
    let [number, meaning] = *arguments(vm, args[0])? else { return message(vm, args) };
    let [number, meaning, file] =
        [number, meaning, system_detail(vm, args[0], 2)?].map(|detail| vm.pin(detail));
    let mut text = format!("[Errno {}] {}", vm.text_of(number)?, vm.text_of(meaning)?);
    if !file.is_none() {
        text.push_str(": ");
        vm.push_repr(&mut text, file)?;
    }
    Ok(vm.new_string(text))
}

/// The file and the line of a syntax error that pupitre found.
fn place(vm: &Vm, error: Value) -> Result<Option<(String, usize)>> {
    let syntax = vm.expect_state::<Exception>(error)?.syntax.as_ref();
    Ok(syntax.map(|(source, flaw)| (source.name.clone(), source.line(flaw.span).number)))
}

fn syntax_message(vm: &mut Vm, args: &Args) -> Result {
    let message = first_argument(vm, args[0])?;
    let mut text = vm.text_of(message)?;
    if let Some((path, line)) = place(vm, args[0])? {
        let file = path.rsplit(std::path::is_separator).next().unwrap_or_default();
        text += &format!(" ({file}, line {line})");
    }
    Ok(vm.new_string(text))
}

fn check_link(vm: &Vm, linked: Value, role: &str) -> Result<()> {
    if linked.is_none() || vm.state::<Exception>(linked).is_some() {
        return Ok(());
    }
    Err(Error::type_error(format!("exception {role} must be None or derive from BaseException")))
}
