//! The core under every scoped and global interner. It never hashes, and knows nothing of keys.

mod latest;
mod pages;
mod table;

use alloc::vec::Vec;
use core::num::NonZeroU32;

use self::latest::Latest;
pub(crate) use self::pages::IntoItems;
use self::pages::Pages;
use self::table::Table;
use crate::Error;
use crate::sync::atomic::AtomicUsize;
use crate::sync::atomic::Ordering::Relaxed;

/// A half-full table addressed by 32-bit hashes has room for this many.
pub(crate) const MAX_LEN: usize = 1 << 31;

/// An entry and its id.
pub(crate) type Found<'a, T> = (NonZeroU32, &'a T);

pub(crate) struct RawInterner<T> {
    table: Latest,
    /// Its notes are the entries' hashes in id order, so that growth never calls user code.
    entries: Pages<T, Vec<u32>>,
    limit: AtomicUsize,
}

impl<T> RawInterner<T> {
    pub(crate) fn new() -> Self {
        Self {
            table: Latest::new(),
            entries: Pages::new(Vec::new()),
            limit: AtomicUsize::new(MAX_LEN),
        }
    }

    pub(crate) fn with_capacity(capacity: usize) -> Self {
        assert!(
            capacity <= MAX_LEN,
            "a capacity of {capacity} is more than the {MAX_LEN} values an interner can hold"
        );
        let raw = Self::new();
        if capacity > 0 {
            raw.table.replace(Table::new(capacity, &[]));
            raw.entries.lock().notes().reserve_exact(capacity);
        }
        raw
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.entries.len()
    }

    pub(crate) fn limit(&self) -> usize {
        self.limit.load(Relaxed)
    }

    pub(crate) fn set_limit(&self, limit: usize) {
        self.limit.store(limit.min(MAX_LEN), Relaxed);
    }

    #[inline]
    pub(crate) fn get(&self, id: NonZeroU32) -> Option<&T> {
        self.entries.get(id.get() as usize - 1)
    }

