//! The memory under a store's pages.
//!
//! A chunk is a vector that never outgrows its first allocation. It is written through a pointer,
//! which makes no reference to its earlier contents, since readers may hold those.

use alloc::vec::{self, Vec};
use core::hint::black_box;
use core::iter::Flatten;
use core::mem::{self, MaybeUninit};

use super::directory::Directory;
use super::retire;

pub(crate) type IntoEntries<U> = Flatten<vec::IntoIter<Vec<U>>>;

/// Public only because a sealed trait names it.
pub struct Chunks<U> {
    pub(super) current: Vec<U>,
    full: Vec<Vec<U>>,
    /// The next chunk, if it is ready. It is empty.
    pub(super) spare: Vec<U>,
    /// The capacity of all but the spare, in bytes.
    bytes: usize,
    pub(super) directory: Directory,
}

impl<U> Default for Chunks<U> {
    fn default() -> Self {
        Self {
            current: Vec::new(),
            full: Vec::new(),
            spare: Vec::new(),
            bytes: 0,
            directory: Directory::default(),
        }
    }
}

impl<U> Chunks<U> {
    /// Makes an empty chunk, of at least this capacity, the current one.
    pub(super) fn begin(&mut self, capacity: usize) {
        let chunk = match self.spare.capacity() >= capacity {
            true => mem::take(&mut self.spare),
            false => Vec::with_capacity(capacity),
        };
        retire(&mut self.current, chunk, &mut self.full);
        self.bytes += self.current.capacity() * size_of::<U>();
    }

    /// Keeps a chunk that nothing more is added to.
    pub(super) fn keep(&mut self, chunk: Vec<U>) {
        let bytes = chunk.capacity() * size_of::<U>();
        self.full.push(chunk);
        self.bytes += bytes;
    }

    /// Whether chunks have grown to the `largest` size, and the next is not ready.
    pub(super) fn wants_spare(&self, largest: usize) -> bool {
        self.current.capacity() == largest && self.spare.capacity() == 0
    }

    /// A chunk whose memory the system has handed over. A page fault takes as long as twenty inserts.
    pub(super) fn new_spare(capacity: usize) -> Vec<U> {
        /// No system's pages are smaller.
        const SYSTEM_PAGE: usize = 4096;

        let mut chunk = Vec::with_capacity(capacity);
        let stride = SYSTEM_PAGE.checked_div(size_of::<U>()).unwrap_or(0).max(1);
        for unit in chunk.spare_capacity_mut().iter_mut().step_by(stride) {
            *black_box(unit) = MaybeUninit::zeroed();
        }
        chunk
    }

    /// # Safety
    ///
    /// Nothing borrows the store.
    pub(super) unsafe fn free_unused(&mut self) {
        // SAFETY: the caller's promise is the one that this asks for.
        unsafe { self.directory.free_outgrown() };
        self.spare = Vec::new();
        self.full.shrink_to_fit();
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.bytes
            + self.spare.capacity() * size_of::<U>()
            + self.full.capacity() * size_of::<Vec<U>>()
            + self.directory.heap_bytes()
    }

    pub(super) fn units_mut(&mut self) -> impl Iterator<Item = &mut U> {
        self.full.iter_mut().flatten().chain(&mut self.current)
    }

    pub(super) fn into_units(mut self) -> IntoEntries<U> {
        self.full.push(self.current);
        self.full.into_iter().flatten()
    }
}
