//! How each form of [`Interner`] stores its values, and which forms a user may create.

use super::{Handle, Interner};
use crate::Id;
use crate::raw::{Pages, RecordPages};

/// How the core stores the values. It is apart from [`Form`] and asks nothing of `V`, so that
/// a struct which holds a pool needs no bounds.
pub trait Layout<V: ?Sized> {
    #[doc(hidden)]
    type __Pages;
}

impl<K, V> Layout<V> for K {
    type __Pages = RecordPages<K, V>;
}

/// The `K` of an [`Interner`]: a key type, [`Whole`](crate::Whole), [`Fields`](crate::Fields) or
/// [`Slices`](crate::Slices). It is sealed. Name it to write code for any pool:
///
/// ```
/// use flyweight::{Form, Interner, Pool, StrPool};
///
/// fn room<K: Form<V> + ?Sized, V: ?Sized>(pool: &Interner<K, V>) -> usize {
///     pool.limit() - pool.len()
/// }
///
/// assert_eq!(room(&StrPool::new()), room(&Pool::<u8>::new()));
/// ```
pub trait Form<V: ?Sized>: Layout<V, __Pages: Pages<Value = V>> {}

// One impl, by way of `Pages`, so that the compiler reports an element that is no `Slice` as that.
impl<K: Layout<V, __Pages: Pages<Value = V>> + ?Sized, V: ?Sized> Form<V> for K {}

/// What the core stores for each value.
pub(crate) type Entry<K, V> = <<K as Layout<V>>::__Pages as Pages>::Entry;

/// The handle of a pool that users create, clone and clear. An `Interned` is none, since it reads
/// from the one global factory of its type.
#[diagnostic::on_unimplemented(
    message = "a pool that gives `{Self}` cannot be created, cloned or cleared",
    note = "a global factory is only reached by `global()`; for one of your own, call `new()` on the generated factory"
)]
pub trait Scoped<K: Layout<V> + ?Sized, V: ?Sized, S>: Handle<V> {
    /// Gives an empty pool the values with which it must begin.
    fn add_presets(_: &Interner<K, V, S, Self>) {}
}

impl<K: Layout<V> + ?Sized, V: ?Sized, S> Scoped<K, V, S> for Id<V> {}
