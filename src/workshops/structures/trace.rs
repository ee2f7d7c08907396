//! `trace oui`: prints each operation on a stack that belongs to a queue.
//!
//! Built-in stacks report by themselves. The methods of a pupil's own stack are replaced by spies
//! for as long as the trace is on.

use super::contents::piles_of;
use super::pile::{DEPILER, EMPILER, EST_VIDE, SOMMET, TAILLE};
use crate::runtime::{
    CallStyle, ClassId, ModuleId, Name, Native, NativeClass, Param, Result, State, Tracer, Value,
    Vm,
};
use crate::workshops::{choice, either, methods, refusal};

pub const SETTINGS: &[&str] = &["oui", "non"];

#[derive(Default)]
struct Trace {
    /// The built-in queue whose method is running.
    queue: Value,
    /// The methods that spies stand in for.
    replaced: Vec<(ClassId, Spy)>,
}

impl State for Trace {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.queue);
        self.replaced.iter().for_each(|(_, spy)| spy.trace(tracer));
    }
}

/// Whether an argument of `trace` means `oui` or `non`.
pub fn trace_setting(vm: &Vm, setting: Value, style: CallStyle) -> Option<bool> {
    match (setting, choice(vm, setting, style, SETTINGS)) {
        (Value::True, _) | (_, Some("oui")) => Some(true),
        (Value::False, _) | (_, Some("non")) => Some(false),
        _ => None,
    }
}

pub fn switch_trace(vm: &mut Vm, setting: Value, style: CallStyle) -> Result<()> {
    let is_on = trace_setting(vm, setting, style).ok_or_else(|| {
        refusal(vm, "réglage", setting, "inconnu", &either(SETTINGS)).with_hint(
            "pour l'arbre des appels, écrivez trace, une espace, puis l'appel : trace fib(4)",
        )
    })?;
    vm.set_traced(is_on);
    if is_on {
        for known in known_objects(vm) {
            watch_piles_of(vm, known)?;
        }
    } else {
        for (class, spy) in std::mem::take(&mut vm.shared::<Trace>().replaced) {
            if vm.lookup(class, &spy.name).is_some_and(|method| vm.state::<Spy>(method).is_some()) {
                vm.set_attr(Value::Class(class), &spy.name, spy.method)?;
            }
        }
    }
    Ok(())
}

/// Runs `work` with the trace off.
pub fn paused<T>(vm: &mut Vm, work: impl FnOnce(&mut Vm) -> T) -> T {
    if !vm.is_traced {
        return work(vm);
    }
    vm.set_traced(false);
    let result = work(vm);
    vm.set_traced(true);
    result
}

/// Runs an operation of a built-in queue, which names its stacks even if no variable holds it.
pub fn inside(vm: &mut Vm, queue: Value, operation: impl FnOnce(&mut Vm) -> Result) -> Result {
    if !vm.is_traced {
        return operation(vm);
    }
    watch_piles_of(vm, queue)?;
    let outer = std::mem::replace(&mut vm.shared::<Trace>().queue, queue);
    let result = operation(vm);
    vm.shared::<Trace>().queue = outer;
    result
}

/// Prints a call that gave `result`, and hands that on. `args` start with the stack.
pub fn report(vm: &mut Vm, method: &str, args: &[Value], result: Value) -> Result {
    let (true, &[pile, ref args @ ..]) = (vm.is_traced, args) else { return Ok(result) };
    let mut owned = known_objects(vm).into_iter().flat_map(|owner| piles_of(vm, owner));
    let Some((name, _)) = owned.find(|&(_, candidate)| candidate == pile) else {
        return Ok(result);
    };
    vm.pin(result);
    paused(vm, |vm| {
        let args = args.iter().map(|&arg| vm.repr(arg)).collect::<Result<Vec<_>>>()?.join(", ");
        let outcome =
            if args.is_empty() { format!(" → {}", vm.repr(result)?) } else { String::new() };
        vm.say(&format!("  {name}.{method}({args}){outcome}"))
    })?;
    Ok(result)
}

fn known_objects(vm: &mut Vm) -> Vec<Value> {
    let running = vm.shared::<Trace>().queue.bound();
    let variables = vm.globals(ModuleId::MAIN).map(|(_, value)| value);
    running.into_iter().chain(vm.mentioned()).chain(variables).collect()
}

/// Puts spies on the pupil's own stack classes that `known` is, or holds objects of.
pub fn watch_piles_of(vm: &mut Vm, known: Value) -> Result<()> {
    let classes: Vec<ClassId> = match known {
        Value::Class(class) if methods::spelt_otherwise(vm, class, &EMPILER).is_some() => {
            vec![class]
        }
        _ => piles_of(vm, known).iter().map(|&(_, pile)| vm.class_of(pile)).collect(),
    };
    for class in classes {
        for verb in [EST_VIDE, EMPILER, DEPILER, SOMMET, TAILLE] {
            if let Some((name, method @ Value::Function(_))) =
                methods::spelt_otherwise(vm, class, &verb)
            {
                let spy = Spy { name: name.clone(), method };
                let stand_in = vm.new_object(&SPY, spy.clone());
                vm.set_attr(Value::Class(class), &spy.name, stand_in)?;
                vm.shared::<Trace>().replaced.push((class, spy));
            }
        }
    }
    Ok(())
}

/// The method that a spy stands in for, and any other value as it is.
pub fn unspied(vm: &Vm, value: Value) -> Value {
    vm.state::<Spy>(value).map_or(value, |spy| spy.method)
}

#[derive(Clone)]
struct Spy {
    name: Name,
    method: Value,
}

impl State for Spy {
    fn trace(&self, tracer: &mut Tracer) {
        tracer.visit(self.method);
    }
}

static SPY: NativeClass = NativeClass {
    methods: &[&[
        Native::method(
            "__get__",
            &[Param::required("object"), Param::required("class")],
            |vm, args| Ok(args.given(1).map_or(args[0], |pile| vm.new_bound(args[0], pile))),
        ),
        Native::method(
            "__call__",
            &[Param::rest("args"), Param::keywords("options")],
            |vm, args| {
                let Spy { name, method } = vm.expect_state::<Spy>(args[0])?.clone();
                // What a stack does inside its own methods is not the queue's business.
                let result = paused(vm, |vm| vm.call_with(method, args.forwarded()))?;
                report(vm, &name, args.rest, result)
            },
        ),
    ]],
    ..NativeClass::new("function")
};
