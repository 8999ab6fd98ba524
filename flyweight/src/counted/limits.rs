//! How much a counted table may hold.

use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;

use crate::Error;

/// How much a table holds.
#[derive(Clone, Copy, Default)]
pub(crate) struct Usage {
    pub(crate) len: usize,
    pub(crate) text_len: usize,
}

pub(crate) struct Limits {
    values: AtomicUsize,
    text: AtomicUsize,
}

impl Limits {
    pub(super) const fn none() -> Self {
        Self {
            values: AtomicUsize::new(usize::MAX),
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
        self.values.store(limit, Relaxed);
    }

    pub(crate) fn set_text(&self, limit: usize) {
        self.text.store(limit, Relaxed);
    }

    /// Whether there is room for one more value, of `text_len` bytes.
    #[inline]
    pub(super) fn check(&self, usage: Usage, text_len: usize) -> Result<(), Error> {
        let text_after = usage.text_len.saturating_add(text_len);
        match usage.len < self.values() && text_after <= self.text() {
            true => Ok(()),
            false => Err(Error::Full),
        }
    }
}
