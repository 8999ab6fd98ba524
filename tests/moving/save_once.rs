//! Saving each shared value once.

use std::collections::{BTreeMap, HashMap};
use std::panic::{catch_unwind, resume_unwind};
use std::sync::{Barrier, OnceLock, mpsc};
use std::thread;

use flyweight::{Flyweight, Interned, SaveOnce, Shared};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

use crate::stored::{assert_round_trip, assert_stored, error_of};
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

#[test]
fn an_entry_is_its_number_and_value_and_a_reference_is_its_number() {
    let home = RouteFactory::global().get("/");
    let handles = (doubled(1), home.clone(), doubled(1), home);
    assert_stored(&SaveOnce(handles), "save-once");
}

#[test]
fn a_graph_costs_its_distinct_nodes_only() {
    let root = SaveOnce(doubled(19));
    assert_eq!(json(root).len(), 397);
    assert_eq!(postcard::to_stdvec(&root).unwrap().len(), 4 + 19 * 5);
    assert_round_trip(&root);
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
        assert_round_trip(&SaveOnce(nodes));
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
    assert_eq!(json(SaveOnce(firsts)), "[[1,5],[2,6]]");
    let firsts = ["a", "b"].map(|path| RouteFactory::new().get(path));
    assert_eq!(json(SaveOnce(firsts)), r#"[[1,"a"],[2,"b"]]"#);
}

#[test]
fn a_value_that_is_freed_during_the_save_is_not_taken_for_the_next() {
    struct Fleeting;

    impl Serialize for Fleeting {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            let routes = RouteFactory::new();
            serializer.collect_seq(["a", "b", "c"].into_iter().map(|path| routes.get(path)))
        }
    }

    assert_eq!(json(SaveOnce(Fleeting)), r#"[[1,"a"],[2,"b"],[3,"c"]]"#);
}

#[test]
fn no_table_outlasts_its_wrapper() {
    let text = r#"[[1,"only here"],[1]]"#;
    let load = || serde_json::from_str::<SaveOnce<[Shared<Route>; 2]>>(text).unwrap();
    let routes = load();
    assert_eq!(Shared::strong_count(&routes.0[0]), 2);
    assert_eq!(bytes_kept(|| json(&routes) == text), (true, 0));
    assert_eq!(bytes_kept(|| load() == routes), (true, 0));
}

#[test]
fn a_nested_wrapper_has_a_table_of_its_own() {
    let nested = SaveOnce((
        leaf(1),
        SaveOnce([leaf(2), leaf(1), leaf(2)]),
        leaf(1),
        leaf(2),
    ));
    assert_eq!(
        json(nested).replace("\"Leaf\":", ""),
        "[[1,{1}],[[1,{2}],[2,{1}],[1]],[1],[2,{2}]]"
    );
    assert_round_trip(&nested);
    assert_round_trip(&(leaf(1), SaveOnce(leaf(1)), SaveOnce(leaf(1)), leaf(1)));
    let inner_names_outer = r#"[[1,{"Leaf":1}],[1]]"#;
    type Nested = SaveOnce<(Interned<Tree>, SaveOnce<Interned<Tree>>)>;
    assert!(error_of::<Nested>(inner_names_outer).contains("entry 1 is unknown"));
}

/// Saves and loads as `()`, and waits for other threads meanwhile.
#[derive(Debug, PartialEq)]
struct Meeting;

static THREADS: Barrier = Barrier::new(3);

impl Serialize for Meeting {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        THREADS.wait();
        serializer.serialize_unit()
    }
}

impl<'de> Deserialize<'de> for Meeting {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        THREADS.wait();
        <()>::deserialize(deserializer).map(|()| Self)
    }
}

