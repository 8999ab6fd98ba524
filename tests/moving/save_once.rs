//! Saving each shared value once.

use std::collections::HashMap;
use std::fmt::Debug;
use std::panic::{catch_unwind, resume_unwind};
use std::sync::{OnceLock, mpsc};
use std::thread;

use flyweight::{Flyweight, Interned, SaveOnce, Shared};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::stored::{assert_round_trip, assert_stored_once, error_of};
use crate::support::bytes_kept;

#[derive(Flyweight, Debug, Serialize, Deserialize)]
#[flyweight(global)]
enum Tree {
    Leaf(u8),
    Pair(Interned<Self>, Interned<Self>),
}

#[derive(Flyweight, Debug, Serialize, Deserialize)]
#[flyweight(global, counted)]
struct Route(String);

fn leaf(number: u8) -> Interned<Tree> {
    Interned::new(Tree::Leaf(number))
}

fn doubled(times: usize) -> Interned<Tree> {
    (0..times).fold(leaf(7), |half, _| Interned::new(Tree::Pair(half, half)))
}

fn json(value: impl Serialize) -> String {
    serde_json::to_string(&value).unwrap()
}

#[track_caller]
fn saved<T: Serialize + DeserializeOwned>(value: &T) -> Vec<u8> {
    SaveOnce::to_bytes(value).unwrap()
}

#[track_caller]
fn assert_comes_back<T: Serialize + DeserializeOwned + PartialEq>(value: &T) {
    assert!(SaveOnce::<T>::from_bytes(&saved(value)).unwrap() == *value);
}

#[track_caller]
fn refusal<T: Serialize + DeserializeOwned>(value: &T) -> String {
    SaveOnce::to_bytes(value).unwrap_err().to_string()
}

#[track_caller]
fn load_error<T: DeserializeOwned + Debug>(bytes: &[u8]) -> String {
    SaveOnce::<T>::from_bytes(bytes).unwrap_err().to_string()
}

#[test]
fn an_entry_is_its_number_and_value_and_a_reference_is_its_number() {
    let home = RouteFactory::global().get("/");
    let handles = (doubled(1), home.clone(), doubled(1), home);
    assert_stored_once(&handles, "save-once");
}

#[test]
fn a_graph_costs_its_distinct_nodes_only() {
    let root = doubled(19);
    assert_eq!(saved(&root).len(), 4 + 19 * 5);
    assert_comes_back(&root);
}

#[test]
fn random_graphs_load_as_the_identical_objects() {
    let mut rng = fastrand::Rng::with_seed(12);
    for _ in 0..100 {
        let mut nodes = vec![leaf(rng.u8(..)), leaf(rng.u8(..))];
        for _ in 0..rng.usize(..40) {
            let [left, right] = [(); 2].map(|()| nodes[rng.usize(..nodes.len())]);
            nodes.push(Interned::new(Tree::Pair(left, right)));
        }
        rng.shuffle(&mut nodes);
        assert_comes_back(&nodes);
    }
}

#[test]
fn handles_of_different_types_or_factories_are_different_entries() {
    #[derive(Flyweight, Debug, Serialize, Deserialize)]
    #[flyweight(global)]
    struct Left(u8);

    #[derive(Flyweight, Debug, Serialize, Deserialize)]
    #[flyweight(global)]
    struct Right(u8);

    let firsts = (Interned::new(Left(5)), Interned::new(Right(6)));
    assert_eq!(saved(&firsts), [2, 1, 5, 2, 2, 6]);
    let firsts = ["a", "b"].map(|path| RouteFactory::new().get(path));
    assert_eq!(saved(&firsts), b"\x02\x01\x01a\x02\x02\x01b");
}

#[test]
fn a_value_that_is_freed_during_the_save_is_not_taken_for_the_next() {
    #[derive(Deserialize)]
    struct Fleeting(Vec<Shared<Route>>);

    impl Serialize for Fleeting {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let routes = RouteFactory::new();
            serializer.collect_seq(["a", "b", "c"].into_iter().map(|path| routes.get(path)))
        }
    }

    let loaded: Fleeting = SaveOnce::from_bytes(&saved(&Fleeting(Vec::new()))).unwrap();
    assert!(loaded.0.iter().map(|route| &route.0).eq(["a", "b", "c"]));
}

#[test]
fn no_table_outlasts_its_call() {
    let bytes = b"\x02\x01\x09only here\x01\x01";
    let load = || SaveOnce::<[Shared<Route>; 2]>::from_bytes(bytes).unwrap();
    let routes = load();
    assert_eq!(Shared::strong_count(&routes[0]), 2);
    assert_eq!(bytes_kept(|| saved(&routes) == bytes), (true, 0));
    assert_eq!(bytes_kept(|| load() == routes), (true, 0));
}

