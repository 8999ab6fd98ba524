//! The index from hashes to ids: open addressing, linear probing, outgrown at its [`capacity`].
//!
//! A table is its mask, `mask + 1` slots, and a spare slot that stays vacant. A slot is 0 when
//! vacant. Otherwise the bits of the mask hold an id, and the bits above hold the same bits of its
//! hash, which spare most comparisons. A slot is only a hint: what it names is read through the
//! store, which orders its own memory. So slots need no more than `Relaxed`.
//!
//! An outgrown table may give its pages back to the system, and its slots then read as vacant. So a
//! vacant slot shows that a key is absent only if [`Index::is_probed_by`] holds afterwards.
//!
//! The invariant: `Index::table` points to the static empty table or to one of its [`Tables`],
//! which frees none while the index is shared. While it is shared, tables only get larger, and
//! `Index::mask` is stored after the table it belongs to.

use alloc::vec::Vec;
use core::iter::zip;
use core::{ptr, slice};

use super::give_back::{Words, whole_pages};
use super::prefetch::prefetch;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use crate::sync::atomic::{AtomicPtr, AtomicU32, fence};

const MIN_SLOTS: usize = if cfg!(flyweight_loom) { 2 } else { 32 };

/// How many words of an outgrown table are given back at a time. They are an even number of pages.
const PIECE: usize = 1 << 19;

/// How many entries a table of `slots` takes before it is outgrown. A fuller table costs a hit 15% while
/// it is in the cache, and nothing once the hit waits for memory.
pub(super) fn capacity(slots: usize) -> usize {
    match slots {
        ..0x4_0000 => slots / 2,
        _ => slots / 16 * 11,
    }
}

/// The size of the table that follows one of `slots`. Up to a megabyte most steps are fourfold,
/// which halves the work of filling a small interner and leaves fewer outgrown tables behind. The
/// exception is where a table and its values would crowd each other out of the second-level cache.
fn next_size(slots: usize) -> usize {
    let factor = match slots.ilog2() {
        _ if cfg!(flyweight_loom) => 2,
        5 | 14 | 15 | 18.. => 2,
        _ => 4,
    };
    slots.checked_mul(factor).expect("capacity overflow")
}

/// The mask and the spare slot.
const EXTRA_WORDS: usize = 2;

/// The half of the index that readers use.
pub(super) struct Index {
    table: AtomicPtr<AtomicU32>,
    /// A copy of the table's, so that a hit need not wait for the table's address to read it.
    mask: AtomicU32,
}

/// The half that owns the memory, for the writer.
#[derive(Default)]
pub(super) struct Tables {
    current: Vec<AtomicU32>,
    /// A reader may still be probing any of these.
    outgrown: Vec<Vec<AtomicU32>>,
    /// What the last of them has yet to give back.
    to_give_back: Words,
    /// The bytes that they have given back.
    pub(super) given_back: usize,
    /// Those of the next table, while it is being built in steps.
    pub(super) successor_bytes: usize,
    /// The length at which the next table is to be begun, or taken a step further.
    pub(super) due: usize,
}

impl Index {
    pub(super) fn new() -> Self {
        #[cfg(not(flyweight_loom))]
        let empty = {
            static EMPTY: [AtomicU32; 3] = [const { AtomicU32::new(0) }; 3];
            &EMPTY
        };
        #[cfg(flyweight_loom)]
        let empty = Vec::from([0; 3].map(AtomicU32::new)).leak();
        Self {
            table: AtomicPtr::new(empty.as_ptr().cast_mut()),
            mask: AtomicU32::new(0),
        }
    }

