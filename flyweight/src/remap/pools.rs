use alloc::vec::Vec;

use super::merge::Mover;
use super::snapshot::{Snapshot, refuse_shared_cells};
use super::{HasIds, IdVisitor, PoolList, Remap, RemapError, check, merge, sweep};

/// A struct of pools and of *roots*, which are the data that holds their ids.
///
/// Implement it by [deriving](derive@crate::Pools) only. [Merging and
/// sweeping](crate::manual::merging) has longer examples, and the costs.
///
/// ```
/// use flyweight::{Id, Pools, StrPool};
///
/// #[derive(Default, Pools)]
/// struct Text {
///     #[pool]
///     words: StrPool,
///     line: Vec<Id<str>>,
/// }
///
/// let mut text = Text::default();
/// text.line = text.words.intern_batch(["pint", "print"]);
/// text.line.remove(0);
/// text.sweep(&mut ())?;
/// assert_eq!((&text.words[text.line[0]], text.words.len()), ("print", 1));
/// # Ok::<(), flyweight::RemapError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a struct of pools",
    note = "put the pools and the data that holds their ids in a struct, and write `#[derive(Pools)]` on it"
)]
pub trait Pools: Sized {
    /// Drops the values that no root leads to, and returns their memory. The rest keep their order
    /// and are numbered from 1 again, and the ids in them and in the roots are rewritten. A pool that
    /// loses nothing, and holds no id that changes, is left alone.
    ///
    /// `more_roots` is `&mut ()` for none, and a tuple of `&mut` for several. An id that is held
    /// anywhere else is invalid afterwards, as an index is after `Vec::retain`; [`Remap::get`] gives its
    /// successor.
    ///
    /// # Errors
    ///
    /// A [`RemapError`], before anything changes.
    ///
    /// # Panics
    ///
    /// If your code does, or if a hand-written [`HasIds`] makes two distinct keys equal. Every pool is
    /// still usable then, but all the ids that move are invalid, so clear their pools.
    fn sweep(&mut self, more_roots: &mut (impl HasIds + ?Sized)) -> Result<Remap, RemapError> {
        sweep::sweep(self, more_roots)
    }

    /// Moves all the values of `theirs` into our pools, and rewrites the roots in `theirs` and in
    /// `their_roots` to our ids. Our own roots are not looked at.
    ///
    /// Their pools are left empty, but for presets, so move their roots to us before `theirs` is used
    /// again. Where both sides have a key, our value stays. Other threads may use our pools meanwhile.
    ///
    /// # Errors
    ///
    /// A [`RemapError`], before anything changes unless it is [`Filled`](RemapError::Filled).
    ///
    /// # Panics
    ///
    /// If your code does. Every pool is still usable then and our ids stay valid, but theirs are invalid.
    fn merge(
        &self,
        theirs: &mut Self,
        their_roots: &mut (impl HasIds + ?Sized),
    ) -> Result<Remap, RemapError> {
        merge::merge(self, theirs, their_roots)
    }

    /// Checks that every id in the roots, in `data` and in any value names a value, and that no value
    /// leads back to itself. Call it on what was just loaded; pass `&()` for no more data.
    ///
    /// # Errors
    ///
    /// A [`RemapError`] that names an id or a type at fault.
    fn check(&self, data: &(impl HasIds + ?Sized)) -> Result<(), RemapError> {
        check::check(self, data)
    }

    /// Clones the roots, and then copies all the pools as they were at one moment. So every id in the
    /// copy resolves in it, whatever other threads intern meanwhile. They do not wait while values
    /// are copied. Every field must be `Clone`.
    ///
    /// The copy shares a kept pool that is behind a reference, or whose values are not `Clone`. Do not
    /// store ids meanwhile in a cell inside a value.
    ///
    /// # Panics
    ///
    /// If the copy would share a cell or a lock that can hold ids of a copied pool, as a clone of an
    /// `Arc<Mutex<Vec<Id<T>>>>` does. Hold it in a type whose `Clone` copies its contents.
    #[must_use]
    #[track_caller]
    fn snapshot(&self) -> Self
    where
        Self: Snapshot,
    {
        let copy = Snapshot::__snapshot(self);
        refuse_shared_cells(self, &copy);
        copy
    }

    // The derive passes each of these on to the fields, by the traits of `fields.rs`.

    #[doc(hidden)]
    fn __pools(&self) -> PoolList<'_>;

    #[doc(hidden)]
    fn __visit_roots(&self, visitor: &mut IdVisitor);

    #[doc(hidden)]
    fn __rewrite_roots(&mut self, remap: &Remap);

    #[doc(hidden)]
    fn __agrees_at(&self, theirs: &Self, pool: usize, index: usize) -> bool;

    #[doc(hidden)]
    fn __first_without_room(&self, theirs: &Self, pool: usize, _: &mut IdVisitor) -> Option<usize>;

    #[doc(hidden)]
    fn __take_values(&self, theirs: &mut Self) -> Vec<Mover<'_>>;

    #[doc(hidden)]
    fn __rebuild(&mut self, remap: &Remap);
}
