use alloc::vec::Vec;
use core::cell::RefCell;
use core::fmt;
use core::hash::{BuildHasher, Hash};

use serde::de::{self, DeserializeSeed, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::seeds::{SliceSeed, TextSeed, ValueSeed};
use crate::raw::RecordPages;
use crate::table::{KeyLocation, missing_preset};
use crate::{
    Factory, Flyweight, Form, Handle, Id, Interner, Pool, Slice, SlicePool, Slices, StrPool, Table,
};

/// The sequence of its values in id order.
impl<V: Serialize, S> Serialize for Pool<V, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self)
    }
}

/// The sequence of its values in id order.
impl<V: Serialize, S> Serialize for Factory<V, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self)
    }
}

/// The sequence of its `(key, value)` pairs in id order.
impl<K: Hash + Eq + Serialize, V: Serialize, S> Serialize for Interner<K, V, S> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self.entries())
    }
}

/// The sequence of its values in id order, exactly as a `Pool<String>` or a `Pool<Vec<T>>`.
impl<T: Slice + Serialize + ?Sized, S, H: Handle<Value = T>> Serialize for Table<Slices, T, S, H> {
    fn serialize<W: Serializer>(&self, serializer: W) -> Result<W::Ok, W::Error> {
        serializer.collect_seq(self.values())
    }
}

/// Every value gets the id it had. Equal values are an error.
impl<'de, V, S> Deserialize<'de> for Pool<V, S>
where
    V: Hash + Eq + Deserialize<'de>,
    S: BuildHasher + Default,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load_records(deserializer)
    }
}

/// Every value gets the id it had. Equal keys are an error.
impl<'de, V, S> Deserialize<'de> for Factory<V, S>
where
    V: Flyweight + Deserialize<'de>,
    S: BuildHasher + Default,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load_records(deserializer)
    }
}

/// Every value gets the id it had. Equal keys are an error.
impl<'de, K, V, S> Deserialize<'de> for Interner<K, V, S>
where
    K: Hash + Eq + Deserialize<'de>,
    V: Deserialize<'de>,
    S: BuildHasher + Default,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        load_records(deserializer)
    }
}

fn load_records<'de, W, K, V, S, D>(deserializer: D) -> Result<Table<W, V, S>, D::Error>
where
    W: Form<V, __Readable = RecordPages<K, V>>,
    K: KeyLocation<V, Item: Deserialize<'de>>,
    S: BuildHasher + Default,
    D: Deserializer<'de>,
{
    let pool = Table::<W, V, S>::default();
    let add = |item| {
        let (number, _) = K::add(K::entry(item), &pool.raw, &pool.hasher)?;
        Ok(Id::<V>::from_raw(number))
    };
    deserializer.deserialize_seq(Loader(|| ValueSeed::new(add)))?;
    Ok(pool)
}

/// Every string gets the id it had. Equal strings are an error, and so is a missing preset.
impl<'de, S, H> Deserialize<'de> for Table<Slices, str, S, H>
where
    S: BuildHasher + Default,
    H: Handle<Value = str>,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let pool = StrPool::<S>::default();
        let add = |text: &str| Ok(pool.try_intern(text)?.to_id());
        deserializer.deserialize_seq(Loader(|| TextSeed(add)))?;
        if let Some((number, preset)) = missing_preset(H::__PRESETS, pool.values()) {
            return Err(de::Error::custom(format_args!(
                "a pool of `{}` must begin with its presets, but string {number} is not {preset:?}",
                core::any::type_name::<H>()
            )));
        }
        Ok(Self::from_parts(pool.raw, pool.hasher))
    }
}

/// Every slice gets the id it had. Equal slices are an error.
impl<'de, T, S> Deserialize<'de> for SlicePool<[T], S>
where
    T: Copy + Hash + Eq + Deserialize<'de>,
    S: BuildHasher + Default,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let pool = Self::default();
        let buffer = &RefCell::new(Vec::new());
        let intern = |slice: &[T]| Ok(pool.try_intern(slice)?.to_id());
        deserializer.deserialize_seq(Loader(|| SliceSeed { buffer, intern }))?;
        Ok(pool)
    }
}

/// Fills an empty table from a sequence. Its function makes the seed that reads one value, adds it
/// to the table and gives its id.
struct Loader<F>(F);

impl<'de, V: ?Sized, Seed, F> Visitor<'de> for Loader<F>
where
    Seed: DeserializeSeed<'de, Value = Id<V>>,
    F: Fn() -> Seed,
{
    type Value = ();

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a sequence of distinct values in id order")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut values: A) -> Result<(), A::Error> {
        // The claimed length is untrusted, so nothing is reserved for it.
        let mut position = 0;
        while let Some(id) = values.next_element_seed(self.0())? {
            position += 1;
            if id.get() != position {
                return Err(de::Error::custom(format_args!(
                    "duplicate value: positions {id} and {position}, counted from 1, have the same key"
                )));
            }
        }
        Ok(())
    }
}
