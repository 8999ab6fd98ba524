//! A replaceable table that is read without a lock.
//!
//! The invariant: every non-null pointer here came from `Box::into_raw` in [`Latest::replace`],
//! stands in exactly one place of the chain, and is freed only by `drop`.

#![allow(unsafe_code)]

use alloc::boxed::Box;
use core::{iter, ptr};

use super::table::Table;
use crate::sync::atomic::AtomicPtr;
use crate::sync::atomic::Ordering::{AcqRel, Acquire, Relaxed, Release};

/// The newest table, and behind it the outgrown ones, which a reader may still be probing.
pub(super) struct Latest(AtomicPtr<Generation>);

struct Generation {
    table: Table,
    older: AtomicPtr<Generation>,
}

impl Latest {
    pub(super) fn new() -> Self {
        Self(AtomicPtr::new(ptr::null_mut()))
    }

    #[inline]
    pub(super) fn get(&self) -> Option<&Table> {
        follow(&self.0).map(|generation| &generation.table)
    }

    pub(super) fn replace(&self, table: Table) {
        let older = AtomicPtr::new(ptr::null_mut());
        let new = Box::into_raw(Box::new(Generation { table, older }));
        let old = self.0.swap(new, AcqRel);
        // SAFETY: `new` is a live box that is now part of the chain, so it lasts as long as `self`.
        unsafe { &*new }.older.store(old, Release);
    }

    pub(super) fn heap_bytes(&self) -> usize {
        iter::successors(follow(&self.0), |generation| follow(&generation.older))
            .map(|generation| size_of::<Generation>() + generation.table.heap_bytes())
            .sum()
    }
}

#[inline]
fn follow(link: &AtomicPtr<Generation>) -> Option<&Generation> {
    // SAFETY: by the module's invariant the pointer is null or lives as long as its chain, which
    // `link` borrows. The load pairs with the stores in `replace`, so the pointee is initialised.
    unsafe { link.load(Acquire).as_ref() }
}

impl Drop for Latest {
    fn drop(&mut self) {
        let mut next = self.0.load(Relaxed);
        while !next.is_null() {
            // SAFETY: the pointer came from `Box::into_raw` and stands in the chain once, and
            // `&mut self` shows that no reader is left.
            let generation = unsafe { Box::from_raw(next) };
            next = generation.older.load(Relaxed);
        }
    }
}
