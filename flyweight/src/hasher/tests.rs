//! Regular keys must hash apart and spread over a table as random ones do, whatever the seeds. This
//! is here, and not with the other tests, because the seeds are private.

use alloc::collections::BTreeSet;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use alloc::{format, vec};
use core::hash::Hash;
use std::sync::OnceLock;

use foldhash::SharedSeed;

use super::{DefaultHashBuilder, Seeds, hash_of, hash_with};
use crate::raw::hash_slice;
use crate::text::hash_text;

const KEYS: usize = 1024;

fn hashers(count: u64) -> impl Iterator<Item = (u64, DefaultHashBuilder)> {
    static SHARED: [OnceLock<SharedSeed>; 1000] = [const { OnceLock::new() }; 1000];
    (0..count).map(|seed| {
        let mut rng = fastrand::Rng::with_seed(seed);
        let shared = SharedSeed::from_u64(rng.u64(..));
        let seeds = Seeds::with_seed(rng.u64(..), SHARED[seed as usize].get_or_init(|| shared));
        (seed, DefaultHashBuilder(seeds))
    })
}

/// How many slots a key lies past its first, on average, in a half-full table. For random hashes
/// that is 0.5, and about 0.75 at worst among a thousand tables.
fn crowding(hash: impl Fn(usize) -> u32) -> f64 {
    let mut is_taken = vec![false; 2 * KEYS];
    let mut steps = 0;
    for key in 0..KEYS {
        let mut position = hash(key) as usize;
        while core::mem::replace(&mut is_taken[position % (2 * KEYS)], true) {
            position = position.wrapping_add(1);
            steps += 1;
        }
    }
    f64::from(steps) / KEYS as f64
}

#[track_caller]
fn assert_even(hash: impl Fn(&DefaultHashBuilder, usize) -> u32) {
    for (seed, hasher) in hashers(1000) {
        let crowding = crowding(|key| hash(&hasher, key));
        assert!(crowding < 0.9, "{crowding} under seed {seed}");
    }
}

#[test]
fn sequential_and_strided_numbers_spread_evenly() {
    for stride in [1, 1000, 1 << 12, 1 << 32, 1 << 52] {
        assert_even(|hasher, key| hash_of(hasher, &(key as u64 * stride)));
    }
    assert_even(|hasher, key| hash_of(hasher, &(7_u32, key as u32 / 32, key as u32 % 32)));
}

#[test]
fn records_that_differ_in_a_number_alone_spread_evenly() {
    assert_even(|hasher, key| {
        hash_with(hasher, |state| {
            hash_text("grass", state);
            (key as u32, '.').hash(state);
        })
    });
}

#[test]
fn strings_with_a_common_prefix_spread_evenly() {
    for prefix in ["", "tile_", "assets/terrain/tile_", &"long/".repeat(15)] {
        let texts: Vec<String> = (0..KEYS).map(|key| format!("{prefix}{key:04}")).collect();
        assert_even(|hasher, key| hash_with(hasher, |state| hash_text(&texts[key], state)));
        assert_even(|hasher, key| hash_slice::<str>(&texts[key], hasher));
    }
}

/// Among 10,000 keys chance loses a hash under one seed in 86, and four under one in a billion.
#[track_caller]
fn assert_distinct<K: Ord>(
    keys: impl IntoIterator<Item = K>,
    hash: impl Fn(&DefaultHashBuilder, &K) -> u32,
) {
    let keys: BTreeSet<K> = keys.into_iter().collect();
    assert!((1000..=10_500).contains(&keys.len()), "{} keys", keys.len());
    for (seed, hasher) in hashers(24) {
        let mut hashes: Vec<u32> = keys.iter().map(|key| hash(&hasher, key)).collect();
        hashes.sort_unstable();
        hashes.dedup();
        let lost = keys.len() - hashes.len();
        assert!(lost < 4, "{lost} of {} lost under seed {seed}", keys.len());
    }
}

/// Every list of `len` items from `alphabet`.
fn lists_of<T: Clone>(alphabet: &[T], len: u32) -> impl Iterator<Item = Vec<T>> {
    let base = alphabet.len();
    let item = move |number: usize, place| alphabet[number / base.pow(place) % base].clone();
    (0..base.pow(len)).map(move |number| (0..len).map(|place| item(number, place)).collect())
}

