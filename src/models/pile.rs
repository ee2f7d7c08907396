//! The stack that the handout hands out as `TAD_Piles`.

use std::fmt;

/// What stands between two elements on display.
pub(crate) const SEPARATOR: &str = "\n";

/// Last in, first out. It displays one element a line, top first.
///
/// ```
/// use pupitre::models::pile::Pile;
///
/// let mut pile: Pile<i32> = (0..3).collect();
/// assert_eq!(pile.depiler(), Some(2));
/// assert_eq!(pile.to_string(), "1\n0");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pile<T> {
    /// Bottom first.
    elements: Vec<T>,
}

impl<T> Pile<T> {
    pub const fn new() -> Self {
        Self { elements: Vec::new() }
    }

    pub fn est_vide(&self) -> bool {
        self.elements.is_empty()
    }

    pub fn empiler(&mut self, elt: T) {
        self.elements.push(elt);
    }

    pub fn depiler(&mut self) -> Option<T> {
        self.elements.pop()
    }

    pub fn sommet(&self) -> Option<&T> {
        self.elements.last()
    }

    pub fn taille(&self) -> usize {
        self.elements.len()
    }

    /// How many elements it has memory for.
    pub(crate) fn capacity(&self) -> usize {
        self.elements.capacity()
    }

    /// From the top down.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator {
        self.elements.iter().rev()
    }
}

impl<T> Default for Pile<T> {
    fn default() -> Self {
        Self::new()
    }
}

/// Stacks the elements in turn: the last one ends on top.
impl<T> FromIterator<T> for Pile<T> {
    fn from_iter<I: IntoIterator<Item = T>>(elements: I) -> Self {
        Self { elements: elements.into_iter().collect() }
    }
}

impl<T: fmt::Display> fmt::Display for Pile<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let lines: Vec<String> = self.iter().map(T::to_string).collect();
        f.write_str(&lines.join(SEPARATOR))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn displays_like_the_handout() {
        assert_eq!((0..5).collect::<Pile<_>>().to_string(), "4\n3\n2\n1\n0");
    }

    #[test]
    fn gives_back_the_last_element_first() {
        let mut pile = Pile::new();
        pile.empiler('a');
        pile.empiler('b');
        assert_eq!((pile.sommet(), pile.taille()), (Some(&'b'), 2));
        assert_eq!([pile.depiler(), pile.depiler(), pile.depiler()], [Some('b'), Some('a'), None]);
        assert!(pile.est_vide());
    }
}
