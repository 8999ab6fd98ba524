//! Pools whose ids stay.

use std::sync::Arc;

use flyweight::{
    Flyweight, HasIds, Id, IdMap, Interner, Pool, Pools, RemapError, SlicePool, StrPool,
};

use crate::program::{Ty, TyFactory, id};

#[derive(Pools)]
struct Types<Kept>(#[pool] TyFactory, #[pool(kept)] Kept);

fn types<Kept>(kept: Kept, values: impl IntoIterator<Item = Ty>) -> Types<Kept> {
    Types(values.into_iter().collect(), kept)
}

fn names(texts: &str) -> StrPool {
    texts.split(' ').collect()
}

/// `share` gives a pool of two names.
#[track_caller]
fn assert_ids_stay<Kept>(share: impl Fn() -> Kept)
where
    Types<Kept>: Pools,
{
    let name = id::<str>(2);
    let mut ours = types(share(), [Ty::Int]);
    let mut roots = (name, id::<Ty>(1));
    let moved = ours.merge(&mut types(share(), [Ty::Named(name)]), &mut roots);
    assert_eq!(moved.unwrap().get(name), Some(name));
    assert_eq!(roots, (name, id(2)));

    ours.sweep(&mut roots).unwrap();
    assert_eq!(roots, (name, id(1)));
    assert_eq!(format!("{:?}", ours.0), "{1: Named(Id(2))}");
    assert_eq!(ours.check(&roots), Ok(()));
    for outcome in [
        ours.check(&id::<str>(3)).err(),
        ours.sweep(&mut id::<str>(3)).err(),
    ] {
        assert!(matches!(outcome, Some(RemapError::UnknownId { id: 3, .. })));
    }
}

#[test]
fn a_kept_pool_may_be_owned_borrowed_shared_or_packed() {
    let shared = Arc::new(names("unused used"));
    assert_ids_stay(|| names("unused used"));
    assert_ids_stay(|| &*shared);
    assert_ids_stay(|| Arc::clone(&shared));
    assert_ids_stay(|| shared.pack());
    assert_eq!(shared.len(), 2);
}

#[test]
fn or_be_a_global_factory_and_its_ids_always_keep_their_entries() {
    #[derive(Flyweight, HasIds)]
    #[flyweight(global)]
    struct Unit(char);

    let gram = UnitFactory::global().get('g').to_id();
    let mut pools = types(UnitFactory::global(), [Ty::List(id(2)), Ty::Int]);
    let mut table = IdMap::from_iter([(gram, id::<Ty>(2))]);
    pools.sweep(&mut table).unwrap();
    assert_eq!((table[gram], pools.0.count()), (id(1), 1));
}

#[test]
fn a_kept_list_of_ids_that_move_is_refused_before_anything_changes() {
    let lists = SlicePool::<[Id<Ty>]>::new();
    let mut empty = lists.intern(&[]).to_id();
    let mut list = lists.intern(&[id(2)]).to_id();
    let mut pools = types(&lists, [Ty::Int, Ty::List(id(1))]);
    let ours = types(&lists, []);

    let errors = [
        pools.check(&()).err(),
        pools.sweep(&mut ()).err(),
        ours.merge(&mut pools, &mut list).err(),
    ];
    for error in errors.map(Option::unwrap) {
        assert!(matches!(
            error,
            RemapError::MovingIdInKeptPool {
                id: 2,
                holder_id: 2,
                ..
            }
        ));
        assert!(error.to_string().contains("mark both pools `#[pool]`"));
    }
    assert_eq!((pools.0.count(), ours.0.count()), (2, 0));

    // A merge leaves alone what it does not reach.
    ours.merge(&mut pools, &mut empty).unwrap();
}

#[test]
fn a_merge_follows_its_values_through_any_number_of_kept_ones() {
    #[derive(HasIds, PartialEq, Eq, Hash)]
    enum Scope {
        Named(Id<Entry>),
        Inside(Id<Scope>),
    }
    #[derive(HasIds, PartialEq, Eq, Hash)]
    struct Entry(Option<Id<Scope>>);
    #[derive(Pools)]
    struct Side<'a>(#[pool] Pool<Entry>, #[pool(kept)] &'a Pool<Scope>);

    let scopes = Pool::from_iter([Scope::Named(id(1)), Scope::Inside(id(1))]);
    let mut theirs = Side(Pool::from_iter([Entry(None), Entry(Some(id(2)))]), &scopes);
    let outcome = Side(Pool::new(), &scopes).merge(&mut theirs, &mut ());
    assert!(matches!(
        outcome,
        Err(RemapError::MovingIdInKeptPool { holder_id: 1, .. })
    ));
}

#[test]
fn a_moving_id_is_found_in_a_key_and_however_deep_in_a_type() {
    #[derive(HasIds, PartialEq, Eq, Hash)]
    struct Tree(Vec<Self>, Option<(u8, [Id<Ty>; 1])>);
    #[derive(HasIds, PartialEq, Eq, Hash)]
    struct In<T>(T);

    fn assert_found<Kept>(kept: Kept)
    where
        Types<Kept>: Pools,
    {
        let outcome = types(kept, [Ty::Int]).sweep(&mut ());
        assert!(matches!(
            outcome,
            Err(RemapError::MovingIdInKeptPool { .. })
        ));
    }

    let ty = id::<Ty>(1);
    let leaf = Tree(Vec::new(), Some((0, [ty])));
    assert_found(Pool::<_>::from_iter([Tree(vec![leaf], None)]));
    assert_found(Pool::<_>::from_iter([In(vec![Some((0_u8, [ty]))])]));
    assert_found(Pool::<_>::from_iter([In(In(In(In(In(In(In(In(In(
        In(ty),
    )))))))))]));
    assert_found(Interner::<Id<Ty>, u8>::from_iter([(ty, 0)]));
}

#[test]
fn a_kept_pool_whose_values_can_hold_no_id_is_not_looked_into() {
    /// Stands for a scalar, and tells if it is visited.
    #[derive(PartialEq, Eq, Hash)]
    struct Untouched;

    impl HasIds for Untouched {
        fn visit_ids(&self, _: &mut flyweight::IdVisitor) {
            panic!("it was looked into");
        }

        fn rewrite_ids(&mut self, _: &flyweight::Remap) {}

        fn __may_hold_ids(_: flyweight::__private::Sought<'_>) -> bool {
            false
        }
    }

    #[derive(HasIds, PartialEq, Eq, Hash)]
    struct Unit(String, Option<u32>, Vec<(char, Untouched)>);

    let unit = Unit("gram".into(), None, vec![('g', Untouched)]);
    let mut pools = types(Pool::<Unit>::from_iter([unit]), []);
    assert_eq!(pools.check(&id::<Unit>(1)), Ok(()));
    pools.sweep(&mut id::<Unit>(1)).unwrap();
}

#[test]
fn a_merge_is_refused_if_a_kept_id_that_they_use_means_something_else_to_us() {
    let merge = |our_names, used| {
        let mut theirs = types(names("same theirs more"), [Ty::Named(id(used))]);
        types(names(our_names), [])
            .merge(&mut theirs, &mut ())
            .err()
    };
    assert_eq!(merge("same ours", 1), None);
    for (our_names, used) in [("same ours", 2), ("same ours", 3), ("theirs same", 1)] {
        let error = merge(our_names, used);
        assert!(matches!(error, Some(RemapError::KeptPoolsDiffer { id, .. }) if id == used));
    }
}
