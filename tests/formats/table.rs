//! Each type that is saved, in each shape, through each format.

use std::collections::BTreeMap;
use std::fmt::Debug;

use flyweight::{
    Atom, Flyweight, Id, IdMap, Interned, Interner, Pool, Shared, SlicePool, StrPool, Symbol,
    symbols,
};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::format::{Format, Outcome};

symbols! {
    struct Word { IF = "if" }
    struct Name in NamePool { MAIN = "main" }
}

#[derive(Flyweight, Clone, Debug, Serialize, Deserialize)]
struct Tile {
    name: String,
    cost: u32,
}

#[derive(Flyweight, Debug, Serialize, Deserialize)]
#[flyweight(global)]
pub struct Unit {
    pub name: String,
}

#[derive(Flyweight, Debug, Serialize, Deserialize)]
#[flyweight(global, counted)]
pub struct Route {
    pub path: String,
}

/// Every value is put in one, since a TOML document is a table.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Field<T> {
    pub value: T,
}

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(tag = "kind")]
pub enum Tagged<T> {
    Only { value: T },
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(tag = "kind", content = "content")]
enum Adjacent<T> {
    Only(T),
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(untagged)]
enum Untagged<T> {
    Only(T),
}

#[derive(Debug, Serialize, Deserialize)]
struct Flattened<T> {
    #[serde(flatten)]
    inner: Field<T>,
}

trait Saved: Serialize + DeserializeOwned + Debug {}

impl<T: Serialize + DeserializeOwned + Debug> Saved for T {}

/// The outcome for the value as a plain field, and then inside each type that serde buffers.
fn in_every_shape(format: Format, value: impl Saved + Clone) -> Vec<Outcome> {
    let field = || Field {
        value: value.clone(),
    };
    // These have no such types.
    if matches!(format, Format::Postcard | Format::Bitcode) {
        return vec![format.round_trip(&field())];
    }
    let value = value.clone();
    vec![
        format.round_trip(&field()),
        format.round_trip(&Tagged::Only { value }),
        format.round_trip(&Adjacent::Only(field())),
        format.round_trip(&Untagged::Only(field())),
        format.round_trip(&Flattened { inner: field() }),
    ]
}

/// Longer than the buffer from which ciborium lends text.
fn long_text() -> String {
    "é".repeat(3000)
}

fn texts() -> [String; 4] {
    ["b".into(), String::new(), "\"7\"\n".into(), long_text()]
}

fn tables_and_ids() -> impl Saved + Clone {
    let tiles = texts().map(|name| Tile { name, cost: 7 });
    let id = |number| Id::<Tile>::new(number).unwrap();
    let factories = (
        <TileFactory>::from_iter(tiles),
        Pool::<String>::from_iter(texts()),
        Interner::<String, u8>::from_iter(texts().map(|key| (key, 7))),
        <StrPool>::from_iter(texts()),
        <NamePool>::from_iter(texts()),
        StrPool::new(),
        SlicePool::<[u8]>::from_iter(texts()),
        SlicePool::<[(Id<Tile>, bool)]>::from_iter([[(id(1), true)], [(id(2), false)]]),
    );
    let numbers = (
        id(u32::MAX),
        Name::MAIN,
        IdMap::from_iter([(id(2), 7), (id(4), 9)]),
    );
    (factories, numbers)
}

fn symbols() -> impl Saved + Clone {
    let symbols = texts().map(Symbol::from);
    let keyed = BTreeMap::from([(Symbol::new("key"), Word::IF)]);
    (symbols, Word::IF, keyed, symbols)
}

fn handles() -> impl Saved + Clone {
    let units = texts().map(|name| Interned::new(Unit { name }));
    let routes = texts().map(|path| Shared::new(Route { path }));
    (units, routes.clone(), units, routes)
}

#[track_caller]
fn assert_comes_back(value: impl Saved + Clone) {
    for format in Format::ALL {
        let outcomes = in_every_shape(format, value.clone());
        for (shape, outcome) in outcomes.iter().enumerate() {
            assert_eq!(*outcome, Outcome::Equal, "{format:?}, shape {shape}");
        }
    }
}

