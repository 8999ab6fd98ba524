//! Hashing and comparing strings without leaving the lookup.

use core::hash::Hasher;

use super::rule::Compare;
use crate::words::same_bytes;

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
