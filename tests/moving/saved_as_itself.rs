//! `SaveOnce::to_bytes` refuses a value that would load as another, and no other for that reason.

use std::collections::{BTreeMap, BinaryHeap, HashMap, HashSet};
use std::sync::atomic::{AtomicU32, AtomicUsize, Ordering::Relaxed};

use flyweight::{Flyweight, Interned, SaveOnce, Shared, Symbol};
use serde::de::DeserializeOwned;
use serde::ser::SerializeStruct;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

#[track_caller]
fn assert_refused<T: Serialize + DeserializeOwned>(value: &T) {
    let message = SaveOnce::to_bytes(value).unwrap_err().to_string();
    assert!(message.contains("would load as another value"), "{message}");
}

#[track_caller]
fn reloaded<T: Serialize + DeserializeOwned>(value: &T) -> T {
    SaveOnce::from_bytes(&SaveOnce::to_bytes(value).unwrap()).unwrap()
}

/// What plain postcard makes of a value.
fn misread<T: Serialize + DeserializeOwned>(value: &T) -> T {
    postcard::from_bytes(&postcard::to_stdvec(value).unwrap()).unwrap()
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
enum Colour {
    Black,
    #[serde(skip)]
    #[expect(dead_code, reason = "it only shifts the others")]
    Unset,
    Red,
    Green,
}

#[derive(Flyweight, Debug, Serialize, Deserialize)]
#[flyweight(global)]
struct Word(String);

fn word(number: u32) -> Interned<Word> {
    Interned::new(Word(number.to_string()))
}

#[test]
fn a_variant_after_a_skipped_one_is_refused_wherever_it_is() {
    #[derive(Flyweight, Serialize, Deserialize)]
    #[flyweight(global)]
    struct Lasting(Colour);

    #[derive(Flyweight, Serialize, Deserialize)]
    #[flyweight(global, counted)]
    struct Counted(Colour);

    assert_eq!(misread(&Colour::Red), Colour::Green);
    assert_refused(&Colour::Red);
    assert_refused(&vec![Some(Colour::Black), None, Some(Colour::Red)]);
    assert_refused(&HashMap::from([(Colour::Red, 1)]));
    assert_refused(&HashMap::from([(1, Ok::<_, ()>(Colour::Red))]));
    assert_refused(&[Interned::new(Lasting(Colour::Red)); 2]);
    assert_refused(&Shared::new(Counted(Colour::Red)));
    // Equal members must not cancel out.
    assert_refused(&vec![Colour::Red; 2]);

    assert_eq!(reloaded(&Colour::Black), Colour::Black);
    let message = SaveOnce::to_bytes(&Colour::Green).unwrap_err().to_string();
    assert!(message.contains("`skip` on a variant"), "{message}");
}

#[test]
fn a_field_that_is_only_written_or_only_read_is_refused() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Sometimes(
        #[serde(skip_serializing_if = "is_zero", default)] u8,
        #[serde(default)] Vec<u8>,
    );

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Never(
        #[serde(skip_serializing, default)] u8,
        #[serde(default)] Vec<u8>,
    );

    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    struct Unread {
        #[serde(skip_deserializing)]
        first: u8,
        rest: Vec<u8>,
    }

    fn is_zero(number: &u8) -> bool {
        *number == 0
    }

    assert_eq!(misread(&Sometimes(0, vec![1, 9])), Sometimes(2, vec![9]));
    assert_refused(&Sometimes(0, vec![1, 9]));
    assert_eq!(reloaded(&Sometimes(4, vec![9])), Sometimes(4, vec![9]));

    assert_eq!(misread(&Never(0, vec![1, 9])), Never(2, vec![9]));
    assert_refused(&Never(0, vec![1, 9]));

    let rest = vec![1, 9];
    let unread = Unread { first: 3, rest };
    assert_eq!(misread(&unread).rest, [2, 1, 9]);
    assert_refused(&unread);
}

