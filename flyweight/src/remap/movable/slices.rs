//! The pools of slices and of symbols in a merge or a sweep.

use alloc::borrow::ToOwned;
use core::borrow::Borrow;
use core::hash::BuildHasher;

use super::{Movable, Size};
use crate::limits::Limits;
use crate::{Error, HasIds, Id, IdVisitor, Remap, ScopedSymbol, Slice, SlicePool, SymbolPool};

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

impl<'a, T, S: BuildHasher + 'a> Movable<'a> for SlicePool<T, S>
where
    T: Slice + HasIds + ToOwned<Owned: HasIds + Default> + ?Sized + 'static,
{
    type Named = T;
    type Taken = TakenSlices<T>;

    fn size(&self) -> Size {
        Size {
            values: self.len(),
            text: self.text_len(),
        }
    }

    fn limits(&self) -> &Limits {
        SlicePool::limits(self)
    }

    fn text_len_at(&self, index: usize) -> usize {
        size_of_val(&self[Id::at(index)])
    }

    fn visit_at(&self, index: usize, visitor: &mut IdVisitor) {
        self[Id::at(index)].visit_ids(visitor);
    }

    fn take_all(&mut self) -> TakenSlices<T> {
        self.take().into()
    }

    fn put(&self, taken: &mut TakenSlices<T>, index: usize, remap: &Remap) -> Result<Id<T>, Error> {
        let mut value = &taken.values[Id::at(index)];
        if IdVisitor::finds_any([value]) {
            value.clone_into(&mut taken.buffer);
            taken.buffer.rewrite_ids(remap);
            value = taken.buffer.borrow();
        }
        Ok(self.try_intern(value)?.to_id())
    }

    fn shrink(&mut self) {
        self.shrink_to_fit();
    }
}

impl<'a, N: ScopedSymbol, S: BuildHasher + 'a> Movable<'a> for SymbolPool<N, S> {
    type Named = N;
    type Taken = TakenSlices<str>;

    fn presets(&self) -> usize {
        N::PRESETS.len()
    }

    fn size(&self) -> Size {
        self.strings.size()
    }

    fn limits(&self) -> &Limits {
        self.strings.limits()
    }

    fn text_len_at(&self, index: usize) -> usize {
        self.strings.text_len_at(index)
    }

    fn take_all(&mut self) -> Self::Taken {
        self.take().into()
    }

    fn put(&self, taken: &mut Self::Taken, index: usize, remap: &Remap) -> Result<Id<N>, Error> {
        let id = self.strings.put(taken, index, remap)?;
        Ok(Id::from_raw(id.raw()))
    }

    fn shrink(&mut self) {
        self.shrink_to_fit();
    }
}
