//! Tests: prompt.
