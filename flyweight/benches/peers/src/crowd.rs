//! The measures of far more threads than cores. Each checks the answers that it timed.

use std::sync::{Barrier, RwLock};
use std::thread;
use std::time::Duration;

use cpu_time::ProcessTime;

use crate::contenders::{Concurrent, Contender, Key};
use crate::latency::{microseconds, time};
use crate::threads::shares;
use crate::timing::{check, check_inserted, distinct, filled, keys_of};
use crate::workload::Keys;

const THREADS: usize = 1_024;
/// Enough that the system stops some threads in the middle of their hits.
const HIT_PASSES: usize = 128;

/// How a thread interns its keys: it appends their handles, and returns its longest wait.
type Pass<C> = fn(&C, &[Key<C>], &mut Vec<<C as Contender>::Handle>) -> Duration;

struct Costs {
    /// User and system time, for one request.
    processor_nanoseconds: f64,
    longest_wait: Duration,
}

/// Nanoseconds of processor time for an insert.
pub fn insert_cost<C: Concurrent>(keys: &Keys) -> f64 {
    inserts::<C>(keys, unclocked).processor_nanoseconds
}

/// The microseconds of the longest insert.
pub fn insert_wait<C: Concurrent>(keys: &Keys) -> f64 {
    microseconds(inserts::<C>(keys, clocked).longest_wait)
}

/// Nanoseconds of processor time for a hit, and for dropping its handle.
pub fn hit_cost<C: Concurrent>(keys: &Keys) -> f64 {
    hits::<C>(keys, unclocked).processor_nanoseconds
}

/// The microseconds of the longest hit.
pub fn hit_wait<C: Concurrent>(keys: &Keys) -> f64 {
    microseconds(hits::<C>(keys, clocked).longest_wait)
}

fn inserts<C: Concurrent>(keys: &Keys, pass: Pass<C>) -> Costs {
    // Freeing millions of values would take longer than timing them.
    let table = Box::leak(Box::<C>::default());
    let (costs, created) = in_a_crowd(table, &distinct::<C>(keys), 1, pass);
    check_inserted(keys, table, &created);
    costs
}

fn hits<C: Concurrent>(keys: &Keys, pass: Pass<C>) -> Costs {
    let (table, created) = filled::<C>(&distinct::<C>(keys));
    let (costs, found) = in_a_crowd(&table, &keys_of::<C>(keys.lookups()), HIT_PASSES, pass);
    check(keys, &created, found.iter());
    costs
}

/// Reads no clock, which would add to the processor time.
fn unclocked<C: Concurrent>(table: &C, keys: &[Key<C>], handles: &mut Vec<C::Handle>) -> Duration {
    table.intern_all_shared(keys, handles);
    Duration::ZERO
}

fn clocked<C: Concurrent>(table: &C, keys: &[Key<C>], handles: &mut Vec<C::Handle>) -> Duration {
    let waits = keys
        .chunks(1)
        .map(|key| time(|| table.intern_all_shared(key, handles)));
    waits.max().unwrap_or_default()
}

/// Has each thread make `passes` over its share of `keys`. The handles are those of the last pass.
fn in_a_crowd<C: Concurrent>(
    table: &C,
    keys: &[Key<C>],
    passes: usize,
    pass: Pass<C>,
) -> (Costs, Vec<C::Handle>) {
    // These keep starting and ending the threads out of the processor time.
    let [ready, finished, leave] = [(); 3].map(|()| Barrier::new(THREADS + 1));
    // It wakes all threads at once. A barrier lets them through its mutex one by one.
    let gate = RwLock::new(());
    let closed = gate.write();
    let work = |share: &[Key<C>]| {
        let mut handles = Vec::with_capacity(share.len());
        let mut longest_wait = Duration::ZERO;
        ready.wait();
        drop(gate.read());
        for _ in 0..passes {
            handles.clear();
            longest_wait = longest_wait.max(pass(table, share, &mut handles));
        }
        finished.wait();
        leave.wait();
        (longest_wait, handles)
    };
    thread::scope(|scope| {
        let spawn = |share| scope.spawn(move || work(share));
        let threads: Vec<_> = shares(keys, THREADS).map(spawn).collect();
        ready.wait();
        let clock = ProcessTime::now();
        drop(closed);
        finished.wait();
        let processor_time = clock.elapsed();
        leave.wait();

        let requests = (keys.len() * passes) as f64;
        let mut costs = Costs {
            processor_nanoseconds: processor_time.as_nanos() as f64 / requests,
            longest_wait: Duration::ZERO,
        };
        let mut all_handles = Vec::with_capacity(keys.len());
        for thread in threads {
            let (longest_wait, handles) = thread.join().expect("a thread panicked");
            costs.longest_wait = costs.longest_wait.max(longest_wait);
            all_handles.extend(handles);
        }
        (costs, all_handles)
    })
}
