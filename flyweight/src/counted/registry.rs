//! The index of a counted factory's live values. It holds them weakly, and never reads them.
//!
//! Promoting a weak pointer fails once the last handle has dropped, so a dying value is never
//! handed out again; a request for its key meanwhile just creates the next one.

use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;
use core::iter;

use hashbrown::HashTable;

use super::release::release;
use super::shared::{Node, Shared};
use crate::Error;
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::{Guard, Lock};

const SHARDS: usize = if cfg!(flyweight_loom) { 2 } else { 16 };

/// A shard is never shrunk below this, so that short-lived values do not keep reallocating it.
const SMALL_CAPACITY: usize = 32;

pub(super) struct Registry<T> {
    shards: [Shard<T>; SHARDS],
    len: AtomicUsize,
    /// Not an atomic, because some targets have none of this width.
    serials_issued: Lock<u64>,
    /// How many values each shard takes without growing.
    reserved: usize,
    /// Lets a node's `Drop`, which cannot ask for `T: 'static`, call code that needs it.
    pub(super) release: fn(&mut Option<T>),
    /// Likewise for `Serialize`.
    #[cfg(feature = "serde")]
    pub(super) erase: fn(Weak<Node<T>>) -> Weak<dyn core::any::Any>,
}

/// On a cache line of its own, so that threads in different shards do not slow each other.
#[repr(align(64))]
struct Shard<T> {
    entries: Lock<Entries<T>>,
    /// Those of the entries, copied here so that reading them takes no lock.
    heap_bytes: AtomicUsize,
}

struct Entry<T> {
    hash: u32,
    /// Issued under the shard's lock, so a later entry of a shard has a higher one.
    serial: u64,
    node: Weak<Node<T>>,
}

type Entries<T> = HashTable<Entry<T>>;

/// hashbrown wants entropy in its lowest and highest bits, though a shard's hashes agree in some.
#[inline]
fn widen(hash: u32) -> u64 {
    let spread = u64::from(hash).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    spread ^ (spread >> 32)
}

/// The most of `count` values that one shard gets, but for one chance in a billion. Hashes do not
/// deal them out evenly, so this is seven standard deviations above the mean, and 8 for small means.
fn fullest_shard(count: usize) -> usize {
    let mean = count.div_ceil(SHARDS);
    count.min(mean + mean.saturating_mul(7 * 7).isqrt() + 8)
}

/// Leaves room for tombstones, so that clearing them away takes amortised constant time.
fn with_slack(count: usize) -> usize {
    count + count / 16
}

impl<T> Registry<T> {
    pub(super) fn new(capacity: usize) -> Arc<Self>
    where
        T: 'static,
    {
        let reserved = fullest_shard(capacity);
        let shard = |_| {
            let entries = HashTable::with_capacity(with_slack(reserved));
            Shard {
                heap_bytes: AtomicUsize::new(entries.allocation_size()),
                entries: Lock::new(entries),
            }
        };
        Arc::new(Self {
            shards: core::array::from_fn(shard),
            len: AtomicUsize::new(0),
            serials_issued: Lock::new(0),
            reserved,
            release: release::<T>,
            #[cfg(feature = "serde")]
            erase: |node| node,
        })
    }

    #[inline]
    fn shard(&self, hash: u32) -> &Lock<Entries<T>> {
        &self.shards[hash as usize % SHARDS].entries
    }

    /// For the holder of that shard's lock.
    fn note_size(&self, hash: u32, entries: &Entries<T>) {
        let shard = &self.shards[hash as usize % SHARDS];
        shard.heap_bytes.store(entries.allocation_size(), Relaxed);
    }

    pub(super) fn len(&self) -> usize {
        self.len.load(Relaxed)
    }

    /// The first live value with this hash. Most hits end here.
    #[inline(always)]
    pub(super) fn likeliest(&self, hash: u32) -> Option<Shared<T>> {
        let entries = self.shard(hash).lock();
        let entry = entries.find(widen(hash), |entry| entry.hash == hash)?;
        entry.node.upgrade().map(Shared)
    }

    /// The live value that `matches`, or else how many were alive at a moment when none did.
    #[cold]
    pub(super) fn find(&self, hash: u32, matches: impl Fn(&T) -> bool) -> Result<Shared<T>, usize> {
        self.search(hash, matches).map_err(|_locked| self.len())
    }

