//! An append-only list whose items never move and are read without a lock.
//!
//! Items live in chunks, which are vectors that never outgrow their first allocation. A chunk is a
//! whole number of equal pages, and a directory points to each page, so reading an item takes a
//! shift, a mask and two loads.
//!
//! The invariant, upheld by [`Appender::push`]: once `len` is stored as `n`, the directory that
//! `directory` points to, and every later one, has an entry for each page of the first `n` items,
//! and those items are initialised. No item, and no directory entry in use, is moved, changed or
//! freed while the list is shared.

#![allow(unsafe_code)]

use alloc::vec::{self, Vec};
use core::hint::assert_unchecked;
use core::iter::Flatten;
use core::marker::PhantomData;
use core::{mem, ptr};

use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicPtr, AtomicUsize};
use crate::sync::{Guard, Lock};

/// Small enough for a factory of a few values, large enough to keep the directory under 2%.
const PAGE_BYTES: usize = 1024;
const MAX_PAGES_PER_CHUNK: usize = 32;

/// The list. `Notes` is further state that its owner wants under the same lock.
pub(crate) struct Pages<T, Notes> {
    len: AtomicUsize,
    directory: AtomicPtr<AtomicPtr<T>>,
    /// Makes the list invariant in `T`, and `Sync` only if `T: Send`: any thread may add an item
    /// that another will drop.
    owned: Lock<Owned<T, Notes>>,
    /// Makes the list `Sync` only if `T: Sync`: `get` lends items outside the lock.
    lends: PhantomData<T>,
}

struct Owned<T, Notes> {
    full_chunks: Vec<Vec<T>>,
    chunk: Vec<T>,
    directory: Vec<AtomicPtr<T>>,
    /// A reader may still be inside any of these.
    old_directories: Vec<Vec<AtomicPtr<T>>>,
    page_count: usize,
    notes: Notes,
}

pub(crate) type IntoItems<T> = Flatten<vec::IntoIter<Vec<T>>>;

impl<T, Notes> Pages<T, Notes> {
    const PAGE_LEN: usize = match PAGE_BYTES.checked_div(size_of::<T>()) {
        // The models must cross page boundaries within a few steps.
        _ if cfg!(flyweight_loom) => 1,
        None => PAGE_BYTES,
        Some(0) => 1,
        Some(fitting) => 1 << fitting.ilog2(),
    };

    pub(crate) fn new(notes: Notes) -> Self {
        let owned = Owned {
            chunk: Vec::new(),
            full_chunks: Vec::new(),
            directory: Vec::new(),
            old_directories: Vec::new(),
            page_count: 0,
            notes,
        };
        Self {
            len: AtomicUsize::new(0),
            directory: AtomicPtr::new(ptr::null_mut()),
            owned: Lock::new(owned),
            lends: PhantomData,
        }
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        // Pairs with the store in `push`: what was written before that store is visible.
        self.len.load(Acquire)
    }

    #[inline]
    pub(crate) fn get(&self, index: usize) -> Option<&T> {
        if index >= self.len() {
            return None;
        }
        // Pairs with the store in `grow_directory`, as this may be a directory newer than `len`.
        let directory = self.directory.load(Acquire);
        // SAFETY: `index < len`, so by the module's invariant this directory has the page's entry,
        // and it lives as long as `self`.
        let page = unsafe { &*directory.add(index / Self::PAGE_LEN) }.load(Relaxed);
        // SAFETY: the page holds `PAGE_LEN` items within one chunk. This one was initialised
        // before `len` passed it, and stays untouched as long as `self` is shared.
        Some(unsafe {
            // Spares every caller a test of the `Option`.
            assert_unchecked(!page.is_null());
            &*page.add(index % Self::PAGE_LEN)
        })
    }

    #[inline]
    pub(crate) fn lock(&self) -> Appender<'_, T, Notes> {
        Appender {
            owned: self.owned.lock(),
            pages: self,
        }
    }

    pub(crate) fn into_items(self) -> IntoItems<T> {
        let mut owned = self.owned.into_inner();
        owned.full_chunks.push(owned.chunk);
        owned.full_chunks.into_iter().flatten()
    }
}

/// The sole right to add items.
pub(crate) struct Appender<'a, T, Notes> {
    pages: &'a Pages<T, Notes>,
    owned: Guard<'a, Owned<T, Notes>>,
}

impl<'a, T, Notes> Appender<'a, T, Notes> {
    const PAGE_LEN: usize = Pages::<T, Notes>::PAGE_LEN;

    #[inline]
    pub(crate) fn notes(&mut self) -> &mut Notes {
        &mut self.owned.notes
    }

    /// Makes sure that the next `push` needs no memory, and so cannot panic.
    #[inline]
    pub(crate) fn reserve_one(&mut self) {
        if self.pages.len.load(Relaxed) == self.owned.page_count * Self::PAGE_LEN {
            self.add_chunk();
        }
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, item: T) -> &'a T {
        self.reserve_one();
        let index = self.pages.len.load(Relaxed);
        // Within its capacity, so the vector neither moves nor touches its earlier items.
        self.owned.chunk.push(item);
        self.pages.len.store(index + 1, Release);
        self.pages.get(index).expect("the item was just added")
    }

    #[cold]
    fn add_chunk(&mut self) {
        let first_page = self.owned.page_count;
        let new_pages = (first_page / 8).clamp(1, MAX_PAGES_PER_CHUNK);
        let page_count = first_page + new_pages;
        if self.owned.directory.len() < page_count {
            self.grow_directory(page_count.next_power_of_two());
        }

        let owned = &mut *self.owned;
        let chunk = Vec::with_capacity(new_pages * Self::PAGE_LEN);
        retire(&mut owned.chunk, chunk, &mut owned.full_chunks);
        for (page, entry) in owned.directory[first_page..page_count].iter().enumerate() {
            let start = owned.chunk.as_mut_ptr().wrapping_add(page * Self::PAGE_LEN);
            // Published by the store to `len` that first reaches into this page.
            entry.store(start, Relaxed);
        }
        owned.page_count = page_count;
    }

    fn grow_directory(&mut self, entries: usize) {
        let owned = &mut *self.owned;
        let old = owned.directory.iter().map(|page| page.load(Relaxed));
        let mut new = Vec::with_capacity(entries);
        new.extend(old.map(AtomicPtr::new));
        new.resize_with(entries, || AtomicPtr::new(ptr::null_mut()));
        retire(&mut owned.directory, new, &mut owned.old_directories);
        let start = owned.directory.as_ptr().cast_mut();
        self.pages.directory.store(start, Release);
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        fn bytes<U>(current: &Vec<U>, retired: &Vec<Vec<U>>) -> usize {
            let bytes = |list: &Vec<U>| list.capacity() * size_of::<U>();
            let lists: usize = retired.iter().chain([current]).map(bytes).sum();
            lists + retired.capacity() * size_of::<Vec<U>>()
        }
        let owned = &*self.owned;
        bytes(&owned.chunk, &owned.full_chunks) + bytes(&owned.directory, &owned.old_directories)
    }
}

/// Puts `new` in the place of `current`, whose items stay alive and where they are.
fn retire<U>(current: &mut Vec<U>, new: Vec<U>, retired: &mut Vec<Vec<U>>) {
    if !current.is_empty() {
        // The place is made first, so that running out of memory cannot free what readers see.
        retired.reserve(1);
        retired.push(mem::take(current));
    }
    *current = new;
}
