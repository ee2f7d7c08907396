//! The trials of a Pile and of a File.

use super::instances::Class;
use super::spelling::Interface;
use crate::grading::step::{Expect, Step, list};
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
    /// It reads the next element to come out, and leaves it there.
    Peek,
    Size,
    Len,
    /// With the index of a display. It may only end a life, as a remark tells if it changes things.
    Show(usize),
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

    fn peek(&mut self) -> Option<String> {
        match self {
            Self::Pile(pile) => pile.sommet().cloned(),
            Self::File(file) => file.tete().cloned(),
        }
    }

    fn size(&self) -> usize {
        match self {
            Self::Pile(pile) => pile.taille(),
            Self::File(file) => file.taille(),
        }
    }
}

impl Container {
    /// The calls that the copy offers besides the handout's, and that change nothing.
    fn looks(&self) -> Vec<Call> {
        let Interface { peek, size, has_len, .. } = &self.names;
        let offered =
            [(Call::Peek, peek.is_some()), (Call::Size, size.is_some()), (Call::Len, *has_len)];
        offered.into_iter().filter(|(_, is_offered)| *is_offered).map(|(call, _)| call).collect()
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
        let shows = (0..self.names.displays.len()).map(Call::Show);
        let extras = Vec::from_iter(self.looks().into_iter().chain(shows));
        for length in 0..SHORT_LIFE {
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
                lives.extend(
                    extras.iter().filter(|_| length + 2 < SHORT_LIFE).map(|&call| then(call)),
                );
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
            n => self.looks().get((39 - n) / 2).copied().unwrap_or(Call::IsEmpty),
        }
    }

    fn simpler(&self, call: &Call) -> Vec<Call> {
        let fewer =
            |n: usize| [n / 2, n - n / 8, n - 1].into_iter().filter(move |&m| 1 < m && m < n);
        match *call {
            Call::Mention => vec![],
            Call::AddAwkward(_) => vec![Call::Mention, Call::Add(1), Call::Add(2), Call::Add(3)],
            Call::AddMany(n) => [Call::Add(1), Call::AddAwkward("0")]
                .into_iter()
                .chain(fewer(n).map(Call::AddMany))
                .collect(),
            Call::RemoveMany(n) => {
                [Call::Remove].into_iter().chain(fewer(n).map(Call::RemoveMany)).collect()
            }
            _ => vec![Call::Mention],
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
        let Interface { put, take, is_empty, peek, size, displays, .. } = &self.names;
        let element_of = |method: &str, element: String| {
            // The prompt shows nothing for `None`.
            let expect = if element == "None" { Expect::Same } else { Expect::Repr };
            Step { code: format!("{name}.{method}()"), expect: expect(element) }
        };
        let count = Expect::Repr(model.size().to_string());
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
            Call::Remove => model.remove().map(|element| element_of(take, element)),
            Call::RemoveMany(count) => {
                let elements: Vec<_> = (0..count).map_while(|_| model.remove()).collect();
                (!elements.is_empty()).then(|| Step {
                    code: format!("[{name}.{take}() for _ in range({})]", elements.len()),
                    expect: Expect::Repr(list(elements)),
                })
            }
            Call::IsEmpty => {
                Some(Step::question(format!("{name}.{is_empty}()"), model.size() == 0))
            }
            Call::Peek => peek.as_ref().zip(model.peek()).map(|(peek, it)| element_of(peek, it)),
            Call::Size => {
                size.as_ref().map(|size| Step { code: format!("{name}.{size}()"), expect: count })
            }
            Call::Len => Some(Step { code: format!("len({name})"), expect: count }),
            Call::Show(index) => {
                Some(Step::statement(format!("texte = {}", displays[index].of(name))))
            }
        });
    }
}