#[test]
fn tables_and_ids_come_back() {
    assert_comes_back(tables_and_ids());
}

#[test]
fn handles_and_symbols_come_back() {
    assert_comes_back((handles(), symbols()));
}

#[test]
fn ids_are_map_keys_exactly_where_numbers_are() {
    let by_number = BTreeMap::from([(1_u32, 7)]);
    let by_id = BTreeMap::from([(Id::<Tile>::new(1).unwrap(), 7)]);
    let by_symbol = BTreeMap::from([(Name::MAIN, 7)]);
    for format in Format::ALL {
        let loads = |outcomes: Vec<Outcome>| -> Vec<bool> {
            outcomes.iter().map(|it| *it == Outcome::Equal).collect()
        };
        let expected = loads(in_every_shape(format, by_number.clone()));
        assert_eq!(loads(in_every_shape(format, by_id.clone())), expected);
        assert_eq!(loads(in_every_shape(format, by_symbol.clone())), expected);
        match format {
            // Adjacent content is buffered only if it is read before its tag.
            Format::Json | Format::Toml => {
                assert!(matches!(expected[..], [true, false, _, false, false]));
            }
            _ => assert!(!expected.contains(&false), "{format:?}"),
        }
    }
}

/// serde's buffer gives a map's key just as it gives a value, so an id cannot accept text as a key only.
#[test]
fn a_numeral_in_an_untagged_enum_is_not_taken_for_an_id() {
    #[derive(Debug, PartialEq, Deserialize)]
    #[serde(untagged)]
    enum Cell {
        Tile(Id<Tile>),
        Text(String),
    }

    let loaded: Cell = serde_json::from_str(r#""7""#).unwrap();
    assert_eq!(loaded, Cell::Text("7".into()));
}

#[test]
fn a_ref_is_saved_as_its_value() {
    let words = StrPool::new();
    let value = words.intern("moss");
    for format in Format::ALL {
        let plain = format.save(&Field { value: "moss" }).unwrap();
        assert_eq!(format.save(&Field { value }), Ok(plain), "{format:?}");
    }
}

#[test]
fn an_id_map_of_nothings_comes_back_wherever_it_saves() {
    let id = Id::<Tile>::new(2).unwrap();
    for format in Format::ALL {
        let options = Field {
            value: IdMap::from_iter([(id, None::<u8>)]),
        };
        let units = Field {
            value: IdMap::from_iter([(id, ())]),
        };
        for outcome in [format.round_trip(&options), format.round_trip(&units)] {
            match format {
                Format::Toml => assert!(matches!(outcome, Outcome::NotSaved(_)), "{outcome:?}"),
                _ => assert_eq!(outcome, Outcome::Equal, "{format:?}"),
            }
        }
    }
}

#[test]
fn known_text_is_copied_only_by_a_format_that_cannot_lend_it() {
    let known = Symbol::new("moss");
    let allocations = |format: Format, load: fn(&[u8]) -> Symbol| {
        let bytes = format.save(&known).unwrap();
        allocation_counter::measure(|| assert_eq!(load(&bytes), known)).count_total
    };
    assert_eq!(
        allocations(Format::Json, |it| serde_json::from_slice(it).unwrap()),
        0
    );
    assert_eq!(
        allocations(Format::MessagePack, |it| rmp_serde::from_slice(it).unwrap()),
        0
    );
    assert_eq!(
        allocations(Format::Postcard, |it| postcard::from_bytes(it).unwrap()),
        0
    );
    assert_eq!(
        allocations(Format::Cbor, |it| ciborium::from_reader(it).unwrap()),
        1
    );
}

#[test]
fn an_atom_is_saved_as_a_symbol_is() {
    let atoms = (
        texts().map(Atom::from),
        BTreeMap::from([(Atom::new("key"), 1)]),
    );
    let symbols = (
        texts().map(Symbol::from),
        BTreeMap::from([(Symbol::new("key"), 1)]),
    );
    for format in Format::ALL.into_iter().filter(|&it| it != Format::Toml) {
        assert_eq!(format.save(&atoms), Ok(format.save(&symbols).unwrap()));
        assert_eq!(format.round_trip(&atoms), Outcome::Equal);
    }
}
