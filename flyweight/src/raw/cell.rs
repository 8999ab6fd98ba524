//! A string in 16 bytes.
//!
//! The last byte tells the kind. UTF-8 never ends in a byte from `0xC0` up, which leaves those free:
//!
//! | Last byte | The cell holds |
//! |---|---|
//! | below `0xC0` | 16 bytes of text |
//! | `0xC0 + n` | `n` bytes of text, and then zeros |
//! | `0xFF` | a pointer to longer text, and from byte 8 its length |
//!
//! Numbers are little-endian on every target, so equal short strings have equal cells.

use core::{ptr, slice, str};

use crate::text::{half, same_bytes, word};

/// The most text that lies in the cell itself.
const INLINE: usize = 16;

const SHORT: u8 = 0xc0;
const LONG: u8 = 0xff;
const POINTER: usize = size_of::<*const u8>();

/// The invariant: a short cell holds UTF-8, and a long one points to UTF-8 that stays unchanged for
/// as long as the cell is read.
#[repr(C, align(16))]
pub(super) struct Cell {
    /// In a short cell, these are bytes of text, and no address.
    start: *const u8,
    rest: [u8; INLINE - POINTER],
}

// SAFETY: a cell is a `&str` or the bytes of one, and frees nothing.
unsafe impl Send for Cell {}
// SAFETY: neither a cell nor its text is ever changed.
unsafe impl Sync for Cell {}

/// The bytes of a short string's cell.
#[derive(Clone, Copy)]
pub(super) struct Short([u64; 2]);

impl Short {
    #[inline(always)]
    pub(super) fn new(text: &str) -> Option<Self> {
        let (bytes, len) = (text.as_bytes(), text.len());
        let byte = |at: usize| u64::from(bytes[at]) << (8 * at);
        let kind = (u64::from(SHORT) | len as u64) << 56;
        // The pieces overlap, and agree where they do.
        Some(Self(if len > INLINE {
            return None;
        } else if len > 8 {
            let kind = if len == INLINE { 0 } else { kind };
            [
                word(bytes, 0),
                word(bytes, len - 8) >> (8 * (INLINE - len)) | kind,
            ]
        } else if len >= 4 {
            [
                half(bytes, 0) | half(bytes, len - 4) << (8 * (len - 4)),
                kind,
            ]
        } else if len > 0 {
            [byte(0) | byte(len / 2) | byte(len - 1), kind]
        } else {
            [0, kind]
        }))
    }

    #[inline(always)]
    pub(super) fn text_len(self) -> usize {
        let last_byte = (self.0[1] >> 56) as u8;
        usize::from(last_byte.wrapping_sub(SHORT)).min(INLINE)
    }

    #[inline(always)]
    pub(super) fn bits(self) -> u128 {
        u128::from(self.0[0]) | u128::from(self.0[1]) << 64
    }
}

impl Cell {
    #[inline(always)]
    fn from_bits(bits: u128) -> Self {
        let (mut start, mut rest) = ([0; POINTER], [0; INLINE - POINTER]);
        start.copy_from_slice(&bits.to_le_bytes()[..POINTER]);
        rest.copy_from_slice(&bits.to_le_bytes()[POINTER..]);
        let start = ptr::without_provenance(usize::from_ne_bytes(start));
        Self { start, rest }
    }

    #[inline(always)]
    pub(super) fn short(text: Short) -> Self {
        Self::from_bits(text.bits())
    }

    /// # Safety
    ///
    /// `text` points to `len` bytes of UTF-8, which stay there unchanged for as long as the cell is
    /// read.
    #[inline]
    pub(super) unsafe fn long(text: *const u8, len: usize) -> Self {
        assert!((len as u64) < 1 << 56);
        let mut cell = Self::from_bits(u128::from(long_word(len)) << 64);
        cell.start = text;
        cell
    }

    #[inline(always)]
    fn words(&self) -> [u64; 2] {
        let mut first = [0; 8];
        first[..POINTER].copy_from_slice(&self.start.addr().to_ne_bytes());
        first[POINTER..].copy_from_slice(&self.rest[..8 - POINTER]);
        [u64::from_le_bytes(first), word(&self.rest, 8 - POINTER)]
    }

    #[inline(always)]
    fn last_byte(&self) -> u8 {
        self.rest[INLINE - POINTER - 1]
    }

    #[inline(always)]
    pub(super) fn as_short(&self) -> Option<Short> {
        (self.last_byte() != LONG).then(|| Short(self.words()))
    }

    #[inline(always)]
    pub(super) fn holds_short(&self, text: Short) -> bool {
        let [first, second] = self.words();
        first == text.0[0] && second == text.0[1]
    }

    /// For text that is too long for a cell.
    #[inline(always)]
    pub(super) fn holds_long(&self, text: &str) -> bool {
        self.words()[1] == long_word(text.len()) && {
            // SAFETY: the word ends in `LONG`, so the cell points to text, of that same length.
            let stored = unsafe { slice::from_raw_parts(self.start, text.len()) };
            same_bytes(stored, text.as_bytes())
        }
    }

    #[inline(always)]
    pub(super) fn as_str(&self) -> &str {
        let (start, len) = match self.as_short() {
            Some(short) => (ptr::from_ref(self).cast(), short.text_len()),
            None => (self.start, (self.words()[1] << 8 >> 8) as usize),
        };
        // SAFETY: by the type's invariant these bytes are UTF-8 and outlast the borrow. A cell has
        // no padding, and the pointer in a short one is plain bytes.
        unsafe { str::from_utf8_unchecked(slice::from_raw_parts(start, len)) }
    }
}

#[inline(always)]
fn long_word(len: usize) -> u64 {
    len as u64 | u64::from(LONG) << 56
}
