//! The index from hashes to ids: open addressing, linear probing, at most half full.

use alloc::boxed::Box;

use crate::sync::atomic::AtomicU32;
use crate::sync::atomic::Ordering::Relaxed;

/// A slot is 0 when vacant. Otherwise the bits that choose a position in a table of this size
/// hold an id, and the bits above hold the same bits of its hash, which spare most comparisons.
///
/// A slot is only a hint: what it names is read through the pages, which order their own memory.
/// So `Relaxed` is enough here.
pub(super) struct Table {
    slots: Box<[AtomicU32]>,
}

const MIN_SLOTS: usize = if cfg!(flyweight_loom) { 2 } else { 64 };

/// Up to this size, a megabyte, tables grow fourfold. They are then sparser, and so faster, and
/// leave fewer outgrown ones behind.
const SMALL_SLOTS: usize = if cfg!(flyweight_loom) { 2 } else { 1 << 18 };

impl Table {
    /// A table with room for `values`, holding the given hashes under the ids 1, 2, …
    #[cold]
    pub(super) fn new(values: usize, hashes: &[u32]) -> Self {
        let mut slots = MIN_SLOTS;
        while slots / 2 < values {
            let factor = if slots < SMALL_SLOTS { 4 } else { 2 };
            slots = slots.checked_mul(factor).expect("capacity overflow");
        }
        let table = Self {
            slots: (0..slots).map(|_| AtomicU32::new(0)).collect(),
        };
        for (&hash, id) in hashes.iter().zip(1..) {
            let mut probe = table.probe(hash);
            while probe.next().is_some() {}
            probe.occupy(id);
        }
        table
    }

    #[inline]
    pub(super) fn capacity(&self) -> usize {
        self.slots.len() / 2
    }

    /// The index, which is the id less one, that the first two slots of a probe give for `hash`.
    /// If they give none, it is a number that no entry of this table has.
    #[inline(always)]
    pub(super) fn guess(&self, hash: u32) -> u32 {
        // Never empty, but the test spares both reads theirs.
        let Some(mask) = self.slots.len().checked_sub(1) else {
            return u32::MAX;
        };
        let tag = hash & !(mask as u32);
        // Where the tag differs, high bits remain. So the least is the match, found with no branch.
        let index = |step| {
            let slot = self.slots[(hash as usize).wrapping_add(step) & mask].load(Relaxed);
            (slot ^ tag).wrapping_sub(1)
        };
        index(0).min(index(1))
    }

    #[inline]
    pub(super) fn probe(&self, hash: u32) -> Probe<'_> {
        let mask = (self.slots.len() - 1) as u32;
        Probe {
            slots: &self.slots,
            mask,
            tag: hash & !mask,
            position: hash & mask,
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        size_of_val(&*self.slots)
    }
}

/// Yields the ids that may have a hash, and comes to rest on a vacant slot.
pub(super) struct Probe<'a> {
    slots: &'a [AtomicU32],
    mask: u32,
    tag: u32,
    position: u32,
}

impl Probe<'_> {
    /// Fills the vacant slot that an exhausted probe rests on. For the lock's holder only.
    #[inline]
    pub(super) fn occupy(self, id: u32) {
        self.slots[self.position as usize].store(self.tag | id, Relaxed);
    }
}

impl Iterator for Probe<'_> {
    type Item = u32;

    #[inline]
    fn next(&mut self) -> Option<u32> {
        loop {
            let slot = self.slots[self.position as usize].load(Relaxed);
            if slot == 0 {
                return None;
            }
            self.position = self.position.wrapping_add(1) & self.mask;
            let id = slot ^ self.tag;
            if id <= self.mask {
                return Some(id);
            }
        }
    }
}
