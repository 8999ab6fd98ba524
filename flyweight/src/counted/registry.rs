//! The index of a counted factory's live values. It holds them weakly, and never reads them.
//!
//! Promoting a weak pointer fails once the last handle has dropped, so a dying value is never
//! handed out again; a request for its key meanwhile just creates the next one.

use alloc::sync::{Arc, Weak};
use alloc::vec::Vec;

use hashbrown::HashTable;

use super::release::release;
use super::shared::{Node, Shared};
use crate::Error;
use crate::sync::Lock;
use crate::sync::atomic::Ordering::Relaxed;
use crate::sync::atomic::{AtomicU64, AtomicUsize};

const SHARDS: usize = if cfg!(flyweight_loom) { 1 } else { 16 };

/// A table is never shrunk below this, so that short-lived values do not keep reallocating it.
const SMALL_CAPACITY: usize = 32;

pub(super) struct Registry<T> {
    shards: [Shard<T>; SHARDS],
    len: AtomicUsize,
    serials_issued: AtomicU64,
    /// Lets a node's `Drop`, which cannot ask for `T: 'static`, call code that needs it.
    pub(super) release: fn(T),
}

/// On a cache line of its own, so that threads in different shards do not slow each other.
#[repr(align(64))]
struct Shard<T>(Lock<HashTable<Entry<T>>>);

struct Entry<T> {
    hash: u32,
    /// Issued under the shard's lock, so a later entry of a shard has a higher one.
    serial: u64,
    node: Weak<Node<T>>,
}

/// The table wants its entropy in both the lowest and the highest bits.
#[inline]
fn widen(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

/// The oldest live value with this hash and a serial above `compared`. The caller must unlock
/// before it drops the handle, which may by then be the last.
#[inline]
fn next_candidate<T>(
    table: &HashTable<Entry<T>>,
    hash: u32,
    mut compared: u64,
) -> Option<Shared<T>> {
    loop {
        let oldest = table
            .iter_hash(widen(hash))
            .filter(|entry| entry.hash == hash && entry.serial > compared)
            .min_by_key(|entry| entry.serial)?;
        match oldest.node.upgrade() {
            Some(node) => return Some(Shared(node)),
            None => compared = oldest.serial,
        }
    }
}

impl<T> Registry<T> {
    pub(super) fn new(capacity: usize) -> Arc<Self>
    where
        T: 'static,
    {
        let shard = |_| {
            Shard(Lock::new(HashTable::with_capacity(
                capacity.div_ceil(SHARDS),
            )))
        };
        Arc::new(Self {
            shards: core::array::from_fn(shard),
            len: AtomicUsize::new(0),
            serials_issued: AtomicU64::new(0),
            release: release::<T>,
        })
    }

    #[inline]
    fn shard(&self, hash: u32) -> &Lock<HashTable<Entry<T>>> {
        // Bits that the table uses neither for positions nor for tags until it is very large.
        &self.shards[(hash >> 21) as usize % SHARDS].0
    }

    pub(super) fn len(&self) -> usize {
        self.len.load(Relaxed)
    }

    #[inline]
    pub(super) fn find(&self, hash: u32, matches: impl Fn(&T) -> bool) -> Option<Shared<T>> {
        let mut compared = 0;
        loop {
            let candidate = next_candidate(&self.shard(hash).lock(), hash, compared)?;
            if matches(&candidate) {
                return Some(candidate);
            }
            compared = Shared::serial(&candidate);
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
        let mut compared = 0;
        loop {
            // A local, so on every way out it is released before the parameter `value` is dropped.
            let mut table = self.shard(hash).lock();
            if let Some(candidate) = next_candidate(&table, hash, compared) {
                drop(table);
                if same(&candidate, &value) {
                    // First, because a returned handle would leak if a parameter's drop panicked.
                    drop(value);
                    return Ok(candidate);
                }
                compared = Shared::serial(&candidate);
                continue;
            }

            let take_place = |len| (len < limit).then(|| len + 1);
            if self.len.fetch_update(Relaxed, Relaxed, take_place).is_err() {
                return Err(Error::Full);
            }
            let serial = self.serials_issued.fetch_add(1, Relaxed) + 1;
            let shared = Shared::from_parts(value, hash, serial, Arc::clone(self));
            let node = Arc::downgrade(&shared.0);
            let entry = Entry { hash, serial, node };
            table.insert_unique(widen(hash), entry, |entry| widen(entry.hash));
            return Ok(shared);
        }
    }

    pub(super) fn remove(&self, hash: u32, serial: u64) {
        let mut table = self.shard(hash).lock();
        if let Ok(entry) = table.find_entry(widen(hash), |entry| entry.serial == serial) {
            entry.remove();
            self.len.fetch_sub(1, Relaxed);
        }
        // `capacity` falls with each tombstone, so only the allocation tells how sparse it is.
        let room = table.allocation_size() / size_of::<Entry<T>>();
        let wanted = (table.len() * 2).max(SMALL_CAPACITY);
        if room > wanted * 4 {
            table.shrink_to(wanted, |entry| widen(entry.hash));
        }
    }

    /// Handles to the live values, oldest first.
    pub(super) fn snapshot(&self) -> Vec<Shared<T>> {
        let mut live = Vec::new();
        for shard in &self.shards {
            let table = shard.0.lock();
            live.reserve(table.len());
            live.extend(table.iter().filter_map(|at| at.node.upgrade().map(Shared)));
        }
        live.sort_unstable_by_key(Shared::serial);
        live
    }

    pub(super) fn heap_bytes(&self) -> usize {
        let tables = self.shards.iter().map(|at| at.0.lock().allocation_size());
        arc_bytes::<Self>() + tables.sum::<usize>() + self.len() * arc_bytes::<Node<T>>()
    }
}

/// An `Arc` allocates two counts in front of its value.
fn arc_bytes<T>() -> usize {
    size_of::<[usize; 2]>().next_multiple_of(align_of::<T>()) + size_of::<T>()
}
