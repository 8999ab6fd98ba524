//! The form whose key is in the value's fields.

use core::hash::BuildHasher;

use super::{Interner, IntoIter, to_ref};
use crate::error::{Failure, expect_room, or_panic};
use crate::raw::Built;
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
        self.raw.find(hash, key, has_key()).map(to_ref)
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
    #[inline(always)]
    #[track_caller]
    pub fn get<'k>(&self, key: V::Key<'k>) -> Ref<'_, V>
    where
        V: FromKey + 'k,
    {
        let hash = hash_key::<V>(&self.hasher, key);
        or_panic(self.get_hashed(hash, key, |key| Ok(V::__from_key(key))))
    }

    /// Like [`get`](Self::get), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the key is new and the limit is reached.
    #[inline(always)]
    pub fn try_get<'k>(&self, key: V::Key<'k>) -> Result<Ref<'_, V>, Error>
    where
        V: FromKey + 'k,
    {
        self.__get_or_build(key, |key| Ok(V::__from_key(key)))
    }

    /// Stores `value` if its key is new and drops it otherwise, and returns the stored one.
    /// The value is stored as it is, with any spare capacity it has.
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
        let build = |entry| Ok(Built(entry, same_entry));
        let found = self
            .raw
            .find_or_add(hash, (Fields, value), same_entry, build);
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
        self.get_hashed(hash, key, build)
    }

    #[inline(always)]
    #[track_caller]
    pub(super) fn get_hashed<'k, E, F: Failure<E>>(
        &self,
        hash: u32,
        key: V::Key<'k>,
        build: impl FnOnce(V::Key<'k>) -> Result<V, E>,
    ) -> Result<Ref<'_, V>, F>
    where
        V: 'k,
    {
        let build = move |key| Ok(Built((Fields, build(key)?), same_entry));
        let found = self.raw.find_or_add(hash, key, has_key(), build);
        found.map(to_ref)
    }
}

/// A closure, because the shim that calls a plain function is not inlined once a key has two strings.
#[inline(always)]
fn has_key<'k, V: Flyweight + 'k>() -> impl Fn(&(Fields, V), &V::Key<'k>) -> bool {
    #[inline(always)]
    |(_, stored), key| V::__matches(stored, *key)
}

#[inline(always)]
fn same_entry<V: Flyweight>(stored: &(Fields, V), new: &(Fields, V)) -> bool {
    same_key(&stored.1, &new.1)
}

/// Of values with equal keys, the first stays. Panics at the limit.
///
/// The ids inside the values are not rewritten, so do not extend it with another interner's values
/// if those hold ids: they would name the wrong values here. [`Merge`](crate::Merge) rewrites them.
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
