//! Looking up many keys at once.

use alloc::vec::Vec;
use core::iter::zip;

use super::{Core, Found};
use crate::Error;

/// How many lookups are under way at once.
const WAVE: usize = 64;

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

impl<T, A> Core<T, A> {
    /// The hash and the likeliest entry of each key in a wave. Each pass takes every key one step
    /// further through memory, so that the waits overlap. `follow` fetches what an entry points to.
    #[inline(always)]
    pub(crate) fn fetch_wave(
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
            *likeliest = (self.store.get(self.index.guess(*hash)))
                .or_else(|| self.search(&mut self.index.probe(*hash), |_| true));
            if let Some((_, entry)) = *likeliest {
                prefetch(entry);
                // An entry may straddle two cache lines.
                if size_of::<T>() > align_of::<T>() {
                    prefetch(
                        core::ptr::from_ref(entry)
                            .wrapping_add(1)
                            .wrapping_byte_sub(1),
                    );
                }
            }
        }
        for (_, entry) in wave[..len].iter().filter_map(|(_, likeliest)| *likeliest) {
            follow(entry);
        }
        wave
    }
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
