//! Making room for one more entry, in a time that does not grow with the index.
//!
//! A large table's successor is built in steps, spread over the inserts that follow the one that
//! filled the table halfway. Those go on into the old table, and readers see no other, until a step
//! has caught up with them. By then the old table is 54% full.

use super::index::Table;
use super::{Core, Owned};
use crate::sync::atomic::Ordering::Relaxed;

/// How much one step does.
struct Step {
    slots_zeroed: usize,
    entries_placed: usize,
}

/// A table with room for fewer entries than this is replaced at once.
const LARGE: usize = if cfg!(flyweight_loom) { 4 } else { 1 << 16 };

const INSERTS_PER_STEP: usize = if cfg!(flyweight_loom) { 1 } else { 256 };

const ONE_STEP: Step = Step {
    slots_zeroed: if cfg!(flyweight_loom) { 10 } else { 1 << 16 },
    entries_placed: if cfg!(flyweight_loom) { 3 } else { 1 << 12 },
};

const ALL_AT_ONCE: Step = Step {
    slots_zeroed: usize::MAX,
    entries_placed: usize::MAX,
};

impl<T> Core<T> {
    /// Does what is due before one more entry is added. It may replace the table.
    #[inline(never)]
    pub(super) fn make_room(&self, owned: &mut Owned<T>) {
        if self.len() >= owned.tables.due {
            self.grow_index(owned);
        }
        // SAFETY: these are the two halves of one store.
        let store_due = unsafe { self.store.make_room(&mut owned.chunks) };
        let hashes_due = owned.hashes.make_room();
        owned.due = owned.tables.due.min(store_due).min(hashes_due);
        self.sizes.heap.store(owned.heap_bytes(), Relaxed);
    }

    /// Lets tests and models assert that they met a table whose successor was being built.
    #[cfg(any(test, flyweight_loom))]
    pub(crate) fn is_half_built(&self) -> bool {
        self.owned.lock().tables.unfinished.is_some()
    }

    fn grow_index(&self, owned: &mut Owned<T>) {
        let len = self.len();
        let tables = &mut owned.tables;
        let step = match tables.capacity() < LARGE {
            true => ALL_AT_ONCE,
            false => ONE_STEP,
        };
        let begin = || Table::reserve(len + 1);
        let mut table = tables.unfinished.take().unwrap_or_else(begin);
        if table.zero(step.slots_zeroed) {
            (owned.hashes).place(&self.store, &mut table, step.entries_placed);
            if table.len() == len {
                // SAFETY: these are the two halves of one index, and the new table is the larger.
                return unsafe { self.index.install(tables, table) };
            }
        }
        tables.unfinished = Some(table);
        tables.due = len + INSERTS_PER_STEP;
        // A probe ends only at a vacant slot.
        debug_assert!(tables.due < 2 * tables.capacity());
    }
}

#[cfg(all(test, not(flyweight_loom)))]
mod tests;
