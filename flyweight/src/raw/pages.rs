//! An append-only list whose items never move and are read without a lock.
//!
//! Items live in chunks, which are vectors that never outgrow their first allocation. A chunk is a
//! whole number of equal pages, and a directory points to each page, so reading an item takes a
//! shift, a mask and two loads.
//!
//! The invariant, upheld by [`Appender::push`]: once `len` is stored as `n`, the directory that
//! `directory` points to, and every later one, has an entry for each page of the first `n` items,
//! and those items are initialised. No item, chunk or directory is moved, changed or freed while
//! the list is shared.

#![allow(unsafe_code)]

use alloc::vec::{self, Vec};
use core::iter::Flatten;
use core::marker::PhantomData;
use core::ptr;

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
    chunks: Vec<Vec<T>>,
    /// The last is current. A reader may still be inside any of the others.
    directories: Vec<Vec<AtomicPtr<T>>>,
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
            chunks: Vec::new(),
            directories: Vec::new(),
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
        Some(unsafe { &*page.add(index % Self::PAGE_LEN) })
    }

    #[inline]
    pub(crate) fn lock(&self) -> Appender<'_, T, Notes> {
        Appender {
            owned: self.owned.lock(),
            pages: self,
        }
    }

    pub(crate) fn into_items(self) -> IntoItems<T> {
        self.owned.into_inner().chunks.into_iter().flatten()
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

    #[inline]
    pub(crate) fn push(&mut self, item: T) -> &'a T {
        self.reserve_one();
        let index = self.pages.len.load(Relaxed);
        let chunk = self.owned.chunks.last_mut().expect("a chunk is reserved");
        // Within its capacity, so the vector neither moves nor touches its earlier items.
        chunk.push(item);
        self.pages.len.store(index + 1, Release);
        self.pages.get(index).expect("the item was just added")
    }

    #[cold]
    fn add_chunk(&mut self) {
        let first_page = self.owned.page_count;
        let new_pages = (first_page / 8).clamp(1, MAX_PAGES_PER_CHUNK);
        let page_count = first_page + new_pages;
        if self.owned.directories.last().map_or(0, Vec::len) < page_count {
            self.grow_directory(page_count.next_power_of_two());
        }

        let owned = &mut *self.owned;
        owned.chunks.reserve(1);
        let mut chunk = Vec::<T>::with_capacity(new_pages * Self::PAGE_LEN);
        let directory = owned.directories.last().expect("it was just grown");
        for (page, entry) in directory[first_page..page_count].iter().enumerate() {
            let start = chunk.as_mut_ptr().wrapping_add(page * Self::PAGE_LEN);
            // Published by the store to `len` that first reaches into this page.
            entry.store(start, Relaxed);
        }
        owned.chunks.push(chunk);
        owned.page_count = page_count;
    }

    fn grow_directory(&mut self, entries: usize) {
        let directories = &mut self.owned.directories;
        let old = directories.last().map_or(&[][..], Vec::as_slice);
        let page_at = |page| old.get(page).map(|at: &AtomicPtr<T>| at.load(Relaxed));
        let new: Vec<_> = (0..entries)
            .map(|page| AtomicPtr::new(page_at(page).unwrap_or(ptr::null_mut())))
            .collect();
        let start = new.as_ptr().cast_mut();
        directories.push(new);
        self.pages.directory.store(start, Release);
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        fn bytes<U>(lists: &Vec<Vec<U>>) -> usize {
            let items = lists.iter().map(|list| list.capacity() * size_of::<U>());
            lists.capacity() * size_of::<Vec<U>>() + items.sum::<usize>()
        }
        bytes(&self.owned.chunks) + bytes(&self.owned.directories)
    }
}
