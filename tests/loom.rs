//! Every interleaving of a few requests, over the real code. Under `--cfg flyweight_loom` a page
//! holds one value and the first table has room for one, so a second value grows everything.
//! The fifth begins a table that is built in three steps, one with each new value.

#![cfg(flyweight_loom)]

mod loom_counted;

use std::hash::{BuildHasher, BuildHasherDefault, Hash, Hasher};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use flyweight::{DefaultHashBuilder, Id, Pool, Pools, SlicePool, StrPool};
use loom::cell::Cell;
use loom::thread;

/// A model must take the same path each time, so the hash is the key itself.
type Identity = BuildHasherDefault<IdentityHasher>;

#[derive(Default)]
struct IdentityHasher(u8);

impl Hasher for IdentityHasher {
    fn write(&mut self, bytes: &[u8]) {
        self.0 = bytes[0];
    }

    fn finish(&self) -> u64 {
        self.0.into()
    }
}

/// loom fails a read of the cell that is not ordered after its creation.
#[derive(Clone)]
struct Watched(Cell<u8>);

impl Hash for Watched {
    fn hash<H: Hasher>(&self, state: &mut H) {
        // Keys of one decade collide.
        state.write_u8(self.0.get() / 10);
    }
}

impl PartialEq for Watched {
    fn eq(&self, other: &Self) -> bool {
        self.0.get() == other.0.get()
    }
}

impl Eq for Watched {}

/// loom's threads take turns on one real thread, so they can share what is not `Sync`.
type Numbers = std::rc::Rc<Pool<Watched, Identity>>;

fn intern(numbers: &Numbers, key: u8) -> u32 {
    let found = numbers.intern_owned(Watched(Cell::new(key)));
    assert_eq!(found.0.get(), key);
    found.to_id().get()
}

fn find(numbers: &Numbers, key: u8) -> Option<u32> {
    numbers.id_of(&Watched(Cell::new(key))).map(Id::get)
}

fn spawn_intern(numbers: &Numbers, key: u8) -> thread::JoinHandle<u32> {
    let numbers = numbers.clone();
    thread::spawn(move || intern(&numbers, key))
}

/// Whatever a reader can see is whole, and can be reached by key and by id.
fn read_all(numbers: &Numbers) {
    for value in numbers.iter() {
        assert_eq!(find(numbers, value.0.get()), Some(value.to_id().get()));
    }
}

#[test]
fn a_published_value_is_whole_and_resolves() {
    loom::model(|| {
        // With its table made beforehand, so that nothing but the value's own store orders it.
        let numbers = Numbers::new(Pool::with_capacity_and_hasher(1, Identity::default()));
        let shared = numbers.clone();
        let reader = thread::spawn(move || {
            let found = find(&shared, 1).and_then(Id::new);
            assert!(found.is_none_or(|id| shared[id].0.get() == 1));
            read_all(&shared);
        });
        assert_eq!(intern(&numbers, 1), 1);
        reader.join().unwrap();
    });
}

#[test]
fn growth_loses_no_value() {
    loom::model(|| {
        let numbers = Numbers::default();
        intern(&numbers, 1);
        let writer = spawn_intern(&numbers, 11);
        assert_eq!(find(&numbers, 1), Some(1));
        read_all(&numbers);
        assert_eq!(writer.join().unwrap(), 2);
    });
}

#[test]
fn racing_writers_agree_on_a_key_and_keep_colliding_keys_apart() {
    for (other_key, len) in [(1, 1), (2, 2), (11, 2)] {
        loom::model(move || {
            let numbers = Numbers::default();
            let writer = spawn_intern(&numbers, other_key);
            let ids = [intern(&numbers, 1), writer.join().unwrap()];
            assert_eq!((ids[0].min(ids[1]), ids[0].max(ids[1])), (1, len));
            assert_eq!(numbers.len(), len as usize);
            read_all(&numbers);
        });
    }
}

