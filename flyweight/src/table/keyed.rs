//! The form whose key is stored beside the value.

use alloc::borrow::ToOwned;
use core::borrow::Borrow;
use core::hash::{BuildHasher, Hash};
use core::marker::PhantomData;

use super::{IntoIter, KeyLocation, Layout, Table};
use crate::error::expect_room;
use crate::hasher::hash_of;
use crate::raw::{Newcomer, RecordPages};
use crate::{DefaultHashBuilder, Error, Id, Ref};

/// Keeps one value for each distinct key, and numbers the values from 1 in creation order.
///
/// The key is stored beside the value, which you build only when the key is new.
///
/// ```
/// use flyweight::Interner;
///
/// let lengths: Interner<String, usize> = Interner::new();
/// let moss = lengths.get_or_insert_with("moss", |word| word.len());
/// let again = lengths.get_or_insert_with("moss", |_| unreachable!());
/// assert_eq!(moss, again);
/// assert_eq!(lengths[moss.to_id()], 4);
/// ```
///
/// It interns through `&self`, from any number of threads, and finds a value without a lock. Your
/// closure runs under no lock, so it may use the interner, block or panic. Threads that race for a new
/// key may each build a value, and all get the one that is kept. [`Table`] has the costs and the full promises.
///
/// Below, `H::Ref` is a [`Ref<V>`] and `H::Id` an [`Id<V>`].
pub type Interner<K, V, S = DefaultHashBuilder> = Table<Keyed<K>, V, S>;

/// The [`Form`](crate::Form) of an [`Interner`], whose key is stored beside the value.
///
/// ```
/// use flyweight::{Interner, Iter, Keyed};
///
/// let ages = Interner::<String, u8>::new();
/// let values: Iter<'_, Keyed<String>, u8> = ages.iter();
/// ```
#[derive(Debug)]
// `?Sized`, so that `Layout` reports such a key.
pub struct Keyed<K: ?Sized>(PhantomData<K>);

#[diagnostic::do_not_recommend]
impl<K, V> Layout<V> for Keyed<K> {
    type __Pages = RecordPages<K, V>;
}

/// # Lookups in an `Interner`
impl<K: Hash + Eq, V, S: BuildHasher> Interner<K, V, S> {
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
        let build = |key| copy_and_build(key, build);
        self.raw
            .find_or_add(hash, key, has_key, build)
            .map(Self::to_ref)
    }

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

    /// Like [`get_or_insert_with`](Self::get_or_insert_with), and says whether the key was new. Of the threads that race for a new key,
    /// exactly one gets `true`. Others may have called their `build` too.
    ///
    /// # Panics
    ///
    /// If the key is new and the [limit](Self::set_limit) is reached.
    #[inline]
    #[track_caller]
    pub fn insert_full<Q>(&self, key: &Q, build: impl FnOnce(&Q) -> V) -> (Ref<'_, V>, bool)
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned: Into<K>> + ?Sized,
    {
        expect_room(self.try_insert_full(key, |key| Ok(build(key))))
    }

    /// Like `insert_full`, with a `build` that may fail.
    ///
    /// # Errors
    ///
    /// [`Error::Build`] if `build` fails, and [`Error::Full`] at the limit.
    #[inline]
    pub fn try_insert_full<Q, E>(
        &self,
        key: &Q,
        build: impl FnOnce(&Q) -> Result<V, E>,
    ) -> Result<(Ref<'_, V>, bool), Error<E>>
    where
        K: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned: Into<K>> + ?Sized,
    {
        let hash = hash_of(&self.hasher, key);
        let build = |key| copy_and_build(key, build);
        let inserted = self.raw.insert(hash, key, has_key, build);
        inserted.map(Self::to_full)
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

/// The value comes first, so that a `build` that fails copies no key.
#[inline]
fn copy_and_build<K: Hash + Eq, V, Q: ToOwned<Owned: Into<K>> + ?Sized, E>(
    key: &Q,
    build: impl FnOnce(&Q) -> Result<V, E>,
) -> Result<impl Newcomer<RecordPages<K, V>>, E> {
    let value = build(key)?;
    Ok(K::newcomer(key.to_owned().into(), value))
}

#[inline(always)]
fn has_key<K: Borrow<Q>, V, Q: Eq + ?Sized>((stored, _): &(K, V), key: &&Q) -> bool {
    stored.borrow() == *key
}

impl<K: Hash + Eq, V, S> IntoIterator for Interner<K, V, S> {
    type Item = (K, V);
    type IntoIter = IntoIter<K, V, (K, V)>;

    fn into_iter(self) -> Self::IntoIter {
        IntoIter::new(self.raw, |pair| pair)
    }
}
