//! The integration tests, in one binary so that they link once.

mod cli;
mod databases;
mod docs;
mod errors;
mod every_native;
mod figures;
mod files;
mod folders;
mod grading;
mod handouts;
mod language;
mod layers;
mod limits;
mod mots;
mod pages;
mod pictures;
mod prompt;
mod seeing;
mod small_stack;
mod steps;
mod strain;
mod support;
