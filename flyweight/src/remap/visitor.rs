use alloc::vec::Vec;
use core::any::TypeId;
use core::{fmt, mem};

use super::marks::Marks;
use super::pool_list::{IdType, Place};
use super::sharing::Sharing;
use super::{HasIds, PoolList, RemapError, process_wide};
use crate::{Id, IdMap};

/// What [`HasIds::visit_ids`] shows its ids to. It has no methods, so pass it on:
///
/// ```
/// use flyweight::{HasIds, Id, IdVisitor};
///
/// fn visit_ids(span: &std::ops::Range<Id<str>>, visitor: &mut IdVisitor) {
///     [span.start, span.end].visit_ids(visitor);
/// }
/// ```
pub struct IdVisitor {
    report: Report,
    pools: Vec<VisitedPool>,
    /// The values that have been reported, and not yet attended to.
    pub(super) found: Vec<Place>,
    /// For each type, the first and the highest id that named no value when the visit began.
    strays: Vec<(IdType, [u32; 2])>,
    /// What has been met so far in the innermost entry that waits for its key.
    pub(super) open_entry: Option<Vec<Met>>,
    pub(super) sharing: Sharing,
}

/// When a value is reported as found.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Report {
    Always,
    Once,
    /// Once, but not for being the key of an `IdMap`. That entry's own ids wait until something else
    /// leads to the key.
    OnceIfLive,
}

struct VisitedPool {
    key: TypeId,
    len: usize,
    /// How many values, from the first on, are not reported.
    settled: usize,
    may_hold_ids: bool,
    /// Empty unless values are reported once.
    marks: Marks,
    /// By key, the contents of the entries that wait for it.
    waiting: IdMap<(), Vec<Met>>,
}

pub(super) enum Met {
    Value(Place),
    Stray(IdType, u32),
    Entry(Place, Vec<Met>),
}

impl IdVisitor {
    /// It reports the values of the pools for which `is_reported` holds.
    pub(super) fn new(
        pools: &PoolList<'_>,
        report: Report,
        is_reported: impl Fn(usize) -> bool,
    ) -> Self {
        let visited = pools.lens.iter().enumerate().map(|(pool, &len)| {
            let is_marked = report != Report::Always && is_reported(pool);
            VisitedPool {
                key: pools.all[pool].id_type().key,
                len,
                settled: if is_reported(pool) { 0 } else { len },
                may_hold_ids: pools.all[pool].may_hold_ids(),
                marks: Marks::new(if is_marked { len } else { 0 }),
                waiting: IdMap::new(),
            }
        });
        Self {
            report,
            pools: visited.collect(),
            ..Self::watching(pools.moving_types())
        }
    }

    /// It knows no pool, and looks only for ids of these types in shared objects.
    pub(super) fn watching(types: Vec<TypeId>) -> Self {
        Self {
            report: Report::Always,
            pools: Vec::new(),
            found: Vec::new(),
            strays: Vec::new(),
            open_entry: None,
            sharing: Sharing::watching(types),
        }
    }

