//! Pages of *records*: entries of one size, a key and a value each.
//!
//! A chunk is a whole number of pages. The directory's pointer for a page is its origin: where an
//! entry with the id 0 would lie, were every entry before this page in the same chunk.

use core::hint::assert_unchecked;
use core::num::NonZeroU32;

use super::chunks::{Chunks, IntoEntries};
use super::directory::append;
use super::store::{Pages, Store};
use super::{Core, Duplicate, Newcomer, Sizes};

/// Small enough for a factory of some dozen values, large enough to keep the directory under 2%.
const PAGE_BYTES: usize = 1024;
const MAX_PAGES_PER_CHUNK: usize = 32;

/// Public only because a sealed trait names it.
pub struct RecordPages<K, V> {
    chunks: Chunks<(K, V)>,
    /// How many entries all the listed pages have room for.
    room: usize,
}

impl<K, V> Default for RecordPages<K, V> {
    fn default() -> Self {
        Self {
            chunks: Chunks::default(),
            room: 0,
        }
    }
}

// SAFETY: the entries are owned by chunks, which are plain vectors that never grow.
unsafe impl<K, V> Pages for RecordPages<K, V> {
    type Entry = (K, V);
    type Value = V;
    type Unit = (K, V);

    const PAGE_LEN: usize = match PAGE_BYTES.checked_div(size_of::<(K, V)>()) {
        // The models must cross page boundaries within a few steps.
        _ if cfg!(flyweight_loom) => 1,
        None => PAGE_BYTES,
        Some(0) => 1,
        Some(fitting) => 1 << fitting.ilog2(),
    };

    const FIRST_PAGE_LEN: usize = match Self::PAGE_LEN {
        len @ ..8 => len,
        _ => 8,
    };

    const LARGEST_CHUNK: usize = MAX_PAGES_PER_CHUNK * Self::PAGE_LEN;

    #[inline(always)]
    unsafe fn entry<'a>(origin: *const u8, _: usize, id: NonZeroU32) -> &'a (K, V) {
        let entry = origin.cast::<(K, V)>().wrapping_add(id.get() as usize);
        // SAFETY: the origin was derived from the chunk in which this entry lies.
        unsafe {
            // Spares every caller a test of the `Option`.
            assert_unchecked(!entry.is_null());
            &*entry
        }
    }

    #[inline(always)]
    fn value((_, value): &(K, V)) -> &V {
        value
    }

    fn chunks(&mut self) -> &mut Chunks<(K, V)> {
        &mut self.chunks
    }

    #[inline]
    unsafe fn make_room(&mut self, store: &Store<Self>) -> usize {
        if store.len() == self.room {
            // SAFETY: the caller's promise is the one that this asks for.
            unsafe { self.add_chunk(store) };
        }
        self.room
    }
}

impl<K, V> RecordPages<K, V> {
    /// # Safety
    ///
    /// As for [`Pages::make_room`].
    #[cold]
    unsafe fn add_chunk(&mut self, store: &Store<Self>) {
        let chunks = &mut self.chunks;
        let pages = (chunks.directory.len() / 8).clamp(1, MAX_PAGES_PER_CHUNK);
        let capacity = match self.room {
            0 => Self::FIRST_PAGE_LEN,
            _ => pages * Self::PAGE_LEN,
        };
        // SAFETY: the caller's promise is the one that this asks for.
        unsafe { chunks.directory.reserve(store, pages) };
        chunks.begin(capacity);
        let origin = chunks.current.as_mut_ptr().wrapping_sub(self.room + 1);
        chunks.directory.add(origin.cast(), pages);
        self.room += capacity;
    }

    /// Writes the next entry, for which room was made.
    #[inline(always)]
    fn push(&mut self, store: &Store<Self>, entry: (K, V)) -> *const (K, V) {
        assert!(store.len() < self.room);
        append(&mut self.chunks.current, entry)
    }
}

/// A finished entry, and a function that says whether two entries have one key.
pub(crate) struct Built<T, Same>(pub(crate) T, pub(crate) Same);

// SAFETY: `write` adds one entry to the last page.
unsafe impl<K, V, Same> Newcomer<RecordPages<K, V>> for Built<(K, V), Same>
where
    Same: Fn(&(K, V), &(K, V)) -> bool,
{
    #[inline(always)]
    fn entry(&self) -> &(K, V) {
        &self.0
    }

    #[inline(always)]
    fn is(&self, stored: &(K, V)) -> bool {
        (self.1)(stored, &self.0)
    }

    #[inline(always)]
    unsafe fn write(
        self,
        pages: &mut RecordPages<K, V>,
        store: &Store<RecordPages<K, V>>,
        _: &Sizes,
    ) -> *const (K, V) {
        pages.push(store, self.0)
    }
}

// SAFETY: as above.
unsafe impl<K: Clone, V: Clone> Duplicate for RecordPages<K, V> {
    unsafe fn write_copy(&mut self, entry: &(K, V), store: &Store<Self>, _: &Sizes) {
        let entry = entry.clone();
        // SAFETY: the caller's promise is the one that this asks for.
        unsafe { self.make_room(store) };
        self.push(store, entry);
    }
}

impl<K, V> Core<RecordPages<K, V>> {
    /// The index is stale if a key is changed.
    pub(crate) fn entries_mut(&mut self) -> impl Iterator<Item = &mut (K, V)> {
        self.owned.get_mut().pages.chunks.units_mut()
    }

    pub(crate) fn into_entries(self) -> IntoEntries<(K, V)> {
        self.owned.into_inner().pages.chunks.into_units()
    }
}
