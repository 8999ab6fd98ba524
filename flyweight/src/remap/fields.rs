//! What the derive asks of a field that is marked as a pool. Whatever leads to a pool by `Deref` will
//! do, as a generated factory or an `Arc` does.

use core::ops::{Deref, DerefMut};

use super::merge::Mover;
use super::pool_list::AnyPool;
use super::{IdVisitor, Remap};

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a pool whose ids can move",
    label = "this must be a pool that the struct owns, and whose values are `HasIds`",
    note = "if its keys or values are not `HasIds`, write `#[derive(HasIds)]` on them",
    note = "if it is shared, global or packed, write `#[pool(kept)]`",
    note = "if it is no pool, remove `#[pool]`; if it is a counted factory, write `#[has_ids(skip)]` instead"
)]
pub trait MovingField {
    fn view(&self) -> &dyn AnyPool;

    /// The index of their first value for which a limit leaves no room.
    fn first_without_room(&self, theirs: &Self, moving_ids: &mut IdVisitor) -> Option<usize>;

    /// Leaves only the presets in `theirs`.
    fn take_values(&self, theirs: &mut Self) -> Mover<'_>;

    /// Leaves the values that have a new id, under that id.
    fn rebuild(&mut self, remap: &Remap);
}

#[diagnostic::do_not_recommend]
impl<F: DerefMut<Target: MovingField>> MovingField for F {
    fn view(&self) -> &dyn AnyPool {
        (**self).view()
    }

    fn first_without_room(&self, theirs: &Self, moving_ids: &mut IdVisitor) -> Option<usize> {
        (**self).first_without_room(theirs, moving_ids)
    }

    fn take_values(&self, theirs: &mut Self) -> Mover<'_> {
        (**self).take_values(theirs)
    }

    fn rebuild(&mut self, remap: &Remap) {
        (**self).rebuild(remap);
    }
}

#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a pool that can be looked into",
    label = "this must be a pool or a pointer to one, whose values are `HasIds`",
    note = "if its keys or values are not `HasIds`, write `#[derive(HasIds)]` on them",
    note = "if it is no pool, remove `#[pool(kept)]`; if it is a counted factory, write `#[has_ids(skip)]` instead"
)]
pub trait KeptField {
    fn view(&self) -> &dyn AnyPool;

    /// Whether both pools have one value at `index`, which `theirs` has.
    fn agrees_at(&self, theirs: &Self, index: usize) -> bool;
}

#[diagnostic::do_not_recommend]
impl<F: Deref<Target: KeptField>> KeptField for F {
    fn view(&self) -> &dyn AnyPool {
        (**self).view()
    }

    fn agrees_at(&self, theirs: &Self, index: usize) -> bool {
        (**self).agrees_at(theirs, index)
    }
}