#[test]
fn of_those_that_race_for_a_value_exactly_one_is_told_that_it_is_new() {
    static WINNERS: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];
    loom::model(|| {
        let words = Arc::new(StrPool::new());
        let shared = Arc::clone(&words);
        let other = thread::spawn(move || shared.insert_full("moss").1);
        let is_ours = words.insert_full("moss").1;
        assert_ne!(is_ours, other.join().unwrap());
        WINNERS[usize::from(is_ours)].store(true, Ordering::Relaxed);
    });
    assert!(WINNERS.iter().all(|winner| winner.load(Ordering::Relaxed)));
}

/// Outgrown tables give their pages back in this model, which is to store zeros in their slots.
fn model_giving_back(model: impl Fn() + Send + Sync + 'static) {
    flyweight::__private::PAGES_ARE_GIVEN_BACK.set(true);
    bounded_model(3, model);
    flyweight::__private::PAGES_ARE_GIVEN_BACK.set(false);
}

/// Runs `read` on a pool of 1, while a writer replaces its table and gives the old one's pages back.
///
/// The reader is the thread that is spawned. loom remembers only the last access to an atomic, so a
/// writer's own load would hide that of a reader that ran first, and the two would never be interleaved.
fn beside_growth(read: fn(&Numbers)) {
    model_giving_back(move || {
        let numbers = Numbers::default();
        intern(&numbers, 1);
        let before = numbers.memory_usage();
        let shared = numbers.clone();
        let reader = thread::spawn(move || read(&shared));
        assert_eq!(intern(&numbers, 20), 2);
        reader.join().unwrap();
        assert!(numbers.memory_usage() > before && numbers.__given_back() > 0);
    });
}

#[test]
fn a_table_whose_pages_are_gone_hides_nothing_from_find() {
    beside_growth(|numbers| assert_eq!(find(numbers, 1), Some(1)));
}

#[test]
fn a_table_whose_pages_are_gone_hides_nothing_from_a_copy() {
    beside_growth(|numbers| assert_eq!(find(&Numbers::new(Pool::clone(numbers)), 1), Some(1)));
}

/// A key that must not be copied, since its value is there.
#[derive(Hash, PartialEq, Eq)]
struct Present(u8);

impl Clone for Present {
    fn clone(&self) -> Self {
        panic!("{} was built again", self.0)
    }
}

#[test]
fn a_table_whose_pages_are_gone_makes_no_request_build_a_value_again() {
    for is_batch in [false, true] {
        model_giving_back(move || {
            let keys = Arc::new(Pool::<Present, Identity>::from_iter([Present(1)]));
            let shared = Arc::clone(&keys);
            // Spawned for the reason that `beside_growth` gives.
            let reader = thread::spawn(move || match is_batch {
                true => shared.intern_batch([&Present(1)])[0],
                false => shared.intern(&Present(1)).to_id(),
            });
            keys.intern_owned(Present(2));
            let id = reader.join().unwrap();
            assert!(id.get() == 1 && keys.__given_back() > 0);
        });
    }
}

#[test]
fn a_table_whose_pages_are_gone_makes_no_present_value_full() {
    model_giving_back(|| {
        let numbers = Numbers::default();
        intern(&numbers, 1);
        let shared = numbers.clone();
        let writer = thread::spawn(move || _ = shared.try_intern_owned(Watched(Cell::new(20))));
        numbers.set_limit(1);
        let found = numbers.try_intern_owned(Watched(Cell::new(1)));
        assert_eq!(found.ok().map(|found| found.to_id().get()), Some(1));
        writer.join().unwrap();
    });
}

/// Explores fewer interleavings of a longer run.
fn bounded_model(preemptions: usize, model: impl Fn() + Send + Sync + 'static) {
    let mut builder = loom::model::Builder::new();
    builder.preemption_bound = Some(preemptions);
    builder.max_branches = 10_000;
    builder.check(model);
}

/// With five values the next table is zeroed in part, and with six it is filled in part.
fn filled(len: u8) -> Numbers {
    let numbers = Numbers::default();
    // In pairs that collide.
    (1..=len).for_each(|number| _ = intern(&numbers, 5 * number));
    assert_eq!(numbers.__is_half_built(), matches!(len, 5 | 6));
    numbers
}

