//! The timed measures. Each checks the answers of the last pass that it timed.

use std::cell::RefCell;
use std::hash::Hash;
use std::hint::black_box;

use divan::Bencher;
use foldhash::HashSet;
use foldhash::fast::RandomState;

use crate::contenders::{Concurrent, Contender, Key, Resolver, inlined_hash};
use crate::threads::share_out;
use crate::values::Value;
use crate::workload::{Fields, Keys};

/// Enough that starting a thread is lost in the time of its hits.
const PASSES_PER_THREAD: usize = 8;

pub fn hit<C: Contender>(keys: &Keys, bencher: Bencher) {
    let distinct = distinct::<C>(keys);
    let lookups = keys_of::<C>(keys.lookups());
    let pass = |(table, _, found): &mut (C, _, Vec<_>)| {
        found.clear();
        table.intern_all(&lookups, found);
    };
    let set_up = || {
        let (table, created) = filled(&distinct);
        let mut state = (table, created, Vec::with_capacity(lookups.len()));
        if keys.can_be_warmed() {
            pass(&mut state);
        }
        state
    };
    let (_, created, found) = sample(bencher, lookups.len(), set_up, pass);
    check(keys, created, found.iter());
}

pub fn hit_threads<C: Concurrent>(keys: &Keys, bencher: Bencher) {
    let distinct = distinct::<C>(keys);
    let lookups = keys_of::<C>(keys.lookups());
    let set_up = || (filled::<C>(&distinct), Vec::new());
    let operations = lookups.len() * PASSES_PER_THREAD;
    let ((_, created), found) = sample(bencher, operations, set_up, |((table, _), found)| {
        *found = on_threads(table, &lookups, PASSES_PER_THREAD);
    });
    check(keys, created, found.iter().flatten());
}

pub fn insert<C: Contender>(keys: &Keys, bencher: Bencher) {
    let distinct = distinct::<C>(keys);
    let set_up = || (C::default(), Vec::with_capacity(distinct.len()));
    let (table, created) = sample(bencher, distinct.len(), set_up, |(table, created)| {
        table.intern_all(&distinct, created);
    });
    check_inserted(keys, table, created);
}

pub fn insert_threads<C: Concurrent>(keys: &Keys, bencher: Bencher) {
    let distinct = distinct::<C>(keys);
    let set_up = || (C::default(), Vec::new());
    let (table, created) = sample(bencher, distinct.len(), set_up, |(table, created)| {
        *created = on_threads(table, &distinct, 1);
    });
    let created: Vec<_> = created.drain(..).flatten().collect();
    check_inserted(keys, table, &created);
}

/// Creates a counted value and frees it, for each request, while half of the keys are alive.
pub fn churn<C: Contender>(keys: &Keys, bencher: Bencher) {
    let distinct = distinct::<C>(keys);
    let (alive, absent) = distinct.split_at(distinct.len() / 2);
    let is_absent = |&(_, &index): &(Fields, &usize)| index >= alive.len();
    let requests = keys.lookups().zip(&keys.order).filter(is_absent);
    let requests = keys_of::<C>(requests.map(|(fields, _)| fields));
    let set_up = || (filled::<C>(alive), Vec::with_capacity(1));
    let ((table, created), _) = sample(bencher, requests.len(), set_up, |((table, _), held)| {
        for request in requests.chunks(1) {
            table.intern_all(request, held);
            held.clear();
        }
    });
    table.intern_all(absent, created);
    check_inserted(keys, table, created);
}

/// Clones each request's counted handle, and drops the clone.
pub fn clone<C: Contender<Handle: Clone>>(keys: &Keys, bencher: Bencher) {
    let lookups = keys_of::<C>(keys.lookups());
    let set_up = || filled::<C>(&lookups);
    let (table, found) = sample(bencher, lookups.len(), set_up, |(_, found)| {
        for handle in found.iter() {
            drop(black_box(handle.clone()));
        }
    });
    check_loaded(keys, table, found.iter());
}

/// Every request in order, from an empty table.
pub fn load<C: Contender>(keys: &Keys, bencher: Bencher) {
    let lookups = keys_of::<C>(keys.lookups());
    let set_up = || (C::default(), Vec::with_capacity(lookups.len()));
    let (table, found) = sample(bencher, lookups.len(), set_up, |(table, found)| {
        table.intern_all(&lookups, found);
    });
    check_loaded(keys, table, found.iter());
}

pub fn load_threads<C: Concurrent>(keys: &Keys, bencher: Bencher) {
    let lookups = keys_of::<C>(keys.lookups());
    let set_up = || (C::default(), Vec::new());
    let (table, found) = sample(bencher, lookups.len(), set_up, |(table, found)| {
        *found = on_threads(table, &lookups, 1);
    });
    check_loaded(keys, table, found.iter().flatten());
}

