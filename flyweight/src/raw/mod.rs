//! The core under every scoped and global interner: one lock, over an index and a store.
//!
//! Each of those has a half that readers use without the lock, and a half under the lock that owns
//! the memory. The invariant: a [`Core`]'s halves are made together, and stay together until it is
//! dropped or consumed. The core calls no hasher of the user's, and knows nothing of keys.

#![allow(unsafe_code)]

mod batch;
mod bytes;
mod chunks;
mod directory;
mod elements;
mod give_back;
mod growth;
mod hashes;
mod index;
#[cfg(feature = "std")]
mod lasting;
mod limits;
mod lookup;
mod prefetch;
mod record_pages;
mod slice_pages;
mod slices;
mod store;

use alloc::vec::Vec;
use core::mem;
use core::num::NonZeroU32;

pub(crate) use self::batch::in_waves;
pub(crate) use self::chunks::IntoEntries;
pub use self::elements::Slice;
#[cfg(flyweight_loom)]
pub use self::give_back::PAGES_ARE_GIVEN_BACK;
use self::hashes::{ALWAYS_KEPT, Hashes};
use self::index::{Index, Table, Tables};
#[cfg(feature = "std")]
pub(crate) use self::lasting::LastingText;
pub(crate) use self::limits::Limits;
use self::limits::MAX_LEN;
pub(crate) use self::lookup::{Inserted, Newcomer};
pub(crate) use self::prefetch::Prefetcher;
pub(crate) use self::record_pages::{Built, RecordPages};
pub(crate) use self::slice_pages::SlicePages;
#[cfg(test)]
pub(crate) use self::slices::hash_slice;
pub(crate) use self::store::Pages;
use self::store::Store;
use crate::DefaultHashBuilder;
use crate::sync::Lock;
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;

/// An entry and its id.
pub(crate) type Found<'a, T> = (NonZeroU32, &'a T);

/// Entries in [`Pages`] of the kind `P`. Public only because a sealed trait names it.
// In this order, so that what every insert writes is a cache line away from what seldom changes.
#[repr(C)]
pub struct Core<P> {
    index: Index,
    limits: Limits,
    /// Without it, all the entries' hashes are kept.
    rehasher: Option<DefaultHashBuilder>,
    /// The next table, while it is being built in steps.
    successor: Lock<Option<Table>>,
    store: Store<P>,
    sizes: Sizes,
    /// Makes the core invariant in its entries, and `Sync` only if they are `Send`: any thread may
    /// add an entry that another will drop.
    owned: Lock<Owned<P>>,
}

struct Owned<P> {
    /// The length at which something must grow before another entry is added.
    due: usize,
    pages: P,
    hashes: Hashes,
    tables: Tables,
}

/// In bytes. Only the lock's holder writes them, and anyone may read them.
#[derive(Default)]
pub struct Sizes {
    /// The tables and the kept hashes.
    index: AtomicUsize,
    pages: AtomicUsize,
    text: AtomicUsize,
}

impl Sizes {
    #[inline(always)]
    fn add_text(&self, size: usize) {
        self.text.store(self.text.load(Relaxed) + size, Relaxed);
    }
}

/// Pages whose entries a core can copy.
///
/// # Safety
///
/// Unless it panics, `write_copy` writes the entry for the store's next id.
pub unsafe trait Duplicate: Pages {
    /// # Safety
    ///
    /// As for [`Newcomer::write`], though no room need have been made.
    unsafe fn write_copy(&mut self, entry: &Self::Entry, store: &Store<Self>, sizes: &Sizes);
}

impl<P: Pages> Owned<P> {
    fn report(&mut self, sizes: &Sizes) {
        let index_bytes = self.tables.heap_bytes() + self.hashes.heap_bytes();
        sizes.index.store(index_bytes, Relaxed);
        sizes.pages.store(self.pages.chunks().heap_bytes(), Relaxed);
    }
}

impl<P> Core<P> {
    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.store.len()
    }

    #[inline]
    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    pub(crate) fn memory_usage(&self) -> usize {
        self.sizes.index.load(Relaxed) + self.sizes.pages.load(Relaxed)
    }

    pub(crate) fn text_len(&self) -> usize {
        self.sizes.text.load(Relaxed)
    }

    /// Runs `action`, which must be short and none of the user's code, while `len` cannot rise.
    pub(crate) fn while_locked(&self, action: impl FnOnce()) {
        let _guard = self.owned.lock();
        action();
    }
}

impl<P: Pages> Core<P> {
    /// Every request must then be hashed by this hasher, or a clone of it.
    pub(crate) fn new<S>(capacity: usize, hasher: &S) -> Self {
        assert!(
            capacity <= MAX_LEN,
            "a capacity of {capacity} is more than the {MAX_LEN} values an interner can hold"
        );
        let mut core = Self::empty(P::rehasher(hasher));
        core.reserve(capacity);
        core
    }

