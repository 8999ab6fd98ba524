//! The methods that every form has.

use core::marker::PhantomData;
use core::num::NonZeroU32;

use super::{Entry, Form, Handle, Interner, Iter, Layout, Numbered, Scoped, ToId, first_handles};
use crate::DefaultHashBuilder;
use crate::raw::{Core, Found, Pages};

// The constructors carry their bounds themselves, because only then does the compiler show the
// bounds' messages.

/// # In every form
impl<K: Layout<V> + ?Sized, V: ?Sized, H> Interner<K, V, DefaultHashBuilder, H> {
    /// An empty pool, which holds no memory. A pool of symbols begins with its presets.
    pub fn new() -> Self
    where
        K: Form<V>,
        H: Scoped<K, V, DefaultHashBuilder>,
    {
        Self::default()
    }

    /// Like [`new`](Self::new), with an index that need not grow before it holds `capacity` values.
    ///
    /// # Panics
    ///
    /// If `capacity` is more than 2³¹, or its index would not fit in the address space.
    pub fn with_capacity(capacity: usize) -> Self
    where
        K: Form<V>,
        H: Scoped<K, V, DefaultHashBuilder>,
    {
        Self::with_capacity_and_hasher(capacity, DefaultHashBuilder::default())
    }
}

impl<K: Layout<V> + ?Sized, V: ?Sized, S, H> Interner<K, V, S, H> {
    /// Like [`new`](Self::new), with a hasher of your choice. A pool of slices then keeps the hash of
    /// a short value too, in 4 bytes, so that growing never calls your hasher.
    pub fn with_hasher(hasher: S) -> Self
    where
        K: Form<V>,
        H: Scoped<K, V, S>,
    {
        Self::with_capacity_and_hasher(0, hasher)
    }

    /// [`with_capacity`](Self::with_capacity) and [`with_hasher`](Self::with_hasher) in one.
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self
    where
        K: Form<V>,
        H: Scoped<K, V, S>,
    {
        let raw = Core::new(capacity.max(H::PRESETS.len()), &hasher);
        let pool = Self::from_parts(raw, hasher);
        H::add_presets(&pool);
        pool
    }

    pub(crate) fn from_parts(raw: Core<K::__Pages>, hasher: S) -> Self {
        Self {
            raw,
            hasher,
            handles: PhantomData,
        }
    }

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
        K: Form<V>,
    {
        self.raw.shrink_to_fit();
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

impl<K: Form<V> + ?Sized, V: ?Sized, S, H: Handle<V>> Interner<K, V, S, H> {
    /// The value with this id, or `None` if there are fewer values. `pool[id]` panics instead.
    ///
    /// A handle from another pool of the same type names the value with that number here.
    #[inline]
    pub fn resolve(&self, id: impl ToId<H>) -> Option<H::Ref<'_>> {
        let number = id.__number();
        Some(H::__found(number, self.value(number)?))
    }

    /// The values that exist now, in creation order. Interning may go on meanwhile.
    pub fn iter(&self) -> Iter<'_, K, V, H> {
        Iter::new(&self.raw)
    }

    /// The ids of the values that exist now, in order.
    pub fn ids(
        &self,
    ) -> impl DoubleEndedIterator<Item = H::Id> + ExactSizeIterator + use<K, V, S, H> {
        first_handles(self.len())
    }

    /// Drops every value but a symbol pool's presets, and frees the memory, so that ids start again.
    /// The hasher and the limits stay.
    pub fn clear(&mut self)
    where
        H: Scoped<K, V, S>,
    {
        drop(self.take());
    }

    /// Like [`clear`](Self::clear), but gives what it held, presets included.
    pub(crate) fn take(&mut self) -> Interner<K, V, ()>
    where
        H: Scoped<K, V, S>,
    {
        let taken = Some(self.raw.take());
        let mut undo = Undo { pool: self, taken };
        H::add_presets(undo.pool);
        let taken = undo.taken.take().expect("only the guard's drop takes it");
        Interner::from_parts(taken, ())
    }

    #[inline(always)]
    pub(crate) fn value(&self, number: NonZeroU32) -> Option<&V> {
        self.raw.get(number).map(K::__Pages::value)
    }

    /// The values that exist now, whatever the handles are.
    pub(crate) fn values(&self) -> impl ExactSizeIterator<Item = &V> + Clone {
        self.raw.entries().map(K::__Pages::value)
    }

    #[inline(always)]
    pub(super) fn to_ref<'f>((number, entry): Found<'f, Entry<K, V>>) -> H::Ref<'f>
    where
        V: 'f,
    {
        H::__found(number, K::__Pages::value(entry))
    }

    #[inline(always)]
    pub(super) fn to_id((number, _): Found<'_, Entry<K, V>>) -> H::Id {
        H::Id::from_number(number)
    }
}

/// Puts a pool's values back if its hasher panics, so that no other string gets a preset's number.
struct Undo<'p, K: Layout<V> + ?Sized, V: ?Sized, S, H> {
    pool: &'p mut Interner<K, V, S, H>,
    taken: Option<Core<K::__Pages>>,
}

impl<K: Layout<V> + ?Sized, V: ?Sized, S, H> Drop for Undo<'_, K, V, S, H> {
    fn drop(&mut self) {
        if let Some(taken) = self.taken.take() {
            self.pool.raw = taken;
        }
    }
}
