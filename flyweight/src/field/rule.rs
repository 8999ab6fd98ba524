//! When two values count as the same part of a key.

use alloc::boxed::Box;
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};
use core::iter::zip;
use core::marker::PhantomData;

use crate::Flyweight;
use crate::text::{hash_text, same_text};

/// A type that the rule `R` can hash and compare.
#[diagnostic::on_unimplemented(
    message = "`{Self}` cannot be part of a flyweight's key",
    label = "this must be `Hash + Eq + Clone`, or `Flyweight + Clone` in a `nested` field",
    note = "write `#[derive(Hash, PartialEq, Eq, Clone)]` on a type of your own, or leave the field out of the key with `#[flyweight(skip)]`",
    note = "if it cannot be `Hash`, as when it holds a float, write `#[derive(Flyweight, Clone)]` on it and `#[flyweight(nested)]` on this field",
    note = "to hold a flyweight, this one included, write its handle, as in `Id<Self>`",
    note = "for floats, write `f32` or `f64` without an alias, bare or in a standard `Option`, `Vec` or array, or add `#[flyweight(borrow = [f32])]`"
)]
pub trait KeyField<R = Plain>: Clone {
    /// The bytes of one value are never a prefix of another's.
    fn feed<H: Hasher>(value: &Self, state: &mut H);
    fn same(stored: &Self, asked: &Self) -> bool;

    #[inline]
    fn feed_items<H: Hasher>(items: &[Self], state: &mut H) {
        items.iter().for_each(|item| Self::feed(item, state));
    }

    #[inline]
    fn same_items(stored: &[Self], asked: &[Self]) -> bool {
        stored.len() == asked.len() && zip(stored, asked).all(|(a, b)| Self::same(a, b))
    }
}

/// By the type's own `Hash` and `Eq`.
pub struct Plain;

/// As the type's own derive of `Flyweight` compares it.
pub struct Nested;

#[diagnostic::do_not_recommend]
impl<T: Flyweight + Clone> KeyField<Nested> for T {
    #[inline]
    fn feed<H: Hasher>(value: &T, state: &mut H) {
        T::__hash(T::key_of(value), state);
    }

    #[inline]
    fn same(stored: &T, asked: &T) -> bool {
        T::__matches(stored, T::key_of(asked))
    }
}

/// Floats, by their bits.
pub struct Bits;

/// Strings, by their bytes, without leaving the lookup.
pub struct Text;

/// Each thing that an `Option` or a sequence holds, by the rule `R`.
pub struct Each<R>(PhantomData<R>);

#[diagnostic::do_not_recommend]
impl<T: Hash + Eq + Clone> KeyField<Plain> for T {
    #[inline(always)]
    fn feed<H: Hasher>(value: &T, state: &mut H) {
        value.hash(state);
    }

    #[inline(always)]
    fn same(stored: &T, asked: &T) -> bool {
        stored == asked
    }

    // The standard library takes a slice of integers in one piece.
    #[inline]
    fn feed_items<H: Hasher>(items: &[T], state: &mut H) {
        T::hash_slice(items, state);
    }

    #[inline]
    fn same_items(stored: &[T], asked: &[T]) -> bool {
        stored == asked
    }
}

#[diagnostic::do_not_recommend]
impl KeyField<Text> for &str {
    #[inline(always)]
    fn feed<H: Hasher>(text: &Self, state: &mut H) {
        hash_text(text, state);
    }

    #[inline(always)]
    fn same(stored: &Self, asked: &Self) -> bool {
        same_text(stored, asked)
    }
}

impl<T: KeyField<R>, R> KeyField<Each<R>> for Option<T> {
    #[inline(always)]
    fn feed<H: Hasher>(option: &Self, state: &mut H) {
        state.write_u8(option.is_some().into());
        if let Some(value) = option {
            T::feed(value, state);
        }
    }

    #[inline(always)]
    fn same(stored: &Self, asked: &Self) -> bool {
        match (stored, asked) {
            (Some(stored), Some(asked)) => T::same(stored, asked),
            _ => stored.is_none() && asked.is_none(),
        }
    }
}

macro_rules! floats {
    ($($float:ty),*) => {$(
        #[diagnostic::do_not_recommend]
        impl KeyField<Bits> for $float {
            #[inline(always)]
            fn feed<H: Hasher>(value: &Self, state: &mut H) {
                value.to_bits().hash(state);
            }

            #[inline(always)]
            fn same(stored: &Self, asked: &Self) -> bool {
                stored.to_bits() == asked.to_bits()
            }
        }
    )*};
}

floats!(f32, f64);

macro_rules! sequences {
    ($($sequence:ty $(where const $len:ident)?),*) => {$(
        impl<T: KeyField<R>, R $(, const $len: usize)?> KeyField<Each<R>> for $sequence {
            #[inline(always)]
            fn feed<H: Hasher>(items: &Self, state: &mut H) {
                state.write_usize(items.len());
                T::feed_items(items, state);
            }

            #[inline(always)]
            fn same(stored: &Self, asked: &Self) -> bool {
                T::same_items(stored, asked)
            }
        }
    )*};
}

sequences!(&[T], Vec<T>, Box<[T]>, [T; N] where const N);

/// A tuple's rule is the tuple of its parts' rules. Each step adds a part to those in brackets.
macro_rules! tuples {
    ([$($done:tt)*]) => {};
    ([$($done:tt)*] $next:tt $($rest:tt)*) => {
        tuples!($($done)* $next);
        tuples!([$($done)* $next] $($rest)*);
    };
    ($(($index:tt $part:ident $rule:ident))+) => {
        impl<$($part: KeyField<$rule>, $rule),*> KeyField<($($rule,)*)> for ($($part,)*) {
            #[inline]
            fn feed<State: Hasher>(tuple: &Self, state: &mut State) {
                $($part::feed(&tuple.$index, state);)*
            }

            #[inline]
            fn same(stored: &Self, asked: &Self) -> bool {
                $($part::same(&stored.$index, &asked.$index))&&*
            }
        }
    };
}

tuples! {
    [] (0 A RA) (1 B RB) (2 C RC) (3 D RD) (4 E RE) (5 F RF)
    (6 G RG) (7 H RH) (8 I RI) (9 J RJ) (10 K RK) (11 L RL)
}
