//! A lock for very short work, which a busy thread cannot keep from the others.
//!
//! Nobody is woken when it is released, so releasing it is a plain store, where a system mutex needs
//! a second atomic operation. Instead, one waiter at a time *claims* the lock and keeps looking at it.
//! While that claim stands nobody else takes the lock. The other waiters sleep in a system mutex, the
//! queue, so they cost no processor time however many they are.
//!
//! A claim decides only who goes first. That one thread at a time is inside rests on `mutex` alone.

use core::hint::spin_loop;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;
use core::time::Duration;

use spin::mutex::SpinMutex;
pub(crate) use spin::mutex::SpinMutexGuard as Guard;

use self::system::{Queue, sleep};

/// How many rounds of spinning a claimant goes through between naps: 20 to 200 µs, by the processor.
const CLAIMANT_ROUNDS: u32 = 32;

const FIRST_NAP: Duration = Duration::from_micros(32);
const LONGEST_NAP: Duration = Duration::from_millis(1);

pub(crate) struct Lock<T> {
    is_claimed: AtomicBool,
    queue: Queue,
    mutex: SpinMutex<T>,
}

impl<T> Lock<T> {
    pub(crate) fn new(value: T) -> Self {
        Self {
            is_claimed: AtomicBool::new(false),
            queue: Queue::new(()),
            mutex: SpinMutex::new(value),
        }
    }

    #[inline]
    pub(crate) fn lock(&self) -> Guard<'_, T> {
        self.try_lock().unwrap_or_else(|| self.wait())
    }

    #[inline]
    pub(crate) fn is_claimed(&self) -> bool {
        self.is_claimed.load(Relaxed)
    }

    #[inline]
    pub(crate) fn try_lock(&self) -> Option<Guard<'_, T>> {
        if self.is_claimed() {
            return None;
        }
        self.mutex.try_lock()
    }

    #[cold]
    fn wait(&self) -> Guard<'_, T> {
        // Whoever meets a claim rests. Two busy writers that take turns at every insert, and pass its
        // cache lines to and fro, take up to half as long again as two that take turns at resting.
        if self.is_claimed() {
            sleep(FIRST_NAP);
        }
        if let Some(guard) = self.spin(|| self.try_lock()) {
            return guard;
        }
        let _first_in_queue = self.queue.lock();
        self.is_claimed.store(true, Relaxed);
        let mut nap = FIRST_NAP;
        loop {
            let take = |_| self.spin(|| self.mutex.try_lock());
            if let Some(guard) = (0..CLAIMANT_ROUNDS).find_map(take) {
                self.is_claimed.store(false, Relaxed);
                return guard;
            }
            // The holder is not running, or has much to do.
            sleep(nap);
            nap = LONGEST_NAP.min(2 * nap);
        }
    }

    /// Tries for as long as a few inserts take.
    fn spin<'l>(&'l self, take: impl Fn() -> Option<Guard<'l, T>>) -> Option<Guard<'l, T>> {
        (1..=6).find_map(|doublings| {
            (0..1 << doublings).for_each(|_| spin_loop());
            // Looking first leaves the cache line to the holder.
            (!self.mutex.is_locked()).then(&take)?
        })
    }

    pub(crate) fn get_mut(&mut self) -> &mut T {
        self.mutex.get_mut()
    }

    pub(crate) fn into_inner(self) -> T {
        self.mutex.into_inner()
    }
}

#[cfg(all(feature = "std", not(target_os = "unknown")))]
mod system {
    pub(super) use std::thread::sleep;

    pub(super) type Queue = std::sync::Mutex<()>;
}

/// Without `std`, and in a browser, whose main thread must not sleep, every waiter spins.
#[cfg(not(all(feature = "std", not(target_os = "unknown"))))]
mod system {
    pub(super) fn sleep(_: core::time::Duration) {}

    pub(super) type Queue = spin::mutex::SpinMutex<()>;
}

#[cfg(all(test, feature = "std"))]
mod tests;
