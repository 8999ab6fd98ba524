use alloc::vec::Vec;
use core::fmt;
use core::hash::BuildHasher;
use core::marker::PhantomData;
use core::ops::{Index, Range};

use super::{ScopedSymbol, add_presets, from_text_id, text_id};
use crate::error::expect_room;
use crate::limits::sizes_and_limits;
use crate::{DefaultHashBuilder, Error, Id, StrPool};

/// The text of a type `N` that [`symbols!`](crate::symbols) declares with `in`: a [`StrPool`] that
/// always begins with the presets, and gives `N`s.
///
/// ```
/// flyweight::symbols!(struct Name in NamePool { MAIN = "main" });
///
/// let mut names = NamePool::new(); // a `SymbolPool<Name>`
/// let found = names.intern_batch(["main", "helper"]);
/// assert_eq!((found[0], &names[found[1]]), (Name::MAIN, "helper"));
///
/// names.clear();
/// assert!(names.iter().eq([Name::MAIN]));
/// ```
///
/// The presets count towards its sizes and limits. A symbol does not know its pool: in another pool
/// of the same type, it names whichever string has that number there.
pub struct SymbolPool<N, S = DefaultHashBuilder> {
    /// It begins with `N::PRESETS`.
    pub(crate) strings: StrPool<S>,
    pub(super) symbols: PhantomData<fn() -> N>,
}

impl<N: ScopedSymbol> SymbolPool<N> {
    /// A pool of the presets alone.
    pub fn new() -> Self {
        Self::default()
    }

    /// Like [`new`](Self::new), with an index that need not grow before it holds `capacity` strings.
    ///
    /// # Panics
    ///
    /// If `capacity` is more than 2³¹, or its index would not fit in the address space.
    pub fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity_and_hasher(capacity, DefaultHashBuilder::default())
    }
}

impl<N: ScopedSymbol, S: BuildHasher> SymbolPool<N, S> {
    /// A pool of the presets alone, which hashes strings with `hasher`.
    pub fn with_hasher(hasher: S) -> Self {
        Self::with_capacity_and_hasher(0, hasher)
    }

    /// [`with_capacity`](Self::with_capacity) and [`with_hasher`](Self::with_hasher) in one.
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
        let strings = StrPool::with_capacity_and_hasher(capacity.max(N::PRESETS.len()), hasher);
        add_presets(&strings, N::PRESETS);
        let symbols = PhantomData;
        Self { strings, symbols }
    }

    /// The symbol for `text`, which is copied only if it is new.
    ///
    /// # Panics
    ///
    /// If the text is new and would pass the [limit](Self::set_limit) or the
    /// [text limit](Self::set_text_limit).
    #[inline(always)]
    #[track_caller]
    pub fn intern(&self, text: &str) -> N {
        from_text_id(self.strings.intern(text).to_id())
    }

    /// Like [`intern`](Self::intern), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the text is new and would pass either limit.
    #[inline(always)]
    pub fn try_intern(&self, text: &str) -> Result<N, Error> {
        Ok(from_text_id(self.strings.try_intern(text)?.to_id()))
    }

    /// The symbol for `text`, if there is one. Never creates.
    #[inline(always)]
    pub fn find(&self, text: &str) -> Option<N> {
        Some(from_text_id(self.strings.find(text)?.to_id()))
    }

    /// See [`SlicePool::intern_batch`](crate::SlicePool::intern_batch).
    ///
    /// # Panics
    ///
    /// If a string is new and would pass either limit.
    #[track_caller]
    pub fn intern_batch(&self, texts: impl IntoIterator<Item: AsRef<str>>) -> Vec<N> {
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
    ) -> Result<Vec<N>, Error> {
        let ids = self.strings.try_intern_batch(texts)?;
        Ok(ids.into_iter().map(from_text_id).collect())
    }

    /// Drops every string but the presets, and frees their memory. The hasher and the limits stay.
    pub fn clear(&mut self) {
        drop(self.take());
    }

    /// Like [`clear`](Self::clear), but gives what it held, presets included, to be read.
    pub(crate) fn take(&mut self) -> StrPool<()> {
        /// Should the hasher panic, no other string may be given a preset's number.
        struct Undo<'p, S>(&'p mut StrPool<S>, Option<StrPool<()>>);

        impl<S> Drop for Undo<'_, S> {
            fn drop(&mut self) {
                if let Some(taken) = self.1.take() {
                    self.0.put_back(taken);
                }
            }
        }

        let taken = self.strings.take();
        let mut undo = Undo(&mut self.strings, Some(taken));
        add_presets(undo.0, N::PRESETS);
        undo.1.take().expect("only the guard's drop takes it")
    }

    /// See [`SlicePool::shrink_to_fit`](crate::SlicePool::shrink_to_fit).
    pub fn shrink_to_fit(&mut self) {
        self.strings.shrink_to_fit();
    }
}

