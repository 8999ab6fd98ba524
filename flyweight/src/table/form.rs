//! How each form of [`Table`] stores its values, and which tables a user may create.

use super::{Handle, Table};
use crate::Id;
use crate::raw::Pages;

/// A marker that says how a [`Table`] stores a `V`: [`Keyed`](crate::Keyed), [`Whole`](crate::Whole),
/// [`Fields`](crate::Fields) or [`Slices`](crate::Slices).
///
/// The type of a pool needs only this, and its methods need [`Form`]. So a struct that holds a pool
/// needs no bounds:
///
/// ```
/// struct Lists<T>(flyweight::SlicePool<[T]>);
/// ```
#[diagnostic::on_unimplemented(
    message = "the keys and values of this pool must have a fixed size",
    label = "for text use `StrPool`, and for slices `SlicePool<[T]>`",
    note = "for an `Interner` keyed by text, write `Interner<String, V>`, which is searched by a `&str`",
    note = "hold any other such type in a `Box`"
)]
pub trait Layout<V: ?Sized> {
    #[doc(hidden)]
    type __Pages;
}

/// A [`Layout`] that can hold a `V`. Each can, except that [`Slices`](crate::Slices) needs a
/// [`Slice`](crate::Slice).
///
/// It is the `W` in the signatures of a [`Table`]. Your own code for any pool needs only
/// [`Resolve`](crate::Resolve).
///
/// ```compile_fail,E0277
/// let weights = flyweight::SlicePool::<[f32]>::new(); // floats are not `Eq`
/// ```
pub trait Form<V: ?Sized>: Layout<V, __Pages = <Self as Form<V>>::__Readable> {
    #[doc(hidden)]
    type __Readable: Pages<Value = V>;
}

// One impl, by way of `Pages`, so that the compiler reports an element that is no `Slice` as that.
#[doc(hidden)]
impl<W: Layout<V, __Pages: Pages<Value = V>>, V: ?Sized> Form<V> for W {
    type __Readable = W::__Pages;
}

/// What the core stores for each value.
pub(crate) type Entry<W, V> = <<W as Layout<V>>::__Pages as Pages>::Entry;

/// The [`Handle`] of a table that you can create and clear: an [`Id`] or a scoped symbol.
///
/// An `Interned` is none, since it reads from the one global factory of its type.
///
/// ```
/// flyweight::symbols!(struct Unit in Units { GRAM = "g" });
///
/// assert_eq!(Units::new().len(), 1); // the handle says which values a new pool has
/// ```
#[diagnostic::on_unimplemented(
    message = "a pool that gives `{Self}` cannot be created, cloned or cleared",
    note = "a global factory is only reached by `global()`; for one of your own, call `new()` on the generated factory"
)]
pub trait Scoped<W: Layout<V>, V: ?Sized, S>: Handle<Value = V> {
    /// Gives an empty pool the values with which it must begin.
    #[doc(hidden)]
    fn __add_presets(_: &Table<W, V, S, Self>) {}
}

impl<W: Layout<V>, V: ?Sized, S> Scoped<W, V, S> for Id<V> {}
