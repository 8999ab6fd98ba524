//! The core under counted factories, counted pools and atoms, and all of their `unsafe`.
//!
//! A *node* is one allocation that holds a count and a value or text. A [`Table`](table::Table)
//! finds the nodes by their hashes, and does not count as a holder. A node's life is this:
//!
//! 1. It enters its shard under the shard's lock, with a count of 1.
//! 2. The thread that lowers the count to 0 is its *releaser*, and takes the shard's lock.
//! 3. Until then a request or a weak handle may *revive* the node. It raises the count from 0 to 2:
//!    one for itself, and one that it hands back to the releaser. So the count cannot reach 0 again
//!    behind the releaser's back, and a node never has two releasers.
//! 4. Under the lock, a releaser that still finds 0 takes the node out, and frees it after
//!    unlocking. One that finds more gives up the count that it was handed, as any holder would.
//!
//! Hence the invariant: **a node in a shard is whole, and stays so while the shard is locked.**

#![allow(unsafe_code)]

mod census;
mod count;
mod draft;
mod handles;
mod key;
mod table;
#[cfg(all(test, not(flyweight_loom)))]
mod tests;
mod texts;
mod values;
mod word;

#[cfg(not(flyweight_loom))]
use alloc::alloc::{alloc as allocate, dealloc as deallocate};

// With these, a model fails if it leaks a node.
#[cfg(flyweight_loom)]
use loom::alloc::{alloc as allocate, dealloc as deallocate};

pub use self::draft::Countable;
pub(super) use self::draft::Draft;
pub(super) use self::handles::{Remains, Strong, Weak};
pub(crate) use self::texts::Texts;
pub(super) use self::values::Values;
pub use self::word::{AtomType, Word};
