//! [`StrPool`], the interner of text.

mod iter;

use alloc::vec::Vec;
use core::fmt;
use core::hash::BuildHasher;
use core::num::NonZeroU32;
use core::ops::Index;

pub use self::iter::StrIter;
use crate::error::{expect_room, or_panic};
use crate::interner::unknown_id;
use crate::raw::{Texts, in_waves};
use crate::{DefaultHashBuilder, Error, Id, Ref};

/// Keeps one copy of each distinct string, and numbers the strings from 1 in creation order.
///
/// It is faster and smaller than a [`Pool<String>`](crate::Pool). A string takes a cell of 16
/// bytes, which holds that much text itself. Longer text is packed into shared blocks, so a new
/// string allocates only when something has filled up.
///
/// ```
/// use flyweight::{Id, StrPool};
///
/// let words = StrPool::new();
/// let moss = words.intern("moss");
/// assert_eq!(moss, words.intern("moss")); // the identical text
/// assert_eq!(moss, "moss");
///
/// let id: Id<str> = moss.to_id();
/// assert_eq!((id.get(), &words[id]), (1, "moss"));
/// assert_eq!(words.find("fern"), None);
/// ```
///
/// Its costs, and what it promises to threads, are those of an [`Interner`](crate::Interner).
#[derive(Clone)]
pub struct StrPool<S = DefaultHashBuilder> {
    texts: Texts,
    hasher: S,
}

impl StrPool {
    /// An empty pool. It allocates nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty pool whose index need not grow before it holds `capacity` strings.
    ///
    /// # Panics
    ///
    /// If `capacity` is more than 2³¹, or its index would not fit in the address space.
    pub fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity_and_hasher(capacity, DefaultHashBuilder::default())
    }
}

impl<S: BuildHasher> StrPool<S> {
    /// The stored string equal to `text`, which is copied only if it is new.
    ///
    /// # Panics
    ///
    /// If the string is new and would pass the [limit](Self::set_limit) or the
    /// [text limit](Self::set_text_limit).
    #[inline(always)]
    #[track_caller]
    pub fn intern(&self, text: &str) -> Ref<'_, str> {
        to_ref(or_panic(self.texts.intern(text, &self.hasher)))
    }

    /// Like [`intern`](Self::intern), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the string is new and would pass either limit.
    #[inline(always)]
    pub fn try_intern(&self, text: &str) -> Result<Ref<'_, str>, Error> {
        self.texts.intern(text, &self.hasher).map(to_ref)
    }

    /// The stored string equal to `text`, if there is one. Never creates.
    #[inline(always)]
    pub fn find(&self, text: &str) -> Option<Ref<'_, str>> {
        self.texts.find(text, &self.hasher).map(to_ref)
    }

    /// The id of the stored string equal to `text`, if there is one.
    pub fn id_of(&self, text: &str) -> Option<Id<str>> {
        self.find(text).map(Ref::to_id)
    }

    /// The ids that calling [`intern`](Self::intern) on each string in turn would give.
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
    /// If a string is new and would pass either limit.
    #[track_caller]
    pub fn intern_batch(&self, texts: impl IntoIterator<Item: AsRef<str>>) -> Vec<Id<str>> {
        expect_room(self.try_intern_batch(texts))
    }

    /// Like [`intern_batch`](Self::intern_batch), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] at the first string that is refused. Those created before it stay.
    pub fn try_intern_batch(
        &self,
        texts: impl IntoIterator<Item: AsRef<str>>,
    ) -> Result<Vec<Id<str>>, Error> {
        in_waves(texts, |texts, ids| {
            let answer = |id| ids.push(Id::from_raw(id));
            self.texts.intern_wave(texts, &self.hasher, answer)
        })
    }

    /// Frees the outgrown indexes, which were kept in case another thread was still reading one, and
    /// any capacity that was asked for and not used. Strings and ids stay as they are.
    pub fn shrink_to_fit(&mut self) {
        self.texts.shrink_to_fit(&self.hasher);
    }
}

impl<S> StrPool<S> {
    /// An empty pool that hashes strings with `hasher`. With any hasher but the default, the pool
    /// also keeps 4 bytes of each string's hash, so that growing never calls the hasher.
    pub fn with_hasher(hasher: S) -> Self {
        Self::with_capacity_and_hasher(0, hasher)
    }

