use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::ops::Deref;

use super::raw::Strong;
use super::{Countable, GlobalCounted, WeakShared};

/// A counted handle to a value of a `#[flyweight(counted)]` type, or of a [`CountedPool`](crate::CountedPool).
///
/// It takes 8 bytes, for text and slices and in an `Option` too, and may outlive its factory. The
/// value is freed when its last handle drops. Equality goes by identity, and hashing by the
/// [serial](Self::serial), so a hash is the same in every run of a single-threaded program. Neither
/// reads the value.
///
/// A value that ever has more than 2³¹ handles at once is never freed.
///
/// So that a long chain cannot overflow the stack, a value released more than 16 drops deep is
/// dropped only when the outermost of those ends. A `Drop` must therefore not wait for the drop of
/// a value that it released.
///
/// ```
/// use flyweight::{Flyweight, Shared};
///
/// #[derive(Flyweight)]
/// #[flyweight(counted)]
/// struct Route(String);
///
/// let routes = RouteFactory::new();
/// let home: Shared<Route> = routes.get("/");
/// let again = home.clone();
/// drop(home);
/// assert_eq!((routes.count(), again.0.as_str()), (1, "/"));
/// drop(again);
/// assert_eq!(routes.count(), 0);
/// ```
pub struct Shared<T: Countable + ?Sized>(pub(super) Strong<T>);

impl<T: Countable + ?Sized> Shared<T> {
    /// The value's number in its factory, counted from 1 in creation order and never reused. A key
    /// that was freed and is asked for again gets a new one.
    #[inline]
    pub fn serial(this: &Self) -> u64 {
        this.0.serial()
    }

    /// A handle that does not keep the value alive.
    #[inline]
    pub fn downgrade(this: &Self) -> WeakShared<T> {
        WeakShared(this.0.downgrade())
    }

    /// How many `Shared` handles the value has, this one included. Another thread's request or
    /// drop may add one for a moment.
    #[inline]
    pub fn strong_count(this: &Self) -> usize {
        this.0.count() as usize
    }

    /// What tells the value from every other, while a weak handle to it is kept.
    #[cfg(feature = "serde")]
    pub(crate) fn address(this: &Self) -> usize {
        this.0.address()
    }
}

impl<T: GlobalCounted> Shared<T> {
    /// Interns `value` in the global factory of a `#[flyweight(global, counted)]` type.
    ///
    /// # Panics
    ///
    /// If the key is new and the factory's limit is reached.
    #[track_caller]
    pub fn new(value: T) -> Self {
        T::__factory().intern_owned(value)
    }
}

impl<T: Countable + ?Sized> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        self.0.get()
    }
}

impl<T: GlobalCounted> From<T> for Shared<T> {
    #[track_caller]
    fn from(value: T) -> Self {
        Self::new(value)
    }
}

impl<T: GlobalCounted + Default> Default for Shared<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Countable + ?Sized> Clone for Shared<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Countable + ?Sized> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.address() == other.0.address()
    }
}

impl<T: Countable + ?Sized> Eq for Shared<T> {}

impl<T: Countable + Ord + ?Sized> PartialOrd for Shared<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// By `T::cmp`, then by serial, and between factories by address, so that it agrees with equality.
impl<T: Countable + Ord + ?Sized> Ord for Shared<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other {
            return Ordering::Equal;
        }
        let identity = |this: &Self| (this.0.serial(), this.0.address());
        T::cmp(self, other).then(identity(self).cmp(&identity(other)))
    }
}

impl<T: Countable + ?Sized> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.serial().hash(state);
    }
}

forward_formatting!(Shared<T>, Countable + ?Sized);
read_as_text_or_slice!(Shared);
