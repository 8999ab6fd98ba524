//! The pools of one struct, without their types.

use alloc::vec::Vec;
use core::any::{TypeId, type_name};
use core::ops::Range;

use super::visitor::Report;
use super::{IdVisitor, RemapError};

/// A pool of any type, to be read. The defaults are those of a packed pool, which is only ever kept.
pub trait AnyPool {
    fn id_type(&self) -> IdType;

    fn len(&self) -> usize;

    /// How many values, from the first on, every pool of this type holds at all times.
    fn presets(&self) -> usize {
        0
    }

    fn may_hold_ids(&self) -> bool {
        false
    }

    /// Shows the ids in the value at `index`, and in its key.
    fn visit_at(&self, _index: usize, _: &mut IdVisitor) {}

    /// Runs `action` while no value can be added.
    fn while_locked(&self, action: &mut dyn FnMut()) {
        action();
    }
}

/// The `T` of an `Id<T>`.
#[derive(Clone, Copy)]
pub struct IdType {
    pub(super) key: TypeId,
    pub(super) name: &'static str,
}

impl IdType {
    pub(super) fn of<T: ?Sized + 'static>() -> Self {
        Self {
            key: TypeId::of::<T>(),
            name: type_name::<T>(),
        }
    }
}

/// A value, by its pool's position in a [`PoolList`] and its own in that pool.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) pool: usize,
    pub(super) index: usize,
}

/// The pools that move, and then the kept ones.
pub struct PoolList<'a> {
    pub(super) all: Vec<&'a dyn AnyPool>,
    /// Other threads may add values. Only this many of each pool's are looked into.
    pub(super) lens: Vec<usize>,
    moving_count: usize,
}

impl<'a> PoolList<'a> {
    pub fn new(moving: &[&'a dyn AnyPool], kept: &[&'a dyn AnyPool]) -> Self {
        let all = [moving, kept].concat();
        Self {
            lens: all.iter().map(|pool| pool.len()).collect(),
            moving_count: moving.len(),
            all,
        }
    }

    pub(super) fn refuse_repeated_types(&self) -> Result<(), RemapError> {
        for (position, pool) in self.all.iter().enumerate() {
            let ty = pool.id_type();
            if self.position_of(ty) != Some(position) {
                return Err(RemapError::RepeatedType { type_name: ty.name });
            }
        }
        Ok(())
    }

    pub(super) fn position_of(&self, ty: IdType) -> Option<usize> {
        self.all.iter().position(|it| it.id_type().key == ty.key)
    }

    pub(super) fn moving(&self) -> Range<usize> {
        0..self.moving_count
    }

    pub(super) fn moving_types(&self) -> Vec<TypeId> {
        let key = |pool: usize| self.all[pool].id_type().key;
        self.moving().map(key).collect()
    }

    pub(super) fn kept(&self) -> Range<usize> {
        self.moving_count..self.all.len()
    }

    pub(super) fn places(&self, pool: usize) -> impl Iterator<Item = Place> {
        (0..self.lens[pool]).map(move |index| Place { pool, index })
    }

    /// Every value of these pools, unless its type can hold no id.
    pub(super) fn holders(&self, pools: Range<usize>) -> impl Iterator<Item = Place> {
        let holding = pools.filter(|&pool| self.all[pool].may_hold_ids());
        holding.flat_map(|pool| self.places(pool))
    }

    pub(super) fn visit(&self, place: Place, visitor: &mut IdVisitor) {
        self.all[place.pool].visit_at(place.index, visitor);
    }

    /// The type's name and the id's number, for an error.
    pub(super) fn describe(&self, place: Place) -> (&'static str, u32) {
        (self.all[place.pool].id_type().name, place.index as u32 + 1)
    }

    /// A visitor that reports the ids that move as `report` says, and no others.
    pub(super) fn visitor_of_moving(&self, report: Report) -> IdVisitor {
        IdVisitor::new(self, report, |pool| pool < self.moving_count)
    }

    /// Fails if one of these values of kept pools holds an id that moves.
    pub(super) fn refuse_moving_ids(
        &self,
        holders: impl IntoIterator<Item = Place>,
    ) -> Result<(), RemapError> {
        let mut visitor = self.visitor_of_moving(Report::Always);
        for holder in holders {
            self.visit(holder, &mut visitor);
            if let Some(named) = visitor.next_found() {
                let (type_name, id) = self.describe(named);
                let (holder_type_name, holder_id) = self.describe(holder);
                return Err(RemapError::MovingIdInKeptPool {
                    type_name,
                    id,
                    holder_type_name,
                    holder_id,
                });
            }
        }
        visitor.refuse_strays(self)
    }
}
