//! `Sweep::check`, on what was just loaded.

use flyweight::{HasIds, Id, IdMap, Interner, RemapError, StrPool, Sweep};

use crate::program::{Expr, Program, Ty, id};

/// The error's message, if there is one. Either way, nothing has changed.
#[track_caller]
fn fault(program: &mut Program, data: &impl HasIds) -> Option<String> {
    let before = program.dump();
    let outcome = Sweep::new()
        .with(&mut program.names)
        .with(&mut program.types)
        .with(&mut program.exprs)
        .check(data);
    assert_eq!(program.dump(), before);
    Some(outcome.err()?.to_string().replace("moving::program::", ""))
}

fn unknown(id: u32, type_name: &str) -> Option<String> {
    Some(format!(
        "id {id} of `{type_name}` is unknown to its factory"
    ))
}

#[test]
fn the_highest_id_passes_and_the_next_does_not() {
    let mut program = Program::default();
    assert_eq!(fault(&mut program, &()), None);
    assert_eq!(fault(&mut program, &id::<Ty>(1)), unknown(1, "Ty"));

    program.named("unused");
    let last = program.named("last");
    assert_eq!(fault(&mut program, &vec![last, last]), None);
    assert_eq!(fault(&mut program, &[last, id(3)]), unknown(3, "Ty"));
}

#[test]
fn a_value_that_nothing_leads_to_is_checked_too() {
    let mut program = Program::default();
    let mut root = program.named("sound");
    program.expr(Expr::Number(1));
    program.expr(Expr::Call(id(2), Vec::new()));
    assert_eq!(fault(&mut program, &root), unknown(2, "str"));

    program.sweep(&mut root).unwrap();
    assert_eq!(fault(&mut program, &root), None);
}

#[test]
fn so_are_an_id_maps_keys_and_the_entries_of_keys_that_nothing_leads_to() {
    let mut program = Program::default();
    let key = program.named("only");
    let map = |key, name| IdMap::<Ty, Id<str>>::from_iter([(key, id(name))]);
    assert_eq!(fault(&mut program, &map(key, 1)), None);
    assert_eq!(fault(&mut program, &map(key, 2)), unknown(2, "str"));
    assert_eq!(fault(&mut program, &map(id(2), 1)), unknown(2, "Ty"));
}

#[test]
fn so_is_a_key_that_lies_beside_its_value() {
    let mut names = StrPool::new();
    let mut lengths = Interner::<Id<str>, u8>::new();
    lengths.get_or_insert_with(&id(1), |_| 4);
    let outcome = Sweep::new().with(&mut names).with(&mut lengths).check(&());
    assert!(matches!(outcome, Err(RemapError::UnknownId { id: 1, .. })));
}

#[test]
fn cycles_and_later_ids_pass() {
    let mut program = Program::default();
    let array = program.ty(Ty::Array(id(1), id(1)));
    program.expr(Expr::SizeOf(array));
    assert_eq!(fault(&mut program, &array), None);
}

#[test]
fn each_type_is_given_or_kept_once() {
    let mut names = StrPool::new();
    let stray = id::<u8>(9);
    let sweep = Sweep::new().with(&mut names);
    let unlisted = sweep.check(&stray);
    assert!(matches!(
        unlisted,
        Err(RemapError::UnlistedType { id: 9, .. })
    ));

    let sweep = sweep.keep::<u8>();
    assert_eq!(sweep.check(&stray), Ok(()));

    let repeated = sweep.keep::<str>().check(&());
    assert!(matches!(repeated, Err(RemapError::RepeatedType { .. })));
}

#[test]
fn a_loaded_scoped_symbol_is_checked_against_its_pool() {
    flyweight::symbols!(struct Name in NamePool { MAIN = "main" });
    let check = |json| {
        let (mut pool, names): (NamePool, Vec<Name>) = serde_json::from_str(json).unwrap();
        Sweep::new().with(&mut pool).check(&names)
    };
    assert_eq!(check(r#"[["main","x"],[2,1]]"#), Ok(()));
    let outcome = check(r#"[["main","x"],[2,3]]"#);
    assert!(matches!(outcome, Err(RemapError::UnknownId { id: 3, .. })));
}
