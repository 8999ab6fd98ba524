//! Regular keys must spread over a table as random ones do, whatever the seeds. This is here, and
//! not with the other tests, because the seeds are private.

use alloc::string::String;
use alloc::vec::Vec;
use alloc::{format, vec};

use super::{DefaultHashBuilder, hash_of, hash_with};
use crate::raw::Slices;
use crate::text::hash_text;

const KEYS: usize = 1024;

/// How many slots a key lies past its first, on average, in a half-full table. For random hashes
/// that is 0.5, and about 0.75 at worst among a thousand tables.
fn crowding(hash: impl Fn(usize) -> u32) -> f64 {
    let (mut is_taken, mut steps) = (vec![false; 2 * KEYS], 0);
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
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..1000 {
        let seeds = [rng.u64(..), rng.u64(..)];
        let crowding = crowding(|key| hash(&DefaultHashBuilder { seeds }, key));
        assert!(crowding < 0.9, "{crowding} under the seeds {seeds:?}");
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
            core::hash::Hash::hash(&(key as u32, '.'), state);
        })
    });
}

#[test]
fn strings_with_a_common_prefix_spread_evenly() {
    for prefix in ["", "tile_", "assets/terrain/tile_", &"long/".repeat(15)] {
        let texts: Vec<String> = (0..KEYS).map(|key| format!("{prefix}{key:04}")).collect();
        assert_even(|hasher, key| hash_with(hasher, |state| hash_text(&texts[key], state)));
        assert_even(|hasher, key| Slices::<str>::hash(&texts[key], hasher));
    }
}
