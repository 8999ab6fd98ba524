//! An `IdMap`'s entries go with their keys.

use flyweight::{Flyweight, HasIds, Id, IdMap, Pools, RemapError, StrPool};

use crate::program::{Program, Ty, WithNames, id};

#[test]
fn a_merge_moves_each_entry_to_its_new_key() {
    let ours = Program::default();
    let mut theirs = Program::default();
    ours.named("b");
    let [a, b] = ["a", "b"].map(|name| theirs.named(name));
    let mut docs = IdMap::from_iter([(a, theirs.name("b")), (b, theirs.name("a"))]);
    ours.merge(&mut theirs, &mut docs).unwrap();
    let expected = [("a", "b"), ("b", "a")].map(|(ty, doc)| (ours.named(ty), ours.name(doc)));
    assert_eq!(docs, expected.into_iter().collect());
}

#[test]
fn an_entry_keeps_neither_its_key_alive_nor_what_only_it_leads_to() {
    let mut program = Program::default();
    let [dead, mut live] = ["dead", "live"].map(|name| program.named(name));
    let mut lists = IdMap::from_iter([dead, live].map(|it| (it, program.ty(Ty::List(it)))));
    program.sweep(&mut (&mut lists, &mut live)).unwrap();
    assert_eq!(program.lens(), [1, 2, 0]);
    assert_eq!(
        lists,
        IdMap::from_iter([(live, program.ty(Ty::List(live)))])
    );
}

#[test]
fn a_map_inside_a_value_counts_only_while_that_value_lives() {
    #[derive(Flyweight, HasIds)]
    struct Scope(u8, #[flyweight(supplied)] IdMap<str, Id<str>>);

    let names: StrPool = "gone key hidden shown".split(' ').collect();
    let scopes = ScopeFactory::new();
    scopes.get_with(1, || IdMap::from_iter([(id(2), id(3))]));
    let scope = scopes.get_with(2, || IdMap::from_iter([(id(1), id(3)), (id(2), id(4))]));
    let mut roots = (id::<str>(2), scope.to_id());
    let mut pools = WithNames(scopes, names);
    pools.sweep(&mut roots).unwrap();
    let WithNames(scopes, names) = pools;
    assert!(names.iter().eq(["key", "shown"]));
    assert_eq!(scopes[roots.1].1, IdMap::from_iter([(id(1), id(2))]));
}

#[test]
fn a_bad_key_is_an_error_and_a_bad_entry_is_one_only_if_its_key_lives() {
    let mut program = Program::default();
    let int = program.ty(Ty::Int);
    assert!(matches!(
        program.sweep(&mut IdMap::<Ty, ()>::from_iter([(id(2), ())])),
        Err(RemapError::UnknownId { id: 2, .. })
    ));
    assert!(matches!(
        program.sweep(&mut IdMap::<u8, ()>::from_iter([(id(3), ())])),
        Err(RemapError::UnlistedType { id: 3, .. })
    ));

    let mut table = IdMap::from_iter([(int, id::<str>(9))]);
    for outcome in [
        program.sweep(&mut (int, &mut table)),
        program.sweep(&mut (&mut table, int)),
    ] {
        assert!(matches!(outcome, Err(RemapError::UnknownId { id: 9, .. })));
    }
    program.sweep(&mut table).unwrap();
    assert!(table.is_empty());
}
