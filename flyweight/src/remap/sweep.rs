use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::num::NonZeroU32;

use super::listing::{Given, IdType, Listing, Place};
use super::marks::Marks;
use super::movable::{LeadsMut, Movable};
use super::{HasIds, IdVisitor, Remap, RemapError};
use crate::Id;

/// Drops the values that are no longer used, and returns their memory.
///
/// A value is in use if the *roots* lead to it. Those are whatever holds ids outside the factories.
///
/// Such values keep their order and are numbered from 1 again, and the ids in them and in the roots are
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
/// a `Shared` or an id whose type is passed to [`keep`](Self::keep).
///
/// # Costs
///
/// It takes time linear in all the values and the ids that are reached, clones no value, and does
/// not recurse along ids. Each value that stays is hashed again.
#[derive(Default)]
#[must_use = "a sweep does nothing until you call `run` or `check`"]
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
    /// It may be an [`Interner`](crate::Interner), a [`SlicePool`](crate::SlicePool) such as a
    /// `StrPool`, a [`SymbolPool`](crate::SymbolPool), or a generated factory that is neither global
    /// nor counted. The values must be [`HasIds`], and so must a slice's elements, and keys that lie
    /// beside their values. Its hasher, its limits and a symbol pool's presets stay.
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

    /// Leaves every `Id<T>` as it is, because their factory is not being swept. `T` is then called a
    /// *kept* type.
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
        let presets = |part: usize| self.factories[part].presets();
        let mut visitor = IdVisitor::new(&self.listing, presets, Some(marks));
        roots.visit_ids(&mut visitor);
        let remap = self.number_live_values(visitor)?;
        self.factories.iter_mut().for_each(|it| it.rebuild(&remap));
        roots.rewrite_ids(&remap);
        Ok(remap)
    }

    /// Checks that every id in `data`, and in any value of the factories, names a value. It changes
    /// nothing.
    ///
    /// Call it on what was just loaded, since loading cannot tell an id that is too high, and
    /// indexing by one panics. Unlike [`run`](Self::run), it looks into the values and the `IdMap`
    /// entries that `data` does not lead to as well. It does not look for cycles, or at the ids of
    /// a kept type. For several parts, pass a reference to a tuple of `&mut`; for none, `&()`.
    ///
    /// ```
    /// use flyweight::{Id, RemapError, StrPool, Sweep};
    ///
    /// let mut words: StrPool = ["fern", "moss"].into_iter().collect();
    /// let rows: [Id<str>; 3] = [2, 1, 3].map(|number| Id::new(number).unwrap());
    ///
    /// let sweep = Sweep::new().with(&mut words);
    /// assert_eq!(sweep.check(&rows[..2]), Ok(()));
    /// assert!(matches!(sweep.check(&rows), Err(RemapError::UnknownId { id: 3, .. })));
    /// ```
    ///
    /// # Errors
    ///
    /// Those of [`run`](Self::run).
    pub fn check(&self, data: &(impl HasIds + ?Sized)) -> Result<(), RemapError> {
        self.listing.check()?;
        let len = |part: usize| self.listing.given[part].len;
        let mut visitor = IdVisitor::new(&self.listing, len, None);
        data.visit_ids(&mut visitor);
        for (part, factory) in self.factories.iter().enumerate() {
            (0..len(part)).for_each(|index| factory.visit_at(index, &mut visitor));
        }
        visitor.check()
    }

    /// Follows the ids that `visitor` has seen to all that they lead to.
    fn number_live_values(&self, mut visitor: IdVisitor) -> Result<Remap, RemapError> {
        /// Stands for a live value's number until all of them are known.
        const LIVE: Option<NonZeroU32> = Some(NonZeroU32::MAX);

        let mut remap = Remap::new(&self.listing);
        while let Some(Place { part, id }) = visitor.next_listed() {
            remap.numbers_mut(part)[id.index()] = LIVE;
            self.factories[part].visit_at(id.index(), &mut visitor);
        }
        visitor.check()?;
        for (part, factory) in self.factories.iter().enumerate() {
            let numbers = remap.numbers_mut(part);
            numbers[..factory.presets()].fill(LIVE);
            let live = numbers.iter_mut().flatten().enumerate();
            live.for_each(|(index, number)| *number = Id::<()>::at(index).raw());
        }
        Ok(remap)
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
        let lifted = self.limits().lift();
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
        drop((lifted, taken));
        self.shrink();
    }
}
