//! What the derive implements.

use core::hash::{BuildHasher, Hasher};

use crate::hasher::hash_with;

/// A type that has a key, by which a factory shares its values.
///
/// Implement it by [deriving](derive@crate::Flyweight) only. Name it to write code for any derived
/// type:
///
/// ```
/// use flyweight::{Factory, Flyweight};
///
/// fn is_in_both<T: Flyweight>(value: &T, left: &Factory<T>, right: &Factory<T>) -> bool {
///     let key = T::key_of(value);
///     left.find(key).is_some() && right.find(key).is_some()
/// }
///
/// #[derive(Flyweight)]
/// struct Name(String);
///
/// let left = NameFactory::new();
/// let right = NameFactory::new();
/// assert!(!is_in_both(&*left.get("Ada"), &left, &right));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a flyweight",
    note = "a `Pool` takes any type that is `Hash + Eq`, and a `StrPool` takes text",
    note = "if the type is yours, you can write `#[derive(Flyweight)]` on it"
)]
pub trait Flyweight: Sized {
    /// The generated `{Type}Key`: the key fields in their borrowed forms. For a
    /// `#[flyweight(whole)]` type it is `&Self`.
    type Key<'k>: Copy
    where
        Self: 'k;

    /// The key that finds `value`.
    fn key_of(value: &Self) -> Self::Key<'_>;

    #[doc(hidden)]
    fn __hash<H: Hasher>(key: Self::Key<'_>, state: &mut H);

    #[doc(hidden)]
    fn __matches(value: &Self, key: Self::Key<'_>) -> bool;
}

/// A [`Flyweight`] that anyone may build from its key alone.
///
/// The derive implements it unless the type has a `supplied` field or a `get_vis`.
///
/// ```
/// use flyweight::{Factory, Flyweight, FromKey, Id};
///
/// fn copy_into<T: FromKey>(value: &T, target: &Factory<T>) -> Id<T> {
///     target.get(T::key_of(value)).to_id()
/// }
///
/// #[derive(Flyweight)]
/// struct Name(String);
///
/// let names = NameFactory::new();
/// assert_eq!(copy_into(&Name("Ada".into()), &names).get(), 1);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be built from its key alone",
    label = "this would have to build a `{Self}`",
    note = "if it has a `supplied` field, call `get_with(key fields.., || value)` or `try_get_with`",
    note = "if it has a `get_vis`, use the constructors that its author provides"
)]
pub trait FromKey: Flyweight {
    #[doc(hidden)]
    fn __from_key(key: Self::Key<'_>) -> Self;
}

#[inline(always)]
pub(crate) fn hash_key<'k, V: Flyweight + 'k>(hasher: &impl BuildHasher, key: V::Key<'k>) -> u32 {
    hash_with(
        hasher,
        #[inline(always)]
        |state| V::__hash(key, state),
    )
}

#[inline]
pub(crate) fn same_key<V: Flyweight>(a: &V, b: &V) -> bool {
    V::__matches(a, V::key_of(b))
}
