//! The iterators that draw on others: `enumerate`, `zip`, `map` and `filter`.

use smallvec::SmallVec;

use super::ITERATOR_METHODS;
use crate::runtime::{
    Advance, Args, BinaryOp, ClassId, Cursor, Doc, Error, Heap, Intrinsic, Native, NativeClass,
    Param, QUICK_ITEMS, Result, State, Tracer, Value, Vm,
};

type Row = SmallVec<[Value; 4]>;

pub static ENUMERATE: NativeClass = NativeClass {
    constructor: Some(
        Native::function(
            "enumerate",
            &[Param::required("iterable"), Param::optional("start")],
            |vm, args| {
                let start =
                    args.get(1).map_or(Ok(Value::Int(0)), |start| vm.expect_index(start))?;
                new_adapter(vm, &ENUMERATE, start, &[args[0]])
            },
        )
        .intrinsic(Intrinsic::Enumerate)
        .quick(quick_enumerate),
    ),
    methods: &[&ITERATOR_METHODS],
    next: Some(next_numbered),
    quick_next: Some(|heap, adapter| {
        let pair = peeked_pair(heap, adapter).map(Advance::Item);
        pair.or_else(|| quick_numbered(heap, adapter))
            .map_or(Advance::Slow, |row| as_tuple(heap, row))
    }),
    quick_pair: Some(peeked_pair),
    doc: Some(Doc {
        summary: "Parcourt des éléments avec leur numéro.",
        example: ">>> list(enumerate('ab'))\n[(0, 'a'), (1, 'b')]",
    }),
    ..NativeClass::new("enumerate")
};

pub static ZIP: NativeClass = NativeClass {
    constructor: Some(
        Native::function(
            "zip",
            &[Param::rest("iterables"), Param::keyword("strict")],
            |vm, args| {
                let is_strict = args.get(1).map_or(Ok(false), |strict| vm.truth(strict))?;
                new_adapter(vm, &ZIP, is_strict.into(), args.rest)
            },
        )
        .intrinsic(Intrinsic::Zip)
        .quick(quick_zip),
    ),
    methods: &[&ITERATOR_METHODS],
    next: Some(next_zipped),
    quick_next: Some(|heap, adapter| {
        peeked_row(heap, adapter)
            .map(Advance::Item)
            .or_else(|| quick_zipped::<2>(heap, adapter).map(|row| as_tuple(heap, row)))
            .or_else(|| quick_zipped::<3>(heap, adapter).map(|row| as_tuple(heap, row)))
            .unwrap_or(Advance::Slow)
    }),
    quick_pair: Some(peeked_pair),
    doc: Some(Doc {
        summary: "Parcourt plusieurs suites de front, jusqu'à la fin de la plus courte.",
        example: ">>> list(zip('ab', [1, 2, 3]))\n[('a', 1), ('b', 2)]",
    }),
    ..NativeClass::new("zip")
};

pub static MAP: NativeClass = NativeClass {
    constructor: Some(
        Native::function("map", &[Param::rest("function, *iterables")], new_map).by_position(),
    ),
    methods: &[&ITERATOR_METHODS],
    next: Some(next_mapped),
    quick_next: Some(|heap, adapter| {
        quick_mapped(heap, adapter).map_or(Advance::Slow, Advance::Item)
    }),
    ..NativeClass::new("map")
};

pub static FILTER: NativeClass = NativeClass {
    constructor: Some(
        Native::function(
            "filter",
            &[Param::required("function"), Param::required("iterable")],
            |vm, args| new_adapter(vm, &FILTER, args[0], &[args[1]]),
        )
        .by_position(),
    ),
    methods: &[&ITERATOR_METHODS],
    next: Some(next_filtered),
    ..NativeClass::new("filter")
};

static CALLS: NativeClass = NativeClass {
    methods: &[&ITERATOR_METHODS],
    next: Some(next_called),
    ..NativeClass::new("callable_iterator")
};

struct Adapter {
    /// The next number of `enumerate`, the `strict` of `zip`, the function of `map` and `filter`.
    setting: Value,
    sources: SmallVec<[Cursor; 2]>,
}

impl State for Adapter {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.setting);
        self.sources.iter().for_each(|source| source.trace(tracer));
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.sources)
    }

    fn may_linger(&self) -> bool {
        !self.sources.spilled()
    }
}

fn new_adapter(
    vm: &mut Vm,
    class: &'static NativeClass,
    setting: Value,
    iterables: &[Value],
) -> Result {
    let mut sources = SmallVec::new();
    for &iterable in iterables {
        sources.push(vm.cursor(iterable)?);
    }
    Ok(vm.new_object(class, Adapter { setting, sources }))
}

#[inline(always)]
fn quick_adapter(
    heap: &mut Heap,
    class: &'static NativeClass,
    setting: Value,
    iterables: &[Value],
) -> Option<Value> {
    let (class, mut sources) = (heap.known_class(class)?, SmallVec::new());
    for &iterable in iterables {
        sources.push(heap.quick_cursor(iterable)?);
    }
    Some(heap.add_object(class, Adapter { setting, sources }))
}

