//! The form whose key is in the value's fields.

use core::hash::BuildHasher;

use super::{Interner, IntoIter, to_ref};
use crate::error::expect_room;
use crate::traits::{hash_key, same_key};
use crate::{DefaultHashBuilder, Error, Flyweight, FromKey, Id, Ref};

/// An [`Interner`] of a derived [`Flyweight`], asked by the generated key type.
///
/// The generated factory wraps one of these and derefs to it. Use it directly in generic code.
///
/// ```
/// use flyweight::{Factory, Flyweight};
///
/// #[derive(Flyweight)]
/// struct Font {
///     family: String,
///     size: u8,
/// }
///
/// let fonts: Factory<Font> = Factory::new();
/// let body = fonts.get(FontKey { family: "serif", size: 11 });
/// assert_eq!(fonts.id_of(&body), Some(body.to_id()));
/// ```
pub type Factory<V, S = DefaultHashBuilder> = Interner<Fields, V, S>;

/// Says that an [`Interner`]'s key is in the value's fields.
///
/// ```
/// use flyweight::{Factory, Fields, Flyweight, Interner};
///
/// #[derive(Flyweight)]
/// struct Name(String);
///
/// let names: Interner<Fields, Name> = Factory::new();
/// ```
// It must never be `Hash`: that is what keeps the forms' methods apart.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Fields;

/// # As a `Factory`
impl<V: Flyweight, S: BuildHasher> Factory<V, S> {
    /// The value with this key, if there is one. Never creates.
    #[inline(always)]
    pub fn find<'k>(&self, key: V::Key<'k>) -> Option<Ref<'_, V>>
    where
        V: 'k,
    {
        let hash = hash_key::<V>(&self.hasher, key);
        self.raw.find(hash, has_key::<V>(key)).map(to_ref)
    }

    /// The id of the stored value with the same key as `value`, if there is one.
    pub fn id_of(&self, value: &V) -> Option<Id<V>> {
        self.find(V::key_of(value)).map(Ref::to_id)
    }

    /// The value with this key, created on first request.
    ///
    /// # Panics
    ///
    /// If the key is new and the [limit](Self::set_limit) is reached.
    #[inline]
    #[track_caller]
    pub fn get<'k>(&self, key: V::Key<'k>) -> Ref<'_, V>
    where
        V: FromKey + 'k,
    {
        expect_room(self.try_get(key))
    }

    /// Like [`get`](Self::get), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the key is new and the limit is reached.
    #[inline]
    pub fn try_get<'k>(&self, key: V::Key<'k>) -> Result<Ref<'_, V>, Error>
    where
        V: FromKey + 'k,
    {
        self.__get_or_build(key, |key| Ok(V::__from_key(key)))
    }

    /// Stores `value` if its key is new and drops it otherwise, and returns the stored one.
    ///
    /// # Panics
    ///
    /// If the key is new and the [limit](Self::set_limit) is reached.
    #[track_caller]
    pub fn intern_owned(&self, value: V) -> Ref<'_, V> {
        expect_room(self.try_intern_owned(value))
    }

    /// Like [`intern_owned`](Self::intern_owned), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the key is new and the limit is reached.
    pub fn try_intern_owned(&self, value: V) -> Result<Ref<'_, V>, Error> {
        let hash = hash_key::<V>(&self.hasher, V::key_of(&value));
        let found = self
            .raw
            .find_or_insert(hash, (Fields, value), |a, b| same_key(&a.1, &b.1));
        found.map(to_ref)
    }

    /// Behind every generated `get`. The caller builds the value, so this opens no constructor.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __get_or_build<'k, E>(
        &self,
        key: V::Key<'k>,
        build: impl FnOnce(V::Key<'k>) -> Result<V, E>,
    ) -> Result<Ref<'_, V>, Error<E>>
    where
        V: 'k,
    {
        let hash = hash_key::<V>(&self.hasher, key);
        match self.raw.likeliest(hash).map(to_ref) {
            Some(found) if V::__matches(&found, key) => Ok(found),
            _ => self.search_or_build(hash, key, build),
        }
    }

    /// Takes the key as a parameter, where a closure would make every hit store it first.
    #[inline(never)]
    pub(super) fn search_or_build<'k, E>(
        &self,
        hash: u32,
        key: V::Key<'k>,
        build: impl FnOnce(V::Key<'k>) -> Result<V, E>,
    ) -> Result<Ref<'_, V>, Error<E>>
    where
        V: 'k,
    {
        let build = move || Ok((Fields, build(key)?));
        let created = self.raw.search_or_build(hash, has_key::<V>(key), build);
        created.map(to_ref)
    }
}

#[inline(always)]
fn has_key<'k, V: Flyweight + 'k>(key: V::Key<'k>) -> impl Fn(&(Fields, V)) -> bool + Copy {
    #[inline(always)]
    move |(_, stored)| V::__matches(stored, key)
}

/// Of values with equal keys, the first stays. Panics at the limit.
impl<V: Flyweight, S: BuildHasher> Extend<V> for Factory<V, S> {
    fn extend<I: IntoIterator<Item = V>>(&mut self, values: I) {
        for value in values {
            self.intern_owned(value);
        }
    }
}

impl<V, S> IntoIterator for Factory<V, S> {
    type Item = V;
    type IntoIter = IntoIter<Fields, V>;

    fn into_iter(self) -> Self::IntoIter {
        IntoIter::new(self, |(_, value)| value)
    }
}
