use core::fmt;
use core::hash::{BuildHasher, Hash, Hasher};

use crate::text::{two_words, word};

/// The default hasher: fast, and seeded anew for each interner.
///
/// The seeds come from addresses, and with `std` from the clock too. So they are the same in every
/// run on `wasm32-unknown-unknown`, and without `std` wherever addresses are not randomised. With
/// `std`, the first in a process allocates a byte for its address, and frees it at once.
///
/// The algorithm is unspecified and may change; ids never depend on it. It is not built to resist
/// a client who crafts colliding keys. For those, use the standard library's:
///
/// ```
/// use std::hash::RandomState;
///
/// use flyweight::{DefaultHashBuilder, Pool};
///
/// let trusted: Pool<String, DefaultHashBuilder> = Pool::new();
/// let hostile: Pool<String, RandomState> = Pool::with_hasher(RandomState::new());
/// assert_eq!(trusted.intern("a").to_id(), hostile.intern("a").to_id());
/// ```
#[derive(Clone)]
pub struct DefaultHashBuilder {
    seeds: [u64; 2],
}

impl Default for DefaultHashBuilder {
    fn default() -> Self {
        #[cfg(not(flyweight_loom))]
        let source = foldhash::quality::RandomState::default();
        // A model must take the same path each time.
        #[cfg(flyweight_loom)]
        let source = foldhash::quality::FixedState::default();
        let seeds = [0_u8, 1].map(|which| source.hash_one(which));
        Self { seeds }
    }
}

impl BuildHasher for DefaultHashBuilder {
    type Hasher = DefaultHasher;

    #[inline(always)]
    fn build_hasher(&self) -> DefaultHasher {
        let [state, seed] = self.seeds;
        DefaultHasher {
            state,
            seed,
            pending: 0,
            pending_bits: 0,
        }
    }
}

impl fmt::Debug for DefaultHashBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DefaultHashBuilder").finish_non_exhaustive()
    }
}

/// One multiplication takes in 16 bytes. Integers wait until they have filled that many, so a key
/// of a short string and a few numbers takes two.
pub struct DefaultHasher {
    state: u64,
    seed: u64,
    pending: u128,
    pending_bits: u32,
}

/// Both halves of the product, so that every bit of the result depends on all of the input.
#[inline(always)]
fn fold(a: u64, b: u64) -> u64 {
    let product = u128::from(a) * u128::from(b);
    product as u64 ^ (product >> 64) as u64
}

#[inline(always)]
fn mix(state: u64, seed: u64, [first, second]: [u64; 2]) -> u64 {
    fold(first ^ seed, state.wrapping_add(second))
}

#[inline(always)]
fn words_at(bytes: &[u8], start: usize) -> [u64; 2] {
    [word(bytes, start), word(bytes, start + 8)]
}

/// More than 32 bytes, in four lanes whose multiplications do not wait for each other.
fn mix_long(state: u64, seed: u64, bytes: &[u8]) -> u64 {
    let mut lanes = [0, 16, 32, 48].map(|bits| state.rotate_left(bits));
    let mut take_in = |front: &[u8], back: &[u8]| {
        let pairs = [(front, 0), (front, 16), (back, 0), (back, 16)];
        for (lane, (piece, start)) in lanes.iter_mut().zip(pairs) {
            *lane = mix(*lane, seed, words_at(piece, start));
        }
    };
    let (len, mut rest) = (bytes.len(), bytes);
    while rest.len() > 64 {
        take_in(rest, &rest[32..]);
        rest = &rest[64..];
    }
    let last = len - 32;
    take_in(&bytes[last.saturating_sub(32)..][..32], &bytes[last..]);
    lanes.into_iter().fold(0, u64::wrapping_add)
}

impl DefaultHasher {
    #[inline(always)]
    fn write_bits(&mut self, value: u128, bits: u32) {
        if self.pending_bits + bits > u128::BITS {
            (self.state, self.pending, self.pending_bits) = (self.finish(), 0, 0);
        }
        self.pending |= value << self.pending_bits;
        self.pending_bits += bits;
    }
}

macro_rules! write_integers {
    ($($method:ident($integer:ty))*) => {$(
        #[inline(always)]
        fn $method(&mut self, value: $integer) {
            self.write_bits(value as u128, <$integer>::BITS);
        }
    )*};
}

impl Hasher for DefaultHasher {
    write_integers! {
        write_u8(u8) write_u16(u16) write_u32(u32) write_u64(u64) write_u128(u128) write_usize(usize)
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let (state, seed, len) = (self.state, self.seed, bytes.len());
        let mixed = if len <= 16 {
            mix(state, seed, two_words(bytes))
        } else if len <= 32 {
            // Neither waits for the other. They swap the roles, or the two ends could be swapped.
            // They are added, because on zeros they are equal and an exclusive or would erase all.
            let front = mix(state, seed, words_at(bytes, 0));
            front.wrapping_add(mix(seed, state, words_at(bytes, len - 16)))
        } else {
            mix_long(state, seed, bytes)
        };
        // Strings of different lengths may be read as the same words.
        self.state = mixed.wrapping_add(len as u64);
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        if self.pending_bits == 0 {
            return self.state;
        }
        let words = [self.pending as u64, (self.pending >> 64) as u64];
        mix(self.state, self.seed, words)
    }
}

/// [`hash_with`] for a key that is `Hash`.
#[inline(always)]
pub(crate) fn hash_of(builder: &impl BuildHasher, key: &(impl Hash + ?Sized)) -> u32 {
    hash_with(
        builder,
        #[inline(always)]
        |state| key.hash(state),
    )
}

/// The one place where keys are hashed. `BuildHasher::hash_one` is often not inlined, which doubles
/// the time of a hit.
#[inline(always)]
pub(crate) fn hash_with<S: BuildHasher>(builder: &S, write: impl FnOnce(&mut S::Hasher)) -> u32 {
    let mut state = builder.build_hasher();
    write(&mut state);
    // Without this round, about one seed in a thousand crowds regular keys, such as sequential
    // integers, into long runs of slots.
    fold(state.finish(), 0x9e37_79b9_7f4a_7c15) as u32
}

#[cfg(test)]
mod tests;
