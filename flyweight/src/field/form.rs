//! The borrowed form that a field takes in a key.

use alloc::vec::Vec;
use core::hash::Hasher;
use core::marker::PhantomData;

use super::bounds::{CopyField, Lends, StdList, StdOwner};
use super::rule::{Compare, Rule};

/// Relates a field of type `T` to its part of the key. Only keys are hashed, never fields.
#[diagnostic::on_unimplemented(
    message = "`{T}` is spelled like a standard type, but is another one",
    note = "write the field's type through an alias of another name"
)]
pub trait Form<'k, T> {
    type Key: Copy;

    fn key(field: &'k T) -> Self::Key;
    fn hash<H: Hasher>(key: Self::Key, state: &mut H);
    fn matches(field: &T, key: Self::Key) -> bool;
    fn own(key: Self::Key) -> T;
}

/// The key holds the `T` itself.
pub struct ByValue<R>(PhantomData<R>);

impl<T: CopyField, R: Rule<T>> Form<'_, T> for ByValue<R> {
    type Key = T;

    #[inline(always)]
    fn key(field: &T) -> T {
        *field
    }

    #[inline(always)]
    fn hash<H: Hasher>(key: T, state: &mut H) {
        R::hash(&key, state);
    }

    #[inline(always)]
    fn matches(field: &T, key: T) -> bool {
        R::same(field, &key)
    }

    #[inline(always)]
    fn own(key: T) -> T {
        key
    }
}

/// The key holds a `&T`.
pub struct ByRef<R>(PhantomData<R>);

impl<'k, T: 'k, R: Rule<T>> Form<'k, T> for ByRef<R> {
    type Key = &'k T;

    #[inline(always)]
    fn key(field: &'k T) -> &'k T {
        field
    }

    #[inline(always)]
    fn hash<H: Hasher>(key: &T, state: &mut H) {
        R::hash(key, state);
    }

    #[inline(always)]
    fn matches(field: &T, key: &T) -> bool {
        R::same(field, key)
    }

    #[inline]
    fn own(key: &T) -> T {
        R::copy(key)
    }
}

/// The key holds the items of a `Vec` or a boxed slice.
pub struct Slice<R>(PhantomData<R>);

impl<'k, T: StdList<Item: 'k>, R: Rule<T::Item>> Form<'k, T> for Slice<R> {
    type Key = &'k [T::Item];

    #[inline(always)]
    fn key(field: &'k T) -> Self::Key {
        field.borrow()
    }

    #[inline(always)]
    fn hash<H: Hasher>(key: Self::Key, state: &mut H) {
        state.write_usize(key.len());
        R::hash_items(key, state);
    }

    #[inline(always)]
    fn matches(field: &T, key: Self::Key) -> bool {
        R::same_items(field.borrow(), key)
    }

    fn own(key: Self::Key) -> T {
        key.iter().map(R::copy).collect::<Vec<_>>().into()
    }
}

macro_rules! borrowed_form {
    ($(#[$doc:meta])* $form:ident, $owner:ident) => {
        $(#[$doc])*
        pub struct $form<B: ?Sized, C>(PhantomData<C>, PhantomData<B>);

        impl<'k, B: ?Sized + 'k, T: $owner<B>, C: Compare<B>> Form<'k, T> for $form<B, C> {
            type Key = &'k B;

            #[inline(always)]
            fn key(field: &'k T) -> &'k B {
                field.borrow()
            }

            #[inline(always)]
            fn hash<H: Hasher>(key: &B, state: &mut H) {
                C::hash(key, state);
            }

            #[inline(always)]
            fn matches(field: &T, key: &B) -> bool {
                C::same(field.borrow(), key)
            }

            #[inline]
            fn own(key: &B) -> T {
                let field = T::own(key);
                debug_assert!(
                    Self::matches(&field, key),
                    "`{}` changed the key it was made from, so it could not be found again",
                    core::any::type_name::<T>(),
                );
                field
            }
        }
    };
}

borrowed_form! {
    /// The key holds the `&B` that a standard type lends.
    Std, StdOwner
}

borrowed_form! {
    /// The key holds the `&B` that `borrow = B` names.
    Lent, Lends
}

/// The key holds an `Option` of another form.
pub struct Optional<F>(PhantomData<F>);

// With `F::Key` in place of `K`, a field of the wrong type would be reported twice.
impl<'k, T: 'k, K: Copy, F: Form<'k, T, Key = K>> Form<'k, Option<T>> for Optional<F> {
    type Key = Option<K>;

    #[inline(always)]
    fn key(field: &'k Option<T>) -> Self::Key {
        field.as_ref().map(F::key)
    }

    #[inline(always)]
    fn hash<H: Hasher>(key: Self::Key, state: &mut H) {
        state.write_u8(key.is_some().into());
        if let Some(key) = key {
            F::hash(key, state);
        }
    }

    #[inline(always)]
    fn matches(field: &Option<T>, key: Self::Key) -> bool {
        match (field, key) {
            (Some(field), Some(key)) => F::matches(field, key),
            (field, key) => field.is_none() && key.is_none(),
        }
    }

    #[inline]
    fn own(key: Self::Key) -> Option<T> {
        key.map(F::own)
    }
}
