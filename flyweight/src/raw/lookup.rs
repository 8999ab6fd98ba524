//! The one hit and the one miss that every form uses.

use core::cell::Cell;

use super::index::Probe;
use super::store::{Pages, Store};
use super::{Core, Found, Limits, Owned, Sizes};
use crate::Error;

/// What a miss has built, on its way into the store.
///
/// # Safety
///
/// Unless it panics, `write` writes the entry for the store's next id, and gives its address.
pub unsafe trait Newcomer<P: Pages> {
    /// What [`write`](Self::write) will store.
    fn entry(&self) -> &P::Entry;

    /// Whether another request stored this key meanwhile. It runs under no lock.
    fn is(&self, stored: &P::Entry) -> bool;

    /// Whether the limit on text leaves room for it. It runs under the lock.
    fn fits(&self, _: &Limits, _: &Sizes) -> bool {
        true
    }

    /// It runs under the lock, once room has been made.
    ///
    /// # Safety
    ///
    /// `store` is the other half of `pages`, and is not read once those are dropped. Every entry that
    /// was written before has been published.
    unsafe fn write(self, pages: &mut P, store: &Store<P>, sizes: &Sizes) -> *const P::Entry;
}

/// A newcomer that raises a flag if it is stored. Only requests that ask pay for that.
struct Flagged<'f, N>(N, &'f Cell<bool>);

// SAFETY: `write` is that of another newcomer.
unsafe impl<P: Pages, N: Newcomer<P>> Newcomer<P> for Flagged<'_, N> {
    #[inline(always)]
    fn entry(&self) -> &P::Entry {
        self.0.entry()
    }

    #[inline(always)]
    fn is(&self, stored: &P::Entry) -> bool {
        self.0.is(stored)
    }

    #[inline(always)]
    fn fits(&self, limits: &Limits, sizes: &Sizes) -> bool {
        self.0.fits(limits, sizes)
    }

    #[inline(always)]
    unsafe fn write(self, pages: &mut P, store: &Store<P>, sizes: &Sizes) -> *const P::Entry {
        self.1.set(true);
        // SAFETY: the caller's promise is the one that this asks for.
        unsafe { self.0.write(pages, store, sizes) }
    }
}

/// An entry, and whether this request added it.
pub(crate) type Inserted<'a, T> = (Found<'a, T>, bool);

/// What keeps the lock's holder from adding a newcomer.
pub(super) enum Obstacle {
    /// The table was replaced after the probe began.
    NewTable,
    /// An entry has arrived that may have the same key.
    Rival,
    Limit,
    /// Something must grow first.
    NoRoom,
}

