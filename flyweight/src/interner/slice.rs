use alloc::borrow::ToOwned;
use core::hash::Hash;

use crate::raw::Elements;

/// What a [`SlicePool`](crate::SlicePool) can hold: `str`, or `[T]` for any `T: Copy + Hash + Eq`.
///
/// No other type can have it. Name it to write code for any such pool:
///
/// ```
/// use flyweight::{Slice, SlicePool};
///
/// fn count_distinct<T: Slice + ?Sized>(values: &[&T]) -> usize {
///     let pool = SlicePool::<T>::new();
///     values.iter().for_each(|value| _ = pool.intern(value));
///     pool.len()
/// }
///
/// assert_eq!(count_distinct(&["to", "be", "to"]), 2);
/// assert_eq!(count_distinct::<[u8]>(&[b"\xff", b"\xff"]), 1);
/// ```
#[diagnostic::on_unimplemented(
    message = "a `SlicePool` cannot hold `{Self}`, which is neither `str` nor a slice of `Copy + Hash + Eq` elements",
    note = "name the slice and not its element, as in `SlicePool<[u32]>`",
    note = "for floats, write `SlicePool<[u32]>` or `SlicePool<[u64]>` and store their `to_bits()`",
    note = "for lists of strings, intern each string and write `SlicePool<[Id<str>]>`",
    note = "for other elements, write `Pool<Vec<T>>`; for one `String` or `Vec<T>`, `StrPool` or `SlicePool<[T]>`"
)]
pub trait Slice: Hash + Eq + ToOwned + Elements {}

#[diagnostic::do_not_recommend]
impl Slice for str {}

#[diagnostic::do_not_recommend]
impl<T: Copy + Hash + Eq> Slice for [T] {}