    /// [`with_capacity`](Self::with_capacity) and [`with_hasher`](Self::with_hasher) in one.
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
        let texts = Texts::with_capacity(capacity);
        Self { texts, hasher }
    }

    /// How many strings there are, which is also the highest id.
    #[inline]
    pub fn len(&self) -> usize {
        self.texts.len()
    }

    /// Whether there are no strings.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The string with this id, or `None` if there are fewer strings. `&pool[id]` panics instead.
    ///
    /// An id from another pool names the string with that number here.
    #[inline]
    pub fn resolve(&self, id: Id<str>) -> Option<Ref<'_, str>> {
        Some(Ref::from_parts(id, self.texts.get(id.raw())?))
    }

    /// The strings that exist now, in creation order. Interning may go on meanwhile.
    pub fn iter(&self) -> StrIter<'_> {
        StrIter::new(&self.texts)
    }

    /// The ids of the strings that exist now, in order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<str>> + ExactSizeIterator + use<S> {
        (0..self.len()).map(Id::at)
    }

    /// The most strings this pool will hold: 2³¹ unless [set](Self::set_limit) lower.
    pub fn limit(&self) -> usize {
        self.texts.limit()
    }

    /// Refuses new strings once there are `limit` of them: the `try_` methods then give
    /// [`Error::Full`] and the others panic. Existing strings stay, and are still found.
    pub fn set_limit(&self, limit: usize) {
        self.texts.set_limit(limit);
    }

    /// The sum of the strings' lengths, in bytes.
    pub fn text_len(&self) -> usize {
        self.texts.text_len()
    }

    /// The most that [`text_len`](Self::text_len) may become: `usize::MAX` unless
    /// [set](Self::set_text_limit) lower.
    pub fn text_limit(&self) -> usize {
        self.texts.text_limit()
    }

    /// Refuses a new string that would take [`text_len`](Self::text_len) past `bytes`, in the way
    /// that [`set_limit`](Self::set_limit) does. A shorter one may still fit.
    ///
    /// ```
    /// let words = flyweight::StrPool::new();
    /// words.set_text_limit(8);
    /// words.intern("moss");
    /// assert_eq!(words.try_intern("lichen"), Err(flyweight::Error::Full));
    /// assert!(words.try_intern("fern").is_ok());
    /// ```
    pub fn set_text_limit(&self, bytes: usize) {
        self.texts.set_text_limit(bytes);
    }

    /// All the heap bytes that the pool holds, the text included.
    pub fn memory_usage(&self) -> usize {
        self.texts.heap_bytes()
    }

    /// Drops every string and frees the memory, so that ids start from 1 again. The hasher and the
    /// limits stay.
    pub fn clear(&mut self) {
        drop(self.take());
    }

    /// Like [`clear`](Self::clear), but gives what it held, to be read.
    pub(crate) fn take(&mut self) -> StrPool<()> {
        let texts = self.texts.take();
        StrPool { texts, hasher: () }
    }

    /// Undoes [`take`](Self::take).
    pub(crate) fn put_back(&mut self, taken: StrPool<()>) {
        self.texts = taken.texts;
    }
}

#[inline(always)]
fn to_ref((id, text): (NonZeroU32, &str)) -> Ref<'_, str> {
    Ref::from_parts(Id::from_raw(id), text)
}

impl<S> Index<Id<str>> for StrPool<S> {
    type Output = str;

    #[inline]
    #[track_caller]
    fn index(&self, id: Id<str>) -> &str {
        match self.texts.get(id.raw()) {
            Some(text) => text,
            None => unknown_id(id.get(), self.len()),
        }
    }
}

impl<S: Default> Default for StrPool<S> {
    fn default() -> Self {
        Self::with_hasher(S::default())
    }
}

/// Shows each string under its id.
impl<S> fmt::Debug for StrPool<S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = self.iter().map(|text| (text.to_id().get(), text));
        f.debug_map().entries(entries).finish()
    }
}

/// Panics at either limit.
///
/// Strings taken from another pool get new ids here. [`Merge`](crate::Merge) also rewrites the ids
/// that named them.
impl<T: AsRef<str>, S: BuildHasher> Extend<T> for StrPool<S> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, texts: I) {
        for text in texts {
            self.intern(text.as_ref());
        }
    }
}

impl<T: AsRef<str>, S: BuildHasher + Default> FromIterator<T> for StrPool<S> {
    fn from_iter<I: IntoIterator<Item = T>>(texts: I) -> Self {
        let mut pool = Self::default();
        pool.extend(texts);
        pool
    }
}

impl<'f, S> IntoIterator for &'f StrPool<S> {
    type Item = Ref<'f, str>;
    type IntoIter = StrIter<'f>;

    fn into_iter(self) -> StrIter<'f> {
        self.iter()
    }
}
