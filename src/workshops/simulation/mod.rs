//! The `simulation` workshop.

use super::Workshop;
use crate::runtime::Package;

pub(super) static WORKSHOP: Workshop =
    Workshop { name: "simulation", package: &PACKAGE, picture: |_, _| Ok(None), game: None };

static PACKAGE: Package = Package::EMPTY;
