//! The measures of a table of strings that is saved once, and then only opened and read.

use std::hash::Hash;
use std::hint::black_box;

use divan::Bencher;

use crate::contenders::last_byte;
use crate::counting::Meter;
use crate::lineups::{Entry, Fill, Measure};
use crate::timing::{check, sample};
use crate::workload::{Fields, Keys};

/// A way to save strings, such that each has a small handle which leads back to it.
pub trait Format {
    const NAME: &str;
    /// Whether the opened table reads the saved bytes in place, so that they must stay in memory.
    const BORROWS: bool;

    type Table<'b>;
    type Handle: Copy + Hash + Eq;

    fn save(texts: &[&str]) -> Vec<u8>;

    /// Makes every check that the format offers.
    fn open(bytes: &[u8]) -> Self::Table<'_>;

    fn find(table: &Self::Table<'_>, text: &str) -> Option<Self::Handle>;

    /// The [`last_byte`] of the handle's text. The table may hold a buffer to spell that out in.
    fn read(table: &mut Self::Table<'_>, handle: Self::Handle) -> u32;
}

/// Every measure, applied to one format.
pub struct Entries {
    pub bytes: Entry<Fill>,
    pub open: Entry<Measure>,
    pub find: Entry<Measure>,
    pub read: Entry<Measure>,
}

impl Entries {
    pub fn of<F: Format>() -> Self {
        Self {
            bytes: Entry::scoped(F::NAME, bytes::<F>),
            open: Entry::scoped(F::NAME, open::<F>),
            find: Entry::scoped(F::NAME, find::<F>),
            read: Entry::scoped(F::NAME, read::<F>),
        }
    }
}

/// The bytes for each string, of an opened table and of what it borrows.
fn bytes<F: Format>(keys: &Keys, meter: Meter) -> Vec<f64> {
    let saved = saved::<F>(keys);
    let mut table = None;
    let owned = meter(&mut || table = Some(black_box(F::open(&saved))));
    let borrowed = if F::BORROWS { saved.len() } else { 0 };
    vec![(owned as f64 + borrowed as f64) / keys.distinct.len() as f64]
}

fn open<F: Format>(keys: &Keys, bencher: Bencher) {
    let bytes = saved::<F>(keys);
    let pass = |table: &mut _| *table = Some(F::open(black_box(&bytes)));
    let table = sample(bencher, keys.distinct.len(), || None, pass);
    let table = table.as_ref().expect("a pass opened it");
    let found = handles::<F>(table, keys.lookups());
    check_found::<F>(keys, table, &found);
}

fn find<F: Format>(keys: &Keys, bencher: Bencher) {
    let bytes = saved::<F>(keys);
    let lookups: Vec<_> = keys.lookups().map(|(text, ..)| text).collect();
    let pass = |(table, found): &mut (_, Vec<_>)| {
        found.clear();
        let find = |text: &&str| F::find(table, text).expect("it was saved");
        found.extend(lookups.iter().map(find));
    };
    let set_up = || {
        let mut state = (F::open(&bytes), Vec::with_capacity(lookups.len()));
        if keys.can_be_warmed() {
            pass(&mut state);
        }
        state
    };
    let (table, found) = sample(bencher, lookups.len(), set_up, pass);
    check_found::<F>(keys, table, found);
}

fn read<F: Format>(keys: &Keys, bencher: Bencher) {
    let bytes = saved::<F>(keys);
    let handles = handles::<F>(&F::open(&bytes), keys.lookups());
    let pass = |(table, total): &mut (_, u64)| {
        let read = |&handle| u64::from(F::read(table, handle));
        *total = handles.iter().map(read).sum();
    };
    let set_up = || {
        let mut state = (F::open(&bytes), 0);
        if keys.can_be_warmed() {
            pass(&mut state);
        }
        state
    };
    let (_, total) = sample(bencher, handles.len(), set_up, pass);
    let expected = keys.lookups().map(|(text, ..)| u64::from(last_byte(text)));
    assert_eq!(
        *total,
        expected.sum::<u64>(),
        "handles led to the wrong text"
    );
}

/// In a box, so that no spare capacity is counted.
fn saved<F: Format>(keys: &Keys) -> Box<[u8]> {
    let texts: Vec<_> = keys.distinct.iter().map(|&(text, ..)| text).collect();
    F::save(&texts).into()
}

fn handles<F: Format>(table: &F::Table<'_>, keys: impl Iterator<Item = Fields>) -> Vec<F::Handle> {
    keys.map(|(text, ..)| F::find(table, text).expect("it was saved"))
        .collect()
}

fn check_found<F: Format>(keys: &Keys, table: &F::Table<'_>, found: &[F::Handle]) {
    let distinct = handles::<F>(table, keys.distinct.iter().copied());
    check(keys, &distinct, found.iter());
}
