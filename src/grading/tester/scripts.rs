//! An exercise whose trials are a few scripts, each as short as it can be.

use super::search::Exercise;
use crate::grading::step::Step;
use crate::models::hasard::Hasard;

#[derive(Default)]
pub struct Scripts {
    pub scripts: Vec<Vec<Step>>,
    /// The methods that they call.
    pub tried: Vec<String>,
    /// The ways to call them that the handout asks for and the copy does not offer.
    pub missing: Vec<String>,
}

impl Exercise for Scripts {
    /// The index of a script.
    type Move = usize;

    fn trials(&self, _: &mut Hasard) -> Vec<Vec<usize>> {
        (0..self.scripts.len()).map(|index| vec![index]).collect()
    }

    fn simpler(&self, _: &usize) -> Vec<usize> {
        Vec::new()
    }

    fn script(&self, moves: &[usize]) -> Vec<Step> {
        moves.iter().flat_map(|&index| self.scripts[index].clone()).collect()
    }
}
