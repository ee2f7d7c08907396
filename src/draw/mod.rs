//! The `draw` layer.
