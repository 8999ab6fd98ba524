//! Moving their values into our factories.

use std::sync::Barrier;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use flyweight::{Factory, Flyweight, HasIds, Id, Interner, Pool, Pools, StrPool};

use crate::program::{Program, Ty, TyFactory, WithNames, id};
use crate::support::Colliding;

#[test]
fn a_list_keeps_its_item_and_the_remap_says_where_each_value_went() {
    let ours = Program::default();
    let mut theirs = Program::default();
    let int = ours.ty(Ty::Int);
    let their_bool = theirs.named("Bool");
    let their_list = theirs.ty(Ty::List(their_bool));
    let their_int = theirs.ty(Ty::Int);

    let moved = ours.merge(&mut theirs, &mut ()).unwrap();

    assert_eq!((ours.lens(), theirs.lens()), ([1, 3, 0], [0; 3]));
    assert_eq!(moved.get(their_int), Some(int));
    let list = ours.ty(Ty::List(ours.named("Bool")));
    assert_eq!(moved.get(their_list), Some(list));
    assert_eq!(
        (moved.get(id::<Ty>(4)), moved.get(id::<u8>(1))),
        (None, None)
    );
    assert!(format!("{moved:?}").contains(r#"::Ty": {1: 2, 2: 3, 3: 1}"#));
}

#[test]
fn takes_pools_and_interners_whose_keys_hold_ids_and_our_value_wins() {
    type Label = (Id<str>, u8);

    #[derive(Default, Pools)]
    struct Side {
        #[pool]
        sides: Interner<Id<Label>, (char, Id<str>), Colliding>,
        #[pool]
        labels: Pool<Label, Colliding>,
        #[pool]
        names: StrPool<Colliding>,
    }

    let [mut ours, mut theirs] = <[Side; 2]>::default();
    ours.names.extend(["a", "b"]);
    ours.labels.extend([(id(2), 0)]);
    ours.sides.extend([(id(1), ('o', id(1)))]);
    theirs.names.extend(["c", "b"]);
    theirs.labels.extend([(id(1), 0), (id(2), 0)]);
    theirs
        .sides
        .extend([(id(2), ('t', id(2))), (id(1), ('t', id(1)))]);

    ours.merge(&mut theirs, &mut ()).unwrap();

    let Side {
        sides,
        labels,
        names,
    } = ours;
    assert!(names.iter().eq(["a", "b", "c"]));
    assert!(labels.into_iter().eq([(id(2), 0), (id(3), 0)]));
    let expected = [(id(1), ('o', id(1))), (id(2), ('t', id(3)))];
    assert!(sides.into_iter().eq(expected));
}

#[test]
fn takes_factories_behind_pointers_and_in_generic_code() {
    #[derive(Pools)]
    struct Borrowed<'a, T>(#[pool] &'a mut Factory<T>, #[pool] Box<StrPool>);

    fn absorb<T: Flyweight + HasIds + 'static>(ours: &mut Factory<T>, theirs: &mut Factory<T>) {
        let mut theirs = Borrowed(theirs, Box::default());
        Borrowed(ours, Box::default())
            .merge(&mut theirs, &mut ())
            .unwrap();
    }

    let mut ours = <TyFactory>::from_iter([Ty::Int]);
    absorb(
        &mut ours,
        &mut <TyFactory>::from_iter([Ty::Int, Ty::List(id(1))]),
    );
    assert_eq!(format!("{ours:?}"), "{1: Int, 2: List(Id(1))}");
}

#[test]
fn theirs_is_left_with_no_memory_and_its_limits_and_can_be_used_again() {
    let ours = Program::default();
    let mut theirs = Program::default();
    theirs.types.set_limit(1);
    theirs.names.set_text_limit(4);
    for name in ["moss", "fern"] {
        let mut root = theirs.named(name);
        ours.merge(&mut theirs, &mut root).unwrap();
        assert_eq!(root, ours.named(name));
        assert_eq!(theirs.types.memory_usage() + theirs.names.memory_usage(), 0);
        assert_eq!((theirs.types.limit(), theirs.names.text_limit()), (1, 4));
    }
}

#[test]
fn fields_outside_the_key_are_rewritten_and_skipped_ones_are_not() {
    #[derive(Flyweight, HasIds)]
    struct Item {
        key: u8,
        #[flyweight(supplied)]
        doc: Id<str>,
        #[flyweight(supplied)]
        #[has_ids(skip)]
        other: Id<str>,
    }

    let ours = WithNames(ItemFactory::new(), StrPool::from_iter(["ours"]));
    let item = Item {
        key: 0,
        doc: id(1),
        other: id(1),
    };
    let mut theirs = WithNames(ItemFactory::from_iter([item]), StrPool::from_iter(["doc"]));
    ours.merge(&mut theirs, &mut ()).unwrap();
    let items = ours.0;
    assert_eq!((items[id(1)].doc, items[id(1)].other), (id(2), id(1)));
}

#[test]
fn other_threads_may_intern_and_merge_meanwhile() {
    const NAMES: usize = 3000;
    let chain =
        |program: &Program, number: usize| program.ty(Ty::List(program.named(&number.to_string())));
    let ours = Program::default();
    let start = Barrier::new(3);
    let is_done = AtomicBool::new(false);
    let merge = |numbers: Vec<usize>| {
        let mut theirs = Program::default();
        let mut roots: Vec<_> = numbers.iter().map(|&it| chain(&theirs, it)).collect();
        start.wait();
        ours.merge(&mut theirs, &mut roots).unwrap();
        assert!(numbers.iter().map(|&it| chain(&ours, it)).eq(roots));
    };
    thread::scope(|scope| {
        let upwards = scope.spawn(|| merge((0..NAMES).collect()));
        let downwards = scope.spawn(|| merge((0..NAMES).rev().collect()));
        scope.spawn(|| {
            start.wait();
            let steps = (0..).take_while(|_| !is_done.load(Relaxed));
            steps.for_each(|step| _ = chain(&ours, step * 7 % NAMES));
        });
        let results = [upwards.join(), downwards.join()];
        is_done.store(true, Relaxed);
        assert!(results.iter().all(Result::is_ok));
    });
    assert_eq!(ours.lens(), [NAMES, 2 * NAMES, 0]);
}
