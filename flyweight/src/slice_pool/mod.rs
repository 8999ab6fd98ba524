//! [`SlicePool`], the interner of text and of other slices.

mod iter;
mod slice;

use alloc::vec::Vec;
use core::fmt;
use core::hash::BuildHasher;
use core::num::NonZeroU32;
use core::ops::Index;

pub use self::iter::{SliceIter, StrIter};
pub use self::slice::Slice;
use crate::error::{expect_room, or_panic};
use crate::interner::unknown_id;
use crate::limits::sizes_and_limits;
use crate::raw::{Slices, in_waves};
use crate::{DefaultHashBuilder, Error, Id, Ref};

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
/// It is faster and smaller than a [`Pool`](crate::Pool) of `String`s or `Vec`s. A value takes a
/// cell of 16 bytes, which itself holds that much text, or a few integers. Anything else is packed
/// into shared blocks, so a new value allocates only when something has filled up.
///
/// Text and integers are hashed and compared as bytes, and other elements by their own `Hash` and
/// `Eq`. Its costs, and what it promises to threads, are those of an [`Interner`](crate::Interner).
pub struct SlicePool<T: ?Sized, S = DefaultHashBuilder> {
    pub(crate) slices: Slices<T>,
    hasher: S,
}

/// Keeps one copy of each distinct string. It is the [`SlicePool`] of `str`.
///
/// All such pools give `Id<str>`, so nothing tells one's ids from another's, not even a
/// [`Sweep`](crate::Sweep). For more than one, declare a type for each with
/// [`symbols!`](crate::symbols).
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
pub type StrPool<S = DefaultHashBuilder> = SlicePool<str, S>;

// The constructors carry the bound themselves, because only then does the compiler show its message.
impl<T: ?Sized> SlicePool<T> {
    /// An empty pool. It holds no memory.
    pub fn new() -> Self
    where
        T: Slice,
    {
        Self::default()
    }

    /// An empty pool whose index need not grow before it holds `capacity` values.
    ///
    /// # Panics
    ///
    /// If `capacity` is more than 2³¹, or its index would not fit in the address space.
    pub fn with_capacity(capacity: usize) -> Self
    where
        T: Slice,
    {
        Self::with_capacity_and_hasher(capacity, DefaultHashBuilder::default())
    }
}

impl<T: ?Sized, S> SlicePool<T, S> {
    /// An empty pool that hashes values with `hasher`. With any hasher but the default, the pool
    /// also keeps 4 bytes of each value's hash, so that growing never calls the hasher.
    pub fn with_hasher(hasher: S) -> Self
    where
        T: Slice,
    {
        Self::with_capacity_and_hasher(0, hasher)
    }

    /// [`with_capacity`](Self::with_capacity) and [`with_hasher`](Self::with_hasher) in one.
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self
    where
        T: Slice,
    {
        let slices = Slices::new(capacity, &hasher);
        Self { slices, hasher }
    }
}

impl<T: Slice + ?Sized, S: BuildHasher> SlicePool<T, S> {
    /// The stored value equal to `value`, which is copied only if it is new.
    ///
    /// # Panics
    ///
    /// If the value is new and would pass the [limit](Self::set_limit) or the
    /// [text limit](Self::set_text_limit).
    #[inline(always)]
    #[track_caller]
    pub fn intern(&self, value: &T) -> Ref<'_, T> {
        to_ref(or_panic(self.slices.intern(value, &self.hasher)))
    }

    /// Like [`intern`](Self::intern), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the value is new and would pass either limit.
    #[inline(always)]
    pub fn try_intern(&self, value: &T) -> Result<Ref<'_, T>, Error> {
        self.slices.intern(value, &self.hasher).map(to_ref)
    }

    /// The stored value equal to `value`, if there is one. Never creates.
    #[inline(always)]
    pub fn find(&self, value: &T) -> Option<Ref<'_, T>> {
        self.slices.find(value, &self.hasher).map(to_ref)
    }

    /// The id of the stored value equal to `value`, if there is one.
    pub fn id_of(&self, value: &T) -> Option<Id<T>> {
        self.find(value).map(Ref::to_id)
    }

    /// The ids that calling [`intern`](Self::intern) on each value in turn would give.
    ///
    /// It overlaps the lookups' waits for memory, so it is faster once the pool has outgrown the
    /// processor's cache. It allocates the vector it returns, and a small buffer.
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
    pub fn intern_batch(&self, values: impl IntoIterator<Item: AsRef<T>>) -> Vec<Id<T>> {
        expect_room(self.try_intern_batch(values))
    }

    /// Like [`intern_batch`](Self::intern_batch), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] at the first value that is refused. Those created before it stay.
    pub fn try_intern_batch(
        &self,
        values: impl IntoIterator<Item: AsRef<T>>,
    ) -> Result<Vec<Id<T>>, Error> {
        in_waves(values, |values, ids| {
            let answer = |id| ids.push(Id::from_raw(id));
            self.slices.intern_wave(values, &self.hasher, answer)
        })
    }
}