fn quick_enumerate(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    match *args {
        [items] => quick_adapter(heap, &ENUMERATE, Value::Int(0), &[items]),
        [items, start @ Value::Int(_)] => quick_adapter(heap, &ENUMERATE, start, &[items]),
        _ => None,
    }
}

fn quick_zip(heap: &mut Heap, args: &[Value]) -> Option<Value> {
    quick_adapter(heap, &ZIP, Value::False, args)
}

/// The next item of `enumerate` or of `zip`, over the sequences that they mostly get.
fn peeked_pair(heap: &mut Heap, adapter: Value) -> Option<[Value; 2]> {
    let Adapter { setting, sources } = heap.state(adapter)?;
    let pair = match (*setting, &sources[..]) {
        (Value::Int(number), [items]) if number < i64::MAX => {
            [Value::Int(number), heap.peek(items)?]
        }
        (Value::False, [left, right]) => [heap.peek(left)?, heap.peek(right)?],
        _ => return None,
    };
    let Adapter { setting, sources } = heap.state_mut(adapter)?;
    sources.iter_mut().for_each(Cursor::pass);
    if let Value::Int(number) = setting {
        *number += 1;
    }
    Some(pair)
}

/// As [`peeked_pair`], for a `zip` of any width.
fn peeked_row(heap: &mut Heap, adapter: Value) -> Option<Value> {
    heap.add_tuple_by(|heap, row| {
        let sources = &heap.state::<Adapter>(adapter)?.sources;
        (1..=QUICK_ITEMS).contains(&sources.len()).then_some(())?;
        for source in sources {
            row.push(heap.peek(source)?);
        }
        heap.state_mut::<Adapter>(adapter)?.sources.iter_mut().for_each(Cursor::pass);
        Some(())
    })
}

#[inline(always)]
fn as_tuple<const N: usize>(heap: &mut Heap, row: Advance<[Value; N]>) -> Advance {
    row.map(|row| Value::Tuple(heap.add_tuple(&row)))
}

fn new_map(vm: &mut Vm, args: &Args) -> Result {
    match args.rest {
        [function, iterables @ ..] if !iterables.is_empty() => {
            new_adapter(vm, &MAP, *function, iterables)
        }
        _ => Err(Error::type_error("map() must have at least two arguments.")),
    }
}

fn setting(vm: &Vm, adapter: Value) -> Result {
    Ok(vm.expect_state::<Adapter>(adapter)?.setting)
}

/// The next item of one of the sources.
fn draw(vm: &mut Vm, adapter: Value, source: usize) -> Result<Option<Value>> {
    fn cursor_in(vm: &mut Vm, adapter: Value, source: usize) -> Option<&mut Cursor> {
        vm.state_mut::<Adapter>(adapter)?.sources.get_mut(source)
    }
    let Some(cursor) = vm.expect_state::<Adapter>(adapter)?.sources.get(source) else {
        return Ok(None);
    };
    if let Some(item) = vm.peek(cursor) {
        cursor_in(vm, adapter, source).into_iter().for_each(Cursor::pass);
        vm.pin(item);
        return vm.tick().map(|()| Some(item));
    }
    let mut cursor = *cursor;
    let item = vm.advance(&mut cursor)?;
    if let Some(place) = cursor_in(vm, adapter, source).filter(|_| cursor.is_direct()) {
        *place = cursor;
    }
    Ok(item)
}

/// An item of each source, up to the first one that has none; and how many sources there are.
fn draw_row(vm: &mut Vm, adapter: Value) -> Result<(Row, usize)> {
    let (mut row, width) = (Row::new(), vm.expect_state::<Adapter>(adapter)?.sources.len());
    while row.len() < width
        && let Some(item) = draw(vm, adapter, row.len())?
    {
        row.push(item);
    }
    Ok((row, width))
}

fn next_numbered(vm: &mut Vm, adapter: Value) -> Result<Option<Value>> {
    let Some(item) = draw(vm, adapter, 0)? else { return Ok(None) };
    let number = setting(vm, adapter)?;
    let pair = vm.new_tuple(&[number, item]);
    let following = vm.binary(BinaryOp::Add, number, Value::Int(1))?;
    vm.expect_state_mut::<Adapter>(adapter)?.setting = following;
    Ok(Some(pair))
}

#[inline(always)]
fn quick_numbered(heap: &mut Heap, adapter: Value) -> Option<Advance<[Value; 2]>> {
    let Adapter { setting: Value::Int(number), sources } = heap.state(adapter)? else {
        return None;
    };
    let (number, following) = (*number, number.checked_add(1)?);
    let mut source = sources.first().copied().filter(Cursor::is_direct)?;
    let advance = match heap.quick_step(&mut source) {
        Advance::Item(item) => Advance::Item([number.into(), item]),
        Advance::Done => Advance::Done,
        Advance::Slow => return None,
    };
    let state = heap.state_mut::<Adapter>(adapter)?;
    (state.setting, state.sources[0]) = (following.into(), source);
    Some(advance)
}

