use super::probe::Sought;
use super::{IdVisitor, Remap};

/// A type whose [`Id`](crate::Id)s can be found and rewritten, so that a merge or a sweep of
/// [`Pools`](crate::Pools) can give values new numbers.
///
/// The standard types have it, and so do `Interned`, `Shared` and `WeakShared`. What has several
/// holders cannot be rewritten, so a moving id in it is [an error](crate::RemapError::MovingIdIsShared).
/// [Merging and sweeping](crate::manual::merging#finding-the-ids) has the table.
///
/// The value behind a handle needs no `HasIds` of its own if it is a `global` or `counted` type
/// without parameters, and each of its fields is `HasIds` or is smaller than an id. Otherwise,
/// a program that looks behind the handle does not build:
///
/// ```compile_fail,E0080
/// use flyweight::{Flyweight, Id, Interned, Pools, StrPool};
///
/// #[derive(Clone, PartialEq, Eq, Hash)]
/// struct Name(Id<str>);
///
/// #[derive(Flyweight)] // Derive `HasIds` here, and on `Name`.
/// #[flyweight(global)]
/// struct User(Name);
///
/// #[derive(Default, Pools)]
/// struct Users(#[pool] StrPool, Vec<Interned<User>>);
///
/// Users::default().sweep(&mut ()).unwrap();
/// ```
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
    /// Shows `visitor` every id in `self`. An id that is not shown keeps no value alive, and in a
    /// shared object it is neither refused nor rewritten.
    fn visit_ids(&self, visitor: &mut IdVisitor);

    /// Replaces every id in `self` by its new one. Ids of a type that did not move stay.
    ///
    /// A merge or a sweep has already done this for the values and the roots that it was given.
    /// Doing it to them again would make their ids wrong.
    ///
    /// # Panics
    ///
    /// If an id's type moved but the id has no new number, as when a sweep dropped its value, or
    /// if such an id is behind a pointer that has other holders. Neither can happen to an id that
    /// `visit_ids` showed to the same merge or sweep.
    fn rewrite_ids(&mut self, remap: &Remap);

    /// `false` only if no value of the type holds an id that is sought.
    #[doc(hidden)]
    fn __may_hold_ids(_: Sought<'_>) -> bool
    where
        Self: Sized,
    {
        true
    }

    /// The same answer, which a type without a size can give too.
    #[doc(hidden)]
    fn __type_may_hold_ids(&self, _: Sought<'_>) -> bool {
        true
    }
}

/// Writes both forms of the answer to whether a type may hold ids.
#[doc(hidden)]
#[macro_export]
macro_rules! __may_hold_ids {
    (|$sought:pat_param| $answer:expr) => {
        #[inline]
        fn __may_hold_ids($sought: $crate::__private::Sought<'_>) -> $crate::__private::bool {
            $answer
        }

        #[inline]
        fn __type_may_hold_ids(
            &self,
            $sought: $crate::__private::Sought<'_>,
        ) -> $crate::__private::bool {
            $answer
        }
    };
}
