//! The pools of slices and of symbols in a merge or a sweep.

use alloc::borrow::ToOwned;
use core::borrow::Borrow;
use core::hash::BuildHasher;

use super::{Movable, Size};
use crate::interner::Scoped;
use crate::raw::Limits;
use crate::{Error, HasIds, Id, IdVisitor, Interner, Remap, Slice, SlicePool, Slices};

/// All that a pool held.
pub struct TakenSlices<T: ToOwned + ?Sized> {
    values: SlicePool<T, ()>,
    /// Where a value is copied to have its ids rewritten.
    buffer: T::Owned,
}

impl<T: ToOwned<Owned: Default> + ?Sized> From<SlicePool<T, ()>> for TakenSlices<T> {
    fn from(values: SlicePool<T, ()>) -> Self {
        let buffer = T::Owned::default();
        Self { values, buffer }
    }
}

impl<'a, T, S: BuildHasher + 'a, H> Movable<'a> for Interner<Slices, T, S, H>
where
    H: Scoped<Slices, T, S> + 'static,
    T: Slice + HasIds + ToOwned<Owned: HasIds + Default> + ?Sized + 'static,
{
    type Named = H::Named;
    type Taken = TakenSlices<T>;

    fn presets(&self) -> usize {
        H::PRESETS.len()
    }

    fn size(&self) -> Size {
        Size {
            values: self.len(),
            text: self.text_len(),
        }
    }

    fn limits(&self) -> &Limits {
        self.raw.limits()
    }

    fn text_len_at(&self, index: usize) -> usize {
        size_of_val(&self[Id::<H::Named>::at(index)])
    }

    fn visit_at(&self, index: usize, visitor: &mut IdVisitor) {
        self[Id::<H::Named>::at(index)].visit_ids(visitor);
    }

    fn take_all(&mut self) -> TakenSlices<T> {
        self.take().into()
    }

    fn put(
        &self,
        taken: &mut TakenSlices<T>,
        index: usize,
        remap: &Remap,
    ) -> Result<Id<H::Named>, Error> {
        let mut value = &taken.values[Id::<T>::at(index)];
        if IdVisitor::finds_any([value]) {
            value.clone_into(&mut taken.buffer);
            taken.buffer.rewrite_ids(remap);
            value = taken.buffer.borrow();
        }
        Ok(Id::from_raw(self.raw.intern_slice(value, &self.hasher)?.0))
    }

    fn shrink(&mut self) {
        self.shrink_to_fit();
    }
}
