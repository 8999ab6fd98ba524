//! One function for every table with ids.

use std::fmt::Debug;
use std::sync::Arc;

use flyweight::{Flyweight, Id, Interner, Pool, Resolve, SlicePool, StrPool, symbols};

use crate::support::TileFactory;

/// Prints all values, and checks that the handle which would come next names none.
#[track_caller]
fn show<P: Resolve<Value: Debug>>(pool: &P, next: P::Handle) -> String {
    assert!(pool.value_of(next).is_none());
    let read = |handle| pool.value_of(handle).unwrap();
    let mut values: Vec<_> = pool.handles().rev().map(read).collect();
    values.reverse();
    assert_eq!(values.len(), pool.handles().len());
    format!("{values:?}")
}

fn third<T: ?Sized>() -> Id<T> {
    Id::new(3).unwrap()
}

#[test]
fn every_table_with_ids_resolves_them() {
    symbols!(struct Name in NamePool { MAIN = "main" });

    #[derive(Flyweight, Debug)]
    #[flyweight(global)]
    struct Port(u16);

    let numbers: Pool<u8> = [7, 3].into_iter().collect();
    assert_eq!(show(&numbers, third()), "[7, 3]");
    let keyed: Interner<u8, char> = [(1, 'a'), (2, 'b')].into_iter().collect();
    assert_eq!(show(&keyed, third()), "['a', 'b']");
    let lists: SlicePool<[u8]> = [&[1][..], &[]].into_iter().collect();
    assert_eq!(show(&lists, third()), "[[1], []]");
    let names: NamePool = ["x"].into_iter().collect();
    assert_eq!(show(&names, Name::from_id(third())), r#"["main", "x"]"#);
    PortFactory::global().get(80);
    assert_eq!(show(PortFactory::global(), third()), "[Port(80)]");
}

#[test]
fn so_does_whatever_derefs_to_one() {
    let tiles = TileFactory::new();
    let grass = tiles.get("grass", 1, '.');
    assert_eq!(show(&tiles, third()), format!("[{grass:?}]"));
    let words: Arc<StrPool> = Arc::new(["a", "b"].into_iter().collect());
    assert_eq!(show(&&words, third()), r#"["a", "b"]"#);
}
