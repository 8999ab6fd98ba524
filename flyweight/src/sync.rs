//! The atomics and the lock, swapped for loom's when the models run.

#[cfg(not(flyweight_loom))]
pub(crate) use core::sync::atomic;
#[cfg(flyweight_loom)]
pub(crate) use loom::sync::atomic;

#[cfg(flyweight_loom)]
use loom::sync as locks;
#[cfg(not(any(feature = "std", flyweight_loom)))]
use spin::mutex::{SpinMutex as Inner, SpinMutexGuard};
#[cfg(all(feature = "std", not(flyweight_loom)))]
use std::sync as locks;

#[cfg(any(feature = "std", flyweight_loom))]
use locks::Mutex as Inner;

#[cfg(any(feature = "std", flyweight_loom))]
pub(crate) type Guard<'a, T> = locks::MutexGuard<'a, T>;
#[cfg(not(any(feature = "std", flyweight_loom)))]
pub(crate) type Guard<'a, T> = SpinMutexGuard<'a, T>;

/// A mutex that ignores poisoning. No user code runs under it, and our own code reserves memory
/// before it changes anything, so a panic leaves the guarded state whole.
pub(crate) struct Lock<T>(Inner<T>);

impl<T> Lock<T> {
    pub(crate) fn new(value: T) -> Self {
        Self(Inner::new(value))
    }

    #[inline]
    pub(crate) fn lock(&self) -> Guard<'_, T> {
        let guard = self.0.lock();
        #[cfg(any(feature = "std", flyweight_loom))]
        let guard = guard.unwrap_or_else(std::sync::PoisonError::into_inner);
        guard
    }

    pub(crate) fn get_mut(&mut self) -> &mut T {
        let value = self.0.get_mut();
        #[cfg(any(feature = "std", flyweight_loom))]
        let value = value.unwrap_or_else(std::sync::PoisonError::into_inner);
        value
    }

    pub(crate) fn into_inner(self) -> T {
        let value = self.0.into_inner();
        #[cfg(any(feature = "std", flyweight_loom))]
        let value = value.unwrap_or_else(std::sync::PoisonError::into_inner);
        value
    }
}
