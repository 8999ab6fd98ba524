//! The values that a visitor has been shown ids of, until a merge or a sweep attends to them.

use alloc::vec::Vec;

use super::RemapError;
use super::listing::{Given, IdType, Place};
use super::marks::Marks;
use crate::Id;

pub(super) struct Findings {
    given: Vec<Given>,
    listed: Vec<Place>,
    /// If there are any, they decide whether and when a value is listed.
    marks: Option<Marks>,
    /// The first that was met.
    fault: Option<RemapError>,
}

impl Findings {
    pub(super) fn new(given: &[Given], marks: Option<Marks>) -> Self {
        Self {
            given: given.to_vec(),
            listed: Vec::new(),
            marks,
            fault: None,
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn meet_id<T: ?Sized + 'static>(&mut self, id: Id<T>) {
        self.meet(self.locate(id));
    }

    /// Meets the key of an `IdMap`'s entry. What it returns must go to `close_entry` afterwards.
    pub(super) fn meet_key<T: ?Sized + 'static>(&mut self, key: Id<T>) -> Option<usize> {
        match (self.locate(key), &mut self.marks) {
            (Ok(key), Some(marks)) => return marks.open_entry(key),
            (met, _) => self.meet(met),
        }
        None
    }

    #[inline]
    pub(super) fn close_entry(&mut self, opened: usize) {
        if let Some(marks) = &mut self.marks {
            marks.close_entry(opened);
        }
    }

    fn meet(&mut self, met: Result<Place, RemapError>) {
        let outcome = match &mut self.marks {
            Some(marks) => marks.meet(met, &mut self.listed),
            None => met.map(|place| self.listed.push(place)),
        };
        if let Err(fault) = outcome {
            self.fault.get_or_insert(fault);
        }
    }

    /// Ids of kept types never come here.
    fn locate<T: ?Sized + 'static>(&self, id: Id<T>) -> Result<Place, RemapError> {
        let ty = IdType::of::<T>();
        let id = Id::from_raw(id.raw());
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
    pub(super) fn check(&self) -> Result<(), RemapError> {
        self.fault.clone().map_or(Ok(()), Err)
    }

    #[inline]
    pub(super) fn next_listed(&mut self) -> Option<Place> {
        let place = self.listed.pop()?;
        if let Some(marks) = &mut self.marks {
            if let Err(fault) = marks.read_entries_of(place, &mut self.listed) {
                self.fault.get_or_insert(fault);
            }
        }
        Some(place)
    }
}
