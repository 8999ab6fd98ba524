//! serde support. The formats are frozen; `docs/saving.md` describes them.

mod collections;
mod handles;
mod id_map;
#[cfg(feature = "std")]
pub(crate) mod once;
mod seeds;
#[cfg(feature = "std")]
mod sharing;

use serde::de::{Error, SeqAccess};
use serde::{Deserialize, Deserializer};

/// Fails if a sequence goes on. Some formats would otherwise take the rest for what follows it.
fn expect_end<'de, A: SeqAccess<'de>>(mut items: A) -> Result<(), A::Error> {
    enum Surplus {}

    impl<'de> Deserialize<'de> for Surplus {
        fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
            Err(Error::custom("an entry holds more than one value"))
        }
    }

    items.next_element::<Surplus>().map(drop)
}
