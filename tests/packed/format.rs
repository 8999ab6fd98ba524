//! The frozen bytes, the hash, and strings that collide.

use flyweight::{PackedStrPool, StrPool};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::bytes::{LONGEST_PROBE, homes, offsets_start, seed, word};
use crate::portable::{COLLIDING, WORDS};

/// The values are those of xxHash's own library, in C.
#[test]
fn the_hash_gives_its_specified_output() {
    for (len, hashes) in [
        (0, [0x2d06800538d394c2, 0xcc1ca35a1b089c5c]),
        (3, [0xcbc963af67d46bc9, 0x8cb85dfdbb6fc02d]),
        (8, [0x236f637271c296b4, 0xfc1c04fa1d19ecf3]),
        (16, [0x4af37349475a97be, 0x6c8428e4923e20a0]),
        (128, [0xca9350b7779c8c1d, 0x79bd6e8dadbf0094]),
        (240, [0xa82a7897e0144481, 0xa4c72d58cbdcc0e5]),
        (2000, [0x12751c5a1df24aea, 0x5d3697c634bebeee]),
    ] {
        let text = "m".repeat(len);
        let hash = |seed| xxh3_64_with_seed(text.as_bytes(), seed);
        assert_eq!([0, 0x0123456789abcdef].map(hash), hashes);
    }
}

#[test]
fn one_sample_has_the_first_seed_and_the_other_a_later_one() {
    assert_eq!([WORDS, COLLIDING].map(seed), [0, 8209592082119966000]);
}

#[test]
fn the_manuals_bytes_are_those_of_its_pool() {
    let manual = include_str!("../../flyweight/docs/saving.md");
    let dump = manual.split("```text\n").nth(1).unwrap();
    let lines = dump.lines().take_while(|&line| line != "```");
    let pairs = lines.flat_map(|line| line.split("  ").next().unwrap().split(' '));
    let bytes = pairs.map(|pair| u8::from_str_radix(pair, 16).unwrap());
    let words: StrPool = ["moss", "fern"].into_iter().collect();
    assert_eq!(words.pack().to_bytes(), Vec::from_iter(bytes));
}

/// Strings whose home under `seed` is among the first `spread`, in a pool of `len`.
fn crowding(seed: u64, len: usize, spread: u64) -> impl Iterator<Item = String> {
    let home = move |text: &str| {
        let hash = xxh3_64_with_seed(text.as_bytes(), seed);
        ((hash >> 32) * homes(len) as u64) >> 32
    };
    let candidates = (0..).map(move |number| format!("{seed}/{number}"));
    candidates.filter(move |text| home(text) < spread)
}

/// Gives the seed and the longest probe.
fn pack_and_find(strings: &[String]) -> (u64, u32) {
    let bytes = <StrPool>::from_iter(strings).pack().to_bytes();
    let packed = PackedStrPool::from_bytes(&bytes).unwrap();
    let found = strings.iter().map(|text| packed.id_of(text).unwrap());
    assert!(found.eq(packed.ids()));
    (seed(&bytes), word(&bytes, LONGEST_PROBE))
}

#[test]
fn a_probe_of_64_is_kept_and_one_of_65_takes_another_seed() {
    let one_home = |len| Vec::from_iter(crowding(0, len, 1).take(len));
    assert_eq!(pack_and_find(&one_home(64)), (0, 64));
    let (seed, longest_probe) = pack_and_find(&one_home(65));
    assert!(seed != 0 && longest_probe < 16);
}

#[test]
fn strings_that_crowd_neighbouring_homes_are_found_by_short_probes() {
    let strings = Vec::from_iter(crowding(0, 5000, 500).take(5000));
    let (seed, longest_probe) = pack_and_find(&strings);
    assert!(seed != 0 && longest_probe < 24, "{longest_probe}");
}

#[test]
fn strings_that_collide_under_the_next_seed_too_only_change_that_seed() {
    let mut strings = Vec::from_iter(crowding(0, 200, 1).take(100));
    let (next, _) = pack_and_find(&strings);
    strings.extend(crowding(next, 200, 1).take(100));

    let bytes = <StrPool>::from_iter(&strings).pack().to_bytes();
    let second_seed = xxh3_64_with_seed(&bytes[offsets_start(&bytes)..], 1);
    assert_eq!(pack_and_find(&strings).0, second_seed);
}

#[test]
fn ordinary_strings_keep_the_first_seed_and_take_under_ten_bytes_beside_their_text() {
    let strings = Vec::from_iter((0..100_000).map(|number| format!("word {number}")));
    let (seed, longest_probe) = pack_and_find(&strings);
    assert!(seed == 0 && longest_probe < 24, "{longest_probe}");

    let packed = <StrPool>::from_iter(&strings).pack();
    assert!(packed.to_bytes().len() - packed.text_len() < 972_000);
}
