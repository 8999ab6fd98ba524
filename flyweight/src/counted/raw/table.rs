//! Locked hash tables of thin pointers. They know nothing of a node but its [`Head`].

use alloc::sync::Arc;
use core::ptr::NonNull;
use core::sync::atomic::AtomicUsize;
use core::sync::atomic::Ordering::Relaxed;

use arrayvec::ArrayVec;
use hashbrown::HashTable;
use once_cell::sync::OnceCell;

use super::census::{Census, Weight};
use super::count::Count;
use crate::Error;
use crate::counted::limits::{Limits, Usage};
use crate::sync::{Guard, Lock};

/// Each shard grows by itself, so the longest insert moves this share of the nodes.
const SHARDS: usize = if cfg!(flyweight_loom) { 2 } else { 128 };

/// A shard is never shrunk below this, so that short-lived values do not keep reallocating it.
const SMALL_CAPACITY: usize = 7;

/// How many nodes' hashes a rebuild reads in a row, so that their waits for memory overlap.
const WAVE: usize = 64;

/// What every node begins with.
#[repr(C)]
pub(super) struct Head {
    pub(super) count: Count,
    pub(super) hash: u32,
}

/// Points to a node, and may reach all of its allocation.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Node(pub(super) NonNull<Head>);

// SAFETY: a head is an atomic and a number that never changes. The types that reach a value through
// a node bring their own bounds, by a `PhantomData`.
unsafe impl Send for Node {}
// SAFETY: as for `Send`.
unsafe impl Sync for Node {}

impl Node {
    /// # Safety
    ///
    /// The node must not be freed while the result is in use.
    #[inline(always)]
    pub(super) unsafe fn head<'n>(self) -> &'n Head {
        // SAFETY: the caller's promise.
        unsafe { self.0.as_ref() }
    }
}

/// A table that is made on first use, so that an empty pool holds no memory, and its limits.
pub(crate) struct LazyTable {
    table: OnceCell<Arc<Table>>,
    pub(crate) limits: Limits,
}

impl LazyTable {
    pub(super) const fn new() -> Self {
        Self {
            table: OnceCell::new(),
            limits: Limits::none(),
        }
    }

    pub(super) fn with_capacity(capacity: usize) -> Self {
        let lazy = Self::new();
        if capacity > 0 {
            lazy.table.get_or_init(|| Table::new(capacity));
        }
        lazy
    }

    #[inline(always)]
    pub(super) fn get(&self) -> Option<&Arc<Table>> {
        self.table.get()
    }

    /// The table, for a request that is to add `text_len` bytes. One that is refused makes none.
    #[inline(always)]
    pub(super) fn get_or_make(&self, text_len: usize) -> Result<&Arc<Table>, Error> {
        self.table.get_or_try_init(|| {
            self.limits.check(Usage::default(), text_len)?;
            Ok(Table::new(0))
        })
    }

    pub(crate) fn usage(&self) -> Usage {
        self.get().map(|table| table.usage()).unwrap_or_default()
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        self.get().map_or(0, |table| table.heap_bytes())
    }
}

pub(super) struct Table {
    shards: [Shard; SHARDS],
    census: Census,
    /// How many nodes each shard takes without growing.
    reserved: usize,
    /// Those of all the shards' slots, kept here so that reading them takes no lock.
    slot_bytes: AtomicUsize,
}

/// On a cache line of its own, so that threads in different shards do not slow each other.
#[repr(align(64))]
struct Shard(Lock<HashTable<Node>>);

impl Table {
    /// It is built in place, since a debug build would copy it through 56 KiB of stack.
    fn new(capacity: usize) -> Arc<Self> {
        let reserved = fullest_shard(capacity);
        let mut table = Arc::<Self>::new_uninit();
        let place = Arc::get_mut(&mut table).expect("it is new").as_mut_ptr();
        let mut slot_bytes = 0;
        for index in 0..SHARDS {
            let nodes = HashTable::with_capacity(with_slack(reserved));
            slot_bytes += nodes.allocation_size();
            // SAFETY: `place` is a table's allocation, which nothing else refers to.
            unsafe { (&raw mut (*place).shards[index]).write(Shard(Lock::new(nodes))) };
        }
        // SAFETY: as above. With these, every field has been written.
        unsafe {
            (&raw mut (*place).census).write(Census::new());
            (&raw mut (*place).reserved).write(reserved);
            (&raw mut (*place).slot_bytes).write(AtomicUsize::new(slot_bytes));
            table.assume_init()
        }
    }

    /// Locks the shard of the nodes with this hash.
    #[inline(always)]
    pub(super) fn lock(&self, hash: u32) -> Locked<'_> {
        Locked {
            table: self,
            nodes: self.shards[hash as usize % SHARDS].0.lock(),
            hash,
        }
    }

    /// Shows every node to `visit`, while its shard is locked.
    pub(super) fn for_each(&self, mut visit: impl FnMut(Node)) {
        for Shard(nodes) in &self.shards {
            nodes.lock().iter().copied().for_each(&mut visit);
        }
    }

    #[inline]
    pub(super) fn usage(&self) -> Usage {
        self.census.usage()
    }

    fn heap_bytes(&self) -> usize {
        // An `Arc` allocates two counts in front of its value.
        let counts = size_of::<[usize; 2]>().next_multiple_of(align_of::<Self>());
        counts + size_of::<Self>() + self.slot_bytes.load(Relaxed) + self.census.node_bytes()
    }
}

