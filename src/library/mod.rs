//! The `library` layer.
