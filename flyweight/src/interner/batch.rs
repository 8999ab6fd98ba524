//! Looking up many keys at once.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::{BuildHasher, Hash};
use core::iter::zip;

use super::{Factory, Pool, to_ref};
use crate::error::expect_room;
use crate::hasher::hash_of;
use crate::raw::{Prefetcher, in_waves};
use crate::traits::hash_key;
use crate::{Error, Flyweight, FromKey, Id, Ref};

/// # As a `Factory`, in batches
impl<V: Flyweight, S: BuildHasher> Factory<V, S> {
    /// What calling [`get`](Self::get) on each key in turn would give, with the same ids.
    ///
    /// It overlaps the lookups' waits for memory, so it is faster once the factory has outgrown
    /// the processor's cache. It allocates the vector it returns, and a small buffer.
    ///
    /// ```
    /// #[derive(flyweight::Flyweight, Debug)]
    /// struct Name(String);
    ///
    /// let names = NameFactory::new();
    /// let found = names.get_batch(["Ada", "Bo", "Ada"].map(NameKey));
    /// assert_eq!(found, [names.get("Ada"), names.get("Bo"), names.get("Ada")]);
    /// ```
    ///
    /// # Panics
    ///
    /// If a key is new and the [limit](Self::set_limit) is reached.
    #[track_caller]
    pub fn get_batch<'k>(&self, keys: impl IntoIterator<Item = V::Key<'k>>) -> Vec<Ref<'_, V>>
    where
        V: FromKey + 'k,
    {
        expect_room(self.try_get_batch(keys))
    }

    /// Like [`get_batch`](Self::get_batch), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] at the first key that is refused. The values created before it stay.
    pub fn try_get_batch<'k>(
        &self,
        keys: impl IntoIterator<Item = V::Key<'k>>,
    ) -> Result<Vec<Ref<'_, V>>, Error>
    where
        V: FromKey + 'k,
    {
        in_waves(keys, |keys, found| {
            let hashes = keys.iter().map(|&key| hash_key::<V>(&self.hasher, key));
            let wave = self.raw.fetch_wave(hashes, |(_, value)| {
                V::__hash(V::key_of(value), &mut Prefetcher);
            });
            for (&key, &(hash, likeliest)) in zip(keys, &wave) {
                found.push(match likeliest.map(to_ref) {
                    Some(value) if V::__matches(&value, key) => value,
                    _ => self.get_hashed::<_, Error>(hash, key, |key| Ok(V::__from_key(key)))?,
                });
            }
            Ok(())
        })
    }
}

/// # As a `Pool`, in batches
impl<V: Hash + Eq, S: BuildHasher> Pool<V, S> {
    /// The ids that calling [`intern`](Self::intern) on each value in turn would give.
    ///
    /// It is faster once the pool has outgrown the processor's cache, as
    /// [`get_batch`](Self::get_batch) is.
    ///
    /// ```
    /// let cities = flyweight::Pool::<String>::new();
    /// let column = cities.intern_batch("Oslo,Lima,Oslo".split(','));
    /// assert!(column.iter().map(|id| id.get()).eq([1, 2, 1]));
    /// ```
    ///
    /// # Panics
    ///
    /// If a value is new and the [limit](Self::set_limit) is reached.
    #[track_caller]
    pub fn intern_batch<'q, Q>(&self, values: impl IntoIterator<Item = &'q Q>) -> Vec<Id<V>>
    where
        V: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned: Into<V>> + ?Sized + 'q,
    {
        expect_room(self.try_intern_batch(values))
    }

    /// Like [`intern_batch`](Self::intern_batch), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] at the first value that is refused. Those created before it stay.
    pub fn try_intern_batch<'q, Q>(
        &self,
        values: impl IntoIterator<Item = &'q Q>,
    ) -> Result<Vec<Id<V>>, Error>
    where
        V: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned: Into<V>> + ?Sized + 'q,
    {
        in_waves(values, |values, ids| {
            let hashes = values.iter().map(|&value| hash_of(&self.hasher, value));
            let follow = |(_, stored): &(_, V)| stored.hash(&mut Prefetcher);
            let wave = self.raw.fetch_wave(hashes, follow);
            for (&value, &(hash, likeliest)) in zip(values, &wave) {
                let found = match likeliest.map(to_ref) {
                    Some(stored) if V::borrow(&stored) == value => stored,
                    _ => self.intern_hashed::<_, Error>(hash, value)?,
                };
                ids.push(found.to_id());
            }
            Ok(())
        })
    }
}
