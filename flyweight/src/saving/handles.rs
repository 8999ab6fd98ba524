use serde::de::{Error, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::{Id, Ref};

/// As its number, a `u32`.
impl<T: ?Sized> Serialize for Id<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_u32(self.get())
    }
}

/// Refuses 0. Whether a factory knows the id is for `resolve` to say.
impl<'de, T: ?Sized> Deserialize<'de> for Id<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let zero = || Error::invalid_value(Unexpected::Unsigned(0), &"an id, which counts from 1");
        Self::new(u32::deserialize(deserializer)?).ok_or_else(zero)
    }
}

/// Exactly as `T`.
impl<T: Serialize + ?Sized> Serialize for Ref<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        T::serialize(self, serializer)
    }
}