/// A locked shard, and the hash that it was locked for. The nodes that it gives are whole for as
/// long as it lives.
pub(super) struct Locked<'t> {
    table: &'t Table,
    nodes: Guard<'t, HashTable<Node>>,
    hash: u32,
}

impl Locked<'_> {
    /// The first node that has the hash.
    #[inline(always)]
    pub(super) fn likeliest(&self) -> Option<Node> {
        let found = self
            .nodes
            .find(widen(self.hash), |&node| self.has_hash(node));
        found.copied()
    }

    /// All the nodes that have the hash.
    pub(super) fn candidates(&self) -> impl Iterator<Item = Node> {
        let nearby = self.nodes.iter_hash(widen(self.hash)).copied();
        nearby.filter(|&node| self.has_hash(node))
    }

    /// For one of this shard's nodes.
    #[inline(always)]
    fn has_hash(&self, node: Node) -> bool {
        // SAFETY: it is in the locked shard.
        unsafe { node.head() }.hash == self.hash
    }

    /// Counts a node and makes room for it, unless a limit refuses it, and gives its serial. A later
    /// node of a shard has a higher one.
    #[inline]
    pub(super) fn admit(&mut self, weight: Weight, limits: &Limits) -> Result<u64, Error> {
        let serial = self.table.census.admit(weight, limits)?;
        if self.nodes.len() == self.nodes.capacity() {
            self.make_room();
        }
        Ok(serial)
    }

    #[inline]
    pub(super) fn new_head(&self) -> Head {
        Head {
            count: Count::one(),
            hash: self.hash,
        }
    }

    /// Adds a node that was [admitted](Self::admit).
    ///
    /// # Safety
    ///
    /// The node must be whole, must begin with [`Self::new_head`], and must not be freed before
    /// [`Self::remove_if`] has taken it out.
    #[inline]
    pub(super) unsafe fn insert(&mut self, node: Node) {
        // SAFETY: the table hashes only its own nodes, and the shard is locked.
        let rehash = |node: &Node| unsafe { place_of(*node) };
        self.nodes.insert_unique(widen(self.hash), node, rehash);
    }

    /// Takes `node` out if `is_over` says so of its count, and says whether it did.
    ///
    /// # Panics
    ///
    /// If the node is not in this shard.
    #[inline]
    pub(super) fn remove_if(
        &mut self,
        node: Node,
        weight: Weight,
        is_over: impl FnOnce(&Count) -> bool,
    ) -> bool {
        let entry = self.nodes.find_entry(widen(self.hash), |&it| it == node);
        let Ok(entry) = entry else {
            unreachable!("only its releaser takes a node out of its table");
        };
        // SAFETY: it is in the locked shard.
        if !is_over(unsafe { &node.head().count }) {
            return false;
        }
        entry.remove();
        self.table.census.discharge(weight);
        if self.nodes.num_buckets() > 8 * self.nodes.len() {
            self.shrink();
        }
        true
    }

    #[cold]
    fn make_room(&mut self) {
        let len = self.nodes.len();
        let floor = with_slack(self.table.reserved);
        if len < self.table.reserved {
            // Tombstones have used up the room that was reserved, so the shard need not grow.
            self.rebuild(floor);
        } else {
            self.rebuild(floor.max(2 * len).max(1));
        }
    }

    /// For a shard that is under an eighth full.
    #[cold]
    fn shrink(&mut self) {
        let floor = with_slack(self.table.reserved).max(SMALL_CAPACITY);
        let capacity = floor.max(2 * self.nodes.len());
        if self.nodes.num_buckets() > 4 * capacity {
            self.rebuild(capacity);
        }
    }

    fn rebuild(&mut self, capacity: usize) {
        // SAFETY: these are the locked shard's nodes.
        let rehash = |node: &Node| unsafe { place_of(*node) };
        let mut rebuilt = HashTable::with_capacity(capacity);
        let mut nodes = self.nodes.iter();
        while nodes.len() > 0 {
            let wave = nodes.by_ref().take(WAVE).map(|node| (rehash(node), *node));
            for (place, node) in ArrayVec::<_, WAVE>::from_iter(wave) {
                rebuilt.insert_unique(place, node, rehash);
            }
        }
        let change = (rebuilt.allocation_size()).wrapping_sub(self.nodes.allocation_size());
        self.table.slot_bytes.fetch_add(change, Relaxed);
        *self.nodes = rebuilt;
    }
}

/// # Safety
///
/// The node must be whole.
#[inline]
unsafe fn place_of(node: Node) -> u64 {
    // SAFETY: the caller's promise.
    widen(unsafe { node.head().hash })
}

/// hashbrown wants entropy in its lowest and highest bits, though a shard's hashes agree in some.
#[inline(always)]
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
#[inline]
fn with_slack(count: usize) -> usize {
    count + count / 16
}
