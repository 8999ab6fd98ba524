use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;

use super::findings::{Place, Task};
use super::listing::{Given, IdType, Listing};
use super::marks::Marks;
use super::movable::{LeadsMut, Movable, Size};
use super::{HasIds, IdVisitor, Remap, RemapError};
use crate::Id;

/// Drops the values that the roots do not lead to, and returns their memory.
///
/// The rest keep their order and are numbered from 1 again, and the ids in them and in the roots are
/// rewritten. It is one call over all the factories, whose values may name each other in any way,
/// cycles included.
///
/// ```
/// use flyweight::{Flyweight, HasIds, Id, StrPool, Sweep};
///
/// #[derive(Flyweight, HasIds)]
/// struct Call {
///     name: Id<str>,
/// }
///
/// let (mut names, mut calls) = (StrPool::new(), CallFactory::new());
/// let [old, mut current] = ["pint", "print"].map(|name| {
///     calls.get(names.intern(name).to_id()).to_id()
/// });
///
/// let moved = Sweep::new().with(&mut names).with(&mut calls).run(&mut current)?;
///
/// assert_eq!((current.get(), &names[calls[current].name]), (1, "print"));
/// assert_eq!((moved.get(old), names.len()), (None, 1));
/// # Ok::<(), flyweight::RemapError>(())
/// ```
///
/// Ids are known by their type, so every `Id<str>` that is reached must be the given pool's. What is
/// not looked into must hold no id that moves: skipped fields, and the values behind an `Interned`,
/// a `Shared` or an id of a kept type.
///
/// # Costs
///
/// It takes time linear in all the values and the ids that are reached, clones no value, and does
/// not recurse along ids. Each value that stays is hashed again.
#[derive(Default)]
#[must_use = "a sweep does nothing until it is `run`"]
pub struct Sweep<'a> {
    listing: Listing,
    /// One for each factory that the listing has as given.
    factories: Vec<Box<dyn AnyMovable + 'a>>,
}

impl<'a> Sweep<'a> {
    /// A sweep of no factories yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Has `factory` swept. The calls may come in any order.
    ///
    /// It may be an [`Interner`](crate::Interner), a generated scoped factory, a
    /// [`StrPool`](crate::StrPool) or a scoped symbol pool. The values must be [`HasIds`], and so
    /// must keys that lie beside them. Its hasher, its limits and a symbol pool's presets stay.
    pub fn with<Factory, T>(mut self, factory: &'a mut Factory) -> Self
    where
        Factory: LeadsMut<End: Movable<'a, Named = T>>,
        T: ?Sized + 'static,
    {
        let factory = factory.end_mut();
        self.listing.given.push(Given {
            ty: IdType::of::<T>(),
            len: factory.size().values,
        });
        self.factories.push(Box::new(factory));
        self
    }

    /// Leaves every `Id<T>` as it is, because their factory is not being swept.
    pub fn keep<T: ?Sized + 'static>(mut self) -> Self {
        self.listing.kept.push(IdType::of::<T>());
        self
    }

    /// Drops what `roots` does not lead to, and rewrites `roots`.
    ///
    /// For several roots, pass a tuple of `&mut`. An id that is held anywhere else is void
    /// afterwards; [`Remap::get`] gives its successor.
    ///
    /// # Errors
    ///
    /// [`UnlistedType`](RemapError::UnlistedType), [`UnknownId`](RemapError::UnknownId) or
    /// [`RepeatedType`](RemapError::RepeatedType). Nothing has changed then.
    ///
    /// # Panics
    ///
    /// If your code does (`HasIds`, `Hash`, `Eq` or `Drop`), or if a hand-written `HasIds` makes two
    /// distinct keys equal. After that every factory is still usable, but all their ids are void,
    /// those inside their values too.
    pub fn run(mut self, roots: &mut (impl HasIds + ?Sized)) -> Result<Remap, RemapError> {
        self.listing.check()?;
        let marks = Marks::new(&self.listing.given);
        let mut visitor = IdVisitor::new(&self.listing, Task::Mark(marks));
        roots.visit_ids(&mut visitor);
        let remap = self.number_live_values(visitor)?;
        self.factories.iter_mut().for_each(|it| it.rebuild(&remap));
        roots.rewrite_ids(&remap);
        Ok(remap)
    }

    /// Follows the ids that `visitor` has seen to all that they lead to.
    fn number_live_values(&self, mut visitor: IdVisitor) -> Result<Remap, RemapError> {
        visitor.findings().check()?;
        for (part, factory) in self.factories.iter().enumerate() {
            for id in (0..factory.presets()).map(Id::at) {
                visitor.findings().marks().mark(Place { part, id });
            }
        }
        while let Some(Place { part, id }) = visitor.findings().marks().next_unvisited()? {
            self.factories[part].visit_at(id.index(), &mut visitor);
            visitor.findings().check()?;
        }
        let marks = visitor.findings().marks();
        Ok(Remap::new(&self.listing, |part| marks.new_numbers(part)))
    }
}

/// Shows the types that are given and kept.
impl fmt::Debug for Sweep<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.listing.show("Sweep", f)
    }
}

/// A [`Movable`] of any type.
trait AnyMovable {
    fn presets(&self) -> usize;

    fn visit_at(&self, index: usize, visitor: &mut IdVisitor);

    /// Leaves the values that have a new id, under that id.
    fn rebuild(&mut self, remap: &Remap);
}

impl<'a, S: Movable<'a>> AnyMovable for &'a mut S {
    fn presets(&self) -> usize {
        S::presets(self)
    }

    fn visit_at(&self, index: usize, visitor: &mut IdVisitor) {
        S::visit_at(self, index, visitor);
    }

    fn rebuild(&mut self, remap: &Remap) {
        let len = self.size().values;
        let mut taken = self.take_all();
        // The limits may have been set below what the factory held, and must cost no live value.
        let (limits, values, text) = (self.limits(), usize::MAX, usize::MAX);
        self.set_limits(Size { values, text });
        let restore_limits = Finally(|| self.set_limits(limits));
        for index in 0..len {
            let Some(new) = remap.get(Id::<S::Named>::at(index)) else {
                S::discard(&mut taken);
                continue;
            };
            assert!(
                self.put(&mut taken, index, remap) == Ok(new),
                "rewriting its ids made value {} of `{}` equal to another",
                index + 1,
                IdType::of::<S::Named>().name,
            );
        }
        drop((restore_limits, taken));
        self.shrink();
    }
}

/// Acts when it drops, also during a panic.
struct Finally<F: Fn()>(F);

impl<F: Fn()> Drop for Finally<F> {
    fn drop(&mut self) {
        (self.0)();
    }
}
