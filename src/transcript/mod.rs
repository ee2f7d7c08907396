//! The `transcript` layer.

pub(crate) static PACKAGE: crate::shell::native::Package = crate::shell::native::Package::EMPTY;
