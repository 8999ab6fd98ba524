//! The form whose value is its own key.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::{BuildHasher, Hash};

use super::{IntoIter, KeyLocation, Layout, Table};
use crate::error::expect_room;
use crate::hasher::hash_of;
use crate::raw::{Prefetcher, RecordPages, in_waves};
use crate::{DefaultHashBuilder, Error, Id, Ref};

/// Keeps one copy of each distinct value of any `Hash + Eq` type, and numbers them from 1 in creation order.
///
/// Of values that `Eq` calls equal, the first is kept. So a `Pool<PathBuf>` takes `/a/` and `/a` for
/// one path; a `Pool<OsString>` keeps them apart.
///
/// ```
/// use flyweight::Pool;
///
/// let words: Pool<String> = Pool::new();
/// assert_eq!(words.intern("moss"), words.intern_owned(String::from("moss")));
/// assert_eq!(words.find("fern"), None);
/// ```
///
/// For text, a [`StrPool`](crate::StrPool) is faster and smaller. See [`Table`] for its costs, and what it promises to threads.
/// Below, `H::Ref` is a [`Ref<V>`] and `H::Id` an [`Id<V>`].
pub type Pool<V, S = DefaultHashBuilder> = Table<Whole, V, S>;

/// The [`Form`](crate::Form) of a [`Pool`], whose key is the whole value.
///
/// ```
/// use flyweight::{Iter, Pool, Whole};
///
/// let words = Pool::<String>::new();
/// let values: Iter<'_, Whole, String> = words.iter();
/// ```
// It must never be `Hash`: it stands where an `Interner` has its key.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Whole;

#[diagnostic::do_not_recommend]
impl<V> Layout<V> for Whole {
    type __Pages = RecordPages<Self, V>;
}

/// # Lookups in a `Pool`
impl<V: Hash + Eq, S: BuildHasher> Pool<V, S> {
    /// The stored value equal to `value`, which is copied only if it is new.
    ///
    /// # Panics
    ///
    /// If the value is new and the [limit](Self::set_limit) is reached.
    #[inline(always)]
    #[track_caller]
    pub fn intern<Q>(&self, value: &Q) -> Ref<'_, V>
    where
        V: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned: Into<V>> + ?Sized,
    {
        expect_room(self.try_intern(value))
    }

    /// Like `intern`, without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the value is new and the limit is reached.
    #[inline(always)]
    pub fn try_intern<Q>(&self, value: &Q) -> Result<Ref<'_, V>, Error>
    where
        V: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned: Into<V>> + ?Sized,
    {
        let hash = hash_of(&self.hasher, value);
        let build = |value: &Q| Ok(Whole.newcomer(value.to_owned().into()));
        let found = self.raw.find_or_add(hash, value, equals, build);
        found.map(Self::to_ref)
    }

    /// The stored value equal to `value`, if there is one. Never creates.
    #[inline(always)]
    pub fn find<Q>(&self, value: &Q) -> Option<Ref<'_, V>>
    where
        V: Borrow<Q>,
        Q: Hash + Eq + ?Sized,
    {
        let hash = hash_of(&self.hasher, value);
        self.raw.find(hash, value, equals).map(Self::to_ref)
    }

    /// The id of the stored value equal to `value`, if there is one.
    #[inline]
    pub fn id_of<Q>(&self, value: &Q) -> Option<Id<V>>
    where
        V: Borrow<Q>,
        Q: Hash + Eq + ?Sized,
    {
        self.find(value).map(Ref::to_id)
    }

    /// Like `intern`, and says whether the value was new. Of the threads that race for a new value,
    /// exactly one gets `true`.
    ///
    /// ```
    /// // A search that visits each state once.
    /// let seen = flyweight::Pool::<u32>::new();
    /// let mut pending = vec![1];
    /// while let Some(state) = pending.pop() {
    ///     let (_, is_new) = seen.insert_full(&state);
    ///     if is_new {
    ///         pending.extend([state * 2 % 7, state * 3 % 7]);
    ///     }
    /// }
    /// assert_eq!(seen.len(), 6);
    /// ```
    ///
    /// # Panics
    ///
    /// If the value is new and the [limit](Self::set_limit) is reached.
    #[inline]
    #[track_caller]
    pub fn insert_full<Q>(&self, value: &Q) -> (Ref<'_, V>, bool)
    where
        V: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned: Into<V>> + ?Sized,
    {
        expect_room(self.try_insert_full(value))
    }

    /// Like `insert_full`, without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the value is new and the limit is reached.
    #[inline]
    pub fn try_insert_full<Q>(&self, value: &Q) -> Result<(Ref<'_, V>, bool), Error>
    where
        V: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned: Into<V>> + ?Sized,
    {
        let hash = hash_of(&self.hasher, value);
        let build = |value: &Q| Ok(Whole.newcomer(value.to_owned().into()));
        let inserted = self.raw.insert(hash, value, equals, build);
        inserted.map(Self::to_full)
    }

    /// The ids that calling `intern` on each value in turn would give. It works
    /// as [`get_batch`](Self::get_batch) does, and is faster in a large pool.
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

    /// Like `intern_batch`, without the panic.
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
            let hashed = values
                .iter()
                .map(|&value| (hash_of(&self.hasher, value), value));
            let follow = |(_, stored): &(_, V)| stored.hash(&mut Prefetcher);
            let build = |value: &Q| Whole.newcomer(value.to_owned().into());
            let answer = |found| ids.push(Self::to_id(found));
            self.raw.add_wave(hashed, follow, equals, build, answer)
        })
    }

    /// Stores `value` if it is new and drops it otherwise, and returns the stored one.
    /// The value is stored as it is, with any spare capacity it has.
    ///
    /// # Panics
    ///
    /// If the value is new and the [limit](Self::set_limit) is reached.
    #[track_caller]
    pub fn intern_owned(&self, value: V) -> Ref<'_, V> {
        expect_room(self.try_intern_owned(value))
    }

    /// Like `intern_owned`, without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the value is new and the limit is reached.
    pub fn try_intern_owned(&self, value: V) -> Result<Ref<'_, V>, Error> {
        Whole::add((Whole, value), &self.raw, &self.hasher).map(Self::to_ref)
    }
}

#[inline(always)]
fn equals<V: Borrow<Q>, Q: Eq + ?Sized>((_, stored): &(Whole, V), value: &&Q) -> bool {
    stored.borrow() == *value
}

impl<V, S> IntoIterator for Pool<V, S> {
    type Item = V;
    type IntoIter = IntoIter<Whole, V>;

    fn into_iter(self) -> Self::IntoIter {
        IntoIter::new(self.raw, |(_, value)| value)
    }
}