    #[inline(always)]
    pub(crate) fn find(&self, hash: u32, matches: impl Fn(&T) -> bool) -> Option<Found<'_, T>> {
        match self.likeliest(hash) {
            Some(found) if matches(found.1) => Some(found),
            _ => self.search(hash, matches),
        }
    }

    /// The entry that most likely has this hash. Most hits end here, with no loop.
    #[inline(always)]
    pub(crate) fn likeliest(&self, hash: u32) -> Option<Found<'_, T>> {
        self.at(self.guess(hash))
    }

    /// The index of the likeliest entry, or any number. It reads the table alone.
    #[inline(always)]
    pub(crate) fn guess(&self, hash: u32) -> u32 {
        self.table.get().map_or(u32::MAX, |table| table.guess(hash))
    }

    #[inline(always)]
    fn at(&self, index: u32) -> Option<Found<'_, T>> {
        let entry = self.entries.get(index as usize)?;
        Some((NonZeroU32::new(index.wrapping_add(1))?, entry))
    }

    /// `find` without its shortcut.
    #[inline]
    pub(crate) fn search(&self, hash: u32, matches: impl Fn(&T) -> bool) -> Option<Found<'_, T>> {
        // An id beyond the entries is being committed right now, and does not count yet.
        let ids = self.table.get()?.probe(hash);
        ids.filter_map(|id| self.at(id.wrapping_sub(1)))
            .find(|(_, entry)| matches(entry))
    }

    /// Like `search`, but a miss is an error if the entry would be refused, so it need not be built.
    #[inline]
    pub(crate) fn search_unless_full<E>(
        &self,
        hash: u32,
        matches: impl Fn(&T) -> bool,
    ) -> Result<Option<Found<'_, T>>, Error<E>> {
        // Read first: the last place may go to this very key while we look for it.
        let is_full = self.len() >= self.limit();
        match self.search(hash, matches) {
            None if is_full => Err(Error::Full),
            found => Ok(found),
        }
    }

    #[inline(always)]
    pub(crate) fn find_or_build<E>(
        &self,
        hash: u32,
        matches: impl Fn(&T) -> bool + Copy,
        build: impl FnOnce() -> Result<T, E>,
    ) -> Result<Found<'_, T>, Error<E>> {
        match self.likeliest(hash) {
            Some(found) if matches(found.1) => Ok(found),
            _ => out_of_line(move || self.search_or_build(hash, matches, build)),
        }
    }

    #[inline(always)]
    pub(crate) fn search_or_build<E>(
        &self,
        hash: u32,
        matches: impl Fn(&T) -> bool + Copy,
        build: impl FnOnce() -> Result<T, E>,
    ) -> Result<Found<'_, T>, Error<E>> {
        if let Some(found) = self.search_unless_full(hash, matches)? {
            return Ok(found);
        }
        let entry = build().map_err(Error::Build)?;
        self.insert(hash, entry, |stored, _| matches(stored))
    }

    /// Like `insert`, but takes no lock on a hit.
    #[inline]
    pub(crate) fn find_or_insert(
        &self,
        hash: u32,
        entry: T,
        same: impl Fn(&T, &T) -> bool,
    ) -> Result<Found<'_, T>, Error> {
        match self.search_unless_full(hash, |stored| same(stored, &entry))? {
            Some(found) => Ok(found),
            None => self.insert(hash, entry, same),
        }
    }

    /// Adds `entry`, or drops it and returns the stored one that is the `same(stored, &entry)`.
    #[inline]
    pub(crate) fn insert<E>(
        &self,
        hash: u32,
        entry: T,
        same: impl Fn(&T, &T) -> bool,
    ) -> Result<Found<'_, T>, Error<E>> {
        // Entries up to this id are known to differ.
        let mut compared = 0;
        loop {
            // A local, so on every way out it is released before the parameter `entry` is dropped.
            let mut appender = self.entries.lock();
            let hashes = appender.notes();
            let len = hashes.len();
            let mut is_unseen = |id: u32| id as usize > compared && hashes[id as usize - 1] == hash;

            let table = self.table.get();
            let mut probe = table.map(|table| table.probe(hash));
            if probe.as_mut().is_some_and(|ids| ids.any(&mut is_unseen)) {
                drop(appender);
                if let Some(found) = self.search(hash, |stored| same(stored, &entry)) {
                    return Ok(found);
                }
                compared = len;
                continue;
            }
            if len >= self.limit() {
                return Err(Error::Full);
            }
            let Some(vacancy) = probe.filter(|_| len < table.map_or(0, Table::capacity)) else {
                self.table.replace(Table::new(len + 1, hashes));
                continue;
            };

            appender.reserve_one();
            appender.notes().push(hash);
            let id = NonZeroU32::MIN.saturating_add(len as u32);
            // The slot comes first and the push commits both, so that whoever can see the entry,
            // by its id or by iterating, can also find it.
            vacancy.occupy(id.get());
            return Ok((id, appender.push(entry)));
        }
    }

    pub(crate) fn heap_bytes(&self) -> usize {
        let mut appender = self.entries.lock();
        let hashes = appender.notes().capacity() * size_of::<u32>();
        hashes + appender.heap_bytes() + self.table.heap_bytes()
    }

    pub(crate) fn into_entries(self) -> IntoItems<T> {
        self.entries.into_items()
    }
}

/// Keeps a hit's code small. It is not `cold`, which would optimise inserts for size.
#[inline(never)]
fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
    work()
}

impl<T: Clone> Clone for RawInterner<T> {
    fn clone(&self) -> Self {
        let hashes = self.entries.lock().notes().clone();
        let copy = Self::new();
        copy.set_limit(self.limit());
        for entry in (0..hashes.len()).map_while(|index| self.entries.get(index)) {
            let entry = entry.clone();
            copy.entries.lock().push(entry);
        }
        if !hashes.is_empty() {
            copy.table.replace(Table::new(hashes.len(), &hashes));
            *copy.entries.lock().notes() = hashes;
        }
        copy
    }
}