#[test]
fn a_reader_finds_every_value_while_the_last_step_installs_a_table() {
    static SAW_THE_SEVENTH: [AtomicBool; 2] = [const { AtomicBool::new(false) }; 2];
    bounded_model(2, || {
        let numbers = filled(6);
        let shared = numbers.clone();
        // Spawned for the reason that `beside_growth` gives.
        let reader = thread::spawn(move || {
            assert_eq!([find(&shared, 15), find(&shared, 30)], [Some(3), Some(6)]);
            let newest = shared.iter().next_back().unwrap();
            let id = newest.to_id().get();
            assert_eq!(find(&shared, newest.0.get()), Some(id));
            SAW_THE_SEVENTH[usize::from(id == 7)].store(true, Ordering::Relaxed);
        });
        assert_eq!(intern(&numbers, 31), 7);
        reader.join().unwrap();
        assert!(!numbers.__is_half_built());
    });
    assert!(
        SAW_THE_SEVENTH
            .iter()
            .all(|saw| saw.load(Ordering::Relaxed))
    );
}

#[test]
fn writers_that_race_through_the_steps_agree() {
    for len in [4, 5, 6] {
        for (other_key, added) in [(31, 1), (32, 2)] {
            bounded_model(3, move || {
                let numbers = filled(len);
                let writer = spawn_intern(&numbers, other_key);
                let ids = [intern(&numbers, 31), writer.join().unwrap()];
                assert_eq!(ids[0].abs_diff(ids[1]), u32::from(added - 1));
                assert_eq!(numbers.len(), usize::from(len + added));
                // A step that falls due during another is left to a later insert.
                assert!(numbers.__is_half_built() || len + added >= 7);
                read_all(&numbers);
            });
        }
    }
}

#[test]
fn a_snapshot_made_beside_a_writer_has_all_that_its_values_name() {
    /// The pool that is named comes first, so its length is read first.
    #[derive(Default, Pools)]
    struct Both(#[pool] Pool<u8, Identity>, #[pool] Pool<Id<u8>, Identity>);

    static SAW_BOTH: AtomicBool = AtomicBool::new(false);
    loom::model(|| {
        let both = Arc::new(Both::default());
        let shared = Arc::clone(&both);
        let writer = thread::spawn(move || _ = shared.1.intern(&shared.0.intern(&7).to_id()));
        let copy = both.snapshot();
        assert_eq!(copy.check(&()), Ok(()));
        SAW_BOTH.fetch_or(copy.1.len() == 1, Ordering::Relaxed);
        writer.join().unwrap();
    });
    assert!(SAW_BOTH.load(Ordering::Relaxed));
}

#[test]
fn a_writer_goes_on_and_then_waits_while_another_stalls_in_its_step() {
    // The step that zeroes, and the one that places.
    for len in [4, 5] {
        let overtook = Arc::new(AtomicBool::new(false));
        let reached = Arc::clone(&overtook);
        bounded_model(1, move || {
            let numbers = filled(len);
            let shared = numbers.clone();
            let reached = Arc::clone(&reached);
            let other = thread::spawn(move || {
                intern(&shared, 32);
                reached.fetch_or(shared.__is_in_a_step(), Ordering::Relaxed);
                // Without waiting, these would fill the last of the table's eight slots.
                (41..=43).for_each(|key| _ = intern(&shared, key));
            });
            intern(&numbers, 31);
            other.join().unwrap();
            assert_eq!(numbers.len(), usize::from(len) + 5);
            read_all(&numbers);
        });
        assert!(overtook.load(Ordering::Relaxed));
    }
}

#[test]
fn batches_that_race_agree_and_keep_their_order() {
    // In a table with room, and through the steps.
    for len in [1, 4] {
        bounded_model(2, move || {
            let words = Arc::new(TEXTS[..len].iter().collect::<StrPool>());
            let shared = Arc::clone(&words);
            let writer = thread::spawn(move || shared.intern_batch(["x", TEXTS[6]]));
            let ours = words.intern_batch(["y", TEXTS[6], "z"]);
            let theirs = writer.join().unwrap();
            assert!(ours[1] == theirs[1] && ours[0] < ours[2] && ours[1] < ours[2]);
            assert_eq!(words.len(), len + 4);
            assert!(words.iter().all(|text| words.find(&text) == Some(text)));
        });
    }
}

#[test]
fn a_clone_made_beside_a_writer_is_whole() {
    // With room in the table, with none left, and beside the step that installs the next.
    for len in [3, 4, 6] {
        bounded_model(2, move || {
            let numbers = filled(len);
            let writer = spawn_intern(&numbers, 11);
            let copy = Numbers::new(Pool::clone(&numbers));
            writer.join().unwrap();
            // A slot that names the writer's value, and was copied without it, would block this.
            assert_eq!(intern(&copy, 12) as usize, copy.len());
            intern(&copy, 11);
            assert_eq!(copy.len(), usize::from(len) + 2);
            read_all(&copy);
        });
    }
}

/// Under the default hasher, whose seeds are fixed in a model, a new table hashes the short ones again.
/// The others' hashes are kept, and they are too long for a model's first page.
const TEXTS: [&str; 7] = [
    "short",
    "long enough for its hash to be kept",
    "3",
    "4",
    "5",
    "6",
    "and so is the seventh of these texts",
];

fn text_is_not_lost_in_growth<S: BuildHasher + Default + Send + Sync + 'static>() {
    // Growth at once, and the last of the steps.
    for len in [1, 2, 6] {
        bounded_model(3, move || {
            let words = Arc::new(TEXTS[..len].iter().collect::<StrPool<S>>());
            assert_eq!(words.__is_half_built(), len == 6);
            let shared = Arc::clone(&words);
            let writer = thread::spawn(move || shared.intern(TEXTS[len]).to_id().index());
            assert_eq!(words.id_of(TEXTS[len - 1]).map(Id::index), Some(len - 1));
            let newest = words.iter().next_back().unwrap();
            assert_eq!(words.find(TEXTS[newest.to_id().index()]), Some(newest));
            assert_eq!(writer.join().unwrap(), len);
            assert!(!words.__is_half_built());
            assert!(words.iter().all(|text| words.find(&text) == Some(text)));
        });
    }
}