#[test]
fn a_call_inside_another_has_a_table_of_its_own() {
    #[derive(PartialEq)]
    struct Sealed(Interned<Tree>);

    impl Serialize for Sealed {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            saved(&self.0).serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Sealed {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            let bytes = Vec::deserialize(deserializer)?;
            Ok(Self(SaveOnce::from_bytes(&bytes).unwrap()))
        }
    }

    let nested = (leaf(7), Sealed(leaf(7)), leaf(7));
    assert_eq!(saved(&nested), [2, 1, 0, 7, 4, 2, 1, 0, 7, 1, 1]);
    assert_comes_back(&nested);

    let inner_names_outer = r#"[[1,{"Leaf":1}],[1]]"#;
    type Nested = SaveOnce<(Interned<Tree>, SaveOnce<Interned<Tree>>)>;
    assert!(error_of::<Nested>(inner_names_outer).contains("entry 1 is unknown"));
}

/// Saves and loads as `()`, while another thread saves and loads in both ways.
#[derive(Debug, PartialEq)]
struct Meeting;

fn meet_another_thread() {
    let other = thread::spawn(|| {
        assert_eq!(json(leaf(1)), r#"{"Leaf":1}"#);
        assert_round_trip(&leaf(1));
        assert_comes_back(&(leaf(2), leaf(1), leaf(2)));
    });
    other.join().unwrap();
}

impl Serialize for Meeting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        meet_another_thread();
        serializer.serialize_unit()
    }
}

impl<'de> Deserialize<'de> for Meeting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        meet_another_thread();
        <()>::deserialize(deserializer).map(|()| Self)
    }
}

#[test]
fn threads_that_save_and_load_at_once_do_not_see_each_others_tables() {
    assert_comes_back(&(leaf(1), Meeting, doubled(2), Meeting, leaf(1)));
}

/// Fails to be saved or loaded, by a panic or by an error.
#[derive(Debug)]
struct Faulty<const PANICS: bool>;

impl<const PANICS: bool> Faulty<PANICS> {
    fn fault() -> &'static str {
        if PANICS {
            resume_unwind(Box::new(()));
        }
        "faulty"
    }
}

impl<const PANICS: bool> Serialize for Faulty<PANICS> {
    fn serialize<S: Serializer>(&self, _: S) -> Result<S::Ok, S::Error> {
        Err(ser::Error::custom(Self::fault()))
    }
}

impl<'de, const PANICS: bool> Deserialize<'de> for Faulty<PANICS> {
    fn deserialize<D: Deserializer<'de>>(_: D) -> Result<Self, D::Error> {
        Err(de::Error::custom(Self::fault()))
    }
}

