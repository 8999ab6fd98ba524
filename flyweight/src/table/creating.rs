//! The constructors.

use core::marker::PhantomData;

use super::{Form, Layout, Scoped, Table};
use crate::DefaultHashBuilder;
use crate::raw::Core;

// The constructors carry their bounds themselves, because only then does the compiler show the
// bounds' messages.

/// # Creating
impl<W: Layout<V>, V: ?Sized, H> Table<W, V, DefaultHashBuilder, H> {
    /// An empty pool, which holds no memory. A pool of symbols begins with its presets.
    pub fn new() -> Self
    where
        W: Form<V>,
        H: Scoped<W, V, DefaultHashBuilder>,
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
        W: Form<V>,
        H: Scoped<W, V, DefaultHashBuilder>,
    {
        Self::with_capacity_and_hasher(capacity, DefaultHashBuilder::default())
    }
}

impl<W: Layout<V>, V: ?Sized, S, H> Table<W, V, S, H> {
    /// Like [`new`](Self::new), with a hasher of your choice. A pool of slices then keeps the hash of
    /// every value, in 4 bytes, so that growing never calls your hasher.
    pub fn with_hasher(hasher: S) -> Self
    where
        W: Form<V>,
        H: Scoped<W, V, S>,
    {
        Self::with_capacity_and_hasher(0, hasher)
    }

    /// [`with_capacity`](Self::with_capacity) and [`with_hasher`](Self::with_hasher) in one.
    pub fn with_capacity_and_hasher(capacity: usize, hasher: S) -> Self
    where
        W: Form<V>,
        H: Scoped<W, V, S>,
    {
        let raw = Core::new(capacity.max(H::__PRESETS.len()), &hasher);
        let pool = Self::from_parts(raw, hasher);
        H::__add_presets(&pool);
        pool
    }

    pub(crate) fn from_parts(raw: Core<W::__Pages>, hasher: S) -> Self {
        Self {
            raw,
            hasher,
            handles: PhantomData,
        }
    }
}
