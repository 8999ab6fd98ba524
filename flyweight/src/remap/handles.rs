//! [`HasIds`] for `Interned`, `Shared` and `WeakShared`. Their values are never rewritten, and are
//! looked into so that an id that moves can be refused.
//!
//! The impls are hidden because their bound is. The page of `HasIds` describes them.

use super::probe::Sought;
use super::sharing::address_of;
use super::{HasIds, IdVisitor, Remap};
use crate::__private::may_hold_ids;
use crate::{Countable, Global, Interned, Shared, WeakShared};

/// A value whose ids can be found: by its `HasIds`, or else by the derive of `Flyweight`.
///
/// That derive cannot see whether the type is `HasIds`, so it leaves the question to the compiler,
/// as `IS_SPARE`. Where the answer is yes, its impl is unused, and does not overlap the one below.
#[diagnostic::on_unimplemented(
    message = "the ids behind a handle to `{Self}` cannot be found, because it does not implement `HasIds`",
    note = "write `#[derive(HasIds)]` on it; or if it holds no id that moves, write `#[has_ids(skip)]` on the handle's field"
)]
pub trait BehindHandle<const IS_SPARE: bool = false> {
    fn __visit<Caller>(&self, visitor: &mut IdVisitor);

    fn __may_hold_ids(&self, sought: Sought<'_>) -> bool;
}

#[diagnostic::do_not_recommend]
impl<T: HasIds + ?Sized> BehindHandle for T {
    fn __visit<Caller>(&self, visitor: &mut IdVisitor) {
        self.visit_ids(visitor);
    }

    fn __may_hold_ids(&self, sought: Sought<'_>) -> bool {
        self.__type_may_hold_ids(sought)
    }
}

macro_rules! handles {
    ($([$($bounds:tt)*] $handle:ident;)*) => {$(
        #[doc(hidden)]
        impl<T: BehindHandle + $($bounds)*> HasIds for $handle<T> {
            fn visit_ids(&self, visitor: &mut IdVisitor) {
                if T::__may_hold_ids(self, Sought::ANY) {
                    let visit = |it: &Self, visitor: &mut _| T::__visit::<Self>(it, visitor);
                    visitor.visit_handle(self, address_of::<T>(self), visit);
                }
            }

            fn rewrite_ids(&mut self, remap: &Remap) {
                if T::__may_hold_ids(self, Sought::ANY) {
                    remap.leave_shared(address_of::<T>(self), self);
                }
            }

            may_hold_ids!(|sought| sought.looks_behind_handles());
        }
    )*};
}

handles! {
    [Global] Interned;
    [Countable + ?Sized + 'static] Shared;
}

#[doc(hidden)]
impl<T: BehindHandle + Countable + ?Sized + 'static> HasIds for WeakShared<T> {
    fn visit_ids(&self, visitor: &mut IdVisitor) {
        self.upgrade().visit_ids(visitor);
    }

    fn rewrite_ids(&mut self, remap: &Remap) {
        self.upgrade().rewrite_ids(remap);
    }

    may_hold_ids!(|sought| sought.looks_behind_handles());
}