impl<T: Slice + ?Sized, S> SlicePool<T, S> {
    /// The value with this id, or `None` if there are fewer values. `&pool[id]` panics instead.
    ///
    /// An id from another pool of the same type names the value with that number here.
    #[inline]
    pub fn resolve(&self, id: Id<T>) -> Option<Ref<'_, T>> {
        Some(Ref::from_parts(id, self.slices.get(id.raw())?))
    }

    /// The values that exist now, in creation order. Interning may go on meanwhile.
    pub fn iter(&self) -> SliceIter<'_, T> {
        SliceIter::new(&self.slices)
    }

    /// The ids of the values that exist now, in order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator + use<T, S> {
        (0..self.len()).map(Id::at)
    }

    sizes_and_limits!(slices with text);

    /// Drops every value and frees the memory, so that ids start from 1 again. The hasher and the
    /// limits stay.
    pub fn clear(&mut self) {
        drop(self.take());
    }

    /// Frees the outgrown indexes, which were kept in case another thread was still reading one, and
    /// any capacity that was asked for and not used. Values and ids stay as they are.
    pub fn shrink_to_fit(&mut self) {
        self.slices.shrink_to_fit();
    }

    /// Like [`clear`](Self::clear), but gives what it held, to be read.
    pub(crate) fn take(&mut self) -> SlicePool<T, ()> {
        let slices = self.slices.take();
        SlicePool { slices, hasher: () }
    }

    /// Undoes [`take`](Self::take).
    pub(crate) fn put_back(&mut self, taken: SlicePool<T, ()>) {
        self.slices = taken.slices;
    }
}

#[inline(always)]
fn to_ref<T: ?Sized>((id, value): (NonZeroU32, &T)) -> Ref<'_, T> {
    Ref::from_parts(Id::from_raw(id), value)
}

impl<T: Slice + ?Sized, S> Index<Id<T>> for SlicePool<T, S> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, id: Id<T>) -> &T {
        match self.slices.get(id.raw()) {
            Some(value) => value,
            None => unknown_id(id.get(), self.len()),
        }
    }
}

impl<T: Slice + ?Sized, S: Default> Default for SlicePool<T, S> {
    fn default() -> Self {
        Self::with_hasher(S::default())
    }
}

/// The clone has equal values under the same ids, and the same limits.
impl<T: Slice + ?Sized, S: Clone> Clone for SlicePool<T, S> {
    fn clone(&self) -> Self {
        Self {
            slices: self.slices.clone(),
            hasher: self.hasher.clone(),
        }
    }
}

/// Pools are equal if they have the same values under the same ids, whatever their limits are.
impl<T: Slice + ?Sized, S> PartialEq for SlicePool<T, S> {
    fn eq(&self, other: &Self) -> bool {
        let ours = self.iter().map(Ref::into_ref);
        let theirs = other.iter().map(Ref::into_ref);
        ours.len() == theirs.len() && ours.eq(theirs)
    }
}

impl<T: Slice + ?Sized, S> Eq for SlicePool<T, S> {}

/// Shows each value under its id.
impl<T: Slice + fmt::Debug + ?Sized, S> fmt::Debug for SlicePool<T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.iter().map(|value| (value.to_id().get(), value));
        f.debug_map().entries(entries).finish()
    }
}

/// Panics at either limit.
///
/// Values taken from another pool get new ids here, and the ids inside them stay as they are.
/// [`Merge`](crate::Merge) rewrites both.
impl<T: Slice + ?Sized, S: BuildHasher, Item: AsRef<T>> Extend<Item> for SlicePool<T, S> {
    fn extend<I: IntoIterator<Item = Item>>(&mut self, values: I) {
        for value in values {
            self.intern(value.as_ref());
        }
    }
}

impl<T, S, Item> FromIterator<Item> for SlicePool<T, S>
where
    T: Slice + ?Sized,
    S: BuildHasher + Default,
    Item: AsRef<T>,
{
    fn from_iter<I: IntoIterator<Item = Item>>(values: I) -> Self {
        let mut pool = Self::default();
        pool.extend(values);
        pool
    }
}

impl<'f, T: Slice + ?Sized, S> IntoIterator for &'f SlicePool<T, S> {
    type Item = Ref<'f, T>;
    type IntoIter = SliceIter<'f, T>;

    fn into_iter(self) -> SliceIter<'f, T> {
        self.iter()
    }
}