impl<N: ScopedSymbol, S> SymbolPool<N, S> {
    sizes_and_limits!(strings with text);

    /// The symbol with this id, or this symbol again, if the pool has so many strings. Check one
    /// from outside with it, since `&pool[symbol]` panics for an unknown one.
    #[inline]
    pub fn resolve(&self, id: impl Into<Id<N>>) -> Option<N> {
        let id = id.into();
        (id.index() < self.len()).then(|| N::from_number(id.raw()))
    }

    /// The symbols that exist now, in creation order. Interning may go on meanwhile.
    pub fn iter(&self) -> SymbolIter<N> {
        let (indices, symbols) = (0..self.len(), PhantomData);
        SymbolIter { indices, symbols }
    }

    /// The same as [`iter`](Self::iter), since a symbol is this pool's id.
    pub fn ids(&self) -> SymbolIter<N> {
        self.iter()
    }
}

impl<N: ScopedSymbol, S> Index<N> for SymbolPool<N, S> {
    type Output = str;

    #[inline]
    #[track_caller]
    fn index(&self, symbol: N) -> &str {
        &self.strings[text_id(symbol)]
    }
}

impl<N: ScopedSymbol, S: BuildHasher + Default> Default for SymbolPool<N, S> {
    fn default() -> Self {
        Self::with_hasher(S::default())
    }
}

impl<N, S: Clone> Clone for SymbolPool<N, S> {
    fn clone(&self) -> Self {
        let (strings, symbols) = (self.strings.clone(), PhantomData);
        Self { strings, symbols }
    }
}

/// Pools are equal if they have the same strings under the same numbers, whatever their limits are.
impl<N, S> PartialEq for SymbolPool<N, S> {
    fn eq(&self, other: &Self) -> bool {
        self.strings == other.strings
    }
}

impl<N, S> Eq for SymbolPool<N, S> {}

/// Shows each string under its number.
impl<N, S> fmt::Debug for SymbolPool<N, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.strings.fmt(f)
    }
}

/// Panics at either limit.
impl<N, T: AsRef<str>, S: BuildHasher> Extend<T> for SymbolPool<N, S> {
    fn extend<I: IntoIterator<Item = T>>(&mut self, texts: I) {
        self.strings.extend(texts);
    }
}

/// The presets, and then these strings.
impl<N: ScopedSymbol, T: AsRef<str>, S: BuildHasher + Default> FromIterator<T>
    for SymbolPool<N, S>
{
    fn from_iter<I: IntoIterator<Item = T>>(texts: I) -> Self {
        let mut pool = Self::default();
        pool.extend(texts);
        pool
    }
}

impl<N: ScopedSymbol, S> IntoIterator for &SymbolPool<N, S> {
    type Item = N;
    type IntoIter = SymbolIter<N>;

    fn into_iter(self) -> SymbolIter<N> {
        self.iter()
    }
}

/// The symbols of a [`SymbolPool`] in creation order, as they stood when iteration began.
///
/// ```
/// flyweight::symbols!(struct Name in NamePool { MAIN = "main" });
///
/// let names: NamePool = ["helper"].into_iter().collect();
/// assert!(names.iter().map(|name| &names[name]).eq(["main", "helper"]));
/// ```
#[derive(Clone, Debug)]
pub struct SymbolIter<N> {
    indices: Range<usize>,
    symbols: PhantomData<fn() -> N>,
}

impl<N: ScopedSymbol> SymbolIter<N> {
    #[inline]
    fn at(&self, index: usize) -> Option<N> {
        Id::from_index(index).map(from_text_id)
    }
}

iterate_by_index!([N: ScopedSymbol] SymbolIter<N> => N);
