//! How much a pool may hold.

use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;

/// The largest table that 32-bit hashes can address is half full with this many.
pub(super) const MAX_LEN: usize = 1 << 31;

/// Public only because a sealed trait names it.
pub struct Limits {
    values: AtomicUsize,
    /// In bytes. Only a pool of slices has text.
    text: AtomicUsize,
}

impl Limits {
    pub(crate) fn none() -> Self {
        Self {
            values: AtomicUsize::new(MAX_LEN),
            text: AtomicUsize::new(usize::MAX),
        }
    }

    #[inline]
    pub(crate) fn values(&self) -> usize {
        self.values.load(Relaxed)
    }

    #[inline]
    pub(crate) fn text(&self) -> usize {
        self.text.load(Relaxed)
    }

    pub(crate) fn set_values(&self, limit: usize) {
        self.values.store(limit.min(MAX_LEN), Relaxed);
    }

    pub(crate) fn set_text(&self, limit: usize) {
        self.text.store(limit, Relaxed);
    }

    pub(crate) fn copy_from(&self, other: &Self) {
        self.set_values(other.values());
        self.set_text(other.text());
    }

    /// Suspends the limits, for values that must be there even if a limit was set below them. No
    /// other thread may use the table meanwhile.
    pub(crate) fn lift(&self) -> Lifted<'_> {
        let before = Self::none();
        before.copy_from(self);
        self.copy_from(&Self::none());
        Lifted {
            limits: self,
            before,
        }
    }
}

/// Puts the limits back when it drops, also during a panic.
pub(crate) struct Lifted<'l> {
    limits: &'l Limits,
    before: Limits,
}

impl Drop for Lifted<'_> {
    fn drop(&mut self) {
        self.limits.copy_from(&self.before);
    }
}
