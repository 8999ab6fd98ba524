//! The form whose value is its own key.

use alloc::borrow::ToOwned;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::{BuildHasher, Hash};

use super::{Interner, IntoIter, KeyLocation};
use crate::error::expect_room;
use crate::hasher::hash_of;
use crate::raw::{Prefetcher, in_waves};
use crate::{DefaultHashBuilder, Error, Id, Ref};

/// An [`Interner`] of values that are their own keys.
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
pub type Pool<V, S = DefaultHashBuilder> = Interner<Whole, V, S>;

/// Says that an [`Interner`]'s key is the whole value.
///
/// ```
/// use flyweight::{Interner, Pool, Whole};
///
/// let words: Interner<Whole, String> = Pool::new();
/// ```
// It must never be `Hash`: that is what keeps the forms' methods apart.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Whole;

/// # As a `Pool`
impl<V: Hash + Eq, S: BuildHasher> Pool<V, S> {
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

    /// Like [`intern`](Self::intern), without the panic.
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

    /// The ids that calling [`intern`](Self::intern) on each value in turn would give. It works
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

    /// Like [`intern_owned`](Self::intern_owned), without the panic.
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
        IntoIter::new(self, |(_, value)| value)
    }
}