impl<P: Pages> Core<P> {
    /// The entry that `matches` the key, if there is one.
    #[inline(always)]
    pub(crate) fn find<K>(
        &self,
        hash: u32,
        key: K,
        matches: impl Fn(&P::Entry, &K) -> bool,
    ) -> Option<Found<'_, P::Entry>> {
        match self.hit(hash, &key, &matches) {
            Some(found) => Some(found),
            None => self.find_further(hash, key, matches),
        }
    }

    /// The rest of [`find`](Self::find), after the hit.
    #[inline(always)]
    pub(super) fn find_further<K>(
        &self,
        hash: u32,
        key: K,
        matches: impl Fn(&P::Entry, &K) -> bool,
    ) -> Option<Found<'_, P::Entry>> {
        out_of_line(move || {
            let mut probe = self.index.probe(hash);
            self.search(hash, &mut probe, |(_, entry)| matches(entry, &key))
        })
    }

    /// The entry that `matches` the key, or else the one that `build` makes of the key.
    #[inline(always)]
    pub(crate) fn find_or_add<K, N: Newcomer<P>, E>(
        &self,
        hash: u32,
        key: K,
        matches: impl Fn(&P::Entry, &K) -> bool,
        build: impl FnOnce(K) -> Result<N, E>,
    ) -> Result<Found<'_, P::Entry>, Error<E>> {
        match self.hit(hash, &key, &matches) {
            Some(found) => Ok(found),
            None => self.find_further_or_add(hash, key, matches, build),
        }
    }

    /// The rest of [`find_or_add`](Self::find_or_add), after the hit.
    #[inline(always)]
    pub(super) fn find_further_or_add<K, N: Newcomer<P>, E>(
        &self,
        hash: u32,
        key: K,
        matches: impl Fn(&P::Entry, &K) -> bool,
        build: impl FnOnce(K) -> Result<N, E>,
    ) -> Result<Found<'_, P::Entry>, Error<E>> {
        // Taken apart here, so that the compiler spares a hit the test of this `Result`.
        let (id, entry) = out_of_line(move || self.miss(hash, key, matches, build))?;
        Ok((id, entry))
    }

    /// Like [`find_or_add`](Self::find_or_add), and says which it did.
    #[inline(always)]
    pub(crate) fn insert<K, N: Newcomer<P>, E>(
        &self,
        hash: u32,
        key: K,
        matches: impl Fn(&P::Entry, &K) -> bool,
        build: impl FnOnce(K) -> Result<N, E>,
    ) -> Result<Inserted<'_, P::Entry>, Error<E>> {
        match self.hit(hash, &key, &matches) {
            Some(found) => Ok((found, false)),
            None => self.insert_further(hash, key, matches, build),
        }
    }

    /// The rest of [`insert`](Self::insert), after the hit.
    #[inline(always)]
    pub(super) fn insert_further<K, N: Newcomer<P>, E>(
        &self,
        hash: u32,
        key: K,
        matches: impl Fn(&P::Entry, &K) -> bool,
        build: impl FnOnce(K) -> Result<N, E>,
    ) -> Result<Inserted<'_, P::Entry>, Error<E>> {
        let is_new = Cell::new(false);
        let build = |key| Ok(Flagged(build(key)?, &is_new));
        let found = self.find_further_or_add(hash, key, matches, build)?;
        Ok((found, is_new.get()))
    }

    /// Tries the likeliest entry alone. Most requests end here, with no loop and no call.
    #[inline(always)]
    pub(super) fn hit<K>(
        &self,
        hash: u32,
        key: &K,
        matches: &impl Fn(&P::Entry, &K) -> bool,
    ) -> Option<Found<'_, P::Entry>> {
        let found = self.store.get_hinted(self.index.guess(hash))?;
        if matches(found.1, key) {
            Some(found)
        } else {
            None
        }
    }

    /// Leaves the probe on the first slot that it has not ruled out.
    #[inline(always)]
    pub(super) fn search<'c>(
        &'c self,
        hash: u32,
        probe: &mut Probe<'c>,
        matches: impl Fn(Found<'_, P::Entry>) -> bool,
    ) -> Option<Found<'c, P::Entry>> {
        loop {
            // An id beyond the store is being committed right now. It does not count yet, and no
            // older entry with this hash can lie behind it.
            match probe.candidate().and_then(|id| self.store.get_hinted(id)) {
                Some(found) if matches(found) => return Some(found),
                Some(_) => probe.advance(),
                None if self.index.is_probed_by(probe) => return None,
                // The slot may only look vacant, because its page was given back.
                None => *probe = self.index.probe(hash),
            }
        }
    }

    #[inline(always)]
    pub(super) fn miss<K, N: Newcomer<P>, E>(
        &self,
        hash: u32,
        key: K,
        matches: impl Fn(&P::Entry, &K) -> bool,
        build: impl FnOnce(K) -> Result<N, E>,
    ) -> Result<Found<'_, P::Entry>, Error<E>> {
        // Read first: the last place may go to this very key while we look for it.
        let is_full = self.len() >= self.limits.values();
        let mut probe = self.index.probe(hash);
        if let Some(found) = self.search(hash, &mut probe, |(_, entry)| matches(entry, &key)) {
            return Ok(found);
        }
        if is_full {
            return Err(Error::Full);
        }
        let newcomer = build(key).map_err(Error::Build)?;
        self.add(hash, probe, newcomer)
    }

    /// Adds a newcomer whose key is not before `probe`, unless another request has added it since.
    #[inline(always)]
    pub(super) fn add<'c, E>(
        &'c self,
        hash: u32,
        mut probe: Probe<'c>,
        newcomer: impl Newcomer<P>,
    ) -> Result<Found<'c, P::Entry>, Error<E>> {
        // Comparing these again after growth could panic, and the request would have kept memory.
        let mut ruled_out = 0;
        loop {
            // A local, so on every way out it is released before the newcomer is dropped.
            let mut owned = self.owned.lock();
            match self.obstacle(&owned, &mut probe, &newcomer) {
                None => return Ok(self.commit(&mut owned, probe, hash, newcomer)),
                Some(Obstacle::NewTable) => {
                    drop(owned);
                    probe = self.index.probe(hash);
                }
                Some(Obstacle::Rival) => drop(owned),
                Some(Obstacle::Limit) => return Err(Error::Full),
                Some(Obstacle::NoRoom) => {
                    ruled_out = self.len() as u32;
                    self.make_room(owned);
                }
            }
            let is_rival =
                |(id, entry): Found<'_, P::Entry>| id.get() > ruled_out && newcomer.is(entry);
            if let Some(found) = self.search(hash, &mut probe, is_rival) {
                return Ok(found);
            }
        }
    }

    /// For the lock's holder. If there is none, the probe rests on a vacant slot of the current table.
    #[inline(always)]
    pub(super) fn obstacle(
        &self,
        owned: &Owned<P>,
        probe: &mut Probe<'_>,
        newcomer: &impl Newcomer<P>,
    ) -> Option<Obstacle> {
        let len = self.len();
        if !self.index.is_probed_by(probe) {
            Some(Obstacle::NewTable)
        } else if probe.candidate().is_some() {
            Some(Obstacle::Rival)
        } else if len >= self.limits.values() || !newcomer.fits(&self.limits, &self.sizes) {
            Some(Obstacle::Limit)
        } else if len >= owned.due {
            Some(Obstacle::NoRoom)
        } else {
            None
        }
    }

    /// Adds a newcomer that met no obstacle, and whose probe ended at `vacancy`.
    #[inline(always)]
    pub(super) fn commit<'c>(
        &'c self,
        owned: &mut Owned<P>,
        vacancy: Probe<'c>,
        hash: u32,
        newcomer: impl Newcomer<P>,
    ) -> Found<'c, P::Entry> {
        let id = self.store.next_id();
        // An entry that is written must be published, so no allocation may fail between the two.
        let keeps_hash = self.keeps_hash_of(id.get() as usize - 1, newcomer.entry());
        if keeps_hash && owned.hashes.is_full() {
            owned.hashes.grow();
            owned.report(&self.sizes);
        }
        // SAFETY: these are the two halves of one store, whose entries last as long as this borrow.
        let entry = unsafe { &*newcomer.write(&mut owned.pages, &self.store, &self.sizes) };
        if keeps_hash {
            owned.hashes.push(hash);
        }
        // The slot comes first and the store's length commits both, so that whoever can see the
        // entry, by its id or by iterating, can also find it.
        vacancy.occupy(id.get());
        // SAFETY: the entry has been written, and the limit is at most `MAX_LEN`.
        unsafe { self.store.publish(id) };
        (id, entry)
    }
}

/// Keeps a hit's code small. It is not `cold`, which would optimise inserts for size.
#[inline(never)]
pub(super) fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
    work()
}
