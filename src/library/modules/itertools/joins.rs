//! The iterators that combine items: `chain`, `zip_longest`, `starmap` and `accumulate`.

use super::{ITERABLE, Step, class, traced};
use crate::library::iteration::ITERATOR_METHODS;
use crate::library::objects::GENERIC;
use crate::runtime::{Args, BinaryOp, Cursor, Native, NativeClass, Param, Result, Value, Vm};

pub static CHAIN: NativeClass = NativeClass {
    methods: &[
        &ITERATOR_METHODS,
        &GENERIC,
        &[Native::class_method("from_iterable", &[ITERABLE], |vm, args| new_chain(vm, args[1]))
            .by_position()],
    ],
    ..class::<Chain>(
        Native::function("chain", &[Param::rest("iterables")], |vm, args| {
            let iterables = vm.new_tuple(args.rest);
            new_chain(vm, iterables)
        })
        .by_position(),
    )
};

#[derive(Clone, Copy)]
struct Chain {
    iterables: Cursor,
    current: Option<Cursor>,
}

traced!(Chain { ; iterables, current });

fn new_chain(vm: &mut Vm, iterables: Value) -> Result {
    let iterables = vm.cursor(iterables)?;
    Ok(vm.new_object(&CHAIN, Chain { iterables, current: None }))
}

impl Step for Chain {
    fn step(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let mark = vm.pin_mark();
        loop {
            if let Some(current) = &mut self.current
                && let Some(item) = vm.advance(current)?
            {
                return Ok(Some(item));
            }
            self.current = None;
            vm.release(mark, &[]);
            let Some(iterable) = vm.advance(&mut self.iterables)? else { return Ok(None) };
            self.current = Some(vm.cursor(iterable)?);
        }
    }
}

pub static ZIP_LONGEST: NativeClass = class::<ZipLongest>(Native::function(
    "zip_longest",
    &[Param::rest("iterables"), Param::keyword("fillvalue")],
    |vm, args| {
        let sources = args.rest.iter().map(|&iterable| vm.iter(iterable)).collect::<Result<_>>()?;
        let (sources, fill) = (vm.new_list(sources), args.get(1).unwrap_or(Value::None));
        Ok(vm.new_object(&ZIP_LONGEST, ZipLongest { sources, fill, active: args.rest.len() }))
    },
));

#[derive(Clone, Copy)]
struct ZipLongest {
    /// A list of iterators, with `None` for those that have ended.
    sources: Value,
    fill: Value,
    active: usize,
}

traced!(ZipLongest { sources, fill; });

impl Step for ZipLongest {
    fn step(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let (sources, mut row) = (vm.expect_list(self.sources)?, Vec::new());
        while self.active > 0
            && let Some(&source) = vm[sources].get(row.len())
        {
            let item = if source.is_none() { Some(self.fill) } else { vm.next(source)? };
            if item.is_none() {
                (vm[sources][row.len()], self.active) = (Value::None, self.active - 1);
            }
            row.push(item.unwrap_or(self.fill));
        }
        Ok((self.active > 0).then(|| vm.new_tuple_from(row)))
    }
}

pub static STAR_MAP: NativeClass = class::<StarMap>(
    Native::function("starmap", &[Param::required("function"), ITERABLE], |vm, args| {
        let source = vm.cursor(args[1])?;
        Ok(vm.new_object(&STAR_MAP, StarMap { function: args[0], source }))
    })
    .by_position(),
);

#[derive(Clone, Copy)]
struct StarMap {
    function: Value,
    source: Cursor,
}

traced!(StarMap { function; source });

impl Step for StarMap {
    fn step(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let Some(args) = vm.advance(&mut self.source)? else { return Ok(None) };
        let args = vm.collect(args)?;
        vm.call(self.function, &args).map(Some)
    }
}

pub static ACCUMULATE: NativeClass = class::<Accumulate>(Native::function(
    "accumulate",
    &[ITERABLE, Param::optional("func"), Param::keyword("initial")],
    new_accumulate,
));

#[derive(Clone, Copy)]
struct Accumulate {
    source: Cursor,
    function: Option<Value>,
    /// Until it has been given.
    initial: Option<Value>,
    total: Option<Value>,
}

traced!(Accumulate { function, initial, total; source });

fn new_accumulate(vm: &mut Vm, args: &Args) -> Result {
    let (source, function, initial) = (vm.cursor(args[0])?, args.given(1), args.given(2));
    Ok(vm.new_object(&ACCUMULATE, Accumulate { source, function, initial, total: None }))
}

impl Step for Accumulate {
    fn step(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let item =
            self.initial.take().map_or_else(|| vm.advance(&mut self.source), |it| Ok(Some(it)))?;
        let Some(item) = item else { return Ok(None) };
        self.total = Some(match (self.total, self.function) {
            (None, _) => item,
            (Some(total), None) => vm.binary(BinaryOp::Add, total, item)?,
            (Some(total), Some(function)) => vm.call(function, &[total, item])?,
        });
        Ok(self.total)
    }
}
