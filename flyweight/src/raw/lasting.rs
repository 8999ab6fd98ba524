//! Reading the text of a pool in a static, without asking whether it has been made.

use core::num::NonZeroU32;
// Never loom's, which a static cannot hold.
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::{Acquire, Release};

use once_cell::sync::OnceCell;

use super::{Core, SlicePages};

pub(crate) struct LastingText {
    core: OnceCell<&'static Core<SlicePages<str>>>,
    /// The invariant: unless this is 0, `core` is set and is at least so long. So one comparison
    /// stands for two.
    seen_len: AtomicU32,
}

impl LastingText {
    pub(crate) const fn new() -> Self {
        Self {
            core: OnceCell::new(),
            seen_len: AtomicU32::new(0),
        }
    }

    /// Calls `otherwise` for a string that came after the last [`catch_up`](Self::catch_up).
    #[inline(always)]
    pub(crate) fn get_or(
        &self,
        id: NonZeroU32,
        otherwise: impl FnOnce() -> &'static str,
    ) -> &'static str {
        // Pairs with the store in `catch_up`, which passes on what that thread saw.
        if id.get() > self.seen_len.load(Acquire) {
            return otherwise();
        }
        // SAFETY: an id is not 0, so by the invariant the core is set and has it. The core is only
        // ever shared, so it never gets shorter.
        unsafe { self.core.get_unchecked().store.get_unchecked(id) }
    }

    /// Only the first `core` that it is given counts.
    pub(crate) fn catch_up(&self, core: &'static Core<SlicePages<str>>) {
        let core = self.core.get_or_init(|| core);
        // A slower thread may put back a smaller length, which is still true.
        self.seen_len.store(core.len() as u32, Release);
    }
}
