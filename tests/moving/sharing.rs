//! Ids behind an `Rc`, an `Arc` or a borrowed `Cow`.

use std::borrow::Cow;
use std::cell::{OnceCell, RefCell};
use std::rc::{Rc, Weak};
use std::sync::{Arc, Mutex, RwLock};

use flyweight::{HasIds, Id, IdMap, Pool, Pools, RemapError, StrPool};

use crate::program::{One, WithNames, assert_refused, id, letters};
use crate::support::{panic_message, without_allocating};

#[test]
fn a_pointer_with_one_holder_is_rewritten_in_place_and_needs_no_clone() {
    let mut roots = (
        Arc::new(Mutex::new(vec![id::<str>(2)])),
        Rc::new(Rc::<[_]>::from([RefCell::new(id::<str>(3))])),
    );
    let addresses = (Arc::as_ptr(&roots.0), Rc::as_ptr(&roots.1));
    letters().sweep(&mut roots).unwrap();
    assert_eq!(*roots.0.lock().unwrap(), [id(1)]);
    assert_eq!(*roots.1[0].borrow(), id(2));
    assert_eq!((Arc::as_ptr(&roots.0), Rc::as_ptr(&roots.1)), addresses);
}

#[test]
fn two_roots_that_share_a_list_of_moving_ids_are_refused_and_go_on_sharing() {
    let list = Rc::new(RefCell::new(vec![id::<str>(2)]));
    let mut roots = (Rc::clone(&list), list);
    assert_refused(&mut roots, "alloc::rc::Rc<core::cell::RefCell<");
    assert!(Rc::ptr_eq(&roots.0, &roots.1));
    assert_eq!(*roots.0.borrow(), [id(2)]);
}

#[test]
fn so_is_a_root_that_a_worker_or_a_weak_pointer_holds_until_that_lets_go() {
    let mut recent = Arc::new(RwLock::new(id::<str>(2)));
    let worker = Arc::clone(&recent);
    assert_refused(&mut recent, "alloc::sync::Arc<");
    let mut weak = Arc::downgrade(&worker);
    drop(worker);
    assert_refused(&mut recent, "alloc::sync::Arc<");
    assert_refused(&mut weak, "alloc::sync::Arc<");
    assert_eq!(*weak.upgrade().unwrap().read().unwrap(), id(2));

    drop(weak);
    letters().sweep(&mut recent).unwrap();
    assert_eq!(*recent.read().unwrap(), id(1));
    letters().sweep(&mut Weak::<Id<str>>::new()).unwrap();
}

#[test]
fn an_id_is_found_at_any_depth_in_a_shared_object() {
    fn assert_found(object: impl HasIds + 'static) {
        let shared = Rc::new(object);
        assert_refused(&mut Rc::clone(&shared), "alloc::rc::Rc<");
    }

    let moving = id::<str>(2);
    assert_found(Box::new(Some(Arc::new([moving]))));
    assert_found(OnceCell::from(moving));
    assert_found(IdMap::from_iter([(moving, 0_u8)]));
    assert_found(Cow::<[_]>::Owned(vec![moving]));
}

#[test]
fn a_generic_holder_of_pointers_needs_no_bounds_of_its_own() {
    #[derive(HasIds)]
    struct Tree<A, B>(Arc<A>, B, Vec<Rc<Tree<A, B>>>, Weak<Self>);

    let mut tree = Tree(Arc::new(id::<str>(2)), (), Vec::new(), Weak::new());
    letters().sweep(&mut tree).unwrap();
    assert_eq!(*tree.0, id(1));
}

#[test]
fn the_message_names_the_types_and_the_ways_out() {
    let list: Arc<[Id<str>]> = Arc::new([id(2)]);
    let error = letters().sweep(&mut Arc::clone(&list)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "id 2 of `str` moves, but cannot be rewritten behind a shared \
         `alloc::sync::Arc<[flyweight::id::Id<str>]>`; put the shared value in a pool (a `SlicePool` \
         for a list) and hold its id, or mark the pool of `str` `#[pool(kept)]`; an `Rc` or an `Arc` \
         is rewritten if you first drop its other holders, weak ones too"
    );
}

#[test]
fn a_pools_value_is_held_to_the_same_rule() {
    let list: Arc<[Id<str>]> = Arc::new([id(2)]);
    let lists = Pool::<_>::from_iter([Arc::clone(&list)]);
    let mut pools = WithNames(lists, letters().0);
    let mut root = id::<Arc<[Id<str>]>>(1);
    let swept = pools.sweep(&mut root);
    let merged = WithNames::default().merge(&mut pools, &mut root);
    for outcome in [swept, merged] {
        assert!(matches!(outcome, Err(RemapError::MovingIdIsShared { .. })));
    }

    drop(list);
    pools.sweep(&mut root).unwrap();
    assert_eq!(*pools.0[root], [id(1)]);
    assert!(pools.1.iter().eq(["b"]));
}

