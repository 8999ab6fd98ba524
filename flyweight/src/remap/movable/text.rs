//! The pools of text in a merge or a sweep.

use core::hash::BuildHasher;

use super::{Movable, Size};
use crate::{Error, Id, Remap, ScopedSymbol, StrPool, SymbolPool};

impl<'a, S: BuildHasher + 'a> Movable<'a> for StrPool<S> {
    type Named = str;
    type Taken = StrPool<()>;

    fn size(&self) -> Size {
        let (values, text) = (self.len(), self.text_len());
        Size { values, text }
    }

    fn limits(&self) -> Size {
        let (values, text) = (self.limit(), self.text_limit());
        Size { values, text }
    }

    fn set_limits(&self, limits: Size) {
        self.set_limit(limits.values);
        self.set_text_limit(limits.text);
    }

    fn text_len_at(&self, index: usize) -> usize {
        self[Id::at(index)].len()
    }

    fn take_all(&mut self) -> StrPool<()> {
        self.take()
    }

    fn put(&self, taken: &mut StrPool<()>, index: usize, _: &Remap) -> Result<Id<str>, Error> {
        Ok(self.try_intern(&taken[Id::at(index)])?.to_id())
    }

    fn shrink(&mut self) {
        self.shrink_to_fit();
    }
}

impl<'a, N: ScopedSymbol, S: BuildHasher + 'a> Movable<'a> for SymbolPool<N, S> {
    type Named = N;
    type Taken = StrPool<()>;

    fn presets(&self) -> usize {
        N::PRESETS.len()
    }

    fn size(&self) -> Size {
        self.strings.size()
    }

    fn limits(&self) -> Size {
        self.strings.limits()
    }

    fn set_limits(&self, limits: Size) {
        self.strings.set_limits(limits);
    }

    fn text_len_at(&self, index: usize) -> usize {
        self.strings.text_len_at(index)
    }

    fn take_all(&mut self) -> StrPool<()> {
        self.take()
    }

    fn put(&self, taken: &mut StrPool<()>, index: usize, remap: &Remap) -> Result<Id<N>, Error> {
        let id = self.strings.put(taken, index, remap)?;
        Ok(Id::from_raw(id.raw()))
    }

    fn shrink(&mut self) {
        self.shrink_to_fit();
    }
}
