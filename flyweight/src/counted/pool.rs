//! Counted values that are their own keys.

use alloc::borrow::ToOwned;
use alloc::vec::{self, Vec};
use core::borrow::Borrow;
use core::fmt;
use core::hash::{BuildHasher, Hash};

use super::raw::{Draft, Values};
use super::{Countable, Shared};
use crate::error::expect_room;
use crate::hasher::{hash_of, hash_with};
use crate::text::{hash_text, same_text};
use crate::{DefaultHashBuilder, Error};

/// Keeps one copy of each distinct string, slice or value, until its last [`Shared`] handle drops.
///
/// It is to a [`CountedFactory`](crate::CountedFactory) what [`StrPool`](crate::StrPool),
/// [`SlicePool`](crate::SlicePool) and [`Pool`](crate::Pool) are to a factory, and has their lookups:
///
/// | `T` | `intern` takes |
/// |---|---|
/// | [a slice](#of-slices) of `Clone + Hash + Eq` elements | `&[E]` |
/// | [`str`](#of-text) | `&str` |
/// | [any other](#of-other-values) `Hash + Eq` type | `&T`, or a borrowed form such as `&Path` for a `PathBuf` |
///
/// ```
/// use flyweight::{Atom, CountedPool, Shared};
///
/// let sets = CountedPool::<[(Atom, Atom)]>::new();
/// let pairs = [(Atom::new("method"), Atom::new("GET"))];
/// let set: Shared<[(Atom, Atom)]> = sets.intern(&pairs); // 8 bytes
/// assert_eq!(set, sets.intern(&pairs)); // the identical list
/// assert_eq!((set[0].1.as_str(), sets.len()), ("GET", 1));
///
/// drop(set);
/// assert!(sets.is_empty());
/// ```
///
/// A value takes one allocation, which holds its text or elements too. It must be `'static`, and a
/// string or slice of 2³² bytes or elements is refused as it would be at a limit.
///
/// A hit takes expected O(1) time, a short lock and a count; it allocates only if two live values have
/// one hash. None of your code runs under that lock, so any of it may use the pool, block or panic.
pub struct CountedPool<T: Countable + ?Sized, S = DefaultHashBuilder> {
    values: Values<T>,
    hasher: S,
}

/// The lookups of text and of slices, which differ only in `hash`, `same` and `draft`.
macro_rules! slice_lookups {
    ($slice:ty) => {
        /// The live value equal to `value`, which is copied only if it is new.
        ///
        /// # Panics
        ///
        /// If the value is new and would pass the [limit](Self::set_limit) or the text limit.
        #[inline]
        #[track_caller]
        pub fn intern(&self, value: &$slice) -> Shared<$slice> {
            expect_room(self.try_intern(value))
        }

        /// Like `intern`, without the panic.
        ///
        /// # Errors
        ///
        /// [`Error::Full`] if the value is new and would pass either limit.
        #[inline]
        pub fn try_intern(&self, value: &$slice) -> Result<Shared<$slice>, Error> {
            self.try_insert_full(value).map(|(value, _)| value)
        }

        /// The live value equal to `value`, if there is one. Never creates.
        #[inline]
        pub fn find(&self, value: &$slice) -> Option<Shared<$slice>> {
            let matches = |live: &$slice| Self::same(live, value);
            self.values.get(self.hash(value), matches)
        }

        /// Like `intern`, and says whether this call created the value.
        ///
        /// # Panics
        ///
        /// If the value is new and would pass either limit.
        #[inline]
        #[track_caller]
        pub fn insert_full(&self, value: &$slice) -> (Shared<$slice>, bool) {
            expect_room(self.try_insert_full(value))
        }

        /// Like `insert_full`, without the panic.
        ///
        /// # Errors
        ///
        /// [`Error::Full`] if the value is new and would pass either limit.
        #[inline]
        pub fn try_insert_full(&self, value: &$slice) -> Result<(Shared<$slice>, bool), Error> {
            let hash = self.hash(value);
            let matches = |live: &$slice| Self::same(live, value);
            match (self.values).get_or_check_room(hash, size_of_val(value), matches)? {
                Some(found) => Ok((found, false)),
                None => self.values.add(hash, Self::draft(value)?, Self::same),
            }
        }

        /// What calling `intern` on each value in turn would give, and no faster.
        ///
        /// # Panics
        ///
        /// If a value is new and would pass either limit.
        #[track_caller]
        pub fn intern_batch(
            &self,
            values: impl IntoIterator<Item: AsRef<$slice>>,
        ) -> Vec<Shared<$slice>> {
            expect_room(self.try_intern_batch(values))
        }

        /// Like `intern_batch`, without the panic.
        ///
        /// # Errors
        ///
        /// [`Error::Full`] at the first value that is refused. Those created before it have no
        /// handle then, and are freed.
        pub fn try_intern_batch(
            &self,
            values: impl IntoIterator<Item: AsRef<$slice>>,
        ) -> Result<Vec<Shared<$slice>>, Error> {
            let mut handles = Vec::new();
            for value in values {
                handles.push(self.try_intern(value.as_ref())?);
            }
            Ok(handles)
        }

        counted_text_sizes!(values);
    };
}

