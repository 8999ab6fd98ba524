//! Counted values that are found by their fields.

use alloc::vec::{self, Vec};
use core::fmt;
use core::hash::BuildHasher;

use super::Shared;
use super::raw::{Draft, Values};
use crate::error::expect_room;
use crate::traits::{hash_key, same_key};
use crate::{DefaultHashBuilder, Error, Flyweight, FromKey};

/// A type derived with `#[flyweight(global, counted)]`.
///
/// ```
/// use flyweight::{Flyweight, GlobalCounted, Shared};
///
/// fn share_all<T: GlobalCounted>(values: Vec<T>) -> Vec<Shared<T>> {
///     values.into_iter().map(Shared::new).collect()
/// }
///
/// #[derive(Flyweight)]
/// #[flyweight(global, counted)]
/// struct Port(u16);
///
/// let ports = share_all(vec![Port(80), Port(80)]);
/// assert!(ports[0] == ports[1]);
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` has no global factory that gives `Shared` handles",
    note = "if the type is yours, write `#[derive(Flyweight)]` and `#[flyweight(global, counted)]` on it, or call `intern_owned` on a counted factory",
    note = "if it is not, write those on a struct that holds it, as in `struct Wrapper({Self});`"
)]
pub trait GlobalCounted: Flyweight + Send + Sync + 'static {
    #[doc(hidden)]
    fn __factory() -> &'static CountedFactory<Self>;
}

/// The factory of a `#[flyweight(counted)]` type. Its handles are [`Shared`].
///
/// The generated `{Type}Factory` adds `get` and `find`, and derefs to this. A hit takes expected
/// O(1) time, a short lock and a count; it allocates only if two live keys have one hash. As in a
/// [`Table`](crate::Table), none of your code runs under that lock.
///
/// ```
/// #[derive(flyweight::Flyweight)]
/// #[flyweight(counted)]
/// struct Route(String);
///
/// let routes = RouteFactory::new();
/// let kept = routes.get("/");
/// routes.get("/once");
/// assert!(routes.iter().eq([kept.clone()]));
/// ```
pub struct CountedFactory<T, S = DefaultHashBuilder> {
    values: Values<T>,
    hasher: S,
}

