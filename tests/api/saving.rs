//! Saving and loading. The samples here are the released formats: never change one.

use std::fmt::Debug;
use std::thread;

use flyweight::{Flyweight, Id, Interned, Interner, Pool, Shared};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::support::{Tile, TileFactory, tile};

/// `value` is saved as the samples, and each sample loads as `value`.
#[track_caller]
fn assert_format<T: Serialize + DeserializeOwned + Debug>(value: &T, json: &str, bytes: &[u8]) {
    assert_eq!(serde_json::to_string(value).unwrap(), json);
    assert_eq!(postcard::to_stdvec(value).unwrap(), bytes);
    for loaded in [
        serde_json::from_str::<T>(json).unwrap(),
        postcard::from_bytes(bytes).unwrap(),
    ] {
        assert_eq!(format!("{loaded:?}"), format!("{value:?}"));
        assert_eq!(serde_json::to_string(&loaded).unwrap(), json);
    }
}

const TILES_JSON: &str =
    r#"[{"name":"grass","cost":1,"symbol":"."},{"name":"water","cost":3,"symbol":"~"}]"#;
const TILES_BYTES: &[u8] = b"\x02\x05grass\x01\x01.\x05water\x03\x01~";

#[test]
fn a_factory_is_its_values_in_id_order() {
    let tiles = <TileFactory>::from_iter([tile("grass", 1, '.'), tile("water", 3, '~')]);
    assert_format(&tiles, TILES_JSON, TILES_BYTES);
}

