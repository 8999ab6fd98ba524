//! What a pool needs to know of the slices that it holds.

use alloc::borrow::ToOwned;
use core::any::TypeId;
use core::hash::{Hash, Hasher};
use core::{ptr, slice, str};

use crate::Id;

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
    note = "for atoms or `Shared` handles, write `CountedPool<[T]>`",
    note = "for other elements, write `Pool<Vec<T>>`; for one `String` or `Vec<T>`, `StrPool` or `SlicePool<[T]>`"
)]
// The invariant: a value is its `__Element`s side by side, and nothing else. Only `str` is text.
pub trait Slice: Hash + Eq + ToOwned {
    /// A byte, for `str`.
    #[doc(hidden)]
    type __Element: Copy + Hash;

    #[doc(hidden)]
    const __CONTENTS: Contents;

    #[doc(hidden)]
    fn __as_elements(this: &Self) -> &[Self::__Element];

    /// # Safety
    ///
    /// `elements` are a copy of all those of a `Self`.
    #[doc(hidden)]
    unsafe fn __from_elements(elements: &[Self::__Element]) -> &Self;
}

/// No other crate can name it, which seals [`Slice`].
pub enum Contents {
    Text,
    Elements,
}

#[diagnostic::do_not_recommend]
impl Slice for str {
    type __Element = u8;

    const __CONTENTS: Contents = Contents::Text;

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

#[diagnostic::do_not_recommend]
impl<E: Copy + Hash + Eq> Slice for [E] {
    type __Element = E;

    const __CONTENTS: Contents = Contents::Elements;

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
fn is_text_or_integers<T: Slice + ?Sized>() -> bool {
    macro_rules! is_one_of {
        ($($integer:ty)*) => { $(is_same::<T::__Element, $integer>())||* };
    }
    let is_text = matches!(T::__CONTENTS, Contents::Text);
    is_text || is_one_of!(u8 u16 u32 u64 u128 usize i8 i16 i32 i64 i128 isize char)
}

/// Whether a `T` may be [plain](is_plain). Unlike that, it calls no code of the user's.
#[inline(always)]
pub(super) fn can_be_plain<T: Slice + ?Sized>() -> bool {
    is_text_or_integers::<T>() || size_of::<T::__Element>() == size_of::<Id<()>>()
}

/// Whether a `T` is *plain*: text, integers or ids. Those have no padding, and are equal exactly if
/// their bytes are. Any other element is hashed and compared by its own code.
#[inline(always)]
pub(super) fn is_plain<T: Slice + ?Sized>() -> bool {
    is_text_or_integers::<T>() || can_be_plain::<T>() && is_id::<T::__Element>()
}

/// The bytes of `value`, if it is plain.
#[inline(always)]
pub(super) fn plain_bytes<T: Slice + ?Sized>(value: &T) -> Option<&[u8]> {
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
