//! Hashing, comparing and copying the bytes of a [plain](super::elements::is_plain) slice.
//!
//! Up to 32 bytes are taken as their two ends, which may overlap, so there is no loop and no call.

use core::hash::{BuildHasher, Hasher};
use core::ptr;

use super::elements::is_same;
use crate::DefaultHashBuilder;
use crate::hasher::{hash_with, spread};
use crate::text::piece;

/// Longer slices are left to the hasher's own loop, `memcmp` and `memcpy`.
pub(super) const LONGEST_INLINED: usize = 32;

/// Bytes that are asked for. A hit compares the very words that it has hashed.
#[derive(Clone, Copy)]
pub(super) struct Key<'b> {
    bytes: &'b [u8],
    class: Class,
}

/// A class of lengths.
#[derive(Clone, Copy)]
enum Class {
    UpTo3([u64; 2]),
    UpTo8([u64; 2]),
    UpTo16([u64; 2]),
    UpTo32,
    Longer,
}

#[inline(always)]
fn ends_of_3(bytes: &[u8]) -> [u64; 2] {
    let Some(&last) = bytes.last() else {
        return [0; 2];
    };
    let first_two = u16::from_le_bytes([bytes[0], bytes[bytes.len() / 2]]);
    [first_two.into(), last.into()]
}

#[inline(always)]
fn ends_of_8(bytes: &[u8]) -> [u64; 2] {
    let end = |start| u32::from_le_bytes(piece(bytes, start)).into();
    [end(0), end(bytes.len() - 4)]
}

#[inline(always)]
fn ends_of_16(bytes: &[u8]) -> [u64; 2] {
    let end = |start| u64::from_le_bytes(piece(bytes, start));
    [end(0), end(bytes.len() - 8)]
}

#[inline(always)]
fn ends_of_32(bytes: &[u8]) -> [u128; 2] {
    let end = |start| u128::from_le_bytes(piece(bytes, start));
    [end(0), end(bytes.len() - 16)]
}

/// Has `work` compiled once for each class, so that a request branches on its length only once.
/// A debug build must not inline it: nothing would fold, and the five copies would fill the stack.
#[inline(always)]
pub(super) fn with_key<R>(bytes: &[u8], work: impl Fn(Key<'_>) -> R) -> R {
    let key = |class| Key { bytes, class };
    let len = bytes.len();
    if len > 16 {
        if len > LONGEST_INLINED {
            work(key(Class::Longer))
        } else {
            work(key(Class::UpTo32))
        }
    } else if len > 8 {
        work(key(Class::UpTo16(ends_of_16(bytes))))
    } else if len > 3 {
        work(key(Class::UpTo8(ends_of_8(bytes))))
    } else {
        work(key(Class::UpTo3(ends_of_3(bytes))))
    }
}

impl Key<'_> {
    #[inline(always)]
    pub(super) fn hash_by<S: BuildHasher>(self, builder: &S) -> u32 {
        let hash_word = |word: u128| {
            let mut state = builder.build_hasher();
            state.write_u128(word);
            state.finish()
        };
        let hash = match self.class {
            Class::UpTo3([first, last])
            | Class::UpTo8([first, last])
            | Class::UpTo16([first, last]) => hash_word(u128::from(first) | u128::from(last) << 64),
            // Each end has a hasher of its own, so that neither multiplication waits for the other.
            Class::UpTo32 if is_same::<S, DefaultHashBuilder>() => {
                let [first, last] = ends_of_32(self.bytes);
                hash_word(first) ^ hash_word(last).rotate_left(23)
            }
            _ => {
                return hash_with(
                    builder,
                    #[inline(always)]
                    |state| state.write(self.bytes),
                );
            }
        };
        // The ends overlap, so those of two lengths may be equal.
        spread(hash ^ self.bytes.len() as u64)
    }

    #[inline(always)]
    pub(super) fn is(self, stored: &[u8]) -> bool {
        if stored.len() != self.bytes.len() {
            return false;
        }
        let stored = &stored[..self.bytes.len()];
        match self.class {
            Class::UpTo3(ends) => same(ends_of_3(stored), ends),
            Class::UpTo8(ends) => same(ends_of_8(stored), ends),
            Class::UpTo16(ends) => same(ends_of_16(stored), ends),
            Class::UpTo32 => same(ends_of_32(stored), ends_of_32(self.bytes)),
            Class::Longer => stored == self.bytes,
        }
    }
}

/// `==` on the arrays would compare them in memory.
#[inline(always)]
fn same<W: PartialEq>(stored: [W; 2], asked: [W; 2]) -> bool {
    stored[0] == asked[0] && stored[1] == asked[1]
}

#[inline(always)]
pub(super) fn hash(bytes: &[u8], builder: &impl BuildHasher) -> u32 {
    with_key(
        bytes,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |key| key.hash_by(builder),
    )
}

#[inline(always)]
pub(super) fn equal(stored: &[u8], asked: &[u8]) -> bool {
    with_key(
        asked,
        #[cfg_attr(not(debug_assertions), inline(always))]
        |key| key.is(stored),
    )
}

/// # Safety
///
/// As for [`ptr::copy_nonoverlapping`].
#[inline(always)]
pub(super) unsafe fn copy(from: *const u8, to: *mut u8, len: usize) {
    // SAFETY: each end is no longer than the `len` bytes.
    let copy_ends = |size: usize| unsafe {
        ptr::copy_nonoverlapping(from, to, size);
        ptr::copy_nonoverlapping(from.add(len - size), to.add(len - size), size);
    };
    if !(4..=LONGEST_INLINED).contains(&len) {
        // SAFETY: that is what the caller promises.
        unsafe { ptr::copy_nonoverlapping(from, to, len) }
    } else if len > 16 {
        copy_ends(16);
    } else if len > 8 {
        copy_ends(8);
    } else {
        copy_ends(4);
    }
}
