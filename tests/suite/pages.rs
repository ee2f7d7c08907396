//! Tests: pages.
