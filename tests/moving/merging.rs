//! Moving their values into our factories.

use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Arc, Barrier, LazyLock};
use std::thread;

use flyweight::{Factory, Flyweight, HasIds, Id, Interner, Merge, Pool, StrPool};

use crate::program::{Program, Ty, TyFactory, id};
use crate::support::Colliding;

#[test]
fn a_list_keeps_its_item_and_the_remap_says_where_each_value_went() {
    let (ours, mut theirs) = (Program::default(), Program::default());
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
    let names: StrPool = ["a", "b"].into_iter().collect();
    let labels = Pool::<Label>::from_iter([(id(2), 0)]);
    let sides = Interner::<Id<Label>, (char, Id<str>)>::from_iter([(id(1), ('o', id(1)))]);

    let mut their_names: StrPool<Colliding> = ["c", "b"].into_iter().collect();
    let mut their_labels = Pool::<Label, Colliding>::from_iter([(id(1), 0), (id(2), 0)]);
    let mut their_sides = Interner::<Id<Label>, (char, Id<str>), Colliding>::default();
    their_sides.extend([(id(2), ('t', id(2))), (id(1), ('t', id(1)))]);

    Merge::new()
        .with(&sides, &mut their_sides)
        .with(&labels, &mut their_labels)
        .with(&names, &mut their_names)
        .run(&mut ())
        .unwrap();

    assert!(names.iter().eq(["a", "b", "c"]));
    assert!(labels.into_iter().eq([(id(2), 0), (id(3), 0)]));
    let expected = [(id(1), ('o', id(1))), (id(2), ('t', id(3)))];
    assert!(sides.into_iter().eq(expected));
}

#[test]
fn takes_factories_behind_pointers_and_in_generic_code() {
    static TYPES: LazyLock<Arc<TyFactory>> = LazyLock::new(Arc::default);

    fn absorb<T: Flyweight + HasIds + 'static>(ours: &Factory<T>, theirs: &mut Factory<T>) {
        Merge::new().with(ours, theirs).run(&mut ()).unwrap();
    }

    let mut boxed = Box::new(<TyFactory>::from_iter([Ty::Int]));
    Merge::new().with(&TYPES, &mut boxed).run(&mut ()).unwrap();
    boxed.extend([Ty::Int, Ty::List(id(1))]);
    absorb(&TYPES, &mut boxed);
    assert_eq!(format!("{:?}", *TYPES), "{1: Int, 2: List(Id(1))}");
}

#[test]
fn ids_of_a_kept_type_stay() {
    let (ours, mut theirs) = (Program::default(), Program::default());
    ours.ty(Ty::Int);
    let name = id(u32::MAX);
    let mut roots = (name, theirs.ty(Ty::Named(name)));
    let merge = Merge::new().keep::<str>().keep::<str>();
    let merge = merge.with(&ours.types, &mut theirs.types);
    assert!(format!("{merge:?}").ends_with(r#"::Ty"], keep: ["str", "str"] }"#));
    let moved = merge.run(&mut roots).unwrap();
    assert_eq!(roots, (name, ours.ty(Ty::Named(name))));
    assert_eq!((ours.types.count(), moved.get(name)), (2, Some(name)));
}

#[test]
fn theirs_is_left_with_no_memory_and_its_limits_and_can_be_used_again() {
    let (ours, mut theirs) = (Program::default(), Program::default());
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

    let (names, items) = (<StrPool>::from_iter(["ours"]), ItemFactory::new());
    let mut their_names = <StrPool>::from_iter(["doc"]);
    let (key, doc, other) = (0, id(1), id(1));
    let mut their_items = <ItemFactory>::from_iter([Item { key, doc, other }]);
    let merge = Merge::new().with(&names, &mut their_names);
    merge.with(&items, &mut their_items).run(&mut ()).unwrap();
    assert_eq!((items[id(1)].doc, items[id(1)].other), (id(2), id(1)));
}

#[test]
fn other_threads_may_intern_and_merge_meanwhile() {
    const NAMES: usize = 3000;
    let chain =
        |program: &Program, number: usize| program.ty(Ty::List(program.named(&number.to_string())));
    let (ours, start, is_done) = (Program::default(), Barrier::new(3), AtomicBool::new(false));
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
