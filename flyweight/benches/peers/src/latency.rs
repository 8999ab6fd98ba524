//! The measures of how long single inserts take, for which divan's time of a whole pass is of no
//! use. Each checks the answers that it timed, and gives microseconds.

use std::thread;
use std::time::{Duration, Instant};

use crate::contenders::{Concurrent, Contender};
use crate::timing::{check_inserted, distinct};
use crate::workload::{Keys, Workload};

/// Enough that reading the clock costs little, and too few to add up to a pause.
const INSERTS_PER_READING: usize = 64;
/// The occasional writer stops after so many, if the busy one has not stopped first.
const MOST_WAITS: usize = 1_000;
/// Long enough for the busy writer to have the table to itself again.
const REST_BETWEEN_WAITS: Duration = Duration::from_millis(1);

/// The longest insert on the way from an empty table to one with every key.
pub fn pause<C: Contender>(keys: &Keys) -> f64 {
    longest_of::<C>(keys, INSERTS_PER_READING)
}

/// [`pause`] with a reading for each insert. Counted tables are many shards that all grow at about
/// one size, so a few inserts in a row may well have several pauses.
pub fn single_pause<C: Contender>(keys: &Keys) -> f64 {
    longest_of::<C>(keys, 1)
}

fn longest_of<C: Contender>(keys: &Keys, inserts_per_reading: usize) -> f64 {
    let distinct = distinct::<C>(keys);
    // Freeing millions of values would take longer than timing them.
    let table = Box::leak(Box::<C>::default());
    let mut created = Vec::with_capacity(distinct.len());
    let times = distinct
        .chunks(inserts_per_reading)
        .map(|few| time(|| table.intern_all(few, &mut created)));
    let longest = times.max().expect("there are keys");
    check_inserted(keys, table, &created);
    microseconds(longest)
}

/// The median time of an occasional short insert, while another thread inserts `keys` without pause.
pub fn wait<C: Concurrent>(keys: &Keys) -> f64 {
    let busy_keys = distinct::<C>(keys);
    let short = Workload::Strings(MOST_WAITS)
        .load(0)
        .expect("it reads no file");
    let short_keys = distinct::<C>(&short);
    let mut table = C::default();
    let mut busy_handles = Vec::with_capacity(busy_keys.len());
    let mut short_handles = Vec::with_capacity(MOST_WAITS);
    let mut waits = Vec::with_capacity(MOST_WAITS);

    thread::scope(|scope| {
        let busy = scope.spawn(|| table.intern_all_shared(&busy_keys, &mut busy_handles));
        for key in short_keys.chunks(1) {
            thread::sleep(REST_BETWEEN_WAITS);
            if busy.is_finished() {
                break;
            }
            waits.push(time(|| table.intern_all_shared(key, &mut short_handles)));
        }
    });
    assert!(!waits.is_empty(), "the writers never met");

    check_inserted(keys, &mut table, &busy_handles);
    table.intern_all(&short_keys[waits.len()..], &mut short_handles);
    check_inserted(&short, &mut table, &short_handles);
    waits.sort();
    microseconds(waits[waits.len() / 2])
}

pub(crate) fn microseconds(time: Duration) -> f64 {
    time.as_secs_f64() * 1e6
}

pub(crate) fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}
