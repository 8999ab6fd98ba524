//! How much a table holds, and how much it may.

use crate::Error;
use crate::counted::limits::{Limits, Usage};
use crate::sync::Lock;
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;

/// The sizes of one node.
#[derive(Clone, Copy)]
pub(super) struct Weight {
    /// The bytes of its value, elements or text.
    pub(super) text_len: usize,
    /// The bytes of its allocation.
    pub(super) node_bytes: usize,
}

/// It changes only while the shard of the node in question is locked. So a request that misses
/// never finds the limit taken up by the very value that it asked for.
///
/// It has a cache line of its own, which hits do not read.
#[repr(align(64))]
pub(super) struct Census {
    /// The last serial that was issued. This lock also guards the writing of the other fields, which
    /// takes one atomic operation where four counters would take four.
    serial: Lock<u64>,
    len: AtomicUsize,
    text_len: AtomicUsize,
    node_bytes: AtomicUsize,
}

impl Census {
    pub(super) fn new() -> Self {
        Self {
            serial: Lock::new(0),
            len: AtomicUsize::new(0),
            text_len: AtomicUsize::new(0),
            node_bytes: AtomicUsize::new(0),
        }
    }

    #[inline]
    pub(super) fn usage(&self) -> Usage {
        Usage {
            len: self.len.load(Relaxed),
            text_len: self.text_len.load(Relaxed),
        }
    }

    #[inline]
    pub(super) fn node_bytes(&self) -> usize {
        self.node_bytes.load(Relaxed)
    }

    /// Counts a new node if the limits allow it, and gives its serial.
    #[inline]
    pub(super) fn admit(&self, weight: Weight, limits: &Limits) -> Result<u64, Error> {
        let mut serial = self.serial.lock();
        let Usage { len, text_len } = self.usage();
        limits.check(Usage { len, text_len }, weight.text_len)?;
        self.len.store(len + 1, Relaxed);
        self.text_len.store(text_len + weight.text_len, Relaxed);
        let node_bytes = self.node_bytes() + weight.node_bytes;
        self.node_bytes.store(node_bytes, Relaxed);
        *serial += 1;
        Ok(*serial)
    }

    #[inline]
    pub(super) fn discharge(&self, weight: Weight) {
        let _locked = self.serial.lock();
        let Usage { len, text_len } = self.usage();
        self.len.store(len - 1, Relaxed);
        self.text_len.store(text_len - weight.text_len, Relaxed);
        let node_bytes = self.node_bytes() - weight.node_bytes;
        self.node_bytes.store(node_bytes, Relaxed);
    }
}
