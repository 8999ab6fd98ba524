//! The core under every scoped and global interner: one lock, over an index and a store.
//!
//! Each of those has a half that readers use without the lock, and a half under the lock that owns
//! the memory. The invariant: a [`Core`]'s halves are made together, and stay together until it is
//! dropped or consumed. The core never hashes, and knows nothing of keys.

#![allow(unsafe_code)]

mod arena;
mod batch;
mod cell;
mod index;
mod lookup;
mod store;
mod texts;

use alloc::vec::Vec;
use core::mem;
use core::num::NonZeroU32;

pub(crate) use self::batch::{Prefetcher, in_waves};
use self::index::{Index, Table, Tables};
pub(crate) use self::lookup::Built;
pub(crate) use self::store::IntoEntries;
use self::store::{Chunks, Store};
pub(crate) use self::texts::Texts;
use crate::sync::Lock;
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;

/// A half-full table addressed by 32-bit hashes has room for this many.
pub(crate) const MAX_LEN: usize = 1 << 31;

/// An entry and its id.
pub(crate) type Found<'a, T> = (NonZeroU32, &'a T);

/// Entries of type `T`, which may point into an arena `A`.
pub(crate) struct Core<T, A = ()> {
    index: Index,
    store: Store<T>,
    limit: AtomicUsize,
    /// Makes the core invariant in `T`, and `Sync` only if `T: Send`: any thread may add an entry
    /// that another will drop.
    owned: Lock<Owned<T, A>>,
}

struct Owned<T, A> {
    tables: Tables,
    chunks: Chunks<T>,
    arena: A,
}

impl<T, A> Core<T, A> {
    fn with_arena(capacity: usize, arena: A) -> Self {
        assert!(
            capacity <= MAX_LEN,
            "a capacity of {capacity} is more than the {MAX_LEN} values an interner can hold"
        );
        let mut core = Self {
            index: Index::new(),
            store: Store::new(),
            limit: AtomicUsize::new(MAX_LEN),
            owned: Lock::new(Owned {
                tables: Tables::default(),
                chunks: Chunks::new(),
                arena,
            }),
        };
        if capacity > 0 {
            core.replace_table(Table::new(capacity, &[]));
        }
        core
    }

    fn replace_table(&mut self, table: Table) {
        // SAFETY: these are the two halves of one index, and nothing else borrows it.
        unsafe { self.index.install(&mut self.owned.get_mut().tables, table) };
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.store.len()
    }

    #[inline]
    pub(crate) fn limit(&self) -> usize {
        self.limit.load(Relaxed)
    }

    pub(crate) fn set_limit(&self, limit: usize) {
        self.limit.store(limit.min(MAX_LEN), Relaxed);
    }

    #[inline(always)]
    pub(crate) fn get(&self, id: NonZeroU32) -> Option<&T> {
        self.store.get(id.get()).map(|(_, entry)| entry)
    }

    /// The first `len` entries.
    fn entries(&self, len: usize) -> impl Iterator<Item = &T> {
        (0..len as u32).map(|index| self.store.get(index + 1).expect("there are so many").1)
    }

    /// Without the arena's.
    pub(crate) fn heap_bytes(&self) -> usize {
        let owned = self.owned.lock();
        owned.tables.heap_bytes() + owned.chunks.heap_bytes()
    }

    /// Leaves an empty core with the same limit.
    fn take_leaving(&mut self, arena: A) -> Self {
        let empty = Self::with_arena(0, arena);
        empty.set_limit(self.limit());
        mem::replace(self, empty)
    }

    /// A core with the same ids and limit. `copy_entry` runs under no lock.
    fn copy_into(&self, arena: A, copy_entry: impl Fn(&T, &mut A) -> T) -> Self {
        let (len, table, hashes) = {
            let tables = &self.owned.lock().tables;
            (self.len(), tables.copy_current(), tables.hashes.clone())
        };
        let mut copy = Self::with_arena(0, arena);
        copy.set_limit(self.limit());
        let owned = copy.owned.get_mut();
        owned.tables.hashes = hashes;
        for entry in self.entries(len) {
            let entry = copy_entry(entry, &mut owned.arena);
            // SAFETY: these are the two halves of one store.
            unsafe { copy.store.push(&mut owned.chunks, |_| entry) };
        }
        if let Some(table) = table.filter(|_| len > 0) {
            copy.replace_table(table);
        }
        copy
    }

    /// `hashes` gives the entries' hashes, should the table be larger than they need.
    fn shrink(&mut self, hashes: impl FnOnce(&Self) -> Vec<u32>) {
        let len = self.len();
        if len == 0 {
            (self.index, self.owned.get_mut().tables) = (Index::new(), Tables::default());
        } else if self.owned.get_mut().tables.capacity() > Table::capacity_for(len) {
            self.replace_table(Table::new(len, &hashes(self)));
        }
        let owned = self.owned.get_mut();
        owned.tables.hashes.shrink_to_fit();
        // SAFETY: `&mut self` shows that no reader is left.
        unsafe {
            owned.tables.free_outgrown();
            owned.chunks.free_outgrown();
        }
    }
}

/// Entries that stand alone, and whose hashes the index keeps.
impl<T> Core<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        let mut core = Self::with_arena(capacity, ());
        core.owned.get_mut().tables.hashes.reserve_exact(capacity);
        core
    }

    pub(crate) fn take(&mut self) -> Self {
        self.take_leaving(())
    }

    pub(crate) fn shrink_to_fit(&mut self) {
        self.shrink(|core| core.owned.lock().tables.hashes.clone());
    }

    pub(crate) fn into_entries(self) -> IntoEntries<T> {
        self.owned.into_inner().chunks.into_entries()
    }
}

impl<T: Clone> Clone for Core<T> {
    fn clone(&self) -> Self {
        self.copy_into((), |entry, ()| entry.clone())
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

/// The heap bytes of the two lists that [`retire`] works on.
fn list_bytes<U>(current: &Vec<U>, retired: &Vec<Vec<U>>) -> usize {
    let bytes = |list: &Vec<U>| list.capacity() * size_of::<U>();
    let lists: usize = retired.iter().chain([current]).map(bytes).sum();
    lists + retired.capacity() * size_of::<Vec<U>>()
}
