//! What the derive makes a snapshot of. Pools only grow, so it needs their lengths at one moment,
//! and then a copy of that many values of each.

use alloc::boxed::Box;
use alloc::rc::Rc;
#[cfg(target_has_atomic = "ptr")]
use alloc::sync::Arc;
use alloc::vec::Vec;
use core::any::TypeId;
use core::iter::zip;
use core::ptr;

use super::pool_list::AnyPool;
use super::probe::Probe;
use super::sharing::Cells;
use super::{IdVisitor, Pools};

/// A struct of [`Pools`](trait@Pools) whose fields are all `Clone`, so that it has a
/// [`snapshot`](Pools::snapshot).
///
/// The derive of `Pools` implements it. Name it only as a bound:
///
/// ```
/// use flyweight::{Pools, Snapshot, StrPool};
///
/// fn back_up<P: Snapshot>(pools: &P, backups: &mut Vec<P>) {
///     backups.push(pools.snapshot());
/// }
///
/// #[derive(Default, Pools)]
/// struct Words(#[pool] StrPool);
///
/// back_up(&Words::default(), &mut Vec::new());
/// ```
pub trait Snapshot: Pools {
    #[doc(hidden)]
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

/// Panics if `copy` shares a cell with `original`, through which it could come by an id that its own
/// pools lack.
#[track_caller]
pub(super) fn refuse_shared_cells<P: Pools>(original: &P, copy: &P) {
    let pools = zip(original.__pools().all, copy.__pools().all);
    let copied = pools.filter(|&(ours, theirs)| !ptr::addr_eq(ours, theirs));
    let copied: Vec<_> = copied.map(|(pool, _)| pool.id_type().key).collect();

    // A `Clone` may have made new cells, which only parts of the copy share.
    let suspects = shared_cells(copy, &copied);
    if suspects.is_empty() {
        return;
    }
    let originals = shared_cells(original, &copied);
    let shared = suspects.iter().filter(|it| originals.contains_key(it.0));
    if let Some([cell, holder]) = shared.map(|(_, names)| names).min() {
        panic!(
            "a snapshot would share a `{cell}` with its original, by way of `{holder}`, and so see \
             ids that its pools lack; hold the cell in a type whose `Clone` copies its contents, \
             or write `#[has_ids(skip)]` on the field if it never holds an id"
        );
    }
}

/// The cells that can hold ids of the `copied` types, and are behind a shared pointer or in a pool
/// that was not copied.
fn shared_cells(owner: &impl Pools, copied: &[TypeId]) -> Cells {
    let mut visitor = IdVisitor::watching(copied.to_vec());
    visitor.sharing.cells = Some(Cells::new());
    owner.__visit_roots(&mut visitor);
    let pools = owner.__pools();
    for place in pools.holders(0..pools.all.len()) {
        let ty = pools.all[place.pool].id_type();
        visitor.sharing.holder = (!copied.contains(&ty.key)).then_some(ty.name);
        pools.visit(place, &mut visitor);
    }
    visitor.sharing.cells.unwrap_or_default()
}

/// `N` is the field's position. Without it, bounds on two types that differ only in a lifetime would
/// be ambiguous.
#[diagnostic::on_unimplemented(
    message = "`snapshot` copies every field, but `{Self}` is not `Clone`",
    note = "to share a field that holds no ids with the copy, such as a file or an atomic counter, put it in an `Arc`",
    note = "to copy an atomic or a lock, wrap it in a type that derives `HasIds`, with a `Clone` that reads its contents",
    note = "if the type is yours, or is a pool of your values, write `#[derive(Clone)]` on them"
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

/// It is there for its message. That of [`CopyPrefix`] would need `do_not_recommend` on a derived
/// factory's impl, which does not compile under `no_implicit_prelude`.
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

/// For a kept pool, which is shared where it cannot be copied.
impl<F: CopyPrefix> Probe<F> {
    pub fn __copy(field: &F, len: usize, _: fn(&F) -> F) -> F {
        field.copy_prefix(len)
    }
}
