//! Going from one step to another.

use super::{Event, Recording, Step};
use crate::diagram::Snapshot;

pub enum Move {
    Forward,
    Back,
    /// To the next line, without entering the calls or the comprehensions of this one.
    Over,
    BackOver,
    /// To the end of the running call.
    Out,
    /// As near as may be to this step.
    To(usize),
    /// To the exception that ended the run, or else to the next one that was caught.
    Error,
    /// To the next visit of a line of the source that is shown.
    Line(usize),
    /// To the next change of a variable of this name, or of an object that it reaches.
    Change(String),
}

impl Recording {
    /// `None` if there is no such step. A search goes on from the start.
    pub fn go(&self, from: usize, movement: &Move) -> Option<usize> {
        let last = self.last_step();
        let (mut later, depth) = (from + 1..=last, self.call_at(from).depth);
        let mut all_round = later.clone().chain(0..=from);
        let is_beside = |&step: &usize| {
            self.call_at(step).depth <= depth && self.steps[step].event != Event::Item
        };
        match movement {
            Move::Forward => later.next(),
            Move::Back => from.checked_sub(1),
            Move::Over => later.clone().find(is_beside).or(later.last()),
            Move::BackOver => (0..from).rfind(is_beside).or(from.checked_sub(1)),
            Move::Out => {
                let end = self.call_at(from).end.map_or(last + 1, |end| end as usize);
                let Step { call, event, .. } = &self.steps[end - 1];
                let leaves =
                    *call == self.steps[from].call && matches!(event, Event::Return | Event::Yield);
                let step = if leaves && end - 1 > from { end - 1 } else { end.min(last) };
                (step > from).then_some(step)
            }
            Move::To(step) => Some(last.min(*step)),
            Move::Error => self.fatal_step().or_else(|| {
                all_round.find(|&step| matches!(self.steps[step].event, Event::Raise(_)))
            }),
            Move::Line(line) => {
                let source = |step| self.routine_of(self.call_at(step)).source;
                all_round.find(|&step| {
                    let (at, event) = (self.steps[step].line as usize, &self.steps[step].event);
                    at == *line && *event == Event::Line && source(step) == source(from)
                })
            }
            Move::Change(name) => self.next_change(from, name),
        }
    }

    fn next_change(&self, from: usize, name: &str) -> Option<usize> {
        let bindings = self.bindings.get(name)?;
        let rebound = bindings.iter().map(|&step| step as usize).find(|&step| step > from);
        let mut reached = Snapshot::default();
        for (_, scope) in self.scopes_at(from) {
            if let Some(item) = super::field(&scope, name) {
                self.memory.gather(item, from, &mut reached);
            }
        }
        let mutated = reached.objects.keys().filter_map(|&it| self.memory.next_change(it, from));
        mutated.chain(rebound).min().or(bindings.first().map(|&step| step as usize))
    }
}
