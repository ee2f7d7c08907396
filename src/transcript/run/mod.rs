//! The Run stage: code runs in a sandbox, and gives an outcome with the facts that it depended on.

mod files;
mod runner;
mod sandbox;

pub(super) use files::Below;
pub(crate) use files::Files;
pub(crate) use runner::{Limit, Run, Runner, World};
pub(super) use sandbox::{MAX_OUTPUT_BYTES, Requests, Sandbox};
