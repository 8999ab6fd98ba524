//! Dropping what the roots do not lead to.

use std::cell::OnceCell;

use flyweight::{Flyweight, HasIds, Id, IdVisitor, Interner, Pool, Pools, Remap, StrPool};

use crate::program::{One, Program, Ty, WithNames, id};
use crate::support::panic_message;

#[test]
fn a_cycle_lives_or_goes_as_a_whole() {
    #[derive(Flyweight, HasIds)]
    struct Ring(u8, #[flyweight(skip)] OnceCell<Id<Self>>);

    let mut rings = RingFactory::new();
    for [first, second] in [[1, 2], [3, 4]].map(|keys| keys.map(|key| rings.get(key))) {
        first.1.get_or_init(|| second.to_id());
        second.1.get_or_init(|| first.to_id());
    }
    let mut root = rings.get(3).to_id();
    One(&mut rings).sweep(&mut root).unwrap();
    let left = rings.iter().map(|it| (it.0, it.1.get().unwrap().get()));
    assert_eq!((root, left.collect()), (id(1), vec![(3, 2), (4, 1)]));
}

#[test]
fn a_key_beside_a_live_value_keeps_what_it_names_and_is_found_by_its_new_ids() {
    let names: StrPool = ["a", "b", "c"].into_iter().collect();
    let widths = Interner::<Id<str>, u8>::from_iter([(id(1), 10), (id(3), 30)]);
    let mut root = id::<u8>(2);
    let mut pools = WithNames(widths, names);
    pools.sweep(&mut root).unwrap();
    let WithNames(widths, names) = pools;
    assert!(names.iter().eq(["c"]));
    assert_eq!(
        widths.find(&id(1)).map(|it| (it.to_id(), *it)),
        Some((root, 30))
    );
}

#[test]
fn limits_stay_and_lose_no_live_value_though_they_are_too_low() {
    let mut program = Program::default();
    let [_, mut fern, mut moss] = ["reed", "fern", "moss"].map(|name| program.named(name));
    program.types.set_limit(1);
    program.names.set_limit(0);
    program.names.set_text_limit(3);
    program.sweep(&mut (&mut fern, &mut moss)).unwrap();
    assert_eq!([fern, moss], ["fern", "moss"].map(|it| program.named(it)));
    let Program { names, types, .. } = &program;
    assert_eq!(
        (types.limit(), names.limit(), names.text_limit()),
        (1, 0, 3)
    );
}

#[test]
fn a_bad_id_in_a_value_that_is_dropped_does_not_matter() {
    let mut program = Program::default();
    program.ty(Ty::List(id(99)));
    let mut root = program.ty(Ty::Int);
    program.sweep(&mut root).unwrap();
    assert_eq!((root, program.lens()), (id(1), [0, 1, 0]));
}

#[test]
fn the_remap_rewrites_other_holders_and_panics_at_an_id_that_was_dropped() {
    let mut program = Program::default();
    let [mut dropped, live] = ["a", "b"].map(|name| program.name(name));
    let moved = program.sweep(&mut [live]).unwrap();
    let mut others = (live, id::<u8>(9));
    others.rewrite_ids(&moved);
    assert_eq!(others, (id(1), id(9)));
    let message = panic_message(|| dropped.rewrite_ids(&moved));
    assert!(message.starts_with("id 1 of `str` has no new number"));
}

#[test]
fn an_impl_that_makes_two_keys_equal_panics_rather_than_shift_the_ids() {
    #[derive(PartialEq, Eq, Hash)]
    struct Forgetful(u8);

    impl HasIds for Forgetful {
        fn visit_ids(&self, _: &mut IdVisitor) {}

        fn rewrite_ids(&mut self, _: &Remap) {
            self.0 = 0;
        }
    }

    let mut pool = Pool::<Forgetful>::from_iter([1, 2, 3].map(Forgetful));
    let mut roots: Vec<_> = pool.ids().take(2).collect();
    let message = panic_message(|| One(&mut pool).sweep(&mut roots));
    assert!(message.starts_with("rewriting its ids made value 2 of"));
}