#[test]
fn threads_that_save_and_load_at_once_do_not_see_each_others_tables() {
    let value = |first| (leaf(first), Meeting, doubled(2), Meeting, leaf(first));
    thread::scope(|scope| {
        scope.spawn(|| assert_round_trip(&SaveOnce(value(1))));
        scope.spawn(|| assert_round_trip(&SaveOnce(value(2))));
        assert_round_trip(&value(1));
    });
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
        let save = || serde_json::to_string(&SaveOnce((leaf(1), Faulty::<PANICS>))).unwrap_err();
        let load = || error_of::<SaveOnce<(Interned<Tree>, Faulty<PANICS>)>>(text);
        assert_eq!(catch_unwind(save).is_err(), PANICS);
        assert_eq!(catch_unwind(load).is_err(), PANICS);

        assert_eq!(json(leaf(1)), r#"{"Leaf":1}"#);
        assert_round_trip(&[leaf(1); 2]);
        assert_eq!(json(SaveOnce([leaf(1); 2])), r#"[[1,{"Leaf":1}],[1]]"#);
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
    assert!(postcard::from_bytes::<Mixed>(b"\x02\x01\x01/\x01\x01").is_err());
    assert!(postcard::from_bytes::<SaveOnce<Interned<Tree>>>(b"\x01\x01").is_err());
}

#[test]
fn what_reorders_or_skips_entries_is_an_error_and_never_a_wrong_value() {
    #[derive(Debug, Serialize, Deserialize)]
    struct Unsorted {
        z: Interned<Tree>,
        a: Interned<Tree>,
    }

    #[derive(Debug, Serialize, Deserialize)]
    struct Flattened {
        #[serde(flatten)]
        first: Unsorted,
        last: Interned<Tree>,
    }

    #[derive(Debug, Serialize, Deserialize)]
    struct Partial {
        a: Interned<Tree>,
    }

    #[derive(Debug, Serialize, Deserialize)]
    #[serde(untagged)]
    enum Retried {
        Counted(Interned<Tree>, u8),
        Flagged(Interned<Tree>, bool),
    }

    let retried = json(SaveOnce(Retried::Flagged(leaf(1), true)));
    assert!(error_of::<SaveOnce<Retried>>(&retried).contains("did not match any variant"));

    let (z, a, last) = (leaf(1), leaf(2), leaf(3));
    let first = Unsorted { z, a };
    let sorted = serde_json::to_value(SaveOnce(&first)).unwrap();
    for message in [
        (serde_json::from_value::<SaveOnce<Unsorted>>(sorted).unwrap_err()).to_string(),
        error_of::<SaveOnce<Partial>>(&json(SaveOnce(&first))),
        error_of::<SaveOnce<Flattened>>(&json(SaveOnce(Flattened { first, last }))),
    ] {
        assert!(message.contains("must be read in the order"), "{message}");
    }
}

#[test]
fn a_handle_is_a_maps_key_only_where_a_sequence_can_be() {
    let routes = SaveOnce(HashMap::from([(RouteFactory::global().get("/key"), 1)]));
    let bytes = postcard::to_stdvec(&routes).unwrap();
    assert_eq!(postcard::from_bytes(&bytes).as_ref(), Ok(&routes));
    let message = serde_json::to_string(&routes).unwrap_err().to_string();
    assert_eq!(message, "key must be a string");
    assert_round_trip(&SaveOnce(BTreeMap::from([(1, leaf(1)), (2, leaf(1))])));
}

#[test]
fn a_value_that_holds_itself_is_refused_when_it_is_saved() {
    #[derive(Flyweight)]
    #[flyweight(global)]
    struct Knot(u8, #[flyweight(skip)] OnceLock<Interned<Self>>);

    impl Serialize for Knot {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            self.1.get().serialize(serializer)
        }
    }

    let knot = KnotFactory::global().get(1);
    knot.1.get_or_init(|| knot);
    let message = serde_json::to_string(&SaveOnce(knot)).unwrap_err();
    assert!(message.to_string().contains("holds a handle to itself"));
}

#[test]
fn saving_works_while_a_threads_locals_are_destroyed() {
    struct Farewell(mpsc::Sender<String>);

    impl Drop for Farewell {
        fn drop(&mut self) {
            self.0.send(json((leaf(1), SaveOnce(leaf(1))))).unwrap();
        }
    }

    thread_local!(static FAREWELL: OnceLock<Farewell> = const { OnceLock::new() });
    let (sender, receiver) = mpsc::channel();
    thread::spawn(|| {
        FAREWELL.with(|farewell| _ = farewell.set(Farewell(sender)));
        json(SaveOnce(leaf(1)));
    });
    assert_eq!(receiver.recv().unwrap(), r#"[{"Leaf":1},[1,{"Leaf":1}]]"#);
}
