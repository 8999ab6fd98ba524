//! The pool of slices, in what goes beyond text.

use std::hash::{Hash, Hasher, RandomState};
use std::thread;

use flyweight::{DefaultHashBuilder, Error, Id, SlicePool, StrPool, symbols};

use crate::slices;
use crate::support::{ALWAYS_KEPT, Colliding, GROWN, assert_usage, bytes_kept, without_allocating};

macro_rules! under_each_hasher {
    ($($check:ident)*) => {$(
        #[test]
        fn $check() {
            slices::$check::<DefaultHashBuilder>();
            // Here only comparing tells the values apart.
            slices::$check::<Colliding>();
        }
    )*};
}

under_each_hasher!(bytes_that_differ_in_one_place integers_of_every_width elements_of_any_layout);

#[test]
fn lengths_that_overfill_a_page() {
    slices::lengths_that_overfill_a_page();
}

#[test]
fn growth_hashes_a_short_slice_as_a_request_does() {
    slices::growth_hashes_a_short_slice_as_a_request_does();
}

#[test]
fn weightless_elements_are_counted_at_any_length() {
    let units = SlicePool::<[()]>::new();
    let id = units.intern(&[(); 1 << 24]).to_id();
    assert_eq!((units[id].len(), units.text_len()), (1 << 24, 0));
}

/// The size of an integer, and equal to others of other bytes.
#[derive(Clone, Copy, Debug, Eq)]
struct AnyCase(u8);

impl PartialEq for AnyCase {
    fn eq(&self, other: &Self) -> bool {
        self.0.eq_ignore_ascii_case(&other.0)
    }
}

impl Hash for AnyCase {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.to_ascii_lowercase().hash(state);
    }
}

#[test]
fn elements_are_equal_by_their_own_eq_and_the_first_spelling_stays() {
    let spell = |text: &str| text.bytes().map(AnyCase).collect::<Vec<_>>();
    let words = SlicePool::<[AnyCase]>::new();
    let texts = || (1..=GROWN as usize).map(|len| "Ab".repeat(len));
    let ids = words.intern_batch(texts().map(|text| spell(&text)));
    for (text, id) in texts().zip(ids) {
        let found = words.intern(&spell(&text.to_uppercase()));
        assert_eq!(found.to_id(), id);
        assert!(found.iter().map(|letter| letter.0).eq(text.bytes()));
    }
}

#[test]
fn a_lying_element_duplicates_values_and_corrupts_nothing() {
    #[derive(Clone, Copy, Hash, Eq)]
    #[allow(clippy::derived_hash_with_manual_eq, reason = "that is the lie")]
    struct Liar(u32);

    impl PartialEq for Liar {
        fn eq(&self, _: &Self) -> bool {
            false
        }
    }

    let liars = SlicePool::<[Liar]>::new();
    for step in 0..200 {
        let found = liars.intern(&[Liar(step % 5); 3]);
        assert_eq!((found[2].0, found.to_id().get()), (step % 5, step + 1));
    }
}

fn check_allocations<T: Copy + Hash + Eq>(element: impl Fn(u32) -> T) {
    let list = |number: u32| (0..=number % 6).map(|at| element(number + at)).collect();
    let lists: Vec<Vec<T>> = (0..100_000).map(list).collect();
    let pool = SlicePool::<[T]>::new();
    let fill = || lists.iter().for_each(|list| _ = pool.intern(list));
    let allocations = allocation_counter::measure(fill);
    assert_eq!(pool.len(), lists.len());
    assert!(allocations.count_total < 250, "{allocations:?}");
    assert_usage(pool.memory_usage(), allocations.bytes_current, pool.len());
    without_allocating(fill);
    let (copy, bytes) = bytes_kept(|| pool.clone());
    assert_eq!(copy.memory_usage() as i64, bytes);
}

#[test]
fn hits_never_allocate_and_inserts_only_when_something_fills() {
    check_allocations(|number| number);
    check_allocations(|number| Id::<str>::new(number + 1).unwrap());
}

