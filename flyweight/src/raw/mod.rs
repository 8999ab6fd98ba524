//! The core under every scoped and global interner: one lock, over an index and a store.
//!
//! Each of those has a half that readers use without the lock, and a half under the lock that owns
//! the memory. The invariant: a [`Core`]'s halves are made together, and stay together until it is
//! dropped or consumed. The core calls no hasher of the user's, and knows nothing of keys.

#![allow(unsafe_code)]

mod arena;
mod batch;
mod cell;
mod elements;
mod growth;
mod hashes;
mod index;
mod key;
#[cfg(feature = "std")]
mod lasting;
mod limits;
mod lookup;
mod prefetch;
mod slices;
mod store;

use alloc::vec::Vec;
use core::mem;
use core::num::NonZeroU32;

use self::arena::Arena;
pub(crate) use self::batch::in_waves;
pub(crate) use self::cell::Cell;
pub(crate) use self::elements::Elements;
use self::growth::Rehash;
use self::hashes::Hashes;
use self::index::{Index, Table, Tables};
#[cfg(feature = "std")]
pub(crate) use self::lasting::LastingText;
pub(crate) use self::limits::Limits;
use self::limits::MAX_LEN;
pub(crate) use self::lookup::{Built, Newcomer};
pub(crate) use self::prefetch::Prefetcher;
#[cfg(test)]
pub(crate) use self::slices::hash_slice;
pub(crate) use self::store::IntoEntries;
use self::store::{Chunks, Store};
use crate::sync::Lock;
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;

/// An entry and its id.
pub(crate) type Found<'a, T> = (NonZeroU32, &'a T);

/// Entries of type `T`. Public only because a sealed trait names it.
// In this order, so that what every insert writes is a cache line away from what seldom changes.
#[repr(C)]
pub struct Core<T> {
    index: Index,
    limits: Limits,
    /// Without it, the entries' hashes are kept.
    rehash: Option<Rehash<T>>,
    /// The next table, while it is being built in steps.
    successor: Lock<Option<Table>>,
    store: Store<T>,
    sizes: Sizes,
    /// Makes the core invariant in `T`, and `Sync` only if `T: Send`: any thread may add an entry
    /// that another will drop.
    owned: Lock<Owned<T>>,
}

struct Owned<T> {
    /// The length at which something must grow before another entry is added.
    due: usize,
    tables: Tables,
    hashes: Hashes,
    chunks: Chunks<T>,
    /// Empty unless the entries are cells, which point into it.
    arena: Arena,
}

/// In bytes. Only the lock's holder writes them, and anyone may read them.
#[derive(Default)]
pub struct Sizes {
    /// What the core holds on the heap, but for the arena.
    heap: AtomicUsize,
    arena: AtomicUsize,
    text: AtomicUsize,
}

/// An entry that a core can copy.
pub trait Duplicate {
    /// # Safety
    ///
    /// The copy is not read once the arena is dropped.
    unsafe fn duplicate(&self, arena: &mut Arena, sizes: &Sizes) -> Self;
}

impl<K: Clone, V: Clone> Duplicate for (K, V) {
    unsafe fn duplicate(&self, _: &mut Arena, _: &Sizes) -> Self {
        self.clone()
    }
}

impl<T> Owned<T> {
    fn heap_bytes(&self) -> usize {
        self.tables.heap_bytes() + self.hashes.heap_bytes() + self.chunks.heap_bytes()
    }
}

impl<T> Core<T> {
    fn new(capacity: usize, rehash: Option<Rehash<T>>) -> Self {
        assert!(
            capacity <= MAX_LEN,
            "a capacity of {capacity} is more than the {MAX_LEN} values an interner can hold"
        );
        let mut core = Self {
            index: Index::new(),
            store: Store::new(),
            limits: Limits::none(),
            sizes: Sizes::default(),
            owned: Lock::new(Owned {
                due: 0,
                tables: Tables::default(),
                hashes: Hashes::default(),
                chunks: Chunks::new(),
                arena: Arena::default(),
            }),
            successor: Lock::new(None),
            rehash,
        };
        core.reserve(capacity);
        core
    }

