//! `functools`: `reduce`, and the table behind `lru_cache`. The rest is in `functools.py`.

mod partial;

use smallvec::SmallVec;

use crate::library::objects::ANY_ARGUMENTS;
use crate::runtime::{
    Args, Dict, Error, Heap, Id, Native, NativeClass, NativeModule, Param, Result, Sequel, State,
    Tracer, Value, Vm, clamped_size,
};

pub static MODULE: NativeModule = NativeModule {
    functions: &[&[
        Native::function(
            "reduce",
            &[Param::required("function"), Param::required("iterable"), Param::optional("initial")],
            reduce,
        )
        .by_position(),
        Native::function("cmp_to_key", &[Param::required("mycmp")], |vm, args| {
            let module = Value::Module(vm.import("functools")?);
            vm.call_method(module, "KeyWrapper", &[args[0], Value::None])
        }),
    ]],
    classes: &[&MEMO, &partial::PARTIAL],
    source: Some(include_str!("functools.py")),
    absent: &["partialmethod", "singledispatch", "singledispatchmethod"],
    ..NativeModule::new("functools")
};

fn reduce(vm: &mut Vm, args: &Args) -> Result {
    if !vm.is_iterable(args[1]) {
        return Err(Error::type_error("reduce() arg 2 must support iteration"));
    }
    let mut cursor = vm.cursor(args[1])?;
    let first = args.get(2).map_or_else(|| vm.advance(&mut cursor), |initial| Ok(Some(initial)))?;
    let empty = || Error::type_error("reduce() of empty iterable with no initial value");
    let (mut result, mark) = (first.ok_or_else(empty)?, vm.pin_mark());
    while let Some(item) = vm.advance(&mut cursor)? {
        result = vm.call(args[0], &[result, item])?;
        vm.release(mark, &[result]);
    }
    Ok(result)
}

/// A function, with the results that it has given.
#[derive(Clone, Copy)]
struct Memo {
    function: Value,
    /// If there is a `maxsize`, from the least recently used.
    results: Id<Dict>,
    maxsize: Option<usize>,
    /// Whether `1` and `1.0` are different arguments.
    is_typed: bool,
    hits: usize,
    misses: usize,
}

impl State for Memo {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&[self.function, Value::Dict(self.results)]);
    }
}

static MEMO: NativeClass = NativeClass {
    module: "functools",
    constructor: Some(Native::function(
        "_Memo",
        &[Param::required("function"), Param::required("maxsize"), Param::required("typed")],
        new_memo,
    )),
    methods: &[&[
        Native::method("__call__", ANY_ARGUMENTS, call).quick(quick_call),
        Native::method("cache_clear", &[], |vm, args| {
            let results = vm.new_dict(Dict::default());
            let memo = vm.expect_state_mut::<Memo>(args[0])?;
            *memo = Memo { results, hits: 0, misses: 0, ..*memo };
            Ok(Value::None)
        }),
        Native::method("_statistics", &[], |vm, args| {
            let &Memo { hits, misses, maxsize, results, .. } = vm.expect_state(args[0])?;
            let maxsize = maxsize.map_or(Value::None, Value::from);
            Ok(vm.new_tuple(&[hits.into(), misses.into(), maxsize, vm[results].len().into()]))
        }),
    ]],
    ..NativeClass::new("_Memo")
};

fn new_memo(vm: &mut Vm, args: &Args) -> Result {
    let maxsize = args.given(1).map(|maxsize| vm.expect_int(maxsize)).transpose()?;
    let memo = Memo {
        function: args[0],
        results: vm.new_dict(Dict::default()),
        maxsize: maxsize.map(clamped_size),
        is_typed: vm.truth(args[2])?,
        hits: 0,
        misses: 0,
    };
    Ok(vm.new_object(&MEMO, memo))
}

/// A lone integer or string is its own key.
fn positional_key(heap: &mut Heap, args: &[Value]) -> Value {
    match *args {
        [only @ (Value::Int(_) | Value::Str(_))] => only,
        _ => Value::Tuple(heap.add_tuple(args)),
    }
}

fn key(vm: &mut Vm, args: &Args, is_typed: bool) -> Value {
    /// No argument is equal to it.
    static SEPARATOR: Native = Native::function("", &[], |_, _| Ok(Value::None));
    let mut parts = SmallVec::<[Value; 8]>::from_slice(args.rest);
    for (name, value) in args.keywords {
        parts.extend([Value::Native(&SEPARATOR), vm.new_str(name), *value]);
    }
    if is_typed {
        parts.extend(parts.clone().into_iter().map(|part| Value::Class(vm.class_of(part))));
    }
    vm.build(|heap| positional_key(heap, &parts))
}

fn call(vm: &mut Vm, args: &Args) -> Result {
    let &Memo { function, results, maxsize, is_typed, .. } = vm.expect_state(args[0])?;
    vm.pin(Value::Dict(results));
    let key = key(vm, args, is_typed);
    let known = match maxsize {
        None => vm.dict_get(results, key)?,
        Some(0) => None,
        Some(_) => vm.dict_remove(results, key)?,
    };
    let memo = vm.expect_state_mut::<Memo>(args[0])?;
    *if known.is_some() { &mut memo.hits } else { &mut memo.misses } += 1;
    let held = [args[0], Value::Dict(results), key];
    match known {
        Some(result) => remember(vm, held, result),
        None => {
            vm.call_then(args.caller, function, args.forwarded(), Sequel { held, finish: remember })
        }
    }
}

/// Makes `result` the most recently used.
fn remember(vm: &mut Vm, [memo, results, key]: [Value; 3], result: Value) -> Result {
    let (maxsize, results) = (vm.expect_state::<Memo>(memo)?.maxsize, vm.expect_dict(results)?);
    if maxsize != Some(0) {
        vm.dict_set(results, key, result)?;
    }
    if maxsize.is_some_and(|maxsize| vm[results].len() > maxsize)
        && let Some((oldest, ..)) = vm[results].entry_from(0)
    {
        vm.dict_remove(results, oldest)?;
    }
    Ok(result)
}

fn quick_call(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    let (&memo, args) = args.split_first().filter(|_| args.len() <= 8)?;
    let &Memo { results, maxsize, is_typed: false, .. } = heap.state(memo)? else {
        return None;
    };
    let key = positional_key(heap, args);
    let result = match maxsize {
        None => heap.plain_dict_get(results, key)??,
        Some(_) => heap.quick_renew(results, key)?,
    };
    heap.state_mut::<Memo>(memo)?.hits += 1;
    Some(result)
}
