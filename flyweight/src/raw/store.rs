//! An append-only list whose entries never move and are read without a lock.
//!
//! Entries live in chunks, which are vectors that never outgrow their first allocation. A chunk is
//! a whole number of equal pages. For each page a directory has its origin: where an entry with the
//! id 0 would lie, were every entry before this page in the same chunk. So finding an entry takes a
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
use core::{mem, ptr};

use super::limits::MAX_LEN;
use super::{Found, list_bytes, retire};
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicPtr, AtomicUsize};

/// Small enough for a factory of a few values, large enough to keep the directory under 2%.
const PAGE_BYTES: usize = 1024;
const MAX_PAGES_PER_CHUNK: usize = 32;

/// How much of a directory that is nearly full is copied into the next with each new chunk.
const PAGES_COPIED_PER_CHUNK: usize = if cfg!(flyweight_loom) { 2 } else { 1 << 13 };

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
    /// The next chunk, if it is ready. It is empty.
    pub(super) spare: Vec<T>,
    /// Like a chunk, it never outgrows its first allocation.
    directory: Vec<AtomicPtr<T>>,
    next_directory: Vec<AtomicPtr<T>>,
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

    #[inline(always)]
    pub(super) fn get(&self, id: NonZeroU32) -> Option<&T> {
        // SAFETY: it is called only if the store was seen that long.
        (id.get() as usize <= self.len()).then(|| unsafe { self.get_unchecked(id) })
    }

    /// Like [`get`](Self::get) for what a slot says, which may be 0. That takes no further test.
    #[inline(always)]
    pub(super) fn get_hinted(&self, id: u32) -> Option<Found<'_, T>> {
        if id.wrapping_sub(1) as usize >= self.len() {
            return None;
        }
        // SAFETY: the store was seen that long. An id of 0 wraps to a number above `MAX_LEN`.
        unsafe {
            let id = NonZeroU32::new_unchecked(id);
            Some((id, self.get_unchecked(id)))
        }
    }

    /// # Safety
    ///
    /// A call of [`len`](Self::len) that gave `id` or more happened before this one.
    #[inline(always)]
    pub(super) unsafe fn get_unchecked(&self, id: NonZeroU32) -> &T {
        debug_assert!(cfg!(flyweight_loom) || id.get() as usize <= self.len());
        // Pairs with the store in `add_chunk`, as this may be a directory newer than `len`.
        let directory = self.directory.load(Acquire);
        let page = (id.get() - 1) as usize / Self::PAGE_LEN;
        // SAFETY: by the module's invariant this directory lives as long as `self`, and has the
        // page's origin, which is not written again.
        let origin = unsafe { read_settled(&*directory.add(page)) };
        let entry = origin.wrapping_add(id.get() as usize);
        // SAFETY: the origin was derived from the chunk in which this entry lies. That was
        // initialised before `len` passed it, and stays untouched as long as `self` is shared.
        unsafe {
            // Spares every caller a test of the `Option`.
            assert_unchecked(!entry.is_null());
            &*entry
        }
    }

    #[inline]
    pub(super) fn entries(
        &self,
        indices: Range<usize>,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        let found = |index| self.get_hinted(index as u32 + 1);
        indices.map(move |index| found(index).expect("there are so many").1)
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

    /// Adds an entry for which room was made. `announce` gets its id just before readers can.
    ///
    /// # Safety
    ///
    /// `chunks` is this store's other half, and is kept as long as the store.
    #[inline(always)]
    pub(super) unsafe fn push(
        &self,
        chunks: &mut Chunks<T>,
        entry: T,
        announce: impl FnOnce(NonZeroU32),
    ) -> Found<'_, T> {
        let index = self.len.load(Relaxed);
        assert!(index < chunks.room);
        // SAFETY: there is room for no more than `MAX_LEN`, so this does not wrap.
        let id = unsafe { NonZeroU32::new_unchecked(index as u32 + 1) };
        let chunk = &mut chunks.current;
        // SAFETY: the last page is not full, and lies in this chunk. Writing through the pointer
        // makes no reference to the earlier entries, which readers may hold. The new one then stays
        // where it is, as they do.
        let entry = unsafe {
            let place = chunk.as_mut_ptr().add(chunk.len());
            place.write(entry);
            chunk.set_len(chunk.len() + 1);
            &*place
        };
        announce(id);
        self.len.store(index + 1, Release);
        (id, entry)
    }

    #[cold]
    fn add_chunk(&self, chunks: &mut Chunks<T>) {
        assert!(chunks.room < MAX_LEN);
        let first_page = chunks.room / Self::PAGE_LEN;
        let pages_left = (MAX_LEN - chunks.room) / Self::PAGE_LEN;
        let new_pages = (first_page / 8).clamp(1, MAX_PAGES_PER_CHUNK.min(pages_left));
        self.grow_directory(chunks, new_pages);

        let mut chunk = mem::take(&mut chunks.spare);
        chunk.reserve_exact(new_pages * Self::PAGE_LEN);
        retire(&mut chunks.current, chunk, &mut chunks.full);
        let origin = chunks.current.as_mut_ptr().wrapping_sub(chunks.room + 1);
        for _ in 0..new_pages {
            // Published by the store to `len` that first reaches into this page.
            append(&mut chunks.directory, AtomicPtr::new(origin));
        }
        chunks.room += new_pages * Self::PAGE_LEN;
    }

    /// Leaves room in the directory for `new_pages`. A large one is copied piece by piece, so that
    /// the copy is whole just when it is needed.
    fn grow_directory(&self, chunks: &mut Chunks<T>, new_pages: usize) {
        let pages = &chunks.directory;
        let next = &mut chunks.next_directory;
        let chunks_left = (pages.capacity() - pages.len()) / new_pages;
        let can_wait = chunks_left.saturating_mul(PAGES_COPIED_PER_CHUNK);
        let due = pages.len().saturating_sub(can_wait);
        if chunks_left > 0 && due <= next.len() {
            return;
        }
        let capacity = (pages.capacity() + new_pages).next_power_of_two();
        next.reserve_exact(capacity - next.len());
        let origins = pages[next.len()..due].iter().map(|page| page.load(Relaxed));
        next.extend(origins.map(AtomicPtr::new));
        if chunks_left == 0 {
            let outgrown = &mut chunks.outgrown_directories;
            retire(&mut chunks.directory, mem::take(next), outgrown);
            let start = chunks.directory.as_ptr().cast_mut();
            self.directory.store(start, Release);
        }
    }
}