#[test]
fn a_field_outside_the_key_is_checked_although_the_factory_gives_back_the_original() {
    #[derive(Flyweight, Serialize, Deserialize)]
    #[flyweight(global)]
    struct Lasting(u8, #[flyweight(skip)] Option<Colour>);

    #[derive(Flyweight, Serialize, Deserialize)]
    #[flyweight(global, counted)]
    struct Counted(u8, #[flyweight(skip)] Option<Colour>);

    let lasting = Interned::new(Lasting(1, Some(Colour::Red)));
    let counted = Shared::new(Counted(1, Some(Colour::Red)));
    assert!(misread(&lasting) == lasting && misread(&counted) == counted);
    assert_refused(&lasting);
    assert_refused(&counted);

    let lasting = Interned::new(Lasting(2, Some(Colour::Black)));
    let counted = Shared::new(Counted(2, Some(Colour::Black)));
    assert!(reloaded(&lasting) == lasting && reloaded(&counted) == counted);
}

/// Saves as its value, and is changed on loading.
#[derive(Serialize)]
struct Changed<T>(T);

trait Change {
    fn change(&mut self);
}

impl<'de, T: Deserialize<'de> + Change> Deserialize<'de> for Changed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let mut value = T::deserialize(deserializer)?;
        value.change();
        Ok(Self(value))
    }
}

impl<T> Change for [T; 2] {
    fn change(&mut self) {
        self.reverse();
    }
}

impl Change for BTreeMap<u8, u8> {
    fn change(&mut self) {
        let values = self.values().rev().copied();
        *self = self.keys().copied().zip(values).collect();
    }
}

impl Change for Vec<u8> {
    fn change(&mut self) {
        self.dedup();
    }
}

#[test]
fn swapped_elements_of_an_array_are_refused() {
    assert_refused(&Changed([1, 2]));
    assert_refused(&Changed([0.0, -0.0]));
    assert_refused(&Changed([None, Some(())]));
    assert_refused(&Changed([vec![1], vec![2]]));
    assert_refused(&Changed([vec![], vec![()]]));
    assert_refused(&Changed(["ab", "a"].map(String::from)));
    assert_refused(&Changed([word(1), word(2)]));
    assert_refused(&Changed(["a", "b"].map(Symbol::new)));
    // Here both are references.
    assert_refused(&(word(1), word(2), Changed([word(1), word(2)])));
    assert_eq!(reloaded(&Changed([word(1); 2])).0, [word(1); 2]);
}

#[test]
fn a_value_that_loads_under_another_fields_name_is_refused() {
    #[derive(Deserialize)]
    struct Length {
        #[serde(skip)]
        is_in_feet: bool,
        amount: u8,
    }

    impl Serialize for Length {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let unit = if self.is_in_feet { "feet" } else { "metres" };
            let mut fields = serializer.serialize_struct("Length", 1)?;
            fields.serialize_field(unit, &self.amount)?;
            fields.end()
        }
    }

    let three = |is_in_feet| Length {
        is_in_feet,
        amount: 3,
    };
    assert_refused(&three(true));
    assert_eq!(reloaded(&three(false)).amount, 3);
}

#[test]
fn swapped_fields_and_values_under_other_keys_are_refused() {
    #[derive(Serialize, Deserialize)]
    struct Point {
        x: u8,
        y: u8,
    }

    impl Change for Point {
        fn change(&mut self) {
            std::mem::swap(&mut self.x, &mut self.y);
        }
    }

    assert_refused(&Changed(Point { x: 1, y: 2 }));
    assert_refused(&Changed(BTreeMap::from([(1, 10), (2, 20)])));
    assert_refused(&Changed(vec![7, 7, 7]));
}

#[test]
fn collections_that_load_in_another_order_are_saved() {
    let words: HashSet<_> = (0..100).map(word).collect();
    let symbols: HashSet<_> = words.iter().map(|word| Symbol::new(&word.0)).collect();
    let nested: HashMap<u32, HashSet<_>> = (0..30)
        .map(|key| (key, (0..key).map(word).collect()))
        .collect();
    let value = (nested, words, symbols);
    let loaded = reloaded(&value);
    assert_eq!(loaded, value);
    assert!(!loaded.0.keys().eq(value.0.keys()) && !loaded.1.iter().eq(&value.1));

    let heap: BinaryHeap<u8> = (0..50).collect();
    assert!(reloaded(&heap).into_sorted_vec().into_iter().eq(0..50));
}

