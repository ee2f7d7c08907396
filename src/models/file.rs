//! A queue made of two stacks, and of nothing but their interface.
//!
//! Elements enter `fin` and leave from `debut`. Each one is poured from the first into the second
//! once at most, so every operation takes amortised constant time.

use std::convert::Infallible;
use std::fmt;

use super::pile::Pile;

/// What stands between two elements on display.
pub(crate) const SEPARATOR: &str = " -> ";

/// One of the two stacks of a queue.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Bout {
    Debut,
    Fin,
}

/// Access to two stacks, wherever they are kept. The provided methods make a queue of them.
pub trait DeuxPiles {
    type Element;
    /// Why a stack could not be reached.
    type Error;

    fn pile_est_vide(&mut self, pile: Bout) -> Result<bool, Self::Error>;

    fn empiler(&mut self, pile: Bout, elt: Self::Element) -> Result<(), Self::Error>;

    /// Only called on a stack that is not empty.
    fn depiler(&mut self, pile: Bout) -> Result<Self::Element, Self::Error>;

    fn est_vide(&mut self) -> Result<bool, Self::Error> {
        Ok(self.pile_est_vide(Bout::Debut)? && self.pile_est_vide(Bout::Fin)?)
    }

    fn enfiler(&mut self, elt: Self::Element) -> Result<(), Self::Error> {
        self.empiler(Bout::Fin, elt)
    }

    fn defiler(&mut self) -> Result<Option<Self::Element>, Self::Error> {
        self.amener_la_tete()?.then(|| self.depiler(Bout::Debut)).transpose()
    }

    /// The element that `defiler` would take out. The handout's stacks have no `sommet`.
    fn tete(&mut self) -> Result<Option<Self::Element>, Self::Error>
    where
        Self::Element: Clone,
    {
        let Some(tete) = self.defiler()? else { return Ok(None) };
        self.empiler(Bout::Debut, tete.clone())?;
        Ok(Some(tete))
    }

    /// Brings the oldest element to the top of `debut`, and says whether there is one.
    fn amener_la_tete(&mut self) -> Result<bool, Self::Error> {
        // Pouring any sooner would bury older elements under newer ones.
        if !self.pile_est_vide(Bout::Debut)? {
            return Ok(true);
        }
        let mut poured = false;
        while !self.pile_est_vide(Bout::Fin)? {
            let elt = self.depiler(Bout::Fin)?;
            self.empiler(Bout::Debut, elt)?;
            poured = true;
        }
        Ok(poured)
    }
}

/// The elements of a queue, newest first, given those of its stacks from the top down.
pub(crate) fn newest_first<I: DoubleEndedIterator>(
    debut: I,
    fin: I,
) -> impl DoubleEndedIterator<Item = I::Item> {
    fin.chain(debut.rev())
}

/// First in, first out. It displays on one line, newest first.
///
/// ```
/// use pupitre::models::file::File;
///
/// let mut file: File<i32> = (0..5).collect();
/// assert_eq!(file.defiler(), Some(0));
/// file.enfiler(5);
/// assert_eq!(file.to_string(), "5 -> 4 -> 3 -> 2 -> 1");
/// assert_eq!((file.debut.taille(), file.fin.taille()), (4, 1));
/// ```
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct File<T> {
    pub debut: Pile<T>,
    pub fin: Pile<T>,
}

impl<T> File<T> {
    pub const fn new() -> Self {
        Self { debut: Pile::new(), fin: Pile::new() }
    }

    pub fn est_vide(&self) -> bool {
        self.taille() == 0
    }

    pub fn enfiler(&mut self, elt: T) {
        let Ok(()) = DeuxPiles::enfiler(self, elt);
    }

    pub fn defiler(&mut self) -> Option<T> {
        let Ok(tete) = DeuxPiles::defiler(self);
        tete
    }

    /// The element that [`defiler`](Self::defiler) would take out.
    pub fn tete(&self) -> Option<&T> {
        self.iter().next_back()
    }

    pub fn taille(&self) -> usize {
        self.debut.taille() + self.fin.taille()
    }

    /// Newest first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> {
        newest_first(self.debut.iter(), self.fin.iter())
    }

    fn pile(&mut self, pile: Bout) -> &mut Pile<T> {
        match pile {
            Bout::Debut => &mut self.debut,
            Bout::Fin => &mut self.fin,
        }
    }
}

impl<T> DeuxPiles for File<T> {
    type Element = T;
    type Error = Infallible;

    fn pile_est_vide(&mut self, pile: Bout) -> Result<bool, Infallible> {
        Ok(self.pile(pile).est_vide())
    }

    fn empiler(&mut self, pile: Bout, elt: T) -> Result<(), Infallible> {
        self.pile(pile).empiler(elt);
        Ok(())
    }

    fn depiler(&mut self, pile: Bout) -> Result<T, Infallible> {
        Ok(self.pile(pile).depiler().expect("a queue asks a stack whether it is empty first"))
    }
}

impl<T> Default for File<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// Queues the elements in turn: the first one will leave first.
impl<T> FromIterator<T> for File<T> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Self { debut: Pile::new(), fin: elements.into_iter().collect() }
    }
}

impl<T: fmt::Display> fmt::Display for File<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.iter().map(T::to_string).collect::<Vec<_>>().join(SEPARATOR))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::VecDeque;

    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    /// `Some` is queued, and `None` takes an element out.
    fn steps() -> impl Strategy<Value = Vec<Option<u8>>> {
        prop::collection::vec(any::<Option<u8>>(), 0..100)
    }

    /// Counts the elements that are stacked.
    #[derive(Default)]
    struct Metered {
        file: File<u8>,
        stacked: usize,
    }

    impl DeuxPiles for Metered {
        type Element = u8;
        type Error = Infallible;

        fn pile_est_vide(&mut self, pile: Bout) -> Result<bool, Infallible> {
            self.file.pile_est_vide(pile)
        }

        fn empiler(&mut self, pile: Bout, elt: u8) -> Result<(), Infallible> {
            self.stacked += 1;
            self.file.empiler(pile, elt)
        }

        fn depiler(&mut self, pile: Bout) -> Result<u8, Infallible> {
            self.file.depiler(pile)
        }
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn behaves_like_a_plain_queue(steps in steps()) {
            let (mut file, mut queue) = (File::new(), VecDeque::new());
            for step in steps {
                match step {
                    Some(elt) => {
                        file.enfiler(elt);
                        queue.push_back(elt);
                    }
                    None => prop_assert_eq!(file.defiler(), queue.pop_front()),
                }
                prop_assert!(file.iter().eq(queue.iter().rev()));
                prop_assert_eq!(DeuxPiles::est_vide(&mut file), Ok(queue.is_empty()));
                prop_assert_eq!((file.est_vide(), file.taille()), (queue.is_empty(), queue.len()));
                prop_assert_eq!(File::tete(&file), queue.front());
                prop_assert_eq!(DeuxPiles::tete(&mut file.clone()), Ok(queue.front().copied()));
            }
        }

        #[test]
        fn stacks_each_element_twice_at_most(steps in steps()) {
            let mut file = Metered::default();
            for &step in &steps {
                let Ok(()) = match step {
                    Some(elt) => file.enfiler(elt),
                    None => file.defiler().map(drop),
                };
            }
            prop_assert!(file.stacked <= 2 * steps.iter().flatten().count());
        }
    }
}
