//! Le Mot le Plus Long.