/// As a `Pool` hashes them, and as our own code does.
#[track_caller]
fn assert_distinct_texts(keys: &[Vec<String>]) {
    assert_distinct(keys, hash_of);
    assert_distinct_fields(keys);
}

/// As the fields of a derived type, and joined into one string of a `StrPool`.
#[track_caller]
fn assert_distinct_fields(keys: &[Vec<String>]) {
    assert_distinct(keys, |hasher, key| {
        hash_with(hasher, |state| {
            key.iter().for_each(|text| hash_text(text, state))
        })
    });
    let joined = keys.iter().map(|key| key.join("/"));
    assert_distinct(joined, |hasher, text| hash_slice::<str>(text, hasher));
}

/// As a `Pool` hashes them, and as a `SlicePool` does.
#[track_caller]
fn assert_distinct_lists<T: Copy + Hash + Ord>(keys: &[Vec<T>]) {
    assert_distinct(keys, hash_of);
    assert_distinct(keys, |hasher, key| hash_slice::<[T]>(key, hasher));
}

#[test]
fn keys_of_several_numerals_hash_apart() {
    for (numbers, len) in [
        (&[0..20, 90..130, 980..1020][..], 2),
        (&[0..4, 9..13, 100..102], 4),
    ] {
        let numbers = numbers.iter().cloned().flatten();
        let numerals: Vec<String> = numbers.map(|number| number.to_string()).collect();
        assert_distinct_texts(&Vec::from_iter(lists_of(&numerals, len)));
    }
}

#[test]
fn permuted_pieces_hash_apart() {
    for width in [1, 4, 7, 8, 15, 16, 24, 32] {
        let pieces = ["a", "b", "c", "\0"].map(|letter| letter.repeat(width));
        assert_distinct_texts(&Vec::from_iter(lists_of(&pieces, 5)));
        let pieces = [0_u8, 1, 2, 3].map(|byte| [&[byte][..], &[0; 31]].concat()[..width].to_vec());
        assert_distinct_lists(&Vec::from_iter(
            lists_of(&pieces, 5).map(|key| key.concat()),
        ));
    }
}

fn cut_in_three(text: &str) -> Vec<Vec<String>> {
    let cuts = (0..=text.len()).flat_map(|second| (0..=second).map(move |first| (first, second)));
    let pieces =
        cuts.map(|(first, second)| [&text[..first], &text[first..second], &text[second..]]);
    pieces
        .map(|pieces| pieces.map(String::from).to_vec())
        .collect()
}

#[test]
fn text_that_is_cut_at_other_places_hashes_apart() {
    assert_distinct_texts(&cut_in_three(&"a".repeat(70)));
    assert_distinct_texts(&cut_in_three(&"01".repeat(35)));
    // A `str`'s own `Hash` writes no length, and foldhash can confuse the lengths of runs of NULs.
    assert_distinct_fields(&cut_in_three(&"\0".repeat(70)));
}

/// Lists of zeros at every length up to 200 bytes, with one small element at each place.
fn shifted<T: Copy + From<u8>>(largest: u8) -> Vec<Vec<T>> {
    let mut keys = Vec::new();
    for len in 0..=200 / size_of::<T>() {
        keys.push(vec![T::from(0); len]);
        for (place, element) in (0..len).flat_map(|place| (1..=largest).map(move |it| (place, it)))
        {
            let mut key = vec![T::from(0); len];
            key[place] = T::from(element);
            keys.push(key);
        }
    }
    keys
}

#[test]
fn small_integers_hash_apart_at_every_length_and_place() {
    shifted::<u8>(1)
        .chunks(6767)
        .for_each(assert_distinct_lists);
    assert_distinct_lists(&shifted::<u32>(4));
    assert_distinct_lists(&shifted::<u64>(16));
    for (values, len) in [(21, 3), (10, 4), (6, 5), (3, 8), (2, 13)] {
        assert_distinct_lists(&Vec::from_iter(lists_of(
            &Vec::from_iter(0..values as u32),
            len,
        )));
        assert_distinct_lists(&Vec::from_iter(lists_of(
            &Vec::from_iter(0..values as u64),
            len,
        )));
    }
}
