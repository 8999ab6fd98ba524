//! The fields of a packed pool's bytes, as the manual gives them.

use xxhash_rust::xxh3::xxh3_64;

pub const VERSION: usize = 8;
pub const LEN: usize = 28;
pub const LONGEST_PROBE: usize = 32;
pub const SLOTS: usize = 36;

pub fn word(bytes: &[u8], at: usize) -> u32 {
    u32::from_le_bytes(*bytes[at..].first_chunk().unwrap())
}

pub fn set_word(bytes: &mut [u8], at: usize, word: u32) {
    bytes[at..at + 4].copy_from_slice(&word.to_le_bytes());
}

pub fn seed(bytes: &[u8]) -> u64 {
    u64::from_le_bytes(*bytes[20..].first_chunk().unwrap())
}

pub fn homes(len: usize) -> usize {
    len * 10 / 7 + 1
}

pub fn offsets_start(bytes: &[u8]) -> usize {
    SLOTS + 4 * (homes(word(bytes, LEN) as usize) + word(bytes, LONGEST_PROBE) as usize)
}

pub fn text_start(bytes: &[u8]) -> usize {
    offsets_start(bytes) + 4 * (word(bytes, LEN) as usize + 1)
}

pub fn repair_checksum(bytes: &mut [u8]) {
    let checksum = xxh3_64(&bytes[20..]);
    bytes[12..20].copy_from_slice(&checksum.to_le_bytes());
}
