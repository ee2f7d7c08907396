//! Tests: mots.
