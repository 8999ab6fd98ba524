//! Looking up many keys at once.

use alloc::vec::Vec;
use core::hash::Hasher;
use core::iter::zip;
use core::ptr;

use super::{Core, Found, Newcomer};
use crate::Error;

/// How many lookups are under way at once.
pub(super) const WAVE: usize = 64;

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

impl<T> Core<T> {
    /// Finds or adds each key of a wave, which comes with its hash, and gives the entries to `answer`.
    #[inline]
    pub(crate) fn add_wave<'c, K: Copy, N: Newcomer<T>>(
        &'c self,
        keys: impl Iterator<Item = (u32, K)>,
        follow: impl Fn(&T),
        matches: impl Fn(&T, &K) -> bool,
        build: impl Fn(K) -> N,
        mut answer: impl FnMut(Found<'c, T>),
    ) -> Result<(), Error> {
        let mut kept = [None; WAVE];
        let hashes = zip(keys, &mut kept).map(|((hash, key), place)| {
            *place = Some(key);
            hash
        });
        let wave = self.fetch_wave(hashes, follow);
        for (key, &(hash, likeliest)) in zip(kept.into_iter().flatten(), &wave) {
            answer(match likeliest {
                Some(found) if matches(found.1, &key) => found,
                _ => self.find_or_add(hash, key, &matches, |key| Ok(build(key)))?,
            });
        }
        Ok(())
    }

    /// The hash and the likeliest entry of each key in a wave. Each pass takes every key one step
    /// further through memory, so that the waits overlap. `follow` fetches what an entry points to.
    #[inline(always)]
    fn fetch_wave(
        &self,
        hashes: impl Iterator<Item = u32>,
        follow: impl Fn(&T),
    ) -> [(u32, Option<Found<'_, T>>); WAVE] {
        let mut wave = [(0, None); WAVE];
        let mut len = 0;
        for (place, hash) in zip(&mut wave, hashes) {
            self.index.prefetch(hash);
            place.0 = hash;
            len += 1;
        }
        for (hash, likeliest) in &mut wave[..len] {
            *likeliest = (self.store.get_hinted(self.index.guess(*hash)))
                .or_else(|| self.search(&mut self.index.probe(*hash), |_| true));
            if let Some((_, entry)) = *likeliest {
                prefetch_ends(entry);
            }
        }
        for (_, entry) in wave[..len].iter().filter_map(|(_, likeliest)| *likeliest) {
            follow(entry);
        }
        wave
    }
}

/// Fetches what a key points to, by posing as the hasher that would read it.
pub(crate) struct Prefetcher;

macro_rules! ignore_integers {
    ($($method:ident($integer:ty))*) => {$(
        #[inline(always)]
        fn $method(&mut self, _: $integer) {}
    )*};
}

impl Hasher for Prefetcher {
    ignore_integers! {
        write_u8(u8) write_u16(u16) write_u32(u32) write_u64(u64) write_u128(u128) write_usize(usize)
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        prefetch_ends(bytes);
    }

    fn finish(&self) -> u64 {
        0
    }
}

/// A value may straddle two cache lines.
#[inline(always)]
pub(super) fn prefetch_ends<U: ?Sized>(value: &U) {
    let start = ptr::from_ref(value).cast::<u8>();
    prefetch(start);
    prefetch(start.wrapping_add(size_of_val(value)).wrapping_sub(1));
}

/// Asks for the memory at `address` without waiting for it, on targets that have a way to.
#[inline(always)]
pub(super) fn prefetch<U>(address: *const U) {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse"))]
    // SAFETY: the target has the instruction, which reads nothing and cannot fault.
    unsafe {
        use core::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        _mm_prefetch::<_MM_HINT_T0>(address.cast());
    }
    let _ = address;
}
