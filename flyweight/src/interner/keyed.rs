//! The form whose key is stored beside the value.

use alloc::borrow::ToOwned;
use core::borrow::Borrow;
use core::hash::{BuildHasher, Hash};

use super::{Interner, IntoIter, KeyLocation};
use crate::error::expect_room;
use crate::hasher::hash_of;
use crate::{Error, Id, Ref};

/// # With the key beside the value
impl<K: Hash + Eq, V, S: BuildHasher> Interner<K, V, S> {
    /// The value for `key`, if there is one. Never creates.
    #[inline(always)]
    pub fn find<Q>(&self, key: &Q) -> Option<Ref<'_, V>>
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ?Sized,
    {
        let hash = hash_of(&self.hasher, key);
        self.raw.find(hash, key, has_key).map(Self::to_ref)
    }

    /// The id of the value for `key`, if there is one.
    #[inline]
    pub fn id_of<Q>(&self, key: &Q) -> Option<Id<V>>
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ?Sized,
    {
        self.find(key).map(Ref::to_id)
    }

    /// The value for `key`. Only if there is none is `build` called and the key copied.
    ///
    /// # Panics
    ///
    /// If the key is new and the [limit](Self::set_limit) is reached.
    #[inline(always)]
    #[track_caller]
    pub fn get_or_insert_with<Q>(&self, key: &Q, build: impl FnOnce(&Q) -> V) -> Ref<'_, V>
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned: Into<K>> + ?Sized,
    {
        expect_room(self.try_get_or_insert_with(key, |key| Ok(build(key))))
    }

    /// Like [`get_or_insert_with`](Self::get_or_insert_with), with a `build` that may fail.
    ///
    /// # Errors
    ///
    /// [`Error::Build`] if `build` fails, and [`Error::Full`] at the limit.
    #[inline(always)]
    pub fn try_get_or_insert_with<Q, E>(
        &self,
        key: &Q,
        build: impl FnOnce(&Q) -> Result<V, E>,
    ) -> Result<Ref<'_, V>, Error<E>>
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned: Into<K>> + ?Sized,
    {
        let hash = hash_of(&self.hasher, key);
        let build = |key: &Q| {
            let value = build(key)?;
            Ok(K::newcomer(key.to_owned().into(), value))
        };
        self.raw
            .find_or_add(hash, key, has_key, build)
            .map(Self::to_ref)
    }

    /// Like [`get_or_insert_with`](Self::get_or_insert_with) for a key you own, which therefore
    /// needs no `Clone`.
    ///
    /// # Panics
    ///
    /// If the key is new and the [limit](Self::set_limit) is reached.
    #[track_caller]
    pub fn get_or_insert_owned(&self, key: K, build: impl FnOnce(&K) -> V) -> Ref<'_, V> {
        expect_room(self.try_get_or_insert_owned(key, |key| Ok(build(key))))
    }

    /// Like [`get_or_insert_owned`](Self::get_or_insert_owned), with a `build` that may fail.
    ///
    /// # Errors
    ///
    /// [`Error::Build`] if `build` fails, and [`Error::Full`] at the limit.
    pub fn try_get_or_insert_owned<E>(
        &self,
        key: K,
        build: impl FnOnce(&K) -> Result<V, E>,
    ) -> Result<Ref<'_, V>, Error<E>> {
        let hash = hash_of(&self.hasher, &key);
        let matches = |(stored, _): &(K, V), key: &K| stored == key;
        let build = |key| {
            let value = build(&key)?;
            Ok(K::newcomer(key, value))
        };
        self.raw
            .find_or_add(hash, key, matches, build)
            .map(Self::to_ref)
    }
}

impl<K: Hash + Eq, V, S> Interner<K, V, S> {
    /// The key of the value with this id, or `None` if there are fewer values.
    pub fn key(&self, id: Id<V>) -> Option<&K> {
        self.raw.get(id.raw()).map(|(key, _)| key)
    }

    /// The keys and values that exist now, in creation order.
    pub fn entries(&self) -> impl DoubleEndedIterator<Item = (&K, Ref<'_, V>)> + ExactSizeIterator {
        let keys = self.raw.entries().map(|(key, _)| key);
        // The values second, so that they are at least as many.
        keys.zip(self.iter())
    }
}

#[inline(always)]
fn has_key<K: Borrow<Q>, V, Q: Eq + ?Sized>((stored, _): &(K, V), key: &&Q) -> bool {
    stored.borrow() == *key
}

impl<K: Hash + Eq, V, S> IntoIterator for Interner<K, V, S> {
    type Item = (K, V);
    type IntoIter = IntoIter<K, V, (K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        IntoIter::new(self, |pair| pair)
    }
}