    /// The id that the first two slots of a probe give for `hash`, or else any number.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u32) -> u32 {
        // In this order, so that the table is no older than the mask. Both pair with `install`.
        let mask = self.mask.load(Acquire);
        let table = self.table.load(Acquire);
        // SAFETY: by the module's invariant the table is alive, and it begins with its mask.
        debug_assert!(mask <= unsafe { &*table }.load(Relaxed));
        let position = hash & mask;
        let tag = hash ^ position;
        // SAFETY: the table is at least as large as the mask, and its spare slot follows its last.
        let [first, second] =
            unsafe { &*table.add(1 + position as usize).cast::<[AtomicU32; 2]>() };
        // Where the tag differs, high bits remain. So the least is the match, found with no branch.
        (first.load(Relaxed) ^ tag).min(second.load(Relaxed) ^ tag)
    }

    #[inline(always)]
    pub(super) fn probe(&self, hash: u32) -> Probe<'_> {
        let table = self.table.load(Acquire);
        // SAFETY: by the module's invariant the table lives as long as this borrow. It begins with
        // its own mask, which never changes, and has that many slots and one more.
        let slots = unsafe {
            let mask = (*table).load(Relaxed);
            slice::from_raw_parts(table.add(1), mask as usize + 1)
        };
        Probe::new(slots, hash)
    }

    /// Whether `probe` runs over the current table. If so, no slot that it has read was given back.
    #[inline(always)]
    pub(super) fn is_probed_by(&self, probe: &Probe<'_>) -> bool {
        // A table is replaced before its pages go, so whoever saw them gone sees that too.
        fence(Acquire);
        let table = self.table.load(Relaxed);
        ptr::eq(table.wrapping_add(1), probe.slots.as_ptr())
    }

    /// The current table with its first `len` entries alone, unless they are more than its capacity
    /// or it is outgrown meanwhile. The caller has seen the store that long.
    pub(super) fn copy(&self, len: usize) -> Option<Table> {
        let probe = self.probe(0);
        if len > capacity(probe.slots.len()) {
            return None;
        }
        // Entries are placed in id order, so no probe for an earlier one passes over a later one.
        let is_earlier = |slot: &u32| (slot & probe.mask()) as usize <= len;
        let slots = probe.slots.iter().map(|slot| slot.load(Relaxed));
        let slots = slots.map(|slot| Some(slot).filter(is_earlier).unwrap_or(0));
        let mut table = Table::with_slots(probe.slots.len());
        table.words.extend(slots.map(AtomicU32::new));
        table.zero(usize::MAX);
        table.len = len;
        self.is_probed_by(&probe).then_some(table)
    }

    /// Makes `table` the one that readers use.
    ///
    /// # Safety
    ///
    /// `tables` is this index's other half, and is kept as long as the index. Unless nothing else
    /// borrows the index, `table` is no smaller than the one it replaces.
    pub(super) unsafe fn install(&self, tables: &mut Tables, table: Table) {
        assert!(table.is_zeroed());
        let to_give_back = whole_pages(&tables.current);
        super::retire(&mut tables.current, table.words, &mut tables.outgrown);
        tables.to_give_back = to_give_back;
        tables.due = capacity(tables.slots());
        tables.successor_bytes = 0;
        let words = &tables.current;
        self.table.store(words.as_ptr().cast_mut(), Release);
        self.mask.store(words[0].load(Relaxed), Release);
    }
}

impl Tables {
    /// Those of the current table.
    #[inline]
    pub(super) fn slots(&self) -> usize {
        self.current.len().saturating_sub(EXTRA_WORDS)
    }

    /// The next pages that an outgrown table can give back. They stay allocated while the index is shared.
    pub(super) fn next_piece(&mut self) -> Option<*const [AtomicU32]> {
        let Words { start, end } = self.to_give_back;
        if start >= end {
            return None;
        }
        let piece = start..end.min(start + PIECE);
        self.to_give_back.start = piece.end;
        Some(&self.outgrown.last()?[piece])
    }

    #[cfg(test)]
    pub(super) fn outgrown(&self) -> &[Vec<AtomicU32>] {
        &self.outgrown
    }

    /// # Safety
    ///
    /// Nothing borrows the index.
    pub(super) unsafe fn free_outgrown(&mut self) {
        self.outgrown = Vec::new();
        self.to_give_back = 0..0;
        self.given_back = 0;
    }

    pub(super) fn heap_bytes(&self) -> usize {
        super::list_bytes(&self.current, &self.outgrown) + self.successor_bytes - self.given_back
    }
}

/// A table that readers cannot see yet. It is zeroed first, and then filled in id order.
pub(super) struct Table {
    words: Vec<AtomicU32>,
    slots: usize,
    len: usize,
    /// How many of the entries that have been placed had their hashes kept.
    pub(super) kept: usize,
}

impl Table {
    /// The size of the smallest table that has room for `entries`.
    pub(super) fn slots_for(entries: usize) -> usize {
        let mut slots = MIN_SLOTS;
        while capacity(slots) < entries {
            slots = next_size(slots);
        }
        slots
    }

    /// Allocates a table with room for `entries`, and leaves its slots untouched.
    pub(super) fn reserve(entries: usize) -> Self {
        Self::with_slots(Self::slots_for(entries))
    }

    fn with_slots(slots: usize) -> Self {
        let mut words = Vec::with_capacity(slots + EXTRA_WORDS);
        words.push(AtomicU32::new((slots - 1) as u32));
        Self {
            words,
            slots,
            len: 0,
            kept: 0,
        }
    }

