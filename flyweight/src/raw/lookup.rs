//! The one hit and the one miss that every form uses.

use core::num::NonZeroU32;

use super::index::Probe;
use super::{Arena, Core, Found, Limits, Owned, Sizes};
use crate::Error;

/// What a miss has built, on its way into the store.
pub trait Newcomer<T> {
    /// Whether another request stored this key meanwhile. It runs under no lock.
    fn is(&self, stored: &T) -> bool;

    /// Whether the limit on text leaves room for it. It runs under the lock.
    fn fits(&self, _: &Limits, _: &Sizes) -> bool {
        true
    }

    /// It runs under the lock.
    ///
    /// # Safety
    ///
    /// The entry is not read once the arena is dropped.
    unsafe fn into_entry(self, hash: u32, arena: &mut Arena, sizes: &Sizes) -> T;
}

/// A finished entry, and a function that says whether two entries have one key.
pub(crate) struct Built<T, Same>(pub(crate) T, pub(crate) Same);

impl<T, Same: Fn(&T, &T) -> bool> Newcomer<T> for Built<T, Same> {
    #[inline(always)]
    fn is(&self, stored: &T) -> bool {
        (self.1)(stored, &self.0)
    }

    #[inline(always)]
    unsafe fn into_entry(self, _: u32, _: &mut Arena, _: &Sizes) -> T {
        self.0
    }
}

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

impl<T> Core<T> {
    /// The entry that `matches` the key, if there is one.
    #[inline(always)]
    pub(crate) fn find<K>(
        &self,
        hash: u32,
        key: K,
        matches: impl Fn(&T, &K) -> bool,
    ) -> Option<Found<'_, T>> {
        match self.hit(hash, &key, &matches) {
            Some(found) => Some(found),
            None => out_of_line(move || {
                let mut probe = self.index.probe(hash);
                self.search(&mut probe, |(_, entry)| matches(entry, &key))
            }),
        }
    }

    /// The entry that `matches` the key, or else the one that `build` makes of the key.
    #[inline(always)]
    pub(crate) fn find_or_add<K, N: Newcomer<T>, E>(
        &self,
        hash: u32,
        key: K,
        matches: impl Fn(&T, &K) -> bool,
        build: impl FnOnce(K) -> Result<N, E>,
    ) -> Result<Found<'_, T>, Error<E>> {
        if let Some(found) = self.hit(hash, &key, &matches) {
            return Ok(found);
        }
        // Taken apart here, so that the compiler spares a hit the test of this `Result`.
        let (id, entry) = out_of_line(move || self.miss(hash, key, matches, build))?;
        Ok((id, entry))
    }

    /// Tries the likeliest entry alone. Most requests end here, with no loop and no call.
    #[inline(always)]
    fn hit<K>(
        &self,
        hash: u32,
        key: &K,
        matches: &impl Fn(&T, &K) -> bool,
    ) -> Option<Found<'_, T>> {
        let found = self.store.get_hinted(self.index.guess(hash))?;
        if matches(found.1, key) {
            Some(found)
        } else {
            None
        }
    }

    /// Leaves the probe on the first slot that it has not ruled out.
    #[inline(always)]
    pub(super) fn search(
        &self,
        probe: &mut Probe<'_>,
        matches: impl Fn(Found<'_, T>) -> bool,
    ) -> Option<Found<'_, T>> {
        loop {
            // An id beyond the store is being committed right now. It does not count yet, and no
            // older entry with this hash can lie behind it.
            let found = self.store.get_hinted(probe.candidate()?)?;
            if matches(found) {
                return Some(found);
            }
            probe.advance();
        }
    }

    #[inline(always)]
    pub(super) fn miss<K, N: Newcomer<T>, E>(
        &self,
        hash: u32,
        key: K,
        matches: impl Fn(&T, &K) -> bool,
        build: impl FnOnce(K) -> Result<N, E>,
    ) -> Result<Found<'_, T>, Error<E>> {
        // Read first: the last place may go to this very key while we look for it.
        let is_full = self.len() >= self.limits.values();
        let mut probe = self.index.probe(hash);
        if let Some(found) = self.search(&mut probe, |(_, entry)| matches(entry, &key)) {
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
        newcomer: impl Newcomer<T>,
    ) -> Result<Found<'c, T>, Error<E>> {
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
            let is_rival = |(id, entry): Found<'_, T>| id.get() > ruled_out && newcomer.is(entry);
            if let Some(found) = self.search(&mut probe, is_rival) {
                return Ok(found);
            }
        }
    }

    /// For the lock's holder. If there is none, the probe rests on a vacant slot of the current table.
    #[inline(always)]
    pub(super) fn obstacle(
        &self,
        owned: &Owned<T>,
        probe: &mut Probe<'_>,
        newcomer: &impl Newcomer<T>,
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
        owned: &mut Owned<T>,
        vacancy: Probe<'c>,
        hash: u32,
        newcomer: impl Newcomer<T>,
    ) -> Found<'c, T> {
        // SAFETY: the entry is stored beside this arena.
        let entry = unsafe { newcomer.into_entry(hash, &mut owned.arena, &self.sizes) };
        if self.rehash.is_none() {
            owned.hashes.push(hash);
        }
        // The slot comes first and the store's length commits both, so that whoever can see the
        // entry, by its id or by iterating, can also find it.
        let occupy = |id: NonZeroU32| vacancy.occupy(id.get());
        // SAFETY: these are the two halves of one store.
        unsafe { self.store.push(&mut owned.chunks, entry, occupy) }
    }
}

/// Keeps a hit's code small. It is not `cold`, which would optimise inserts for size.
#[inline(never)]
pub(super) fn out_of_line<R>(work: impl FnOnce() -> R) -> R {
    work()
}
