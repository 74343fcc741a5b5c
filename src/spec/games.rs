//! Hands each kind to its game.

use super::Reader;
use crate::games::Kind;
use crate::lanes::Rules;

/// Reads a cell's own keys. Gives nothing only after reporting an error.
pub fn read(kind: Kind, top: &Reader) -> Option<Box<dyn Rules>> {
    match kind {
        Kind::Pool | Kind::Contest | Kind::Attack | Kind::Encounter => super::pool::read(kind, top),
        Kind::Check | Kind::Threat | Kind::Mission => super::threat::read(kind, top),
    }
}

/// A commented spec to start from.
pub fn starter(kind: Kind) -> &'static str {
    match kind {
        Kind::Pool | Kind::Contest | Kind::Attack | Kind::Encounter => super::pool::starter(kind),
        Kind::Check | Kind::Threat | Kind::Mission => super::threat::starter(kind),
    }
}

/// Everything that is built in, with its sources.
pub fn presets() -> String {
    format!("{}\n{}", super::pool::presets(), super::threat::presets())
}
