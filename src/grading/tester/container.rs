//! The trials of a Pile and of a File.

use super::instances::Class;
use super::spelling::Interface;
use super::step::{Expect, Step, list};
use crate::models::file::File;
use crate::models::hasard::Hasard;
use crate::models::pile::Pile;

/// Every order of this many calls is tried; the shorter ones with equal elements too.
const SHORT_LIFE: usize = 7;

/// Enough to outgrow the arrays that pupils give a fixed size.
const MAX_BULK: usize = 130;

/// Elements that break careless code: falsy, equal to another, or themselves containers.
const AWKWARD: [&str; 12] =
    ["0", "None", "''", "False", "[]", "-1", "'a'", "'ab'", "[1, 2]", "(1, 2)", "1.0", "True"];

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Discipline {
    Pile,
    File,
}

pub struct Container {
    pub discipline: Discipline,
    pub names: Interface,
}

#[derive(Clone, Copy)]
pub enum Call {
    /// Nothing but the creation of the object.
    Mention,
    Add(usize),
    AddAwkward(&'static str),
    AddMany(usize),
    Remove,
    RemoveMany(usize),
    IsEmpty,
}

/// It holds the `repr` of each element.
pub enum Model {
    Pile(Pile<String>),
    File(File<String>),
}

impl Model {
    fn add(&mut self, element: String) {
        match self {
            Self::Pile(pile) => pile.empiler(element),
            Self::File(file) => file.enfiler(element),
        }
    }

    fn remove(&mut self) -> Option<String> {
        match self {
            Self::Pile(pile) => pile.depiler(),
            Self::File(file) => file.defiler(),
        }
    }

    fn is_empty(&self) -> bool {
        match self {
            Self::Pile(pile) => pile.est_vide(),
            Self::File(file) => file.est_vide(),
        }
    }
}

impl Class for Container {
    type Model = Model;
    type Call = Call;

    fn initial(&self) -> char {
        match self.discipline {
            Discipline::Pile => 'P',
            Discipline::File => 'F',
        }
    }

    fn short_lives(&self) -> Vec<Vec<Call>> {
        let mut lives = Vec::new();
        let mut pasts = vec![(Vec::new(), 0)];
        for _ in 0..SHORT_LIFE {
            let mut longer = Vec::new();
            for (past, held) in pasts {
                let then = |call| [past.as_slice(), &[call]].concat();
                let added = past.iter().filter(|call| matches!(call, Call::Add(_))).count();
                longer.push((then(Call::Add(added + 1)), held + 1));
                if held > 0 {
                    longer.push((then(Call::Remove), held - 1));
                    lives.push(then(Call::Remove));
                }
                lives.push(then(Call::IsEmpty));
            }
            pasts = longer;
        }
        let alike = |&call: &Call| if let Call::Add(_) = call { Call::Add(1) } else { call };
        let repeating = lives.iter().filter(|life| (3..SHORT_LIFE - 1).contains(&life.len()));
        lives.extend(repeating.map(|life| life.iter().map(alike).collect()).collect::<Vec<_>>());
        lives.sort_by_key(Vec::len);
        lives.push(vec![Call::AddMany(MAX_BULK), Call::RemoveMany(MAX_BULK), Call::IsEmpty]);
        lives
    }

    fn random_call(&self, hasard: &mut Hasard) -> Call {
        match hasard.below(40) {
            0 => Call::Mention,
            1 => Call::AddMany(2 + hasard.below(20)),
            2..=3 => Call::RemoveMany(2 + hasard.below(20)),
            4..=12 => Call::Add(1 + hasard.below(3)),
            13..=20 => Call::AddAwkward(AWKWARD[hasard.below(AWKWARD.len())]),
            21..=32 => Call::Remove,
            _ => Call::IsEmpty,
        }
    }

    fn simpler(&self, call: &Call) -> Vec<Call> {
        let fewer =
            |n: usize| [n / 2, n - n / 8, n - 1].into_iter().filter(move |&m| 1 < m && m < n);
        match *call {
            Call::Mention => vec![],
            Call::Add(_) | Call::Remove | Call::IsEmpty => vec![Call::Mention],
            Call::AddAwkward(_) => vec![Call::Mention, Call::Add(1), Call::Add(2), Call::Add(3)],
            Call::AddMany(n) => [Call::Add(1), Call::AddAwkward("0")]
                .into_iter()
                .chain(fewer(n).map(Call::AddMany))
                .collect(),
            Call::RemoveMany(n) => {
                [Call::Remove].into_iter().chain(fewer(n).map(Call::RemoveMany)).collect()
            }
        }
    }

    fn create(&self, name: &str, _: &Call, steps: &mut Vec<Step>) -> Model {
        steps.push(Step::statement(format!("{name} = {}()", self.names.class)));
        match self.discipline {
            Discipline::Pile => Model::Pile(Pile::new()),
            Discipline::File => Model::File(File::new()),
        }
    }

    fn apply(&self, name: &str, model: &mut Model, call: &Call, steps: &mut Vec<Step>) {
        let Interface { put, take, is_empty, .. } = &self.names;
        let mut add_one = |element: String| {
            let step = Step::statement(format!("{name}.{put}({element})"));
            model.add(element);
            Some(step)
        };
        steps.extend(match *call {
            Call::Mention => None,
            Call::Add(number) => add_one(number.to_string()),
            Call::AddAwkward(element) => add_one(element.into()),
            Call::AddMany(count) => {
                (0..count).for_each(|i| model.add(i.to_string()));
                Some(Step::statement(format!("for i in range({count}): {name}.{put}(i)")))
            }
            Call::Remove => model.remove().map(|element| {
                // The prompt shows nothing for `None`.
                let expect = if element == "None" { Expect::Same } else { Expect::Repr };
                Step { code: format!("{name}.{take}()"), expect: expect(element) }
            }),
            Call::RemoveMany(count) => {
                let elements: Vec<_> = (0..count).map_while(|_| model.remove()).collect();
                (!elements.is_empty()).then(|| Step {
                    code: format!("[{name}.{take}() for _ in range({})]", elements.len()),
                    expect: Expect::Repr(list(elements)),
                })
            }
            Call::IsEmpty => Some(Step::question(format!("{name}.{is_empty}()"), model.is_empty())),
        });
    }
}
