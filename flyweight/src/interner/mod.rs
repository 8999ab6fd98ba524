//! [`Interner`], the one table of which every pool and factory with ids is a form.

// Apart, so that they stay in this order, in which rustdoc lists their methods.
mod common;
mod form;
mod handle;
mod impls;
mod iter;
mod key_location;
mod keyed;
mod pool;

mod factory;
mod slice;
mod slice_pool;

use core::marker::PhantomData;

pub use self::factory::{Factory, Fields};
pub use self::form::Form;
pub(crate) use self::form::{Entry, Layout, Scoped};
pub(crate) use self::handle::first_handles;
#[cfg(any(feature = "serde", feature = "packed"))]
pub(crate) use self::handle::missing_preset;
pub use self::handle::{Handle, Numbered, ToId};
pub use self::iter::{IntoIter, Iter};
pub(crate) use self::key_location::KeyLocation;
pub use self::pool::{Pool, Whole};
pub use self::slice::Slice;
pub use self::slice_pool::{SlicePool, Slices, StrPool};
use crate::raw::Core;
use crate::{DefaultHashBuilder, Id};

/// Keeps one value for each distinct key, and numbers the values from 1 in creation order.
///
/// ```
/// use flyweight::Interner;
///
/// let lengths: Interner<String, usize> = Interner::new();
/// let moss = lengths.get_or_insert_with("moss", |word| word.len());
/// let again = lengths.get_or_insert_with("moss", |_| unreachable!());
/// assert_eq!(moss, again);
/// assert_eq!(lengths[moss.to_id()], 4);
/// ```
///
/// Every pool and factory with ids is a form of this type, so they have the same methods for sizes,
/// limits and reading. `K` says where the key is, and `H` which [`Handle`] you get. In the
/// signatures below, `H::Ref` is a [`Ref<V>`](crate::Ref) and `H::Id` an [`Id<V>`], but for the last
/// two forms.
///
/// | Form | The key | Create with | Gives |
/// |---|---|---|---|
/// | `Interner<K, V>` | is stored beside the value | [`get_or_insert_with`](Self::get_or_insert_with) | `Ref<V>` |
/// | [`Pool<V>`] | is the whole value | [`intern`](#as-a-pool) | `Ref<V>` |
/// | [`Factory<V>`] | is in the fields of a derived [`Flyweight`](crate::Flyweight) | [`get`](Self::get) | `Ref<V>` |
/// | [`SlicePool<V>`], [`StrPool`] | is the whole slice or string | [`intern`](#as-a-pool-of-slices-or-text) | `Ref<V>` |
/// | [`SymbolPool<N>`](crate::SymbolPool) | as in a `StrPool` | [`intern`](#as-a-pool-of-slices-or-text) | the symbol `N` |
/// | [`GlobalFactory<V>`](crate::GlobalFactory) | as in a `Factory` | [`get`](Self::get) | [`Interned<V>`](crate::Interned) |
///
/// # Costs
///
/// A hit takes expected O(1) time, no lock and no allocation. A miss takes amortised O(1) time and
/// a short lock. Resolving an id is O(1).
///
/// A large index grows in small steps, spread over many misses, so no miss waits for all of it to
/// be rebuilt.
///
/// # Threads, panics and re-entry
///
/// It interns through `&self`, from any number of threads, and moves or frees no value while it is
/// borrowed.
///
/// None of your code (`Hash`, `Eq`, `Clone`, `Drop` or a closure) runs under the lock, so any of it
/// may use the interner, block or panic. A request that fails or panics uses no id. Threads that
/// race for a new key may each build a value: the first to commit is kept and numbered, and all
/// get that one.
// The hasher comes first, beside the part of the core that inserts do not write.
#[repr(C)]
pub struct Interner<K: Layout<V> + ?Sized, V: ?Sized, S = DefaultHashBuilder, H = Id<V>> {
    pub(crate) hasher: S,
    pub(crate) raw: Core<K::__Pages>,
    handles: PhantomData<fn() -> H>,
}
