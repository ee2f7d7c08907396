//! The `workshops` layer.
