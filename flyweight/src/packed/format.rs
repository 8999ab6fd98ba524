//! What the writer and the reader agree on. It is frozen; `docs/saving.md` gives it byte by byte.

use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::UnpackError;

/// The first byte is no UTF-8, and the last is changed by whatever rewrites the ends of lines.
const MARK: [u8; 8] = *b"\x89FLYPK\r\n";
pub(super) const VERSION: u32 = 1;

pub(super) const HEADER_LEN: usize = 36;
/// The checksum covers every byte from here on.
pub(super) const CHECKED_FROM: usize = 20;
/// The bytes of a slot, and of an offset.
pub(super) const WORD: usize = 4;

/// The most slots that a lookup may have to read. Strings that need more collide. Each further slot
/// halves the chance that an ordinary string needs it, so even 2³¹ of them need about half as many.
pub(super) const PROBE_LIMIT: u32 = 64;
/// The most strings that any pool holds.
const LEN_LIMIT: u32 = 1 << 31;

#[derive(Clone, Copy)]
pub(super) struct Header {
    pub(super) checksum: u64,
    pub(super) seed: u64,
    pub(super) len: u32,
    pub(super) longest_probe: u32,
}

impl Header {
    pub(super) fn to_bytes(self) -> [u8; HEADER_LEN] {
        let mut bytes = [0; HEADER_LEN];
        bytes[..8].copy_from_slice(&MARK);
        bytes[8..12].copy_from_slice(&VERSION.to_le_bytes());
        bytes[12..20].copy_from_slice(&self.checksum.to_le_bytes());
        bytes[20..28].copy_from_slice(&self.seed.to_le_bytes());
        bytes[28..32].copy_from_slice(&self.len.to_le_bytes());
        bytes[32..].copy_from_slice(&self.longest_probe.to_le_bytes());
        bytes
    }

    /// Reads the header that `bytes` begin with.
    pub(super) fn from_bytes(mut bytes: &[u8]) -> Result<Self, UnpackError> {
        // A file that ends within the magic number is a cut one.
        if bytes.iter().zip(&MARK).any(|(byte, mark)| byte != mark) {
            return Err(UnpackError::NotAPackedPool);
        }
        take::<{ MARK.len() }>(&mut bytes)?;
        match u32::from_le_bytes(take(&mut bytes)?) {
            VERSION => {}
            0 => return Err(UnpackError::Damaged),
            version => return Err(UnpackError::NewerVersion { version }),
        }
        let header = Self {
            checksum: u64::from_le_bytes(take(&mut bytes)?),
            seed: u64::from_le_bytes(take(&mut bytes)?),
            len: u32::from_le_bytes(take(&mut bytes)?),
            longest_probe: u32::from_le_bytes(take(&mut bytes)?),
        };
        if header.len > LEN_LIMIT || header.longest_probe > PROBE_LIMIT {
            return Err(UnpackError::Damaged);
        }
        Ok(header)
    }
}

fn take<const N: usize>(bytes: &mut &[u8]) -> Result<[u8; N], UnpackError> {
    let (taken, rest) = bytes.split_first_chunk().ok_or(UnpackError::Damaged)?;
    *bytes = rest;
    Ok(*taken)
}

/// Where strings go in the index. A slot is 0, or holds an id in its low bits and a tag above.
#[derive(Clone, Copy)]
pub(super) struct Placement {
    seed: u64,
    /// How many slots a probe can begin at.
    pub(super) homes: u32,
    tag_mask: u32,
}

impl Placement {
    pub(super) fn new(len: u32, seed: u64) -> Self {
        let id_bits = u32::BITS - len.leading_zeros();
        Self {
            seed,
            homes: (u64::from(len) * 10 / 7 + 1) as u32,
            tag_mask: u32::MAX.checked_shl(id_bits).unwrap_or(0),
        }
    }

    #[inline]
    pub(super) fn of(self, text: &str) -> Place {
        let hash = xxh3_64_with_seed(text.as_bytes(), self.seed);
        Place {
            home: (((hash >> 32) * u64::from(self.homes)) >> 32) as u32,
            tag: hash as u32 & self.tag_mask,
        }
    }
}

#[derive(Clone, Copy)]
pub(super) struct Place {
    /// The first slot to look at.
    pub(super) home: u32,
    /// Bits of the hash, which spare a lookup reading the text of most other strings.
    pub(super) tag: u32,
}

/// The little-endian words in `bytes`, which need no alignment.
#[inline]
pub(super) fn words(bytes: &[u8]) -> impl Iterator<Item = u32> + Clone {
    let word = |bytes: &[u8]| u32::from_le_bytes([bytes[0], bytes[1], bytes[2], bytes[3]]);
    bytes.chunks_exact(WORD).map(word)
}