#[test]
fn after_an_error_or_a_panic_plain_saving_is_as_before() {
    fn fail<const PANICS: bool>() {
        let text = r#"[[1,{"Leaf":1}],null]"#;
        let save = || assert!(refusal(&(leaf(1), Faulty::<PANICS>)).contains("faulty"));
        let load = || error_of::<SaveOnce<(Interned<Tree>, Faulty<PANICS>)>>(text);
        assert_eq!(catch_unwind(save).is_err(), PANICS);
        assert_eq!(catch_unwind(load).is_err(), PANICS);

        assert_eq!(json(leaf(1)), r#"{"Leaf":1}"#);
        assert_round_trip(&[leaf(1); 2]);
        assert_eq!(saved(&[leaf(1); 2]), [2, 1, 0, 1, 1, 1]);
    }

    fail::<false>();
    fail::<true>();
}

#[test]
fn a_bad_entry_or_reference_is_refused_with_its_cause() {
    for (text, cause) in [
        ("[[1]]", "entry 1 is unknown"),
        ("[[0]]", "entry 0 is unknown"),
        ("[[18446744073709551615]]", "is unknown"),
        (r#"[[1,{"Leaf":1}],[2]]"#, "entry 2 is unknown"),
        (r#"[[1,{"Pair":[[1],[1]]}]]"#, "entry 1 is unknown"),
        (r#"[[2,{"Leaf":1}]]"#, "entry 2 was read where entry 1"),
        (r#"[[1,{"Leaf":1}],[1,{"Leaf":2}]]"#, "where entry 2 was"),
        (r#"[[1,{"Leaf":1},0]]"#, "more than one value"),
        ("[[]]", "invalid length 0"),
        (r#"[{"Leaf":1}]"#, "expected a SaveOnce entry"),
    ] {
        let message = error_of::<SaveOnce<Vec<Interned<Tree>>>>(text);
        assert!(message.contains(cause), "{text}: {message}");
    }
    type Mixed = SaveOnce<(Shared<Route>, Interned<Tree>)>;
    let message = error_of::<Mixed>(r#"[[1,"/"],[1]]"#);
    assert!(
        message.contains("Tree>`, but has another type"),
        "{message}"
    );
}

#[test]
fn bad_bytes_are_refused_with_their_cause() {
    for (bytes, cause) in [
        (&[1, 1][..], "entry 1 is unknown"),
        (&[2, 2, 0, 7], "entry 2 was read where entry 1"),
        (&[2, 1, 0, 7, 0], "left over: the value takes 4 of 5"),
        (&[2, 1, 0], "end of buffer"),
    ] {
        let message = load_error::<Interned<Tree>>(bytes);
        assert!(message.contains(cause), "{bytes:?}: {message}");
    }
    let message = load_error::<(Shared<Route>, Interned<Tree>)>(b"\x02\x01\x01/\x01\x01");
    assert!(message.contains("but has another type"), "{message}");
}

#[test]
fn a_full_factory_is_named_as_the_cause() {
    #[derive(Flyweight, Debug, Deserialize)]
    #[flyweight(global)]
    struct Scarce(u8);

    flyweight::symbols!(
        struct Rare;
    );

    ScarceFactory::global().set_limit(0);
    assert!(load_error::<Interned<Scarce>>(&[2, 1, 7]).contains("is full"));
    Rare::pool().set_limit(0);
    assert!(load_error::<Rare>(b"\x02\x01\x01a").contains("is full"));
}

#[test]
fn a_type_that_postcard_cannot_read_is_refused_when_it_is_saved() {
    #[derive(Serialize, Deserialize)]
    #[serde(untagged)]
    enum Untagged {
        Name(Interned<Tree>),
        Numbered(u64, String),
    }

    #[derive(Serialize, Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        Only { tree: Interned<Tree> },
    }

    #[derive(Serialize, Deserialize)]
    struct Flattened {
        #[serde(flatten)]
        first: HashMap<String, Interned<Tree>>,
        last: Interned<Tree>,
    }

    let first = HashMap::from([("first".into(), leaf(1))]);
    let last = leaf(2);
    for message in [
        refusal(&Untagged::Numbered(1, "moss".into())),
        refusal(&Tagged::Only { tree: last }),
        refusal(&Flattened { first, last }),
        refusal(&serde_json::json!([1])),
    ] {
        let causes = "`untagged`, `tag`, `flatten` and `skip_serializing_if`";
        assert!(message.contains(causes), "{message}");
    }
}

#[test]
fn an_omitted_field_is_refused_even_where_the_bytes_would_load() {
    #[derive(Flyweight, Debug, PartialEq, Serialize, Deserialize)]
    #[flyweight(global)]
    struct Order {
        #[serde(skip_serializing_if = "Vec::is_empty")]
        coupon: Vec<u8>,
        items: Vec<u8>,
    }

    let orders = OrderFactory::global();
    let pair = (orders.get(&[], &[7]), 0_u8, vec![1_u8, 5]);
    let bytes = postcard::to_stdvec(&pair).unwrap();
    let another = (orders.get(&[7], &[]), 2_u8, vec![5_u8]);
    assert_eq!(postcard::take_from_bytes(&bytes), Ok((another, &[][..])));

    let nested = vec![Some(HashMap::from([(1, pair.0)]))];
    for message in [refusal(&pair), refusal(&nested)] {
        assert!(message.contains("field `coupon` is left out"), "{message}");
    }
    assert_comes_back(&orders.get(&[1], &[7]));
}

#[test]
fn an_older_file_whose_entries_are_reordered_or_skipped_is_an_error() {
    #[derive(Debug, Deserialize)]
    #[allow(dead_code, reason = "only loading it is tried")]
    struct Partial {
        a: Interned<Tree>,
    }

    type Sorted = SaveOnce<HashMap<String, Interned<Tree>>>;
    for message in [
        error_of::<Sorted>(r#"{"a":[2,{"Leaf":2}],"z":[1,{"Leaf":1}]}"#),
        error_of::<SaveOnce<Partial>>(r#"{"z":[1,{"Leaf":1}],"a":[2,{"Leaf":2}]}"#),
    ] {
        assert!(message.contains("must be read in the order"), "{message}");
    }
}

#[test]
fn a_handle_can_be_a_maps_key() {
    assert_comes_back(&HashMap::from([(leaf(1), leaf(2)), (leaf(2), leaf(1))]));
}

#[test]
fn a_value_that_holds_itself_is_refused_when_it_is_saved() {
    #[derive(Flyweight, Deserialize)]
    #[flyweight(global)]
    #[serde(from = "Option<Interned<Self>>")]
    struct Knot(u8, #[flyweight(skip)] OnceLock<Interned<Self>>);

    impl From<Option<Interned<Self>>> for Knot {
        fn from(inner: Option<Interned<Self>>) -> Self {
            Self(1, inner.map(OnceLock::from).unwrap_or_default())
        }
    }

    impl Serialize for Knot {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.1.get().serialize(serializer)
        }
    }

    let knot = KnotFactory::global().get(1);
    knot.1.get_or_init(|| knot);
    assert!(refusal(&knot).contains("holds a handle to itself"));
}

#[test]
fn saving_works_while_a_threads_locals_are_destroyed() {
    struct Farewell(mpsc::Sender<(String, Vec<u8>)>);

    impl Drop for Farewell {
        fn drop(&mut self) {
            self.0.send((json(leaf(1)), saved(&leaf(1)))).unwrap();
        }
    }

    thread_local!(static FAREWELL: OnceLock<Farewell> = const { OnceLock::new() });
    let (sender, receiver) = mpsc::channel();
    thread::spawn(|| {
        FAREWELL.with(|farewell| _ = farewell.set(Farewell(sender)));
        saved(&leaf(1));
    });
    let (plain, once) = receiver.recv().unwrap();
    assert_eq!(plain, r#"{"Leaf":1}"#);
    assert_eq!(once, [2, 1, 0, 1]);
}
