//! When two values count as the same part of a key.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::iter::zip;
use core::marker::PhantomData;

use super::bounds::{KeyField, Viewable};

/// Hashes and compares a `T`. The hashed bytes of one value are never a prefix of another's.
pub trait Compare<T: ?Sized> {
    fn hash<H: Hasher>(value: &T, state: &mut H);
    fn same(a: &T, b: &T) -> bool;
}

/// A comparison of values that can also be copied into a field.
#[diagnostic::on_unimplemented(
    message = "`{T}` is spelled like a float or a standard container of floats, but is another type",
    note = "write the field's type through an alias of another name"
)]
pub trait Rule<T> {
    fn hash<H: Hasher>(value: &T, state: &mut H);
    fn same(a: &T, b: &T) -> bool;
    fn copy(value: &T) -> T;

    #[inline]
    fn hash_items<H: Hasher>(items: &[T], state: &mut H) {
        items.iter().for_each(|item| Self::hash(item, state));
    }

    #[inline]
    fn same_items(a: &[T], b: &[T]) -> bool {
        a.len() == b.len() && zip(a, b).all(|(a, b)| Self::same(a, b))
    }
}

/// By the type's own `Hash` and `Eq`.
pub struct Plain;

impl<T: KeyField> Rule<T> for Plain {
    #[inline(always)]
    fn hash<H: Hasher>(value: &T, state: &mut H) {
        value.hash(state);
    }

    #[inline(always)]
    fn same(a: &T, b: &T) -> bool {
        a == b
    }

    #[inline]
    fn copy(value: &T) -> T {
        value.clone()
    }

    #[inline]
    fn hash_items<H: Hasher>(items: &[T], state: &mut H) {
        T::hash_slice(items, state);
    }

    #[inline]
    fn same_items(a: &[T], b: &[T]) -> bool {
        a == b
    }
}

/// [`Plain`] for a borrowed type, which need not be `Clone` or `Sized`.
pub struct Hashed;

impl<B: Viewable + ?Sized> Compare<B> for Hashed {
    #[inline]
    fn hash<H: Hasher>(value: &B, state: &mut H) {
        value.hash(state);
    }

    #[inline]
    fn same(a: &B, b: &B) -> bool {
        a == b
    }
}

/// Floats, by their bits.
pub struct Bits;

macro_rules! float_rules {
    ($($float:ty)*) => {$(
        impl Rule<$float> for Bits {
            #[inline(always)]
            fn hash<H: Hasher>(value: &$float, state: &mut H) {
                value.to_bits().hash(state);
            }

            #[inline(always)]
            fn same(a: &$float, b: &$float) -> bool {
                a.to_bits() == b.to_bits()
            }

            #[inline]
            fn copy(value: &$float) -> $float {
                *value
            }
        }
    )*};
}

float_rules!(f32 f64);

/// An `Option`, by the rule of what it holds.
pub struct Maybe<R>(PhantomData<R>);

impl<T, R: Rule<T>> Rule<Option<T>> for Maybe<R> {
    fn hash<H: Hasher>(value: &Option<T>, state: &mut H) {
        state.write_u8(value.is_some().into());
        R::hash_items(value.as_slice(), state);
    }

    fn same(a: &Option<T>, b: &Option<T>) -> bool {
        R::same_items(a.as_slice(), b.as_slice())
    }

    fn copy(value: &Option<T>) -> Option<T> {
        value.as_ref().map(R::copy)
    }
}

/// A sequence, by the rule of its items.
pub struct Each<R>(PhantomData<R>);

impl<T, R: Rule<T>> Compare<[T]> for Each<R> {
    #[inline]
    fn hash<H: Hasher>(items: &[T], state: &mut H) {
        state.write_usize(items.len());
        R::hash_items(items, state);
    }

    #[inline]
    fn same(a: &[T], b: &[T]) -> bool {
        R::same_items(a, b)
    }
}

macro_rules! sequence_rule {
    ($sequence:ty $(, const $len:ident)?: |$items:ident| $copy:expr) => {
        impl<T, R: Rule<T> $(, const $len: usize)?> Rule<$sequence> for Each<R> {
            #[inline]
            fn hash<H: Hasher>(items: &$sequence, state: &mut H) {
                <Self as Compare<[T]>>::hash(items, state);
            }

            #[inline]
            fn same(a: &$sequence, b: &$sequence) -> bool {
                R::same_items(a, b)
            }

            fn copy($items: &$sequence) -> $sequence {
                $copy
            }
        }
    };
}

sequence_rule!([T; N], const N: |items| items.each_ref().map(R::copy));
sequence_rule!(Vec<T>: |items| items.iter().map(R::copy).collect());
sequence_rule!(Box<[T]>: |items| items.iter().map(R::copy).collect());

macro_rules! tuple_rules {
    ($(($($index:tt $item:ident $rule:ident),*))*) => {$(
        impl<$($item, $rule: Rule<$item>),*> Rule<($($item,)*)> for ($($rule,)*) {
            fn hash<H: Hasher>(value: &($($item,)*), state: &mut H) {
                $($rule::hash(&value.$index, state);)*
            }

            fn same(a: &($($item,)*), b: &($($item,)*)) -> bool {
                $($rule::same(&a.$index, &b.$index))&&*
            }

            fn copy(value: &($($item,)*)) -> ($($item,)*) {
                ($($rule::copy(&value.$index),)*)
            }
        }
    )*};
}

tuple_rules! {
    (0 A RA)
    (0 A RA, 1 B RB)
    (0 A RA, 1 B RB, 2 C RC)
    (0 A RA, 1 B RB, 2 C RC, 3 D RD)
}
