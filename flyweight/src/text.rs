//! Reading, hashing and comparing bytes without leaving the lookup.
//!
//! Up to 32 bytes are compared as two pieces that may overlap. foldhash chooses its pieces by the
//! same lengths, so a processor that has guessed one branch knows the other.

use core::hash::Hasher;

/// The length comes first, so ("ab", "c") and ("a", "bc") hash apart under any hasher.
#[inline(always)]
pub(crate) fn hash_text<H: Hasher>(text: &str, state: &mut H) {
    state.write_usize(text.len());
    let bytes = text.as_bytes();
    // foldhash takes up to 16 bytes without a call.
    if bytes.len() <= 16 {
        state.write(bytes);
    } else if bytes.len() <= 32 {
        state.write(&bytes[..16]);
        state.write(&bytes[bytes.len() - 16..]);
    } else {
        state.write(bytes);
    }
}

#[inline(always)]
pub(crate) fn same_text(stored: &str, asked: &str) -> bool {
    stored.len() == asked.len() && same_bytes(stored.as_bytes(), asked.as_bytes())
}

/// For slices of one length.
#[inline(always)]
pub(crate) fn same_bytes(stored: &[u8], asked: &[u8]) -> bool {
    let len = asked.len();
    if len > 16 {
        if len <= 32 {
            same_ends::<16>(stored, asked)
        } else {
            stored == asked
        }
    } else if len >= 8 {
        same_ends::<8>(stored, asked)
    } else if len >= 4 {
        same_ends::<4>(stored, asked)
    } else {
        len == 0 || same_ends::<1>(stored, asked) && stored[len / 2] == asked[len / 2]
    }
}

#[inline(always)]
fn same_ends<const N: usize>(stored: &[u8], asked: &[u8]) -> bool {
    let last = asked.len() - N;
    (piece::<N>(stored, 0) == piece(asked, 0)) & (piece::<N>(stored, last) == piece(asked, last))
}

#[inline(always)]
pub(crate) fn piece<const N: usize>(bytes: &[u8], start: usize) -> [u8; N] {
    let mut piece = [0; N];
    piece.copy_from_slice(&bytes[start..start + N]);
    piece
}
