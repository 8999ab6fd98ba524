//! What the derive makes a snapshot of. Pools only grow, so it needs their lengths at one moment,
//! and then a copy of that many values of each.

use alloc::boxed::Box;
use alloc::rc::Rc;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::ptr;

use super::Pools;
use super::pool_list::AnyPool;

/// What the derive implements if every field is `Clone`.
pub trait Snapshot {
    fn __snapshot(&self) -> Self;
}

/// A length rises only under its pool's lock, so none does while all the locks are held. A value
/// among the first so many was made before that moment, and so were those that it names.
pub fn lens_at_one_moment(owner: &impl Pools) -> Vec<usize> {
    let mut pools = owner.__pools();
    // Every snapshot locks in one order, and a writer that holds one of these locks waits for no other.
    let mut locks = pools.all.clone();
    locks.sort_by_key(|&pool| ptr::from_ref(pool).addr());
    locks.dedup_by_key(|pool| ptr::from_ref(*pool).addr());
    while_all_locked(&locks, &mut || {
        for (len, pool) in pools.lens.iter_mut().zip(&pools.all) {
            *len = pool.len();
        }
    });
    pools.lens
}

fn while_all_locked(pools: &[&dyn AnyPool], action: &mut dyn FnMut()) {
    match pools.split_first() {
        Some((first, rest)) => first.while_locked(&mut || while_all_locked(rest, action)),
        None => action(),
    }
}

/// `N` is the field's position. Without it, bounds on two types that differ only in a lifetime would
/// be ambiguous.
#[diagnostic::on_unimplemented(
    message = "`snapshot` copies every field, but `{Self}` is not `Clone`",
    note = "write `#[derive(Clone)]` on the type or on the pool's values",
    note = "wrap a `Mutex` or an `RwLock` in a type that derives `HasIds`, with a `Clone` that copies its contents"
)]
pub trait ClonedField<const N: usize> {
    fn clone_field(&self) -> Self;
}

#[diagnostic::do_not_recommend]
impl<F: Clone, const N: usize> ClonedField<N> for F {
    fn clone_field(&self) -> Self {
        self.clone()
    }
}

#[diagnostic::on_unimplemented(
    message = "`snapshot` cannot copy the pool `{Self}`",
    note = "write `#[derive(Clone)]` on its values; only a `Box`, `Rc` or `Arc` may wrap it"
)]
pub trait CopiedPool: CopyPrefix {}

#[diagnostic::do_not_recommend]
impl<F: CopyPrefix> CopiedPool for F {}

pub trait CopyPrefix {
    /// A copy with only the first `len` values.
    fn copy_prefix(&self, len: usize) -> Self;
}

impl<P> CopyPrefix for &P {
    fn copy_prefix(&self, _: usize) -> Self {
        self
    }
}

macro_rules! pointers {
    ($($(#[$attribute:meta])* $pointer:ident),*) => {$(
        $(#[$attribute])*
        impl<P: CopyPrefix> CopyPrefix for $pointer<P> {
            fn copy_prefix(&self, len: usize) -> Self {
                Self::new(P::copy_prefix(self, len))
            }
        }
    )*};
}

pointers! { Box, Rc, #[cfg(target_has_atomic = "ptr")] Arc }

/// The field of a kept pool. Where the pool cannot be copied, its own `__copy` does not exist, and a
/// call finds that of [`ShareKeptPool`].
pub struct KeptPool<'a, F>(pub &'a F);

impl<F: CopyPrefix> KeptPool<'_, F> {
    pub fn __copy(self, len: usize, _: fn(&F) -> F) -> F {
        self.0.copy_prefix(len)
    }
}

pub trait ShareKeptPool<F> {
    fn __copy(self, len: usize, clone: fn(&F) -> F) -> F;
}

impl<F> ShareKeptPool<F> for KeptPool<'_, F> {
    fn __copy(self, _: usize, clone: fn(&F) -> F) -> F {
        clone(self.0)
    }
}
