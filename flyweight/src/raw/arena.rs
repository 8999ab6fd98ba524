//! The elements that are not stored in their cells.

use alloc::vec::Vec;
use core::mem::MaybeUninit;
use core::ptr;

use super::cell::{Cell, Span, VAST};
use super::elements::Elements;
use super::retire;
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;

const SMALLEST_BLOCK: usize = if cfg!(flyweight_loom) { 32 } else { 512 };
const LARGEST_BLOCK: usize = 64 << 10;

/// Elements may have padding and hold pointers, so their bytes are not `u8`s.
type Block = Vec<MaybeUninit<u8>>;

/// Blocks never outgrow their first allocation, so elements stay where they are until it drops.
#[derive(Default)]
pub struct Arena {
    current: Block,
    full: Vec<Block>,
    /// The sum of the blocks' capacities.
    block_bytes: usize,
    /// The bytes that were copied into them.
    used: usize,
}

impl Arena {
    /// Copies `value`. If that allocates, it stores the arena's new size in `heap_bytes`.
    ///
    /// # Safety
    ///
    /// The cell is not read once the arena is dropped.
    #[inline]
    pub(super) unsafe fn long_cell<T: Elements + ?Sized>(
        &mut self,
        value: &T,
        hash: u32,
        heap_bytes: &AtomicUsize,
    ) -> Cell<T> {
        let elements = T::__as_elements(value);
        let len = elements.len();
        let mut start = self.copy(elements, heap_bytes);
        if len >= VAST {
            start = self.copy(&[Span { start, len }], heap_bytes);
        }
        // SAFETY: the copies last as long as the arena, which the caller lets outlast the cell.
        unsafe { Cell::long(start, len, hash) }
    }

    #[inline]
    fn copy<E: Copy>(&mut self, elements: &[E], heap_bytes: &AtomicUsize) -> *const u8 {
        let size = size_of_val(elements);
        if size == 0 {
            return ptr::dangling::<E>().cast();
        }
        let padded_size = size + (align_of::<E>() - 1);
        let block = match padded_size <= self.current.capacity() - self.current.len() {
            true => &mut self.current,
            false => self.add_block(padded_size, heap_bytes),
        };
        debug_assert!(padded_size <= block.capacity() - block.len());
        // SAFETY: the block has room for the elements, however far their place must be moved to
        // align it. Writing through the pointer makes no reference to the earlier ones, which
        // readers may hold and `elements` may be a part of.
        let place = unsafe {
            let end = block.as_mut_ptr().add(block.len());
            let padding = end.addr().wrapping_neg() % align_of::<E>();
            let place = end.add(padding).cast::<E>();
            ptr::copy_nonoverlapping(elements.as_ptr(), place, elements.len());
            block.set_len(block.len() + padding + size);
            place
        };
        self.used += size;
        place.cast()
    }

    /// An empty block with room for `size` bytes.
    #[cold]
    fn add_block(&mut self, size: usize, heap_bytes: &AtomicUsize) -> &mut Block {
        let usual_size = (self.used / 4).clamp(SMALLEST_BLOCK, LARGEST_BLOCK);
        // A large value gets a block of its own, so at most a quarter of a block is left unused.
        let is_large = size > usual_size / 4;
        let block = Block::with_capacity(if is_large { size } else { usual_size });
        self.block_bytes += block.capacity();
        match is_large {
            true => self.full.push(block),
            false => retire(&mut self.current, block, &mut self.full),
        }
        let list_bytes = self.full.capacity() * size_of::<Block>();
        heap_bytes.store(self.block_bytes + list_bytes, Relaxed);
        match self.full.last_mut() {
            Some(block) if is_large => block,
            _ => &mut self.current,
        }
    }
}
