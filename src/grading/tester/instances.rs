//! Trials on several objects of one class, which show the state that they share by mistake.

use super::search::Exercise;
use crate::grading::step::Step;
use crate::models::hasard::Hasard;

const MAX_INSTANCES: usize = 3;
const RANDOM_TRIALS: usize = 150;
const MAX_RANDOM_MOVES: usize = 40;

/// A class, described by what one of its objects does.
pub trait Class {
    type Model;
    type Call: Clone;

    /// The objects are named with this letter and a number.
    fn initial(&self) -> char;

    /// Every short life of one object, the shortest first.
    fn short_lives(&self) -> Vec<Vec<Self::Call>>;

    fn random_call(&self, hasard: &mut Hasard) -> Self::Call;

    fn simpler(&self, call: &Self::Call) -> Vec<Self::Call>;

    /// Adds to `steps` what creates the object `name`, in the plain way or with `call` at once.
    fn create(&self, name: &str, call: &Self::Call, steps: &mut Vec<Step>) -> Self::Model;

    /// Makes `call` on the model, and adds to `steps` the same call on the object `name`.
    fn apply(&self, name: &str, model: &mut Self::Model, call: &Self::Call, steps: &mut Vec<Step>);
}

/// A call on one of the objects, which is created just before if it is new.
#[derive(Clone)]
pub struct Move<Call> {
    instance: usize,
    call: Call,
}

impl<C: Class> Exercise for C {
    type Move = Move<C::Call>;

    fn trials(&self, hasard: &mut Hasard) -> Vec<Vec<Self::Move>> {
        let alone =
            |life: Vec<_>| life.into_iter().map(|call| Move { instance: 0, call }).collect();
        let random = |trial| {
            let instances = 1 + trial % MAX_INSTANCES;
            let len = 3 + trial * MAX_RANDOM_MOVES / RANDOM_TRIALS;
            let mut next =
                || Move { instance: hasard.below(instances), call: self.random_call(hasard) };
            (0..len).map(|_| next()).collect()
        };
        self.short_lives().into_iter().map(alone).chain((0..RANDOM_TRIALS).map(random)).collect()
    }

    fn simpler(&self, Move { instance, call }: &Self::Move) -> Vec<Self::Move> {
        let earlier = (0..*instance).map(|instance| Move { instance, call: call.clone() });
        let plainer = Class::simpler(self, call).into_iter();
        earlier.chain(plainer.map(|call| Move { instance: *instance, call })).collect()
    }

    fn script(&self, moves: &[Self::Move]) -> Vec<Step> {
        let mut objects: [Option<(String, C::Model)>; MAX_INSTANCES] = Default::default();
        let (mut steps, mut created) = (Vec::new(), 0);
        for Move { instance, call } in moves {
            let (name, model) = objects[*instance].get_or_insert_with(|| {
                created += 1;
                let name = format!("{}{created}", self.initial());
                let model = self.create(&name, call, &mut steps);
                (name, model)
            });
            self.apply(name, model, call, &mut steps);
        }
        steps
    }
}
