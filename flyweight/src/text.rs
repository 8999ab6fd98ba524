//! Hashing and comparing strings without leaving the lookup.
//!
//! Strings of up to 32 bytes are read as a few overlapping words. Keys differ in length, so every
//! branch on the length is often mispredicted, and there are as few as can be.

use core::hash::Hasher;

/// The first word tells the length, so ("ab", "c") and ("a", "bc") hash apart under any hasher.
#[inline(always)]
pub(crate) fn hash_text<H: Hasher>(text: &str, state: &mut H) {
    let (bytes, len) = (text.as_bytes(), text.len());
    if len < 8 {
        return state.write_u64(short_word(bytes) << 8 | len as u64);
    }
    state.write_u64((len as u64) << 8);
    if len <= 32 {
        let [a, b, c, d] = four_words(bytes).map(u128::from);
        state.write_u128(a << 64 | b);
        state.write_u128(c << 64 | d);
    } else {
        state.write(bytes);
    }
}

#[inline(always)]
pub(crate) fn same_text(a: &str, b: &str) -> bool {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    if a.len() != b.len() {
        false
    } else if b.len() < 4 {
        short_word(a) == short_word(b)
    } else if b.len() < 8 {
        let last = b.len() - 4;
        piece::<4>(a, 0) == piece(b, 0) && piece::<4>(a, last) == piece(b, last)
    } else if b.len() <= 32 {
        let (a, b) = (four_words(a), four_words(b));
        (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]) == 0
    } else {
        a == b
    }
}

/// Fewer than 8 bytes in 56 bits, which differ for different strings of one length.
#[inline(always)]
fn short_word(bytes: &[u8]) -> u64 {
    let len = bytes.len();
    if len >= 4 {
        let half = |start| u64::from(u32::from_le_bytes(piece(bytes, start)));
        // The two bytes that meet in the middle are equal, or else each also stands elsewhere.
        half(0) | half(len - 4) << 24
    } else if len > 0 {
        let byte = |index: usize| u64::from(bytes[index]);
        byte(0) | byte(len / 2) << 8 | byte(len - 1) << 16
    } else {
        0
    }
}

/// Words that together cover 8 to 32 bytes.
#[inline(always)]
fn four_words(bytes: &[u8]) -> [u64; 4] {
    let last = bytes.len() - 8;
    let word = |start| u64::from_le_bytes(piece(bytes, start));
    [
        word(0),
        word(last.min(8)),
        word(last.saturating_sub(8)),
        word(last),
    ]
}

#[inline(always)]
fn piece<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
    let mut piece = [0; N];
    piece.copy_from_slice(&bytes[start..start + N]);
    piece
}