    /// The live value that `matches`, or else the locked entries, of which none does.
    fn search(
        &self,
        hash: u32,
        matches: impl Fn(&T) -> bool,
    ) -> Result<Shared<T>, Guard<'_, Entries<T>>> {
        // Entries up to this serial are known to differ.
        let mut compared = 0;
        loop {
            let entries = self.shard(hash).lock();
            let mut unseen = (entries.iter_hash(widen(hash)))
                .filter(|entry| entry.hash == hash && entry.serial > compared)
                .map(|entry| (entry.serial, entry.node.upgrade().map(Shared)));
            let Some(first) = unseen.next() else {
                return Err(entries);
            };
            // Allocates only if whole hashes collide.
            let others: Vec<_> = unseen.collect();
            // Before the user's `Eq` runs, or a handle drops that may by now be the last.
            drop(entries);

            let found = iter::once(first)
                .chain(others)
                .find_map(|(serial, candidate)| {
                    compared = compared.max(serial);
                    if candidate.is_none() {
                        // It is dying, and must not take its successor's place under the limit.
                        self.remove(hash, serial);
                    }
                    candidate.filter(|candidate| matches(candidate))
                });
            if let Some(found) = found {
                return Ok(found);
            }
        }
    }

    /// Adds `value`, or drops it and returns the live one that is the `same(live, &value)`.
    pub(super) fn insert<E>(
        self: &Arc<Self>,
        hash: u32,
        value: T,
        same: impl Fn(&T, &T) -> bool,
        limit: usize,
    ) -> Result<Shared<T>, Error<E>> {
        // A local, so on every way out it is released before the parameter `value` is dropped.
        let mut entries = match self.search(hash, |live| same(live, &value)) {
            Err(entries) => entries,
            Ok(found) => {
                // First, because a returned handle would leak if a parameter's drop panicked.
                drop(value);
                return Ok(found);
            }
        };
        let take_place = |len| (len < limit).then(|| len + 1);
        if self.len.fetch_update(Relaxed, Relaxed, take_place).is_err() {
            return Err(Error::Full);
        }
        let serial = {
            let mut issued = self.serials_issued.lock();
            *issued += 1;
            *issued
        };
        // Before the handle exists, whose drop would need this lock if growing panicked.
        self.make_room(&mut entries);
        self.note_size(hash, &entries);
        let shared = Shared::from_parts(value, hash, serial, Arc::clone(self));
        let node = Arc::downgrade(&shared.0);
        let entry = Entry { hash, serial, node };
        entries.insert_unique(widen(hash), entry, |entry| widen(entry.hash));
        Ok(shared)
    }

    fn make_room(&self, entries: &mut Entries<T>) {
        // Tombstones have used up the room that was reserved. Left to itself, the shard would grow.
        if entries.len() == entries.capacity() && entries.len() < self.reserved {
            let mut drained = Vec::with_capacity(entries.len());
            drained.extend(entries.drain());
            for entry in drained {
                entries.insert_unique(widen(entry.hash), entry, |entry| widen(entry.hash));
            }
        }
        entries.reserve(1, |entry| widen(entry.hash));
    }

    /// Does nothing if the entry is gone already.
    pub(super) fn remove(&self, hash: u32, serial: u64) {
        let mut entries = self.shard(hash).lock();
        if let Ok(entry) = entries.find_entry(widen(hash), |entry| entry.serial == serial) {
            entry.remove();
            self.len.fetch_sub(1, Relaxed);
        }
        // `capacity` falls with each tombstone, so only the allocation tells how sparse it is.
        let room = entries.allocation_size() / size_of::<Entry<T>>();
        let wanted = (entries.len() * 2).max(with_slack(self.reserved).max(SMALL_CAPACITY));
        if room > wanted * 4 {
            entries.shrink_to(wanted, |entry| widen(entry.hash));
            self.note_size(hash, &entries);
        }
    }

    /// Handles to the live values, oldest first.
    pub(super) fn snapshot(&self) -> Vec<Shared<T>> {
        let mut live = Vec::new();
        for shard in &self.shards {
            let entries = shard.entries.lock();
            live.reserve(entries.len());
            let nodes = entries.iter().filter_map(|entry| entry.node.upgrade());
            live.extend(nodes.map(Shared));
        }
        live.sort_unstable_by_key(Shared::serial);
        live
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let shard_bytes = self.shards.iter().map(|at| at.heap_bytes.load(Relaxed));
        arc_bytes::<Self>() + shard_bytes.sum::<usize>() + self.len() * arc_bytes::<Node<T>>()
    }
}

/// An `Arc` allocates two counts in front of its value.
fn arc_bytes<T>() -> usize {
    size_of::<[usize; 2]>().next_multiple_of(align_of::<T>()) + size_of::<T>()
}
