//! The handles that `SaveOnce` writes once.

use core::any::TypeId;

use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::once::{Identity, checked, load, note_cause, save};
use super::seeds::ValueSeed;
use crate::{Global, GlobalCounted, Interned, Shared};

/// Exactly as `T`, except when [`SaveOnce`](crate::SaveOnce) saves it.
impl<T: Global + Serialize> Serialize for Interned<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let identity = || Identity::Numbered(TypeId::of::<Self>(), self.to_id().get());
        save(identity, &**self, serializer)
    }
}

/// Exactly as `T`, except when [`SaveOnce`](crate::SaveOnce) saves it.
impl<T: Serialize + 'static> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let identity = || Identity::Counted(Self::erased(self));
        save(identity, &**self, serializer)
    }
}

/// Reads a `T` and interns it in the global factory. At that factory's limit it is an error.
impl<'de, T: Global + Deserialize<'de>> Deserialize<'de> for Interned<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let intern = |value| {
            T::__factory()
                .try_intern_owned(checked(value))
                .inspect_err(note_cause)
        };
        load(ValueSeed::new(intern), deserializer)
    }
}

/// Reads a `T` and interns it in the global factory. At that factory's limit it is an error.
impl<'de, T: GlobalCounted + Deserialize<'de>> Deserialize<'de> for Shared<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let intern = |value| {
            T::__factory()
                .try_intern_owned(checked(value))
                .inspect_err(note_cause)
        };
        load(ValueSeed::new(intern), deserializer)
    }
}
