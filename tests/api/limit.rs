//! A limit on the number of values.

use flyweight::{Error, Interner, Pool};

use crate::support::{TileFactory, TileKey, bytes_kept, panic_message, tile};

#[test]
fn at_the_limit_hits_work_and_new_keys_are_refused() {
    let tiles = TileFactory::new();
    tiles.set_limit(1);
    let grass = tiles.get("grass", 1, '.');
    assert_eq!(tiles.try_get("grass", 1, '.'), Ok(grass));
    assert_eq!(tiles.try_intern_owned(tile("grass", 1, '.')), Ok(grass));
    assert_eq!(tiles.try_get("lava", 9, '^'), Err(Error::Full));
    assert_eq!(
        tiles.try_intern_owned(tile("lava", 9, '^')),
        Err(Error::Full)
    );
    let message = panic_message(|| tiles.get("lava", 9, '^'));
    assert!(
        message.contains("is full") && message.contains("set_limit"),
        "{message}"
    );

    tiles.set_limit(2);
    assert_eq!(tiles.get("lava", 9, '^').to_id().get(), 2);
}

#[test]
fn refused_requests_build_nothing_and_keep_no_memory() {
    for limit in [0, 1, 16, 32] {
        let copies = Interner::<u32, String>::new();
        copies.set_limit(limit as usize);
        (0..limit).for_each(|key| _ = copies.get_or_insert_with(&key, u32::to_string));
        let refuse = |key| {
            let never = |_: &u32| -> Result<String, ()> { panic!("built a refused value") };
            assert_eq!(copies.try_get_or_insert_with(&key, never), Err(Error::Full));
            assert_eq!(copies.try_get_or_insert_owned(key, never), Err(Error::Full));
        };
        assert_eq!(bytes_kept(|| (limit..1000).for_each(refuse)).1, 0);
    }
}

#[test]
fn a_constructor_that_takes_the_last_place_gets_its_own_key_refused() {
    let numbers = Interner::<u8, u8>::new();
    numbers.set_limit(1);
    let outer =
        numbers.try_get_or_insert_with(&1, |_| Ok::<_, ()>(*numbers.get_or_insert_with(&2, |_| 2)));
    assert_eq!((outer, numbers.len()), (Err(Error::Full), 1));
}

#[test]
fn a_batch_stops_at_the_first_refused_key() {
    let tiles = TileFactory::new();
    tiles.set_limit(2);
    let keys = ["a", "b", "a", "c"].map(|name| TileKey {
        name,
        cost: 1,
        symbol: '.',
    });
    assert_eq!(
        (tiles.try_get_batch(keys), tiles.count()),
        (Err(Error::Full), 2)
    );
    assert_eq!(tiles.get_batch(keys.into_iter().take(3)).len(), 3);
}

#[test]
fn a_batch_that_promises_too_many_keys_is_refused_at_the_limit() {
    let tiles = TileFactory::new();
    tiles.set_limit(100);
    let name = "a";
    let symbol = '.';
    let endless = (0..).map(|cost| TileKey { name, cost, symbol });
    assert_eq!(endless.size_hint().0, usize::MAX);
    assert_eq!(tiles.try_get_batch(endless), Err(Error::Full));
}

#[test]
fn the_number_of_ids_is_the_highest_limit() {
    let numbers = Pool::<u8>::new();
    assert_eq!(numbers.limit(), 1 << 31);
    numbers.set_limit(usize::MAX);
    assert_eq!(numbers.limit(), 1 << 31);
}

#[test]
fn flattening_keeps_the_closures_error_and_converts_a_refusal() {
    use std::io::{self, ErrorKind};

    let missing = Error::Build(io::Error::from(ErrorKind::NotFound));
    assert_eq!(missing.flatten().kind(), ErrorKind::NotFound);
    assert_eq!(
        Error::<io::Error>::Full.flatten().kind(),
        ErrorKind::QuotaExceeded
    );
    let boxed = Error::<Box<dyn std::error::Error>>::Full.flatten();
    assert_eq!(boxed.downcast_ref::<Error>(), Some(&Error::Full));
}
