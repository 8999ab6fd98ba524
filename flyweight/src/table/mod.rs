//! [`Table`], of which every pool and factory with ids is an alias.

// A page must begin with its lookups. That of a struct follows the order of these modules. That of an
// alias sorts the impls by their types as written, so a form's parameter is `W`, which follows `Slices`.
mod factory;
mod keyed;
mod pool;
mod slice_pool;

mod creating;
mod form;
mod handle;
mod impls;
mod iter;
mod key_location;
mod reading;
mod sizes;
mod text_limit;

use core::marker::PhantomData;

pub use self::factory::{Factory, Fields};
pub(crate) use self::form::Entry;
pub use self::form::{Form, Layout, Scoped};
pub(crate) use self::handle::first_handles;
#[cfg(any(feature = "serde", feature = "packed"))]
pub(crate) use self::handle::missing_preset;
pub use self::handle::{Handle, ToId};
pub use self::iter::{IntoIter, Iter};
pub(crate) use self::key_location::KeyLocation;
pub use self::keyed::{Interner, Keyed};
pub use self::pool::{Pool, Whole};
pub use self::slice_pool::{SlicePool, Slices, StrPool};
use crate::raw::Core;
use crate::{DefaultHashBuilder, Id};

/// What every pool and factory that hands out new ids is an alias of, or derefs to. Start from the alias, whose page lists only
/// its own methods.
///
/// Each keeps one value for each distinct key, and numbers the values from 1 in creation order. They
/// differ in their lookups, and have the same methods for reading, sizes and limits. To write code
/// for any of them, use [`Resolve`](crate::Resolve).
///
/// | Alias | Where the key is | Its [`Form`], `W` | Its [`Handle`], `H` |
/// |---|---|---|---|
/// | [`Interner<K, V>`] | beside the value | [`Keyed<K>`] | [`Id<V>`] |
/// | [`Pool<V>`] | it is the whole value | [`Whole`] | `Id<V>` |
/// | [`Factory<V>`] | in the fields of a derived [`Flyweight`](crate::Flyweight) | [`Fields`] | `Id<V>` |
/// | [`SlicePool<V>`], [`StrPool`] | it is the whole slice or string | [`Slices`] | `Id<V>` |
/// | [`SymbolPool<N>`](crate::SymbolPool) | it is the whole string | `Slices` | the symbol `N` |
///
/// ```
/// use flyweight::{Slices, StrPool, Table};
///
/// // As the compiler's messages spell it.
/// let words: Table<Slices, str> = StrPool::new();
/// ```
///
/// # Costs
///
/// A *hit*, a lookup that finds its value, takes expected O(1) time, no lock and no allocation. A *miss*
/// takes amortised O(1) time, and a short lock if it adds the value. Resolving an id is O(1).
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
/// may use the table, block or panic. A request that fails or panics uses no id. Threads that
/// race for a new key may each build a value: the first to commit is kept and numbered, and all
/// get that one.
// The hasher comes first, beside the part of the core that inserts do not write.
#[repr(C)]
pub struct Table<W: Layout<V>, V: ?Sized, S = DefaultHashBuilder, H = Id<V>> {
    pub(crate) hasher: S,
    pub(crate) raw: Core<W::__Pages>,
    handles: PhantomData<fn() -> H>,
}
