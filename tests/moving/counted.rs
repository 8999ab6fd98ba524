//! Atoms, and the handles of counted pools, in a sweep and in `SaveOnce`.

use std::collections::HashMap;
use std::sync::LazyLock;

use flyweight::{Atom, CountedPool, Flyweight, HasIds, Id, Pools, SaveOnce, Shared, Symbol, atoms};
use serde::de::DeserializeSeed;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use crate::program::{assert_refused, id, letters};

#[test]
fn a_sweep_passes_over_atoms_and_counted_text() {
    #[derive(HasIds)]
    struct Series(Atom, Shared<str>, Shared<[(Atom, Atom)]>, Id<str>);

    let pair = (Atom::new("route"), Atom::new("/api/v1/items"));
    let name = CountedPool::<str>::new().intern("requests");
    let labels = CountedPool::<[_]>::new().intern(&[pair]);
    let mut series = Series("a.example".into(), name, labels.clone(), id(2));
    letters().sweep(&mut series).unwrap();
    assert!(series.0 == "a.example" && series.1 == "requests" && series.2 == labels);
    assert_eq!(series.3, id(1));
}

#[test]
fn a_moving_id_in_a_counted_list_is_refused_at_any_depth() {
    #[derive(HasIds, Clone, PartialEq, Eq, Hash)]
    struct Tree<T: 'static>(T, Shared<[Self]>);

    let mut list = CountedPool::<[Id<str>]>::new().intern(&[id(2)]);
    assert_refused(&mut list, "flyweight::counted");
    assert_refused(&mut Shared::downgrade(&list), "flyweight::counted");

    let lists = CountedPool::<[_]>::new();
    let leaf = Tree(Some(id::<str>(2)), lists.intern(&[]));
    let doubled = |half: Tree<_>, _| Tree(None, lists.intern(&[half.clone(), half]));
    assert_refused(&mut (0..64).fold(leaf, doubled), "flyweight::counted");
}

#[test]
fn atoms_and_symbols_save_the_same_bytes_and_load_each_others() {
    atoms!(struct Tag { QUOTE = "blockquote" });
    let texts = [
        "div",
        "blockquote",
        "my-element",
        "",
        "div",
        "my-element",
        "blockquote",
    ];
    let bytes = SaveOnce::to_bytes(&texts.map(Tag::new)).unwrap();
    assert!(Tag::pool().is_empty());
    assert_eq!(bytes, SaveOnce::to_bytes(&texts.map(Symbol::new)).unwrap());
    assert_eq!(SaveOnce::from_bytes(&bytes), Ok(texts.map(Tag::new)));
    assert_eq!(SaveOnce::from_bytes(&bytes), Ok(texts.map(Symbol::new)));

    Tag::pool().set_limit(0);
    let refusal = SaveOnce::<[Tag; 7]>::from_bytes(&bytes).unwrap_err();
    assert!(refusal.to_string().contains("full"), "{refusal}");
}

#[test]
fn a_file_loads_after_only_some_fields_have_become_atoms() {
    atoms!(
        struct Host;
    );
    let text = "a.example";
    let bytes = SaveOnce::to_bytes(&[Symbol::new(text); 3]).unwrap();
    let mixed = (Symbol::new(text), Atom::new(text), Host::new(text));
    assert_eq!(SaveOnce::from_bytes(&bytes), Ok(mixed));
    let mixed = (Atom::new(text), Symbol::new(text), Atom::new(text));
    assert_eq!(SaveOnce::from_bytes(&bytes), Ok(mixed));

    Host::pool().set_limit(0);
    let refusal = SaveOnce::<(Symbol, Host, Host)>::from_bytes(&bytes).unwrap_err();
    assert!(refusal.to_string().contains("full"), "{refusal}");
}

