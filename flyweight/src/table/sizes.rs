//! Sizes, the limit on values, and freeing.

use super::{Form, Layout, Scoped, Table};
use crate::raw::Core;

/// # Sizes, limits and freeing
impl<W: Layout<V>, V: ?Sized, S, H> Table<W, V, S, H> {
    /// How many values there are, which is also the highest id.
    #[inline]
    pub fn len(&self) -> usize {
        self.raw.len()
    }

    /// Whether there are no values.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The most values it will hold: 2³¹ unless [set](Self::set_limit) lower.
    pub fn limit(&self) -> usize {
        self.raw.limits().values()
    }

    /// Refuses new values once there are `limit` of them: the `try_` methods then give
    /// [`Error::Full`](crate::Error::Full) and the others panic. Existing values stay, and are
    /// still found.
    pub fn set_limit(&self, limit: usize) {
        self.raw.limits().set_values(limit);
    }

    /// The heap bytes that it holds itself: its index, and the room for its keys and values.
    /// The text of a pool of slices is among them. What a value owns in turn, such as a
    /// `String`'s text, is not. Nor are the pages of an outgrown index that were given back to the
    /// system, though the allocator still counts them. It takes no lock.
    pub fn memory_usage(&self) -> usize {
        self.raw.memory_usage()
    }

    /// Frees the outgrown indexes, which were kept in case another thread was still reading one, and
    /// any capacity that was asked for and not used. Values and ids stay as they are.
    pub fn shrink_to_fit(&mut self)
    where
        W: Form<V>,
    {
        self.raw.shrink_to_fit();
    }

    /// Drops every value but a symbol pool's presets, and frees the memory, so that ids start again.
    /// The hasher and the limits stay.
    pub fn clear(&mut self)
    where
        W: Form<V>,
        H: Scoped<W, V, S>,
    {
        drop(self.take());
    }

    /// Like [`clear`](Self::clear), but gives what it held, presets included.
    pub(crate) fn take(&mut self) -> Table<W, V, ()>
    where
        W: Form<V>,
        H: Scoped<W, V, S>,
    {
        let taken = Some(self.raw.take());
        let mut undo = Undo { pool: self, taken };
        H::__add_presets(undo.pool);
        let taken = undo.taken.take().expect("only the guard's drop takes it");
        Table::from_parts(taken, ())
    }

    #[cfg(flyweight_loom)]
    #[doc(hidden)]
    pub fn __given_back(&self) -> usize {
        self.raw.given_back()
    }

    #[cfg(flyweight_loom)]
    #[doc(hidden)]
    pub fn __is_half_built(&self) -> bool {
        self.raw.is_half_built()
    }

    #[cfg(flyweight_loom)]
    #[doc(hidden)]
    pub fn __is_in_a_step(&self) -> bool {
        self.raw.is_in_a_step()
    }
}

/// Puts a pool's values back if its hasher panics, so that no other string gets a preset's number.
struct Undo<'p, W: Layout<V>, V: ?Sized, S, H> {
    pool: &'p mut Table<W, V, S, H>,
    taken: Option<Core<W::__Pages>>,
}

impl<W: Layout<V>, V: ?Sized, S, H> Drop for Undo<'_, W, V, S, H> {
    fn drop(&mut self) {
        if let Some(taken) = self.taken.take() {
            self.pool.raw = taken;
        }
    }
}