#[derive(Pools)]
struct WithKept(#[pool] StrPool, #[pool(kept)] Pool<u8>);

fn with_kept(numbers: [u8; 2]) -> WithKept {
    WithKept(letters().0, Pool::from_iter(numbers))
}

#[test]
fn a_shared_object_without_moving_ids_stays_shared_and_its_kept_ids_count() {
    let shared = Rc::new(RefCell::new((id::<u8>(2), None::<Id<str>>)));
    let mut roots = (Rc::clone(&shared), Rc::downgrade(&shared), id::<str>(3));
    with_kept([1, 2]).sweep(&mut roots).unwrap();
    assert!(Rc::ptr_eq(&roots.0, &shared) && roots.1.upgrade().is_some());
    assert_eq!(roots.2, id(1));

    let merged = with_kept([1, 9]).merge(&mut with_kept([1, 2]), &mut roots);
    assert!(matches!(merged, Err(RemapError::KeptPoolsDiffer { .. })));
    shared.borrow_mut().0 = id(3);
    let checked = with_kept([1, 2]).check(&roots);
    assert!(matches!(checked, Err(RemapError::UnknownId { id: 3, .. })));
}

#[test]
fn a_shared_object_counts_though_it_was_first_met_under_a_dead_key() {
    let unknown = Rc::new(id::<u8>(3));
    let dead = IdMap::from_iter([(id::<str>(1), Rc::clone(&unknown))]);
    let swept = with_kept([1, 2]).sweep(&mut (dead, unknown));
    assert!(matches!(swept, Err(RemapError::UnknownId { id: 3, .. })));
}

#[test]
fn a_borrowed_cow_is_copied_unless_that_would_part_a_cell_or_a_pointer_from_its_holder() {
    let ids = [id::<str>(2)];
    let mut plain = Cow::Borrowed(&ids[..]);
    letters().sweep(&mut plain).unwrap();
    assert_eq!(*plain, [id(1)]);

    let cell = RefCell::new(id::<str>(2));
    assert_refused(&mut Cow::Borrowed(&cell), "alloc::borrow::Cow<");
    let pointer = Rc::new(id::<str>(2));
    assert_refused(&mut Cow::Borrowed(&pointer), "alloc::rc::Rc<");
}

#[test]
fn rewriting_by_hand_panics_at_a_shared_id_that_changes_and_copies_nothing_else() {
    let mut ids = Rc::new(RefCell::new(Vec::<Id<str>>::new()));
    let _other = Rc::clone(&ids);
    let remap = letters().sweep(&mut (&mut ids, id::<str>(2))).unwrap();
    ids.borrow_mut().push(id(2));
    let message = panic_message(|| ids.rewrite_ids(&remap));
    assert!(message.starts_with("id 2 of `str` moves, but cannot be rewritten"));

    let bytes: Arc<[u8]> = Arc::new([1, 2]);
    let mut rest = (Arc::clone(&bytes), Cow::Borrowed("text"));
    without_allocating(|| rest.rewrite_ids(&remap));
}

#[derive(HasIds, Default)]
struct Node {
    value: Option<Id<Holder>>,
    links: RefCell<Vec<Weak<Node>>>,
}

/// A pool's value, which leads to a shared object.
#[derive(flyweight::Flyweight, HasIds)]
struct Holder(u8, #[flyweight(skip)] Option<Rc<Node>>);

#[test]
fn a_check_accepts_a_cycle_of_pointers_unless_it_passes_through_a_value() {
    // Value 1 leads to a ring of two nodes, of which the first names value 2.
    let check = |second_leads_back: bool| {
        let first = Rc::new(Node {
            value: Some(id(2)),
            ..Node::default()
        });
        let second = Rc::new(Node::default());
        first.links.borrow_mut().push(Rc::downgrade(&second));
        second.links.borrow_mut().push(Rc::downgrade(&first));
        let values = [
            Holder(1, Some(Rc::clone(&first))),
            Holder(2, second_leads_back.then(|| Rc::clone(&second))),
        ];
        One(<HolderFactory>::from_iter(values)).check(&first)
    };
    assert_eq!(check(false), Ok(()));
    assert!(matches!(check(true), Err(RemapError::Cycle { id: 2, .. })));
}
