//! The `grading` layer.

pub static PACKAGE: crate::shell::native::Package = crate::shell::native::Package::EMPTY;
