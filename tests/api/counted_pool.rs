//! Text, lists and other values that are freed with their last handle.

use std::cell::Cell;
use std::collections::{HashMap, HashSet};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash, Hasher};
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::path::{Path, PathBuf};
use std::thread;

use flyweight::{Atom, CountedPool, DefaultHashBuilder, Error, Flyweight, Shared};

use crate::support::{Colliding, bytes_kept, panic_message, without_allocating};

#[test]
fn takes_what_the_pools_with_ids_take() {
    let texts = CountedPool::<str>::new();
    let moss = texts.intern("moss");
    assert_eq!(without_allocating(|| texts.intern("moss")), moss);
    assert_eq!(texts.intern(&String::from("moss")), "moss");
    assert_eq!(texts.intern_batch([&moss]), [moss]);

    let bytes = CountedPool::<[u8]>::new();
    let pair = bytes.intern(b"\xff\0");
    assert_eq!(without_allocating(|| bytes.intern(&[255, 0])), pair);
    assert_eq!(
        bytes.intern_batch([vec![255, 0], vec![]]),
        [&[255, 0][..], &[]]
    );

    let files = CountedPool::<PathBuf>::new();
    let path = Path::new("maps/island");
    let file = files.intern(path);
    assert_eq!(without_allocating(|| files.intern(path)), file);
    let owned = path.to_owned();
    assert_eq!(without_allocating(|| files.intern_owned(owned)), file);
    assert_eq!(files.intern_batch([path]), [file]);
}

fn agrees_with_a_plain_map<S: BuildHasher + Default>(keys: usize, steps: usize) {
    let mut rng = fastrand::Rng::with_seed(9);
    let lists = CountedPool::<[String], S>::default();
    let mut held: HashMap<Vec<String>, Shared<[String]>> = HashMap::new();
    let mut created = 0;
    for step in 0..steps {
        let key = rng.usize(..keys);
        let list = vec![key.to_string(); key % 5];
        assert_eq!(lists.find(&list).as_ref(), held.get(&list));
        // By turns it mostly grows and mostly shrinks.
        if rng.u8(..10) < [8, 1][4 * step / steps % 2] {
            let found = lists.intern(&list);
            assert_eq!(found, list);
            if let Some(known) = held.insert(list, found.clone()) {
                assert_eq!(known, found);
            } else {
                created += 1;
                assert_eq!(Shared::serial(&found), created);
            }
        } else {
            held.remove(&list);
        }
        assert_eq!(lists.len(), held.len());
        if step % 100 == 0 {
            let mut live: Vec<_> = held.values().cloned().collect();
            live.sort_by_key(Shared::serial);
            assert_eq!(Vec::from_iter(&lists), live);
            let text_len: usize = live.iter().map(|list| size_of_val(&**list)).sum();
            assert_eq!(lists.text_len(), text_len);
        }
    }
}

#[test]
fn agrees_with_a_plain_map_whether_or_not_hashes_collide() {
    agrees_with_a_plain_map::<DefaultHashBuilder>(2000, 30_000);
    agrees_with_a_plain_map::<Colliding>(60, 3000);
}

#[test]
fn a_list_takes_one_allocation_with_32_bytes_beside_its_elements() {
    let sets = CountedPool::<[(Atom, Atom)]>::with_capacity(1);
    let pairs = [("method", "GET"), ("route", "/api/v1/items")].map(|(a, b)| (a.into(), b.into()));
    let before = sets.memory_usage();
    let mut set = None;
    let made = allocation_counter::measure(|| set = Some(sets.intern(&pairs)));
    assert_eq!((made.count_total, made.bytes_total), (1, 32 + 32));
    assert_eq!(sets.memory_usage(), before + 64);
    assert_eq!(bytes_kept(|| drop(set)).1, -64);
    assert_eq!(sets.memory_usage(), before);
}

