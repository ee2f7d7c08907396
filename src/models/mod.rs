//! The `models` layer.
