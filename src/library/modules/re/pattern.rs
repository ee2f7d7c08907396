//! `re.Pattern`, and the ways of searching with one.

use std::rc::Rc;

use super::engine::{Alphabet, Flags, Goal, Matcher, Program, Span};
use super::matched::new_match;
use super::subject::{Subject, with_matcher};
use super::substitute::substitute;
use crate::library::iteration::ITERATOR_METHODS;
use crate::library::objects::{GENERIC, read_only};
use crate::runtime::{
    Args, Dict, Native, NativeClass, Param, Property, Result, State, Tracer, Value, Vm,
    natural_size,
};

const SUBJECT: &[Param] =
    &[Param::required("string"), Param::optional("pos"), Param::optional("endpos")];
const REPLACEMENT: &[Param] =
    &[Param::required("repl"), Param::required("string"), Param::optional("count")];

/// For the objects that never change.
pub static OWN_COPIES: [Native; 2] = [
    Native::method("__copy__", &[], |_, args| Ok(args[0])),
    Native::method("__deepcopy__", &[Param::required("memo")], |_, args| Ok(args[0])),
];

pub static PATTERN: NativeClass = NativeClass {
    module: "re",
    is_named_in_full: true,
    methods: &[
        &[
            Native::method("search", SUBJECT, |vm, args| first_match(vm, args, Goal::Search))
                .by_name(),
            Native::method("match", SUBJECT, |vm, args| first_match(vm, args, Goal::Prefix))
                .by_name(),
            Native::method("fullmatch", SUBJECT, |vm, args| first_match(vm, args, Goal::Whole))
                .by_name(),
            Native::method("findall", SUBJECT, find_all).by_name(),
            Native::method("finditer", SUBJECT, |vm, args| {
                let (_, subject) = prepared(vm, args)?;
                Ok(vm
                    .new_object(&SCAN, Scan { pattern: args[0], subject, latest: Latest::Nothing }))
            })
            .by_name(),
            Native::method(
                "split",
                &[Param::required("string"), Param::optional("maxsplit")],
                split,
            )
            .by_name(),
            Native::method("sub", REPLACEMENT, |vm, args| Ok(substitute(vm, args)?.0)).by_name(),
            Native::method("subn", REPLACEMENT, |vm, args| {
                substitute(vm, args).map(|(text, count)| vm.new_tuple(&[text, count.into()]))
            })
            .by_name(),
            Native::method("__repr__", &[], repr),
            Native::method("__eq__", &[Param::required("other")], |vm, args| {
                let Ok(other) = identity(vm, args[1]) else { return Ok(Value::NotImplemented) };
                let own = identity(vm, args[0])?;
                vm.equal(own, other).map(Value::from)
            }),
            Native::method("__hash__", &[], |vm, args| {
                identity(vm, args[0]).and_then(|it| vm.hash(it)).map(Value::Int)
            }),
        ],
        &OWN_COPIES,
        &GENERIC,
    ],
    properties: &[
        Property::new("pattern", |vm, pattern| Ok(vm.expect_state::<Pattern>(pattern)?.source)),
        Property::new("flags", |vm, it| Ok(Value::Int(program_of(vm, it)?.flags.0.into()))),
        Property::new("groups", |vm, pattern| Ok(program_of(vm, pattern)?.groups.into())),
        Property::new("groupindex", |vm, pattern| {
            let program = program_of(vm, pattern)?;
            let numbers = by_group_name(vm, &program, |_, group| Ok(group.into()))?;
            if program.names.is_empty() { Ok(numbers) } else { read_only(vm, numbers) }
        }),
    ],
    absent: &["scanner"],
    ..NativeClass::new("Pattern")
};

pub struct Pattern {
    pub source: Value,
    pub program: Rc<Program>,
}

impl State for Pattern {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.source);
    }

    fn bytes(&self) -> usize {
        self.program.memory()
    }
}

pub fn program_of(vm: &Vm, pattern: Value) -> Result<Rc<Program>> {
    Ok(Rc::clone(&vm.expect_state::<Pattern>(pattern)?.program))
}

/// A dict with a value for each named group.
pub fn by_group_name(
    vm: &mut Vm,
    program: &Program,
    value: impl Fn(&mut Vm, usize) -> Result,
) -> Result {
    let dict = vm.new_dict(Dict::default());
    for (name, &group) in &program.names {
        let (name, value) = (vm.new_str(name), value(vm, group)?);
        vm.dict_set(dict, name, value)?;
    }
    Ok(Value::Dict(dict))
}

fn prepared(vm: &mut Vm, args: &Args) -> Result<(Rc<Program>, Subject)> {
    let program = program_of(vm, args[0])?;
    Subject::new(vm, &program, args[1], [args.get(2), args.get(3)])
        .map(|subject| (program, subject))
}

fn first_match(vm: &mut Vm, args: &Args, goal: Goal) -> Result {
    let (program, subject) = prepared(vm, args)?;
    with_matcher(vm, |vm, matcher| {
        matcher.begin(&program, goal, subject.window.0);
        let has_matched = subject.run(vm, &program, matcher)?;
        Ok(if has_matched {
            new_match(vm, args[0], &program, subject, matcher)
        } else {
            Value::None
        })
    })
}

