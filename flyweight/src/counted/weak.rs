use core::fmt;
use core::hash::{Hash, Hasher};

use super::raw::Weak;
use super::{Countable, Shared};

/// A handle that does not keep its value alive. [`Shared::downgrade`] makes one.
///
/// Equality goes by identity, and hashing by the [serial](Shared::serial). Neither changes when the
/// value is freed, so it can be the key of a cache. A key that is asked for again after that gets
/// another object, whose handles are not equal to this one.
///
/// The value is dropped with its last [`Shared`]. The allocation that held it is returned once its
/// weak handles have gone too, and `memory_usage` does not count it meanwhile.
///
/// ```
/// use flyweight::{Flyweight, Shared};
///
/// #[derive(Flyweight, Debug)]
/// #[flyweight(counted)]
/// struct Route(String);
///
/// let routes = RouteFactory::new();
/// let home = routes.get("/");
/// let weak = Shared::downgrade(&home);
/// assert_eq!(weak.upgrade().as_ref(), Some(&home));
/// drop(home);
/// assert_eq!(weak.upgrade(), None);
/// assert_ne!(weak, Shared::downgrade(&routes.get("/")));
/// ```
pub struct WeakShared<T: Countable + ?Sized>(pub(super) Weak<T>);

impl<T: Countable + ?Sized> WeakShared<T> {
    /// A counted handle to the value, or `None` if its last one has dropped.
    #[inline]
    pub fn upgrade(&self) -> Option<Shared<T>> {
        self.0.upgrade().map(Shared)
    }
}

impl<T: Countable + ?Sized> Clone for WeakShared<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T: Countable + ?Sized> PartialEq for WeakShared<T> {
    fn eq(&self, other: &Self) -> bool {
        self.0.address() == other.0.address()
    }
}

impl<T: Countable + ?Sized> Eq for WeakShared<T> {}

impl<T: Countable + ?Sized> Hash for WeakShared<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.serial().hash(state);
    }
}

/// Does not show the value, which may well hold this handle.
impl<T: Countable + ?Sized> fmt::Debug for WeakShared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(WeakShared)")
    }
}
