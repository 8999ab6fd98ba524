//! Ids behind an `Interned` or a `Shared`.

use std::collections::HashSet;
use std::sync::OnceLock;

use std::rc::Rc;

use flyweight::{Flyweight, HasIds, Id, Interned, Pool, Pools, RemapError, Shared, WeakShared};

use crate::program::{WithNames, assert_refused, id, letters, on_a_small_stack};

#[derive(Flyweight, HasIds)]
#[flyweight(global)]
struct Lasting(Id<str>);

#[derive(Flyweight, HasIds)]
#[flyweight(counted)]
struct Passing(Option<Id<str>>, Option<Shared<Self>>);

#[test]
fn a_moving_id_behind_a_handle_is_refused() {
    assert_refused(&mut Interned::new(Lasting(id(2))), "flyweight::global");
    let mut shared = PassingFactory::new().intern_owned(Passing(Some(id(2)), None));
    assert_refused(&mut shared, "flyweight::counted");
    let mut weak = Shared::downgrade(&shared);
    assert_refused(&mut weak, "flyweight::counted");
    drop(shared);
    letters().sweep(&mut weak).unwrap();
}

#[test]
fn so_is_one_in_a_pools_value_whether_the_pool_moves_or_is_kept() {
    #[derive(Pools)]
    struct Kept(
        #[pool(kept)] Pool<Interned<Lasting>>,
        #[pool] flyweight::StrPool,
    );

    let handles = || Pool::<_>::from_iter([Interned::new(Lasting(id(2)))]);
    let moving = WithNames(handles(), letters().0).sweep(&mut id::<Interned<Lasting>>(1));
    assert!(matches!(moving, Err(RemapError::MovingIdIsShared { .. })));
    let kept = Kept(handles(), letters().0).sweep(&mut ());
    assert!(matches!(kept, Err(RemapError::MovingIdInKeptPool { .. })));
}

#[test]
fn so_is_one_at_the_end_of_a_long_chain_on_a_small_stack() {
    on_a_small_stack(|| {
        let links = PassingFactory::new();
        let first = links.intern_owned(Passing(Some(id(2)), None));
        let link = |rest, _| links.intern_owned(Passing(None, Some(rest)));
        assert_refused(&mut (0..20_000).fold(first, link), "flyweight::counted");
    });
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Kind {
    Plain,
}

/// Neither it nor `Kind` is `HasIds`.
#[derive(Flyweight)]
#[flyweight(global)]
enum Unasked {
    Leaf(String, Kind),
    Pair(Interned<Self>, Interned<Self>),
    Whole(Interned<UnaskedWhole>),
}

#[derive(Flyweight, Clone, PartialEq, Eq, Hash)]
#[flyweight(whole, global)]
struct UnaskedWhole(Vec<Id<str>>);

#[test]
fn a_value_that_derives_only_flyweight_is_looked_into_and_each_is_met_once() {
    let doubled = |leaf| {
        let pair = |half, _| Interned::new(Unasked::Pair(half, half));
        (0..64).fold(Interned::new(leaf), pair)
    };
    let harmless = doubled(Unasked::Leaf("moss".into(), Kind::Plain));
    let mut roots = (HashSet::from([harmless]), harmless, id::<str>(2));
    letters().sweep(&mut roots).unwrap();
    assert!(roots.0.contains(&harmless) && roots.2 == id(1));

    let named = Unasked::Whole(Interned::new(UnaskedWhole(vec![id(2)])));
    assert_refused(&mut doubled(named), "flyweight::global");
}

#[test]
fn a_field_outside_the_key_counts_unless_has_ids_skips_it() {
    #[derive(Flyweight)]
    #[flyweight(counted)]
    struct Cached(u8, #[flyweight(skip)] OnceLock<Id<str>>);

    #[derive(Flyweight, HasIds)]
    #[flyweight(counted)]
    struct Foreign(#[has_ids(skip)] Id<str>);

    let mut cached = CachedFactory::new().get(1);
    cached.1.set(id(2)).unwrap();
    assert_refused(&mut cached, "flyweight::counted");
    letters()
        .sweep(&mut ForeignFactory::new().get(id(2)))
        .unwrap();
}

#[test]
fn an_id_of_a_pool_that_the_struct_lacks_is_no_fault_there_but_an_unknown_one_is() {
    #[derive(Flyweight, HasIds)]
    #[flyweight(global)]
    struct Elsewhere(Id<u8>);

    letters()
        .sweep(&mut Interned::new(Elsewhere(id(9))))
        .unwrap();
    let checked = letters().check(&Interned::new(Lasting(id(9))));
    assert!(matches!(checked, Err(RemapError::UnknownId { id: 9, .. })));

    // Inside a shared object, the visits to the handle and to the pointer beside it both wait.
    let check = |beside: Option<Id<u8>>| {
        let beside = Rc::new(beside);
        let outer = Rc::new((Rc::clone(&beside), Interned::new(Elsewhere(id(9)))));
        letters().check(&Rc::clone(&outer))
    };
    assert_eq!(check(None), Ok(()));
    let checked = check(Some(id(8)));
    assert!(matches!(
        checked,
        Err(RemapError::UnlistedType { id: 8, .. })
    ));
}

#[test]
fn a_generic_holder_of_handles_needs_no_bounds_of_its_own() {
    #[derive(HasIds)]
    struct Handles<A, B>(Interned<A>, Vec<Shared<B>>, Option<WeakShared<Vec<B>>>);

    let lasting = Interned::new(Lasting(id(2)));
    let mut handles = Handles::<_, Passing>(lasting, Vec::new(), None);
    assert_refused(&mut handles, "flyweight::global");
}
