//! [`HasIds`] for what several holders can reach: counted pointers, `Cow`, and the cells and locks
//! that are put behind them.

use alloc::borrow::{Cow, ToOwned};
use alloc::rc::{self, Rc};
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::{self, Arc};
use core::cell::{Cell, OnceCell, RefCell};
#[cfg(feature = "std")]
use std::sync::{LockResult, Mutex, OnceLock, PoisonError, RwLock};

use super::probe::Sought;
use super::sharing::address_of;
use super::{HasIds, IdVisitor, Remap};
use crate::__private::may_hold_ids;

macro_rules! counted {
    ($($(#[$attribute:meta])* $pointer:ident<$object:ty>, $weak:ty;)*) => {$(
        /// It is rewritten in place if it has no other holder, strong or weak. Otherwise it must lead
        /// to no id that moves.
        $(#[$attribute])*
        impl<T: HasIds + 'static> HasIds for $pointer<$object> {
            fn visit_ids(&self, visitor: &mut IdVisitor) {
                if T::__may_hold_ids(Sought::ANY) {
                    let is_sole = Self::strong_count(self) == 1 && Self::weak_count(self) == 0;
                    visitor.visit_pointer(self, is_sole);
                }
            }

            fn rewrite_ids(&mut self, remap: &Remap) {
                if let Some(object) = Self::get_mut(self) {
                    object.rewrite_ids(remap);
                } else if T::__may_hold_ids(Sought::ANY) {
                    remap.leave_shared(address_of(&**self), self);
                }
            }

            may_hold_ids!(|sought| T::__may_hold_ids(sought));
        }

        /// It must lead to no id that moves.
        $(#[$attribute])*
        impl<T: HasIds + 'static> HasIds for $weak {
            fn visit_ids(&self, visitor: &mut IdVisitor) {
                self.upgrade().visit_ids(visitor);
            }

            fn rewrite_ids(&mut self, remap: &Remap) {
                self.upgrade().rewrite_ids(remap);
            }

            may_hold_ids!(|sought| T::__may_hold_ids(sought));
        }
    )*};
}

counted! {
    Rc<T>, rc::Weak<T>;
    Rc<[T]>, rc::Weak<[T]>;
    #[cfg(target_has_atomic = "ptr")] Arc<T>, sync::Weak<T>;
    #[cfg(target_has_atomic = "ptr")] Arc<[T]>, sync::Weak<[T]>;
}

/// What it borrows is copied before it is rewritten, and must have no moving id in a cell or behind
/// an `Rc` or an `Arc`.
impl<T: HasIds + ToOwned<Owned: HasIds> + ?Sized> HasIds for Cow<'_, T> {
    fn visit_ids(&self, visitor: &mut IdVisitor) {
        match self {
            Self::Borrowed(borrowed) => visitor.visit_borrowed::<Self>(*borrowed),
            Self::Owned(owned) => owned.visit_ids(visitor),
        }
    }

    fn rewrite_ids(&mut self, remap: &Remap) {
        if remap.may_change::<T::Owned>() {
            self.to_mut().rewrite_ids(remap);
        }
    }

    may_hold_ids!(|sought| T::Owned::__may_hold_ids(sought));
}

/// Each has an expression that lends its contents, and one that lends them mutably.
macro_rules! cells {
    ($(
        $(#[$attribute:meta])*
        [$($generics:tt)*] $ty:ty: |$cell:ident| $shared:expr, $exclusive:expr $(, like $item:ty)?;
    )*) => {$(
        $(#[$attribute])*
        impl<$($generics)*> HasIds for $ty {
            fn visit_ids(&self, visitor: &mut IdVisitor) {
                let $cell = self;
                visitor.visit_cell(self, $shared);
            }

            fn rewrite_ids(&mut self, remap: &Remap) {
                let $cell = self;
                $exclusive.rewrite_ids(remap);
            }

            $(may_hold_ids!(|sought| <$item>::__may_hold_ids(sought));)?
        }
    )*};
}

cells! {
    [T: HasIds + Copy] Cell<T>: |cell| &cell.get(), cell.get_mut(), like T;
    [T: HasIds + ?Sized] RefCell<T>: |cell| &*cell.borrow(), cell.get_mut();
    #[cfg(feature = "std")]
    [T: HasIds + ?Sized] Mutex<T>: |lock| &*anyway(lock.lock()), anyway(lock.get_mut());
    #[cfg(feature = "std")]
    [T: HasIds + ?Sized] RwLock<T>: |lock| &*anyway(lock.read()), anyway(lock.get_mut());
}

/// A poisoned lock's contents can still be read, so its ids must move too.
#[cfg(feature = "std")]
fn anyway<T>(locked: LockResult<T>) -> T {
    locked.unwrap_or_else(PoisonError::into_inner)
}

/// Once it is set, such a cell cannot be changed through `&`.
macro_rules! once_cells {
    ($($(#[$attribute:meta])* $cell:ident),*) => {$(
        $(#[$attribute])*
        impl<T: HasIds> HasIds for $cell<T> {
            fn visit_ids(&self, visitor: &mut IdVisitor) {
                match self.get() {
                    Some(value) => value.visit_ids(visitor),
                    None => visitor.visit_cell(self, &None::<T>),
                }
            }

            fn rewrite_ids(&mut self, remap: &Remap) {
                self.get_mut().rewrite_ids(remap);
            }

            may_hold_ids!(|sought| T::__may_hold_ids(sought));
        }
    )*};
}

once_cells! { OnceCell, #[cfg(feature = "std")] OnceLock }