    /// Gives a core that is new, or nearly so, an index for `capacity` entries in all.
    pub(crate) fn reserve(&mut self, capacity: usize) {
        if capacity > self.len() {
            if self.rehash.is_none() {
                self.owned.get_mut().hashes.reserve(capacity);
            }
            self.rebuild_table(capacity);
            self.take_stock();
        }
    }

    /// Runs `action`, which must be short and none of the user's code, while `len` cannot rise.
    pub(crate) fn while_locked(&self, action: impl FnOnce()) {
        let _guard = self.owned.lock();
        action();
    }

    /// An empty core with the same limits, which comes by its hashes in the same way.
    fn emptied(&self) -> Self {
        let empty = Self::new(0, self.rehash.clone());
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
        T: Duplicate,
    {
        assert!(len <= self.len());
        let mut copy = self.emptied();
        let owned = copy.owned.get_mut();
        while self.rehash.is_none() && owned.hashes.copy_block(&self.owned.lock().hashes, len) {}
        for entry in self.store.entries(0..len) {
            // SAFETY: the entry is stored beside its arena, in the two halves of one store.
            unsafe {
                let entry = entry.duplicate(&mut owned.arena, &copy.sizes);
                copy.store.make_room(&mut owned.chunks);
                copy.store.push(&mut owned.chunks, entry, |_| ());
            }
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

    /// Builds a table with room for `capacity` entries, all at once.
    fn rebuild_table(&mut self, capacity: usize) {
        let mut table = Table::reserve(capacity);
        table.zero(usize::MAX);
        self.place(&mut table, self.len(), None);
        self.replace_table(table);
    }

    fn replace_table(&mut self, table: Table) {
        // SAFETY: these are the two halves of one index, and nothing else borrows it.
        unsafe { self.index.install(&mut self.owned.get_mut().tables, table) };
    }

    /// Follows any change that was made through `&mut`.
    fn take_stock(&mut self) {
        let owned = self.owned.get_mut();
        owned.due = self.store.len();
        self.sizes.heap.store(owned.heap_bytes(), Relaxed);
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.store.len()
    }

    #[inline]
    pub(crate) fn limits(&self) -> &Limits {
        &self.limits
    }

    #[inline(always)]
    pub(crate) fn get(&self, id: NonZeroU32) -> Option<&T> {
        self.store.get(id)
    }

    /// Those that exist now.
    pub(crate) fn entries(
        &self,
    ) -> impl DoubleEndedIterator<Item = &T> + ExactSizeIterator + Clone {
        self.store.entries(0..self.len())
    }

    pub(crate) fn memory_usage(&self) -> usize {
        self.sizes.heap.load(Relaxed) + self.sizes.arena.load(Relaxed)
    }

    pub(crate) fn text_len(&self) -> usize {
        self.sizes.text.load(Relaxed)
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        let len = self.len();
        let tables = &mut self.owned.get_mut().tables;
        *self.successor.get_mut() = None;
        tables.successor_bytes = 0;
        if len == 0 {
            self.index = Index::new();
            *tables = Tables::default();
        } else if tables.capacity() != Table::capacity_for(len) {
            self.rebuild_table(len);
        }
        let owned = self.owned.get_mut();
        owned.hashes.shrink_to_fit();
        // SAFETY: `&mut self` shows that no reader is left.
        unsafe {
            owned.tables.free_outgrown();
            owned.chunks.free_outgrown();
        }
        self.take_stock();
    }
}

/// Entries that stand alone, and whose hashes are kept.
impl<K, V> Core<(K, V)> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Self::new(capacity, None)
    }

    /// The index is stale if a key is changed.
    pub(crate) fn entries_mut(&mut self) -> impl Iterator<Item = &mut (K, V)> {
        self.owned.get_mut().chunks.entries_mut()
    }

    pub(crate) fn into_entries(self) -> IntoEntries<(K, V)> {
        self.owned.into_inner().chunks.into_entries()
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
