//! Hashing, comparing and adding a finished entry, wherever its key is.

use core::hash::{BuildHasher, Hash};

use super::{Fields, Whole};
use crate::hasher::hash_of;
use crate::raw::{Built, Core, Found, Newcomer, RecordPages};
use crate::traits::{hash_key, same_key};
use crate::{Error, Flyweight};

/// The `K` of an entry `(K, V)`, which says where its key is.
pub trait KeyLocation<V>: Sized {
    /// What is saved and collected for an entry: the value, or a pair if the key is stored beside it.
    type Item;

    fn entry(item: Self::Item) -> (Self, V);
    fn hash(entry: &(Self, V), hasher: &impl BuildHasher) -> u32;
    fn is_same(stored: &(Self, V), new: &(Self, V)) -> bool;

    #[inline(always)]
    fn newcomer(self, value: V) -> impl Newcomer<RecordPages<Self, V>> {
        Built((self, value), Self::is_same)
    }

    /// Stores `entry` if its key is new, and drops it otherwise.
    #[inline]
    fn add<'c>(
        entry: (Self, V),
        core: &'c Core<RecordPages<Self, V>>,
        hasher: &impl BuildHasher,
    ) -> Result<Found<'c, (Self, V)>, Error> {
        let hash = Self::hash(&entry, hasher);
        let build = |(key, value): (Self, V)| Ok(key.newcomer(value));
        core.find_or_add(hash, entry, Self::is_same, build)
    }
}

impl<K: Hash + Eq, V> KeyLocation<V> for K {
    type Item = (K, V);

    fn entry(pair: (K, V)) -> (K, V) {
        pair
    }

    fn hash((key, _): &(Self, V), hasher: &impl BuildHasher) -> u32 {
        hash_of(hasher, key)
    }

    fn is_same(stored: &(Self, V), new: &(Self, V)) -> bool {
        stored.0 == new.0
    }
}

impl<V: Hash + Eq> KeyLocation<V> for Whole {
    type Item = V;

    fn entry(value: V) -> (Self, V) {
        (Self, value)
    }

    fn hash((_, value): &(Self, V), hasher: &impl BuildHasher) -> u32 {
        hash_of(hasher, value)
    }

    fn is_same(stored: &(Self, V), new: &(Self, V)) -> bool {
        stored.1 == new.1
    }
}

impl<V: Flyweight> KeyLocation<V> for Fields {
    type Item = V;

    fn entry(value: V) -> (Self, V) {
        (Self, value)
    }

    fn hash((_, value): &(Self, V), hasher: &impl BuildHasher) -> u32 {
        hash_key::<V>(hasher, V::key_of(value))
    }

    fn is_same(stored: &(Self, V), new: &(Self, V)) -> bool {
        same_key(&stored.1, &new.1)
    }
}
