use alloc::vec;
use alloc::vec::Vec;
use core::any::{TypeId, type_name};
use core::fmt;
use core::num::NonZeroU32;
use core::sync::atomic::AtomicBool;
use core::sync::atomic::Ordering::Relaxed;

use super::pool_list::{IdType, Place};
use super::probe::Sought;
use super::sharing::{Address, Objects};
use super::{HasIds, IdVisitor, PoolList, process_wide};
use crate::Id;

/// The new id for each old one, as a merge or a sweep of [`Pools`](crate::Pools) gave them. It takes
/// 4 bytes for each old id, and borrows nothing.
///
/// ```
/// use flyweight::{Pools, StrPool};
///
/// #[derive(Default, Pools)]
/// struct Words(#[pool] StrPool);
///
/// let mut words = Words::default();
/// let [fern, moss] = ["fern", "moss"].map(|word| words.0.intern(word).to_id());
///
/// let mut root = moss;
/// let moved = words.sweep(&mut root)?;
/// assert_eq!([moved.get(fern), moved.get(moss)], [None, Some(root)]);
/// # Ok::<(), flyweight::RemapError>(())
/// ```
pub struct Remap {
    moved: Vec<NewIds>,
    kept: Vec<TypeId>,
    /// The types of which some id has another number now, or none.
    changing: Vec<TypeId>,
    /// Until the merge or the sweep ends, the shared objects in which it found no id that moves.
    cleared: Objects,
    /// Raised by [`Self::changes_an_id`], and lowered by the first id that changes.
    is_watching: AtomicBool,
}

#[derive(Clone)]
struct NewIds {
    ty: IdType,
    by_old_index: Vec<Option<NonZeroU32>>,
}

impl Remap {
    /// With no new id yet for any value that moves.
    pub(super) fn new(pools: &PoolList<'_>, cleared: Objects) -> Self {
        let ty = |pool: usize| pools.all[pool].id_type();
        let unnumbered = |pool| NewIds {
            ty: ty(pool),
            by_old_index: vec![None; pools.lens[pool]],
        };
        Self {
            moved: pools.moving().map(unnumbered).collect(),
            kept: pools.kept().map(|pool| ty(pool).key).collect(),
            changing: pools.moving_types(),
            cleared,
            is_watching: AtomicBool::new(false),
        }
    }

    /// Forgets the shared objects, which may change or go once the caller has control again.
    pub(super) fn finish(mut self) -> Self {
        self.cleared = Objects::new();
        self
    }

    /// Notes that every id of a pool keeps its number.
    pub(super) fn set_unchanged(&mut self, pool: usize) {
        let key = self.moved[pool].ty.key;
        self.changing.retain(|&it| it != key);
    }

    pub(super) fn changes_nothing(&self) -> bool {
        self.changing.is_empty()
    }

    #[inline]
    pub(super) fn changing_ids(&self) -> Sought<'_> {
        Sought::ids_of(&self.changing)
    }

    /// `false` only if rewriting leaves every `T` as it is. This goes by the type and not by a visit,
    /// since a hand-written impl may rewrite an id that it does not show.
    #[inline]
    pub(super) fn may_change<T: HasIds>(&self) -> bool {
        T::__may_hold_ids(self.changing_ids())
    }

    /// Rewrites `value`, and says whether any id that it asked about has changed.
    pub(super) fn changes_an_id(&self, value: &mut impl HasIds) -> bool {
        self.is_watching.store(true, Relaxed);
        value.rewrite_ids(self);
        let has_changed = !self.is_watching.load(Relaxed);
        self.is_watching.store(false, Relaxed);
        has_changed
    }

    /// It writes only during a watch, so threads that share a `Remap` do not contend.
    #[inline]
    fn note_answer(&self, is_same: bool) {
        if self.is_watching.load(Relaxed) && !is_same {
            self.is_watching.store(false, Relaxed);
        }
    }

    /// Panics unless the object at `address`, which `pointer` shares, needs no rewriting.
    pub(super) fn leave_shared(&self, address: Address, pointer: &impl HasIds) {
        if !self.cleared.contains_key(&address) {
            let mut visitor = IdVisitor::watching(self.changing.clone());
            pointer.visit_ids(&mut visitor);
            if let Err(error) = visitor.sharing.refuse_ids() {
                panic!("{error}");
            }
        }
    }

    #[inline]
    pub(super) fn set(&mut self, old: Place, new_index: usize) {
        self.moved[old.pool].by_old_index[old.index] = Some(Id::<()>::at(new_index).raw());
    }

    /// By old index, or `None` if the type does not move.
    #[inline]
    fn new_ids(&self, key: TypeId) -> Option<&[Option<NonZeroU32>]> {
        let moved = self.moved.iter().find(|moved| moved.ty.key == key)?;
        Some(&moved.by_old_index)
    }

    /// The id that `old` has become, in O(1) time. That of a kept pool or of a process-wide symbol
    /// stays as it is.
    ///
    /// It is `None` if the value was dropped or never existed, or if the struct had no pool of its type.
    #[inline]
    pub fn get<T: ?Sized + 'static>(&self, old: Id<T>) -> Option<Id<T>> {
        let key = TypeId::of::<T>();
        match self.new_ids(key) {
            Some(new_ids) => {
                let new = new_ids.get(old.index()).copied().flatten();
                self.note_answer(new == Some(old.raw()));
                new.map(Id::from_raw)
            }
            None => (self.kept.contains(&key) || process_wide::is_registered(key)).then_some(old),
        }
    }

    /// The old indices of the values of a type that have a new id, in order.
    pub(super) fn old_indices(&self, ty: IdType) -> impl Iterator<Item = usize> {
        let new_ids = self.new_ids(ty.key).unwrap_or_default();
        (0..new_ids.len()).filter(|&index| new_ids[index].is_some())
    }

    #[inline]
    pub(super) fn rewrite<T: ?Sized + 'static>(&self, id: &mut Id<T>) {
        if let Some(new_ids) = self.new_ids(TypeId::of::<T>()) {
            match new_ids.get(id.index()) {
                Some(&Some(new)) => {
                    self.note_answer(new == id.raw());
                    *id = Id::from_raw(new);
                }
                _ => no_new_id(type_name::<T>(), id.get()),
            }
        }
    }
}

#[cold]
fn no_new_id(type_name: &str, id: u32) -> ! {
    panic!(
        "id {id} of `{type_name}` has no new number: its value was dropped, or `visit_ids` did not \
         show it"
    )
}

impl Clone for Remap {
    fn clone(&self) -> Self {
        Self {
            moved: self.moved.clone(),
            kept: self.kept.clone(),
            changing: self.changing.clone(),
            cleared: Objects::new(),
            is_watching: AtomicBool::new(false),
        }
    }
}

/// Shows the new id under each old one, for each type that moved.
impl fmt::Debug for Remap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let types = self.moved.iter().map(|ids| (ids.ty.name, ids));
        f.debug_map().entries(types).finish()
    }
}

impl fmt::Debug for NewIds {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let pairs = (1_u64..).zip(&self.by_old_index);
        let moved = pairs.filter_map(|(old, new)| Some((old, (*new)?)));
        f.debug_map().entries(moved).finish()
    }
}
