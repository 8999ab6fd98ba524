//! Reads a short byte string as a few overlapping words.
//!
//! Keys differ in length, so each branch on the length is often mispredicted, which costs more than
//! the rest of a hit. Here, lengths from 2 to 32 take only two paths.

/// Two strings of one length are equal exactly if their words are.
pub(crate) enum Words {
    /// Fewer than 8 bytes.
    One(u64),
    /// 8 to 32 bytes.
    Four([u64; 4]),
    TooLong,
}

impl Words {
    #[inline(always)]
    pub(crate) fn of(bytes: &[u8]) -> Self {
        match bytes.len() {
            8..=32 => Self::Four(cover(bytes, u64::from_le_bytes)),
            2..8 => {
                let [a, b, c, d] = cover(bytes, |pair| u16::from_le_bytes(pair).into());
                Self::One(a | b << 16 | c << 32 | d << 48)
            }
            1 => Self::One(bytes[0].into()),
            0 => Self::One(0),
            _ => Self::TooLong,
        }
    }
}

/// Four pieces of `N` bytes that together cover a string of `N` to `4 * N` bytes.
#[inline(always)]
fn cover<const N: usize>(bytes: &[u8], widen: impl Fn([u8; N]) -> u64) -> [u64; 4] {
    let half = bytes.len().min(2 * N);
    let (front, back) = (&bytes[..half], &bytes[bytes.len() - half..]);
    let word = |piece: Option<&[u8; N]>| piece.map_or(0, |piece| widen(*piece));
    [
        word(front.first_chunk()),
        word(front.last_chunk()),
        word(back.first_chunk()),
        word(back.last_chunk()),
    ]
}

/// `a == b`, without the call to `memcmp` if they are short.
#[inline(always)]
pub(crate) fn same_bytes(a: &[u8], b: &[u8]) -> bool {
    if a.len() != b.len() {
        return false;
    }
    match (Words::of(a), Words::of(b)) {
        (Words::One(a), Words::One(b)) => a == b,
        (Words::Four(a), Words::Four(b)) => {
            (a[0] ^ b[0]) | (a[1] ^ b[1]) | (a[2] ^ b[2]) | (a[3] ^ b[3]) == 0
        }
        _ => a == b,
    }
}