#[test]
fn a_pool_of_text_loses_nothing_while_it_grows() {
    text_is_not_lost_in_growth::<DefaultHashBuilder>();
    text_is_not_lost_in_growth::<Identity>();
}

fn writers_agree_on_text<S: BuildHasher + Default + Send + Sync + 'static>() {
    for (other_text, len) in [(TEXTS[1], 2), (TEXTS[2], 3)] {
        bounded_model(3, move || {
            let words = Arc::new(StrPool::<S>::default());
            words.intern(TEXTS[0]);
            let shared = Arc::clone(&words);
            let writer = thread::spawn(move || shared.intern(other_text).to_id());
            let ids = [words.intern(TEXTS[1]).to_id(), writer.join().unwrap()];
            assert_eq!(ids.map(|id| &words[id]), [TEXTS[1], other_text]);
            assert_eq!(
                (words.len(), words.text_len()),
                (len, TEXTS[..len].concat().len())
            );
            assert!(words.iter().all(|text| words.find(&text) == Some(text)));
        });
    }
}

#[test]
fn writers_that_race_to_grow_a_pool_of_text_agree() {
    writers_agree_on_text::<DefaultHashBuilder>();
    writers_agree_on_text::<Identity>();
}

#[test]
fn racing_writers_agree_on_a_list_and_keep_colliding_lists_apart() {
    for (other_key, len) in [(1, 1), (2, 2)] {
        bounded_model(3, move || {
            // The hash is the last element's, so the two collide.
            let list = |key: u8| [Some(key), None];
            let lists = Arc::new(SlicePool::<[Option<u8>], Identity>::default());
            let shared = Arc::clone(&lists);
            let writer = thread::spawn(move || shared.intern(&list(other_key)).to_id());
            let ids = [lists.intern(&list(1)).to_id(), writer.join().unwrap()];
            assert_eq!(ids.map(|id| &lists[id]), [list(1), list(other_key)]);
            assert_eq!((lists.len(), lists.text_len()), (len, 4 * len));
        });
    }
}
