//! The text that is too long for its cell, and the account of all text.

use alloc::vec::Vec;
use core::ptr;

use super::cell::{Cell, Short};
use super::retire;

const SMALLEST_BLOCK: usize = if cfg!(flyweight_loom) { 32 } else { 512 };
const LARGEST_BLOCK: usize = 64 << 10;

/// Blocks never outgrow their first allocation, so text stays where it is until the arena drops.
pub(super) struct Arena {
    current: Vec<u8>,
    full: Vec<Vec<u8>>,
    /// The sum of the blocks' capacities.
    block_bytes: usize,
    /// The bytes of text in the blocks.
    long_len: usize,
    /// The bytes of text in cells.
    short_len: usize,
    pub(super) text_limit: usize,
}

impl Arena {
    pub(super) fn with_limit(text_limit: usize) -> Self {
        Self {
            current: Vec::new(),
            full: Vec::new(),
            block_bytes: 0,
            long_len: 0,
            short_len: 0,
            text_limit,
        }
    }

    #[inline]
    pub(super) fn text_len(&self) -> usize {
        self.long_len + self.short_len
    }

    #[inline]
    pub(super) fn has_room_for(&self, len: usize) -> bool {
        len <= self.text_limit.saturating_sub(self.text_len())
    }

    #[inline]
    pub(super) fn short_cell(&mut self, text: Short) -> Cell {
        self.short_len += text.text_len();
        Cell::short(text)
    }

    /// # Safety
    ///
    /// The cell is not read once the arena is dropped.
    #[inline]
    pub(super) unsafe fn long_cell(&mut self, text: &str) -> Cell {
        // SAFETY: the copy lasts as long as the arena, which the caller lets outlast the cell.
        unsafe { Cell::long(self.copy(text.as_bytes()), text.len()) }
    }

    #[inline]
    fn copy(&mut self, text: &[u8]) -> *const u8 {
        let block = match text.len() <= self.current.capacity() - self.current.len() {
            true => &mut self.current,
            false => self.add_block(text.len()),
        };
        // SAFETY: the block has room for the text. Writing through the pointer makes no reference
        // to the earlier text, which readers may hold and `text` may be a part of.
        let place = unsafe {
            let place = block.as_mut_ptr().add(block.len());
            ptr::copy_nonoverlapping(text.as_ptr(), place, text.len());
            block.set_len(block.len() + text.len());
            place
        };
        self.long_len += text.len();
        place
    }

    /// An empty block with room for `len` bytes.
    #[cold]
    fn add_block(&mut self, len: usize) -> &mut Vec<u8> {
        let size = (self.long_len / 4).clamp(SMALLEST_BLOCK, LARGEST_BLOCK);
        // Large text gets a block of its own, so at most a quarter of a block is left unused.
        if len > size / 4 {
            let position = self.full.len();
            self.full.push(Vec::with_capacity(len));
            self.block_bytes += len;
            return &mut self.full[position];
        }
        retire(&mut self.current, Vec::with_capacity(size), &mut self.full);
        self.block_bytes += size;
        &mut self.current
    }

    pub(super) fn heap_bytes(&self) -> usize {
        self.block_bytes + self.full.capacity() * size_of::<Vec<u8>>()
    }
}
