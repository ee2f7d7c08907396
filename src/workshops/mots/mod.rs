//! The `mots` workshop.

use super::Workshop;
use crate::runtime::Package;

pub(super) static WORKSHOP: Workshop =
    Workshop { name: "mots", package: &PACKAGE, picture: |_, _| Ok(None), game: None };

static PACKAGE: Package = Package::EMPTY;
