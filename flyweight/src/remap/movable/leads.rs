//! Reaching a factory through whatever wraps it, so that generated factories need no code for this.

use core::ops::{Deref, DerefMut};

use crate::Interner;
use crate::interner::{Layout, Scoped};

/// A [`Movable`](super::Movable), or something that leads to one by `Deref`, as a generated factory does.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be merged or swept",
    note = "`with` takes an `Interner`, a generated factory, a `StrPool`, a `SlicePool` or a scoped symbol pool",
    note = "the values of a global or counted factory never move; call `keep` for ids of a global one"
)]
pub trait Leads {
    /// The factory at the end.
    type End;

    /// Follows each `Deref`.
    fn end(&self) -> &Self::End;
}

/// The same by `DerefMut`.
#[diagnostic::on_unimplemented(
    message = "the values of `{Self}` cannot be moved out",
    note = "this must be a factory or a pool that nothing else can reach meanwhile"
)]
pub trait LeadsMut: Leads {
    /// Follows each `DerefMut`.
    fn end_mut(&mut self) -> &mut Self::End;
}

#[diagnostic::do_not_recommend]
impl<F: Deref<Target: Leads>> Leads for F {
    type End = <F::Target as Leads>::End;

    fn end(&self) -> &Self::End {
        (**self).end()
    }
}

#[diagnostic::do_not_recommend]
impl<F: DerefMut<Target: LeadsMut>> LeadsMut for F {
    fn end_mut(&mut self) -> &mut Self::End {
        (**self).end_mut()
    }
}

impl<K: Layout<V> + ?Sized, V: ?Sized, S, H: Scoped<K, V, S>> Leads for Interner<K, V, S, H> {
    type End = Self;

    fn end(&self) -> &Self {
        self
    }
}

impl<K: Layout<V> + ?Sized, V: ?Sized, S, H: Scoped<K, V, S>> LeadsMut for Interner<K, V, S, H> {
    fn end_mut(&mut self) -> &mut Self {
        self
    }
}
