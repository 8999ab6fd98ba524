//! Lists of ids, which name and are named by the values of another factory.

use flyweight::{Flyweight, HasIds, Id, Pools, RemapError, SlicePool};

use crate::program::{One, id};

#[derive(Flyweight, HasIds, Debug)]
enum Ty {
    Number(u8),
    Tuple(Id<[Id<Ty>]>),
}

#[derive(Default, Debug, Pools)]
struct Types {
    #[pool]
    types: TyFactory,
    #[pool]
    lists: SlicePool<[Id<Ty>]>,
}

impl Types {
    fn number(&self, bits: u8) -> Id<Ty> {
        self.types.get(TyKey::Number(bits)).to_id()
    }

    fn tuple(&self, members: &[Id<Ty>]) -> Id<Ty> {
        let list = self.lists.intern(members).to_id();
        self.types.get(TyKey::Tuple(list)).to_id()
    }

    fn nested(&self, bits: u8) -> Id<Ty> {
        let pair = self.tuple(&[self.number(bits), self.number(1)]);
        self.tuple(&[pair, self.tuple(&[]), pair])
    }
}

#[test]
fn a_merge_gives_the_ids_of_one_thread() {
    let [ours, mut theirs, alone] = <[Types; 3]>::default();
    ours.nested(8);
    let mut root = theirs.nested(16);
    ours.merge(&mut theirs, &mut root).unwrap();

    alone.nested(8);
    assert_eq!(root, alone.nested(16));
    assert_eq!(format!("{ours:?}"), format!("{alone:?}"));
    assert_eq!(theirs.lists.memory_usage(), 0);
}

#[test]
fn a_merge_counts_the_bytes_of_elements_against_the_text_limit() {
    let [ours, mut theirs] = <[Types; 2]>::default();
    let mut root = theirs.nested(8);
    ours.lists.set_text_limit(5 * 4 - 1);
    let error = ours.merge(&mut theirs, &mut root).unwrap_err();
    assert!(matches!(error, RemapError::NoRoom { id: 3, .. }), "{error}");
    ours.lists.set_text_limit(5 * 4);
    ours.merge(&mut theirs, &mut root).unwrap();
}

#[test]
fn a_sweep_follows_ids_through_lists_whatever_the_limits_are() {
    let [mut swept, fresh] = <[Types; 2]>::default();
    swept.tuple(&[swept.number(7); 9]);
    let mut root = swept.nested(16);
    swept.lists.set_text_limit(0);
    swept.sweep(&mut root).unwrap();

    assert_eq!(root, fresh.nested(16));
    assert_eq!(format!("{swept:?}"), format!("{fresh:?}"));
    assert_eq!(swept.lists.text_limit(), 0);
}

#[test]
fn a_check_finds_an_unknown_id_in_a_list_that_nothing_names() {
    let loaded = Types::default();
    loaded.lists.intern(&[loaded.number(8), id(2)]);
    let error = loaded.check(&()).unwrap_err();
    assert!(matches!(error, RemapError::UnknownId { id: 2, .. }));
}

#[test]
fn slices_without_ids_move_as_they_are() {
    let mut blobs = One(SlicePool::<[u8]>::from_iter([[1; 20], [2; 20]]));
    let mut root = id::<[u8]>(2);
    blobs.sweep(&mut root).unwrap();
    assert_eq!((root.get(), &blobs.0[root]), (1, &[2; 20][..]));
}
