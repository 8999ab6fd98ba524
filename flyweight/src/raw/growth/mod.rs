//! Making room for one more entry, in a time that does not grow with the index.
//!
//! A large table's successor is built in steps, by the writers that come after the one that filled
//! the table halfway. New entries go on into the old table, and readers see no other, until a step
//! has caught up with them.
//!
//! The successor has a lock of its own, so other writers go on inserting during a step. Should the
//! steps fall far behind, as when a writer is descheduled in the middle of one, they wait for that
//! lock and take a step themselves. Whoever holds both locks took the successor's first.

use super::index::Table;
use super::store::{Chunks, Store};
use super::{Core, Owned};
use crate::DefaultHashBuilder;
use crate::sync::Guard;
use crate::sync::atomic::Ordering::Relaxed;

/// A table with room for fewer entries than this is replaced at once.
const LARGE: usize = if cfg!(flyweight_loom) { 4 } else { 1 << 16 };

const INSERTS_PER_STEP: usize = if cfg!(flyweight_loom) { 1 } else { 256 };
const SLOTS_ZEROED_PER_STEP: usize = if cfg!(flyweight_loom) { 10 } else { 1 << 16 };
const ENTRIES_PLACED_PER_STEP: usize = if cfg!(flyweight_loom) { 4 } else { 1 << 12 };

/// How many hashes are gathered before they are placed.
const RUN: usize = if cfg!(flyweight_loom) { 4 } else { 1 << 10 };

/// For entries that our own code can hash again, which saves keeping 4 bytes for each.
pub(super) struct Rehash<T> {
    pub(super) hasher: DefaultHashBuilder,
    /// Writes the hashes of a store's entries, from an index on.
    pub(super) write: fn(&DefaultHashBuilder, &Store<T>, usize, &mut [u32]),
}

impl<T> Clone for Rehash<T> {
    fn clone(&self) -> Self {
        let hasher = self.hasher.clone();
        Self { hasher, ..*self }
    }
}

impl<T> Core<T> {
    /// Does what is due before one more entry is added, and releases the lock. By the time that the
    /// caller has it again, more may be due, and the table may be another.
    #[inline(never)]
    pub(super) fn make_room(&self, mut owned: Guard<'_, Owned<T>>) {
        let len = self.len();
        let capacity = owned.tables.capacity();
        if len >= owned.tables.due && capacity < LARGE {
            self.complete(&mut owned, Table::reserve(len + 1));
        }
        let lag = len.checked_sub(owned.tables.due);
        let must_wait = lag.is_some_and(|lag| lag >= capacity / 4);
        let index_due = match lag {
            None => owned.tables.due,
            Some(_) if must_wait => len,
            Some(_) => len + INSERTS_PER_STEP,
        };
        // A probe ends only at a vacant slot.
        debug_assert!(index_due < 2 * owned.tables.capacity());

        // SAFETY: these are the two halves of one store.
        let store_due = unsafe { self.store.make_room(&mut owned.chunks) };
        let hashes_due = match self.rehash {
            None => owned.hashes.make_room(),
            Some(_) => usize::MAX,
        };
        owned.due = index_due.min(store_due).min(hashes_due);
        self.sizes.heap.store(owned.heap_bytes(), Relaxed);
        let wants_spare = owned.chunks.wants_spare();
        drop(owned);

        if wants_spare {
            let spare = Chunks::new_spare();
            let mut owned = self.owned.lock();
            owned.chunks.spare = spare;
            self.sizes.heap.store(owned.heap_bytes(), Relaxed);
        }
        let successor = match lag {
            None => None,
            Some(_) if must_wait => Some(self.successor.lock()),
            Some(_) => self.successor.try_lock(),
        };
        if let Some(mut successor) = successor {
            self.step(&mut successor);
        }
    }

    fn step(&self, successor: &mut Option<Table>) {
        let mut owned = self.owned.lock();
        let len = self.len();
        // Another writer may have taken it meanwhile.
        if len < owned.tables.due {
            return;
        }
        let is_nearly_whole =
            |table: &mut Table| table.is_zeroed() && len - table.len() <= ENTRIES_PLACED_PER_STEP;
        if let Some(table) = successor.take_if(is_nearly_whole) {
            self.complete(&mut owned, table);
        } else {
            drop(owned);
            let table = successor.get_or_insert_with(|| Table::reserve(len + 1));
            if table.zero(SLOTS_ZEROED_PER_STEP) {
                self.place(table, len.min(table.len() + ENTRIES_PLACED_PER_STEP), None);
            }
            owned = self.owned.lock();
            owned.tables.due += INSERTS_PER_STEP;
            owned.tables.successor_bytes = table.heap_bytes();
        }
        self.sizes.heap.store(owned.heap_bytes(), Relaxed);
    }

    /// Places the entries that `table` lacks, and makes it the one that readers use.
    fn complete(&self, owned: &mut Owned<T>, mut table: Table) {
        table.zero(usize::MAX);
        self.place(&mut table, self.len(), Some(owned));
        // SAFETY: these are the two halves of one index, and the new table is the larger.
        unsafe { self.index.install(&mut owned.tables, table) };
    }

    /// Fills `table` until it has `len` entries. `owned` is given by a caller that holds the lock.
    pub(super) fn place(&self, table: &mut Table, len: usize, owned: Option<&Owned<T>>) {
        let mut buffer = [0; RUN];
        while table.len() < len {
            let first = table.len();
            // So that it lies within one block of kept hashes.
            let end = len.min((first + 1).next_multiple_of(RUN));
            let run = &mut buffer[..end - first];
            let mut copy_kept = |owned: &Owned<T>| {
                run.copy_from_slice(&owned.hashes.run_from(first)[..end - first]);
            };
            match (&self.rehash, owned) {
                (Some(Rehash { hasher, write }), _) => write(hasher, &self.store, first, run),
                (None, Some(owned)) => copy_kept(owned),
                (None, None) => copy_kept(&self.owned.lock()),
            }
            table.place(run);
        }
    }

    /// Lets tests and models assert that they met a table whose successor was being built.
    #[cfg(any(test, flyweight_loom))]
    pub(crate) fn is_half_built(&self) -> bool {
        self.owned.lock().tables.successor_bytes > 0
    }

    #[cfg(flyweight_loom)]
    pub(crate) fn is_in_a_step(&self) -> bool {
        self.successor.try_lock().is_none()
    }
}

#[cfg(all(test, not(flyweight_loom)))]
mod tests;
