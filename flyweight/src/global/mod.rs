//! Values that live as long as the process.

mod interned;
mod iter;

use alloc::vec::Vec;
use core::fmt;
use core::ops::Index;

pub use self::interned::Interned;
pub use self::iter::GlobalIter;
use crate::error::expect_room;
use crate::limits::sizes_and_limits;
use crate::{Error, Factory, Flyweight, FromKey, Id, Ref};

/// A type derived with `#[flyweight(global)]` and without `counted`.
///
/// ```
/// use flyweight::{Flyweight, Global, Interned};
///
/// fn share_all<T: Global>(values: Vec<T>) -> Vec<Interned<T>> {
///     values.into_iter().map(Interned::new).collect()
/// }
///
/// #[derive(Flyweight)]
/// #[flyweight(global)]
/// struct Port(u16);
///
/// let ports = share_all(vec![Port(80), Port(80)]);
/// assert!(ports[0] == ports[1]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no global factory that gives `Interned` handles",
    note = "if the type is yours, write `#[derive(Flyweight)]` and `#[flyweight(global)]` on it; a `counted` type's handle is `Shared`",
    note = "if it is not, write those on a struct that holds it, or use `Symbol` for text"
)]
pub trait Global: Flyweight + Send + Sync + 'static {
    #[doc(hidden)]
    fn __factory() -> &'static GlobalFactory<Self>;
}

/// The process-wide factory of a [`Global`] type. Its handles are [`Interned`].
///
/// The generated `{Type}Factory::global()` adds `get` and `find`, and derefs to this.
///
/// ```
/// #[derive(flyweight::Flyweight)]
/// #[flyweight(global)]
/// struct Port(u16);
///
/// let ports = PortFactory::global();
/// let http = ports.get(80);
/// assert!(ports.resolve(http.to_id()) == Some(http));
/// assert_eq!(ports.iter().map(|port| port.0).collect::<Vec<_>>(), [80]);
/// ```
pub struct GlobalFactory<T>(pub(crate) Factory<T>);

impl<T: Flyweight> GlobalFactory<T> {
    #[doc(hidden)]
    pub fn __new() -> Self {
        Self(Factory::new())
    }

    sizes_and_limits!(0);

    /// The value with this key, if there is one. Never creates.
    #[inline(always)]
    pub fn find(&self, key: T::Key<'_>) -> Option<Interned<T>> {
        self.0.find(key).map(to_interned)
    }

    /// The id of the stored value with the same key as `value`, if there is one.
    pub fn id_of(&self, value: &T) -> Option<Id<T>> {
        self.0.id_of(value)
    }

    /// The value with this id, or `None` if there are fewer values.
    pub fn resolve(&self, id: Id<T>) -> Option<Interned<T>> {
        self.0.resolve(id).map(to_interned)
    }

    /// The values that exist now, in creation order.
    pub fn iter(&self) -> GlobalIter<'_, T> {
        self.into_iter()
    }

    /// The ids of the values that exist now, in order.
    pub fn ids(&self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator + use<T> {
        self.0.ids()
    }

    /// The value with this key, created on first request.
    ///
    /// # Panics
    ///
    /// If the key is new and the [limit](Self::set_limit) is reached.
    #[inline(always)]
    #[track_caller]
    pub fn get(&self, key: T::Key<'_>) -> Interned<T>
    where
        T: FromKey,
    {
        to_interned(self.0.get(key))
    }

    /// Like [`get`](Self::get), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the key is new and the limit is reached.
    #[inline(always)]
    pub fn try_get(&self, key: T::Key<'_>) -> Result<Interned<T>, Error>
    where
        T: FromKey,
    {
        self.0.try_get(key).map(to_interned)
    }

    /// Stores `value` if its key is new and drops it otherwise, and returns the stored one.
    ///
    /// # Panics
    ///
    /// If the key is new and the [limit](Self::set_limit) is reached.
    #[track_caller]
    pub fn intern_owned(&self, value: T) -> Interned<T> {
        to_interned(self.0.intern_owned(value))
    }

    /// Like [`intern_owned`](Self::intern_owned), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the key is new and the limit is reached.
    pub fn try_intern_owned(&self, value: T) -> Result<Interned<T>, Error> {
        self.0.try_intern_owned(value).map(to_interned)
    }

    /// See [`Interner::get_batch`](crate::Interner::get_batch).
    ///
    /// # Panics
    ///
    /// If a key is new and the [limit](Self::set_limit) is reached.
    #[track_caller]
    pub fn get_batch<'k>(&self, keys: impl IntoIterator<Item = T::Key<'k>>) -> Vec<Interned<T>>
    where
        T: FromKey + 'k,
    {
        expect_room(self.try_get_batch(keys))
    }

    /// Like [`get_batch`](Self::get_batch), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] at the first key that is refused. The values created before it stay.
    pub fn try_get_batch<'k>(
        &self,
        keys: impl IntoIterator<Item = T::Key<'k>>,
    ) -> Result<Vec<Interned<T>>, Error>
    where
        T: FromKey + 'k,
    {
        let found = self.0.try_get_batch(keys)?;
        Ok(found.into_iter().map(to_interned).collect())
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn __get_or_build<'k, E>(
        &self,
        key: T::Key<'k>,
        build: impl FnOnce(T::Key<'k>) -> Result<T, E>,
    ) -> Result<Interned<T>, Error<E>> {
        self.0.__get_or_build(key, build).map(to_interned)
    }
}

#[inline(always)]
fn to_interned<T>(value: Ref<'_, T>) -> Interned<T> {
    Interned(value.to_id())
}

impl<'f, T> IntoIterator for &'f GlobalFactory<T> {
    type Item = Interned<T>;
    type IntoIter = GlobalIter<'f, T>;

    fn into_iter(self) -> GlobalIter<'f, T> {
        GlobalIter(self.0.iter())
    }
}

impl<T> Index<Id<T>> for GlobalFactory<T> {
    type Output = T;

    #[inline]
    #[track_caller]
    fn index(&self, id: Id<T>) -> &T {
        &self.0[id]
    }
}

impl<T: fmt::Debug> fmt::Debug for GlobalFactory<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}
