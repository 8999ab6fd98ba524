//! An append-only list whose entries never move and are read without a lock.
//!
//! Entries live in chunks, which are vectors that never outgrow their first allocation. A chunk is
//! a whole number of equal pages. For each page a directory has its origin: where the first entry of
//! all would lie, were every entry before this page in the same chunk. So finding an entry takes a
//! shift, a load and an addition.
//!
//! The invariant, upheld by [`Store::push`]: once `len` is stored as `n`, the directory that
//! `directory` points to, and every later one, has the origin of each page of the first `n` entries,
//! and those entries are initialised. No entry, and no pointer in use, is moved, changed or freed
//! while the store is shared. `n` is at most [`MAX_LEN`].

use alloc::vec::{self, Vec};
use core::hint::assert_unchecked;
use core::iter::Flatten;
use core::marker::PhantomData;
use core::num::NonZeroU32;
use core::ops::Range;
use core::ptr;

use super::{Found, MAX_LEN, list_bytes, retire};
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicPtr, AtomicUsize};

/// Small enough for a factory of a few values, large enough to keep the directory under 2%.
const PAGE_BYTES: usize = 1024;
const MAX_PAGES_PER_CHUNK: usize = 32;

/// The half of the store that readers use.
pub(super) struct Store<T> {
    len: AtomicUsize,
    directory: AtomicPtr<AtomicPtr<T>>,
    /// Makes the store `Sync` only if `T: Sync`: `get` lends entries outside the lock.
    lends: PhantomData<T>,
}

/// The half that owns the memory, for the writer.
pub(super) struct Chunks<T> {
    full: Vec<Vec<T>>,
    current: Vec<T>,
    directory: Vec<AtomicPtr<T>>,
    /// A reader may still be inside any of these.
    outgrown_directories: Vec<Vec<AtomicPtr<T>>>,
    /// How many entries all the chunks have room for.
    room: usize,
}

pub(crate) type IntoEntries<T> = Flatten<vec::IntoIter<Vec<T>>>;

impl<T> Store<T> {
    const PAGE_LEN: usize = match PAGE_BYTES.checked_div(size_of::<T>()) {
        // The models must cross page boundaries within a few steps.
        _ if cfg!(flyweight_loom) => 1,
        None => PAGE_BYTES,
        Some(0) => 1,
        Some(fitting) => 1 << fitting.ilog2(),
    };

