//! The hashes of the entries that growth does not hash again, since that would be slow or call the
//! user's code.

use alloc::vec::Vec;

use super::retire;

/// They are stored in blocks of this many, so that no insert moves all of them.
const BLOCK: usize = if cfg!(flyweight_loom) { 4 } else { 1 << 14 };

/// The hashes of the first so many entries are kept in any case. That takes at most 32 KiB, and spares
/// the inserts into a small pool a tenth of their time.
pub(super) const ALWAYS_KEPT: usize = if cfg!(flyweight_loom) { 4 } else { 1 << 13 };

/// In the order of their entries' ids.
#[derive(Default)]
pub(super) struct Hashes {
    full: Vec<Vec<u32>>,
    /// The first block doubles until it has the size of all the others.
    last: Vec<u32>,
}

impl Hashes {
    pub(super) fn reserve(&mut self, capacity: usize) {
        let more = capacity.min(BLOCK).saturating_sub(self.last.len());
        self.last.reserve_exact(more);
    }

    pub(super) fn len(&self) -> usize {
        self.full.len() * BLOCK + self.last.len()
    }

    /// Those that lie side by side from `index` on.
    fn run_from(&self, index: usize) -> &[u32] {
        let block = self.full.get(index / BLOCK).unwrap_or(&self.last);
        &block[index % BLOCK..]
    }

    /// Fills `hashes` with those from `index` on.
    pub(super) fn read(&self, mut index: usize, mut hashes: &mut [u32]) {
        while !hashes.is_empty() {
            let len = hashes.len().min(BLOCK - index % BLOCK);
            let (run, rest) = hashes.split_at_mut(len);
            run.copy_from_slice(&self.run_from(index)[..len]);
            index += len;
            hashes = rest;
        }
    }

    /// Whether they must [`grow`](Self::grow) before one more is pushed.
    #[inline(always)]
    pub(super) fn is_full(&self) -> bool {
        self.last.len() == self.last.capacity().min(BLOCK)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, hash: u32) {
        debug_assert!(!self.is_full());
        self.last.push(hash);
    }

    #[cold]
    pub(super) fn grow(&mut self) {
        let len = self.last.len();
        if len == BLOCK {
            retire(&mut self.last, Vec::with_capacity(BLOCK), &mut self.full);
        } else {
            self.last.reserve_exact((2 * len).clamp(4, BLOCK) - len);
        }
    }

    /// Copies one more block of the first `len` hashes of `original`.
    pub(super) fn copy_block(&mut self, original: &Self, len: usize) {
        let copied = self.len();
        let block = &original.run_from(copied)[..BLOCK.min(len - copied)];
        retire(&mut self.last, block.to_vec(), &mut self.full);
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.full.shrink_to_fit();
        self.last.shrink_to_fit();
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let room = self.full.len() * BLOCK + self.last.capacity();
        room * size_of::<u32>() + self.full.capacity() * size_of::<Vec<u32>>()
    }
}
