//! The trials of a class: the life of an object, from its constructor through a few calls.

use super::function::Callable;
use super::inputs::{Choices, atoms};
use super::trial::{Player, initial_of};
use crate::grading::step::Expect;
use crate::shell::datum::Datum;

const MAX_CALLS: usize = 12;

/// The special methods that an operator or a built-in function calls.
const OPERATORS: [(&str, &str); 9] = [
    ("__add__", "+"),
    ("__sub__", "-"),
    ("__mul__", "*"),
    ("__truediv__", "/"),
    ("__eq__", "=="),
    ("__lt__", "<"),
    ("__le__", "<="),
    ("__gt__", ">"),
    ("__ge__", ">="),
];
const FUNCTIONS: [(&str, &str); 3] = [("__str__", "str"), ("__repr__", "repr"), ("__len__", "len")];

pub struct Class {
    pub name: String,
    pub constructor: Callable,
    pub methods: Vec<Callable>,
}

#[derive(Clone, Debug)]
pub struct Life {
    arguments: Vec<Datum>,
    /// Each with the index of its method.
    calls: Vec<(usize, Vec<Datum>)>,
}

impl Class {
    pub fn draw(&self, choices: &mut Choices) -> Option<Life> {
        let mut life =
            Life { arguments: self.constructor.inputs.draw(choices)?, calls: Vec::new() };
        let mut tries = 0;
        while !self.methods.is_empty() && tries < MAX_CALLS && (tries == 0 || choices.grows()) {
            tries += 1;
            // Calls that change the object come twice as often.
            let weighted = self.methods.iter().enumerate();
            let weighted =
                weighted.flat_map(|(index, it)| vec![index; 2 - usize::from(it.gives_values())]);
            let index = *choices.pick(&Vec::from_iter(weighted))?;
            let Some(arguments) = self.methods[index].inputs.draw(choices) else { continue };
            choices.has_new_repeats |= self.adds_again(index, &arguments, &life);
            life.calls.push((index, arguments));
        }
        Some(life)
    }

    /// Whether a call gives the object a value that it already has, which no example does.
    fn adds_again(&self, index: usize, arguments: &[Datum], life: &Life) -> bool {
        let Callable { samples, .. } = &self.methods[index];
        let is_repeated =
            |at: usize| samples[..at].iter().any(|it| it.arguments == samples[at].arguments);
        let earlier = life.calls.iter().filter(|(other, _)| *other == index).map(|(_, it)| it);
        let mut earlier = earlier.chain([&life.arguments]).flatten().flat_map(atoms);
        !self.methods[index].gives_values()
            && !samples.is_empty()
            && !(0..samples.len()).any(is_repeated)
            && earlier.any(|atom| arguments.contains(atom))
    }

    /// The error is the life without the call that the model refuses, if that is what went wrong.
    pub fn play(&self, player: &mut Player, life: &Life) -> Result<(), Option<Life>> {
        let object = initial_of(&self.name) + "0";
        let arguments = player.write_all(&life.arguments).ok_or(None)?.join(", ");
        player.state(format!("{object} = {}({arguments})", self.name)).ok_or(None)?;
        for (position, (index, arguments)) in life.calls.iter().enumerate() {
            if call(player, &object, &self.methods[*index], arguments).is_none() {
                let mut shorter = life.clone();
                shorter.calls.remove(position);
                return Err(Some(shorter));
            }
        }
        let state = player.ask(&format!("[{object}]")).ok_or(None)?;
        state.datum().parts().iter().for_each(|state| player.look_into(&object, state));
        Ok(())
    }
}

fn call(player: &mut Player, object: &str, method: &Callable, arguments: &[Datum]) -> Option<()> {
    let name = method.signature.name.as_str();
    let arguments = player.write_all(arguments)?.join(", ");
    let known =
        |table: &[(&str, &'static str)]| table.iter().find(|it| it.0 == name).map(|it| it.1);
    let code = match (known(&OPERATORS), known(&FUNCTIONS)) {
        (Some(operator), _) => format!("{object} {operator} {arguments}"),
        (_, Some(function)) => format!("{function}({object})"),
        _ => format!("{object}.{name}({arguments})"),
    };
    let (result, _) = player.call(&code)?;
    if !method.gives_values() {
        player.expect(code, Expect::Nothing);
        return Some(());
    }
    // The model may answer `None` to a removal from an empty queue: that is a refusal too.
    (!method.is_surprise(&result)).then_some(())?;
    // How an empty object displays is a matter of taste, unless the subject shows one.
    let is_blank =
        |text: &Datum| matches!(text, Datum::Str(it) if !it.contains(|c: char| c.is_ascii_digit()));
    let is_new = is_blank(&result) && !method.samples.iter().any(|it| is_blank(&it.result));
    (!matches!(name, "__str__" | "__repr__") || !is_new).then_some(())?;
    player.expect_result(code, &result)
}

impl Life {
    pub fn values(&self) -> impl Iterator<Item = &Datum> {
        self.arguments.iter().chain(self.calls.iter().flat_map(|(_, arguments)| arguments))
    }

    pub fn call_count(&self) -> usize {
        self.calls.len()
    }
}
