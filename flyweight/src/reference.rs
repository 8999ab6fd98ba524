use core::hash::{Hash, Hasher};
use core::ops::Deref;
use core::ptr;

use crate::Id;

/// A borrow of a shared value that also knows its [`Id`].
///
/// It is `Copy` and derefs to the value. Two are equal when they are the identical object, so
/// comparing and hashing never read the value. It hashes by its id alone, so in one hash set the
/// `Ref`s of many interners collide.
///
/// A `Ref<str>` also compares with plain strings, by its text, and a `Ref<[T]>` with slices,
/// arrays and vectors, by its elements.
///
/// ```
/// use flyweight::{Pool, Ref};
///
/// let words: Pool<String> = Pool::new();
/// let moss: Ref<'_, String> = words.intern("moss");
/// assert_eq!(moss.len(), 4);
/// assert_eq!(moss, words.intern("moss"));
/// ```
pub struct Ref<'f, T: ?Sized> {
    value: &'f T,
    id: Id<T>,
}

impl<'f, T: ?Sized> Ref<'f, T> {
    #[inline]
    pub(crate) fn from_parts(id: Id<T>, value: &'f T) -> Self {
        Self { value, id }
    }

    /// The value's id.
    #[inline]
    pub fn to_id(self) -> Id<T> {
        self.id
    }

    /// The plain reference, which unlike `&*this` lasts as long as the pool.
    #[inline]
    pub fn into_ref(this: Self) -> &'f T {
        this.value
    }
}

impl<T: ?Sized> From<Ref<'_, T>> for Id<T> {
    #[inline]
    fn from(value: Ref<'_, T>) -> Self {
        value.id
    }
}

impl<T: ?Sized> Deref for Ref<'_, T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.value
    }
}

impl<T: ?Sized> Clone for Ref<'_, T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Ref<'_, T> {}

impl<T: ?Sized> PartialEq for Ref<'_, T> {
    fn eq(&self, other: &Self) -> bool {
        // Different interners share ids. Zero-sized entries share an address, and go by id alone.
        ptr::eq(self.value, other.value) && self.id == other.id
    }
}

impl<T: ?Sized> Eq for Ref<'_, T> {}

impl<T: ?Sized> Hash for Ref<'_, T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.id.hash(state);
    }
}

forward_formatting!(Ref<'_, T>, ?Sized);
read_as_text_or_slice!(Ref<'_>);
