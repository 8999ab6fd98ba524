//! The stored packed pools. They are a released format: never change one.

use flyweight::{PackedStrPool, StrPool, UnpackError};

pub const WORDS: &[u8] = include_bytes!("../packed/samples/words.packed");
/// The words, and then 65 numbers that have one home under the first seed.
pub const COLLIDING: &[u8] = include_bytes!("../packed/samples/colliding.packed");

/// One string for each range of lengths that XXH3 treats in a way of its own.
pub fn words() -> StrPool {
    let mut words: StrPool = ["main", "", "é", "moss", "lichen 🌿"].into_iter().collect();
    words.extend([17, 129, 241, 1025].map(|len| "x".repeat(len)));
    words
}

#[cfg_attr(test, test)]
pub fn the_samples_open_and_pack_to_the_same_bytes() {
    for (sample, len) in [(WORDS, 9), (COLLIDING, 74)] {
        let packed = PackedStrPool::from_bytes(sample).unwrap();
        assert_eq!(packed.len(), len);
        assert!(words().iter().eq(packed.iter().take(9)));
        assert!(packed.ids().all(|id| packed.id_of(&packed[id]) == Some(id)));
        assert_eq!(packed.id_of("fern"), None);
        assert_eq!(StrPool::from(&packed).pack().to_bytes(), sample);

        let cut = PackedStrPool::from_bytes(&sample[..sample.len() - 1]);
        assert_eq!(cut, Err(UnpackError::Damaged));
    }
}

/// In 32 bits, four times such an id's position would wrap round to that of the first string.
#[cfg_attr(test, test)]
pub fn a_huge_id_is_unknown() {
    let packed = PackedStrPool::from_bytes(WORDS).unwrap();
    for index in [(1 << 30) - 1, 1 << 30, u32::MAX as usize - 1] {
        let id = flyweight::Id::from_index(index).unwrap();
        assert_eq!(packed.value_of(id), None);
    }
}
