//! A table whose nodes are values of one type. It compares them with no lock held.

use alloc::sync::Arc;
use alloc::vec::Vec;
use core::iter;
use core::marker::PhantomData;

use super::draft::{Countable, Draft};
use super::handles::{Strong, header};
use super::table::{LazyTable, Locked, Node, Table};
use crate::Error;
use crate::counted::limits::Usage;

/// Every node of its table is a `T`'s, and `T` is `'static`.
pub(crate) struct Values<T: ?Sized> {
    table: LazyTable,
    /// It gives out handles, so it has their auto traits.
    shares: PhantomData<Arc<T>>,
    /// Values go in through `&self` too, so it is invariant.
    takes: PhantomData<fn(&T)>,
}

impl<T: Countable + ?Sized> Values<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self
    where
        T: 'static,
    {
        Self {
            table: LazyTable::with_capacity(capacity),
            shares: PhantomData,
            takes: PhantomData,
        }
    }

    #[inline]
    pub(crate) fn table(&self) -> &LazyTable {
        &self.table
    }

    /// The live value that `matches`, or else the usage at a moment when none did.
    #[inline(always)]
    pub(crate) fn find(&self, hash: u32, matches: impl Fn(&T) -> bool) -> Result<Strong<T>, Usage> {
        let table = self.table.get().ok_or(Usage::default())?;
        let shard = table.lock(hash);
        let Some(node) = shard.likeliest() else {
            return Err(table.usage());
        };
        // SAFETY: the shard is this table's, and is locked.
        let likeliest = unsafe { Self::hold(node) };
        drop(shard);
        if matches(likeliest.get()) {
            return Ok(likeliest);
        }
        // First, because a returned handle would leak if this is the last and the value's drop panics.
        drop(likeliest);
        self.find_after_collision(table, hash, matches)
    }

    #[cold]
    fn find_after_collision(
        &self,
        table: &Table,
        hash: u32,
        matches: impl Fn(&T) -> bool,
    ) -> Result<Strong<T>, Usage> {
        let found = self.search(table, hash, matches);
        found.map_err(|_locked| table.usage())
    }

    /// The live value that `matches`, or else the locked shard, in which none does. `table` is this one's.
    #[inline]
    fn search<'t>(
        &self,
        table: &'t Table,
        hash: u32,
        matches: impl Fn(&T) -> bool,
    ) -> Result<Strong<T>, Locked<'t>> {
        // Nodes up to this serial are known to differ.
        let mut compared = 0;
        loop {
            let shard = table.lock(hash);
            let mut unseen = shard.candidates().filter_map(|node| {
                // SAFETY: the shard is this table's, and is locked.
                let is_unseen = unsafe { header(node) }.serial > compared;
                // SAFETY: likewise.
                is_unseen.then(|| unsafe { Self::hold(node) })
            });
            let Some(first) = unseen.next() else {
                drop(unseen);
                return Err(shard);
            };
            // Allocates only if whole hashes collide.
            let others: Vec<_> = unseen.collect();
            // Before the user's `Eq` runs, or a handle drops that may by now be the last.
            drop(shard);

            let found = iter::once(first).chain(others).find(|candidate| {
                compared = compared.max(candidate.serial());
                matches(candidate.get())
            });
            if let Some(found) = found {
                return Ok(found);
            }
        }
    }

    /// Adds the draft's value, or drops it and gives the live one that is the `same(live, new)`.
    /// Says too whether it was added.
    #[inline(never)]
    pub(crate) fn insert(
        &self,
        hash: u32,
        draft: Draft<T>,
        same: impl Fn(&T, &T) -> bool,
    ) -> Result<(Strong<T>, bool), Error> {
        let weight = draft.weight();
        let table = self.table.get_or_make(weight.text_len)?;
        // A local, so on every way out it is released before the parameter `draft` is dropped.
        let mut shard = match self.search(table, hash, |live| same(live, draft.get())) {
            Err(shard) => shard,
            Ok(found) => {
                // First, because a returned handle would leak if a parameter's drop panicked.
                drop(draft);
                return Ok((found, false));
            }
        };
        let serial = shard.admit(weight, &self.table.limits)?;
        let node = draft.commit(shard.new_head(), serial, Arc::clone(table));
        // SAFETY: the node is whole, has that head, and is freed only by its releaser. Its count of 1
        // goes to the handle.
        unsafe {
            shard.insert(node);
            Ok((Strong::adopt(node), true))
        }
    }

    /// Handles to the live values, oldest first.
    pub(crate) fn snapshot(&self) -> Vec<Strong<T>> {
        let mut live = Vec::with_capacity(self.table.usage().len);
        if let Some(table) = self.table.get() {
            // SAFETY: the node is this table's, and its shard is locked meanwhile.
            table.for_each(|node| live.push(unsafe { Self::hold(node) }));
        }
        live.sort_unstable_by_key(Strong::serial);
        live
    }

    /// # Safety
    ///
    /// The node must be in a shard of a `Values<T>`, and the caller must have locked that.
    #[inline(always)]
    unsafe fn hold(node: Node) -> Strong<T> {
        // SAFETY: the node is whole, its value is a `T`, and the handle takes the count that is added.
        unsafe {
            node.head().count.raise_or_revive();
            Strong::adopt(node)
        }
    }
}
