//! What is refused, and that nothing has changed by then.

use std::any::type_name;
use std::cell::OnceCell;
use std::fmt::Debug;

use flyweight::{Flyweight, HasIds, Id, IdVisitor, Merge, Pool, Remap, RemapError, StrPool, Sweep};

use crate::program::{Expr, Program, Ty, id};

type Outcome = Result<Remap, RemapError>;

/// Our side, and theirs, in which every id would have to change.
fn sides() -> (Program, Program) {
    let (ours, theirs) = (Program::default(), Program::default());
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
fn an_id_whose_type_is_neither_given_nor_kept() {
    let expected = "id 7 of `u8` was reached, but that type is neither given nor kept";
    assert!(refusal_by_both(sides(), (id::<Ty>(2), id::<u8>(7))).starts_with(expected));

    let in_merge = refusal(sides(), id::<Ty>(2), |ours, theirs, root| {
        Merge::new().with(&ours.types, &mut theirs.types).run(root)
    });
    assert!(in_merge.starts_with("id 1 of `str` was reached"));
    let in_sweep = refusal(sides(), id::<Ty>(2), |_, program, root| {
        Sweep::new().with(&mut program.types).run(root)
    });
    assert!(in_sweep.starts_with("id 2 of `str` was reached"));
}

#[test]
fn an_unknown_id_in_a_root_or_a_value() {
    let roots = [2, 3, 4].map(id::<Ty>);
    let message = refusal_by_both(sides(), roots);
    assert_eq!(message, "id 3 of `Ty` is unknown to its factory");

    let sides = sides();
    let root = sides.1.ty(Ty::Array(id(2), id(u32::MAX)));
    let message = refusal_by_both(sides, root);
    assert_eq!(message, "id 4294967295 of `Expr` is unknown to its factory");
}

#[test]
fn two_factories_of_one_type_or_one_that_is_also_kept() {
    let (other, mut their_other) = (StrPool::new(), StrPool::new());
    let messages = [
        refusal(sides(), (), |ours, theirs, roots| {
            let merge = Merge::new().with(&ours.names, &mut theirs.names);
            merge.with(&other, &mut their_other).run(roots)
        }),
        refusal(sides(), (), |ours, theirs, roots| {
            let merge = Merge::new().keep::<str>();
            merge.with(&ours.names, &mut theirs.names).run(roots)
        }),
        refusal(sides(), (), |_, program, roots| {
            let sweep = Sweep::new().with(&mut program.names);
            sweep.with(&mut their_other).run(roots)
        }),
        refusal(sides(), (), |_, program, roots| {
            let sweep = Sweep::new().with(&mut program.names);
            sweep.keep::<str>().run(roots)
        }),
    ];
    assert!(
        messages
            .iter()
            .all(|it| it.starts_with("`str` is listed twice"))
    );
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

    let (ours, mut theirs) = (StepFactory::new(), StepFactory::new());
    theirs.get(1).1.get_or_init(|| theirs.get(2).to_id());
    let outcome = Merge::new().with(&ours, &mut theirs).run(&mut ());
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
        assert!(message.ends_with(&format!(
            "{name} leaves no room for their values from id 2 on; those that it has already are counted too"
        )));

        set_limit(&ours, enough);
        ours.merge(&mut theirs, &mut ()).unwrap();
        set_limit(&ours, 0);
        ours.merge(&mut theirs, &mut ()).unwrap();
        assert_eq!(ours.lens(), [3, 3, 2]);
    }
}

#[test]
fn a_factory_that_is_filled_during_the_merge_gives_an_error_and_stays_usable() {
    /// Does what another thread could do between the checks and the moves.
    struct Intruder<'a>(&'a Pool<u8>);

    impl HasIds for Intruder<'_> {
        fn visit_ids(&self, _: &mut IdVisitor) {
            self.0.intern(&0);
        }

        fn rewrite_ids(&mut self, _: &Remap) {
            panic!("the roots of a failed merge are left alone");
        }
    }

    let (ours, mut theirs) = (Pool::new(), Pool::<u8>::from_iter([1, 2]));
    ours.set_limit(2);
    let merge = Merge::new().with(&ours, &mut theirs);
    let error = merge.run(&mut Intruder(&ours)).unwrap_err();
    assert!(matches!(error, RemapError::Filled { id: 2, .. }));
    assert!(error.to_string().ends_with("are void"));
    assert_eq!(
        (ours.id_of(&1), theirs.intern(&5).to_id()),
        (Some(id(2)), id(1))
    );
}
