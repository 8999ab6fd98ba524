//! What the default hasher takes in. How evenly it spreads keys is tested beside it.

use std::collections::HashSet;
use std::hash::BuildHasher;

use flyweight::DefaultHashBuilder;

#[test]
fn every_byte_of_a_key_counts_and_so_does_its_length() {
    let hasher = DefaultHashBuilder::default();
    let mut hashes = HashSet::new();
    for len in 0..300 {
        for odd in 0..=len {
            let mut text = "a".repeat(len);
            if odd < len {
                text.replace_range(odd..=odd, "b");
            }
            assert!(hashes.insert(hasher.hash_one(&text)), "byte {odd} of {len}");
        }
    }
}

#[test]
fn a_later_field_of_one_repeated_byte_erases_no_earlier_one() {
    let hasher = DefaultHashBuilder::default();
    for (len, byte) in (0..140).flat_map(|len| [(len, 0_u8), (len, 0x80), (len, 0xff)]) {
        let [fern, moss] = ["fern", "moss"].map(|name| hasher.hash_one((name, vec![byte; len])));
        assert_ne!(fern, moss, "{len} bytes of {byte}");
    }
}

#[test]
fn each_hasher_has_its_own_seeds_and_a_clone_shares_them() {
    let [first, second] = [(); 2].map(|()| DefaultHashBuilder::default());
    assert_ne!(first.hash_one(7), second.hash_one(7));
    assert_eq!(first.hash_one(7), first.clone().hash_one(7));
}

#[test]
fn pieces_that_are_cut_elsewhere_or_swapped_hash_apart() {
    for hasher in (0..1000).map(|_| DefaultHashBuilder::default()) {
        assert_ne!(
            hasher.hash_one(("1", "102")),
            hasher.hash_one(("11", "101"))
        );
        assert_ne!(
            hasher.hash_one([1_u64, 0, 0]),
            hasher.hash_one([0_u64, 0, 1])
        );
    }
}
