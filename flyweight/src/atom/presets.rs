//! Finds a preset by its text, in a hash table that the compiler fills. So it takes no lock and no
//! memory. No input adds to the table, so its hash needs no seed.

use crate::text::same_text;

/// The length of the [`index`] of these presets: a power of two that leaves it at most half full.
pub const fn index_len(presets: &[&str]) -> usize {
    (2 * presets.len()).next_power_of_two()
}

/// Each slot is 0, or the number of a preset, counted from 1.
pub const fn index<const LEN: usize>(presets: &[&str]) -> [u32; LEN] {
    let mut slots = [0; LEN];
    let mut position = 0;
    while position < presets.len() {
        if let Some(mut slot) = hash(presets[position]) {
            while slots[slot % LEN] != 0 {
                slot += 1;
            }
            slots[slot % LEN] = position as u32 + 1;
        }
        position += 1;
    }
    slots
}

/// The position of `text` among the presets, if it has 8 bytes or more.
#[inline(always)]
pub(crate) fn find(presets: &[&str], index: &[u32], text: &str) -> Option<usize> {
    if presets.is_empty() {
        return None;
    }
    let mut slot = hash(text)?;
    loop {
        let position = (index[slot % index.len()] as usize).checked_sub(1)?;
        if same_text(presets[position], text) {
            return Some(position);
        }
        slot += 1;
    }
}

/// `None` for text of under 8 bytes, which lives in its handle and is never looked up.
#[inline(always)]
const fn hash(text: &str) -> Option<usize> {
    let mut rest = text.as_bytes();
    let Some(last) = rest.last_chunk() else {
        return None;
    };
    let mut state = rest.len() as u64;
    while let Some((word, after @ [_, ..])) = rest.split_first_chunk() {
        state = mix(state ^ u64::from_le_bytes(*word));
        rest = after;
    }
    // 31 bits, so that probing cannot overflow a `usize`.
    Some((mix(state ^ u64::from_le_bytes(*last)) >> 33) as usize)
}

/// Spreads a word's bits. No two words give the same.
#[inline(always)]
pub(super) const fn mix(word: u64) -> u64 {
    let product = (word ^ (word >> 32)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    product ^ (product >> 32)
}
