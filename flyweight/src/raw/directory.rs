//! The writer's half of a store's list of pages.

use alloc::vec::Vec;
use core::mem;

use super::store::Store;
use super::{list_bytes, retire};
use crate::sync::atomic::AtomicPtr;
use crate::sync::atomic::Ordering::{Relaxed, Release};

/// How much of a directory that is nearly full is copied into the next with each addition.
const PAGES_COPIED_AT_ONCE: usize = if cfg!(flyweight_loom) { 2 } else { 1 << 13 };

#[derive(Default)]
pub(super) struct Directory {
    /// It never outgrows its first allocation.
    current: Vec<AtomicPtr<u8>>,
    next: Vec<AtomicPtr<u8>>,
    /// A reader may still be inside any of these.
    outgrown: Vec<Vec<AtomicPtr<u8>>>,
}

impl Directory {
    pub(super) fn len(&self) -> usize {
        self.current.len()
    }

    /// Lists `count` more pages under one pointer, in room that was [reserved](Self::reserve). The store
    /// to `len` that first reaches into a page publishes it.
    pub(super) fn add(&mut self, pointer: *mut u8, count: usize) {
        for _ in 0..count {
            append(&mut self.current, AtomicPtr::new(pointer));
        }
    }

    /// Leaves room for `count` pages. A large directory is copied piece by piece, so that the copy is
    /// whole just when it is needed.
    ///
    /// # Safety
    ///
    /// This is the directory of `store`, which is not read once it is dropped.
    pub(super) unsafe fn reserve<P>(&mut self, store: &Store<P>, count: usize) {
        let pages = &self.current;
        let next = &mut self.next;
        let additions_left = (pages.capacity() - pages.len()) / count;
        let can_wait = additions_left.saturating_mul(PAGES_COPIED_AT_ONCE);
        let due = pages.len().saturating_sub(can_wait);
        if additions_left > 0 && due <= next.len() {
            return;
        }
        let capacity = (pages.capacity() + count).next_power_of_two();
        next.reserve_exact(capacity - next.len());
        let pointers = pages[next.len()..due].iter().map(|page| page.load(Relaxed));
        next.extend(pointers.map(AtomicPtr::new));
        if additions_left == 0 {
            retire(&mut self.current, mem::take(next), &mut self.outgrown);
            let start = self.current.as_ptr().cast_mut();
            store.directory.store(start, Release);
        }
    }

    /// # Safety
    ///
    /// Nothing borrows the store.
    pub(super) unsafe fn free_outgrown(&mut self) {
        self.outgrown = Vec::new();
        self.next = Vec::new();
    }

    #[cfg(test)]
    pub(super) fn pages_copied(&self) -> usize {
        self.next.len()
    }

    pub(super) fn heap_bytes(&self) -> usize {
        list_bytes(&self.current, &self.outgrown)
            + self.next.capacity() * size_of::<AtomicPtr<u8>>()
    }
}

/// Pushes onto a list that has room, and makes no reference to its earlier items.
#[inline(always)]
pub(super) fn append<U>(list: &mut Vec<U>, item: U) -> *const U {
    assert!(list.len() < list.capacity());
    // SAFETY: the place lies within the capacity, and is initialised before it is counted.
    unsafe {
        let place = list.as_mut_ptr().add(list.len());
        place.write(item);
        list.set_len(list.len() + 1);
        place
    }
}
