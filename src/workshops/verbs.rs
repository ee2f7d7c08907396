//! Sends a verb to its object: the first argument, else the current object, else a new one.

use super::methods::{is_object, knows, send};
use super::structures::{stacked, trace};
use crate::runtime::{
    Call, CallStyle, Complaint, Error, ModuleId, Native, Result, Shows, Value, Vm,
};

pub fn dispatch(vm: &mut Vm, verb: &'static Native, call: Call) -> Result {
    let shows = verb.verb.map_or(Shows::Result, |verb| verb.shows);
    Target::of(vm, verb, call)?.send(vm, verb, shows)
}

/// The object that a verb is meant for, and the rest of the call.
pub struct Target<'a> {
    pub object: Value,
    call: Call<'a>,
    is_new: bool,
}

impl<'a> Target<'a> {
    pub fn of(vm: &mut Vm, verb: &Native, call: Call<'a>) -> Result<Self> {
        if let &[first, ref rest @ ..] = call.positional
            && is_receiver(vm, verb, first, rest.len() + call.keywords.len())
        {
            return Ok(Self {
                object: first,
                call: Call { positional: rest, ..call },
                is_new: false,
            });
        }
        Ok(match current(vm, verb) {
            Some(object) => Self { object: vm.pin(object), call, is_new: false },
            None => Self { object: create_for(vm, verb)?, call, is_new: true },
        })
    }

    pub fn send(&self, vm: &mut Vm, verb: &Native, shows: Shows) -> Result {
        if vm.is_traced {
            trace::watch_piles_of(vm, self.object)?;
        }
        let result = send(vm, self.object, verb, self.call)?;
        self.note(vm);
        if shows == Shows::State && self.call.style == CallStyle::TopLevelCommand {
            return show_state(vm, self.object).map(|()| Value::None);
        }
        Ok(result)
    }

    /// Makes it the current object. To be called once the verb has succeeded, so that an error
    /// changes nothing.
    pub fn note(&self, vm: &mut Vm) {
        // In a plain call, only the names at top level count, and the compiler notes those.
        if self.call.style == CallStyle::Python && !self.is_new {
            return;
        }
        self.call.positional.iter().for_each(|&argument| note_if_named(vm, argument));
        vm.mention(self.object);
    }
}

/// Whether the first argument is the verb's object, given how many `others` follow it.
fn is_receiver(vm: &Vm, verb: &Native, first: Value, others: usize) -> bool {
    let (least, most) = verb.arity();
    if most.is_some_and(|most| others >= most) && is_out_of_place(vm, first, others) {
        return true;
    }
    // `empiler Q` stacks Q on the current stack, unless that is Q: the element was then forgotten.
    knows(vm, first, verb) && (others >= least || current(vm, verb).is_none_or(|it| it == first))
}

/// With one argument too many, the first is taken for the object even if it lacks the method, so
/// that the error names it. But `empiler 1 2` is a matter of count, not of `int` lacking `empiler`.
fn is_out_of_place(vm: &Vm, first: Value, others: usize) -> bool {
    others == 0 || (vm.as_number(first).is_none() && vm.as_str(first).is_none())
}

fn current(vm: &Vm, verb: &Native) -> Option<Value> {
    vm.mentioned().find(|&object| knows(vm, object, verb))
}

/// A built-in object that has this verb.
fn create_for(vm: &mut Vm, verb: &Native) -> Result {
    let mut classes = vm.registry().packages().flat_map(|package| package.classes);
    let class = classes
        .find(|class| class.all_methods().any(|method| method.answers_to(verb.name)))
        .expect("a verb is a method of a declared class");
    if vm.is_withheld(class.name) {
        return Err(Complaint::Undefined(class.name.into()).into());
    }
    if class.constructor.as_ref().is_some_and(|new| new.arity().0 > 0) {
        let message = format!("il faut dire à quel {} s'adresse {}", class.name, verb.name);
        return Err(Error::type_error(message)
            .with_hint(format!("créez-en un d'abord : « aide {} » montre comment.", class.name)));
    }
    let class = Value::Class(vm.class(class));
    vm.call(class, &[])
}

/// Makes an argument of a command the latest object, if it is one that a variable holds.
pub fn note_if_named(vm: &mut Vm, argument: Value) {
    if is_object(argument) && vm.globals(ModuleId::MAIN).any(|(_, value)| value == argument) {
        vm.mention(argument);
    }
}

/// Shows an object in the best way that its class allows.
pub fn show_state(vm: &mut Vm, object: Value) -> Result<()> {
    trace::paused(vm, |vm| {
        let defines = |name| vm.lookup_override(vm.class_of(object), name).is_some();
        let text = match object {
            Value::Instance(_) if defines("__repr__") => return (vm.settings.echo)(vm, object),
            Value::Instance(_) if defines("__str__") => vm.text_of(object)?,
            Value::Instance(_) => describe(vm, object, DESCRIBED_DEPTH)?,
            _ => return (vm.settings.echo)(vm, object),
        };
        vm.say(&text)
    })
}

const DESCRIBED_DEPTH: usize = 4;

/// `File(debut=Pile([]), fin=Pile([4]))`, for a class whose own text would only be an address.
fn describe(vm: &mut Vm, value: Value, depth: usize) -> Result<String> {
    if let Some(elements) = stacked(vm, value) {
        let list = vm.new_list(elements.into_iter().rev().collect());
        return Ok(format!("Pile({})", vm.repr(list)?));
    }
    let instance = match value {
        Value::Instance(id) if vm.lookup_override(vm[id].class, "__repr__").is_none() => id,
        _ => return vm.repr(value),
    };
    let Some(depth) = depth.checked_sub(1) else { return Ok("…".to_owned()) };
    let fields: Vec<_> = vm.fields(instance).map(|(name, value)| (name.clone(), value)).collect();
    fields.iter().for_each(|&(_, value)| _ = vm.pin(value));
    let described =
        fields.iter().map(|(name, value)| Ok(format!("{name}={}", describe(vm, *value, depth)?)));
    let described = described.collect::<Result<Vec<_>>>()?.join(", ");
    Ok(format!("{}({described})", vm.type_name(value)))
}
