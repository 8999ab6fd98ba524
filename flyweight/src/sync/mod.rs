//! The atomics and the lock, swapped for loom's when the models run.

#[cfg(not(flyweight_loom))]
mod lock;
#[cfg(flyweight_loom)]
mod modelled;

#[cfg(not(flyweight_loom))]
pub(crate) use core::sync::atomic;

#[cfg(flyweight_loom)]
pub(crate) use loom::sync::atomic;

#[cfg(not(flyweight_loom))]
pub(crate) use self::lock::{Guard, Lock};
#[cfg(flyweight_loom)]
pub(crate) use self::modelled::{Guard, Lock};

// The lock has no poisoning. No user code runs under it, and our own code reserves memory before it
// changes anything, so a panic leaves the guarded state whole.
impl<T> core::panic::UnwindSafe for Lock<T> {}
impl<T> core::panic::RefUnwindSafe for Lock<T> {}
