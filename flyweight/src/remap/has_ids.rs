use super::{IdVisitor, Remap};

/// A type whose [`Id`](crate::Id)s can be found and rewritten, so that a [`Merge`](crate::Merge)
/// or a [`Sweep`](crate::Sweep) can give values new numbers.
///
/// Derive it. Every field must then have the trait or be marked `#[has_ids(skip)]`, so a forgotten
/// id is a compile error. Ids are known by their type, which must be `'static`.
///
/// ```
/// use flyweight::{HasIds, Id};
///
/// #[derive(HasIds)]
/// struct Module {
///     exports: Vec<(Id<str>, u32)>,
///     #[has_ids(skip)]
///     source: std::fs::File,
/// }
/// ```
///
/// Skipped fields are not looked into, and neither are the values behind an
/// [`Interned`](crate::Interned) or a [`Shared`](crate::Shared). They must hold no id that moves.
///
/// To write it by hand, forward both methods to the same fields. That is also the way to restore an
/// order that depends on the ids:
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
    note = "write `#[derive(HasIds)]` on a type of your own, or `#[has_ids(skip)]` on the field",
    note = "a skipped field must hold no id that moves",
    note = "pass each root by `&mut`, and each factory or pool to `with`"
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
}
