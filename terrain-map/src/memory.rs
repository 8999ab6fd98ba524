//! Allocations that grow with a map, and so must fail with an error where others would abort.

use std::{collections::TryReserveError, hint};

#[derive(Clone, Copy, Debug)]
pub struct OutOfMemory;

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

/// An empty vector with room for exactly `capacity` items.
pub fn with_capacity<T>(capacity: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = Vec::new();
    items.try_reserve_exact(capacity)?;
    Ok(items)
}

pub fn filled<T: Clone>(item: T, len: usize) -> Result<Vec<T>, OutOfMemory> {
    let mut items = with_capacity(len)?;
    items.resize(len, item);
    Ok(items)
}

/// Makes room for `more` items. A vector that cannot double may still grow by a little.
#[inline]
pub fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<(), OutOfMemory> {
    if items.try_reserve(more).is_err() {
        items.try_reserve_exact(more.max(items.len() / 16))?;
    }
    Ok(())
}

#[inline]
pub fn push<T>(items: &mut Vec<T>, item: T) -> Result<(), OutOfMemory> {
    reserve(items, 1)?;
    items.push(item);
    Ok(())
}

/// Collects the items, up to the first error.
#[cfg(feature = "tiled")]
pub fn collect<T, E: From<OutOfMemory>>(
    items: impl Iterator<Item = Result<T, E>>,
) -> Result<Vec<T>, E> {
    let mut list = with_capacity(items.size_hint().0)?;
    for item in items {
        push(&mut list, item?)?;
    }
    Ok(list)
}

/// Checks that `bytes` can be had, before calling code that would abort without them.
pub fn check_room(bytes: usize) -> Result<(), OutOfMemory> {
    // The optimiser may assume that an unused allocation succeeds.
    with_capacity::<u8>(bytes).map(|room| drop(hint::black_box(room)))
}
