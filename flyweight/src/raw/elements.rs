//! What a pool needs to know of the slices that it holds.

use core::any::TypeId;
use core::hash::Hash;
use core::{slice, str};

/// Public only because it seals [`Slice`](crate::Slice).
///
/// # Safety
///
/// A value is its `Element`s side by side, and nothing else. Only `str` is text.
pub unsafe trait Elements: Hash + Eq {
    /// A byte, for `str`.
    #[doc(hidden)]
    type __Element: Copy;

    #[doc(hidden)]
    const __IS_TEXT: bool;

    #[doc(hidden)]
    fn __as_elements(this: &Self) -> &[Self::__Element];

    /// # Safety
    ///
    /// `elements` are a copy of all those of a `Self`.
    #[doc(hidden)]
    unsafe fn __from_elements(elements: &[Self::__Element]) -> &Self;
}

// SAFETY: a `str` is its bytes.
unsafe impl Elements for str {
    type __Element = u8;

    const __IS_TEXT: bool = true;

    #[inline(always)]
    fn __as_elements(this: &str) -> &[u8] {
        this.as_bytes()
    }

    #[inline(always)]
    unsafe fn __from_elements(elements: &[u8]) -> &str {
        // SAFETY: the caller promises that they were a `str`.
        unsafe { str::from_utf8_unchecked(elements) }
    }
}

// SAFETY: a slice is its elements, and is not said to be text.
#[diagnostic::do_not_recommend]
unsafe impl<E: Copy + Hash + Eq> Elements for [E] {
    type __Element = E;

    const __IS_TEXT: bool = false;

    #[inline(always)]
    fn __as_elements(this: &[E]) -> &[E] {
        this
    }

    #[inline(always)]
    unsafe fn __from_elements(elements: &[E]) -> &[E] {
        elements
    }
}

/// Whether `T` is `U`, though `T` may have lifetimes. An optimised build makes a constant of it.
#[inline(always)]
pub(super) fn is_same<T: ?Sized, U: 'static>() -> bool {
    typeid::of::<T>() == TypeId::of::<U>()
}

/// Whether `T` is text or a slice of integers. Those have no padding, and are equal exactly if their
/// bytes are, so they are hashed and compared as bytes. Any other element has code of its own.
#[inline(always)]
pub(super) fn is_plain<T: Elements + ?Sized>() -> bool {
    macro_rules! is_one_of {
        ($($integer:ty)*) => { $(is_same::<T::__Element, $integer>())||* };
    }
    T::__IS_TEXT || is_one_of!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize char)
}

/// The bytes of `value`, if it [is plain](is_plain).
#[inline(always)]
pub(super) fn plain_bytes<T: Elements + ?Sized>(value: &T) -> Option<&[u8]> {
    if !is_plain::<T>() {
        return None;
    }
    let elements = T::__as_elements(value);
    // SAFETY: every byte of an integer is initialised.
    Some(unsafe { slice::from_raw_parts(elements.as_ptr().cast(), size_of_val(elements)) })
}