#[test]
fn a_pool_is_its_values_and_an_interner_its_pairs() {
    let words = Pool::<String>::from_iter(["b".into(), "a".into()]);
    assert_format(&words, r#"["b","a"]"#, b"\x02\x01b\x01a");
    let ages = Interner::<String, u8>::from_iter([("b".into(), 7), ("a".into(), 7)]);
    assert_format(&ages, r#"[["b",7],["a",7]]"#, b"\x02\x01b\x07\x01a\x07");
}

#[test]
fn an_id_is_its_number() {
    assert_format(&Id::<Tile>::new(300).unwrap(), "300", b"\xac\x02");
}

#[test]
fn handles_that_deref_are_their_value_and_load_through_the_global_factory() {
    #[derive(Flyweight, Debug, Serialize, Deserialize)]
    #[flyweight(global)]
    struct Country(String);

    #[derive(Flyweight, Debug, Serialize, Deserialize)]
    #[flyweight(global, counted)]
    struct Route(String);

    let handles = (
        CountryFactory::global().get("NZ"),
        RouteFactory::global().get("/"),
    );
    assert_format(&handles, r#"["NZ","/"]"#, b"\x02NZ\x01/");
    assert_eq!(serde_json::from_str(r#"["NZ","/"]"#).ok(), Some(handles));
    assert_eq!(
        serde_json::to_string(&Pool::new().intern_owned(7)).unwrap(),
        "7"
    );

    CountryFactory::global().set_limit(0);
    RouteFactory::global().set_limit(0);
    assert!(error_of::<Interned<Country>>(r#""FR""#).contains("is full"));
    assert!(error_of::<Shared<Route>>(r#""/new""#).contains("is full"));
}

#[test]
fn a_loaded_factory_carries_on() {
    let tiles: TileFactory = serde_json::from_str(TILES_JSON).unwrap();
    let ids = [
        tiles.get("water", 3, '~'),
        tiles.get("lava", 9, '^'),
        tiles.get("grass", 1, '.'),
    ];
    assert_eq!(ids.map(|it| it.to_id().get()), [2, 3, 1]);
}

#[test]
fn a_shared_graph_costs_its_distinct_nodes_only() {
    #[derive(Flyweight, Serialize, Deserialize)]
    enum Tree {
        Leaf,
        Fork(Id<Tree>, Id<Tree>),
    }

    let double = |trees: &TreeFactory| {
        let leaf = trees.get(TreeKey::Leaf).to_id();
        (0..64).fold(leaf, |half, _| trees.get(TreeKey::Fork(half, half)).to_id())
    };
    let trees = TreeFactory::new();
    let root = double(&trees);
    let bytes = postcard::to_stdvec(&trees).unwrap();
    assert_eq!(bytes.len(), 2 + 64 * 3);
    let loaded: TreeFactory = postcard::from_bytes(&bytes).unwrap();
    assert_eq!((double(&loaded), loaded.count()), (root, 65));
}

#[test]
fn saving_while_another_thread_interns_gives_a_prefix() {
    let numbers = Pool::<u32>::new();
    thread::scope(|scope| {
        let writer = scope.spawn(|| (0..100_000).for_each(|it| _ = numbers.intern(&it)));
        let mut is_done = false;
        while !is_done {
            is_done = writer.is_finished();
            let bytes = postcard::to_stdvec(&numbers).unwrap();
            let (saved, rest) = postcard::take_from_bytes::<Vec<u32>>(&bytes).unwrap();
            assert!(rest.is_empty() && saved.iter().copied().eq(0..saved.len() as u32));
        }
    });
}

fn error_of<T: DeserializeOwned + Debug>(json: &str) -> String {
    serde_json::from_str::<T>(json).unwrap_err().to_string()
}

#[test]
fn duplicates_are_refused_with_both_positions() {
    let tiles = ["a", "b", "c", "b"].map(|name| tile(name, 1, '.'));
    for message in [
        error_of::<TileFactory>(&serde_json::to_string(&tiles).unwrap()),
        error_of::<Pool<u8>>("[5, 6, 7, 6]"),
        error_of::<Interner<u8, u8>>("[[5, 0], [6, 0], [7, 0], [6, 1]]"),
    ] {
        assert!(
            message.starts_with("duplicate value: positions 2 and 4"),
            "{message}"
        );
    }
    assert!(
        postcard::from_bytes::<TileFactory>(&postcard::to_stdvec(&tiles[..]).unwrap()).is_err()
    );
}

#[test]
fn id_zero_is_refused() {
    assert!(error_of::<Id<Tile>>("0").contains("counts from 1"));
    assert!(postcard::from_bytes::<Id<Tile>>(&[0]).is_err());
}

#[test]
fn every_truncation_is_refused() {
    for end in 0..TILES_JSON.len() {
        assert!(serde_json::from_str::<TileFactory>(&TILES_JSON[..end]).is_err());
    }
    for end in 0..TILES_BYTES.len() {
        assert!(postcard::from_bytes::<TileFactory>(&TILES_BYTES[..end]).is_err());
    }
}

#[test]
fn a_huge_claimed_length_is_refused_without_allocating_for_it() {
    let mut bytes = postcard::to_stdvec(&u32::MAX).unwrap();
    bytes.extend(&TILES_BYTES[1..]);
    let allocations = allocation_counter::measure(|| {
        assert!(postcard::from_bytes::<TileFactory>(&bytes).is_err());
        assert!(postcard::from_bytes::<Pool<()>>(&bytes).is_err());
    });
    assert!(allocations.bytes_max < 4096, "{allocations:?}");
}

#[test]
fn float_keys_survive_postcard_and_finite_ones_survive_json() {
    #[derive(Flyweight, Debug, Serialize, Deserialize)]
    struct Scale(f64);

    let finite = [0.0, -0.0, 0.1 + 0.2, f64::MIN_POSITIVE];
    let scales = <ScaleFactory>::from_iter(finite.map(Scale));
    let loaded: ScaleFactory =
        serde_json::from_str(&serde_json::to_string(&scales).unwrap()).unwrap();
    assert_eq!(finite.map(|it| loaded.get(it).to_id().get()), [1, 2, 3, 4]);

    let nan = scales.get(f64::NAN).to_id();
    assert!(error_of::<ScaleFactory>(&serde_json::to_string(&scales).unwrap()).contains("null"));
    let loaded: ScaleFactory =
        postcard::from_bytes(&postcard::to_stdvec(&scales).unwrap()).unwrap();
    assert_eq!(loaded.get(f64::NAN).to_id(), nan);
}

#[test]
fn an_optional_infinity_comes_back_from_json_as_none() {
    #[derive(Flyweight, Debug, Serialize, Deserialize)]
    struct Ceiling(Option<f64>);

    let ceilings = <CeilingFactory>::from_iter([Ceiling(Some(f64::INFINITY))]);
    let json = serde_json::to_string(&ceilings).unwrap();
    let loaded: CeilingFactory = serde_json::from_str(&json).unwrap();
    assert_eq!(loaded.iter().map(|it| it.0).collect::<Vec<_>>(), [None]);
}

#[test]
fn printing_ordering_and_saving_recurse_through_handles_and_json_stops_at_128_levels() {
    #[derive(Flyweight, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
    #[flyweight(global)]
    enum Nest {
        End(u8),
        In(Interned<Self>),
    }

    let nest = |levels, end| {
        let end = Interned::new(Nest::End(end));
        (1..levels).fold(end, |inner, _| Interned::new(Nest::In(inner)))
    };
    // Only the innermost values differ, and the greater has the lower ids.
    assert!(nest(127, 1) > nest(127, 0));
    assert_eq!(format!("{:?}", nest(127, 0)).matches('(').count(), 127);

    let json = |levels| serde_json::to_string(&nest(levels, 0)).unwrap();
    assert_eq!(serde_json::from_str(&json(127)).ok(), Some(nest(127, 0)));
    assert!(error_of::<Interned<Nest>>(&json(128)).starts_with("recursion limit exceeded"));
}

#[test]
fn a_failed_load_leaves_what_it_had_interned_in_a_global_factory() {
    #[derive(Flyweight, Debug, Deserialize)]
    #[flyweight(global)]
    struct City(String);

    assert!(error_of::<Vec<Interned<City>>>(r#"["Lima", 7, "Oslo"]"#).starts_with("invalid type"));
    let left: Vec<_> = CityFactory::global().iter().collect();
    assert_eq!(format!("{left:?}"), r#"[City("Lima")]"#);
}
