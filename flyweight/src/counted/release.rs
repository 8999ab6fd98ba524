//! Drops counted values without recursing as deep as they are chained.

use alloc::vec::Vec;
use core::cell::{Cell, RefCell};
use core::mem::ManuallyDrop;

use super::raw::Remains;

/// Values nested up to this deep drop in their natural order, and without an allocation.
const MAX_DEPTH: usize = 16;

struct Drops {
    depth: Cell<usize>,
    /// Emptied and freed by the outermost drop. Having no destructor, the thread-local stays usable
    /// while a thread's other locals, which may hold handles, are destroyed.
    deferred: RefCell<ManuallyDrop<Vec<Remains>>>,
}

impl Drops {
    const fn new() -> Self {
        Self {
            depth: Cell::new(0),
            deferred: RefCell::new(ManuallyDrop::new(Vec::new())),
        }
    }
}

#[cfg(not(flyweight_loom))]
std::thread_local!(static DROPS: Drops = const { Drops::new() });
#[cfg(flyweight_loom)]
loom::thread_local!(static DROPS: Drops = Drops::new());

/// Drops `value` before the outermost `release` on this thread returns.
#[inline]
pub(super) fn release(value: Remains) {
    DROPS.with(|drops| {
        let depth = drops.depth.get();
        if depth >= MAX_DEPTH {
            return defer(drops, value);
        }
        drops.depth.set(depth + 1);
        let _level = Level { drops, depth };
        drop(value);
    });
}

#[cold]
#[inline(never)]
fn defer(drops: &Drops, value: Remains) {
    drops.deferred.borrow_mut().push(value);
}

/// Leaves a level of nesting, also when a value's `Drop` panics.
struct Level<'a> {
    drops: &'a Drops,
    depth: usize,
}

impl Drop for Level<'_> {
    fn drop(&mut self) {
        let Self { drops, depth } = *self;
        if depth == 0 {
            let pop = || drops.deferred.borrow_mut().pop();
            while let Some(value) = pop() {
                // If this drop panics, the guard carries on with the rest.
                let rest = Level { drops, depth };
                drop(value);
                core::mem::forget(rest);
            }
            **drops.deferred.borrow_mut() = Vec::new();
        }
        drops.depth.set(depth);
    }
}
