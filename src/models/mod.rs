//! The four handouts in plain Rust, under their own French names. No I/O and no interpreter.
//!
//! In the shell, `F.debut` or `J.gauche` are objects that a pupil can share and replace. The rules
//! that involve them are therefore the provided methods of two small traits, [`file::DeuxPiles`]
//! and [`bonneteau::Table`], which the plain types here and the shell's live objects both implement.

pub mod bonneteau;
pub mod file;
pub mod hasard;
pub mod mots;
pub mod pile;
pub mod reussite;
pub mod simulation;
