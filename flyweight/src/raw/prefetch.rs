//! Asking for memory before it is needed.

use core::hash::Hasher;
use core::ptr;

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
