//! Many games, counted by outcome.
