//! Allocation counts and sizes, which are exact.

use compact_str::CompactString;
use flyweight::{Flyweight, IdMap, Interner, Pool};

use crate::support::{GIVES_PAGES_BACK, TileFactory, assert_usage, bytes_kept, without_allocating};

#[test]
fn a_hit_allocates_nothing() {
    let tiles = TileFactory::new();
    let grass = tiles.get("grass", 1, '.');
    assert_eq!(without_allocating(|| tiles.get("grass", 1, '.')), grass);
    assert_eq!(
        without_allocating(|| tiles.id_of(&grass)),
        Some(grass.to_id())
    );
    assert_eq!(without_allocating(|| tiles.find("lava", 9, '^')), None);

    let words = Pool::<String>::new();
    let moss = words.intern("moss");
    assert_eq!(without_allocating(|| words.intern("moss")), moss);

    let copies = Interner::<String, String>::new();
    let copy = || copies.get_or_insert_with("moss", str::to_owned);
    assert_eq!(copy(), without_allocating(copy));
}

#[test]
fn an_empty_collection_allocates_nothing() {
    // The first hasher of a process draws its seed.
    drop(TileFactory::new());
    without_allocating(|| {
        (
            TileFactory::new(),
            Pool::<u8>::new(),
            IdMap::<u8, u8>::new(),
        )
    });
}

#[test]
fn eight_records_take_at_most_600_bytes() {
    let names = [
        "grass", "water", "sand", "rock", "lava", "snow", "marsh", "road",
    ];
    let (tiles, bytes) = bytes_kept(|| {
        let tiles = TileFactory::new();
        for name in names {
            tiles.get(&format!("{name:15}"), 1, '.');
        }
        tiles
    });
    assert_eq!(tiles.count(), 8);
    assert!(bytes <= 600, "{bytes} bytes");
}

/// Takes no room, and equals nothing.
#[derive(Eq)]
struct Unique;

impl PartialEq for Unique {
    fn eq(&self, _: &Self) -> bool {
        false
    }
}

impl std::hash::Hash for Unique {
    fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
}

#[test]
fn memory_usage_is_what_the_allocator_gave_less_what_was_given_back() {
    for count in [0, 1, 100, 70_000] {
        let (numbers, bytes) = bytes_kept(|| (0..count).collect::<Pool<u64>>());
        assert_usage(numbers.memory_usage(), bytes, numbers.len());
        assert_eq!(bytes_kept(|| drop(numbers)).1, -bytes);
    }
    let (weightless, bytes) = bytes_kept(|| {
        (0..1100)
            .map(|_| (Unique, ()))
            .collect::<Interner<Unique, ()>>()
    });
    assert_eq!(
        (weightless.len(), weightless.memory_usage() as i64),
        (1100, bytes)
    );
}

#[test]
fn memory_usage_is_exact_after_every_insert_and_shrinking_frees_the_spare_chunk() {
    // A page each. From 256 pages on a chunk has 32, and the next is made ahead of need.
    let mut pages = Pool::<[u64; 128]>::new();
    let mut held = 0;
    for number in 0..400 {
        held += bytes_kept(|| _ = pages.intern(&[number; 128])).1;
        assert_eq!(pages.memory_usage() as i64, held, "at {number}");
    }
    let freed = -bytes_kept(|| pages.shrink_to_fit()).1;
    assert!(freed >= 32 << 10, "{freed} bytes");
    assert_eq!(pages.memory_usage() as i64, held - freed);
}

#[test]
fn a_million_records_stay_within_their_bytes_per_value() {
    #[derive(Flyweight)]
    struct Compact(#[flyweight(borrow = str)] CompactString, u32, char);

    const COUNT: u32 = 1_000_000;
    // 14.5 bytes on average.
    let name = |number: u32| &"abcdefghijklmno"[..14 + number as usize % 2];
    let tiles = TileFactory::new();
    let compact = CompactFactory::new();
    let ((), bytes) = bytes_kept(|| (0..COUNT).for_each(|it| _ = tiles.get(name(it), it, '.')));
    assert!(bytes <= 68 * i64::from(COUNT), "{bytes} bytes");
    let ((), bytes) = bytes_kept(|| (0..COUNT).for_each(|it| _ = compact.get(name(it), it, '.')));
    assert!(bytes <= 53 * i64::from(COUNT), "{bytes} bytes");
}

#[test]
fn the_overhead_of_a_value_is_what_the_manual_says() {
    let values = Pool::<[u64; 4]>::new();
    let mut least = usize::MAX;
    let mut most = 0;
    for len in 1..=300_000_usize {
        values.intern(&[len as u64; 4]);
        if len >= 100 {
            let overhead = values.memory_usage() / len - size_of::<[u64; 4]>();
            least = least.min(overhead);
            most = most.max(overhead);
        }
    }
    assert_eq!((least, most), (if GIVES_PAGES_BACK { 11 } else { 13 }, 58));
}

#[test]
fn a_failed_request_keeps_no_memory() {
    let copies = Interner::<String, String>::new();
    // At every length, so that also the request that would have grown the interner fails.
    for key in (0..300).map(|number| number.to_string()) {
        let fail = || {
            copies
                .try_get_or_insert_with(key.as_str(), |_| Err(()))
                .is_err()
        };
        assert_eq!(bytes_kept(fail), (true, 0));
        copies.get_or_insert_with(key.as_str(), str::to_owned);
    }
}
