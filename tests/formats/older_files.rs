//! The `SaveOnce` files that earlier releases wrote, in every format. Never change one in `samples`.

use std::collections::BTreeMap;
use std::fmt::Debug;

use flyweight::{Interned, SaveOnce, Shared, Symbol};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer};
use serde_json::json;

use crate::format::Format;
use crate::table::{Field, Route, Tagged, Unit};

const SELF_DESCRIBING: [Format; 5] = [
    Format::Json,
    Format::Ron,
    Format::Cbor,
    Format::MessagePack,
    Format::MessagePackNamed,
];

fn unit(name: &str) -> Interned<Unit> {
    Interned::new(Unit { name: name.into() })
}

#[track_caller]
fn assert_loads<T: DeserializeOwned + PartialEq + Debug>(
    name: &str,
    formats: &[Format],
    value: &T,
) {
    for format in formats {
        let extension = format!("{format:?}").to_lowercase();
        let path = format!("formats/samples/{name}.{extension}");
        let bytes = std::fs::read(&path).unwrap();
        for loaded in format.load::<T>(&bytes) {
            assert_eq!(loaded.as_ref(), Ok(value), "{path}");
        }
    }
}

#[test]
fn handles_and_symbols_load_from_every_format_that_could_hold_them() {
    let route = Shared::new(Route { path: "/".into() });
    let symbols = ["moss", "fern", "moss"].map(Symbol::new);
    let keyed = BTreeMap::from([(symbols[0], symbols[1])]);
    let units = ["archer", "knight", "archer"].map(unit);
    let inner = SaveOnce([unit("knight"); 2]);
    let value = SaveOnce((units, route.clone(), inner, symbols, keyed, route));
    let graph = Field { value };
    assert_loads("graph", &SELF_DESCRIBING, &graph);
    assert_loads("graph", &[Format::Toml, Format::Postcard], &graph);
}

#[test]
fn a_value_without_handles_loads_from_bitcode() {
    assert_loads("plain", &[Format::Bitcode], &SaveOnce((7_u8, 'x')));
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(untagged)]
enum Cell {
    Name(Symbol),
    Numbered(u64, String),
    Point(u64, u64),
    Labelled(u64, String, u64),
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(untagged)]
enum Place {
    Taken(Interned<Unit>),
    Point(u64, u64),
}

#[derive(Debug, PartialEq, Deserialize)]
#[serde(untagged)]
enum Access {
    Call(Symbol, u8),
    Field(Symbol, bool),
}

#[derive(Debug, PartialEq, Deserialize)]
enum Kind {
    Named { name: Symbol },
}

#[derive(Debug, PartialEq, Deserialize)]
struct Flattened {
    #[serde(flatten)]
    kind: Kind,
}

#[test]
fn entries_load_from_inside_tagged_untagged_and_flattened_types() {
    let [moss, fern] = ["moss", "fern"].map(Symbol::new);
    // What only begins like an entry uses up no number.
    let cells = [
        Cell::Point(1, 5),
        Cell::Point(2, 5),
        Cell::Numbered(7, "ahead".into()),
        Cell::Name(moss),
        Cell::Labelled(2, "longer".into(), 0),
        Cell::Labelled(1, "moss".into(), 0),
        Cell::Numbered(1, "behind".into()),
        Cell::Name(fern),
        Cell::Name(moss),
        Cell::Name(fern),
    ];
    let taken = || Place::Taken(unit("archer"));
    let places = [Place::Point(1, 5), taken(), taken()];
    // Each variant reads the symbol again.
    let accesses = [moss, fern, moss].map(|name| Access::Field(name, true));
    // This symbol was saved through serde's buffer, so it is text in a binary format too.
    let kind = Kind::Named { name: moss };
    // This wrapper learns the format from the outer one.
    let value = SaveOnce([moss; 2]);
    let symbols_in_tagged = Tagged::Only { value };
    let value = SaveOnce([unit("archer"); 2]);
    let handles_in_tagged = Tagged::Only { value };

    let all = (
        SaveOnce(cells),
        SaveOnce(places),
        SaveOnce(accesses),
        SaveOnce(Flattened { kind }),
        SaveOnce(symbols_in_tagged),
        handles_in_tagged,
    );
    assert_loads("buffered", &SELF_DESCRIBING, &all);
}

#[test]
fn an_entry_whose_error_is_ignored_keeps_its_number() {
    #[derive(Debug, PartialEq)]
    struct Lenient(Option<Interned<Unit>>);

    impl<'de> Deserialize<'de> for Lenient {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let buffered = serde_json::Value::deserialize(deserializer)?;
            Ok(Self(Interned::deserialize(buffered).ok()))
        }
    }

    let json = r#"[[1,{"renamed":"a"}],[2,{"name":"b"}],[1],[2]]"#;
    let SaveOnce::<[Lenient; 4]>(loaded) = serde_json::from_str(json).unwrap();
    let kept = Some(unit("b"));
    assert_eq!(loaded, [None, kept, None, kept].map(Lenient));
}

#[test]
fn an_entry_cannot_take_the_number_of_a_failed_one_from_inside_a_later_one() {
    #[derive(flyweight::Flyweight, Debug, Deserialize)]
    #[flyweight(global)]
    struct Squad(Interned<Unit>);

    let json = r#"[[1,5],[2,[1,{"name":"a"}]]]"#;
    let error = serde_json::from_str::<SaveOnce<(Place, Interned<Squad>)>>(json).unwrap_err();
    assert!(error.to_string().contains("where entry 3"), "{error}");
}

#[test]
fn a_wrapper_inside_serdes_buffer_cannot_read_a_binary_formats_symbols() {
    let stored = json!({ "kind": "Only", "value": [[1, "moss"], [1]] });
    for format in [Format::Cbor, Format::MessagePack] {
        let bytes = format.save(&stored).unwrap();
        for outcome in format.load::<Tagged<SaveOnce<[Symbol; 2]>>>(&bytes) {
            assert!(outcome.unwrap_err().contains("must be outside any tagged"));
        }
    }
}