#[test]
fn a_refused_request_builds_nothing_and_keeps_nothing() {
    let lists = CountedPool::<[String]>::new();
    let list = [String::from("moss"), String::from("fern")];
    let refuse = |list| {
        assert_eq!(
            without_allocating(|| lists.try_intern(list)),
            Err(Error::Full)
        )
    };
    lists.set_text_limit(size_of::<String>());
    refuse(&list);
    assert_eq!(lists.memory_usage(), 0);

    let moss = lists.intern(&list[..1]);
    refuse(&list[1..]);
    assert_eq!(Shared::serial(&lists.intern(&[])), 2);
    lists.set_limit(1);
    refuse(&[]);
    assert!(panic_message(|| lists.intern(&[])).contains("is full"));
    assert_eq!(lists.try_intern(&list[..1]), Ok(moss));

    let numbers = CountedPool::<u32>::new();
    numbers.set_limit(2);
    assert_eq!(numbers.try_intern_batch(&[1, 2, 3]), Err(Error::Full));
    assert!(numbers.is_empty());
}

#[test]
#[cfg(target_pointer_width = "64")]
fn a_slice_whose_length_a_node_cannot_hold_is_refused() {
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Nothing;

    impl Hash for Nothing {
        fn hash<H: Hasher>(&self, _: &mut H) {}

        fn hash_slice<H: Hasher>(_: &[Self], _: &mut H) {}
    }

    let lists = CountedPool::<[Nothing]>::new();
    assert!(lists.try_intern(&[Nothing; 1 << 32]) == Err(Error::Full));
    assert_eq!(lists.memory_usage(), 0);
}

thread_local! {
    /// How many more clones, and drops, succeed before one panics.
    static CLONES_LEFT: Cell<usize> = const { Cell::new(usize::MAX) };
    static DROPS_LEFT: Cell<usize> = const { Cell::new(usize::MAX) };
}

/// Owns memory, so that a leak or a second drop shows in the bytes that are kept.
#[derive(PartialEq, Eq, Hash)]
struct Fragile(Box<u64>);

fn spend(left: &'static thread::LocalKey<Cell<usize>>) {
    if left.replace(left.get().wrapping_sub(1)) == 0 {
        resume_unwind(Box::new(()));
    }
}

impl Clone for Fragile {
    fn clone(&self) -> Self {
        spend(&CLONES_LEFT);
        Self(self.0.clone())
    }
}

impl Drop for Fragile {
    fn drop(&mut self) {
        spend(&DROPS_LEFT);
    }
}

#[test]
fn a_clone_or_a_drop_that_panics_halfway_through_a_list_leaks_nothing() {
    let lists = CountedPool::<[Fragile]>::with_capacity(1);
    let list = [1, 2, 3, 4].map(|number| Fragile(Box::new(number)));
    let has_panicked = || catch_unwind(AssertUnwindSafe(|| drop(lists.intern(&list)))).is_err();
    for left in [&CLONES_LEFT, &DROPS_LEFT] {
        for calls in 0..list.len() {
            left.set(calls);
            assert_eq!(bytes_kept(has_panicked), (true, 0));
            assert_eq!((lists.len(), lists.text_len()), (0, 0));
        }
    }
    // Only the lists whose drop panicked were ever created.
    assert_eq!(Shared::serial(&lists.intern(&list)), 5);
}