/// How many matches `maxsplit` or `count` allows.
pub fn most_matches(vm: &mut Vm, limit: Option<Value>) -> Result<usize> {
    Ok(match limit.map_or(Ok(0), |limit| vm.expect_int(limit))? {
        0 => usize::MAX,
        limit => natural_size(limit).unwrap_or(0),
    })
}

/// Calls `visit` with the text before each of the first `most` matches. Gives their number, and
/// the text after the last.
pub fn for_each_match(
    vm: &mut Vm,
    program: &Program,
    subject: Subject,
    most: usize,
    mut visit: impl FnMut(&mut Vm, Span, &Matcher) -> Result<()>,
) -> Result<(usize, Span)> {
    with_matcher(vm, |vm, matcher| {
        let (mut count, mut passed, mark) = (0, subject.window.0, vm.pin_mark());
        matcher.begin(program, Goal::Search, passed);
        while count < most
            && subject.run(vm, program, matcher)?
            && let Some((start, end)) = matcher.span(0)
        {
            visit(vm, (passed, start), matcher)?;
            vm.release(mark, &[]);
            (count, passed) = (count + 1, end);
            matcher.begin_after(program, (start, end));
        }
        Ok((count, (passed, subject.window.1)))
    })
}

fn find_all(vm: &mut Vm, args: &Args) -> Result {
    let ((program, subject), found) = (prepared(vm, args)?, vm.empty_list());
    for_each_match(vm, &program, subject, usize::MAX, |vm, _, matcher| {
        let mut part = |group| subject.part(vm, matcher.span(group).unwrap_or_default());
        let item = match program.groups {
            only @ (0 | 1) => part(only)?,
            several => {
                (1..=several).map(part).collect::<Result<_>>().map(|it| vm.new_tuple_from(it))?
            }
        };
        vm.push(found, item);
        Ok(())
    })?;
    Ok(Value::List(found))
}

fn split(vm: &mut Vm, args: &Args) -> Result {
    let (program, most) = (program_of(vm, args[0])?, most_matches(vm, args.get(2))?);
    let (subject, parts) = (Subject::new(vm, &program, args[1], [None; 2])?, vm.empty_list());
    let add = |vm: &mut Vm, span: Option<Span>| {
        span.map_or(Ok(Value::None), |span| subject.part(vm, span)).map(|part| vm.push(parts, part))
    };
    let (_, rest) = for_each_match(vm, &program, subject, most, |vm, before, matcher| {
        add(vm, Some(before))?;
        (1..=program.groups).try_for_each(|group| add(vm, matcher.span(group)))
    })?;
    add(vm, Some(rest)).map(|()| Value::List(parts))
}

/// What makes two patterns equal.
fn identity(vm: &mut Vm, pattern: Value) -> Result {
    let Pattern { source, program } = vm.expect_state(pattern)?;
    Ok(vm.new_tuple(&[*source, Value::Int(program.flags.0.into())]))
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    let Pattern { source, program } = vm.expect_state(args[0])?;
    let implied = if program.alphabet == Alphabet::Characters { Flags::UNICODE } else { Flags(0) };
    let flags = Value::Int(program.flags.without(implied).0.into());
    let mut text =
        String::from_iter("re.compile(".chars().chain(vm.repr(*source)?.chars().take(200)));
    if flags != Value::Int(0) {
        let module = Value::Module(vm.import("re")?);
        let spelt = vm.call_method(module, "_spelt", &[flags])?;
        text = format!("{text}, {}", vm.text_of(spelt)?);
    }
    Ok(vm.new_string(text + ")"))
}

/// What `finditer` gives.
static SCAN: NativeClass = NativeClass {
    methods: &[&ITERATOR_METHODS],
    next: Some(next_match),
    ..NativeClass::new("callable_iterator")
};

#[derive(Clone, Copy)]
struct Scan {
    pattern: Value,
    subject: Subject,
    latest: Latest,
}

#[derive(Clone, Copy)]
enum Latest {
    Nothing,
    Match(Span),
    Failure,
}

impl State for Scan {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&[self.pattern, self.subject.value]);
    }
}

fn next_match(vm: &mut Vm, scan: Value) -> Result<Option<Value>> {
    let &Scan { pattern, subject, latest } = vm.expect_state(scan)?;
    let program = program_of(vm, pattern)?;
    with_matcher(vm, |vm, matcher| {
        match latest {
            Latest::Nothing => matcher.begin(&program, Goal::Search, subject.window.0),
            Latest::Match(span) => matcher.begin_after(&program, span),
            Latest::Failure => return Ok(None),
        }
        let span = subject.run(vm, &program, matcher)?.then(|| matcher.span(0)).flatten();
        vm.expect_state_mut::<Scan>(scan)?.latest = span.map_or(Latest::Failure, Latest::Match);
        Ok(span.map(|_| new_match(vm, pattern, &program, subject, matcher)))
    })
}
