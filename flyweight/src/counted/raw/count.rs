//! A count of holders in four bytes, which cannot overflow.

use crate::sync::atomic::AtomicU32;
use crate::sync::atomic::Ordering::{Acquire, Relaxed, Release};

/// A count that is raised past this is *pinned*: it never falls again, and its node is never freed.
pub(super) const MAX: u32 = 1 << 31;

/// Whoever moves a pinned count puts it back here. It would take 2²⁹ threads, all between those two
/// steps, to carry it below [`SURELY_PINNED`] or up to [`ENDED`].
const PINNED: u32 = MAX + (1 << 30);
const SURELY_PINNED: u32 = MAX + (1 << 29);

/// The count was 0 under the shard's lock, and nothing may revive it.
const ENDED: u32 = u32::MAX;

pub(super) struct Count(pub(super) AtomicU32);

impl Count {
    #[inline]
    pub(super) fn one() -> Self {
        Self(AtomicU32::new(1))
    }

    #[inline]
    pub(super) fn get(&self) -> u32 {
        self.0.load(Relaxed)
    }

    /// Adds a holder, for a thread that is one already, and gives the count before.
    ///
    /// No raise needs an ordering: the handle or the lock that led to the node has published it.
    #[inline(always)]
    pub(super) fn raise(&self) -> u32 {
        let before = self.0.fetch_add(1, Relaxed);
        if before >= MAX {
            self.pin();
        }
        before
    }

    /// Adds a holder, for the thread that has locked the node's shard. That lock keeps a releaser
    /// from looking between the two steps of a revival.
    #[inline(always)]
    pub(super) fn raise_or_revive(&self) {
        if self.raise() == 0 {
            self.raise();
        }
    }

    /// Adds a holder unless the count has [ended](Self::end), for a thread that has no lock.
    #[inline]
    pub(super) fn try_raise_or_revive(&self) -> bool {
        let raised = |count| match count {
            ENDED => None,
            0 => Some(2),
            MAX.. => Some(PINNED),
            _ => Some(count + 1),
        };
        self.0.fetch_update(Relaxed, Relaxed, raised).is_ok()
    }

    /// Takes a holder away, and says whether it was the last. If not, the node may be freed at any
    /// moment after.
    ///
    /// `Release` pairs with the `Acquire` of [`is`](Self::is) and [`end`](Self::end), so that every
    /// holder's use of the node comes before it is freed.
    #[inline(always)]
    pub(super) fn lower(&self) -> bool {
        let before = self.0.fetch_sub(1, Release);
        // A count just past `MAX` may not be pinned yet, and then this thread must not touch it again.
        if before >= SURELY_PINNED {
            self.pin();
        }
        before == 1
    }

    #[inline]
    pub(super) fn is(&self, count: u32) -> bool {
        self.0.load(Acquire) == count
    }

    /// If the count is 0, rules out its revival by a weak handle, and says so.
    #[inline]
    pub(super) fn end(&self) -> bool {
        self.0.compare_exchange(0, ENDED, Acquire, Relaxed).is_ok()
    }

    /// Comes before a node is freed. In a model, it fails unless every change of the count, and so every
    /// holder's use of the node, is ordered before it.
    #[inline(always)]
    pub(super) fn check_is_unshared(&self) {
        #[cfg(flyweight_loom)]
        // SAFETY: loom checks that no write races with this.
        let _ = unsafe { self.0.unsync_load() };
    }

    #[cold]
    #[inline]
    fn pin(&self) {
        self.0.store(PINNED, Relaxed);
    }
}