/// For `N` sources, of which it advances copies until it is sure of them all.
#[inline(always)]
fn quick_zipped<const N: usize>(heap: &mut Heap, adapter: Value) -> Option<Advance<[Value; N]>> {
    let Adapter { setting: Value::False, sources } = heap.state(adapter)? else { return None };
    let mut sources = <[Cursor; N]>::try_from(&**sources).ok()?;
    let (mut row, mut is_done) = ([Value::None; N], false);
    for (place, source) in row.iter_mut().zip(&mut sources) {
        match source.is_direct().then(|| heap.quick_step(source))? {
            Advance::Item(item) => *place = item,
            Advance::Done => {
                is_done = true;
                break;
            }
            Advance::Slow => return None,
        }
    }
    heap.state_mut::<Adapter>(adapter)?.sources.copy_from_slice(&sources);
    Some(if is_done { Advance::Done } else { Advance::Item(row) })
}

fn next_zipped(vm: &mut Vm, adapter: Value) -> Result<Option<Value>> {
    let (row, width) = draw_row(vm, adapter)?;
    if row.len() == width && width > 0 {
        return Ok(Some(vm.new_tuple(&row)));
    }
    if setting(vm, adapter)? == Value::True {
        if !row.is_empty() {
            return Err(uneven(row.len(), "shorter"));
        }
        for source in 1..width {
            if draw(vm, adapter, source)?.is_some() {
                return Err(uneven(source, "longer"));
            }
        }
    }
    Ok(None)
}

fn uneven(source: usize, how: &str) -> Error {
    let others =
        if source == 1 { "argument 1".to_owned() } else { format!("arguments 1-{source}") };
    Error::value(format!("zip() argument {} is {how} than {others}", source + 1))
}

fn next_mapped(vm: &mut Vm, adapter: Value) -> Result<Option<Value>> {
    let Adapter { setting: function, sources } = vm.expect_state(adapter)?;
    let (function, width) = (*function, sources.len());
    let result = if width == 1 {
        let Some(item) = draw(vm, adapter, 0)? else { return Ok(None) };
        vm.call(function, &[item])
    } else {
        let (row, _) = draw_row(vm, adapter)?;
        if row.len() < width {
            return Ok(None);
        }
        vm.call(function, &row)
    };
    vm.unless_raised(result, ClassId::STOP_ITERATION)
}

/// For `map(int, digits)` and its like, where the function has a quick path.
fn quick_mapped(heap: &mut Heap, adapter: Value) -> Option<Value> {
    let Adapter { setting: function, sources } = heap.state(adapter)?;
    let (quick, [source]) = (heap.native_behind(*function)?.quick?, &sources[..]) else {
        return None;
    };
    let item = heap.peek(source)?;
    // A container could be changed by it, and be what this iterator reads.
    matches!(item, Value::Int(_) | Value::Float(_) | Value::Str(_)).then_some(())?;
    let result = quick(heap, &[item])?;
    heap.state_mut::<Adapter>(adapter)?.sources[0].pass();
    Some(result)
}

fn next_filtered(vm: &mut Vm, adapter: Value) -> Result<Option<Value>> {
    let (test, mark) = (setting(vm, adapter)?, vm.pin_mark());
    while let Some(item) = draw(vm, adapter, 0)? {
        let verdict = if test.is_none() { item } else { vm.call(test, &[item])? };
        if vm.truth(verdict)? {
            return Ok(Some(item));
        }
        vm.release(mark, &[]);
    }
    Ok(None)
}

/// `iter(function, sentinel)`. The function is dropped once it has returned the sentinel.
#[derive(Clone, Copy)]
struct Calls {
    function: Option<Value>,
    sentinel: Value,
}

impl State for Calls {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(self.function.iter().chain([&self.sentinel]));
    }
}

pub fn calls_until(vm: &mut Vm, function: Value, sentinel: Value) -> Result {
    if !vm.is_callable(function) {
        return Err(Error::type_error("iter(v, w): v must be callable"));
    }
    Ok(vm.new_object(&CALLS, Calls { function: Some(function), sentinel }))
}

fn next_called(vm: &mut Vm, calls: Value) -> Result<Option<Value>> {
    let &Calls { function: Some(function), sentinel } = vm.expect_state(calls)? else {
        return Ok(None);
    };
    let item = vm.call(function, &[]);
    if let Some(item) = vm.unless_raised(item, ClassId::STOP_ITERATION)?
        && !vm.equal(sentinel, item)?
    {
        return Ok(Some(item));
    }
    vm.expect_state_mut::<Calls>(calls)?.function = None;
    Ok(None)
}
