//! Hashing, comparing and copying the text of an atom, which has 8 bytes or more.
//!
//! Up to 32 bytes are taken as four words that may overlap. So text of mixed lengths meets no branch
//! that the processor would guess wrong.

use core::hash::{BuildHasher, Hasher};
use core::ptr;

use crate::DefaultHashBuilder;
use crate::hasher::{hash_with, spread};

const WORD: usize = size_of::<u64>();

/// Text that is asked for.
#[derive(Clone, Copy)]
pub(super) struct Key<'t> {
    text: &'t str,
    words: Option<[u64; 4]>,
}

/// Where the four words begin that cover `len` bytes, if four can.
#[inline(always)]
fn word_starts(len: usize) -> Option<[usize; 4]> {
    let last = len.checked_sub(WORD).filter(|&last| last <= 3 * WORD)?;
    let second = last.min(WORD);
    Some([0, second, last - second, last])
}

#[inline(always)]
fn words(bytes: &[u8]) -> Option<[u64; 4]> {
    let [first, second, third, last] = word_starts(bytes.len())?;
    // SAFETY: no word begins after the last, which ends with the bytes.
    let word = |start: usize| unsafe { bytes.as_ptr().add(start).cast::<u64>().read_unaligned() };
    Some([word(first), word(second), word(third), word(last)])
}

impl<'t> Key<'t> {
    #[inline(always)]
    pub(super) fn new(text: &'t str) -> Self {
        let words = words(text.as_bytes());
        Self { text, words }
    }

    #[inline(always)]
    pub(super) fn text(self) -> &'t str {
        self.text
    }

    #[inline(always)]
    pub(super) fn is_long(self) -> bool {
        self.words.is_none()
    }

    #[inline(always)]
    pub(super) fn hash(self, builder: &DefaultHashBuilder) -> u32 {
        let Some([first, second, third, last]) = self.words else {
            return hash_with(builder, |state| state.write(self.text.as_bytes()));
        };
        // Each pair has a hasher of its own, so that neither multiplication waits for the other.
        let hash_pair = |low: u64, high: u64| {
            let mut state = builder.build_hasher();
            state.write_u128(u128::from(low) | u128::from(high) << 64);
            state.finish()
        };
        let both = hash_pair(first, second) ^ hash_pair(third, last).rotate_left(23);
        // The words overlap, so those of two lengths may be equal.
        spread(both ^ self.text.len() as u64)
    }

    #[inline(always)]
    pub(super) fn is(self, stored: &str) -> bool {
        if stored.len() != self.text.len() {
            return false;
        }
        let stored = &stored.as_bytes()[..self.text.len()];
        match (self.words, words(stored)) {
            (Some(a), Some(b)) => a[0] == b[0] && a[1] == b[1] && a[2] == b[2] && a[3] == b[3],
            _ => stored == self.text.as_bytes(),
        }
    }

    /// # Safety
    ///
    /// `place` must have room for the text, apart from it.
    #[inline(always)]
    pub(super) unsafe fn copy_to(self, place: *mut u8) {
        let len = self.text.len();
        let Some((starts, words)) = word_starts(len).zip(self.words) else {
            // SAFETY: the caller's promise.
            return unsafe { ptr::copy_nonoverlapping(self.text.as_ptr(), place, len) };
        };
        for (start, word) in starts.into_iter().zip(words) {
            // SAFETY: the word lies within the text's length.
            unsafe { place.add(start).cast::<u64>().write_unaligned(word) };
        }
    }
}

/// Through the public API, two texts are compared only in the rare case that their hashes agree.
#[cfg(all(test, not(flyweight_loom)))]
#[test]
fn every_byte_and_the_length_are_hashed_and_compared() {
    let hasher = DefaultHashBuilder::default();
    for len in WORD..=40 {
        let text = "a".repeat(len);
        let key = Key::new(&text);
        assert!(key.is(&text.clone()));
        let changed = |at| alloc::format!("{}b{}", &text[..at], &text[at + 1..]);
        for other in (0..len).map(changed).chain(["a".repeat(len + 1)]) {
            assert!(!key.is(&other), "{other}");
            assert_ne!(key.hash(&hasher), Key::new(&other).hash(&hasher), "{other}");
        }
    }
}
