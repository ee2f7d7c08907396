//! `re.Match`.

use smallvec::SmallVec;

use super::engine::{Matcher, Program, Span};
use super::pattern::{OWN_COPIES, by_group_name, program_of};
use super::subject::Subject;
use super::substitute::expand;
use crate::library::objects::GENERIC;
use crate::runtime::{
    Args, Complaint, Error, Native, NativeClass, Param, Property, Result, State, Tracer, Value, Vm,
    natural_size,
};

const GROUP: &[Param] = &[Param::optional("group")];
const DEFAULT: &[Param] = &[Param::optional("default")];

pub static MATCH: NativeClass = NativeClass {
    module: "re",
    is_named_in_full: true,
    methods: &[
        &[
            Native::method("group", &[Param::rest("groups")], |vm, args| match *args.rest {
                [] => text(vm, args[0], 0, None),
                [group] => text_named(vm, args[0], group),
                _ => {
                    let texts = args.rest.iter().map(|&group| text_named(vm, args[0], group));
                    texts.collect::<Result<_>>().map(|texts| vm.new_tuple_from(texts))
                }
            }),
            Native::method("__getitem__", &[Param::required("group")], |vm, args| {
                text_named(vm, args[0], args[1])
            }),
            Native::method("groups", DEFAULT, |vm, args| {
                let groups = 1..vm.expect_state::<Match>(args[0])?.spans.len();
                let texts = groups.map(|group| text(vm, args[0], group, args.get(1)));
                texts.collect::<Result<_>>().map(|texts| vm.new_tuple_from(texts))
            }),
            Native::method("groupdict", DEFAULT, |vm, args| {
                let program = program_of(vm, vm.expect_state::<Match>(args[0])?.pattern)?;
                by_group_name(vm, &program, |vm, group| text(vm, args[0], group, args.get(1)))
            }),
            Native::method("start", GROUP, |vm, args| Ok(indexes_named(vm, args)?[0])),
            Native::method("end", GROUP, |vm, args| Ok(indexes_named(vm, args)?[1])),
            Native::method("span", GROUP, |vm, args| {
                indexes_named(vm, args).map(|it| vm.new_tuple(&it))
            }),
            Native::method("expand", &[Param::required("template")], |vm, args| {
                let Match { pattern, subject, spans, .. } =
                    vm.expect_state::<Match>(args[0])?.clone();
                let program = program_of(vm, pattern)?;
                expand(vm, &program, args[1], subject, &spans)
            }),
            Native::method("__repr__", &[], repr),
            // Or else `__getitem__` would make it iterable.
            Native::method("__iter__", &[], |vm, args| {
                Err(Complaint::NotIterable(vm.class_of(args[0])).into())
            }),
        ],
        &OWN_COPIES,
        &GENERIC,
    ],
    properties: &[
        Property::new("re", |vm, found| Ok(vm.expect_state::<Match>(found)?.pattern)),
        Property::new("string", |vm, found| Ok(vm.expect_state::<Match>(found)?.subject.value)),
        Property::new("pos", |vm, found| Ok(window(vm, found)?[0])),
        Property::new("endpos", |vm, found| Ok(window(vm, found)?[1])),
        Property::new("lastindex", |vm, found| {
            Ok(vm.expect_state::<Match>(found)?.last_group.map_or(Value::None, Value::from))
        }),
        Property::new("lastgroup", |vm, found| {
            let &Match { pattern, last_group, .. } = vm.expect_state(found)?;
            let program = program_of(vm, pattern)?;
            let named = program.names.iter().find(|&(_, &group)| Some(group) == last_group);
            Ok(named.map_or(Value::None, |(name, _)| vm.new_str(name)))
        }),
        Property::new("regs", |vm, found| {
            let Match { subject, spans, .. } = vm.expect_state::<Match>(found)?.clone();
            let pairs =
                spans.iter().map(|&span| vm.new_tuple(&indexes(vm, subject, span))).collect();
            Ok(vm.new_tuple_from(pairs))
        }),
    ],
    ..NativeClass::new("Match")
};

#[derive(Clone)]
struct Match {
    pattern: Value,
    subject: Subject,
    spans: SmallVec<[Option<Span>; 3]>,
    last_group: Option<usize>,
}

impl State for Match {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit_all(&[self.pattern, self.subject.value]);
    }

    fn bytes(&self) -> usize {
        size_of_val(&*self.spans)
    }
}

pub fn new_match(
    vm: &mut Vm,
    pattern: Value,
    program: &Program,
    subject: Subject,
    matcher: &Matcher,
) -> Value {
    let spans = (0..=program.groups).map(|group| matcher.span(group)).collect();
    vm.new_object(&MATCH, Match { pattern, subject, spans, last_group: matcher.last_group() })
}

/// The group that a number or a name stands for.
fn group_named(vm: &mut Vm, found: Value, name: Value) -> Result<usize> {
    let index = vm.try_index(name)?;
    let Match { pattern, spans, .. } = vm.expect_state(found)?;
    let group = match (index, vm.as_str(name)) {
        (Some(index), _) => index.small_int().and_then(natural_size),
        (None, Some(name)) => program_of(vm, *pattern)?.names.get(name).copied(),
        (None, None) => None,
    };
    group.filter(|&group| group < spans.len()).ok_or_else(|| Error::index("no such group"))
}

fn text(vm: &mut Vm, found: Value, group: usize, default: Option<Value>) -> Result {
    let Match { subject, spans, .. } = vm.expect_state(found)?;
    let (subject, span) = (*subject, spans[group]);
    span.map_or(Ok(default.unwrap_or(Value::None)), |span| subject.part(vm, span))
}

fn text_named(vm: &mut Vm, found: Value, name: Value) -> Result {
    group_named(vm, found, name).and_then(|group| text(vm, found, group, None))
}

fn indexes(vm: &Vm, subject: Subject, span: Option<Span>) -> [Value; 2] {
    span.map_or([Value::Int(-1); 2], |(start, end)| {
        [start, end].map(|at| subject.index(vm, at).into())
    })
}

fn indexes_named(vm: &mut Vm, args: &Args) -> Result<[Value; 2]> {
    let group = args.get(1).map_or(Ok(0), |name| group_named(vm, args[0], name))?;
    let Match { subject, spans, .. } = vm.expect_state(args[0])?;
    Ok(indexes(vm, *subject, spans[group]))
}

fn window(vm: &Vm, found: Value) -> Result<[Value; 2]> {
    let subject = vm.expect_state::<Match>(found)?.subject;
    Ok(indexes(vm, subject, Some(subject.window)))
}

fn repr(vm: &mut Vm, args: &Args) -> Result {
    let (span, text) = (indexes_named(vm, args)?, text(vm, args[0], 0, None)?);
    let (span, text) = (vm.new_tuple(&span), String::from_iter(vm.repr(text)?.chars().take(50)));
    let shown = format!("<re.Match object; span={}, match={text}>", vm.repr(span)?);
    Ok(vm.new_string(shown))
}
