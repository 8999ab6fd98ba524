//! What the four handles cost, and what they mean.

use std::collections::HashSet;

use flyweight::{Id, Interned, Pool, Ref, Shared};

use crate::support::{Tile, TileFactory, panic_message};

#[test]
fn have_their_promised_sizes() {
    assert_eq!(
        [size_of::<Id<Tile>>(), size_of::<Option<Id<Tile>>>()],
        [4, 4]
    );
    assert_eq!(
        [
            size_of::<Interned<Tile>>(),
            size_of::<Option<Interned<Tile>>>()
        ],
        [4, 4]
    );
    assert_eq!(size_of::<Option<Shared<Tile>>>(), size_of::<usize>());
    assert_eq!(size_of::<Option<Ref<'_, Tile>>>(), 2 * size_of::<usize>());
}

#[test]
fn compare_and_hash_without_asking_anything_of_the_value() {
    fn is_key<T: std::hash::Hash + Eq + Clone>() {}
    struct Opaque;
    is_key::<(
        Id<Opaque>,
        Ref<'_, Opaque>,
        Interned<Opaque>,
        Shared<Opaque>,
    )>();

    let left = TileFactory::new();
    let right = TileFactory::new();
    let refs = [
        left.get("a", 1, '.'),
        left.get("a", 1, '.'),
        right.get("a", 1, '.'),
    ];
    assert_eq!(HashSet::from(refs).len(), 2);
}

#[test]
fn a_ref_hashes_by_its_id_alone() {
    use std::hash::{BuildHasher, RandomState};

    let left = TileFactory::new();
    let right = TileFactory::new();
    let hasher = RandomState::new();
    let [a, b] = [left.get("a", 1, '.'), right.get("b", 2, '~')];
    assert!(a != b && hasher.hash_one(a) == hasher.hash_one(b));
}

#[test]
fn are_as_free_to_cross_threads_as_their_values_allow() {
    fn is_send<T: Send>() {}
    fn is_shared<T: Send + Sync + std::panic::RefUnwindSafe + std::panic::UnwindSafe>() {}
    is_send::<Pool<std::cell::Cell<u8>>>();
    is_shared::<(
        TileFactory,
        flyweight::StrPool,
        flyweight::Iter<'_, flyweight::Slices, str>,
        Id<*const u8>,
    )>();
}

#[test]
fn ids_count_from_one_and_order_by_number() {
    let words = Pool::<String>::new();
    let [z, a] = ["z", "a"].map(|word| words.intern(word).to_id());
    assert!(z < a);
    assert_eq!(
        (Id::new(0), Id::new(1), a.index()),
        (None::<Id<u8>>, Some(z), 1)
    );
    assert_eq!(format!("{a:?} {a:>3}"), "Id(2)   2");
}

#[test]
fn a_ref_prints_as_its_value() {
    let words = Pool::<String>::new();
    let moss = words.intern("moss");
    assert_eq!(format!("{moss:?} {moss:>5}"), "\"moss\"  moss");
}

#[test]
fn an_unknown_id_is_none_or_a_panic() {
    let words = Pool::<String>::new();
    assert_eq!(words.resolve(Id::new(1).unwrap()), None);
    words.intern("moss");
    for number in [2, 33, u32::MAX] {
        let id = Id::new(number).unwrap();
        assert_eq!(words.resolve(id), None);
        let expected = format!("id {number} is unknown to this interner, whose length is 1");
        assert_eq!(panic_message(|| words[id].len()), expected);
    }
}

#[test]
fn an_id_from_another_factory_names_that_number_here() {
    let left = TileFactory::new();
    let right = TileFactory::new();
    let grass = left.get("grass", 1, '.');
    right.get("water", 3, '~');
    assert_eq!(right[grass.to_id()].name, "water");
    assert_eq!(right.id_of(&grass), None);
}