#[test]
fn a_colliding_value_whose_drop_panics_in_a_lookup_leaks_no_other() {
    /// Panics as it drops if it holds `true`.
    #[derive(Eq)]
    struct Mine(bool);

    thread_local!(static LAST: Cell<Option<Shared<Mine>>> = const { Cell::new(None) });

    impl Hash for Mine {
        fn hash<H: Hasher>(&self, _: &mut H) {}
    }

    impl PartialEq for Mine {
        /// Stands in for another thread, which drops its handle while the lookup compares.
        fn eq(&self, other: &Self) -> bool {
            drop(LAST.take());
            self.0 == other.0
        }
    }

    impl Drop for Mine {
        fn drop(&mut self) {
            assert!(!self.0, "the mine was {}", self.0);
        }
    }

    let mines = CountedPool::<Mine>::new();
    let live = mines.intern_owned(Mine(true));
    let harmless = mines.intern_owned(Mine(false));
    LAST.set(Some(live));
    assert!(panic_message(|| mines.find(&Mine(false))).contains("mine"));
    assert_eq!((Shared::strong_count(&harmless), mines.len()), (1, 1));
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Tree(Shared<[Self]>);

#[test]
fn lists_nested_to_any_depth_drop_on_a_small_stack_after_their_pool() {
    let lists = CountedPool::<[Tree]>::new();
    let leaf = Tree(lists.intern(&[]));
    let weak_leaf = Shared::downgrade(&leaf.0);
    let tree = (0..200_000).fold(leaf, |child, _| Tree(lists.intern(&[child.clone(), child])));
    drop(lists);
    let small_stack = thread::Builder::new().stack_size(256 * 1024);
    small_stack.spawn(|| drop(tree)).unwrap().join().unwrap();
    assert!(weak_leaf.upgrade().is_none());
}

#[test]
fn a_weak_handle_of_a_list_frees_all_of_its_allocation() {
    drop(CountedPool::<str>::new());
    let ((), bytes) = bytes_kept(|| {
        let list = CountedPool::<[String]>::new().intern(&["moss".into(), "fern".into()]);
        let weak = Shared::downgrade(&list);
        assert_eq!(weak.upgrade(), Some(list));
        assert_eq!(weak.clone().upgrade(), None);
    });
    assert_eq!(bytes, 0);
}

#[test]
fn threads_that_ask_upgrade_and_drop_never_see_two_objects_for_a_text() {
    let texts = CountedPool::<str>::new();
    texts.set_limit(1);
    thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| {
                for _ in 0..20_000 {
                    let weak = Shared::downgrade(&texts.intern("moss"));
                    match weak.upgrade() {
                        Some(held) => assert_eq!(texts.intern("moss"), held),
                        None => assert_ne!(Shared::downgrade(&texts.intern("moss")), weak),
                    }
                }
            });
        }
    });
    assert!(texts.is_empty());
}

#[test]
fn handles_hash_by_their_serial_and_not_by_an_address() {
    let fixed = BuildHasherDefault::<DefaultHasher>::default();
    let held = CountedPool::<str>::new().intern_batch(["moss", "fern"]);
    let weak: Vec<_> = held.iter().map(Shared::downgrade).collect();
    let expected = [1_u64, 2].map(|serial| fixed.hash_one(serial));
    assert!(held.iter().map(|it| fixed.hash_one(it)).eq(expected));

    // Another pool's handles have those serials too, and are still other keys.
    let others = CountedPool::<str>::new().intern_batch(["moss", "fern"]);
    assert_eq!(HashSet::<_>::from_iter(held.iter().chain(&others)).len(), 4);

    drop(held);
    assert!(weak.iter().map(|it| fixed.hash_one(it)).eq(expected));
}

#[test]
fn handles_of_text_and_lists_are_fields_of_flyweights() {
    #[derive(Flyweight, Debug)]
    struct Series(Shared<str>, Shared<[(Atom, Atom)]>, Option<Shared<[u8]>>);

    let name = CountedPool::<str>::new().intern("requests");
    let labels = CountedPool::<[_]>::new().intern(&[("method".into(), "GET".into())]);
    let series = SeriesFactory::new();
    let get = || series.get(&name, &labels, None);
    assert_eq!(get(), without_allocating(get));
    assert_eq!(
        format!("{:?}", get()),
        r#"Series("requests", [("method", "GET")], None)"#
    );
}

#[test]
fn a_handle_is_covariant_as_an_arc_is() {
    fn shorten<'a>(list: Shared<[&'static str]>, _: &'a str) -> Shared<[&'a str]> {
        list
    }
    let local = String::from("fern");
    let list = CountedPool::<[&str]>::new().intern(&["moss"]);
    assert_eq!(shorten(list, &local), ["moss"]);
}
