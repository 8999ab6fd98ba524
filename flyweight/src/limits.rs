//! How much a table may hold, and the methods by which every table tells its size and limits.

use crate::raw::MAX_LEN;
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;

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

/// The sizes and limits of a table, from those of the table in its field `$inner`.
macro_rules! sizes_and_limits {
    ($inner:tt) => {
        /// How many values there are, which is also the highest id.
        #[inline]
        pub fn len(&self) -> usize {
            self.$inner.len()
        }

        /// Whether there are no values.
        pub fn is_empty(&self) -> bool {
            self.len() == 0
        }

        /// The most values it will hold: 2³¹ unless [set](Self::set_limit) lower.
        pub fn limit(&self) -> usize {
            self.limits().values()
        }

        /// Refuses new values once there are `limit` of them: the `try_` methods then give
        /// [`Error::Full`](crate::Error::Full) and the others panic. Existing values stay, and are
        /// still found.
        pub fn set_limit(&self, limit: usize) {
            self.limits().set_values(limit);
        }

        /// The heap bytes that it holds itself: its index, and the room for its keys and values.
        /// The text of a pool of slices is among them. What a value owns in turn, such as a
        /// `String`'s text, is not. It takes no lock.
        pub fn memory_usage(&self) -> usize {
            self.$inner.memory_usage()
        }

        pub(crate) fn limits(&self) -> &crate::limits::Limits {
            self.$inner.limits()
        }
    };
    ($inner:tt with text) => {
        sizes_and_limits!($inner);

        /// The bytes of all the values' text or elements. It takes no lock.
        pub fn text_len(&self) -> usize {
            self.$inner.text_len()
        }

        /// The most that [`text_len`](Self::text_len) may become: `usize::MAX` unless
        /// [set](Self::set_text_limit) lower.
        pub fn text_limit(&self) -> usize {
            self.limits().text()
        }

        /// Refuses a new value that would take [`text_len`](Self::text_len) past `bytes`, in the
        /// way that [`set_limit`](Self::set_limit) does. A shorter one may still fit.
        pub fn set_text_limit(&self, bytes: usize) {
            self.limits().set_text(bytes);
        }
    };
}

pub(crate) use sizes_and_limits;
