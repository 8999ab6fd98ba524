//! The manual's table of formats: each row's types, in each shape, through each format.

use std::collections::BTreeMap;
use std::fmt::Debug;

use flyweight::{
    Flyweight, Id, IdMap, Interned, Interner, Pool, SaveOnce, Shared, SlicePool, StrPool, Symbol,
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
struct Route {
    path: String,
}

/// Every value is put in one, since a TOML document is a table.
#[derive(Debug, Serialize, Deserialize)]
pub struct Field<T> {
    pub value: T,
}

#[derive(Debug, Serialize, Deserialize)]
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

/// What goes around a shape, at the top of the document.
trait Wrapper {
    fn round_trip(format: Format, value: impl Saved) -> Outcome;
}

trait Saved: Serialize + DeserializeOwned + Debug {}

impl<T: Serialize + DeserializeOwned + Debug> Saved for T {}

struct Bare;

impl Wrapper for Bare {
    fn round_trip(format: Format, value: impl Saved) -> Outcome {
        format.round_trip(&value)
    }
}

struct Once;

impl Wrapper for Once {
    fn round_trip(format: Format, value: impl Saved) -> Outcome {
        format.round_trip(&SaveOnce(value))
    }
}

/// The outcome for the value as a plain field, and then inside each type that serde buffers.
fn in_every_shape<W: Wrapper>(format: Format, value: impl Saved + Clone) -> [Outcome; 5] {
    let field = || Field {
        value: value.clone(),
    };
    let value = value.clone();
    [
        W::round_trip(format, field()),
        W::round_trip(format, Tagged::Only { value }),
        W::round_trip(format, Adjacent::Only(field())),
        W::round_trip(format, Untagged::Only(field())),
        W::round_trip(format, Flattened { inner: field() }),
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

/// The manual's word for what a format makes of the value as a plain field. Inside a type that
/// serde buffers, the value must fare the same wherever a plain number can be in such a type.
fn verdict<W: Wrapper>(format: Format, value: impl Saved + Clone) -> &'static str {
    let outcomes = in_every_shape::<W>(format, value);
    let plain = in_every_shape::<Bare>(format, 7);
    for (shape, (outcome, plain)) in outcomes.iter().zip(plain).enumerate() {
        if plain == Outcome::Equal {
            assert_eq!(*outcome, outcomes[0], "{format:?}, shape {shape}");
        } else {
            assert!(
                matches!(format, Format::Postcard | Format::Bitcode),
                "{format:?} {shape} {plain:?}"
            );
            assert_ne!(*outcome, Outcome::Equal);
        }
    }
    match &outcomes[0] {
        Outcome::Equal => "yes",
        Outcome::NotSaved(cause) if cause.contains("serializes a value twice") => "refused",
        Outcome::Panic => "panics",
        other => panic!("{format:?}: {other:?}"),
    }
}

#[track_caller]
fn assert_row(title: &str, verdict: impl Fn(Format) -> &'static str) {
    let manual = include_str!("../../flyweight/docs/saving.md");
    let row = |title: &str| {
        let mut lines = manual.lines();
        let cells = lines.find_map(|line| line.strip_prefix(&format!("| {title} | ")));
        cells.expect(title).trim_end_matches(" |").split(" | ")
    };
    for format in Format::ALL {
        let name = format!("{format:?}").replace("Named", "").to_lowercase();
        let mut columns = row("Saved").zip(row(title));
        let column = columns.find(|(heading, _)| heading.to_lowercase().contains(&name));
        assert_eq!(verdict(format), column.expect(&name).1, "{format:?}");
    }
}

#[test]
fn tables_and_ids_come_back() {
    assert_row("factories, pools, ids, scoped symbols, `IdMap`", |format| {
        verdict::<Bare>(format, tables_and_ids())
    });
}

#[test]
fn handles_and_symbols_come_back() {
    assert_row("`Interned`, `Shared`, process-wide symbols", |format| {
        verdict::<Bare>(format, (handles(), symbols()))
    });
}

#[test]
fn symbols_inside_save_once() {
    assert_row("a `SaveOnce` with process-wide symbols", |format| {
        verdict::<Once>(format, symbols())
    });
}

#[test]
fn handles_inside_save_once() {
    assert_row("a `SaveOnce` with `Interned` or `Shared`", |format| {
        verdict::<Once>(format, handles())
    });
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