impl<T: Flyweight + 'static, S: BuildHasher> CountedFactory<T, S> {
    /// The value with this key, created on first request.
    ///
    /// # Panics
    ///
    /// If the key is new and the [limit](Self::set_limit) is reached.
    #[inline(always)]
    #[track_caller]
    pub fn get(&self, key: T::Key<'_>) -> Shared<T>
    where
        T: FromKey,
    {
        expect_room(self.try_get(key))
    }

    /// Like [`get`](Self::get), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the key is new and the limit is reached.
    #[inline(always)]
    pub fn try_get(&self, key: T::Key<'_>) -> Result<Shared<T>, Error>
    where
        T: FromKey,
    {
        self.__get_or_build(key, |key| Ok(T::__from_key(key)))
    }

    /// The live value with this key, if there is one. Never creates.
    #[inline]
    pub fn find(&self, key: T::Key<'_>) -> Option<Shared<T>> {
        let hash = hash_key::<T>(&self.hasher, key);
        self.values.get(hash, move |live| T::__matches(live, key))
    }

    /// Like [`get`](Self::get), and says whether this call created the value. Of threads that race
    /// for a new key, one gets `true`; so does a request for a key whose value has been freed.
    ///
    /// # Panics
    ///
    /// If the key is new and the [limit](Self::set_limit) is reached.
    #[inline]
    #[track_caller]
    pub fn insert_full(&self, key: T::Key<'_>) -> (Shared<T>, bool)
    where
        T: FromKey,
    {
        expect_room(self.try_insert_full(key))
    }

    /// Like [`insert_full`](Self::insert_full), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the key is new and the limit is reached.
    #[inline]
    pub fn try_insert_full(&self, key: T::Key<'_>) -> Result<(Shared<T>, bool), Error>
    where
        T: FromKey,
    {
        self.request(key, |key| Ok(T::__from_key(key)))
    }

    /// What calling [`get`](Self::get) on each key in turn would give.
    ///
    /// Each lookup takes a lock, so unlike the other factories' batches it is no faster than that.
    ///
    /// # Panics
    ///
    /// If a key is new and the [limit](Self::set_limit) is reached.
    #[track_caller]
    pub fn get_batch<'k>(&self, keys: impl IntoIterator<Item = T::Key<'k>>) -> Vec<Shared<T>>
    where
        T: FromKey,
    {
        expect_room(self.try_get_batch(keys))
    }

    /// Like [`get_batch`](Self::get_batch), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] at the first key that is refused. The values created before it have no
    /// handle then, and are freed.
    pub fn try_get_batch<'k>(
        &self,
        keys: impl IntoIterator<Item = T::Key<'k>>,
    ) -> Result<Vec<Shared<T>>, Error>
    where
        T: FromKey,
    {
        keys.into_iter().map(|key| self.try_get(key)).collect()
    }

    /// Stores `value` if its key is new and drops it otherwise, and returns the stored one.
    ///
    /// # Panics
    ///
    /// If the key is new and the [limit](Self::set_limit) is reached.
    #[track_caller]
    pub fn intern_owned(&self, value: T) -> Shared<T> {
        expect_room(self.try_intern_owned(value))
    }

    /// Like [`intern_owned`](Self::intern_owned), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the key is new and the limit is reached.
    pub fn try_intern_owned(&self, value: T) -> Result<Shared<T>, Error> {
        let hash = hash_key::<T>(&self.hasher, T::key_of(&value));
        self.values.get_or_add(hash, value, same_key)
    }

    #[doc(hidden)]
    #[inline(always)]
    pub fn __get_or_build<'k, E>(
        &self,
        key: T::Key<'k>,
        build: impl FnOnce(T::Key<'k>) -> Result<T, E>,
    ) -> Result<Shared<T>, Error<E>> {
        self.request(key, build).map(|(value, _)| value)
    }

    #[inline(always)]
    fn request<'k, E>(
        &self,
        key: T::Key<'k>,
        build: impl FnOnce(T::Key<'k>) -> Result<T, E>,
    ) -> Result<(Shared<T>, bool), Error<E>> {
        let hash = hash_key::<T>(&self.hasher, key);
        let matches = move |live: &T| T::__matches(live, key);
        let found = self.values.get_or_check_room(hash, size_of::<T>(), matches);
        let Some(found) = found.map_err(|Error::Full| Error::Full)? else {
            let value = build(key).map_err(Error::Build)?;
            let added = Draft::of_value(value).and_then(|it| self.values.add(hash, it, same_key));
            return added.map_err(|Error::Full| Error::Full);
        };
        // First, because a returned handle would leak if a parameter's drop panicked.
        drop(build);
        Ok((found, false))
    }
}

impl<T, S> CountedFactory<T, S> {
    #[doc(hidden)]
    pub fn __new(capacity: usize, hasher: S) -> Self
    where
        T: 'static,
    {
        let values = Values::with_capacity(capacity);
        Self { values, hasher }
    }

    /// Handles to the live values, in creation order. It collects and sorts them first, and keeps
    /// those it has not yet given alive.
    pub fn iter(&self) -> vec::IntoIter<Shared<T>> {
        self.values.iter()
    }

    counted_sizes!(values);
}

impl<T, S> IntoIterator for &CountedFactory<T, S> {
    type Item = Shared<T>;
    type IntoIter = vec::IntoIter<Shared<T>>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

/// Shows each live value under its serial number.
impl<T: fmt::Debug, S> fmt::Debug for CountedFactory<T, S> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.values.fmt(f)
    }
}
