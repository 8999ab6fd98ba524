//! What a pool needs to know of the slices that it holds.

use core::any::TypeId;
use core::hash::{Hash, Hasher};
use core::{ptr, slice, str};

use crate::Id;

/// Public only because it seals [`Slice`](crate::Slice).
///
/// # Safety
///
/// A value is its `Element`s side by side, and nothing else. Only `str` is text.
pub unsafe trait Elements: Hash + Eq {
    /// A byte, for `str`.
    #[doc(hidden)]
    type __Element: Copy + Hash;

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

#[inline(always)]
fn is_text_or_integers<T: Elements + ?Sized>() -> bool {
    macro_rules! is_one_of {
        ($($integer:ty)*) => { $(is_same::<T::__Element, $integer>())||* };
    }
    T::__IS_TEXT || is_one_of!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize char)
}

/// Whether a `T` may be [plain](is_plain). Unlike that, it calls no code of the user's.
#[inline(always)]
pub(super) fn can_be_plain<T: Elements + ?Sized>() -> bool {
    is_text_or_integers::<T>() || size_of::<T::__Element>() == size_of::<Id<()>>()
}

/// Whether a `T` is *plain*: text, integers or ids. Those have no padding, and are equal exactly if
/// their bytes are. Any other element is hashed and compared by its own code.
#[inline(always)]
pub(super) fn is_plain<T: Elements + ?Sized>() -> bool {
    is_text_or_integers::<T>() || can_be_plain::<T>() && is_id::<T::__Element>()
}

/// The bytes of `value`, if it is plain.
#[inline(always)]
pub(super) fn plain_bytes<T: Elements + ?Sized>(value: &T) -> Option<&[u8]> {
    if !is_plain::<T>() {
        return None;
    }
    let elements = T::__as_elements(value);
    // SAFETY: every byte of an integer is initialised, and an id is an integer.
    Some(unsafe { slice::from_raw_parts(elements.as_ptr().cast(), size_of_val(elements)) })
}

/// No bound can tell an `Id` of any type from other elements, so it is asked through its `Hash`.
/// Another type may pass the question on to an id, but the answer then names that id's type.
#[inline(always)]
fn is_id<E: Hash>() -> bool {
    let mut question = WhichId(None);
    E::hash_slice(&[], &mut question);
    question.0 == Some(typeid::of::<E>())
}

struct WhichId(Option<TypeId>);

impl Hasher for WhichId {
    fn write(&mut self, _: &[u8]) {}

    fn finish(&self) -> u64 {
        0
    }
}

impl<T: ?Sized> Hash for Id<T> {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.raw().hash(state);
    }

    #[inline(always)]
    fn hash_slice<H: Hasher>(ids: &[Self], state: &mut H) {
        if is_same::<H, WhichId>() {
            // SAFETY: `H` is that type, which has no lifetime for the comparison to overlook.
            let question = unsafe { &mut *ptr::from_mut(state).cast::<WhichId>() };
            question.0 = Some(typeid::of::<Self>());
        }
        // SAFETY: an id is `repr(transparent)` over a `NonZeroU32`, and that over a `u32`.
        let numbers = unsafe { slice::from_raw_parts(ids.as_ptr().cast(), ids.len()) };
        u32::hash_slice(numbers, state);
    }
}