/// Pushes onto a list that has room, and makes no reference to its earlier items.
fn append<U>(list: &mut Vec<U>, item: U) {
    assert!(list.len() < list.capacity());
    // SAFETY: the place lies within the capacity, and is initialised before it is counted.
    unsafe {
        list.as_mut_ptr().add(list.len()).write(item);
        list.set_len(list.len() + 1);
    }
}

/// A plain read, which the compiler can fold into the addition that follows. loom gets an atomic one,
/// whose order it can check.
///
/// # Safety
///
/// Every write to `pointer` happened before this call.
#[inline(always)]
unsafe fn read_settled<T>(pointer: &AtomicPtr<T>) -> *mut T {
    #[cfg(flyweight_loom)]
    return pointer.load(Relaxed);
    #[cfg(not(flyweight_loom))]
    // SAFETY: no write races with it.
    unsafe {
        *pointer.as_ptr()
    }
}

impl<T> Chunks<T> {
    pub(super) fn new() -> Self {
        Self {
            full: Vec::new(),
            current: Vec::new(),
            spare: Vec::new(),
            directory: Vec::new(),
            next_directory: Vec::new(),
            outgrown_directories: Vec::new(),
            room: 0,
        }
    }

    /// # Safety
    ///
    /// Nothing borrows the store.
    pub(super) unsafe fn free_outgrown(&mut self) {
        self.outgrown_directories = Vec::new();
        self.next_directory = Vec::new();
        self.spare = Vec::new();
        self.full.shrink_to_fit();
    }

    /// Whether a chunk of the largest size has just been added.
    pub(super) fn wants_spare(&self) -> bool {
        self.current.is_empty() && self.current.capacity() == Self::LARGEST
    }

    const LARGEST: usize = MAX_PAGES_PER_CHUNK * Store::<T>::PAGE_LEN;

    /// A chunk whose memory the system has handed over. A page fault takes as long as twenty inserts.
    pub(super) fn new_spare() -> Vec<T> {
        let mut chunk = Vec::with_capacity(Self::LARGEST);
        for entry in chunk
            .spare_capacity_mut()
            .iter_mut()
            .step_by(Store::<T>::PAGE_LEN)
        {
            *core::hint::black_box(entry) = core::mem::MaybeUninit::zeroed();
        }
        chunk
    }

    #[cfg(test)]
    pub(super) fn pages_copied(&self) -> usize {
        self.next_directory.len()
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.room * size_of::<T>()
            + self.spare.capacity() * size_of::<T>()
            + self.full.capacity() * size_of::<Vec<T>>()
            + self.next_directory.capacity() * size_of::<AtomicPtr<T>>()
            + list_bytes(&self.directory, &self.outgrown_directories)
    }

    pub(super) fn entries_mut(&mut self) -> impl Iterator<Item = &mut T> {
        self.full.iter_mut().flatten().chain(&mut self.current)
    }

    pub(super) fn into_entries(mut self) -> IntoEntries<T> {
        self.full.push(self.current);
        self.full.into_iter().flatten()
    }
}
