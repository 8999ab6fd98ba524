//! A pool of text in a static, which is made on first use and read without asking whether it was.

use core::num::NonZeroU32;
// Never loom's, which a static cannot hold.
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::{Acquire, Release};

use once_cell::sync::OnceCell;

use crate::{Id, StrPool};

pub(crate) struct LastingPool {
    pool: OnceCell<StrPool>,
    make: fn() -> StrPool,
    /// The invariant: unless this is 0, the pool has been made and is at least so long. So one
    /// comparison stands for two.
    seen_len: AtomicU32,
}

impl LastingPool {
    pub(crate) const fn new(make: fn() -> StrPool) -> Self {
        Self {
            pool: OnceCell::new(),
            make,
            seen_len: AtomicU32::new(0),
        }
    }

    #[inline(always)]
    pub(crate) fn get(&self) -> &StrPool {
        self.pool.get_or_init(|| (self.make)())
    }

    /// # Panics
    ///
    /// If the pool has no such id.
    #[inline(always)]
    pub(crate) fn text(&self, id: NonZeroU32) -> &str {
        // Pairs with the store in `catch_up`, which passes on what that thread saw.
        if id.get() > self.seen_len.load(Acquire) {
            return self.catch_up(id);
        }
        // SAFETY: an id is not 0, so by the invariant the pool is made and has it. The pool is only
        // ever shared, so it never gets shorter.
        unsafe { self.pool.get_unchecked().slices.get_unchecked(id) }
    }

    #[cold]
    fn catch_up(&self, id: NonZeroU32) -> &str {
        let pool = self.get();
        // A slower thread may put back a smaller length, which is still true.
        self.seen_len.store(pool.len() as u32, Release);
        &pool[Id::from_raw(id)]
    }
}