pub fn resolve<C: Resolver>(keys: &Keys, bencher: Bencher) {
    let distinct = distinct::<C>(keys);
    let lookups = keys_of::<C>(keys.lookups());
    let set_up = || {
        let (mut table, _) = filled::<C>(&distinct);
        let mut handles = Vec::new();
        table.intern_all(&lookups, &mut handles);
        (table, handles, 0)
    };
    let (.., total) = sample(bencher, lookups.len(), set_up, |(table, handles, total)| {
        *total = handles
            .iter()
            .map(|handle| u64::from(table.read(handle)))
            .sum();
    });
    let expected: u64 = keys.lookups().map(|key| u64::from(C::expected(key))).sum();
    assert_eq!(*total, expected, "handles led to the wrong values");
}

/// One hash and one comparison, with no table to search.
pub fn floor<V: Value>(keys: &Keys, bencher: Bencher) {
    let values = keys.distinct.iter().map(|&key| V::from_key(V::key(key)));
    let values: Vec<_> = values.collect();
    let lookups: Vec<_> = keys.lookups().map(V::key).collect();
    let set_up = || (RandomState::default(), 0);
    let (_, equal) = sample(bencher, lookups.len(), set_up, |(hasher, equal)| {
        let matches = lookups.iter().zip(&keys.order).filter(|&(&key, &index)| {
            black_box(inlined_hash(hasher, key));
            values[index].has_key(key)
        });
        *equal = matches.count();
    });
    assert_eq!(*equal, lookups.len(), "a key differed from its value");
}

/// Times `pass` on a new state for each sample, and returns the last state. That is leaked,
/// because freeing millions of values would take longer than timing them.
pub(crate) fn sample<'s, S>(
    bencher: Bencher,
    operations: usize,
    set_up: impl Fn() -> S,
    pass: impl Fn(&mut S),
) -> &'s mut S {
    let state = RefCell::new(None);
    bencher
        .counter(operations)
        .with_inputs(|| {
            drop(state.take());
            state.replace(Some(set_up()));
        })
        .bench_local_values(|()| state.borrow_mut().as_mut().map(black_box(&pass)));
    Box::leak(Box::new(state.into_inner().expect("divan took no sample")))
}

/// The handles of each thread's last pass over its share of `keys`.
fn on_threads<C: Concurrent>(table: &C, keys: &[Key<C>], passes: usize) -> Vec<Vec<C::Handle>> {
    share_out(keys, |share| {
        let mut handles = Vec::with_capacity(share.len());
        for _ in 0..passes {
            handles.clear();
            table.intern_all_shared(share, &mut handles);
        }
        handles
    })
}

pub(crate) fn keys_of<C: Contender>(fields: impl Iterator<Item = Fields>) -> Vec<Key<C>> {
    fields.map(C::Value::key).collect()
}

pub(crate) fn distinct<C: Contender>(keys: &Keys) -> Vec<Key<C>> {
    keys_of::<C>(keys.distinct.iter().copied())
}

/// The handles come too, because they keep counted values alive.
pub(crate) fn filled<C: Contender>(distinct: &[Key<C>]) -> (C, Vec<C::Handle>) {
    let mut table = C::default();
    let mut created = Vec::new();
    table.intern_all(distinct, &mut created);
    (table, created)
}

pub(crate) fn check_inserted<C: Contender>(keys: &Keys, table: &mut C, created: &[C::Handle]) {
    let mut found = Vec::new();
    table.intern_all(&keys_of::<C>(keys.lookups()), &mut found);
    check(keys, created, found.iter());
}

fn check_loaded<'h, C: Contender<Handle: 'h>>(
    keys: &Keys,
    table: &mut C,
    found: impl Iterator<Item = &'h C::Handle>,
) {
    let mut created = Vec::new();
    table.intern_all(&distinct::<C>(keys), &mut created);
    check(keys, &created, found);
}

/// Holds every contender to the same answers: handles are equal exactly where keys are.
pub(crate) fn check<'h, H: Hash + Eq + 'h>(
    keys: &Keys,
    created: &[H],
    found: impl Iterator<Item = &'h H>,
) {
    let different: HashSet<_> = created.iter().collect();
    assert_eq!(
        different.len(),
        keys.distinct.len(),
        "distinct keys shared a handle"
    );
    let expected = keys.order.iter().map(|&index| &created[index]);
    assert!(found.eq(expected), "equal keys gave different handles");
}
