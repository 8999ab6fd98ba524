//! The methods that every form has.

use super::{Interner, Iter};
use crate::limits::sizes_and_limits;
use crate::raw::Core;
use crate::{DefaultHashBuilder, Id, Ref};

/// # In every form
impl<K, V> Interner<K, V> {
    /// An empty interner. It holds no memory.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty interner whose index need not grow before it holds `capacity` values.
    ///
    /// # Panics
    ///
    /// If `capacity` is more than 2³¹, or its index would not fit in the address space.
    pub fn with_capacity(capacity: usize) -> Self {
        Self::with_capacity_and_hasher(capacity, DefaultHashBuilder::default())
    }
}

impl<K, V, S> Interner<K, V, S> {
    /// An empty interner that hashes keys with `hasher`.
    pub fn with_hasher(hasher: S) -> Self {
        Self::with_capacity_and_hasher(0, hasher)
    }

    /// [`with_capacity`](Self::with_capacity) and [`with_hasher`](Self::with_hasher) in one.
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self {
        let raw = Core::with_capacity(capacity);
        Self { raw, hasher }
    }

    /// The value with this id, or `None` if there are fewer values. `interner[id]` panics instead.
    ///
    /// An id from another interner of the same type names the value with that number here.
    #[inline]
    pub fn resolve(&self, id: Id<V>) -> Option<Ref<'_, V>> {
        let (_, value) = self.raw.get(id.raw())?;
        Some(Ref::from_parts(id, value))
    }

    /// The values that exist now, in creation order. Interning may go on meanwhile.
    pub fn iter(&self) -> Iter<'_, K, V> {
        Iter::new(&self.raw)
    }

    /// The ids of the values that exist now, in order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<V>> + ExactSizeIterator + use<K, V, S> {
        (0..self.len()).map(Id::at)
    }

    sizes_and_limits!(raw);

    /// Drops every value and frees the memory, so that ids start from 1 again. The hasher and the
    /// limit stay.
    pub fn clear(&mut self) {
        drop(self.raw.take());
    }

    /// Frees the outgrown indexes, which were kept in case another thread was still reading one, and
    /// any capacity that was asked for and not used. Values and ids stay as they are.
    pub fn shrink_to_fit(&mut self) {
        self.raw.shrink_to_fit();
    }

    /// Like [`clear`](Self::clear), but gives what it held, in creation order.
    pub(crate) fn take_entries(&mut self) -> impl Iterator<Item = (K, V)> + use<K, V, S> {
        self.raw.take().into_entries()
    }
}
