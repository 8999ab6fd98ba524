//! What is refused, and that nothing has changed by then.

use std::any::type_name;
use std::cell::OnceCell;
use std::fmt::Debug;
use std::sync::LazyLock;

use flyweight::{Flyweight, HasIds, Id, IdVisitor, Pool, Pools, Remap, RemapError, StrPool};

use crate::program::{Expr, One, Program, Ty, id};

type Outcome = Result<Remap, RemapError>;

/// Our side, and theirs, in which every id would have to change.
fn sides() -> (Program, Program) {
    let ours = Program::default();
    let theirs = Program::default();
    ours.expr(Expr::SizeOf(ours.named("ours")));
    theirs.named("unused");
    theirs.expr(Expr::SizeOf(theirs.named("theirs")));
    (ours, theirs)
}

/// The message of the error that `action` gives, without changing anything.
#[track_caller]
fn refusal<Roots: Debug>(
    (ours, mut theirs): (Program, Program),
    mut roots: Roots,
    action: impl FnOnce(&Program, &mut Program, &mut Roots) -> Outcome,
) -> String {
    let before = format!("{ours:?} {theirs:?} {roots:?}");
    let error = action(&ours, &mut theirs, &mut roots).unwrap_err();
    assert_eq!(format!("{ours:?} {theirs:?} {roots:?}"), before);
    error.to_string().replace("moving::program::", "")
}

/// Both operations refuse `roots` in the same words.
#[track_caller]
fn refusal_by_both<Roots: HasIds + Clone + Debug>(
    sides: (Program, Program),
    roots: Roots,
) -> String {
    let by_sweep = refusal(sides.clone(), roots.clone(), |_, it, roots| it.sweep(roots));
    assert_eq!(refusal(sides, roots, Program::merge), by_sweep);
    by_sweep
}

#[test]
fn an_id_whose_type_has_no_pool() {
    let expected = "id 7 of `u8` was reached, but the struct has no pool of that type";
    assert!(refusal_by_both(sides(), (id::<Ty>(2), id::<u8>(7))).starts_with(expected));

    let mut types = One(sides().1.types);
    let in_values = [
        types.check(&()).err(),
        One::default().merge(&mut types, &mut ()).err(),
        types.sweep(&mut id::<Ty>(1)).err(),
    ];
    for error in in_values.map(Option::unwrap) {
        assert!(error.to_string().starts_with("id 1 of `str` was reached"));
    }
}

#[test]
fn an_unknown_id_in_a_root_or_a_value() {
    let roots = [2, 3, 4].map(id::<Ty>);
    let message = refusal_by_both(sides(), roots);
    assert_eq!(message, "id 3 of `Ty` is unknown to its pool");

    let sides = sides();
    let root = sides.1.ty(Ty::Array(id(2), id(u32::MAX)));
    let message = refusal_by_both(sides, root);
    assert_eq!(message, "id 4294967295 of `Expr` is unknown to its pool");
}

