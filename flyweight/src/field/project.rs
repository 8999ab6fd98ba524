//! How a field is projected onto its part of the key.

use alloc::borrow::Cow;
use alloc::boxed::Box;
use alloc::rc::Rc;
use alloc::string::String;
use alloc::vec::Vec;
use core::borrow::Borrow;
use core::hash::Hasher;
use core::marker::PhantomData;

use super::rule::{Each, KeyField, Plain, Text};

/// Relates a field of type `T` to its part of the key. Only keys are hashed, never fields.
#[diagnostic::on_unimplemented(
    message = "`{T}` is spelled like a type that the derive knows, but is another one",
    label = "the derive goes by the spelling",
    note = "write `#[flyweight(borrow = str)]` on the field to ask by `&str`, or `borrow = [Item]` to ask by a slice",
    note = "to ask by the type itself, write it through an alias of another name"
)]
pub trait Project<'k, T: 'k> {
    type Key: KeyField<Self::Rule> + Copy;
    type Rule;

    fn key(field: &'k T) -> Self::Key;
    fn own(key: Self::Key) -> T;

    #[inline(always)]
    fn hash<H: Hasher>(key: Self::Key, state: &mut H) {
        Self::Key::feed(&key, state);
    }

    #[inline(always)]
    fn matches(field: &'k T, key: Self::Key) -> bool {
        Self::Key::same(&Self::key(field), &key)
    }
}

/// The key holds the `T` itself.
pub struct ByValue<R>(PhantomData<R>);

#[diagnostic::do_not_recommend]
impl<'k, T: KeyField<R> + Copy + 'k, R> Project<'k, T> for ByValue<R> {
    type Key = T;
    type Rule = R;

    #[inline(always)]
    fn key(field: &T) -> T {
        *field
    }

    #[inline(always)]
    fn own(key: T) -> T {
        key
    }

    // In place, because the copy of an array would not be optimised away.
    #[inline(always)]
    fn matches(field: &T, key: T) -> bool {
        T::same(field, &key)
    }
}

/// The key holds a `&T`, which is compared as the `T` is.
pub struct ByRef<R>(PhantomData<R>);

impl<'k, T: KeyField<R> + 'k, R> Project<'k, T> for ByRef<R> {
    type Key = &'k T;
    type Rule = Self;

    #[inline(always)]
    fn key(field: &'k T) -> &'k T {
        field
    }

    #[inline]
    fn own(key: &T) -> T {
        key.clone()
    }
}

impl<T: KeyField<R>, R> KeyField<ByRef<R>> for &T {
    #[inline(always)]
    fn feed<H: Hasher>(value: &Self, state: &mut H) {
        T::feed(value, state);
    }

    #[inline(always)]
    fn same(stored: &Self, asked: &Self) -> bool {
        T::same(stored, asked)
    }
}

/// A `whole` type is compared as a plain field is. This gives its error other words.
#[diagnostic::on_unimplemented(
    message = "`{Self}` is marked `whole`, so it must be `Hash + Eq + Clone`",
    label = "this lacks one of them",
    note = "write `#[derive(Hash, PartialEq, Eq, Clone)]` or impls of your own, or remove `whole` to go by its fields"
)]
pub trait WholeValue: KeyField {}

#[diagnostic::do_not_recommend]
impl<T: KeyField> WholeValue for T {}

/// The key is a reference to a `whole` value.
pub struct OwnKey;

impl<'k, T: WholeValue + 'k> Project<'k, T> for OwnKey {
    type Key = &'k T;
    type Rule = ByRef<Plain>;

    #[inline]
    fn key(value: &'k T) -> &'k T {
        value
    }

    #[inline]
    fn own(key: &T) -> T {
        key.clone()
    }
}

/// The key holds what a standard owner of text or of items lends.
pub struct Standard<R>(PhantomData<R>);

macro_rules! standard_texts {
    ($($(#[$cfg:meta])* $owner:ty: $text:ty, $rule:ty, $own:expr;)*) => {$(
        $(#[$cfg])*
        #[diagnostic::do_not_recommend]
        impl<'k, 'any: 'k> Project<'k, $owner> for Standard<$rule> {
            type Key = &'k $text;
            type Rule = $rule;

            #[inline(always)]
            fn key(field: &'k $owner) -> &'k $text {
                field
            }

            #[inline]
            fn own(key: &$text) -> $owner {
                $own(key)
            }
        }
    )*};
}

standard_texts! {
    String: str, Text, From::from;
    Box<str>: str, Text, From::from;
    Rc<str>: str, Text, From::from;
    #[cfg(target_has_atomic = "ptr")]
    alloc::sync::Arc<str>: str, Text, From::from;
    Cow<'any, str>: str, Text, |text| Cow::Owned(String::from(text));
    #[cfg(feature = "std")]
    std::path::PathBuf: std::path::Path, super::Paths, From::from;
    #[cfg(feature = "std")]
    std::ffi::OsString: std::ffi::OsStr, Plain, From::from;
}

macro_rules! standard_lists {
    ($($owner:ty),*) => {$(
        impl<'k, T: KeyField<R> + 'k, R> Project<'k, $owner> for Standard<Each<R>> {
            type Key = &'k [T];
            type Rule = Each<R>;

            #[inline(always)]
            fn key(field: &'k $owner) -> &'k [T] {
                field
            }

            fn own(key: &[T]) -> $owner {
                key.into()
            }
        }
    )*};
}

standard_lists!(Vec<T>, Box<[T]>);

/// The key holds the `&B` that `borrow = B` names.
pub struct Lent<B: ?Sized, R>(PhantomData<R>, PhantomData<B>);

#[diagnostic::on_unimplemented(
    message = "a field of type `{Self}` cannot be asked for by `&{B}`",
    label = "this must be `Borrow<{B}>` and `From<&{B}>`",
    note = "name a type that the field lends, such as `borrow = str` for a string, or remove `borrow`"
)]
pub trait Lends<B: ?Sized>: Borrow<B> + for<'b> From<&'b B> {}

#[diagnostic::do_not_recommend]
impl<B: ?Sized, T: Borrow<B> + for<'b> From<&'b B>> Lends<B> for T {}

impl<'k, B: ?Sized + 'k, T: Lends<B> + 'k, R> Project<'k, T> for Lent<B, R>
where
    for<'b> &'b B: KeyField<R>,
{
    type Key = &'k B;
    type Rule = R;

    #[inline(always)]
    fn key(field: &'k T) -> &'k B {
        field.borrow()
    }

    #[inline]
    fn own(key: &B) -> T {
        let field = T::from(key);
        debug_assert!(
            <&B>::same(&field.borrow(), &key),
            "`{}` changed the key it was made from, so it could not be found again",
            core::any::type_name::<T>(),
        );
        field
    }
}

/// The key holds an `Option` of another projection.
pub struct Optional<F>(PhantomData<F>);

// With `F::Key` and `F::Rule` in place of `K` and `R`, a wrong field would be reported twice.
impl<'k, T: 'k, K, R, F> Project<'k, Option<T>> for Optional<F>
where
    F: Project<'k, T, Key = K, Rule = R>,
    K: KeyField<R> + Copy,
{
    type Key = Option<K>;
    type Rule = Each<R>;

    #[inline(always)]
    fn key(field: &'k Option<T>) -> Option<K> {
        field.as_ref().map(F::key)
    }

    #[inline]
    fn own(key: Option<K>) -> Option<T> {
        key.map(F::own)
    }
}
