//! Lets tests and models assert that they met a table whose successor was being built.

#![allow(missing_docs, reason = "it is in no user's build")]

use crate::{Interner, SlicePool};

impl<K, V, S> Interner<K, V, S> {
    pub fn __is_half_built(&self) -> bool {
        self.raw.owned.lock().tables.unfinished.is_some()
    }
}

impl<T: ?Sized, S> SlicePool<T, S> {
    pub fn __is_half_built(&self) -> bool {
        self.slices.core.owned.lock().tables.unfinished.is_some()
    }
}
