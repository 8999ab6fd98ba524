//! The hashes of entries that only the user's code could hash again, which growth must not call.

use alloc::vec::Vec;

use super::retire;

/// They are stored in blocks of this many, so that no insert moves all of them.
const BLOCK: usize = if cfg!(flyweight_loom) { 4 } else { 1 << 14 };

/// In id order.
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

    fn len(&self) -> usize {
        self.full.len() * BLOCK + self.last.len()
    }

    /// Those that lie side by side from `index` on.
    pub(super) fn run_from(&self, index: usize) -> &[u32] {
        let block = self.full.get(index / BLOCK).unwrap_or(&self.last);
        &block[index % BLOCK..]
    }

    /// Makes room for one more, and says how many there is room for in all.
    pub(super) fn make_room(&mut self) -> usize {
        let len = self.last.len();
        if len == BLOCK {
            retire(&mut self.last, Vec::with_capacity(BLOCK), &mut self.full);
        } else if len == self.last.capacity() {
            self.last.reserve_exact((2 * len).clamp(4, BLOCK) - len);
        }
        self.full.len() * BLOCK + self.last.capacity().min(BLOCK)
    }

    #[inline(always)]
    pub(super) fn push(&mut self, hash: u32) {
        debug_assert!(self.last.len() < self.last.capacity().min(BLOCK));
        self.last.push(hash);
    }

    /// Copies one more block of the first `len` hashes of `original`, unless it has them all.
    pub(super) fn copy_block(&mut self, original: &Self, len: usize) -> bool {
        let copied = self.len();
        if copied == len {
            return false;
        }
        let block = &original.run_from(copied)[..BLOCK.min(len - copied)];
        super::retire(&mut self.last, block.to_vec(), &mut self.full);
        true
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