    fn empty(rehasher: Option<DefaultHashBuilder>) -> Self {
        Self {
            index: Index::new(),
            store: Store::new(),
            limits: Limits::none(),
            sizes: Sizes::default(),
            owned: Lock::new(Owned {
                due: 0,
                pages: P::default(),
                hashes: Hashes::default(),
                tables: Tables::default(),
            }),
            successor: Lock::new(None),
            rehasher,
        }
    }

    /// Gives a core that is new, or nearly so, an index for `capacity` entries in all.
    pub(crate) fn reserve(&mut self, capacity: usize) {
        if capacity > self.len() {
            let kept = match self.rehasher {
                Some(_) => capacity.min(ALWAYS_KEPT),
                None => capacity,
            };
            self.owned.get_mut().hashes.reserve(kept);
            self.rebuild_table(capacity);
            self.take_stock();
        }
    }

    /// An empty core with the same limits, which comes by its hashes in the same way.
    fn emptied(&self) -> Self {
        let empty = Self::empty(self.rehasher.clone());
        empty.limits.copy_from(&self.limits);
        empty
    }

    /// Leaves an empty core with the same limits.
    pub(crate) fn take(&mut self) -> Self {
        let empty = self.emptied();
        mem::replace(self, empty)
    }

    /// A core with the first `len` entries, and the same limits. They are copied under no lock, and
    /// writers are held up only while one block of hashes is.
    pub(crate) fn copy(&self, len: usize) -> Self
    where
        P: Duplicate,
    {
        assert!(len <= self.len());
        let mut copy = self.emptied();
        let owned = copy.owned.get_mut();
        let mut kept = 0;
        for (index, entry) in self.store.entries(0..len).enumerate() {
            kept += usize::from(self.keeps_hash_of(index, entry));
            // SAFETY: these are the two halves of one store, and each entry is published in turn.
            unsafe {
                owned.pages.write_copy(entry, &copy.store, &copy.sizes);
                copy.store.publish(copy.store.next_id());
            }
        }
        while owned.hashes.len() < kept {
            owned.hashes.copy_block(&self.owned.lock().hashes, kept);
        }
        if len > 0 {
            match self.index.copy(len) {
                Some(table) => copy.replace_table(table),
                None => copy.rebuild_table(len),
            }
        }
        copy.take_stock();
        copy
    }

    #[inline(always)]
    fn keeps_hash_of(&self, index: usize, entry: &P::Entry) -> bool {
        index < ALWAYS_KEPT || !P::is_rehashed(entry) || self.rehasher.is_none()
    }

    /// Builds a table with room for `capacity` entries, all at once.
    fn rebuild_table(&mut self, capacity: usize) {
        let mut table = Table::reserve(capacity);
        table.zero(usize::MAX);
        self.place(&mut table, self.len(), None);
        self.replace_table(table);
    }

    fn replace_table(&mut self, table: Table) {
        let tables = &mut self.owned.get_mut().tables;
        // SAFETY: these are the two halves of one index, and nothing else borrows it.
        unsafe {
            self.index.install(tables, table);
            tables.free_outgrown();
        }
    }

    /// Follows any change that was made through `&mut`.
    fn take_stock(&mut self) {
        let owned = self.owned.get_mut();
        owned.due = self.store.len();
        owned.report(&self.sizes);
    }

    #[inline(always)]
    pub(crate) fn get(&self, id: NonZeroU32) -> Option<&P::Entry> {
        self.store.get(id)
    }

    /// Those that exist now.
    pub(crate) fn entries(
        &self,
    ) -> impl DoubleEndedIterator<Item = &P::Entry> + ExactSizeIterator + Clone {
        self.store.entries(0..self.len())
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        let len = self.len();
        let tables = &mut self.owned.get_mut().tables;
        *self.successor.get_mut() = None;
        tables.successor_bytes = 0;
        if len == 0 {
            self.index = Index::new();
            *tables = Tables::default();
        } else if tables.slots() != Table::slots_for(len) {
            self.rebuild_table(len);
        }
        let owned = self.owned.get_mut();
        owned.hashes.shrink_to_fit();
        // SAFETY: `&mut self` shows that no reader is left.
        unsafe {
            owned.tables.free_outgrown();
            owned.pages.chunks().free_unused();
        }
        self.take_stock();
    }
}

/// Puts `new` in the place of `current`, whose items stay alive and where they are. Readers may hold
/// them meanwhile: moving a vector neither reads its buffer nor claims it.
fn retire<U>(current: &mut Vec<U>, new: Vec<U>, retired: &mut Vec<Vec<U>>) {
    if !current.is_empty() {
        // The place is made first, so that running out of memory cannot free what readers see.
        retired.reserve(1);
        retired.push(mem::take(current));
    }
    *current = new;
}

/// The heap bytes of the two lists that [`retire`] works on.
fn list_bytes<U>(current: &Vec<U>, retired: &Vec<Vec<U>>) -> usize {
    let bytes = |list: &Vec<U>| list.capacity() * size_of::<U>();
    let lists: usize = retired.iter().chain([current]).map(bytes).sum();
    lists + retired.capacity() * size_of::<Vec<U>>()
}
