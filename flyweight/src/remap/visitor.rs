use alloc::boxed::Box;
use core::any::TypeId;
use core::fmt;

use super::by_type::ByType;
use super::findings::Findings;
use super::listing::{Listing, Place};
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
    /// For each type, the id up to which none needs attention. For a kept type that is all of them.
    settled: ByType<u32>,
    /// Where the other ids go. Boxed, so that the compiler sees that they cannot change `settled`,
    /// and reads that once before a loop over ids. A visitor that knows no type goes without, so as
    /// not to allocate.
    findings: Option<Box<Findings>>,
    /// Whether any id has needed attention.
    has_met_any: bool,
}

impl IdVisitor {
    /// Lists the values whose ids it is shown, but for the first `settled(part)` of each factory.
    pub(super) fn new(
        listing: &Listing,
        settled: impl Fn(usize) -> usize,
        marks: Option<Marks>,
    ) -> Self {
        let given = listing.given.iter().enumerate();
        let given = given.map(|(part, given)| (given.ty.key, settled(part) as u32));
        let kept = listing.kept.iter().map(|ty| (ty.key, u32::MAX));
        Self {
            settled: given.chain(kept).collect(),
            findings: Some(Box::new(Findings::new(&listing.given, marks))),
            has_met_any: false,
        }
    }

    /// Whether any of `values` holds an id. It allocates nothing.
    pub(super) fn finds_any<'a, T: HasIds + ?Sized + 'a>(
        values: impl IntoIterator<Item = &'a T>,
    ) -> bool {
        let mut visitor = Self {
            settled: ByType::from_iter([]),
            findings: None,
            has_met_any: false,
        };
        values.into_iter().any(|value| {
            value.visit_ids(&mut visitor);
            visitor.has_met_any
        })
    }

    #[inline(always)]
    pub(super) fn visit<T: ?Sized + 'static>(&mut self, id: Id<T>) {
        if let Some(findings) = self.findings_for(id) {
            findings.meet_id(id);
        }
    }

    /// Visits an entry of an `IdMap`. In a sweep its ids count only if something else leads to `key`.
    pub(super) fn visit_entry<T: ?Sized + 'static>(&mut self, key: Id<T>, entry: &impl HasIds) {
        let opened = self.findings_for(key).and_then(|it| it.meet_key(key));
        entry.visit_ids(self);
        if let (Some(opened), Some(findings)) = (opened, &mut self.findings) {
            findings.close_entry(opened);
        }
    }

    /// `None` if nothing more is to be done about `id`.
    #[inline(always)]
    fn findings_for<T: ?Sized + 'static>(&mut self, id: Id<T>) -> Option<&mut Findings> {
        let settled = self.settled.find(TypeId::of::<T>());
        if settled.is_some_and(|&settled| id.get() <= settled) {
            return None;
        }
        self.has_met_any = true;
        self.findings.as_deref_mut()
    }

    /// Fails if a bad id has been met.
    #[inline]
    pub(super) fn check(&self) -> Result<(), RemapError> {
        self.findings.as_deref().map_or(Ok(()), Findings::check)
    }

    /// Takes the value that was listed last.
    #[inline]
    pub(super) fn next_listed(&mut self) -> Option<Place> {
        self.findings.as_mut()?.next_listed()
    }

    /// How many of this factory's values, from its first on, need no more attention.
    #[inline]
    pub(super) fn settled(&self, part: usize) -> usize {
        self.settled[part] as usize
    }

    #[inline]
    pub(super) fn settle_next(&mut self, part: usize) {
        self.settled[part] += 1;
    }
}

impl fmt::Debug for IdVisitor {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("IdVisitor").finish_non_exhaustive()
    }
}
