//! The default hasher, and the one place where keys are hashed.

use core::fmt;
use core::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::FoldHasher;
// A model must take the same path each time, and a test chooses its seeds.
#[cfg(flyweight_loom)]
use foldhash::fast::FixedState as Seeds;
#[cfg(not(any(test, flyweight_loom)))]
use foldhash::fast::RandomState as Seeds;
#[cfg(all(test, not(flyweight_loom)))]
use foldhash::fast::SeedableRandomState as Seeds;

/// The default hasher: foldhash, seeded anew for each pool.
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
#[derive(Clone, Default)]
pub struct DefaultHashBuilder(Seeds);

impl BuildHasher for DefaultHashBuilder {
    type Hasher = FoldHasher<'static>;

    #[inline(always)]
    fn build_hasher(&self) -> Self::Hasher {
        self.0.build_hasher()
    }
}

impl fmt::Debug for DefaultHashBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DefaultHashBuilder").finish_non_exhaustive()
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

/// `BuildHasher::hash_one` is often not inlined, which doubles the time of a hit.
#[inline(always)]
pub(crate) fn hash_with<S: BuildHasher>(builder: &S, write: impl FnOnce(&mut S::Hasher)) -> u32 {
    let mut state = builder.build_hasher();
    write(&mut state);
    spread(state.finish())
}

/// Without this round, about one seed in a thousand crowds regular keys, such as sequential
/// integers, into long runs of slots.
#[inline(always)]
pub(crate) fn spread(hash: u64) -> u32 {
    (hash.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}

#[cfg(all(test, not(flyweight_loom)))]
mod tests;
