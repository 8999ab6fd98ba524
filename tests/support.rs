//! What several subjects share.

use std::hash::{BuildHasherDefault, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind};

use flyweight::Flyweight;
use serde::{Deserialize, Serialize};

#[derive(Flyweight, Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Tile {
    pub name: String,
    pub cost: u32,
    pub symbol: char,
}

pub fn tile(name: &str, cost: u32, symbol: char) -> Tile {
    let name = name.to_owned();
    Tile { name, cost, symbol }
}

/// Gives every key the same hash, so that only comparing tells keys apart.
pub type Colliding = BuildHasherDefault<ConstantHasher>;

#[derive(Default)]
pub struct ConstantHasher;

impl Hasher for ConstantHasher {
    fn write(&mut self, _: &[u8]) {}

    fn finish(&self) -> u64 {
        u64::MAX
    }
}

#[track_caller]
pub fn panic_message<T>(action: impl FnOnce() -> T) -> String {
    let Err(payload) = catch_unwind(AssertUnwindSafe(action)) else {
        panic!("expected a panic");
    };
    *payload.downcast().expect("a formatted message")
}

/// Runs `action`, and fails if this thread allocates meanwhile.
#[track_caller]
pub fn without_allocating<T>(action: impl FnOnce() -> T) -> T {
    let mut result = None;
    let allocations = allocation_counter::measure(|| result = Some(action()));
    assert_eq!(allocations.count_total, 0, "allocations");
    result.expect("the action ran")
}

/// Runs `action`, and says how many more heap bytes this thread holds afterwards.
pub fn bytes_kept<T>(action: impl FnOnce() -> T) -> (T, i64) {
    let mut result = None;
    let allocations = allocation_counter::measure(|| result = Some(action()));
    (result.expect("the action ran"), allocations.bytes_current)
}

/// The fewest values that outgrow an interner's first index.
pub const GROWN: u32 = 17;

/// How many of its first values any pool keeps the hashes of.
pub const ALWAYS_KEPT: u32 = 1 << 13;

/// Whether an index was outgrown, given the memory in use before and after `shrink_to_fit`. All else
/// that it frees of a small interner comes to less.
pub fn outgrew_an_index(before: usize, after: usize) -> bool {
    before - after >= 256
}

/// Whether a large index that is outgrown gives its pages back to the system.
pub const GIVES_PAGES_BACK: bool = cfg!(any(target_os = "linux", target_os = "android"));

/// Checks the `memory_usage` of a pool that grew to `len` values, for which the allocator holds `allocated`.
#[track_caller]
pub fn assert_usage(usage: usize, allocated: i64, len: usize) {
    let given_back = usize::try_from(allocated - usage as i64).expect("no more than was allocated");
    // The outgrown tables are together smaller than the current one, which has at most 8 slots a value.
    assert!(
        given_back % 4096 == 0 && given_back <= 32 * len,
        "{given_back}"
    );
    assert_eq!(given_back > 0, GIVES_PAGES_BACK && len > 1 << 14);
}
