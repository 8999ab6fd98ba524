use alloc::vec;
use alloc::vec::Vec;
use core::any::TypeId;
use core::{fmt, mem};

use super::pool_list::{IdType, Place};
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
    open_entry: Option<Vec<Met>>,
}

/// When a value is reported as found.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Report {
    Always,
    Once,
    /// Once, but not for being the key of an `IdMap`. That entry's own ids wait until something else
    /// leads to the key.
    OnceIfLive,
    /// Never: only whether there was any id is noted.
    Presence(bool),
}

struct VisitedPool {
    key: TypeId,
    len: usize,
    /// How many values, from the first on, are not reported.
    settled: usize,
    /// By index, where values are reported once.
    is_found: Vec<bool>,
    /// By key, the contents of the entries that wait for it.
    waiting: IdMap<(), Vec<Met>>,
}

enum Met {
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
                is_found: vec![false; if is_marked { len } else { 0 }],
                waiting: IdMap::new(),
            }
        });
        Self::of(visited.collect(), report)
    }

    #[inline]
    fn of(pools: Vec<VisitedPool>, report: Report) -> Self {
        Self {
            report,
            pools,
            found: Vec::new(),
            strays: Vec::new(),
            open_entry: None,
        }
    }

    /// Whether any of `values` holds an id. It allocates nothing.
    pub(super) fn finds_any<'a, T: HasIds + ?Sized + 'a>(
        values: impl IntoIterator<Item = &'a T>,
    ) -> bool {
        let mut visitor = Self::of(Vec::new(), Report::Presence(false));
        values.into_iter().any(|value| {
            value.visit_ids(&mut visitor);
            visitor.needs_no_more()
        })
    }

    #[inline]
    pub(super) fn needs_no_more(&self) -> bool {
        self.report == Report::Presence(true)
    }

    #[inline]
    pub(super) fn visit<T: ?Sized + 'static>(&mut self, id: Id<T>) {
        let is_settled =
            |pool: &VisitedPool| pool.key == TypeId::of::<T>() && id.index() < pool.settled;
        if !self.pools.iter().any(is_settled) {
            self.meet(id);
        }
    }

    #[inline(never)]
    fn meet<T: ?Sized + 'static>(&mut self, id: Id<T>) {
        let stray = || Met::Stray(IdType::of::<T>(), id.get());
        self.record(self.locate(id).map_or_else(stray, Met::Value));
    }

    /// Visits an entry of an `IdMap`.
    pub(super) fn visit_entry<T: ?Sized + 'static>(&mut self, key: Id<T>, entry: &impl HasIds) {
        let is_weak =
            |key: &Place| self.report == Report::OnceIfLive && key.index >= self.settled(key.pool);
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
        if let Report::Presence(has_met_any) = &mut self.report {
            *has_met_any = true;
            return;
        }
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

    pub(super) fn report(&mut self, place: Place) {
        let is_found = self.pools[place.pool].is_found.get_mut(place.index);
        if !is_found.is_some_and(|is_found| mem::replace(is_found, true)) {
            self.found.push(place);
        }
    }

    /// Takes the value that was found last, and wakes the entries that waited for it.
    pub(super) fn next_found(&mut self) -> Option<Place> {
        let place = self.found.pop()?;
        if let Some(woken) = self.pools[place.pool].waiting.remove(Id::at(place.index)) {
            woken.into_iter().for_each(|met| self.record(met));
        }
        Some(place)
    }

    pub(super) fn is_found(&self, place: Place) -> bool {
        self.pools[place.pool].is_found[place.index]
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