    /// How many entries have been placed.
    #[inline]
    pub(super) fn len(&self) -> usize {
        self.len
    }

    #[cfg(test)]
    pub(super) fn zeroed(&self) -> usize {
        self.words.len() - 1
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.words.capacity() * size_of::<u32>()
    }

    pub(super) fn is_zeroed(&self) -> bool {
        self.words.len() == self.slots + EXTRA_WORDS
    }

    /// Zeroes up to `most` more slots, and says whether all are.
    pub(super) fn zero(&mut self, most: usize) -> bool {
        let whole = self.slots + EXTRA_WORDS;
        let end = whole.min(self.words.len().saturating_add(most));
        self.words.resize_with(end, || AtomicU32::new(0));
        end == whole
    }

    /// Places the entries that have these hashes, under the next ids.
    pub(super) fn place(&mut self, hashes: &[u32]) {
        /// How far ahead of the entry being placed its successors' slots are fetched.
        const LEAD: usize = 16;

        let slots = &self.words[1..=self.slots];
        let fetch = |&hash: &u32| Probe::new(slots, hash).prefetch();
        let mut id = self.len as u32;
        let mut place = |&hash: &u32| {
            id += 1;
            Probe::new(slots, hash).vacancy().occupy(id);
        };
        let (first, later) = hashes.split_at(LEAD.min(hashes.len()));
        first.iter().for_each(fetch);
        for (hash, later) in zip(hashes, later) {
            fetch(later);
            place(hash);
        }
        hashes[later.len()..].iter().for_each(place);
        self.len += hashes.len();
    }
}

/// A walk over the slots where a hash may be. It can be taken up again where it rested, because a
/// later entry with that hash lies there or beyond.
#[derive(Clone, Copy)]
pub(super) struct Probe<'a> {
    /// A power of two of them.
    slots: &'a [AtomicU32],
    tag: u32,
    position: u32,
}

impl<'a> Probe<'a> {
    #[inline(always)]
    fn new(slots: &'a [AtomicU32], hash: u32) -> Self {
        let position = hash & (slots.len() - 1) as u32;
        let tag = hash ^ position;
        Self {
            slots,
            tag,
            position,
        }
    }

    #[inline(always)]
    fn mask(&self) -> u32 {
        (self.slots.len() - 1) as u32
    }

    #[inline(always)]
    fn slot(&self) -> &'a AtomicU32 {
        // SAFETY: there is at least one slot, and `position` is always masked by their number.
        unsafe { self.slots.get_unchecked(self.position as usize) }
    }

    /// A probe of the same table, which spares reading the index while a writer changes its line.
    #[inline(always)]
    pub(super) fn for_hash(&self, hash: u32) -> Self {
        Self::new(self.slots, hash)
    }

    #[inline(always)]
    pub(super) fn prefetch(&self) {
        prefetch(self.slot());
    }

    /// Like [`candidate`](Self::candidate), but with no branch on which of the first two slots has
    /// it. Then it stays where it is.
    #[inline(always)]
    pub(super) fn likeliest(&mut self) -> Option<u32> {
        let mut next = *self;
        next.advance();
        let [first, second] = [self.slot(), next.slot()].map(|slot| slot.load(Relaxed) ^ self.tag);
        let guess = first.min(second);
        if guess.wrapping_sub(1) < self.mask() {
            return Some(guess);
        }
        self.candidate()
    }

    #[inline(always)]
    pub(super) fn advance(&mut self) {
        self.position = self.position.wrapping_add(1) & self.mask();
    }

    /// Comes to rest on the next id that may have the hash, or else on a vacant slot.
    #[inline(always)]
    pub(super) fn candidate(&mut self) -> Option<u32> {
        loop {
            let slot = self.slot().load(Relaxed);
            if slot == 0 {
                return None;
            }
            if slot ^ self.tag <= self.mask() {
                return Some(slot ^ self.tag);
            }
            self.advance();
        }
    }

    /// Comes to rest on a vacant slot, for a key that is known to be new.
    #[inline]
    fn vacancy(mut self) -> Self {
        while self.slot().load(Relaxed) != 0 {
            self.advance();
        }
        self
    }

    /// Fills the vacant slot that the probe rests on. For the lock's holder only.
    #[inline(always)]
    pub(super) fn occupy(self, id: u32) {
        self.slot().store(self.tag | id, Relaxed);
    }
}
