//! Reading one value and interning it in the same step.

use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;
use core::marker::PhantomData;

use serde::de::{self, DeserializeSeed, SeqAccess, Unexpected, Visitor};
use serde::{Deserialize, Deserializer};

use crate::Error;

/// Reads a `T`, and gives it to a function that interns it.
pub(super) struct ValueSeed<T, F> {
    intern: F,
    value: PhantomData<fn(T)>,
}

impl<T, Handle, F: FnOnce(T) -> Result<Handle, Error>> ValueSeed<T, F> {
    pub(super) fn new(intern: F) -> Self {
        let value = PhantomData;
        Self { intern, value }
    }
}

impl<'de, T, Handle, F> DeserializeSeed<'de> for ValueSeed<T, F>
where
    T: Deserialize<'de>,
    F: FnOnce(T) -> Result<Handle, Error>,
{
    type Value = Handle;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Handle, D::Error> {
        (self.intern)(T::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

/// Reads a string, and lends it to a function that interns it.
pub(super) struct TextSeed<F>(pub(super) F);

impl<'de, Handle, F: FnOnce(&str) -> Result<Handle, Error>> DeserializeSeed<'de> for TextSeed<F> {
    type Value = Handle;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Handle, D::Error> {
        // Asked for a `str`, ciborium refuses what does not fit its buffer. Asked for a `String`, a
        // format that can lend the text still does.
        deserializer.deserialize_string(self)
    }
}

impl<Handle, F: FnOnce(&str) -> Result<Handle, Error>> Visitor<'_> for TextSeed<F> {
    type Value = Handle;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a string")
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<Handle, E> {
        (self.0)(text).map_err(E::custom)
    }

    /// Some formats give strings as bytes, which a `String` loads from too.
    fn visit_bytes<E: de::Error>(self, bytes: &[u8]) -> Result<Handle, E> {
        match core::str::from_utf8(bytes) {
            Ok(text) => self.visit_str(text),
            Err(_) => Err(E::invalid_value(Unexpected::Bytes(bytes), &self)),
        }
    }
}

/// Reads a sequence into a buffer that is used again, and lends it to a function that interns it.
pub(super) struct SliceSeed<'b, T, F> {
    pub(super) buffer: &'b RefCell<Vec<T>>,
    pub(super) intern: F,
}

impl<'de, T, Handle, F> DeserializeSeed<'de> for SliceSeed<'_, T, F>
where
    T: Deserialize<'de>,
    F: FnOnce(&[T]) -> Result<Handle, Error>,
{
    type Value = Handle;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Handle, D::Error> {
        deserializer.deserialize_seq(self)
    }
}

impl<'de, T, Handle, F> Visitor<'de> for SliceSeed<'_, T, F>
where
    T: Deserialize<'de>,
    F: FnOnce(&[T]) -> Result<Handle, Error>,
{
    type Value = Handle;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut elements: A) -> Result<Handle, A::Error> {
        let mut buffer = self.buffer.borrow_mut();
        buffer.clear();
        // The claimed length is untrusted, so nothing is reserved for it.
        while let Some(element) = elements.next_element()? {
            buffer.push(element);
        }
        (self.intern)(&buffer).map_err(de::Error::custom)
    }
}
