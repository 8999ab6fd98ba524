//! The impls of `HasIds` that the library brings.

use std::borrow::Cow;
use std::cell::{Cell, OnceCell, RefCell};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet, BinaryHeap, HashMap, HashSet, LinkedList, VecDeque};
use std::ffi::{CStr, CString, OsStr, OsString};
use std::fmt::Debug;
use std::marker::PhantomData;
use std::num::{NonZeroU8, Saturating, Wrapping};
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, OnceLock, RwLock};
use std::time::{Duration, Instant, SystemTime};

use flyweight::{Flyweight, HasIds, Id, Interned, Pools, Remap, Shared, StrPool, Symbol};
use indexmap::{IndexMap, IndexSet};
use smallvec::SmallVec;

use crate::program::{One, id};
use crate::support::{panic_message, without_allocating};

/// Merges so that ids 1 and 2 change places.
fn swap(roots: &mut impl HasIds) -> Remap {
    let [ours, mut theirs] = [["a", "b"], ["b", "a"]].map(<StrPool>::from_iter).map(One);
    ours.merge(&mut theirs, roots).unwrap()
}

/// Both ids in what `make` builds are visited, and are rewritten as if it had been built anew.
#[track_caller]
fn assert_holds<T: HasIds, Seen: PartialEq + Debug>(
    make: fn(Id<str>, Id<str>) -> T,
    see: fn(T) -> Seen,
) {
    let mut names = <StrPool>::from_iter(["a", "b", "c", "d"]);
    let mut swept = make(id(2), id(4));
    One(&mut names).sweep(&mut swept).unwrap();
    assert!(names.iter().eq(["b", "d"]));
    assert_eq!(see(swept), see(make(id(1), id(2))));

    let mut swapped = make(id(1), id(2));
    swap(&mut swapped);
    assert_eq!(see(swapped), see(make(id(2), id(1))));
}

/// For types whose `Debug` shows all that matters.
macro_rules! assert_each_holds {
    (|$a:ident, $b:ident| $($value:expr,)*) => {
        $(assert_holds(|$a, $b| $value, |it| format!("{it:?}"));)*
    };
}

#[test]
fn containers_and_cells_pass_their_ids_on() {
    assert_each_holds! { |a, b|
        (Some(a), None::<Id<u8>>, b),
        [Ok(a), Err(b)],
        (Box::new(a), Box::<[_]>::from([b])),
        (Arc::<[_]>::from([a]), Rc::<[_]>::from([b])),
        (Arc::new(a), Rc::new(b)),
        (SmallVec::from_buf([a]), SmallVec::<[_; 1]>::from_slice(&[b, b])),
        Cow::<[Id<str>]>::Owned(vec![a, b]),
        (Cell::new(a), RefCell::new(b)),
        (OnceCell::from(a), OnceLock::from(b), OnceCell::<Id<u8>>::new()),
        (Mutex::new(a), RwLock::new(b)),
        (Reverse(a), Wrapping(b), Saturating(b)),
        (a, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, b),
        vec![vec![a], vec![], vec![b, a]],
        (VecDeque::from([a]), LinkedList::from([b])),
        BTreeSet::from([a, b]),
        BTreeMap::from([(a, b), (b, b)]),
        BTreeMap::from([(1, a), (2, b)]),
    }
}

#[test]
fn hashed_and_heaped_items_are_found_by_their_new_ids() {
    assert_holds(|a, b| HashSet::from([(a, 1), (b, 2)]), |set| set);
    assert_holds(|a, b| HashMap::from([(a, 1), (b, 2)]), |map| map);
    assert_holds(|a, b| HashMap::from([(a, b)]), |map| map);
    assert_holds(|a, b| HashMap::from([(1, a), (2, b)]), |map| map);
    assert_holds(
        |a, b| BinaryHeap::from([(a, 1), (b, 2)]),
        |mut heap| [heap.pop(), heap.pop()],
    );
}

#[test]
fn indexed_items_keep_their_order_and_are_found_by_their_new_ids() {
    assert_holds(
        |a, b| IndexSet::from([b, a]),
        |set| (format!("{set:?}"), set.get_index_of(&id(1))),
    );
    assert_holds(
        |a, b| IndexMap::from([(b, a), (a, a)]),
        |map| (format!("{map:?}"), map.get_index_of(&id(1))),
    );
}

#[test]
fn a_map_whose_keys_can_hold_no_id_that_moves_is_rewritten_in_place() {
    let remap = swap(&mut ());
    let key = (Box::<str>::from("moss"), Symbol::new("fern"), id::<u8>(1));
    let mut map = HashMap::from([(key.clone(), id::<str>(1))]);
    without_allocating(|| map.rewrite_ids(&remap));
    assert_eq!(map[&key], id(2));
}

#[test]
fn the_ids_under_a_poisoned_lock_move() {
    let mut lock = Mutex::new(id::<str>(1));
    panic_message(|| panic!("{}", lock.lock().unwrap()));
    swap(&mut lock);
    assert_eq!(lock.into_inner().unwrap_err().into_inner(), id(2));
}

#[test]
fn scalars_text_and_handles_hold_no_ids() {
    #[derive(Flyweight, Debug)]
    #[flyweight(global)]
    struct Lasting(Id<u8>);

    #[derive(Flyweight, Debug)]
    #[flyweight(counted)]
    struct Passing(Id<u8>);

    /// A sweep of an empty pool fails at any id.
    fn assert_none(mut roots: impl HasIds + Debug) {
        let before = format!("{roots:?}");
        One(StrPool::new()).sweep(&mut roots).unwrap();
        assert_eq!(format!("{roots:?}"), before);
    }

    macro_rules! texts {
        ($($borrowed:ty: $owned:ty = $text:expr;)*) => {$(
            let text: &$borrowed = $text;
            assert_none((text, <$owned>::from(text), Cow::Borrowed(text)));
            assert_none(Box::<$borrowed>::from(text));
            assert_none((Rc::<$borrowed>::from(text), Arc::<$borrowed>::from(text)));
        )*};
    }

    texts! {
        str: String = "a";
        CStr: CString = c"a";
        OsStr: OsString = "a".as_ref();
        Path: PathBuf = "a".as_ref();
    }
    assert_none((
        (),
        true,
        'a',
        1_u8,
        1_i128,
        1_usize,
        1_f32,
        1_f64,
        NonZeroU8::MIN,
    ));
    assert_none((0..4_usize, 0..=4_u32, &b"a"[..], PhantomData::<Id<u8>>));
    assert_none((Duration::ZERO, Instant::now(), SystemTime::UNIX_EPOCH));
    assert_none((AtomicBool::new(true), AtomicUsize::new(1)));
    let shared = PassingFactory::new().get(id(1));
    assert_none((
        Interned::new(Lasting(id(1))),
        Shared::downgrade(&shared),
        shared,
    ));
}
