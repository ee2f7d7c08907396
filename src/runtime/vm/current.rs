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
    /// From 1, in the order in which they were made.
    rank: u64,
}

impl Vm {
    /// The objects named at top level or in a command, latest first.
    pub fn mentioned(&self) -> impl Iterator<Item = Value> {
        self.mentioned_after(0)
    }

    pub fn mention_count(&self) -> u64 {
        self.mentions.last().map_or(0, |mention| mention.rank)
    }

    /// Those that were named since [`mention_count`](Self::mention_count) gave `count`.
    pub fn mentioned_after(&self, count: u64) -> impl Iterator<Item = Value> {
        let holds = |mention: &&Mention| {
            mention.variable.is_none_or(|id| self.globals[id.0 as usize].value == mention.object)
        };
        let later = self.mentions.iter().rev().take_while(move |mention| mention.rank > count);
        later.filter(holds).map(|mention| mention.object)
    }

    /// Makes an object the latest. One that no variable holds lasts until another of its class comes.
    pub fn mention(&mut self, object: Value) {
        if self.mentioned().next() != Some(object) {
            let variable = self.globals.iter().position(|global| global.value == object);
            self.remember(object, variable.map(|at| GlobalId(at as u32)));
        } else if let Some(latest) = self.mentions.last_mut() {
            latest.rank += 1;
        }
    }

    pub(super) fn mention_global(&mut self, variable: GlobalId) {
        let object = self.globals[variable.0 as usize].value;
        if let Value::Instance(_) | Value::Object(_) = object {
            self.remember(object, Some(variable));
        }
    }

    fn remember(&mut self, object: Value, variable: Option<GlobalId>) {
        let new = Mention { object, variable, rank: self.mention_count() + 1 };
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
