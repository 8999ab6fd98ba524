//! A hash of the names and values that something gives a serializer.

use core::cell::Cell;
use core::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

std::thread_local! {
    /// Of what has been written of the innermost value that has a digest of its own. The writer adds
    /// to it, and so do the handles, which cannot reach the writer.
    static CURRENT: Cell<Digest> = const { Cell::new(Digest(0)) };
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Digest(u64);

impl Digest {
    /// Adds the next item, so that the order matters.
    #[inline]
    pub(super) fn push(&mut self, item: impl Hash) {
        self.0 = FixedState::default().hash_one((self.0, item));
    }

    /// Adds a member of a collection, so that the order does not matter but repeats do.
    #[inline]
    pub(super) fn insert(&mut self, member: Self) {
        self.0 = self.0.wrapping_add(member.0);
    }
}

#[inline]
pub(super) fn push_to_digest(item: impl Hash) {
    let mut digest = CURRENT.get();
    digest.push(item);
    CURRENT.set(digest);
}

/// The digest of what `write` writes, which is kept out of that of the enclosing value.
#[inline]
pub(super) fn digest_apart<R>(write: impl FnOnce() -> R) -> (R, Digest) {
    let outer = CURRENT.take();
    let outcome = write();
    (outcome, CURRENT.replace(outer))
}
