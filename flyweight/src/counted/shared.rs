use alloc::sync::Arc;
use core::cmp::Ordering;
use core::hash::{Hash, Hasher};
use core::ops::Deref;

use super::registry::Registry;
use super::{GlobalCounted, WeakShared};

/// A counted handle to a value of a `#[flyweight(counted)]` type.
///
/// It takes 8 bytes, in an `Option` too, and may outlive its factory. The value is freed when its
/// last handle drops. Equality and hashing go by identity and never read the value.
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
pub struct Shared<T>(pub(super) Arc<Node<T>>);

pub(super) struct Node<T> {
    /// `None` only while the node is being dropped.
    value: Option<T>,
    hash: u32,
    serial: u64,
    registry: Arc<Registry<T>>,
}

impl<T> Drop for Node<T> {
    fn drop(&mut self) {
        self.registry.remove(self.hash, self.serial);
        if core::mem::needs_drop::<T>() {
            (self.registry.release)(&mut self.value);
        }
    }
}

impl<T> Shared<T> {
    pub(super) fn from_parts(value: T, hash: u32, serial: u64, registry: Arc<Registry<T>>) -> Self {
        Self(Arc::new(Node {
            value: Some(value),
            hash,
            serial,
            registry,
        }))
    }

    /// The value's number in its factory, counted from 1 in creation order and never reused. A key
    /// that was freed and is asked for again gets a new one.
    #[inline]
    pub fn serial(this: &Self) -> u64 {
        this.0.serial
    }

    /// A handle that does not keep the value alive.
    #[inline]
    pub fn downgrade(this: &Self) -> WeakShared<T> {
        WeakShared(Arc::downgrade(&this.0))
    }

    /// How many `Shared` handles the value has, this one included. The factory holds none, except
    /// for a moment while it compares the value with a key.
    #[inline]
    pub fn strong_count(this: &Self) -> usize {
        Arc::strong_count(&this.0)
    }

    /// A weak pointer of no particular type, which `T` need not be `'static` to get.
    #[cfg(feature = "serde")]
    pub(crate) fn erased(this: &Self) -> alloc::sync::Weak<dyn core::any::Any> {
        (this.0.registry.erase)(Arc::downgrade(&this.0))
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

impl<T> Deref for Shared<T> {
    type Target = T;

    #[inline]
    fn deref(&self) -> &T {
        let value = self.0.value.as_ref();
        value.expect("a node with a handle is not being dropped")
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

impl<T> Clone for Shared<T> {
    #[inline]
    fn clone(&self) -> Self {
        Self(Arc::clone(&self.0))
    }
}

impl<T> PartialEq for Shared<T> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl<T> Eq for Shared<T> {}

impl<T: Ord> PartialOrd for Shared<T> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// By `T::cmp`, then by serial, and between factories by address, so that it agrees with equality.
impl<T: Ord> Ord for Shared<T> {
    fn cmp(&self, other: &Self) -> Ordering {
        if self == other {
            return Ordering::Equal;
        }
        let identity = |this: &Self| (this.0.serial, Arc::as_ptr(&this.0));
        T::cmp(self, other).then(identity(self).cmp(&identity(other)))
    }
}

impl<T> Hash for Shared<T> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

forward_formatting!(Shared<T>);
