use core::marker::PhantomData;

use super::{IdVisitor, Remap};

/// A type whose [`Id`](crate::Id)s can be found and rewritten, so that a merge or a sweep of
/// [`Pools`](crate::Pools) can give values new numbers.
///
/// It does not look behind an `Interned` or a `Shared`.
///
/// [Derive it](derive@crate::HasIds). To write it by hand, forward both methods to the same fields.
/// That is also the way to restore an order that depends on the ids:
///
/// ```
/// use flyweight::{HasIds, Id, IdVisitor, Remap};
///
/// /// Always sorted.
/// struct Tags(Vec<Id<str>>);
///
/// impl HasIds for Tags {
///     fn visit_ids(&self, visitor: &mut IdVisitor) {
///         self.0.visit_ids(visitor);
///     }
///
///     fn rewrite_ids(&mut self, remap: &Remap) {
///         self.0.rewrite_ids(remap);
///         self.0.sort();
///     }
/// }
/// ```
#[diagnostic::on_unimplemented(
    message = "the ids in `{Self}` cannot be found, because it does not implement `HasIds`",
    label = "this must be `HasIds`",
    note = "if it is a pool, add `#[pool]` or `#[pool(kept)]` to its field, in a struct that derives `Pools` and not `HasIds`",
    note = "if it holds ids, write `#[derive(HasIds)]` on the type or `#[has_ids(with = path)]` on the field, and pass roots by `&mut`",
    note = "if it holds no id that moves, write `#[has_ids(skip)]` on the field"
)]
pub trait HasIds {
    /// Shows `visitor` every id in `self`.
    fn visit_ids(&self, visitor: &mut IdVisitor);

    /// Replaces every id in `self` by its new one. Ids of a type that did not move stay.
    ///
    /// A merge or a sweep has already done this for the values and the roots that it was given.
    /// Doing it to them again would make their ids wrong.
    ///
    /// # Panics
    ///
    /// If an id's type moved but the id has no new number, as when a sweep dropped its value. That
    /// cannot happen to an id that `visit_ids` showed to the same merge or sweep.
    fn rewrite_ids(&mut self, remap: &Remap);

    /// `false` only if no value of the type holds an id. A type may contain itself, so the answer
    /// is `true` once `depth` derived types have been entered.
    #[doc(hidden)]
    fn __may_hold_ids(_depth: u8) -> bool
    where
        Self: Sized,
    {
        true
    }
}

/// How the derive asks a field's type. Where that has no size, this function does not exist, and a
/// call finds that of [`UnsizedFieldType`].
pub struct FieldType<T: ?Sized>(PhantomData<T>);

impl<T: HasIds> FieldType<T> {
    pub fn __may_hold_ids(depth: u8) -> bool {
        T::__may_hold_ids(depth)
    }
}

pub trait UnsizedFieldType {
    fn __may_hold_ids(_depth: u8) -> bool {
        true
    }
}

impl<T: ?Sized> UnsizedFieldType for FieldType<T> {}
