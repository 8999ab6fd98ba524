//! A pool of text saves exactly as a `Pool<String>` does.

use core::fmt;
use core::hash::BuildHasher;

use serde::de::{self, DeserializeSeed, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::StrPool;
use crate::Error;

/// The sequence of its strings in id order.
impl<S> Serialize for StrPool<S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self)
    }
}

/// Every string gets the id it had. Equal strings are an error.
impl<'de, S: BuildHasher + Default> Deserialize<'de> for StrPool<S> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Loader(Self::default()))
    }
}

struct Loader<S>(StrPool<S>);

impl<'de, S: BuildHasher> Visitor<'de> for Loader<S> {
    type Value = StrPool<S>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence of distinct strings in id order")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut texts: A) -> Result<StrPool<S>, A::Error> {
        let intern = |text: &str| Ok(self.0.try_intern(text)?.to_id());
        let mut position = 0;
        while let Some(id) = texts.next_element_seed(Interning(intern))? {
            position += 1;
            if id.get() != position {
                return Err(de::Error::custom(format_args!(
                    "duplicate value: positions {id} and {position}, counted from 1, have the same key"
                )));
            }
        }
        Ok(self.0)
    }
}

/// Loads one string by lending it to a function that interns it, so that no `String` is made.
pub(crate) struct Interning<F>(pub(crate) F);

impl<'de, T, F: FnOnce(&str) -> Result<T, Error>> DeserializeSeed<'de> for Interning<F> {
    type Value = T;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<T, D::Error> {
        deserializer.deserialize_str(self)
    }
}

impl<T, F: FnOnce(&str) -> Result<T, Error>> Visitor<'_> for Interning<F> {
    type Value = T;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<T, E> {
        (self.0)(text).map_err(E::custom)
    }

    /// Some formats give strings as bytes, which a `String` loads from too.
    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<T, E> {
        match core::str::from_utf8(bytes) {
            Ok(text) => self.visit_str(text),
            Err(_) => Err(E::invalid_value(Unexpected::Bytes(bytes), &self)),
        }
    }
}
