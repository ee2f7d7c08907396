//! Tests: handouts.
