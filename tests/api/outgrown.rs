//! Readers that are held in the middle of a probe, while their table is outgrown and gives its pages back.

use std::hash::{Hash, Hasher};
use std::sync::Barrier;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;
use std::thread;

use flyweight::{Error, Pool};

use crate::support::{assert_usage, bytes_kept};

/// The most values that the smallest table to give its pages back has room for.
const FULL: u32 = 1 << 14;

/// Groups of so many numbers collide, so a reader of the last compares the others first.
const GROUP: u32 = 4;
const READERS: u32 = 16;

/// Holds a reader once, until the table has been outgrown.
struct Hold<'b> {
    is_due: AtomicBool,
    barrier: &'b Barrier,
}

/// A number, which a reader asks for with its hold.
struct Number<'h>(u32, Option<&'h Hold<'h>>);

impl Hash for Number<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.0 / GROUP).hash(state);
    }
}

impl PartialEq for Number<'_> {
    fn eq(&self, other: &Self) -> bool {
        // A hit or a wave may try the first of a group before any probe begins, but not the third.
        let is_third = self.0.min(other.0) % GROUP == 2;
        let hold = self.1.or(other.1).filter(|_| is_third);
        if let Some(hold) = hold.filter(|hold| hold.is_due.swap(false, Relaxed)) {
            hold.barrier.wait();
            hold.barrier.wait();
        }
        self.0 == other.0
    }
}

impl Eq for Number<'_> {}

impl Clone for Number<'_> {
    fn clone(&self) -> Self {
        panic!("{} is there, and was built again", self.0)
    }
}

/// `ask` gives the index of the number. The pool is at its limit when the readers begin.
fn assert_found(ask: for<'h> fn(&Pool<Number<'h>>, &Number<'h>) -> Result<usize, Error>) {
    let barrier = Barrier::new(READERS as usize + 1);
    let hold = |_| Hold {
        is_due: AtomicBool::new(true),
        barrier: &barrier,
    };
    let holds: Vec<_> = (0..READERS).map(hold).collect();
    let plain = |number| Number(number, None);
    drop(Pool::<u8>::new());
    let (numbers, bytes) = bytes_kept(|| (0..FULL).map(plain).collect::<Pool<_>>());
    numbers.set_limit(numbers.len());
    thread::scope(|scope| {
        for (reader, hold) in (1..).zip(&holds) {
            let number = Number(reader * GROUP - 1, Some(hold));
            let numbers = &numbers;
            scope.spawn(move || assert_eq!(ask(numbers, &number), Ok(number.0 as usize)));
        }
        barrier.wait();
        numbers.set_limit(usize::MAX);
        let ((), more) = bytes_kept(|| _ = numbers.intern_owned(plain(FULL)));
        let usage = numbers.memory_usage();
        barrier.wait();
        assert_usage(usage, bytes + more, numbers.len());
    });
}

#[test]
fn find_misses_nothing() {
    assert_found(|numbers, number| Ok(numbers.id_of(number).expect("it is there").index()));
}

#[test]
fn a_full_pool_refuses_nothing_that_it_has() {
    assert_found(|numbers, number| Ok(numbers.try_intern(number)?.to_id().index()));
}

#[test]
fn a_batch_builds_nothing_again() {
    assert_found(|numbers, number| Ok(numbers.try_intern_batch([number])?[0].index()));
}
