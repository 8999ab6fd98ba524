//! A hash of the names and values that something gives a serializer.

use core::hash::{BuildHasher, Hash};

use foldhash::quality::FixedState;

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub(super) struct Digest(u64);

impl Digest {
    /// Adds the next item, so that the order matters.
    pub(super) fn push(&mut self, item: impl Hash) {
        self.0 = FixedState::default().hash_one((self.0, item));
    }

    /// Adds a member of a collection, so that the order does not matter but repeats do.
    pub(super) fn insert(&mut self, member: Self) {
        self.0 = self.0.wrapping_add(member.0);
    }
}
