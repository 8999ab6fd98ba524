use alloc::vec::Vec;
use core::any::TypeId;
use core::fmt;

use super::by_type::ByType;
use super::listing::{IdType, Listing};
use super::marks::Marks;
use super::{HasIds, RemapError};
use crate::Id;

/// What [`HasIds::visit_ids`] shows its ids to. Pass it on to each field; it has no methods.
///
/// ```
/// use flyweight::{HasIds, Id, IdVisitor, Remap};
///
/// struct Label {
///     text: Id<str>,
///     width: u32,
/// }
///
/// impl HasIds for Label {
///     fn visit_ids(&self, visitor: &mut IdVisitor) {
///         self.text.visit_ids(visitor);
///     }
///
///     fn rewrite_ids(&mut self, remap: &Remap) {
///         self.text.rewrite_ids(remap);
///     }
/// }
/// ```
pub struct IdVisitor {
    types: ByType<Listed>,
    task: Task,
    /// The first that was met.
    fault: Option<RemapError>,
}

/// A type that was given or kept.
#[derive(Default)]
struct Listed {
    /// Ids up to this one need no attention. For a kept type that is all of them.
    settled: u32,
    /// The factory's position among those given.
    part: usize,
    len: usize,
}

/// A value in one of the given factories.
#[derive(Clone, Copy)]
pub(super) struct Place {
    pub(super) part: usize,
    pub(super) id: Id<()>,
}

/// What an id that is not settled names, or why it names nothing.
pub(super) type Met = Result<Place, RemapError>;

pub(super) enum Task {
    /// For a merge: lists the ids that are not settled.
    List(Vec<Place>),
    /// For a sweep.
    Mark(Marks),
}

impl IdVisitor {
    pub(super) fn new(listing: &Listing, task: Task) -> Self {
        let listed = |settled, part, len| Listed { settled, part, len };
        let given = listing.given.iter().enumerate();
        let given = given.map(|(part, given)| (given.ty.key, listed(0, part, given.len)));
        let kept = (listing.kept.iter()).map(|ty| (ty.key, listed(u32::MAX, 0, 0)));
        let (types, fault) = (given.chain(kept).collect(), None);
        Self { types, task, fault }
    }

    /// Fails if a bad id has been met.
    pub(super) fn check(&mut self) -> Result<(), RemapError> {
        self.fault.take().map_or(Ok(()), Err)
    }

    /// Whether any of `values` holds an id. It allocates nothing.
    pub(super) fn finds_any<'a, T: HasIds + ?Sized + 'a>(
        values: impl IntoIterator<Item = &'a T>,
    ) -> bool {
        // With no type listed, any id at all is a fault.
        let mut visitor = Self::new(&Listing::default(), Task::List(Vec::new()));
        values.into_iter().any(|value| {
            value.visit_ids(&mut visitor);
            visitor.fault.is_some()
        })
    }

    #[inline(always)]
    pub(super) fn visit<T: ?Sized + 'static>(&mut self, id: Id<T>) {
        if !self.is_settled(id) {
            self.visit_unsettled(id);
        }
    }

    #[inline(always)]
    fn is_settled<T: ?Sized + 'static>(&self, id: Id<T>) -> bool {
        let listed = self.types.find(TypeId::of::<T>());
        listed.is_some_and(|listed| id.get() <= listed.settled)
    }

    #[cold]
    #[inline(never)]
    fn visit_unsettled<T: ?Sized + 'static>(&mut self, id: Id<T>) {
        let met = self.locate(id);
        self.meet(met);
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

    fn locate<T: ?Sized + 'static>(&self, id: Id<T>) -> Met {
        let (ty, id) = (IdType::of::<T>(), Id::from_raw(id.raw()));
        match self.types.find(ty.key) {
            Some(&Listed { part, len, .. }) if id.index() < len => Ok(Place { part, id }),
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

    /// Visits an entry of an `IdMap`. In a sweep its ids count only if something else leads to `key`.
    pub(super) fn visit_entry<T: ?Sized + 'static>(&mut self, key: Id<T>, entry: &impl HasIds) {
        let mut opened = None;
        if !self.is_settled(key) {
            match (self.locate(key), &mut self.task) {
                (Ok(key), Task::Mark(marks)) => opened = marks.open_entry(key),
                (met, _) => self.meet(met),
            }
        }
        entry.visit_ids(self);
        if let Some(opened) = opened {
            self.marks().close_entry(opened);
        }
    }

    /// How many of this factory's values, from its first on, need no more attention.
    pub(super) fn settled(&self, part: usize) -> usize {
        self.types[part].settled as usize
    }

    pub(super) fn settle_next(&mut self, part: usize) {
        self.types[part].settled += 1;
    }

    pub(super) fn unsettled(&mut self) -> &mut Vec<Place> {
        match &mut self.task {
            Task::List(unsettled) => unsettled,
            Task::Mark(_) => unreachable!("only a merge lists ids"),
        }
    }

    pub(super) fn marks(&mut self) -> &mut Marks {
        match &mut self.task {
            Task::Mark(marks) => marks,
            Task::List(_) => unreachable!("only a sweep marks values"),
        }
    }
}

impl fmt::Debug for IdVisitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IdVisitor").finish_non_exhaustive()
    }
}
