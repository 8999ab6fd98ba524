//! Process-wide symbols under serde.

use serde::{Deserializer, Serializer};

use super::process_wide::ProcessWide;
use crate::saving::once;

/// A human-readable format gets the text even while `SaveOnce` is saving, since it is read as text.
pub fn save_symbol<W: ProcessWide, S: Serializer>(
    symbol: W,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    if serializer.is_human_readable() {
        return serializer.serialize_str(symbol.as_str());
    }
    let identity = || once::Identity::Numbered(core::any::TypeId::of::<W>(), symbol.number().get());
    once::save(identity, symbol.as_str(), serializer)
}

pub fn load_symbol<'de, W: ProcessWide + PartialEq, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<W, D::Error> {
    once::load_symbol(W::try_new, deserializer)
}
