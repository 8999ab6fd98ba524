//! What a merge and a sweep need of each kind of factory. The traits are public only because they
//! bound `with`; nobody outside can name or implement them.

mod interner;
mod leads;
mod slices;

pub(super) use self::leads::{Leads, LeadsMut};
use super::{IdVisitor, Remap};
use crate::raw::Limits;
use crate::{Error, Id};

/// How much a factory holds.
#[derive(Clone, Copy)]
pub struct Size {
    pub(super) values: usize,
    /// The bytes of a pool of slices. Other factories count none.
    pub(super) text: usize,
}

/// A factory whose values can be moved out, and into another.
pub trait Movable<'a>: 'a {
    /// The `T` of its `Id<T>`s.
    type Named: ?Sized + 'static;
    /// All that it held. This does not depend on the hasher, so the two sides' may differ.
    type Taken: 'a;

    /// How many values, from the first on, every factory of this type holds at all times.
    fn presets(&self) -> usize {
        0
    }

    /// What it holds now.
    fn size(&self) -> Size;

    /// What it may hold.
    fn limits(&self) -> &Limits;

    /// What the value at `index` adds to the size of the text.
    fn text_len_at(&self, _index: usize) -> usize {
        0
    }

    /// Shows the ids in the value at `index`, and in its key.
    fn visit_at(&self, _index: usize, _: &mut IdVisitor) {}

    /// Leaves only the presets.
    fn take_all(&mut self) -> Self::Taken;

    /// Rewrites the ids in the value at `index` of `taken`, and interns it. Each index must come to
    /// this or to [`discard`](Self::discard), in order.
    fn put(
        &self,
        taken: &mut Self::Taken,
        index: usize,
        remap: &Remap,
    ) -> Result<Id<Self::Named>, Error>;

    /// Drops the next value of `taken`.
    fn discard(_taken: &mut Self::Taken) {}

    /// Frees what it does not need.
    fn shrink(&mut self);
}
