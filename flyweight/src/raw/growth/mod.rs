//! Making room for one more entry, in a time that does not grow with the index.
//!
//! A large table's successor is built in steps, by the writers that come after the one that filled
//! the table to its capacity. New entries go on into the old table, and readers see no other, until a step
//! has caught up with them.
//!
//! The successor has a lock of its own, so other writers go on inserting during a step. Should the
//! steps fall far behind, as when a writer is descheduled in the middle of one, they wait for that
//! lock and take a step themselves. Whoever holds both locks took the successor's first.
//!
//! The outgrown table then gives its pages back, a piece at a time and under no lock.

use core::iter::zip;

use arrayvec::ArrayVec;

use super::chunks::Chunks;
use super::give_back::give_back;
use super::hashes::ALWAYS_KEPT;
use super::index::Table;
use super::{Core, Owned, Pages};
use crate::sync::Guard;
use crate::sync::atomic::AtomicU32;

/// A table with fewer slots than this is replaced at once.
const LARGE: usize = if cfg!(flyweight_loom) { 8 } else { 1 << 17 };

/// Few, because a pool holds two tables for as long as the steps last.
const INSERTS_PER_STEP: usize = if cfg!(flyweight_loom) { 1 } else { 64 };
const SLOTS_ZEROED_PER_STEP: usize = if cfg!(flyweight_loom) { 10 } else { 1 << 16 };
const ENTRIES_PLACED_PER_STEP: usize = if cfg!(flyweight_loom) { 4 } else { 1 << 12 };

/// How many hashes are gathered before they are placed.
const RUN: usize = if cfg!(flyweight_loom) { 4 } else { 1 << 9 };
const _: () = assert!(ALWAYS_KEPT % RUN == 0);

impl<P: Pages> Core<P> {
    /// Does what is due before one more entry is added, and releases the lock. By the time that the
    /// caller has it again, more may be due, and the table may be another.
    #[inline(never)]
    pub(super) fn make_room(&self, mut owned: Guard<'_, Owned<P>>) {
        let len = self.len();
        if len >= owned.tables.due && owned.tables.slots() < LARGE {
            self.complete(&mut owned, Table::reserve(len + 1));
        }
        let lag = len.checked_sub(owned.tables.due);
        let must_wait = lag.is_some_and(|lag| lag >= owned.tables.slots() / 8);
        let piece = owned.tables.next_piece();
        let index_due = match lag {
            None if piece.is_some() => owned.tables.due.min(len + INSERTS_PER_STEP),
            None => owned.tables.due,
            Some(_) if must_wait => len,
            Some(_) => len + INSERTS_PER_STEP,
        };
        // A probe ends only at a vacant slot.
        debug_assert!(index_due < owned.tables.slots());

        // SAFETY: these are the two halves of one store.
        let pages_due = unsafe { owned.pages.make_room(&self.store) };
        owned.due = index_due.min(pages_due);
        owned.report(&self.sizes);
        let wants_spare = owned.pages.chunks().wants_spare(P::LARGEST_CHUNK);
        drop(owned);

        if wants_spare {
            self.make_spare();
        }
        if let Some(piece) = piece {
            // SAFETY: an outgrown table is freed only through `&mut self`.
            self.give_back(unsafe { &*piece });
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

    fn make_spare(&self) {
        let spare = Chunks::new_spare(P::LARGEST_CHUNK);
        let mut owned = self.owned.lock();
        owned.pages.chunks().spare = spare;
        owned.report(&self.sizes);
    }

    /// `piece` is from [`next_piece`](super::index::Tables::next_piece).
    fn give_back(&self, piece: &[AtomicU32]) {
        // SAFETY: these are whole pages of an outgrown table, whose slots are only hints.
        if unsafe { give_back(piece) } {
            let mut owned = self.owned.lock();
            owned.tables.given_back += size_of_val(piece);
            owned.report(&self.sizes);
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
        owned.report(&self.sizes);
    }

    /// Places the entries that `table` lacks, and makes it the one that readers use.
    fn complete(&self, owned: &mut Owned<P>, mut table: Table) {
        table.zero(usize::MAX);
        self.place(&mut table, self.len(), Some(owned));
        // SAFETY: these are the two halves of one index, and the new table is the larger.
        unsafe { self.index.install(&mut owned.tables, table) };
    }

    /// Fills `table` until it has `len` entries. `owned` is given by a caller that holds the lock.
    pub(super) fn place(&self, table: &mut Table, len: usize, owned: Option<&Owned<P>>) {
        while table.len() < len {
            let first = table.len();
            // So a run lies wholly on one side of `ALWAYS_KEPT`.
            let end = len.min((first + 1).next_multiple_of(RUN));
            let read_kept = |hashes: &mut [u32]| match owned {
                Some(owned) => owned.hashes.read(table.kept, hashes),
                None => self.owned.lock().hashes.read(table.kept, hashes),
            };
            let run = &mut [0; RUN][..end - first];
            table.kept += self.gather_hashes(first, run, read_kept);
            table.place(run);
        }
    }

    /// Fills `run` with the hashes of the entries from the index `first` on. `read_kept` gives the next
    /// of the kept hashes, and the result is how many it was asked for.
    fn gather_hashes(
        &self,
        first: usize,
        run: &mut [u32],
        read_kept: impl FnOnce(&mut [u32]),
    ) -> usize {
        let Some(hasher) = self.rehasher.as_ref().filter(|_| first >= ALWAYS_KEPT) else {
            read_kept(run);
            return run.len();
        };
        let mut gaps = ArrayVec::<&mut u32, RUN>::new();
        let entries = self.store.entries(first..first + run.len());
        for (hash, entry) in zip(run, entries) {
            if P::is_rehashed(entry) {
                // SAFETY: it is the rehasher that `P` gave.
                *hash = unsafe { P::rehash(entry, hasher) };
            } else {
                gaps.push(hash);
            }
        }
        if !gaps.is_empty() {
            let kept = &mut [0; RUN][..gaps.len()];
            read_kept(kept);
            zip(&mut gaps, kept).for_each(|(gap, hash)| **gap = *hash);
        }
        gaps.len()
    }
}

/// Lets tests and models assert that they met the state which they are there for.
#[cfg(any(test, flyweight_loom))]
impl<P> Core<P> {
    pub(crate) fn given_back(&self) -> usize {
        self.owned.lock().tables.given_back
    }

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
