//! Looking up many keys at once.

use alloc::vec::Vec;

use arrayvec::ArrayVec;

use super::index::Probe;
use super::lookup::out_of_line;
use super::prefetch::prefetch_ends;
use super::{Core, Found, Newcomer, Pages};
use crate::Error;

/// How many lookups are under way at once.
const WAVE: usize = if cfg!(flyweight_loom) { 4 } else { 64 };

/// An iterator may promise any length, and be refused long before its end.
const MOST_RESERVED: usize = 1 << 16;

/// Gives `keys` to `look_up` a wave at a time, and collects the answers.
#[inline]
pub(crate) fn in_waves<K, Answer>(
    keys: impl IntoIterator<Item = K>,
    mut look_up: impl FnMut(&[K], &mut Vec<Answer>) -> Result<(), Error>,
) -> Result<Vec<Answer>, Error> {
    let mut keys = keys.into_iter().fuse();
    let mut answers = Vec::with_capacity(keys.size_hint().0.min(MOST_RESERVED));
    let mut wave = Vec::with_capacity(WAVE);
    loop {
        wave.clear();
        wave.extend(keys.by_ref().take(WAVE));
        if wave.is_empty() {
            return Ok(answers);
        }
        look_up(&wave, &mut answers)?;
    }
}

/// One key of a wave, on its way to an entry.
struct Lookup<'c, K, T: ?Sized> {
    key: K,
    hash: u32,
    probe: Probe<'c>,
    found: Option<Found<'c, T>>,
}

impl<P: Pages> Core<P> {
    /// Finds or adds each key of a wave, which comes with its hash, and gives the entries to `answer`.
    ///
    /// Each pass takes every key one step further through memory, so that the waits overlap.
    /// `follow` fetches what an entry points to.
    #[inline]
    pub(crate) fn add_wave<'c, K: Copy, N: Newcomer<P>>(
        &'c self,
        keys: impl Iterator<Item = (u32, K)>,
        follow: impl Fn(&P::Entry),
        matches: impl Fn(&P::Entry, &K) -> bool,
        build: impl Fn(K) -> N,
        mut answer: impl FnMut(Found<'c, P::Entry>),
    ) -> Result<(), Error> {
        let table = self.index.probe(0);
        let mut wave = ArrayVec::<_, WAVE>::new();
        for (hash, key) in keys {
            let probe = table.for_hash(hash);
            probe.prefetch();
            wave.push(Lookup {
                key,
                hash,
                probe,
                found: None,
            });
        }
        for lookup in &mut wave {
            lookup.found = (lookup.probe.likeliest()).and_then(|id| self.store.get_hinted(id));
            if let Some((_, entry)) = lookup.found {
                prefetch_ends(entry);
            }
        }
        for (_, entry) in wave.iter().filter_map(|lookup| lookup.found) {
            follow(entry);
        }
        // A slot may only have looked vacant, because its page was given back.
        let is_outgrown = !self.index.is_probed_by(&table);
        let mut all_found = true;
        for lookup in &mut wave {
            let has_key = |(_, entry): Found<'_, P::Entry>| matches(entry, &lookup.key);
            if lookup.found.map_or(is_outgrown, |found| !has_key(found)) {
                lookup.found = self.search(lookup.hash, &mut lookup.probe, has_key);
            }
            all_found &= lookup.found.is_some();
        }
        if !all_found {
            // A run waits on the stack, and is built before the limit can refuse it.
            if size_of::<N>() <= 256 && self.len() + WAVE <= self.limits.values() {
                self.add_in_runs(&mut wave, matches, build)?;
            } else {
                self.add_singly(&mut wave, matches, build)?;
            }
        }
        for lookup in &wave {
            answer(lookup.found.expect("every key was found or added"));
        }
        Ok(())
    }

    #[inline(never)]
    fn add_singly<'c, K: Copy, N: Newcomer<P>>(
        &'c self,
        wave: &mut [Lookup<'c, K, P::Entry>],
        matches: impl Fn(&P::Entry, &K) -> bool,
        build: impl Fn(K) -> N,
    ) -> Result<(), Error> {
        for lookup in wave.iter_mut().filter(|lookup| lookup.found.is_none()) {
            let found = self.miss(lookup.hash, lookup.key, &matches, |key| Ok(build(key)))?;
            lookup.found = Some(found);
        }
        Ok(())
    }

    /// Builds a run of values under no lock, and then takes the lock once to number them.
    #[inline(never)]
    fn add_in_runs<'c, K: Copy, N: Newcomer<P>>(
        &'c self,
        wave: &mut [Lookup<'c, K, P::Entry>],
        matches: impl Fn(&P::Entry, &K) -> bool,
        build: impl Fn(K) -> N,
    ) -> Result<(), Error> {
        let mut run = ArrayVec::<(&mut Lookup<'c, K, P::Entry>, N), WAVE>::new();
        // Has a bit for the hash of each value in the run, and few others.
        let mut filter = [0_u64; 64];
        let mut has_added = false;
        for lookup in wave.iter_mut().filter(|lookup| lookup.found.is_none()) {
            let hash = lookup.hash;
            let word = &mut filter[hash as usize % 64];
            let bit = 1 << (hash >> 26);
            // A key that comes twice is built once.
            let may_repeat = *word & bit != 0 && run.iter().any(|(other, _)| other.hash == hash);
            *word |= bit;
            if may_repeat {
                self.add_run(&mut run)?;
                has_added = true;
            }
            if has_added {
                lookup.probe = self.index.probe(hash);
                let has_key = |(_, entry): Found<'_, P::Entry>| matches(entry, &lookup.key);
                lookup.found = self.search(hash, &mut lookup.probe, has_key);
            }
            if lookup.found.is_none() {
                let newcomer = build(lookup.key);
                run.push((lookup, newcomer));
            }
        }
        self.add_run(&mut run)
    }

    fn add_run<'c, K, N: Newcomer<P>>(
        &'c self,
        run: &mut ArrayVec<(&mut Lookup<'c, K, P::Entry>, N), WAVE>,
    ) -> Result<(), Error> {
        let mut waiting = run.drain(..);
        // Declared after the values, so on every way out it is released before they are dropped.
        let mut lock = None;
        for (lookup, newcomer) in &mut waiting {
            let owned = lock.get_or_insert_with(|| self.owned.lock());
            let found = if self.obstacle(owned, &mut lookup.probe, &newcomer).is_none() {
                self.commit(owned, lookup.probe, lookup.hash, newcomer)
            } else {
                lock = None;
                out_of_line(|| self.add(lookup.hash, lookup.probe, newcomer))?
            };
            lookup.found = Some(found);
        }
        Ok(())
    }
}
