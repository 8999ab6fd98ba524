//! The handles that `SaveOnce` writes once.

use alloc::boxed::Box;
use core::any::TypeId;
use core::hash::{BuildHasher, Hash};

use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::once::{Identity, checked, checked_box, load, note_cause, save};
use super::seeds::{TextSeed, ValueSeed};
use crate::{
    Countable, CountedFactory, CountedPool, Flyweight, Global, GlobalCounted, Interned, Shared,
};

/// Exactly as `T`, except when [`SaveOnce`](crate::SaveOnce) saves it.
impl<T: Global + Serialize> Serialize for Interned<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let identity = || Identity::Numbered(TypeId::of::<Self>(), self.to_id().get());
        save(identity, &**self, serializer)
    }
}

/// Exactly as `T`, except when [`SaveOnce`](crate::SaveOnce) saves it.
impl<T: Countable + Serialize + ?Sized + 'static> Serialize for Shared<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let address = Self::address(self) as u64;
        let hold = || Box::new(Self::downgrade(self)) as _;
        let identity = || Identity::Counted(TypeId::of::<Self>(), address, &hold);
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
        T::__factory().deserialize(deserializer)
    }
}

/// Loads a [`Shared`] of this factory, also inside [`SaveOnce`](crate::SaveOnce). At the limit a new
/// value is an error.
impl<'de, T, S> DeserializeSeed<'de> for &CountedFactory<T, S>
where
    T: Flyweight + Deserialize<'de> + 'static,
    S: BuildHasher,
{
    type Value = Shared<T>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Shared<T>, D::Error> {
        let intern = |value| {
            self.try_intern_owned(checked(value))
                .inspect_err(note_cause)
        };
        load(ValueSeed::new(intern), deserializer)
    }
}

/// Loads a [`Shared`] of this pool, also inside [`SaveOnce`](crate::SaveOnce). At the limit a new
/// value is an error.
impl<'de, V, S> DeserializeSeed<'de> for &CountedPool<V, S>
where
    V: Hash + Eq + Deserialize<'de> + 'static,
    S: BuildHasher,
{
    type Value = Shared<V>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Shared<V>, D::Error> {
        let intern = |value| {
            self.try_intern_owned(checked(value))
                .inspect_err(note_cause)
        };
        load(ValueSeed::new(intern), deserializer)
    }
}

/// Loads a [`Shared`] slice of this pool, also inside [`SaveOnce`](crate::SaveOnce). At a limit a
/// new slice is an error.
impl<'de, E, S> DeserializeSeed<'de> for &CountedPool<[E], S>
where
    E: Clone + Hash + Eq + Deserialize<'de> + 'static,
    S: BuildHasher,
{
    type Value = Shared<[E]>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Shared<[E]>, D::Error> {
        let intern = |list: Box<[E]>| self.try_intern(&checked_box(list)).inspect_err(note_cause);
        load(ValueSeed::new(intern), deserializer)
    }
}

/// Loads a [`Shared`] string of this pool, also inside [`SaveOnce`](crate::SaveOnce). At a limit new
/// text is an error.
impl<'de, S: BuildHasher> DeserializeSeed<'de> for &CountedPool<str, S> {
    type Value = Shared<str>;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Shared<str>, D::Error> {
        let intern = |text: &str| self.try_intern(text).inspect_err(note_cause);
        load(TextSeed(intern), deserializer)
    }
}
