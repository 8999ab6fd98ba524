use alloc::vec;
use alloc::vec::Vec;

/// Which values of one pool have been found. They are handed out by a scan from the last to the
/// first, so the pool is read in order however the roots are ordered.
///
/// A value has one bit, so that the marks of a large pool stay in the processor's cache.
pub(super) struct Marks {
    words: Vec<u64>,
    /// How many values, from the first on, the scan has yet to pass.
    unscanned: usize,
}

impl Marks {
    pub(super) fn new(len: usize) -> Self {
        Self {
            words: vec![0; len.div_ceil(64)],
            unscanned: len,
        }
    }

    #[inline]
    pub(super) fn contains(&self, index: usize) -> bool {
        self.words[index / 64] & (1 << (index % 64)) != 0
    }

    /// Marks a value, and says whether it is new and the scan has passed it. The caller must then
    /// attend to it.
    #[inline]
    pub(super) fn insert(&mut self, index: usize) -> bool {
        let is_missed = index >= self.unscanned && !self.contains(index);
        self.words[index / 64] |= 1 << (index % 64);
        is_missed
    }

    /// Moves the scan on to the next marked value.
    #[inline]
    pub(super) fn scan(&mut self) -> Option<usize> {
        let next = (0..self.unscanned).rfind(|&index| self.contains(index));
        self.unscanned = next.unwrap_or(0);
        next
    }
}
