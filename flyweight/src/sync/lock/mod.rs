//! A lock for very short work, which a busy thread cannot keep from the others.
//!
//! Nobody is woken when it is released, so releasing it is a plain store, where a system mutex needs
//! a second atomic operation. Instead, those who wait look again. One who has spun in vain draws a
//! ticket and claims the lock. While that claim stands nobody else takes the lock, but an earlier
//! ticket may take the claim. Whoever loses it so takes a nap, and claims again.
//!
//! A claim decides only who goes first. That one thread at a time is inside rests on the mutex alone.

use core::hint::spin_loop;
use core::sync::atomic::AtomicU32;
use core::sync::atomic::Ordering::Relaxed;
use core::time::Duration;

use spin::mutex::SpinMutex;
pub(crate) use spin::mutex::SpinMutexGuard as Guard;

/// Tickets are odd, so none is this.
const NOBODY: u32 = 0;

/// How many rounds of spinning a claimant goes through between naps: 20 to 200 µs, by the processor.
const CLAIMANT_ROUNDS: u32 = 32;

const FIRST_NAP: Duration = Duration::from_micros(32);
const LONGEST_NAP: Duration = Duration::from_millis(1);

pub(crate) struct Lock<T> {
    /// The ticket of the thread that is to have the lock next.
    claimant: AtomicU32,
    next_ticket: AtomicU32,
    mutex: SpinMutex<T>,
}

impl<T> Lock<T> {
    pub(crate) fn new(value: T) -> Self {
        Self {
            claimant: AtomicU32::new(NOBODY),
            next_ticket: AtomicU32::new(1),
            mutex: SpinMutex::new(value),
        }
    }

    #[inline]
    pub(crate) fn lock(&self) -> Guard<'_, T> {
        self.try_lock(NOBODY).unwrap_or_else(|| self.wait())
    }

    #[inline]
    fn try_lock(&self, ticket: u32) -> Option<Guard<'_, T>> {
        if self.claimant.load(Relaxed) != ticket {
            return None;
        }
        self.mutex.try_lock()
    }

    #[cold]
    fn wait(&self) -> Guard<'_, T> {
        // Whoever meets a claim rests. Two busy writers that take turns at every insert, and pass its
        // cache lines to and fro, take up to half as long again as two that take turns at resting.
        if self.claimant.load(Relaxed) != NOBODY {
            sleep(FIRST_NAP);
        }
        if let Some(guard) = self.spin(NOBODY) {
            return guard;
        }
        let ticket = self.next_ticket.fetch_add(2, Relaxed);
        let mut nap = FIRST_NAP;
        loop {
            for _ in (0..CLAIMANT_ROUNDS).take_while(|_| self.claim(ticket)) {
                if let Some(guard) = self.spin(ticket) {
                    // If an earlier ticket has taken the claim since, it keeps it.
                    _ = (self.claimant).compare_exchange(ticket, NOBODY, Relaxed, Relaxed);
                    return guard;
                }
            }
            // The holder is not running or has much to do, or others come first.
            sleep(nap);
            nap = LONGEST_NAP.min(2 * nap);
        }
    }

    /// Tries for as long as a few inserts take.
    fn spin(&self, ticket: u32) -> Option<Guard<'_, T>> {
        (1..=6).find_map(|doublings| {
            (0..1 << doublings).for_each(|_| spin_loop());
            // Looking first leaves the cache line to the holder.
            (!self.mutex.is_locked()).then(|| self.try_lock(ticket))?
        })
    }

    /// Says whether `ticket` now has the claim.
    fn claim(&self, ticket: u32) -> bool {
        let take = |claimant: u32| {
            // Tickets wrap around.
            let is_later = claimant.wrapping_sub(ticket) as i32 > 0;
            (claimant == NOBODY || is_later).then_some(ticket)
        };
        match self.claimant.fetch_update(Relaxed, Relaxed, take) {
            Ok(_) => true,
            Err(claimant) => claimant == ticket,
        }
    }

    pub(crate) fn get_mut(&mut self) -> &mut T {
        self.mutex.get_mut()
    }

    pub(crate) fn into_inner(self) -> T {
        self.mutex.into_inner()
    }
}

/// Does nothing without `std`, and in a browser, whose main thread must not sleep.
fn sleep(_nap: Duration) {
    #[cfg(all(feature = "std", not(target_os = "unknown")))]
    std::thread::sleep(_nap);
}

#[cfg(all(test, feature = "std"))]
mod tests;
