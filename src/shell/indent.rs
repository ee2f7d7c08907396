//! indent.
