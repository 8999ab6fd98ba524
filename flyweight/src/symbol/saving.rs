//! Symbols and their pools under serde.

use core::hash::BuildHasher;
use core::marker::PhantomData;

use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[cfg(feature = "std")]
use super::process_wide::ProcessWide;
use super::{ScopedSymbol, SymbolPool, missing_preset};
use crate::StrPool;
#[cfg(feature = "std")]
use crate::saving::once;

/// A human-readable format gets the text even while `SaveOnce` is saving, since it is read as text.
#[cfg(feature = "std")]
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

#[cfg(feature = "std")]
pub fn load_symbol<'de, W: ProcessWide + PartialEq, D: Deserializer<'de>>(
    deserializer: D,
) -> Result<W, D::Error> {
    once::load_symbol(W::try_new, deserializer)
}

/// The sequence of its strings in order, presets first.
impl<N, S> Serialize for SymbolPool<N, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        self.strings.serialize(serializer)
    }
}

/// Every string gets the number it had. It is an error if they do not begin with the presets.
impl<'de, N: ScopedSymbol, S: BuildHasher + Default> Deserialize<'de> for SymbolPool<N, S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let strings = StrPool::deserialize(deserializer)?;
        if let Some((number, preset)) = missing_preset(N::PRESETS, strings.iter()) {
            return Err(Error::custom(format_args!(
                "a pool of `{}` must begin with its presets, but string {number} is not {preset:?}",
                core::any::type_name::<N>()
            )));
        }
        let symbols = PhantomData;
        Ok(Self { strings, symbols })
    }
}
