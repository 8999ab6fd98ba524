//! `Pools::check`, on what was just loaded.

use flyweight::{HasIds, Id, IdMap, Interner, Pool, Pools, RemapError};

use crate::program::{Expr, One, Program, Ty, WithNames, id};

/// The error's message, if there is one. Either way, nothing has changed.
#[track_caller]
fn fault(program: &Program, data: &impl HasIds) -> Option<String> {
    let before = program.dump();
    let outcome = program.check(data);
    assert_eq!(program.dump(), before);
    Some(outcome.err()?.to_string().replace("moving::program::", ""))
}

fn unknown(id: u32, type_name: &str) -> Option<String> {
    Some(format!("id {id} of `{type_name}` is unknown to its pool"))
}

#[test]
fn the_highest_id_passes_and_the_next_does_not() {
    let program = Program::default();
    assert_eq!(fault(&program, &()), None);
    assert_eq!(fault(&program, &id::<Ty>(1)), unknown(1, "Ty"));

    program.named("unused");
    let last = program.named("last");
    assert_eq!(fault(&program, &vec![last, last]), None);
    assert_eq!(fault(&program, &[last, id(3)]), unknown(3, "Ty"));
}

#[test]
fn a_value_that_nothing_leads_to_is_checked_too() {
    let mut program = Program::default();
    let mut root = program.named("sound");
    program.expr(Expr::Number(1));
    program.expr(Expr::Call(id(2), Vec::new()));
    assert_eq!(fault(&program, &root), unknown(2, "str"));

    program.sweep(&mut root).unwrap();
    assert_eq!(fault(&program, &root), None);
}

#[test]
fn so_are_an_id_maps_keys_and_the_entries_of_keys_that_nothing_leads_to() {
    let program = Program::default();
    let key = program.named("only");
    let map = |key, name| IdMap::<Ty, Id<str>>::from_iter([(key, id(name))]);
    assert_eq!(fault(&program, &map(key, 1)), None);
    assert_eq!(fault(&program, &map(key, 2)), unknown(2, "str"));
    assert_eq!(fault(&program, &map(id(2), 1)), unknown(2, "Ty"));
}

#[test]
fn so_is_a_key_that_lies_beside_its_value() {
    let lengths = WithNames::<Interner<Id<str>, u8>>::default();
    lengths.0.get_or_insert_with(&id(1), |_| 4);
    let outcome = lengths.check(&());
    assert!(matches!(outcome, Err(RemapError::UnknownId { id: 1, .. })));
}

#[test]
fn a_loaded_cycle_is_an_error_but_a_later_id_or_a_shared_value_is_not() {
    #[derive(HasIds, PartialEq, Eq, Hash, serde::Deserialize)]
    enum Link {
        End,
        Next(Id<Link>),
        Both(Id<Link>, Id<Link>),
    }

    let cycle_at = |json| match One::<Pool<Link>>(serde_json::from_str(json).unwrap()).check(&()) {
        Ok(()) => None,
        Err(RemapError::Cycle { id, .. }) => Some(id),
        Err(other) => panic!("{other}"),
    };
    assert_eq!(cycle_at(r#"[{"Next": 1}]"#), Some(1));
    assert_eq!(
        cycle_at(r#"["End", {"Next": 3}, {"Both": [1, 4]}, {"Both": [1, 3]}]"#),
        Some(3)
    );
    assert_eq!(
        cycle_at(r#"[{"Both": [2, 3]}, {"Both": [3, 3]}, "End"]"#),
        None
    );
}

#[test]
fn so_is_a_cycle_through_two_pools() {
    let program = Program::default();
    let array = program.ty(Ty::Array(program.ty(Ty::Int), id(1)));
    program.expr(Expr::SizeOf(array));
    let expected = "the ids in value 2 of `Ty` lead back to it";
    assert_eq!(fault(&program, &()).unwrap(), expected);
}

#[test]
fn a_value_that_another_thread_adds_meanwhile_is_not_unknown() {
    /// Does what another thread could do once the check has begun.
    struct Latecomer<'a>(&'a Program);

    impl HasIds for Latecomer<'_> {
        fn visit_ids(&self, visitor: &mut flyweight::IdVisitor) {
            self.0.named("late").visit_ids(visitor);
        }

        fn rewrite_ids(&mut self, _: &flyweight::Remap) {}
    }

    let program = Program::default();
    assert_eq!(program.check(&Latecomer(&program)), Ok(()));
    assert_eq!(program.lens(), [1, 1, 0]);

    let program = Program::default();
    let outcome = program.check(&(Latecomer(&program), id::<Ty>(2)));
    assert!(matches!(outcome, Err(RemapError::UnknownId { id: 2, .. })));
}

#[test]
fn a_loaded_scoped_symbol_is_checked_against_its_pool() {
    flyweight::symbols!(struct Name in NamePool { MAIN = "main" });
    let check = |json| {
        let (pool, names): (NamePool, Vec<Name>) = serde_json::from_str(json).unwrap();
        One(pool).check(&names)
    };
    assert_eq!(check(r#"[["main","x"],[2,1]]"#), Ok(()));
    let outcome = check(r#"[["main","x"],[2,3]]"#);
    assert!(matches!(outcome, Err(RemapError::UnknownId { id: 3, .. })));
}
