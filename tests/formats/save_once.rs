//! Where `SaveOnce` meets serde's buffers, and formats that do not write in one pass.

use std::fmt::Debug;

use flyweight::{Interned, SaveOnce, Symbol};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize};

use crate::format::{Format, Outcome};
use crate::table::{Field, Tagged, Unit};

#[derive(Debug, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
enum Cell {
    Name(Symbol),
    Numbered(u64, String),
    Point(u64, u64),
    Labelled(u64, String, u64),
}

fn name(text: &str) -> Cell {
    Cell::Name(Symbol::new(text))
}

fn unit(name: &str) -> Interned<Unit> {
    Interned::new(Unit { name: name.into() })
}

#[track_caller]
fn assert_comes_back(value: impl Serialize + DeserializeOwned + Debug) {
    for format in Format::BUFFERED_BINARY.into_iter().chain([Format::Json]) {
        assert_eq!(format.round_trip(&value), Outcome::Equal, "{format:?}");
    }
}

#[track_caller]
fn assert_not_loaded(outcome: Outcome, cause: &str) {
    let has_cause = matches!(&outcome, Outcome::NotLoaded(message) if message.contains(cause));
    assert!(has_cause, "{outcome:?}");
}

#[test]
fn a_symbol_in_an_untagged_enum_is_not_taken_for_a_later_variant() {
    assert_comes_back(SaveOnce(name("moss")));
    assert_comes_back(SaveOnce(["moss", "fern", "moss"].map(name)));
}

#[test]
fn a_variant_with_an_entrys_very_bytes_loses_to_the_symbol_except_in_json() {
    let numbered = SaveOnce(Cell::Numbered(1, "moss".into()));
    for format in Format::BUFFERED_BINARY {
        let [loaded, _] = format.load(&format.save(&numbered).unwrap());
        assert_eq!(loaded, Ok(SaveOnce(name("moss"))));
    }
    assert_eq!(Format::Json.round_trip(&numbered), Outcome::Equal);
}

#[test]
fn what_only_begins_like_an_entry_uses_up_no_number() {
    assert_comes_back(SaveOnce([
        Cell::Point(1, 5),
        Cell::Point(2, 5),
        Cell::Numbered(7, "ahead".into()),
        name("moss"),
        Cell::Labelled(2, "longer".into(), 0),
        Cell::Labelled(1, "moss".into(), 0),
        Cell::Numbered(1, "behind".into()),
        name("fern"),
        name("moss"),
        name("fern"),
    ]));

    #[derive(Debug, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Place {
        Taken(Interned<Unit>),
        Point(u64, u64),
    }

    let taken = || Place::Taken(unit("archer"));
    assert_comes_back(SaveOnce([Place::Point(1, 5), taken(), taken()]));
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

    #[derive(Debug, Deserialize)]
    #[serde(untagged)]
    #[allow(dead_code, reason = "only loading it is tried")]
    enum First {
        Unit(Interned<Unit>),
        Point(u64, u64),
    }

    let json = r#"[[1,5],[2,[1,{"name":"a"}]]]"#;
    let error = serde_json::from_str::<SaveOnce<(First, Interned<Squad>)>>(json).unwrap_err();
    assert!(error.to_string().contains("where entry 3"), "{error}");
}

#[test]
fn variants_of_an_untagged_enum_may_each_read_the_same_symbol() {
    #[derive(Debug, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Access {
        Call(Symbol, u8),
        Field(Symbol, bool),
    }

    let field = |text| Access::Field(Symbol::new(text), true);
    assert_comes_back(SaveOnce(["moss", "fern", "moss"].map(field)));
}

#[test]
fn a_symbol_that_was_saved_through_serdes_buffer_is_text_and_loads() {
    #[derive(Debug, Serialize, Deserialize)]
    enum Kind {
        Named { name: Symbol },
    }

    #[derive(Debug, Serialize, Deserialize)]
    struct Outer {
        #[serde(flatten)]
        kind: Kind,
    }

    let name = Symbol::new("moss");
    let kind = Kind::Named { name };
    let outer = SaveOnce(Outer { kind });
    let stored = b"\xbf\x65Named\xa1\x64name\x64moss\xff";
    assert_eq!(Format::Cbor.save(&outer).unwrap(), stored);
    assert_comes_back(outer);
}

#[test]
fn a_flattened_symbol_before_another_is_out_of_order_in_a_binary_format() {
    #[derive(Debug, Serialize, Deserialize)]
    struct Outer {
        #[serde(flatten)]
        first: Field<Symbol>,
        last: Symbol,
    }

    let [value, last] = ["moss", "fern"].map(Symbol::new);
    let first = Field { value };
    let outer = SaveOnce(Outer { first, last });
    for format in Format::BUFFERED_BINARY {
        assert_not_loaded(format.round_trip(&outer), "must be read in the order");
    }
    assert_eq!(Format::Json.round_trip(&outer), Outcome::Equal);
}

#[test]
fn a_wrapper_inside_serdes_buffer_learns_the_format_only_from_an_outer_one() {
    let value = SaveOnce([Symbol::new("moss"); 2]);
    let tagged = Tagged::Only { value };
    for format in Format::BUFFERED_BINARY {
        assert_not_loaded(format.round_trip(&tagged), "must be outside any tagged");
    }
    assert_eq!(Format::Json.round_trip(&tagged), Outcome::Equal);
    assert_comes_back(SaveOnce(tagged));

    let value = SaveOnce([unit("archer"); 2]);
    assert_comes_back(Tagged::Only { value });
}

#[test]
fn toml_takes_entries_only_where_it_does_not_look_ahead_and_then_sorts_the_fields() {
    #[derive(Debug, Serialize, Deserialize)]
    struct Unsorted {
        z: Interned<Unit>,
        a: Interned<Unit>,
    }

    let value = SaveOnce(["archer", "knight", "archer"].map(unit));
    assert_eq!(Format::Toml.round_trip(&Field { value }), Outcome::Equal);

    let [z, a] = ["archer", "knight"].map(unit);
    let value = SaveOnce((0, Unsorted { z, a }));
    let outcome = Format::Toml.round_trip(&Field { value });
    // Any crate of a build may turn on toml's `preserve_order`, as terrain-map's tests do.
    let table: toml::Table = "z = 1\na = 2".parse().unwrap();
    match table.keys().is_sorted() {
        true => assert_not_loaded(outcome, "must be read in the order"),
        false => assert_eq!(outcome, Outcome::Equal),
    }
}
