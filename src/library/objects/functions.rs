//! The attributes of functions and methods. What is assigned to a function comes before them.

use super::evaluation::evaluate_text;
use crate::runtime::{
    Bound, ClassId, Code, Dict, Error, Function, Id, Keyword, ModuleId, Native, NativeClass, Param,
    Property, Result, Value, Vm,
};

pub const ANY_ARGUMENTS: &[Param] = &[Param::rest("args"), Param::keywords("kwargs")];

pub const DESCRIBED: &[Param] = &[Param::required("instance"), Param::optional("owner")];

static CALL: [Native; 1] =
    [Native::method("__call__", ANY_ARGUMENTS, |vm, args| vm.call_with(args[0], args.forwarded()))];

pub static FUNCTION: NativeClass = NativeClass {
    methods: &[
        &CALL,
        &[Native::method("__get__", DESCRIBED, |vm, args| {
            Ok(args.given(1).map_or(args[0], |object| vm.new_bound(args[0], object)))
        })],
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
    methods: &[&CALL, &[Native::method("__get__", DESCRIBED, |_, args| Ok(args[0]))]],
    properties: &[
        Property::new("__self__", |vm, method| Ok(expect_bound(vm, method)?.receiver)),
        Property::new("__func__", |vm, method| Ok(expect_bound(vm, method)?.function)),
    ],
    absent: FUNCTION.absent,
    ..NativeClass::core("method", ClassId::METHOD)
};

pub static BUILTIN_FUNCTION: NativeClass = NativeClass {
    methods: &[&CALL],
    properties: &[
        Property::new("__name__", |vm, builtin| Ok(vm.new_str(native_of(vm, builtin)?.name))),
        Property::new("__qualname__", builtin_qualified_name),
        Property::new("__module__", builtin_module),
        Property::new("__self__", |vm, builtin| match builtin {
            Value::Bound(method) => Ok(vm[method].receiver),
            _ => Err(vm.no_attribute(builtin, "__self__").not_their_fault()),
        }),
        Property::new("__objclass__", |vm, builtin| {
            let owner = vm.owner_of(native_of(vm, builtin)?);
            owner.map(Value::Class).ok_or_else(|| vm.no_attribute(builtin, "__objclass__"))
        }),
    ],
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

fn native_of(vm: &Vm, builtin: Value) -> Result<&'static Native> {
    match expect_bound(vm, builtin).map_or(builtin, |bound| bound.function) {
        Value::Native(native) | Value::Verb(native) => Ok(native),
        other => Err(vm.wrong_type("built-in function", other)),
    }
}

fn builtin_qualified_name(vm: &mut Vm, builtin: Value) -> Result {
    let native = native_of(vm, builtin)?;
    let owner = vm.owner_of(native).map(|owner| format!("{}.", vm[owner].qualified_name()));
    Ok(vm.new_string(owner.unwrap_or_default() + native.name))
}

fn builtin_module(vm: &mut Vm, builtin: Value) -> Result {
    let native = native_of(vm, builtin)?;
    let mut modules = vm.registry().modules();
    let home =
        modules.find(|module| module.functions.iter().copied().flatten().any(|own| own == native));
    Ok(vm.new_str(home.map_or("builtins", |module| module.name)))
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

pub fn type_parameters(vm: &mut Vm, definition: Value) -> Result<Vec<Keyword>> {
    let params = vm.get_attr(definition, "__type_params__")?;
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
    let are_postponed = postpones_annotations(vm, module);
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

/// Whether a module has `from __future__ import annotations`.
pub fn postpones_annotations(vm: &Vm, module: ModuleId) -> bool {
    let feature = vm.imported("__future__").and_then(|future| vm.global(future, "annotations"));
    feature.is_some() && vm.global(module, "annotations") == feature
}
