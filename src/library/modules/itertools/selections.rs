//! The iterators that leave items out: `compress`, `filterfalse`, `takewhile`, `dropwhile` and
//! `islice`.

use super::{ITERABLE, Step, class, traced};
use crate::runtime::{Args, ClassId, Cursor, Error, Native, NativeClass, Param, Result, Value, Vm};

/// The next item that `keeps` accepts.
fn find(
    vm: &mut Vm,
    source: &mut Cursor,
    mut keeps: impl FnMut(&mut Vm, Value) -> Result<bool>,
) -> Result<Option<Value>> {
    let mark = vm.pin_mark();
    while let Some(item) = vm.advance(source)? {
        if keeps(vm, item)? {
            return Ok(Some(item));
        }
        vm.release(mark, &[]);
    }
    Ok(None)
}

pub static COMPRESS: NativeClass = class::<Compress>(Native::function(
    "compress",
    &[Param::required("data"), Param::required("selectors")],
    |vm, args| {
        let (data, selectors) = (vm.cursor(args[0])?, vm.cursor(args[1])?);
        Ok(vm.new_object(&COMPRESS, Compress { data, selectors }))
    },
));

#[derive(Clone, Copy)]
struct Compress {
    data: Cursor,
    selectors: Cursor,
}

traced!(Compress { ; data, selectors });

impl Step for Compress {
    fn step(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let mut selector = None;
        let item = find(vm, &mut self.data, |vm, _| {
            selector = vm.advance(&mut self.selectors)?;
            selector.map_or(Ok(true), |selector| vm.truth(selector))
        })?;
        Ok(selector.and(item))
    }
}

macro_rules! sieve {
    ($class:ident, $name:literal, $rule:ident) => {
        pub static $class: NativeClass = class::<Sieve>(
            Native::function($name, &[Param::required("predicate"), ITERABLE], |vm, args| {
                let source = vm.cursor(args[1])?;
                Ok(vm.new_object(&$class, Sieve { test: args[0], source, rule: Rule::$rule }))
            })
            .by_position(),
        );
    };
}

sieve!(FILTER_FALSE, "filterfalse", KeepFailures);
sieve!(TAKE_WHILE, "takewhile", TakeWhile);
sieve!(DROP_WHILE, "dropwhile", DropWhile);

#[derive(Clone, Copy)]
struct Sieve {
    test: Value,
    source: Cursor,
    rule: Rule,
}

#[derive(Clone, Copy)]
enum Rule {
    KeepFailures,
    TakeWhile,
    DropWhile,
    KeepAll,
    KeepNone,
}

traced!(Sieve { test; source });

impl Step for Sieve {
    fn step(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let Self { test, rule, .. } = *self;
        let fails = |vm: &mut Vm, item| {
            let verdict = match (test, rule) {
                (Value::None, Rule::KeepFailures) => item,
                _ => vm.call(test, &[item])?,
            };
            vm.truth(verdict).map(|passes| !passes)
        };
        match rule {
            Rule::KeepNone => Ok(None),
            Rule::KeepAll => vm.advance(&mut self.source),
            Rule::KeepFailures => find(vm, &mut self.source, fails),
            Rule::DropWhile => {
                let first = find(vm, &mut self.source, fails)?;
                self.rule = Rule::KeepAll;
                Ok(first)
            }
            Rule::TakeWhile => match vm.advance(&mut self.source)? {
                Some(item) if fails(vm, item)? => {
                    self.rule = Rule::KeepNone;
                    Ok(None)
                }
                item => Ok(item),
            },
        }
    }
}

pub static SLICE: NativeClass = class::<Window>(
    Native::function(
        "islice",
        &[ITERABLE, Param::required("start"), Param::optional("stop"), Param::optional("step")],
        new_window,
    )
    .by_position(),
);

#[derive(Clone, Copy)]
struct Window {
    /// Dropped at the end.
    source: Option<Cursor>,
    read: u64,
    /// The position of the next item to give.
    next: u64,
    stop: u64,
    step: u64,
}

traced!(Window { ; source });

impl Step for Window {
    fn step(&mut self, vm: &mut Vm) -> Result<Option<Value>> {
        let Some(mut source) = self.source.take() else { return Ok(None) };
        let mark = vm.pin_mark();
        while self.read < self.next || self.read < self.stop {
            let Some(item) = vm.advance(&mut source)? else { break };
            self.read += 1;
            if self.read > self.next {
                self.next = self.next.saturating_add(self.step).min(self.stop);
                self.source = Some(source);
                return Ok(Some(item));
            }
            vm.release(mark, &[]);
        }
        Ok(None)
    }
}

fn new_window(vm: &mut Vm, args: &Args) -> Result {
    const RANGE: &str = "for islice() must be None or an integer: 0 <= x <= sys.maxsize.";
    let (start, stop) = match args.get(2) {
        Some(_) => (args.given(1), args.given(2)),
        None => (None, args.given(1)),
    };
    let mut read = |bound: Option<Value>, default| {
        let Some(bound) = bound else { return Ok(Some(default)) };
        let bound = vm.expect_int(bound);
        let bound = vm.unless_raised(bound, ClassId::EXCEPTION)?;
        Ok::<_, Error>(bound.and_then(|bound| u64::try_from(bound).ok()))
    };
    let stop =
        read(stop, u64::MAX)?.ok_or_else(|| Error::value(format!("Stop argument {RANGE}")))?;
    let next = read(start, 0)?.ok_or_else(|| Error::value(format!("Indices {RANGE}")))?;
    let step = read(args.given(3), 1)?
        .filter(|&step| step > 0)
        .ok_or_else(|| Error::value("Step for islice() must be a positive integer or None."))?;
    let source = Some(vm.cursor(args[0])?);
    Ok(vm.new_object(&SLICE, Window { source, read: 0, next, stop, step }))
}
