//! The memory measure.

use std::mem;

use crate::contenders::Contender;
use crate::values::Value;
use crate::workload::Keys;

/// Fills a table and leaks it, so that the bytes which stay allocated are the table's.
pub fn leak_filled<C: Contender>(keys: &Keys) {
    let distinct: Vec<_> = keys.distinct.iter().copied().map(C::Value::key).collect();
    let (mut table, mut handles) = (C::default(), Vec::new());
    table.intern_all(&distinct, &mut handles);
    // Dropping a counted handle would free its value.
    handles.into_iter().for_each(mem::forget);
    mem::forget(std::hint::black_box(table));
}
