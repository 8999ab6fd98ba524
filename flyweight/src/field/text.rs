use core::hash::Hasher;

use super::rule::Compare;
use crate::text::{hash_text, same_text};

/// Strings, by their bytes.
pub struct Text;

impl Compare<str> for Text {
    #[inline(always)]
    fn hash<H: Hasher>(text: &str, state: &mut H) {
        hash_text(text, state);
    }

    #[inline(always)]
    fn same(stored: &str, asked: &str) -> bool {
        same_text(stored, asked)
    }
}