    #[inline]
    pub(super) fn visit<T: ?Sized + 'static>(&mut self, id: Id<T>) {
        match self.locate(id) {
            Some(place) if self.sharing.holder.is_none() && self.open_entry.is_none() => {
                self.report(place);
            }
            place => self.meet(IdType::of::<T>(), id.get(), place),
        }
    }

    /// Visits an id that is a stray, is in a shared object, or waits for a key.
    #[inline(never)]
    fn meet(&mut self, ty: IdType, id: u32, place: Option<Place>) {
        self.sharing.note_id(ty, id);
        // A value behind a handle may serve other structs too, and hold the ids of their pools.
        let is_foreign =
            self.sharing.is_behind_a_handle && self.pools.iter().all(|pool| pool.key != ty.key);
        match place {
            Some(place) if place.index < self.settled(place.pool) => {}
            Some(place) => self.record(Met::Value(place)),
            None if is_foreign => {}
            None => self.record(Met::Stray(ty, id)),
        }
    }

    /// Visits an entry of an `IdMap`.
    pub(super) fn visit_entry<T: ?Sized + 'static>(&mut self, key: Id<T>, entry: &impl HasIds) {
        let can_wait = self.report == Report::OnceIfLive && self.sharing.holder.is_none();
        let is_weak = |key: &Place| can_wait && key.index >= self.settled(key.pool);
        let Some(key) = self.locate(key).filter(is_weak) else {
            self.visit(key);
            return entry.visit_ids(self);
        };
        let outer = self.open_entry.replace(Vec::new());
        entry.visit_ids(self);
        let contents = mem::replace(&mut self.open_entry, outer);
        if let Some(contents) = contents.filter(|it| !it.is_empty()) {
            self.record(Met::Entry(key, contents));
        }
    }

    #[inline]
    fn locate<T: ?Sized + 'static>(&self, id: Id<T>) -> Option<Place> {
        let has_type = |pool: &VisitedPool| pool.key == TypeId::of::<T>();
        let pool = self.pools.iter().position(has_type)?;
        let index = id.index();
        (index < self.pools[pool].len).then_some(Place { pool, index })
    }

    fn record(&mut self, met: Met) {
        if let Some(entry) = &mut self.open_entry {
            return entry.push(met);
        }
        match met {
            Met::Value(place) => self.report(place),
            Met::Stray(ty, id) => match self.strays.iter_mut().find(|it| it.0.key == ty.key) {
                Some((_, [_, highest])) => *highest = id.max(*highest),
                None => self.strays.push((ty, [id, id])),
            },
            Met::Entry(key, contents) if self.is_found(key) => {
                contents.into_iter().for_each(|met| self.record(met));
            }
            Met::Entry(key, contents) => {
                let room = || Vec::with_capacity(contents.len());
                let waiting = &mut self.pools[key.pool].waiting;
                let waiting = waiting.get_or_insert_with(Id::at(key.index), room);
                waiting.extend(contents);
            }
        }
    }

    #[inline]
    pub(super) fn report(&mut self, place: Place) {
        let pool = &mut self.pools[place.pool];
        if place.index >= pool.settled
            && (self.report == Report::Always || pool.marks.insert(place.index))
        {
            self.found.push(place);
        }
    }

    /// Takes a value that was found, and wakes the entries that waited for it. A sweep is not given
    /// those that can lead to nothing more.
    pub(super) fn next_found(&mut self) -> Option<Place> {
        let place = self.found.pop().or_else(|| self.scan())?;
        if let Some(woken) = self.pools[place.pool].waiting.remove(Id::at(place.index)) {
            woken.into_iter().for_each(|met| self.record(met));
        }
        Some(place)
    }

    /// The last pool comes first, since values tend to name those of the pools declared before theirs.
    fn scan(&mut self) -> Option<Place> {
        let wants_all = self.report == Report::Once;
        let mut pools = self.pools.iter_mut().enumerate().rev();
        pools.find_map(|(position, pool)| {
            let is_wanted = wants_all || pool.may_hold_ids || !pool.waiting.is_empty();
            let index = is_wanted.then(|| pool.marks.scan())??;
            Some(Place {
                pool: position,
                index,
            })
        })
    }

    #[inline]
    pub(super) fn is_found(&self, place: Place) -> bool {
        self.pools[place.pool].marks.contains(place.index)
    }

    /// Where links are kept, the shared objects count as one more pool.
    pub(super) fn place_of_object(&self, number: usize) -> Place {
        Place {
            pool: self.pools.len(),
            index: number,
        }
    }

    pub(super) fn settled(&self, pool: usize) -> usize {
        self.pools[pool].settled
    }

    pub(super) fn settle_next(&mut self, pool: usize) {
        self.pools[pool].settled += 1;
    }

    /// Fails unless each stray id is process-wide, or names a value that another thread has added.
    pub(super) fn refuse_strays(&self, pools: &PoolList<'_>) -> Result<(), RemapError> {
        for &(ty, ids @ [id, _]) in &self.strays {
            let type_name = ty.name;
            if let Some(pool) = pools.position_of(ty) {
                let is_unknown = |id: &u32| *id as usize > pools.all[pool].len();
                if let Some(id) = ids.into_iter().find(is_unknown) {
                    return Err(RemapError::UnknownId { type_name, id });
                }
            } else if !process_wide::is_registered(ty.key) {
                return Err(RemapError::UnlistedType { type_name, id });
            }
        }
        Ok(())
    }
}

impl fmt::Debug for IdVisitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IdVisitor").finish_non_exhaustive()
    }
}
