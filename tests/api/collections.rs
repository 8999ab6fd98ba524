//! The traits that a Rust user expects of a collection.

use flyweight::{Interner, Pool};

use crate::support::{GROWN, TileFactory, bytes_kept, outgrew_an_index, panic_message, tile};

#[test]
fn a_factory_collects_extends_and_gives_its_values_back() {
    let [a, b, c] = ["a", "b", "c"].map(|name| tile(name, 1, '.'));
    let mut tiles: TileFactory = [a.clone(), b.clone(), a.clone()].into_iter().collect();
    tiles.extend([b.clone(), c.clone()]);
    assert!(
        (&tiles)
            .into_iter()
            .map(|it| it.name.clone())
            .eq(["a", "b", "c"])
    );

    let mut values = tiles.into_iter();
    assert_eq!((values.next(), values.len()), (Some(a), 2));
    assert_eq!(values.collect::<Vec<_>>(), [b, c]);
}

#[test]
fn of_pairs_with_equal_keys_the_first_stays() {
    let ages: Interner<&str, u8> = [("Ada", 36), ("Bo", 7), ("Ada", 0)].into_iter().collect();
    assert_eq!(
        ages.into_iter().collect::<Vec<_>>(),
        [("Ada", 36), ("Bo", 7)]
    );
}

#[test]
fn iteration_sees_the_values_that_existed_when_it_began() {
    let numbers: Pool<u32> = (0..3).collect();
    for number in &numbers {
        numbers.intern(&(*number + 10));
    }
    assert!(numbers.iter().rev().map(|it| *it).eq([12, 11, 10, 2, 1, 0]));
    assert!(numbers.ids().eq(numbers.iter().map(|it| it.to_id())));
    assert_eq!(numbers.iter().nth(4).as_deref(), Some(&11));
}

#[test]
fn a_clone_has_the_same_ids_and_goes_its_own_way() {
    for len in [0, 1, GROWN - 1, GROWN, 1000] {
        let mut original: Pool<u32> = (0..len).collect();
        original.set_limit(5000);
        let copy = original.clone();
        assert!((0..len).all(|value| copy.id_of(&value) == original.id_of(&value)));
        assert_eq!(copy.intern(&len).to_id().get(), len + 1);
        assert_eq!((original.len(), copy.limit()), (len as usize, 5000));

        let before = original.memory_usage();
        original.shrink_to_fit();
        assert_eq!(
            outgrew_an_index(before, original.memory_usage()),
            len >= GROWN
        );
    }
}

#[test]
fn clearing_frees_everything_and_keeps_the_limit() {
    let (mut tiles, bytes) = bytes_kept(|| {
        (0..100)
            .map(|cost| tile("a", cost, '.'))
            .collect::<TileFactory>()
    });
    tiles.set_limit(7);
    assert_eq!(bytes_kept(|| tiles.clear()).1, -bytes);
    assert_eq!((tiles.find("a", 0, '.'), tiles.limit()), (None, 7));
    assert_eq!(tiles.get("a", 9, '.').to_id().get(), 1);
}

#[test]
fn shrinking_keeps_every_id_and_gives_back_unused_capacity() {
    for len in [0, 1, 1000] {
        let [grown, roomy] = [0, 100_000].map(|capacity| {
            let mut numbers = Pool::<u32>::with_capacity(capacity);
            numbers.extend(0..len);
            let before = numbers.memory_usage() as i64;
            let ((), change) = bytes_kept(|| numbers.shrink_to_fit());
            let after = numbers.memory_usage();
            assert_eq!(before + change, after as i64);
            assert!((0..5000).all(|value| numbers.intern(&value).to_id().get() == value + 1));
            after
        });
        assert_eq!((roomy, grown == 0), (grown, len == 0));
    }
}

#[test]
fn a_factory_is_a_static_behind_a_lazy_lock() {
    static TILES: std::sync::LazyLock<TileFactory> = std::sync::LazyLock::new(TileFactory::new);
    let grass: flyweight::Ref<'static, _> = TILES.get("grass", 1, '.');
    assert_eq!(
        std::thread::spawn(|| TILES.get("grass", 1, '.'))
            .join()
            .unwrap(),
        grass
    );
}

#[test]
fn only_the_miss_that_finds_the_index_full_rebuilds_it() {
    const LEN: u32 = 10_000;
    let largest_step = |numbers: Pool<u32>| {
        let step = |number| bytes_kept(|| numbers.intern(&number)).1;
        (0..LEN).map(step).max().unwrap()
    };
    assert!(largest_step(Pool::new()) > 8 * i64::from(LEN));
    assert!(largest_step(Pool::with_capacity(LEN as usize)) < i64::from(LEN));
}

#[test]
fn debug_shows_each_value_under_its_id() {
    let tiles = <TileFactory>::default();
    assert!(tiles.is_empty());
    tiles.get("a", 1, '.');
    assert_eq!(
        format!("{tiles:?}"),
        "{1: Tile { name: \"a\", cost: 1, symbol: '.' }}"
    );
}

#[test]
fn an_impossible_capacity_is_refused_by_name() {
    let message = panic_message(|| Pool::<u8>::with_capacity(usize::MAX));
    assert!(
        message.contains("more than the 2147483648 values"),
        "{message}"
    );
}
