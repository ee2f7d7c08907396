//! What `functools.partial` inherits. That subclass adds room for attributes.

use crate::library::containers::copy_dict;
use crate::library::modules::copy::deep_copy;
use crate::library::objects::{ANY_ARGUMENTS, GENERIC};
use crate::runtime::{
    Args, Call, ClassId, Dict, Error, Id, Native, NativeClass, Param, Property, Result, State,
    Tracer, Value, Vm,
};

#[derive(Clone, Copy)]
struct Partial {
    function: Value,
    /// A tuple.
    args: Value,
    keywords: Id<Dict>,
}

impl State for Partial {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&[self.function, self.args, Value::Dict(self.keywords)]);
    }
}

pub static PARTIAL: NativeClass = NativeClass {
    module: "functools",
    constructor: Some(Native::function("partial", ANY_ARGUMENTS, construct)),
    methods: &[
        &[
            Native::method("__call__", ANY_ARGUMENTS, call),
            Native::method("__repr__", &[], repr),
            Native::method("__setstate__", &[Param::required("state")], set_state),
            Native::method("__deepcopy__", &[Param::required("memo")], copy_deeply),
            Native::method("__copy__", &[], |vm, args| {
                Ok(vm.new_object(&PARTIAL, partial(vm, args[0])?))
            }),
        ],
        &GENERIC,
    ],
    properties: &[
        Property::new("func", |vm, this| Ok(partial(vm, this)?.function)).setter(read_only),
        Property::new("args", |vm, this| Ok(partial(vm, this)?.args)).setter(read_only),
        Property::new("keywords", |vm, this| Ok(Value::Dict(partial(vm, this)?.keywords)))
            .setter(read_only),
    ],
    ..NativeClass::new("_Partial")
};

fn partial(vm: &Vm, value: Value) -> Result<Partial> {
    vm.expect_state(value).copied()
}

fn read_only(_: &mut Vm, _: Value, _: Value) -> Result<()> {
    Err(Error::attribute("readonly attribute"))
}

/// `base` with more arguments.
fn extended(vm: &mut Vm, base: Partial, rest: &[Value], args: &Args) -> Result<Partial> {
    vm.pin(base.function);
    let positional = vm.new_tuple_from([vm.items(base.args).unwrap_or_default(), rest].concat());
    let keywords = copy_dict(vm, base.keywords)?;
    for (name, value) in args.keywords {
        let name = vm.new_str(name);
        vm.dict_set(keywords, name, *value)?;
    }
    Ok(Partial { args: positional, keywords, ..base })
}

fn construct(vm: &mut Vm, args: &Args) -> Result {
    let [function, ref rest @ ..] = *args.rest else {
        return Err(Error::type_error("type 'partial' takes at least one argument"));
    };
    if !vm.is_callable(function) {
        return Err(Error::type_error("the first argument must be callable"));
    }
    let is_plain = matches!(function, Value::Instance(id) if vm.fields(id).next().is_none())
        && matches!(vm.lookup(vm.class_of(function), "__call__"), Some(Value::Native(_)));
    let base = match vm.state(function) {
        Some(&inner) if is_plain => inner,
        _ => Partial { function, args: vm.new_tuple(&[]), keywords: vm.new_dict(Dict::default()) },
    };
    extended(vm, base, rest, args).map(|partial| vm.new_object(&PARTIAL, partial))
}

fn call(vm: &mut Vm, args: &Args) -> Result {
    let whole = extended(vm, partial(vm, args[0])?, args.rest, args)?;
    let positional = &vm.items(whole.args).unwrap_or_default().to_vec();
    let keywords = &vm.keywords(vm[whole.keywords].iter())?;
    vm.call_with(whole.function, Call { positional, keywords, style: args.style })
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    let Partial { function, args: positional, keywords } = partial(vm, args[0])?;
    let (positional, keywords) = (vm.pin(positional), copy_dict(vm, keywords)?);
    let mut text = vm[vm.class_of(args[0])].full_name() + "(";
    let shown = vm.unless_cycle(args[0], |vm| {
        vm.push_repr(&mut text, function)?;
        vm.for_each(positional, |vm, item| {
            text.push_str(", ");
            vm.push_repr(&mut text, item)
        })?;
        for (name, value) in vm[keywords].iter().collect::<Vec<_>>() {
            text += &format!(", {}=", vm.text_of(name)?);
            vm.push_repr(&mut text, value)?;
        }
        Ok(())
    })?;
    Ok(vm.new_string(if shown.is_some() { text + ")" } else { "...".to_owned() }))
}

fn set_state(vm: &mut Vm, args: &Args) -> Result {
    let invalid = || Error::type_error("invalid partial state");
    let Value::Tuple(state) = vm.unwrapped(args[1]) else { return Err(invalid()) };
    let [function, positional, keywords, attributes] = *vm[state] else { return Err(invalid()) };
    if !vm.is_callable(function) || !vm.is_instance(positional, ClassId::TUPLE) {
        return Err(invalid());
    }
    let mut dict = |given| match vm.unwrapped(given) {
        Value::None => Ok(vm.new_dict(Dict::default())),
        Value::Dict(dict) => Ok(dict),
        _ => Err(invalid()),
    };
    let (keywords, attributes) = (dict(keywords)?, dict(attributes)?);
    let positional = vm.unwrapped(positional);
    *vm.expect_state_mut(args[0])? = Partial { function, args: positional, keywords };
    vm.set_attr(args[0], "__dict__", Value::Dict(attributes)).map(|()| Value::None)
}

fn copy_deeply(vm: &mut Vm, args: &Args) -> Result {
    let (original, memo) = (partial(vm, args[0])?, vm.expect_dict(args[1])?);
    let parts = [original.function, original.args, Value::Dict(original.keywords)];
    let [function, args, keywords] =
        parts.map(|part| vm.pin(part)).map(|part| deep_copy(vm, part, memo));
    let copy = Partial { function: function?, args: args?, keywords: vm.expect_dict(keywords?)? };
    Ok(vm.new_object(&PARTIAL, copy))
}
