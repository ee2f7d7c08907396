//! The `library` layer.

mod numbers;
mod system;
mod text;
