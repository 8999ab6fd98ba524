//! The form that copies strings and slices into memory of its own.

use alloc::vec::Vec;
use core::hash::BuildHasher;

use super::{Handle, Layout, Table};
use crate::error::expect_room;
use crate::raw::{SlicePages, in_waves};
use crate::{DefaultHashBuilder, Error, Slice};

/// Keeps one copy of each distinct string or slice, and numbers them from 1 in creation order.
///
/// `T` is `str`, which makes it a [`StrPool`], or a slice of any `Copy + Hash + Eq` elements: bytes,
/// UTF-16, or the ids of another pool.
///
/// ```
/// use flyweight::{Id, SlicePool, StrPool};
///
/// let blobs = SlicePool::<[u8]>::new();
/// assert_eq!(blobs.intern(b"\xff\0"), [255, 0]);
///
/// let words = StrPool::new();
/// let phrases = SlicePool::<[Id<str>]>::new();
/// let phrase = phrases.intern(&words.intern_batch(["to", "and", "fro"])).to_id();
/// assert_eq!(&words[phrases[phrase][2]], "fro");
/// ```
///
/// It is faster and smaller than a [`Pool`](crate::Pool) of `String`s or `Vec`s. Values are
/// packed end to end, with two bytes beside each. So a new one allocates only when something has filled
/// up, or if it is over 2 KiB long.
///
/// Text and integers are hashed and compared as bytes, and other elements by their own `Hash` and
/// `Eq`. See [`Table`] for its costs, and what it promises to threads.
///
/// Below, `H::Ref` is a [`Ref<T>`](crate::Ref) and `H::Id` an [`Id<T>`](crate::Id).
pub type SlicePool<T, S = DefaultHashBuilder> = Table<Slices, T, S>;

/// Keeps one copy of each distinct string. It is the [`SlicePool`] of `str`.
///
/// All such pools give `Id<str>`, so nothing tells one's ids from another's. For more than one,
/// declare a type for each with [`symbols!`](crate::symbols).
///
/// ```
/// use flyweight::{Error, Id, StrPool};
///
/// let words = StrPool::new();
/// let moss = words.intern("moss");
/// assert_eq!(moss, words.intern("moss")); // the identical text
/// assert_eq!(moss, "moss");
///
/// let id: Id<str> = moss.to_id();
/// assert_eq!((id.get(), &words[id]), (1, "moss"));
/// assert_eq!(words.find("fern"), None);
///
/// words.set_text_limit(8);
/// assert_eq!(words.try_intern("lichen"), Err(Error::Full));
/// assert!(words.try_intern("fern").is_ok());
/// ```
///
/// See [`Table`] for its costs, and what it promises to threads. Below, `T` is `str`, `H::Ref` is a
/// [`Ref<str>`](crate::Ref) and `H::Id` an [`Id<str>`](crate::Id).
pub type StrPool<S = DefaultHashBuilder> = Table<Slices, str, S>;

/// The [`Form`](crate::Form) of a [`SlicePool`], a [`StrPool`] or a [`SymbolPool`](crate::SymbolPool), whose
/// values are strings or slices, and their own keys.
///
/// ```
/// use flyweight::{Iter, Slices, StrPool};
///
/// let words = StrPool::new();
/// let values: Iter<'_, Slices, str> = words.iter();
/// ```
#[derive(Debug)]
#[non_exhaustive]
pub struct Slices;

#[diagnostic::do_not_recommend]
impl<T: ?Sized> Layout<T> for Slices {
    type __Pages = SlicePages<T>;
}

/// # Lookups in a pool of text or slices
impl<T: Slice + ?Sized, S: BuildHasher, H: Handle<Value = T>> Table<Slices, T, S, H> {
    /// The stored value equal to `value`, which is copied only if it is new.
    ///
    /// # Panics
    ///
    /// If the value is new and would pass the [limit](Self::set_limit) or the
    /// [text limit](Self::set_text_limit).
    #[inline(always)]
    #[track_caller]
    pub fn intern(&self, value: &T) -> H::Ref<'_> {
        Self::to_ref(expect_room(self.raw.intern_slice(value, &self.hasher)))
    }

    /// Like `intern`, without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the value is new and would pass either limit.
    #[inline(always)]
    pub fn try_intern(&self, value: &T) -> Result<H::Ref<'_>, Error> {
        self.raw.intern_slice(value, &self.hasher).map(Self::to_ref)
    }

    /// The stored value equal to `value`, if there is one. Never creates.
    #[inline(always)]
    pub fn find(&self, value: &T) -> Option<H::Ref<'_>> {
        self.raw.find_slice(value, &self.hasher).map(Self::to_ref)
    }

    /// The id of the stored value equal to `value`, if there is one.
    pub fn id_of(&self, value: &T) -> Option<H::Id> {
        self.raw.find_slice(value, &self.hasher).map(Self::to_id)
    }

    /// Like `intern`, and says whether the value was new. Of the threads that race for a new value,
    /// exactly one gets `true`.
    ///
    /// ```
    /// let pages = flyweight::StrPool::new();
    /// let (home, is_new) = pages.insert_full("/home");
    /// assert!(is_new);
    /// assert_eq!(pages.insert_full("/home"), (home, false));
    /// ```
    ///
    /// # Panics
    ///
    /// If the value is new and would pass either limit.
    #[inline]
    #[track_caller]
    pub fn insert_full(&self, value: &T) -> (H::Ref<'_>, bool) {
        expect_room(self.try_insert_full(value))
    }

    /// Like `insert_full`, without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the value is new and would pass either limit.
    #[inline]
    pub fn try_insert_full(&self, value: &T) -> Result<(H::Ref<'_>, bool), Error> {
        let inserted = self.raw.insert_slice(value, &self.hasher);
        inserted.map(Self::to_full)
    }

    /// The ids that calling `intern` on each value in turn would give. Like
    /// [`get_batch`](Self::get_batch), it is faster in a large pool.
    ///
    /// ```
    /// let cities = flyweight::StrPool::new();
    /// let column = cities.intern_batch("Oslo,Lima,Oslo".split(','));
    /// assert!(column.iter().map(|id| id.get()).eq([1, 2, 1]));
    /// ```
    ///
    /// # Panics
    ///
    /// If a value is new and would pass either limit.
    #[track_caller]
    pub fn intern_batch(&self, values: impl IntoIterator<Item: AsRef<T>>) -> Vec<H::Id> {
        expect_room(self.try_intern_batch(values))
    }

    /// Like `intern_batch`, without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] at the first value that is refused. Those created before it stay.
    pub fn try_intern_batch(
        &self,
        values: impl IntoIterator<Item: AsRef<T>>,
    ) -> Result<Vec<H::Id>, Error> {
        in_waves(values, |values, ids| {
            let answer = |found| ids.push(Self::to_id(found));
            self.raw.intern_wave(values, &self.hasher, answer)
        })
    }
}

/// Panics at either limit.
impl<T, S, H, Item> Extend<Item> for Table<Slices, T, S, H>
where
    T: Slice + ?Sized,
    S: BuildHasher,
    H: Handle<Value = T>,
    Item: AsRef<T>,
{
    fn extend<I: IntoIterator<Item = Item>>(&mut self, values: I) {
        for value in values {
            self.intern(value.as_ref());
        }
    }
}