    pub(super) fn new() -> Self {
        Self {
            len: AtomicUsize::new(0),
            directory: AtomicPtr::new(ptr::null_mut()),
            lends: PhantomData,
        }
    }

    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        // Pairs with the store in `push`: what was written before that store is visible.
        self.len.load(Acquire)
    }

    /// The entry with this id, which may be any number.
    #[inline(always)]
    pub(super) fn get(&self, id: u32) -> Option<Found<'_, T>> {
        let index = id.wrapping_sub(1) as usize;
        if index >= self.len() {
            return None;
        }
        // Pairs with the store in `add_chunk`, as this may be a directory newer than `len`.
        let directory = self.directory.load(Acquire);
        // SAFETY: `index < len`, so by the module's invariant this directory has the page's
        // origin, and it lives as long as `self`.
        let origin = unsafe { &*directory.add(index / Self::PAGE_LEN) }.load(Relaxed);
        let entry = origin.wrapping_add(index);
        // SAFETY: the origin was derived from the chunk in which this entry lies. It was initialised
        // before `len` passed it, and stays untouched as long as `self` is shared. An id of 0 gives
        // an index above `MAX_LEN`.
        Some(unsafe {
            // Spares every caller a test of the `Option`.
            assert_unchecked(!entry.is_null());
            (NonZeroU32::new_unchecked(id), &*entry)
        })
    }

    #[inline]
    pub(super) fn entries(&self, indices: Range<usize>) -> impl Iterator<Item = &T> {
        indices.map(|index| self.get(index as u32 + 1).expect("there are so many").1)
    }

    /// Makes room for one more entry, and says how many there is room for in all.
    ///
    /// # Safety
    ///
    /// `chunks` is this store's other half, and is kept as long as the store.
    #[inline]
    pub(super) unsafe fn make_room(&self, chunks: &mut Chunks<T>) -> usize {
        if self.len.load(Relaxed) == chunks.room {
            self.add_chunk(chunks);
        }
        chunks.room
    }

    /// Adds the entry that `make` gives, for which room was made. Once `make` is called, nothing here can panic.
    ///
    /// # Safety
    ///
    /// `chunks` is this store's other half, and is kept as long as the store.
    #[inline(always)]
    pub(super) unsafe fn push(
        &self,
        chunks: &mut Chunks<T>,
        make: impl FnOnce(NonZeroU32) -> T,
    ) -> Found<'_, T> {
        let index = self.len.load(Relaxed);
        assert!(index < chunks.room);
        let id = NonZeroU32::MIN.saturating_add(index as u32);
        let chunk = &mut chunks.current;
        let entry = make(id);
        // SAFETY: the last page is not full, and lies in this chunk. Writing through the pointer
        // makes no reference to the earlier entries, which readers may hold. The new one then stays
        // where it is, as they do.
        let entry = unsafe {
            let place = chunk.as_mut_ptr().add(chunk.len());
            place.write(entry);
            chunk.set_len(chunk.len() + 1);
            &*place
        };
        self.len.store(index + 1, Release);
        (id, entry)
    }

    #[cold]
    fn add_chunk(&self, chunks: &mut Chunks<T>) {
        assert!(chunks.room < MAX_LEN);
        let first_page = chunks.room / Self::PAGE_LEN;
        let pages_left = (MAX_LEN - chunks.room) / Self::PAGE_LEN;
        let new_pages = (first_page / 8).clamp(1, MAX_PAGES_PER_CHUNK.min(pages_left));
        let page_count = first_page + new_pages;
        if chunks.directory.len() < page_count {
            let len = page_count.next_power_of_two();
            let pages = chunks.directory.iter().map(|page| page.load(Relaxed));
            let mut longer = Vec::with_capacity(len);
            longer.extend(pages.map(AtomicPtr::new));
            longer.resize_with(len, || AtomicPtr::new(ptr::null_mut()));
            retire(
                &mut chunks.directory,
                longer,
                &mut chunks.outgrown_directories,
            );
            let start = chunks.directory.as_ptr().cast_mut();
            self.directory.store(start, Release);
        }

        let chunk = Vec::with_capacity(new_pages * Self::PAGE_LEN);
        retire(&mut chunks.current, chunk, &mut chunks.full);
        let origin = chunks.current.as_mut_ptr().wrapping_sub(chunks.room);
        for page in &chunks.directory[first_page..page_count] {
            // Published by the store to `len` that first reaches into this page.
            page.store(origin, Relaxed);
        }
        chunks.room = page_count * Self::PAGE_LEN;
    }
}

impl<T> Chunks<T> {
    pub(super) fn new() -> Self {
        Self {
            full: Vec::new(),
            current: Vec::new(),
            directory: Vec::new(),
            outgrown_directories: Vec::new(),
            room: 0,
        }
    }

    /// # Safety
    ///
    /// Nothing borrows the store.
    pub(super) unsafe fn free_outgrown(&mut self) {
        self.outgrown_directories = Vec::new();
        self.full.shrink_to_fit();
    }

    pub(super) fn heap_bytes(&self) -> usize {
        // Not summed chunk by chunk, since writers wait meanwhile.
        self.room * size_of::<T>()
            + self.full.capacity() * size_of::<Vec<T>>()
            + list_bytes(&self.directory, &self.outgrown_directories)
    }

    pub(super) fn into_entries(mut self) -> IntoEntries<T> {
        self.full.push(self.current);
        self.full.into_iter().flatten()
    }
}
