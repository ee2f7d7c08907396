//! Tests: grading.