/// # Of slices
impl<E: Clone + Hash + Eq, S: BuildHasher> CountedPool<[E], S> {
    slice_lookups!([E]);

    #[inline(always)]
    fn hash(&self, slice: &[E]) -> u32 {
        hash_of(&self.hasher, slice)
    }

    #[inline(always)]
    fn same(live: &[E], asked: &[E]) -> bool {
        live == asked
    }

    #[inline]
    fn draft(slice: &[E]) -> Result<Draft<[E]>, Error> {
        Draft::of_slice(slice)
    }
}

/// # Of text
impl<S: BuildHasher> CountedPool<str, S> {
    slice_lookups!(str);

    #[inline(always)]
    fn hash(&self, text: &str) -> u32 {
        hash_with(
            &self.hasher,
            #[inline(always)]
            |state| hash_text(text, state),
        )
    }

    #[inline(always)]
    fn same(live: &str, asked: &str) -> bool {
        same_text(live, asked)
    }

    #[inline]
    fn draft(text: &str) -> Result<Draft<str>, Error> {
        Draft::of_text(text)
    }
}

/// # Of other values
///
/// Of values that `Eq` calls equal, the first is kept for as long as it lives.
impl<V: Hash + Eq, S: BuildHasher> CountedPool<V, S> {
    /// The live value equal to `value`, which is copied only if it is new.
    ///
    /// # Panics
    ///
    /// If the value is new and the [limit](Self::set_limit) is reached.
    #[inline]
    #[track_caller]
    pub fn intern<Q>(&self, value: &Q) -> Shared<V>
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
    #[inline]
    pub fn try_intern<Q>(&self, value: &Q) -> Result<Shared<V>, Error>
    where
        V: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned: Into<V>> + ?Sized,
    {
        self.try_insert_full(value).map(|(value, _)| value)
    }

    /// The live value equal to `value`, if there is one. Never creates.
    #[inline]
    pub fn find<Q>(&self, value: &Q) -> Option<Shared<V>>
    where
        V: Borrow<Q>,
        Q: Hash + Eq + ?Sized,
    {
        let hash = hash_of(&self.hasher, value);
        self.values.get(hash, |live| live.borrow() == value)
    }

