//! The memory measures.

use std::hint::black_box;
use std::iter;
use std::mem::{self, MaybeUninit};

use crate::contenders::Contender;
use crate::timing::distinct;
use crate::workload::Keys;

/// The sizes span this many doublings. With a whole number, no moment of growth is favoured.
const DOUBLINGS: usize = 4;
/// A step is then under 0.1%, so a sample misses the peak after a table grows by no more.
const STEPS_PER_DOUBLING: usize = 700;

/// Runs some work, and gives the bytes that it took less those that it gave back.
pub type Meter = fn(&mut dyn FnMut()) -> i64;

/// The bytes of a table with every key.
pub fn total_bytes<C: Contender>(keys: &Keys, meter: Meter) -> Vec<f64> {
    bytes_at::<C>(keys, meter, &[keys.distinct.len()])
}

/// The bytes for each value, in a table with every key.
pub fn bytes_when_full<C: Contender>(keys: &Keys, meter: Meter) -> Vec<f64> {
    bytes_per_value_at::<C>(keys, meter, &[keys.distinct.len()])
}

/// The bytes that a table of counted values keeps for each, once every handle has dropped.
pub fn bytes_left<C: Contender>(keys: &Keys, meter: Meter) -> Vec<f64> {
    let distinct = distinct::<C>(keys);
    let mut table = C::default();
    let bytes = meter(&mut || table.intern_all(&distinct, &mut Vec::new()));
    vec![bytes as f64 / distinct.len() as f64]
}

/// The bytes for each value, at sizes that rise by a constant factor to the number of keys.
pub fn bytes_while_growing<C: Contender>(keys: &Keys, meter: Meter) -> Vec<f64> {
    let size = |steps_left: usize| {
        let doublings_left = steps_left as f64 / STEPS_PER_DOUBLING as f64;
        (keys.distinct.len() as f64 / doublings_left.exp2()) as usize
    };
    let sizes: Vec<_> = (0..=DOUBLINGS * STEPS_PER_DOUBLING)
        .rev()
        .map(size)
        .collect();
    bytes_per_value_at::<C>(keys, meter, &sizes)
}

fn bytes_per_value_at<C: Contender>(keys: &Keys, meter: Meter, sizes: &[usize]) -> Vec<f64> {
    let totals = iter::zip(bytes_at::<C>(keys, meter, sizes), sizes);
    totals.map(|(bytes, &size)| bytes / size as f64).collect()
}

/// Fills one table, and gives its bytes as it reaches each of `sizes`.
fn bytes_at<C: Contender>(keys: &Keys, meter: Meter, sizes: &[usize]) -> Vec<f64> {
    let distinct = distinct::<C>(keys);
    // They keep counted values alive. Their room is reserved and touched here, where it is not counted.
    let mut handles = Vec::with_capacity(distinct.len());
    black_box(handles.spare_capacity_mut()).fill_with(MaybeUninit::zeroed);
    let mut table = None;
    let mut bytes = 0;
    let grow_to = |&size: &usize| {
        bytes += meter(&mut || {
            let table = table.get_or_insert_with(C::default);
            table.intern_all(&distinct[handles.len()..size], &mut handles);
        });
        bytes as f64
    };
    let totals = sizes.iter().map(grow_to).collect();
    // Freeing millions of values would take longer than counting them.
    mem::forget((table, handles));
    totals
}
