use core::cmp::Ordering;
use core::fmt;
use core::marker::PhantomData;
use core::num::NonZeroU32;

/// A value's number in its pool: 1 for the first created, and so on without gaps.
///
/// It takes 4 bytes, in an `Option` too, and borrows nothing, so it is the handle to store.
/// Comparing, ordering and hashing use the number alone.
///
/// An id does not know its pool. In another pool of the same type it names whichever
/// value has that number there, or none.
///
/// ```
/// use flyweight::{Id, Pool};
///
/// let words: Pool<String> = Pool::new();
/// let id: Id<String> = words.intern("moss").to_id();
/// assert_eq!(id.get(), 1);
/// assert_eq!(words[id], "moss");
/// ```
#[repr(transparent)]
pub struct Id<T: ?Sized> {
    number: NonZeroU32,
    names: PhantomData<fn() -> T>,
}

impl<T: ?Sized> Id<T> {
    /// The id with this number, or `None` for 0.
    #[inline]
    pub const fn new(number: u32) -> Option<Self> {
        match NonZeroU32::new(number) {
            Some(number) => Some(Self::from_raw(number)),
            None => None,
        }
    }

    /// The number, counted from 1.
    #[inline]
    pub const fn get(self) -> u32 {
        self.number.get()
    }

    /// The position in creation order, counted from 0.
    #[inline]
    pub const fn index(self) -> usize {
        self.get() as usize - 1
    }

    #[inline]
    pub(crate) const fn from_raw(number: NonZeroU32) -> Self {
        Self {
            number,
            names: PhantomData,
        }
    }

    /// The id at this position in creation order, or `None` if its number would not fit a `u32`.
    #[inline]
    pub const fn from_index(index: usize) -> Option<Self> {
        match index < u32::MAX as usize {
            true => Some(Self::at(index)),
            false => None,
        }
    }

    /// For positions that an id once had, which therefore fit.
    #[inline]
    pub(crate) const fn at(index: usize) -> Self {
        Self::from_raw(NonZeroU32::MIN.saturating_add(index as u32))
    }

    #[inline]
    pub(crate) const fn raw(self) -> NonZeroU32 {
        self.number
    }
}

impl<T: ?Sized> Clone for Id<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T: ?Sized> Copy for Id<T> {}

impl<T: ?Sized> PartialEq for Id<T> {
    fn eq(&self, other: &Self) -> bool {
        self.number == other.number
    }
}

impl<T: ?Sized> Eq for Id<T> {}

impl<T: ?Sized> PartialOrd for Id<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<T: ?Sized> Ord for Id<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.number.cmp(&other.number)
    }
}

// `Hash` is in `raw/elements.rs`, since it reads a list of ids as bytes.

impl<T: ?Sized> fmt::Debug for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Id({})", self.number)
    }
}

/// Shows the bare number.
impl<T: ?Sized> fmt::Display for Id<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number.fmt(f)
    }
}
