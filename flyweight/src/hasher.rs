use core::fmt;
use core::hash::{BuildHasher, Hash, Hasher};

use foldhash::fast::{FoldHasher, RandomState};

/// The default hasher: fast, and seeded at random for each interner.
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
pub struct DefaultHashBuilder(RandomState);

impl BuildHasher for DefaultHashBuilder {
    type Hasher = DefaultHasher;

    #[inline(always)]
    fn build_hasher(&self) -> DefaultHasher {
        DefaultHasher(self.0.build_hasher())
    }
}

impl fmt::Debug for DefaultHashBuilder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DefaultHashBuilder").finish_non_exhaustive()
    }
}

/// Keeps the algorithm out of the public API.
pub struct DefaultHasher(FoldHasher<'static>);

macro_rules! forward_writes {
    ($($method:ident($input:ty))*) => {$(
        #[inline(always)]
        fn $method(&mut self, input: $input) {
            self.0.$method(input);
        }
    )*};
}

impl Hasher for DefaultHasher {
    forward_writes! {
        write(&[u8]) write_u8(u8) write_u16(u16) write_u32(u32) write_u64(u64) write_u128(u128)
        write_usize(usize)
    }

    #[inline(always)]
    fn finish(&self) -> u64 {
        self.0.finish()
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
    (state.finish().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 32) as u32
}