#[test]
fn a_nan_and_a_skipped_field_are_saved() {
    #[derive(Flyweight, Serialize, Deserialize)]
    #[flyweight(global)]
    struct Noted(u8, #[serde(skip)] u8, u8);

    #[derive(Serialize, Deserialize)]
    struct Reading {
        #[serde(skip)]
        cache: u8,
        floats: (f32, f64),
        noted: [Interned<Noted>; 2],
    }

    let loaded = reloaded(&Reading {
        cache: 7,
        floats: (f32::NAN, -f64::NAN),
        noted: [1, 2].map(|note| Interned::new(Noted(3, note, 4))),
    });
    assert_eq!(loaded.cache, 0);
    assert!(loaded.floats.0.is_nan());
    assert_eq!(loaded.floats.1.to_bits(), (-f64::NAN).to_bits());
    assert!(loaded.noted == [Interned::new(Noted(3, 0, 4)); 2]);
}

#[test]
fn equal_values_of_two_factories_are_saved_and_load_as_one() {
    #[derive(Flyweight, Debug, Serialize, Deserialize)]
    #[flyweight(global, counted)]
    struct Route(String);

    let routes = [(); 2].map(|()| RouteFactory::new().get("/"));
    assert_ne!(routes[0], routes[1]);
    let [first, second] = reloaded(&routes);
    assert_eq!(first, second);
    // A set of them would lose one.
    assert_refused(&HashSet::from(routes));
}

#[test]
fn an_entry_may_load_as_another_type() {
    #[derive(Debug, PartialEq, Serialize, Deserialize)]
    #[serde(from = "Interned<Word>")]
    struct Name(Symbol);

    impl From<Interned<Word>> for Name {
        fn from(word: Interned<Word>) -> Self {
            Self(Symbol::new(&word.0))
        }
    }

    let name = Name(Symbol::new("moss"));
    assert_eq!(reloaded(&name), name);
}

#[test]
fn a_value_that_changes_meanwhile_is_compared_with_what_was_written() {
    /// As if another thread counted on as soon as it was read.
    #[derive(Deserialize)]
    struct Busy(AtomicU32);

    impl Serialize for Busy {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.0.fetch_add(1, Relaxed).serialize(serializer)
        }
    }

    assert_eq!(SaveOnce::to_bytes(&Busy(5.into())), Ok(vec![5]));
}

#[test]
fn a_handle_that_is_printed_while_it_is_checked_is_no_entry() {
    #[derive(Serialize)]
    struct Logged(Interned<Word>);

    impl<'de> Deserialize<'de> for Logged {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let word = Interned::deserialize(deserializer)?;
            assert_eq!(serde_json::to_string(&word).unwrap(), r#""1""#);
            Ok(Self(word))
        }
    }

    assert_eq!(reloaded(&Logged(word(1))).0, word(1));
}

#[test]
fn each_node_is_serialized_at_most_three_times() {
    const NODES: usize = 2000;
    static CALLS: AtomicUsize = AtomicUsize::new(0);

    #[derive(Flyweight, Serialize, Deserialize)]
    #[flyweight(global, counted)]
    struct Node(#[serde(serialize_with = "count")] (), Vec<Shared<Self>>);

    fn count<S: Serializer>(_: &(), serializer: S) -> Result<S::Ok, S::Error> {
        CALLS.fetch_add(1, Relaxed);
        serializer.serialize_unit()
    }

    // These load as other objects, which is the most work.
    let nodes = NodeFactory::new();
    let node = |children| nodes.intern_owned(Node((), children));
    let root = (1..NODES).fold(node(Vec::new()), |half, _| node(vec![half; 2]));
    SaveOnce::to_bytes(&root).unwrap();
    assert!((2 * NODES..=3 * NODES).contains(&CALLS.load(Relaxed)));
}

#[test]
fn every_shape_of_serde_is_written_as_postcard_writes_it() {
    #[derive(Serialize, Deserialize)]
    struct Unit;

    #[derive(Serialize, Deserialize)]
    struct Newtype(char);

    #[derive(Serialize, Deserialize)]
    struct Signed(i8, i16, i32, i64, i128);

    #[derive(Serialize, Deserialize)]
    enum Shape {
        Unit,
        Newtype((Unit, Newtype, (), Signed)),
        Tuple(u8, u16, u32, u64, u128),
        Struct { flag: bool, floats: (f32, f64) },
    }

    #[derive(Serialize, Deserialize)]
    struct All {
        shapes: Vec<Shape>,
        map: BTreeMap<String, Option<std::ffi::CString>>,
        address: std::net::IpAddr,
    }

    let signed = Signed(-1, -300, i32::MIN, i64::MAX, i128::MIN);
    let all = All {
        shapes: vec![
            Shape::Unit,
            Shape::Newtype((Unit, Newtype('é'), (), signed)),
            Shape::Tuple(200, 300, u32::MAX, u64::MAX, u128::MAX),
            Shape::Struct {
                flag: true,
                floats: (0.5, -2.25),
            },
        ],
        map: [("a".into(), None), ("b".into(), Some(c"bytes".into()))].into(),
        address: [1, 2, 3, 4].into(),
    };
    assert_eq!(
        SaveOnce::to_bytes(&all),
        Ok(postcard::to_stdvec(&all).unwrap())
    );
}
