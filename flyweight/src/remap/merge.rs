use alloc::boxed::Box;
use alloc::vec::Vec;
use core::fmt;
use core::ops::Range;

use super::listing::{Given, IdType, Listing};
use super::movable::{Leads, LeadsMut, Movable};
use super::schedule::{Run, schedule};
use super::{HasIds, IdVisitor, Remap, RemapError};
use crate::Id;

/// Moves the values of some factories into others, and rewrites the ids that named them.
///
/// The factories that are emptied are called *theirs*, and those that are filled *ours*. The *roots*
/// are whatever else holds their ids.
///
/// It is one call over all the factories, which may refer to each other both ways. Each of ours
/// takes the new values in their own order. So parts that were loaded side by side, and are merged
/// in order, get the ids of one thread that read them in order.
///
/// ```
/// use flyweight::{Flyweight, HasIds, Id, Merge, StrPool};
///
/// #[derive(Flyweight, HasIds)]
/// enum Ty {
///     Int,
///     Named(Id<str>),
///     List(Id<Ty>),
/// }
///
/// let (names, types) = (StrPool::new(), TyFactory::new());
/// types.get(TyKey::Int);
///
/// let (mut their_names, mut their_types) = (StrPool::new(), TyFactory::new());
/// let file = their_types.get(TyKey::Named(their_names.intern("File").to_id()));
/// let mut root = their_types.get(TyKey::List(file.to_id())).to_id();
///
/// Merge::new()
///     .with(&names, &mut their_names)
///     .with(&types, &mut their_types)
///     .run(&mut root)?;
///
/// let file = types.get(TyKey::Named(names.intern("File").to_id()));
/// assert_eq!(root, types.get(TyKey::List(file.to_id())).to_id());
/// assert_eq!((types.count(), their_types.count()), (3, 0));
/// # Ok::<(), flyweight::RemapError>(())
/// ```
///
/// Ids are known by their type, so every `Id<str>` that is reached must be the given pool's. What is
/// not looked into must hold no id that moves: skipped fields, and the values behind an `Interned`,
/// a `Shared` or an id whose type is passed to [`keep`](Self::keep).
///
/// # Costs
///
/// It takes time linear in their values and the ids that are reached, clones no value, and does not
/// recurse along ids. Other threads may go on using our factories meanwhile.
#[derive(Default)]
#[must_use = "a merge does nothing until it is `run`"]
pub struct Merge<'a> {
    listing: Listing,
    /// One for each factory that the listing has as given.
    pairs: Vec<Box<dyn AnyPair + 'a>>,
}

impl<'a> Merge<'a> {
    /// A merge of no factories yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Has the values of `theirs` moved into `ours`. The calls may come in any order.
    ///
    /// The two may be [`Interner`](crate::Interner)s, [`SlicePool`](crate::SlicePool)s such as
    /// `StrPool`s, [`SymbolPool`](crate::SymbolPool)s, or generated factories that are neither global
    /// nor counted. They may differ in their hashers only. The values must be [`HasIds`], and so must
    /// a slice's elements, and keys that lie beside their values.
    ///
    /// `theirs` is left empty, but for a symbol pool's presets. Where both have a key, our value
    /// stays and theirs is dropped.
    pub fn with<Ours, Theirs, T, Taken>(mut self, ours: &'a Ours, theirs: &'a mut Theirs) -> Self
    where
        Ours: Leads<End: Movable<'a, Named = T, Taken = Taken>>,
        Theirs: LeadsMut<End: Movable<'a, Named = T, Taken = Taken>>,
        T: ?Sized + 'static,
        Taken: 'a,
    {
        let theirs = theirs.end_mut();
        self.listing.given.push(Given {
            ty: IdType::of::<T>(),
            len: theirs.size().values,
        });
        self.pairs.push(Box::new(Pair {
            ours: ours.end(),
            theirs,
            taken: None,
        }));
        self
    }

