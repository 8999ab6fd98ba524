//! The atomics and the lock, swapped for loom's when the models run.

#[cfg(not(flyweight_loom))]
pub(crate) use core::sync::atomic;

#[cfg(flyweight_loom)]
pub(crate) use loom::sync::{Mutex as Inner, MutexGuard as Guard, atomic};
#[cfg(not(flyweight_loom))]
pub(crate) use spin::mutex::{SpinMutex as Inner, SpinMutexGuard as Guard};

/// A lock for very short work. Nobody is woken when it is released, so releasing it is a plain
/// store, where a system mutex needs a second atomic operation. Instead, those who wait look again.
///
/// It has no poisoning. No user code runs under it, and our own code reserves memory before it
/// changes anything, so a panic leaves the guarded state whole.
pub(crate) struct Lock<T>(Inner<T>);

impl<T> core::panic::UnwindSafe for Lock<T> {}
impl<T> core::panic::RefUnwindSafe for Lock<T> {}

impl<T> Lock<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(Inner::new(value))
    }
}

#[cfg(not(flyweight_loom))]
impl<T> Lock<T> {
    #[inline]
    pub(crate) fn lock(&self) -> Guard<'_, T> {
        self.0.try_lock().unwrap_or_else(|| self.wait())
    }

    /// Spins for as long as a few inserts take. After that the holder is growing a table or is not
    /// running, so with `std` the thread sleeps, for up to a millisecond, before it spins again.
    #[cold]
    fn wait(&self) -> Guard<'_, T> {
        use core::time::Duration;

        let mut nap = Duration::from_micros(16);
        loop {
            for doublings in 1..=6 {
                (0..1 << doublings).for_each(|_| core::hint::spin_loop());
                if let Some(guard) = (!self.0.is_locked()).then(|| self.0.try_lock()).flatten() {
                    return guard;
                }
            }
            nap = (nap * 2).min(Duration::from_millis(1));
            // A browser's main thread must not sleep.
            #[cfg(all(feature = "std", not(target_os = "unknown")))]
            std::thread::sleep(nap);
        }
    }

    pub(crate) fn get_mut(&mut self) -> &mut T {
        self.0.get_mut()
    }

    pub(crate) fn into_inner(self) -> T {
        self.0.into_inner()
    }
}

#[cfg(flyweight_loom)]
impl<T> Lock<T> {
    pub(crate) fn lock(&self) -> Guard<'_, T> {
        self.0.lock().expect("a model ends at its first panic")
    }

    pub(crate) fn get_mut(&mut self) -> &mut T {
        self.0.get_mut().expect("a model ends at its first panic")
    }

    pub(crate) fn into_inner(self) -> T {
        self.0
            .into_inner()
            .expect("a model ends at its first panic")
    }
}
