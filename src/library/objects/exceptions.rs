//! The text and the attributes of exceptions. All of them derive from `args`.

use super::functions::ANY_ARGUMENTS;
use crate::runtime::{
    Args, ClassId, Complaint, Error, Exception, Fault, Native, NativeClass, Param, Property,
    Result, Value, Vm,
};

pub static BASE_EXCEPTION: NativeClass = NativeClass {
    methods: &[&[
        Native::method("__str__", &[], message),
        Native::method("__repr__", &[], repr),
        Native::method("__init__", ANY_ARGUMENTS, |vm, args| initialise(vm, args, &[])),
        Native::method("add_note", &[Param::required("note")], add_note).by_position(),
        Native::method("__setstate__", &[Param::required("state")], set_state),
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
    absent: &["__traceback__"],
    ..NativeClass::core("BaseException", ClassId::BASE_EXCEPTION)
};

pub static KEY_ERROR: NativeClass = NativeClass {
    methods: &[&[Native::method("__str__", &[], |vm, args| match *arguments(vm, args[0])? {
        [key] => vm.repr(key).map(|key| vm.new_string(key)),
        _ => message(vm, args),
    })]],
    ..NativeClass::core("KeyError", ClassId::KEY_ERROR)
};

/// Its arguments are a number, its meaning, and perhaps the name of a file, `None` and a second name.
pub static OS_ERROR: NativeClass = NativeClass {
    methods: &[&[Native::method("__str__", &[], system_message)]],
    properties: &[
        Property::new("errno", |vm, error| system_detail(vm, error, 0)),
        Property::new("strerror", |vm, error| system_detail(vm, error, 1)),
        Property::new("filename", |vm, error| system_detail(vm, error, 2)),
        Property::new("filename2", |vm, error| system_detail(vm, error, 4)),
    ],
    ..NativeClass::core("OSError", ClassId::OS_ERROR)
};

pub static SYNTAX_ERROR: NativeClass = NativeClass {
    methods: &[&[
        Native::method("__str__", &[], syntax_message),
        Native::method("__init__", ANY_ARGUMENTS, initialise_syntax_error),
    ]],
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
    methods: &[&[Native::method("__init__", ANY_ARGUMENTS, |vm, args| {
        initialise(vm, args, &["name", "path"])
    })]],
    properties: &[
        Property::new("msg", first_argument),
        CULPRIT,
        Property::new("path", |_, _| Ok(Value::None)),
    ],
    ..NativeClass::core("ImportError", ClassId::IMPORT_ERROR)
};

pub static NAME_ERROR: NativeClass = NativeClass {
    methods: &[&[Native::method("__init__", ANY_ARGUMENTS, |vm, args| {
        initialise(vm, args, &["name"])
    })]],
    properties: &[CULPRIT],
    ..NativeClass::core("NameError", ClassId::NAME_ERROR)
};

pub static ATTRIBUTE_ERROR: NativeClass = NativeClass {
    methods: &[&[Native::method("__init__", ANY_ARGUMENTS, |vm, args| {
        initialise(vm, args, &["name", "obj"])
    })]],
    properties: &[
        CULPRIT,
        Property::new("obj", |vm, error| match vm.expect_state::<Exception>(error)?.fault {
            Some(Fault::Attribute { object, .. }) => Ok(object),
            _ => Ok(Value::None),
        }),
    ],
    ..NativeClass::core("AttributeError", ClassId::ATTRIBUTE_ERROR)
};

/// The name that was not found.
const CULPRIT: Property = Property::new("name", |vm, error| {
    let name = match &vm.expect_state::<Exception>(error)?.complaint {
        Some(
            Complaint::Undefined(name)
            | Complaint::UnboundFree(name)
            | Complaint::NoModule(name)
            | Complaint::NoAttribute { name, .. },
        ) => name.to_string(),
        Some(Complaint::NoExport { module, .. }) => vm.module_name(*module).to_string(),
        _ => return Ok(Value::None),
    };
    Ok(vm.new_string(name))
});

pub static STOP_ITERATION: NativeClass = NativeClass {
    properties: &[Property::new("value", first_argument)],
    ..NativeClass::core("StopIteration", ClassId::STOP_ITERATION)
};

pub static SYSTEM_EXIT: NativeClass = NativeClass {
    properties: &[Property::new("code", |vm, exit| Ok(gist(vm, exit)?.unwrap_or(Value::None)))],
    ..NativeClass::core("SystemExit", ClassId::SYSTEM_EXIT)
};

/// `__init__`, for a class that takes these keywords and keeps them as attributes.
fn initialise(vm: &mut Vm, args: &Args, keywords: &[&str]) -> Result {
    if let Some((name, _)) = args.keywords.iter().find(|(name, _)| !keywords.contains(&&**name)) {
        let class = vm.type_name(args[0]);
        return Err(Error::type_error(match keywords {
            [] => format!("{class}() takes no keyword arguments"),
            _ => format!("{class}() got an unexpected keyword argument '{name}'"),
        }));
    }
    vm.expect_state_mut::<Exception>(args[0])?.args = args.rest.to_vec();
    if let Value::Instance(exception) = args[0] {
        for &name in keywords {
            let given = args.keywords.iter().find(|(given, _)| &**given == name);
            vm.set_field(exception, name, given.map_or(Value::Unbound, |&(_, value)| value));
        }
    }
    Ok(Value::None)
}

fn initialise_syntax_error(vm: &mut Vm, args: &Args) -> Result {
    const DETAILS: [&str; 6] = ["filename", "lineno", "offset", "text", "end_lineno", "end_offset"];
    let mut details = match *args.rest {
        [_, details] => vm.collect(details)?,
        _ => vec![Value::None; DETAILS.len()],
    };
    match details.len() {
        4 | 6 => Ok(()),
        5 => Err("end_offset must be provided when end_lineno is provided".to_owned()),
        count @ ..4 => Err(format!("function takes at least 4 arguments ({count} given)")),
        count => Err(format!("function takes at most 6 arguments ({count} given)")),
    }
    .map_err(Error::type_error)?;
    details.resize(DETAILS.len(), Value::None);
    for (name, detail) in DETAILS.into_iter().zip(details) {
        vm.builtin_set_attr(args[0], name, detail)?;
    }
    initialise(vm, args, &[])
}

fn add_note(vm: &mut Vm, args: &Args) -> Result {
    if vm.as_str(args[1]).is_none() {
        return Err(Error::type_error(format!(
            "note must be a str, not '{}'",
            vm.type_name(args[1])
        )));
    }
    match vm.find_attr(args[0], "__notes__")?.map(|notes| vm.unwrapped(notes)) {
        Some(Value::List(notes)) => vm.push(notes, args[1]),
        Some(_) => return Err(Error::type_error("Cannot add note: __notes__ is not a list")),
        None => {
            let notes = vm.new_list(vec![args[1]]);
            vm.set_attr(args[0], "__notes__", notes)?;
        }
    }
    Ok(Value::None)
}

fn set_state(vm: &mut Vm, args: &Args) -> Result {
    let state =
        vm.expect_dict(args[1]).map_err(|_| Error::type_error("state is not a dictionary"))?;
    vm.for_each(Value::Dict(state), |vm, key| {
        let (name, value) = (vm.text_of(key)?, vm.get_item(args[1], key)?);
        vm.set_attr(args[0], &name, value)
    })?;
    Ok(Value::None)
}

/// `args`, which leaves out the file names of an `OSError`.
fn arguments(vm: &Vm, exception: Value) -> Result<Vec<Value>> {
    let args = &vm.expect_state::<Exception>(exception)?.args;
    let has_file = (3..=5).contains(&args.len()) && vm.is_instance(exception, ClassId::OS_ERROR);
    Ok(args[..if has_file { 2 } else { args.len() }].to_vec())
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
    Ok(args.get(rank).copied().filter(|_| (2..=5).contains(&args.len())).unwrap_or(Value::None))
}

fn system_message(vm: &mut Vm, args: &Args) -> Result {
    let [number, meaning] = *arguments(vm, args[0])? else { return message(vm, args) };
    let files = [system_detail(vm, args[0], 2)?, system_detail(vm, args[0], 4)?];
    let [number, meaning, files @ ..] = [number, meaning, files[0], files[1]].map(|it| vm.pin(it));
    let mut text = format!("[Errno {}] {}", vm.text_of(number)?, vm.text_of(meaning)?);
    for (link, file) in [": ", " -> "].into_iter().zip(files).take_while(|(_, it)| !it.is_none()) {
        text.push_str(link);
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
    let (path, line) = (vm.get_attr(args[0], "filename")?, vm.get_attr(args[0], "lineno")?);
    let file = vm.as_str(path).and_then(|path| path.rsplit(std::path::is_separator).next());
    text += &match (file, line.small_int()) {
        (Some(file), Some(line)) => format!(" ({file}, line {line})"),
        (Some(file), None) => format!(" ({file})"),
        (None, Some(line)) => format!(" (line {line})"),
        (None, None) => String::new(),
    };
    Ok(vm.new_string(text))
}

fn check_link(vm: &Vm, linked: Value, role: &str) -> Result<()> {
    if linked.is_none() || vm.state::<Exception>(linked).is_some() {
        return Ok(());
    }
    Err(Error::type_error(format!("exception {role} must be None or derive from BaseException")))
}