    /// Leaves every `Id<T>` as it is, because both sides took them from one factory. `T` is then
    /// called a *kept* type.
    pub fn keep<T: ?Sized + 'static>(mut self) -> Self {
        self.listing.kept.push(IdType::of::<T>());
        self
    }

    /// Moves all their values, whether `roots` leads to them or not, and rewrites `roots`.
    ///
    /// `roots` must hold only their ids, and those of kept types. For several, pass a tuple of
    /// `&mut`; for none, `&mut ()`.
    ///
    /// # Errors
    ///
    /// Any [`RemapError`]. Nothing has changed then, unless it is [`Filled`](RemapError::Filled):
    /// other threads took the room that our factory had when the merge began.
    ///
    /// # Panics
    ///
    /// If your code does: `HasIds`, `Hash`, `Eq` or `Drop`. After that, as after `Filled`, every
    /// factory is still usable and our ids are as good as before, but the ids that were being moved
    /// are void.
    pub fn run(mut self, roots: &mut (impl HasIds + ?Sized)) -> Result<Remap, RemapError> {
        let (runs, mut visitor) = self.plan()?;
        roots.visit_ids(&mut visitor);
        visitor.check()?;
        let remap = self.move_values(runs)?;
        roots.rewrite_ids(&remap);
        Ok(remap)
    }

    /// The order of the moves, and a visitor that knows all their ids.
    fn plan(&self) -> Result<(Vec<Run>, IdVisitor), RemapError> {
        self.listing.check()?;
        self.pairs.iter().try_for_each(|pair| pair.check_room())?;
        let mut visitor = IdVisitor::new(&self.listing, |_| 0, None);
        let visit = |part: usize, index, visitor: &mut _| self.pairs[part].visit_at(index, visitor);
        let runs = schedule(&self.listing.given, visit, &mut visitor)?;
        Ok((runs, visitor))
    }

    fn move_values(&mut self, runs: Vec<Run>) -> Result<Remap, RemapError> {
        let mut remap = Remap::new(&self.listing);
        self.pairs.iter_mut().for_each(|pair| pair.take_theirs());
        for run in runs {
            self.pairs[run.part].move_values(run.part, run.indices, &mut remap)?;
        }
        Ok(remap)
    }
}

/// Shows the types that are given and kept.
impl fmt::Debug for Merge<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.listing.show("Merge", f)
    }
}

struct Pair<'a, Ours, Theirs: Movable<'a>> {
    ours: &'a Ours,
    theirs: &'a mut Theirs,
    taken: Option<Theirs::Taken>,
}

/// A [`Pair`] of any type.
trait AnyPair {
    fn check_room(&self) -> Result<(), RemapError>;

    fn visit_at(&self, index: usize, visitor: &mut IdVisitor);

    fn take_theirs(&mut self);

    /// Moves these of the taken values, and enters their new ids as those of `part`.
    fn move_values(
        &mut self,
        part: usize,
        indices: Range<usize>,
        remap: &mut Remap,
    ) -> Result<(), RemapError>;
}

impl<'a, Ours, Theirs> AnyPair for Pair<'a, Ours, Theirs>
where
    Ours: Movable<'a, Taken = Theirs::Taken>,
    Theirs: Movable<'a>,
{
    /// Which of their values we have already cannot be told until their ids are rewritten, so all
    /// are counted.
    fn check_room(&self) -> Result<(), RemapError> {
        let mut size = self.ours.size();
        let limits = self.ours.limits();
        for index in self.theirs.presets()..self.theirs.size().values {
            size.values += 1;
            size.text = size.text.saturating_add(self.theirs.text_len_at(index));
            if size.values > limits.values() || size.text > limits.text() {
                return Err(RemapError::NoRoom {
                    type_name: IdType::of::<Ours::Named>().name,
                    id: Id::<()>::at(index).get(),
                });
            }
        }
        Ok(())
    }

    fn visit_at(&self, index: usize, visitor: &mut IdVisitor) {
        self.theirs.visit_at(index, visitor);
    }

    fn take_theirs(&mut self) {
        self.taken = Some(self.theirs.take_all());
    }

    fn move_values(
        &mut self,
        part: usize,
        indices: Range<usize>,
        remap: &mut Remap,
    ) -> Result<(), RemapError> {
        let taken = self.taken.as_mut().expect("their values were taken first");
        for index in indices {
            let filled = |_| RemapError::Filled {
                type_name: IdType::of::<Ours::Named>().name,
                id: Id::<()>::at(index).get(),
            };
            let new = self.ours.put(taken, index, remap).map_err(filled)?;
            remap.numbers_mut(part)[index] = Some(new.raw());
        }
        Ok(())
    }
}