#[test]
fn a_handle_that_is_freed_during_a_save_is_not_taken_for_a_later_one() {
    /// Saves handles that each live for a moment, and so would all have one address.
    #[derive(Debug, PartialEq, Deserialize)]
    struct Fleeting(Vec<(Atom, Atom)>);

    impl Serialize for Fleeting {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            atoms!(
                struct Copied;
            );
            #[derive(Serialize)]
            struct Copies(Copied, Shared<str>);

            let texts = CountedPool::<str>::new();
            let copy = |(a, b): &(Atom, Atom)| Copies(Copied::new(a), texts.intern(b));
            let copies = self.0.iter().map(copy);
            serializer.serialize_newtype_struct("Fleeting", &Items(copies))
        }
    }

    struct Items<I>(I);

    impl<I: Iterator<Item: Serialize> + Clone> Serialize for Items<I> {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            serializer.collect_seq(self.0.clone())
        }
    }

    let text = |number: u32| Atom::new(format!("text number {number}"));
    let pairs = Fleeting((0..9).map(|it| (text(it), text(9 - it))).collect());
    let bytes = SaveOnce::to_bytes(&pairs).unwrap();
    assert_eq!(SaveOnce::from_bytes(&bytes), Ok(pairs));
}

/// A function for `deserialize_with`, and the pool that it loads into.
macro_rules! loader {
    ($function:ident, $pool:ident: $pool_type:ty => $value:ty) => {
        static $pool: LazyLock<$pool_type> = LazyLock::new(Default::default);

        fn $function<'de, D: Deserializer<'de>>(from: D) -> Result<Shared<$value>, D::Error> {
            $pool.deserialize(from)
        }
    };
}

#[test]
fn counted_pools_and_factories_load_their_handles() {
    #[derive(Flyweight, Debug, Serialize, Deserialize)]
    #[flyweight(counted)]
    struct Unit(String);

    loader!(name, NAMES: CountedPool<str> => str);
    loader!(labels, SETS: CountedPool<[(Atom, Atom)]> => [(Atom, Atom)]);
    loader!(range, RANGES: CountedPool<(u8, u8)> => (u8, u8));
    loader!(unit, UNITS: UnitFactory => Unit);

    #[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
    struct Series(
        #[serde(deserialize_with = "name")] Shared<str>,
        #[serde(deserialize_with = "labels")] Shared<[(Atom, Atom)]>,
        #[serde(deserialize_with = "range")] Shared<(u8, u8)>,
        #[serde(deserialize_with = "unit")] Shared<Unit>,
    );

    let series = || {
        let labels = SETS.intern(&[("route".into(), "/api/v1/items".into())]);
        let name = NAMES.intern("latency");
        Series(name, labels, RANGES.intern(&(0, 9)), UNITS.get("ms"))
    };
    let json = serde_json::to_string(&series()).unwrap();
    assert_eq!(
        json,
        r#"["latency",[["route","/api/v1/items"]],[0,9],"ms"]"#
    );
    assert_eq!(serde_json::from_str::<Series>(&json).unwrap(), series());

    let save = |count| SaveOnce::to_bytes(&HashMap::from([(1, vec![series(); count])])).unwrap();
    let bytes = save(2);
    // A reference takes two bytes.
    assert_eq!(bytes.len(), save(1).len() + 4 * 2);
    assert!(NAMES.is_empty() && SETS.is_empty() && RANGES.is_empty() && UNITS.is_empty());
    let load = || SaveOnce::<HashMap<i32, Vec<Series>>>::from_bytes(&bytes);
    assert_eq!(load().unwrap()[&1], [series(), series()]);

    SETS.set_limit(0);
    assert!(load().unwrap_err().to_string().contains("full"));
}

#[test]
fn a_list_that_would_load_as_another_is_refused_though_its_pool_calls_them_equal() {
    /// Its number is outside its key, and changes as it loads.
    #[derive(Clone, Serialize, Deserialize)]
    struct Noted(#[serde(deserialize_with = "at_most_one")] u8);

    fn at_most_one<'de, D: Deserializer<'de>>(from: D) -> Result<u8, D::Error> {
        u8::deserialize(from).map(|number| number.min(1))
    }

    impl PartialEq for Noted {
        fn eq(&self, _: &Self) -> bool {
            true
        }
    }

    impl Eq for Noted {}

    impl std::hash::Hash for Noted {
        fn hash<H: std::hash::Hasher>(&self, _: &mut H) {}
    }

    loader!(notes, LISTS: CountedPool<[Noted]> => [Noted]);

    #[derive(Serialize, Deserialize)]
    struct Notes(#[serde(deserialize_with = "notes")] Shared<[Noted]>);

    let save = |number| SaveOnce::to_bytes(&Notes(LISTS.intern(&[Noted(number)])));
    assert!(save(1).is_ok());
    assert!(save(2).unwrap_err().to_string().contains("another value"));
}
