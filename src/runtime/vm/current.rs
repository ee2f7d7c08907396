//! The objects that were named lately, among which a verb finds its current object.

use super::Vm;
use crate::compile::GlobalId;
use crate::runtime::Value;

/// More than anyone keeps in mind, and few enough to search at every statement.
const REMEMBERED: usize = 256;

#[derive(Clone, Copy)]
pub struct Mention {
    object: Value,
    /// The object is forgotten once this variable no longer holds it, so that `del` frees it.
    variable: Option<GlobalId>,
}

impl Vm {
    /// The objects named at top level or in a command, latest first.
    pub fn mentioned(&self) -> impl Iterator<Item = Value> {
        let holds = |mention: &&Mention| {
            mention.variable.is_none_or(|id| self.globals[id.0 as usize].value == mention.object)
        };
        self.mentions.iter().rev().filter(holds).map(|mention| mention.object)
    }

    /// Makes an object the latest. One that no variable holds lasts until another of its class comes.
    pub fn mention(&mut self, object: Value) {
        if self.mentioned().next() != Some(object) {
            let variable = self.globals.iter().position(|global| global.value == object);
            self.remember(Mention { object, variable: variable.map(|at| GlobalId(at as u32)) });
        }
    }

    pub(super) fn mention_global(&mut self, variable: GlobalId) {
        let object = self.globals[variable.0 as usize].value;
        if let Value::Instance(_) | Value::Object(_) = object {
            self.remember(Mention { object, variable: Some(variable) });
        }
    }

    fn remember(&mut self, new: Mention) {
        let class = self.heap.class_of(new.object);
        self.mentions.retain(|old| match old.variable {
            Some(_) => old.variable != new.variable,
            None => self.heap.class_of(old.object) != class,
        });
        if self.mentions.len() == REMEMBERED {
            self.mentions.remove(0);
        }
        self.mentions.push(new);
    }
}
