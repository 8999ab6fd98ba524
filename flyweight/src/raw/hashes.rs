//! How a new table learns the entries' hashes without calling the user's code.

use alloc::vec::Vec;
use core::mem;

use super::index::Table;
use super::store::Store;
use crate::DefaultHashBuilder;

/// Kept hashes lie in blocks of this many, so that no insert moves all of them.
const BLOCK: usize = if cfg!(flyweight_loom) { 4 } else { 1 << 14 };

/// How many hashes are worked out before they are placed.
const RUN: usize = 256;

/// Writes the hashes of a store's entries, from an index on.
pub(super) type Rehash<T> = fn(&DefaultHashBuilder, &Store<T>, usize, &mut [u32]);

pub(super) enum Hashes<T> {
    Kept(Kept),
    /// For entries that our own code can hash, which saves 4 bytes each.
    Recomputed(DefaultHashBuilder, Rehash<T>),
}

/// In id order.
#[derive(Default)]
pub(super) struct Kept {
    full: Vec<Vec<u32>>,
    /// The first block doubles until it has the size of all the others.
    last: Vec<u32>,
}

impl Kept {
    fn len(&self) -> usize {
        self.full.len() * BLOCK + self.last.len()
    }

    /// Those that lie side by side from `index` on.
    fn run_from(&self, index: usize) -> &[u32] {
        let block = self.full.get(index / BLOCK).unwrap_or(&self.last);
        &block[index % BLOCK..]
    }

    /// Makes room for one more, and says how many there is room for in all.
    fn make_room(&mut self) -> usize {
        let len = self.last.len();
        if len == BLOCK {
            let block = mem::replace(&mut self.last, Vec::with_capacity(BLOCK));
            self.full.push(block);
        } else if len == self.last.capacity() {
            self.last.reserve_exact((2 * len).clamp(4, BLOCK) - len);
        }
        self.full.len() * BLOCK + self.last.capacity().min(BLOCK)
    }
}

impl<T> Hashes<T> {
    pub(super) fn kept() -> Self {
        Self::Kept(Kept::default())
    }

    pub(super) fn emptied(&self) -> Self {
        match self {
            Self::Kept(_) => Self::kept(),
            Self::Recomputed(hasher, rehash) => Self::Recomputed(hasher.clone(), *rehash),
        }
    }

    /// For a core that is still empty.
    pub(super) fn reserve(&mut self, capacity: usize) {
        if let Self::Kept(kept) = self {
            kept.last.reserve_exact(capacity.min(BLOCK));
        }
    }

    /// Makes room for one more entry, and gives the length at which to call it again.
    pub(super) fn make_room(&mut self) -> usize {
        match self {
            Self::Kept(kept) => kept.make_room(),
            Self::Recomputed(..) => usize::MAX,
        }
    }

    #[inline(always)]
    pub(super) fn push(&mut self, hash: u32) {
        if let Self::Kept(kept) = self {
            debug_assert!(kept.last.len() < kept.last.capacity().min(BLOCK));
            kept.last.push(hash);
        }
    }

    /// Copies one more block of the first `len` hashes of `original`, unless it has them all.
    pub(super) fn copy_block(&mut self, original: &Self, len: usize) -> bool {
        let (Self::Kept(copy), Self::Kept(original)) = (self, original) else {
            return false;
        };
        let copied = copy.len();
        if copied == len {
            return false;
        }
        let block = &original.run_from(copied)[..BLOCK.min(len - copied)];
        super::retire(&mut copy.last, block.to_vec(), &mut copy.full);
        true
    }

    /// Places the next entries of `store` in `table`, but no more than `most`.
    pub(super) fn place(&self, store: &Store<T>, table: &mut Table, most: usize) {
        let end = store.len().min(table.len().saturating_add(most));
        let mut buffer = [0; RUN];
        while table.len() < end {
            let left = end - table.len();
            let hashes = match self {
                Self::Kept(kept) => kept.run_from(table.len()),
                Self::Recomputed(hasher, rehash) => {
                    rehash(hasher, store, table.len(), &mut buffer[..left.min(RUN)]);
                    &buffer
                }
            };
            table.place(&hashes[..left.min(hashes.len())]);
        }
    }

    pub(super) fn shrink_to_fit(&mut self) {
        if let Self::Kept(kept) = self {
            kept.full.shrink_to_fit();
            kept.last.shrink_to_fit();
        }
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let Self::Kept(Kept { full, last }) = self else {
            return 0;
        };
        let room = full.len() * BLOCK + last.capacity();
        room * size_of::<u32>() + full.capacity() * size_of::<Vec<u32>>()
    }
}
