//! The second limit of a pool of slices.

use super::{Slices, Table};

/// # The limit on text
impl<T: ?Sized, S, H> Table<Slices, T, S, H> {
    /// The bytes of all the values' text or elements. It takes no lock.
    pub fn text_len(&self) -> usize {
        self.raw.text_len()
    }

    /// The most that [`text_len`](Self::text_len) may become: `usize::MAX` unless
    /// [set](Self::set_text_limit) lower.
    pub fn text_limit(&self) -> usize {
        self.raw.limits().text()
    }

    /// Refuses a new value that would take [`text_len`](Self::text_len) past `bytes`, in the
    /// way that [`set_limit`](Self::set_limit) does. A shorter one may still fit.
    pub fn set_text_limit(&self, bytes: usize) {
        self.raw.limits().set_text(bytes);
    }
}
