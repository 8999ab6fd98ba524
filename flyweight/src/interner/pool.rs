//! The form whose value is its own key.

use alloc::borrow::ToOwned;
use core::borrow::Borrow;
use core::convert::Infallible;
use core::hash::{BuildHasher, Hash};

use super::{Interner, IntoIter, to_ref};
use crate::error::{Failure, expect_room, or_panic};
use crate::hasher::hash_of;
use crate::raw::Built;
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
        self.raw.find(hash, value, equals).map(to_ref)
    }

    /// The id of the stored value equal to `value`, if there is one.
    pub fn id_of(&self, value: &V) -> Option<Id<V>> {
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
        or_panic(self.intern_hashed(hash_of(&self.hasher, value), value))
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
        self.intern_hashed(hash_of(&self.hasher, value), value)
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn intern_hashed<Q, F: Failure<Infallible>>(
        &self,
        hash: u32,
        value: &Q,
    ) -> Result<Ref<'_, V>, F>
    where
        V: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned: Into<V>> + ?Sized,
    {
        let build = |value: &Q| Ok(Built((Whole, value.to_owned().into()), same_value));
        self.raw.find_or_add(hash, value, equals, build).map(to_ref)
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
        let hash = hash_of(&self.hasher, &value);
        let build = |entry| Ok(Built(entry, same_value));
        let found = self
            .raw
            .find_or_add(hash, (Whole, value), same_value, build);
        found.map(to_ref)
    }
}

#[inline(always)]
fn equals<V: Borrow<Q>, Q: Eq + ?Sized>((_, stored): &(Whole, V), value: &&Q) -> bool {
    stored.borrow() == *value
}

#[inline(always)]
fn same_value<V: Eq>(stored: &(Whole, V), new: &(Whole, V)) -> bool {
    stored.1 == new.1
}

/// Panics at the limit.
///
/// The ids inside the values are not rewritten, so do not extend it with another interner's values
/// if those hold ids: they would name the wrong values here. [`Merge`](crate::Merge) rewrites them.
impl<V: Hash + Eq, S: BuildHasher> Extend<V> for Pool<V, S> {
    fn extend<I: IntoIterator<Item = V>>(&mut self, values: I) {
        for value in values {
            self.intern_owned(value);
        }
    }
}

impl<V, S> IntoIterator for Pool<V, S> {
    type Item = V;
    type IntoIter = IntoIter<Whole, V>;

    fn into_iter(self) -> Self::IntoIter {
        IntoIter::new(self, |(_, value)| value)
    }
}
