//! The colours of a scene.

/// A colour, by its role: each renderer has its own palette.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Ink {
    #[default]
    Plain,
    /// Captions and whatever should not catch the eye.
    Faint,
    Red,
    Green,
    Blue,
    /// What the reader should look at first.
    Accent,
}
