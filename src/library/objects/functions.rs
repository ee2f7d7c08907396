//! The attributes of functions and methods. What is assigned to a function comes before them.

use super::evaluation::evaluate_text;
use crate::runtime::{
    Bound, ClassId, Code, Dict, Error, Function, Id, Keyword, Native, NativeClass, Param, Property,
    Result, Value, Vm,
};

pub const ANY_ARGUMENTS: &[Param] = &[Param::rest("args"), Param::keywords("kwargs")];

static CALL: [Native; 1] =
    [Native::method("__call__", ANY_ARGUMENTS, |vm, args| vm.call_with(args[0], args.forwarded()))];

pub static FUNCTION: NativeClass = NativeClass {
    methods: &[
        &CALL,
        &[Native::method(
            "__get__",
            &[Param::required("instance"), Param::optional("owner")],
            |vm, args| Ok(args.given(1).map_or(args[0], |object| vm.new_bound(args[0], object))),
        )],
    ],
    properties: &[
        Property::new("__name__", |vm, function| text(vm, function, |code| Some(&code.name))),
        Property::new("__qualname__", |vm, function| {
            text(vm, function, |code| Some(&code.qualified_name))
        }),
        Property::new("__doc__", |vm, function| text(vm, function, |code| code.doc.as_deref())),
        Property::new("__module__", |vm, function| {
            let module = vm.module_of(expect_function(vm, function)?);
            Ok(vm.new_string(vm.module_name(module).to_string()))
        }),
        Property::new("__defaults__", defaults)
            .setter(|_, _, _| Err(Error::unsupported("l'affectation de __defaults__"))),
        Property::new("__annotations__", annotations),
        Property::new("__type_params__", |vm, _| Ok(vm.new_tuple(&[]))),
        Property::new("__dict__", |vm, function| {
            let function = expect_function(vm, function)?;
            let dict = vm[function].attributes.unwrap_or_else(|| vm.new_dict(Dict::default()));
            vm[function].attributes = Some(dict);
            Ok(Value::Dict(dict))
        }),
    ],
    absent: &["__code__", "__closure__", "__globals__", "__kwdefaults__"],
    ..NativeClass::core("function", ClassId::FUNCTION)
};

/// The runtime looks for its other attributes in its function.
pub static METHOD: NativeClass = NativeClass {
    methods: &[&CALL],
    properties: &[
        Property::new("__self__", |vm, method| Ok(expect_bound(vm, method)?.receiver)),
        Property::new("__func__", |vm, method| Ok(expect_bound(vm, method)?.function)),
    ],
    absent: FUNCTION.absent,
    ..NativeClass::core("method", ClassId::METHOD)
};

pub static BUILTIN_FUNCTION: NativeClass = NativeClass {
    methods: &[&CALL],
    properties: &[Property::new("__name__", builtin_name)],
    absent: &["__doc__", "__module__", "__qualname__", "__self__"],
    ..NativeClass::core("builtin_function_or_method", ClassId::BUILTIN_FUNCTION)
};

fn expect_function(vm: &Vm, value: Value) -> Result<Id<Function>> {
    if let Value::Function(id) = value { Ok(id) } else { Err(vm.wrong_type("function", value)) }
}

fn expect_bound(vm: &Vm, value: Value) -> Result<Bound> {
    if let Value::Bound(id) = value { Ok(vm[id]) } else { Err(vm.wrong_type("method", value)) }
}

fn text(vm: &mut Vm, function: Value, read: fn(&Code) -> Option<&str>) -> Result {
    let code = vm.code_of(expect_function(vm, function)?).clone();
    Ok(read(&code).map_or(Value::None, |text| vm.new_str(text)))
}

fn builtin_name(vm: &mut Vm, builtin: Value) -> Result {
    match expect_bound(vm, builtin).map_or(builtin, |bound| bound.function) {
        Value::Native(native) | Value::Verb(native) => Ok(vm.new_str(native.name)),
        other => Err(vm.wrong_type("built-in function", other)),
    }
}

fn defaults(vm: &mut Vm, function: Value) -> Result {
    let function = expect_function(vm, function)?;
    let signature = &vm.code_of(function).signature;
    let count = signature.defaults.iter().filter(|&&at| at < signature.positional).count();
    Ok(match count {
        0 => Value::None,
        _ => vm.new_tuple_from(vm[function].defaults[..count].to_vec()),
    })
}

fn type_parameters(vm: &mut Vm, function: Value) -> Result<Vec<Keyword>> {
    let params = vm.get_attr(function, "__type_params__")?;
    let mut named = Vec::new();
    for param in vm.collect(params)? {
        let name = vm.get_attr(param, "__name__")?;
        named.push((vm.text_of(name)?.into(), param));
    }
    Ok(named)
}

/// Annotations are evaluated only here, among the function's type parameters and the variables of
/// its module.
fn annotations(vm: &mut Vm, function: Value) -> Result {
    let type_params = type_parameters(vm, function)?;
    let function = expect_function(vm, function)?;
    let (code, module) = (vm.code_of(function).clone(), vm.module_of(function));
    let feature = vm.imported("__future__").and_then(|future| vm.global(future, "annotations"));
    let are_postponed = feature.is_some() && vm.global(module, "annotations") == feature;
    let annotations = vm.new_dict(Dict::default());
    for (name, span) in &code.signature.annotations {
        let text = code.source.excerpt(*span);
        let value = match are_postponed {
            true => vm.new_str(text),
            false => evaluate_text(vm, &format!("({text})"), module, &type_params)?,
        };
        let name = vm.new_str(name);
        vm.dict_set(annotations, name, value)?;
    }
    Ok(Value::Dict(annotations))
}
