//! What a merge or a sweep does with the ids that need its attention.

use alloc::vec::Vec;

use super::RemapError;
use super::listing::{Given, IdType, Listing};
use super::marks::Marks;
use crate::Id;

/// A value in one of the given factories.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) part: usize,
    pub(super) id: Id<()>,
}

/// What an id names, or why it names nothing.
pub(super) type Met = Result<Place, RemapError>;

pub(super) enum Task {
    /// For a merge: lists the values that are named and not yet settled.
    List(Vec<Place>),
    /// For a sweep.
    Mark(Marks),
}

pub(super) struct Findings {
    given: Vec<Given>,
    task: Task,
    /// The first that was met.
    fault: Option<RemapError>,
}

impl Findings {
    pub(super) fn new(listing: &Listing, task: Task) -> Self {
        let (given, fault) = (listing.given.clone(), None);
        Self { given, task, fault }
    }

    /// Fails if a bad id has been met.
    #[inline]
    pub(super) fn check(&self) -> Result<(), RemapError> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    #[cold]
    #[inline(never)]
    pub(super) fn meet_id<T: ?Sized + 'static>(&mut self, id: Id<T>) {
        self.meet(self.locate(id));
    }

    /// Meets the key of an `IdMap`'s entry. If that opens an entry of the marks, the caller closes it.
    pub(super) fn meet_key<T: ?Sized + 'static>(&mut self, key: Id<T>) -> Option<usize> {
        match (self.locate(key), &mut self.task) {
            (Ok(key), Task::Mark(marks)) => return marks.open_entry(key),
            (met, _) => self.meet(met),
        }
        None
    }

    fn meet(&mut self, met: Met) {
        let outcome = match &mut self.task {
            Task::List(unsettled) => met.map(|place| unsettled.push(place)),
            Task::Mark(marks) => marks.meet(met),
        };
        if let Err(fault) = outcome {
            self.fault.get_or_insert(fault);
        }
    }

    /// Ids of kept types never come here.
    fn locate<T: ?Sized + 'static>(&self, id: Id<T>) -> Met {
        let (ty, id) = (IdType::of::<T>(), Id::from_raw(id.raw()));
        match self.given.iter().position(|given| given.ty.key == ty.key) {
            Some(part) if id.index() < self.given[part].len => Ok(Place { part, id }),
            Some(_) => Err(RemapError::UnknownId {
                type_name: ty.name,
                id: id.get(),
            }),
            None => Err(RemapError::UnlistedType {
                type_name: ty.name,
                id: id.get(),
            }),
        }
    }

    #[inline]
    pub(super) fn unsettled(&mut self) -> &mut Vec<Place> {
        match &mut self.task {
            Task::List(unsettled) => unsettled,
            Task::Mark(_) => unreachable!("only a merge lists ids"),
        }
    }

    #[inline]
    pub(super) fn marks(&mut self) -> &mut Marks {
        match &mut self.task {
            Task::Mark(marks) => marks,
            Task::List(_) => unreachable!("only a sweep marks values"),
        }
    }
}
