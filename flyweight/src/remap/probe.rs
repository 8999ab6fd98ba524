//! Questions about types: whether one may hold ids, is `HasIds` at all, or is a pool.

use alloc::collections::{BTreeMap, VecDeque};
use core::any::TypeId;
use core::cell::{Cell, OnceCell, RefCell};
use core::marker::PhantomData;
use core::ops::Deref;

use super::{HasIds, IdVisitor};
use crate::{Id, IdMap, Layout, Table};

/// Which ids a type is searched for.
#[derive(Clone, Copy)]
pub struct Sought<'a> {
    /// `None` stands for all ids, also those behind an `Interned` or a `Shared`.
    types: Option<&'a [TypeId]>,
    /// How many more derived types, one inside the other, are searched. A type may contain itself.
    depth: u8,
}

impl<'a> Sought<'a> {
    pub(super) const ANY: Self = Self {
        types: None,
        depth: 8,
    };

    #[inline]
    pub(super) fn ids_of(types: &'a [TypeId]) -> Self {
        Self {
            types: Some(types),
            ..Self::ANY
        }
    }

    #[inline]
    pub(super) fn includes<T: ?Sized + 'static>(self) -> bool {
        self.types.is_none_or(|it| it.contains(&TypeId::of::<T>()))
    }

    #[cfg(feature = "std")]
    #[inline]
    pub(super) fn looks_behind_handles(self) -> bool {
        self.types.is_none()
    }

    /// The search among a derived type's fields, or `None` if it has gone too deep to tell.
    #[inline]
    pub fn deeper(self) -> Option<Self> {
        let depth = self.depth.checked_sub(1)?;
        Some(Self { depth, ..self })
    }
}

/// How the derives ask about a type that they know by name. Where it lacks the bound of an inherent
/// impl, that impl's items do not exist, and a path finds those of [`Otherwise`].
pub struct Probe<T: ?Sized, Route = ()>(PhantomData<(Route, T)>);

impl<T: HasIds> Probe<T> {
    pub const __IS_HAS_IDS: bool = true;

    pub fn __may_hold_ids(sought: Sought<'_>) -> bool {
        T::__may_hold_ids(sought)
    }

    pub fn __visit<Caller>(field: &T, visitor: &mut IdVisitor) {
        field.visit_ids(visitor);
    }
}

impl<T: LeadsToPool<Route> + ?Sized, Route> Probe<T, Route> {
    pub fn __skip()
    where
        T: SkippablePool,
    {
    }
}

pub trait Otherwise<T: ?Sized> {
    const __IS_HAS_IDS: bool = false;

    fn __may_hold_ids(_: Sought<'_>) -> bool {
        true
    }

    /// `Caller` puts the error off until some code does look behind a handle.
    fn __visit<Caller>(_: &T, _: &mut IdVisitor)
    where
        T: Sized,
    {
        const {
            assert!(
                size_of::<T>() < size_of::<Id<()>>(),
                "a value behind an `Interned` or a `Shared` has a field whose ids cannot be found; \
                 write `#[derive(HasIds)]` on the value's type"
            );
        }
    }

    fn __skip() {}

    fn __copy(field: &T, _len: usize, clone: fn(&T) -> T) -> T
    where
        T: Sized,
    {
        clone(field)
    }
}

impl<T: ?Sized> Otherwise<T> for Probe<T> {}

/// Never implemented. It is a bound for the sake of its message.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be skipped: its ids would be taken for those of another pool",
    label = "this is a pool, or leads to one",
    note = "mark it `#[pool]` or `#[pool(kept)]`, in a struct that derives `Pools`; if two pools have one type of id, declare a type for each with `symbols!`, or wrap one pool's values in a new type",
    note = "if no root and no value holds its ids, put it and their holders in a struct of their own, and skip that"
)]
pub trait SkippablePool {}

/// A pool with ids, or a pointer, a cell or a collection with one inside. `Route` spells the way to
/// the pool, only so that the impls do not overlap.
pub trait LeadsToPool<Route> {}

impl<W: Layout<V>, V: ?Sized, S, H> LeadsToPool<()> for Table<W, V, S, H> {}

#[cfg(feature = "packed")]
impl<K: crate::PackedKey> LeadsToPool<()> for crate::PackedPool<'_, K> {}

impl<P: Deref<Target: LeadsToPool<Route>>, Route> LeadsToPool<(Route,)> for P {}

macro_rules! containers {
    ($($(#[$attribute:meta])* [$($generics:tt)*] $ty:ty;)*) => {$(
        $(#[$attribute])*
        impl<T: LeadsToPool<Route>, Route, $($generics)*> LeadsToPool<[Route; 1]> for $ty {}
    )*};
}

containers! {
    [] Option<T>;
    [] [T];
    [const N: usize] [T; N];
    [] VecDeque<T>;
    [K] BTreeMap<K, T>;
    [K: ?Sized] IdMap<K, T>;
    [] Cell<T>;
    [] RefCell<T>;
    [] OnceCell<T>;
    [] alloc::rc::Weak<T>;
    #[cfg(target_has_atomic = "ptr")] [] alloc::sync::Weak<T>;
    #[cfg(feature = "std")] [K, S] std::collections::HashMap<K, T, S>;
    #[cfg(feature = "std")] [] std::sync::Mutex<T>;
    #[cfg(feature = "std")] [] std::sync::RwLock<T>;
    #[cfg(feature = "std")] [] std::sync::OnceLock<T>;
}
