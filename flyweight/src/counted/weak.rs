use alloc::sync::Weak;
use core::fmt;
use core::hash::{Hash, Hasher};

use super::shared::{Node, Shared};

/// A handle that does not keep its value alive. [`Shared::downgrade`] makes one.
///
/// Equality and hashing go by identity, and do not change when the value is freed, so it can be the
/// key of a cache. A key that is asked for again after that gets another object, whose handles are
/// not equal to this one.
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
pub struct WeakShared<T>(pub(super) Weak<Node<T>>);

impl<T> WeakShared<T> {
    /// A counted handle to the value, or `None` if its last one has dropped.
    #[inline]
    pub fn upgrade(&self) -> Option<Shared<T>> {
        self.0.upgrade().map(Shared)
    }
}

impl<T> Clone for WeakShared<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self(Weak::clone(&self.0))
    }
}

impl<T> PartialEq for WeakShared<T> {
    fn eq(&self, other: &Self) -> bool {
        Weak::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for WeakShared<T> {}

impl<T> Hash for WeakShared<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.0.as_ptr().hash(state);
    }
}

/// Does not show the value, which may well hold this handle.
impl<T> fmt::Debug for WeakShared<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("(WeakShared)")
    }
}
