//! A batch builds its new values before it numbers them, and still acts as a loop would.

use std::cell::Cell;
use std::hash::{BuildHasher, Hash};

use flyweight::{DefaultHashBuilder, Error, Flyweight, Id, Pool};

use crate::support::Colliding;

thread_local!(static COPIES: Cell<usize> = const { Cell::new(0) });

#[derive(Debug, Hash, PartialEq, Eq)]
struct Counted<const WORDS: usize>([u32; WORDS]);

impl<const WORDS: usize> Clone for Counted<WORDS> {
    fn clone(&self) -> Self {
        COPIES.set(COPIES.get() + 1);
        Self(self.0)
    }
}

fn check_against_a_loop<const WORDS: usize, S: BuildHasher + Default>() {
    let mut rng = fastrand::Rng::with_seed(WORDS as u64);
    for distinct in [1, 5, 70, 400] {
        let values = Vec::from_iter((0..500).map(|_| Counted([rng.u32(..distinct); WORDS])));
        let one_by_one = Pool::<Counted<WORDS>>::new();
        let expected = values.iter().map(|value| one_by_one.intern(value).to_id());
        let expected: Vec<Id<_>> = expected.collect();

        COPIES.set(0);
        let pool = Pool::<Counted<WORDS>, S>::default();
        assert_eq!(pool.intern_batch(&values), expected);
        assert_eq!(COPIES.get(), pool.len());

        COPIES.set(0);
        let limited = Pool::<Counted<WORDS>, S>::default();
        limited.set_limit(pool.len() - 1);
        assert_eq!(limited.try_intern_batch(&values), Err(Error::Full));
        assert_eq!(limited.len(), pool.len() - 1);
        assert_eq!(COPIES.get(), limited.len());
        assert!(limited.iter().all(|value| *value == pool[value.to_id()]));
    }
}

#[test]
fn values_are_numbered_in_order_copied_once_and_kept_up_to_the_limit() {
    check_against_a_loop::<1, DefaultHashBuilder>();
    check_against_a_loop::<1, Colliding>();
}

#[test]
fn so_are_values_that_are_too_large_to_wait_on_the_stack() {
    // A wave of these would take all of a test's 2 MiB.
    check_against_a_loop::<8192, DefaultHashBuilder>();
}

#[test]
fn large_keys_do_not_wait_on_the_stack_either() {
    #[derive(Flyweight)]
    struct Page([u8; 1 << 15]);

    let pages = PageFactory::new();
    let found = pages.get_batch([1, 2, 1].map(|byte| PageKey([byte; 1 << 15])));
    assert!(found.iter().map(|page| page.to_id().get()).eq([1, 2, 1]));
}
