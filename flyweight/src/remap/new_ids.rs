use alloc::vec;
use alloc::vec::Vec;
use core::any::{TypeId, type_name};
use core::fmt;
use core::num::NonZeroU32;

use super::by_type::ByType;
use super::listing::Listing;
use crate::Id;

/// The new id for each old one, as a [`Merge`](crate::Merge) or a [`Sweep`](crate::Sweep) gave
/// them. It takes 4 bytes for each old id, and borrows nothing.
///
/// ```
/// use flyweight::{StrPool, Sweep};
///
/// let mut words = StrPool::new();
/// let [fern, moss] = ["fern", "moss"].map(|word| words.intern(word).to_id());
///
/// let moved = Sweep::new().with(&mut words).run(&mut [moss])?;
/// assert_eq!(moved.get(fern), None);
/// assert_eq!(moved.get(moss), words.id_of("moss"));
/// # Ok::<(), flyweight::RemapError>(())
/// ```
#[derive(Clone)]
pub struct Remap {
    moved: ByType<NewIds>,
    kept: Vec<TypeId>,
}

#[derive(Clone, Default)]
struct NewIds {
    type_name: &'static str,
    by_old_index: Vec<Option<NonZeroU32>>,
}

impl NewIds {
    #[inline(always)]
    fn get<T: ?Sized>(&self, old: Id<T>) -> Option<Id<T>> {
        self.by_old_index.get(old.index())?.map(Id::from_raw)
    }
}

impl Remap {
    /// With no new number yet for any value of the given factories.
    pub(super) fn new(listing: &Listing) -> Self {
        let moved = listing.given.iter().map(|given| {
            let new_ids = NewIds {
                type_name: given.ty.name,
                by_old_index: vec![None; given.len],
            };
            (given.ty.key, new_ids)
        });
        Self {
            moved: moved.collect(),
            kept: listing.kept.iter().map(|ty| ty.key).collect(),
        }
    }

    /// The id that `old` has become, in O(1) time. It stays as it is if `T` was passed to `keep`.
    ///
    /// It is `None` if the value was dropped or never existed, or if its type took no part: that
    /// is, it was passed to neither `with` nor `keep`.
    #[inline]
    pub fn get<T: ?Sized + 'static>(&self, old: Id<T>) -> Option<Id<T>> {
        match self.moved.find(TypeId::of::<T>()) {
            Some(new_ids) => new_ids.get(old),
            None => self.kept.contains(&TypeId::of::<T>()).then_some(old),
        }
    }

    pub(super) fn moves<T: ?Sized + 'static>(&self) -> bool {
        self.moved.find(TypeId::of::<T>()).is_some()
    }

    #[inline(always)]
    pub(super) fn rewrite<T: ?Sized + 'static>(&self, id: &mut Id<T>) {
        if let Some(new_ids) = self.moved.find(TypeId::of::<T>()) {
            match new_ids.get(*id) {
                Some(new) => *id = new,
                None => no_new_id(type_name::<T>(), id.get()),
            }
        }
    }

    #[inline]
    pub(super) fn numbers_mut(&mut self, part: usize) -> &mut [Option<NonZeroU32>] {
        &mut self.moved[part].by_old_index
    }
}

#[cold]
fn no_new_id(type_name: &str, id: u32) -> ! {
    panic!(
        "id {id} of `{type_name}` has no new number: its value was dropped, or `visit_ids` did not \
         show it"
    )
}

/// Shows the new id under each old one, for each type that moved.
impl fmt::Debug for Remap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let types = self.moved.values().map(|ids| (ids.type_name, ids));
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
