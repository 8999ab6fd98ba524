//! Hashing and comparing strings without leaving the lookup.

use core::hash::Hasher;

use super::rule::Compare;

/// Strings, by their bytes.
pub struct Text;

impl Compare<str> for Text {
    #[inline(always)]
    fn hash<H: Hasher>(text: &str, state: &mut H) {
        state.write(text.as_bytes());
        // No string holds this byte, so ("ab", "c") and ("a", "bc") hash apart.
        state.write_u8(0xff);
    }

    #[inline(always)]
    fn same(a: &str, b: &str) -> bool {
        same_bytes(a.as_bytes(), b.as_bytes())
    }
}

/// For the short strings that keys mostly are, calling `memcmp` costs more than comparing.
#[inline(always)]
fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    if a.len() != b.len() {
        return false;
    }
    match a.len() {
        0 => true,
        len @ 1..4 => (a[0] == b[0]) & (a[len / 2] == b[len / 2]) & (a[len - 1] == b[len - 1]),
        4..8 => same_ends::<4>(a, b),
        8..=16 => same_ends::<8>(a, b),
        17..=32 => same_ends::<16>(a, b),
        _ => a == b,
    }
}

/// Compares the first and last `N` bytes, which cover slices of `N` to `2 * N` bytes.
#[inline(always)]
fn same_ends<const N: usize>(a: &[u8], b: &[u8]) -> bool {
    (a.first_chunk::<N>() == b.first_chunk()) & (a.last_chunk::<N>() == b.last_chunk())
}