    /// Like `intern`, and says whether this call created the value.
    ///
    /// # Panics
    ///
    /// If the value is new and the [limit](Self::set_limit) is reached.
    #[inline]
    #[track_caller]
    pub fn insert_full<Q>(&self, value: &Q) -> (Shared<V>, bool)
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
    pub fn try_insert_full<Q>(&self, value: &Q) -> Result<(Shared<V>, bool), Error>
    where
        V: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned: Into<V>> + ?Sized,
    {
        let hash = hash_of(&self.hasher, value);
        let matches = |live: &V| live.borrow() == value;
        if let Some(found) = (self.values).get_or_check_room(hash, size_of::<V>(), matches)? {
            return Ok((found, false));
        }
        let draft = Draft::of_value(value.to_owned().into())?;
        self.values.add(hash, draft, V::eq)
    }

    /// What calling `intern` on each value in turn would give, and no faster.
    ///
    /// # Panics
    ///
    /// If a value is new and the [limit](Self::set_limit) is reached.
    #[track_caller]
    pub fn intern_batch<'q, Q>(&self, values: impl IntoIterator<Item = &'q Q>) -> Vec<Shared<V>>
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
    /// [`Error::Full`] at the first value that is refused. Those created before it have no handle
    /// then, and are freed.
    pub fn try_intern_batch<'q, Q>(
        &self,
        values: impl IntoIterator<Item = &'q Q>,
    ) -> Result<Vec<Shared<V>>, Error>
    where
        V: Borrow<Q>,
        Q: Hash + Eq + ToOwned<Owned: Into<V>> + ?Sized + 'q,
    {
        let handles = values.into_iter().map(|value| self.try_intern(value));
        handles.collect()
    }

    /// Stores `value` if it is new and drops it otherwise, and returns the live one.
    /// The value is stored as it is, with any spare capacity it has.
    ///
    /// # Panics
    ///
    /// If the value is new and the [limit](Self::set_limit) is reached.
    #[track_caller]
    pub fn intern_owned(&self, value: V) -> Shared<V> {
        expect_room(self.try_intern_owned(value))
    }

    /// Like [`intern_owned`](Self::intern_owned), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the value is new and the limit is reached.
    pub fn try_intern_owned(&self, value: V) -> Result<Shared<V>, Error> {
        let hash = hash_of(&self.hasher, &value);
        self.values.get_or_add(hash, value, V::eq)
    }
}

/// # Of any kind
impl<T: Countable + ?Sized + 'static> CountedPool<T> {
    /// An empty pool, which holds no memory.
    pub fn new() -> Self {
        Self::with_capacity(0)
    }

    /// Like [`new`](Self::new), with an index that need not grow before it holds `capacity` values,
    /// and does not shrink below that.
    ///
    /// # Panics
    ///
    /// If that index would not fit in the address space.
    pub fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity_and_hasher(capacity, DefaultHashBuilder::default())
    }
}

impl<T: Countable + ?Sized + 'static, S> CountedPool<T, S> {
    /// Like [`new`](Self::new), with a hasher of your choice.
    pub fn with_hasher(hasher: S) -> Self {
        Self::with_capacity_and_hasher(0, hasher)
    }

    /// [`with_capacity`](Self::with_capacity) and [`with_hasher`](Self::with_hasher) in one.
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
        let values = Values::with_capacity(capacity);
        Self { values, hasher }
    }
}

impl<T: Countable + ?Sized, S> CountedPool<T, S> {
    /// Handles to the live values, in creation order. It collects and sorts them first, and keeps
    /// those it has not yet given alive.
    pub fn iter(&self) -> vec::IntoIter<Shared<T>> {
        self.values.iter()
    }

    counted_sizes!(values);
}

impl<T: Countable + ?Sized + 'static, S: Default> Default for CountedPool<T, S> {
    fn default() -> Self {
        Self::with_hasher(S::default())
    }
}

impl<T: Countable + ?Sized, S> IntoIterator for &CountedPool<T, S> {
    type Item = Shared<T>;
    type IntoIter = vec::IntoIter<Shared<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Shows each live value under its serial number.
impl<T: Countable + fmt::Debug + ?Sized, S> fmt::Debug for CountedPool<T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values.fmt(f)
    }
}