#[test]
fn the_text_limit_counts_bytes_and_a_refusal_keeps_nothing() {
    let pairs = SlicePool::<[(u8, u32)]>::new();
    pairs.set_text_limit(31);
    pairs.intern(&[(1, 1); 2]);
    let refuse = || pairs.try_intern(&[(2, 2); 2]);
    assert_eq!(bytes_kept(refuse), (Err(Error::Full), 0));
    assert!(pairs.try_intern(&[(2, 2)]).is_ok());
    assert_eq!((pairs.len(), pairs.text_len()), (2, 24));
}

#[test]
fn a_ref_acts_as_its_elements() {
    let blobs = SlicePool::<[u8]>::new();
    let blob = blobs.intern(b"\xff\0");
    let owned = vec![255, 0];
    assert!(blob == [255, 0] && blob == b"\xff\0" && blob == owned && blob != [255]);
    assert!([255, 0] == blob && b"\xff\0" == blob && owned == blob);
    assert!(blob == owned[..] && blob == owned.as_slice());
    assert!(owned[..] == blob && owned.as_slice() == blob);
    assert_eq!(blobs.intern_batch([blob]), [blob.to_id()]);
    assert_eq!(format!("{blobs:?}"), "{1: [255, 0]}");
}

#[test]
fn pools_are_equal_if_the_same_values_have_the_same_ids() {
    symbols!(struct Name in NamePool { MAIN = "main" });

    let [first, again, others @ ..] = ["a b", "a b a", "b a", "a", "a b c", "a c"];
    let words = |text: &str| text.split(' ').collect::<StrPool<RandomState>>();
    let names = |text: &str| text.split(' ').collect::<NamePool>();
    let limited = words(again);
    limited.set_limit(2);
    assert!(words(first) == limited && names(first) == names(again));
    for other in others {
        assert!(words(first) != words(other) && names(first) != names(other));
    }
}

#[test]
fn threads_that_race_for_slices_get_one_copy_of_each() {
    let list = |number: u32| vec![(number as u8, number); 1 + number as usize % 5];
    let lists: Vec<_> = (0..20_000).map(list).collect();
    let pool = SlicePool::<[(u8, u32)]>::new();
    let write = || {
        for (index, list) in lists.iter().enumerate() {
            assert_eq!(pool.intern(list).to_id().index(), index);
            let newest = pool.iter().next_back().unwrap();
            assert_eq!(newest, lists[newest.to_id().index()]);
        }
    };
    thread::scope(|scope| (0..4).for_each(|_| _ = scope.spawn(write)));
    assert_eq!(pool.len(), lists.len());
}

/// The bytes of a pool of short lists, of which 100 are too late for their hashes to be kept in any case.
fn bytes_of_lists<T: Copy + Hash + Eq>(element: impl Fn(u16) -> T) -> usize {
    let lists = (1..=ALWAYS_KEPT as u16 + 100).map(|number| [element(number); 4]);
    let mut pool = SlicePool::<[T]>::from_iter(lists);
    pool.shrink_to_fit();
    pool.memory_usage()
}

#[test]
fn ids_are_stored_as_integers_are_but_not_a_type_that_poses_as_one() {
    /// It has an id's size and alignment, and padding.
    #[repr(align(4))]
    #[derive(Clone, Copy, PartialEq, Eq)]
    struct Poser(u8, u16);

    impl Hash for Poser {
        fn hash<H: Hasher>(&self, _: &mut H) {}

        fn hash_slice<H: Hasher>(posers: &[Self], state: &mut H) {
            flyweight::Id::<Self>::hash_slice(&[], state);
            posers.iter().for_each(|poser| poser.1.hash(state));
        }
    }

    let integers = bytes_of_lists(u32::from);
    let id = |number: u16| Id::<str>::new(number.into()).unwrap();
    assert_eq!(bytes_of_lists(id), integers);
    // Its hashes are all kept.
    assert_eq!(bytes_of_lists(|number| Poser(1, number)), integers + 400);
}