#[test]
fn two_pools_of_one_type_whether_kept_or_not() {
    #[derive(Default, Pools)]
    struct Moving(#[pool] StrPool, #[pool] StrPool);
    #[derive(Default, Pools)]
    struct Mixed(#[pool] StrPool, #[pool(kept)] StrPool);
    #[derive(Default, Pools)]
    struct Kept(#[pool(kept)] StrPool, #[pool(kept)] StrPool);

    fn assert_refused<P: Pools + Default>(mut pools: P) -> P {
        let errors = [
            pools.check(&()).err(),
            pools.sweep(&mut ()).err(),
            P::default().merge(&mut pools, &mut ()).err(),
        ];
        for error in errors.map(Option::unwrap) {
            assert!(matches!(
                error,
                RemapError::RepeatedType {
                    type_name: "str",
                    ..
                }
            ));
            assert!(error.to_string().contains("`symbols!`"));
        }
        pools
    }

    let hosts = || StrPool::from_iter(["old.example", "new.example"]);
    assert_eq!(assert_refused(Mixed(hosts(), hosts())).0, hosts());
    assert_refused(Moving::default());
    assert_refused(Kept::default());
}

#[test]
fn in_a_merge_a_value_that_names_itself_or_a_later_one() {
    for named in [3, 4] {
        let sides = sides();
        sides.1.ty(Ty::List(id(named)));
        sides.1.ty(Ty::Int);
        let expected = format!("value 3 of `Ty` names id {named} of `Ty`, which cannot");
        assert!(refusal(sides, (), Program::merge).starts_with(&expected));
    }

    // The array names the third expression, which comes after one that names the array.
    let sides = sides();
    let array = sides.1.ty(Ty::Array(id(1), id(3)));
    sides.1.expr(Expr::SizeOf(array));
    sides.1.expr(Expr::Number(0));
    let message = refusal(sides, (), Program::merge);
    assert!(message.starts_with("value 2 of `Expr` names id 3 of `Ty`"));
}

#[test]
fn a_cell_that_was_filled_later_can_name_a_later_value_too() {
    #[derive(Flyweight, HasIds)]
    struct Step(u8, #[flyweight(skip)] OnceCell<Id<Self>>);

    let ours = One::default();
    let mut theirs = One(StepFactory::new());
    theirs.0.get(1).1.get_or_init(|| theirs.0.get(2).to_id());
    let outcome = ours.merge(&mut theirs, &mut ());
    assert!(matches!(
        outcome,
        Err(RemapError::LaterId { type_name: name, id: 2, holder_id: 1, .. })
            if name == type_name::<Step>()
    ));
}

#[test]
fn in_a_merge_a_limit_that_leaves_no_room_for_all_of_theirs() {
    type SetLimit = fn(&Program, usize);
    let limits: [(SetLimit, usize, &str); 3] = [
        (|ours, limit| ours.types.set_limit(limit), 3, "`Ty`"),
        (|ours, limit| ours.names.set_limit(limit), 3, "`str`"),
        (|ours, limit| ours.names.set_text_limit(limit), 16, "`str`"),
    ];
    for (set_limit, enough, name) in limits {
        let (ours, mut theirs) = sides();
        set_limit(&ours, enough - 1);
        let message = refusal((ours.clone(), theirs.clone()), id::<Ty>(2), Program::merge);
        assert!(message.ends_with(&format!("{name} leaves no room for their id 2")));

        set_limit(&ours, enough);
        ours.merge(&mut theirs, &mut ()).unwrap();
        set_limit(&ours, 0);
        ours.merge(&mut theirs, &mut ()).unwrap();
        assert_eq!(ours.lens(), [3, 3, 2]);
    }
}

#[test]
fn a_value_that_we_have_already_needs_no_room() {
    type SetLimit = fn(&StrPool, usize);
    for set_limit in [StrPool::set_limit, StrPool::set_text_limit] as [SetLimit; 2] {
        let ours = One(StrPool::from_iter(["a", "b", "c"]));
        let mut theirs = One(StrPool::from_iter(["c", "b", "d"]));
        set_limit(&ours.0, 3);
        let outcome = ours.merge(&mut theirs, &mut ());
        assert!(matches!(outcome, Err(RemapError::NoRoom { id: 3, .. })));

        set_limit(&ours.0, 4);
        ours.merge(&mut theirs, &mut ()).unwrap();
        set_limit(&ours.0, 0);
        theirs.0.intern("b");
        ours.merge(&mut theirs, &mut ()).unwrap();
        assert!(ours.0.iter().eq(["a", "b", "c", "d"]));
    }
}

#[test]
fn one_that_only_looks_like_ours_before_its_ids_are_rewritten_does() {
    let [ours, mut theirs] = ["ours", "theirs"].map(|name| {
        let program = Program::default();
        program.ty(Ty::Int);
        program.named(name);
        program
    });
    ours.types.set_limit(2);
    let outcome = ours.merge(&mut theirs, &mut ());
    assert!(matches!(outcome, Err(RemapError::NoRoom { id: 2, .. })));
    ours.types.set_limit(3);
    ours.merge(&mut theirs, &mut ()).unwrap();
}

#[test]
fn a_factory_that_is_filled_during_the_merge_gives_an_error_and_stays_usable() {
    static OURS: LazyLock<One<Pool<Intruder>>> = LazyLock::new(One::default);

    /// Does what another thread could do between the checks and the moves.
    #[derive(PartialEq, Eq, Hash)]
    struct Intruder(u8);

    impl HasIds for Intruder {
        fn visit_ids(&self, _: &mut IdVisitor) {}

        fn rewrite_ids(&mut self, _: &Remap) {
            OURS.0.intern_owned(Self(0));
        }
    }

    let mut theirs = One(Pool::from_iter([Intruder(1), Intruder(2)]));
    let mut root = id::<Intruder>(1);
    OURS.0.set_limit(2);
    let error = OURS.merge(&mut theirs, &mut root).unwrap_err();
    assert!(matches!(error, RemapError::Filled { id: 2, .. }));
    assert!(error.to_string().ends_with("are invalid"));
    assert_eq!((OURS.0.id_of(&Intruder(1)), root), (Some(id(2)), id(1)));
    assert_eq!(theirs.0.intern_owned(Intruder(5)).to_id(), id(1));
}
