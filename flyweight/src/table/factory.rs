//! The form whose key is in the value's fields.

use alloc::vec::Vec;
use core::hash::BuildHasher;

use super::{Handle, IntoIter, KeyLocation, Layout, Table};
use crate::error::expect_room;
use crate::raw::{Prefetcher, RecordPages, in_waves};
use crate::traits::hash_key;
use crate::{DefaultHashBuilder, Error, Flyweight, FromKey};

/// Keeps one value of a derived [`Flyweight`] for each distinct key. Its lookups take the generated key type.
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
///
/// See [`Table`] for its costs, and what it promises to threads. Below, `H::Ref` is a [`Ref<V>`](crate::Ref) and
/// `H::Id` an [`Id<V>`](crate::Id).
pub type Factory<V, S = DefaultHashBuilder> = Table<Fields, V, S>;

/// The [`Form`](crate::Form) of a [`Factory`], whose key is in the value's fields.
///
/// ```
/// use flyweight::{Fields, Flyweight, Iter};
///
/// #[derive(Flyweight)]
/// struct Name(String);
///
/// let names = NameFactory::new();
/// let values: Iter<'_, Fields, Name> = names.iter();
/// ```
// It must never be `Hash`: it stands where an `Interner` has its key.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Fields;

#[diagnostic::do_not_recommend]
impl<V> Layout<V> for Fields {
    type __Pages = RecordPages<Self, V>;
}

/// # Lookups in a `Factory`
impl<V: Flyweight, S: BuildHasher, H: Handle<Value = V>> Table<Fields, V, S, H> {
    /// The value with this key, created on first request.
    ///
    /// # Panics
    ///
    /// If the key is new and the [limit](Self::set_limit) is reached.
    #[inline(always)]
    #[track_caller]
    pub fn get<'k>(&self, key: V::Key<'k>) -> H::Ref<'_>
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
    #[inline(always)]
    pub fn try_get<'k>(&self, key: V::Key<'k>) -> Result<H::Ref<'_>, Error>
    where
        V: FromKey + 'k,
    {
        self.__get_or_build(key, |key| Ok(V::__from_key(key)))
    }

    /// The value with this key, if there is one. Never creates.
    #[inline(always)]
    pub fn find<'k>(&self, key: V::Key<'k>) -> Option<H::Ref<'_>>
    where
        V: 'k,
    {
        let hash = hash_key::<V>(&self.hasher, key);
        self.raw.find(hash, key, has_key()).map(Self::to_ref)
    }

    /// The id of the stored value with the same key as `value`, if there is one.
    pub fn id_of(&self, value: &V) -> Option<H::Id> {
        let key = V::key_of(value);
        let hash = hash_key::<V>(&self.hasher, key);
        self.raw.find(hash, key, has_key()).map(Self::to_id)
    }

    /// Like [`get`](Self::get), and says whether the key was new. Of the threads that race for a new key,
    /// exactly one gets `true`.
    ///
    /// ```
    /// #[derive(flyweight::Flyweight, Debug)]
    /// struct Name(String);
    ///
    /// let names = NameFactory::new();
    /// let (ada, is_new) = names.insert_full(NameKey("Ada"));
    /// assert!(is_new);
    /// assert_eq!(names.insert_full(NameKey("Ada")), (ada, false));
    /// ```
    ///
    /// # Panics
    ///
    /// If the key is new and the [limit](Self::set_limit) is reached.
    #[inline]
    #[track_caller]
    pub fn insert_full<'k>(&self, key: V::Key<'k>) -> (H::Ref<'_>, bool)
    where
        V: FromKey + 'k,
    {
        expect_room(self.try_insert_full(key))
    }

    /// Like `insert_full`, without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the key is new and the limit is reached.
    #[inline]
    pub fn try_insert_full<'k>(&self, key: V::Key<'k>) -> Result<(H::Ref<'_>, bool), Error>
    where
        V: FromKey + 'k,
    {
        let hash = hash_key::<V>(&self.hasher, key);
        let build = |key| Ok(Fields.newcomer(V::__from_key(key)));
        let inserted = self.raw.insert(hash, key, has_key(), build);
        inserted.map(Self::to_full)
    }

    /// What calling [`get`](Self::get) on each key in turn would give, with the same ids.
    ///
    /// It overlaps the lookups' waits for memory, so it is faster once the factory has outgrown
    /// the processor's cache. It allocates the vector it returns, and a small buffer. Up to 64 values
    /// are built before they are numbered, so whatever your `Clone` interns meanwhile comes before
    /// them, and a panic in it drops them.
    ///
    /// ```
    /// #[derive(flyweight::Flyweight, Debug)]
    /// struct Name(String);
    ///
    /// let names = NameFactory::new();
    /// let found = names.get_batch(["Ada", "Bo", "Ada"].map(NameKey));
    /// assert_eq!(found, [names.get("Ada"), names.get("Bo"), names.get("Ada")]);
    /// ```
    ///
    /// # Panics
    ///
    /// If a key is new and the [limit](Self::set_limit) is reached.
    #[track_caller]
    pub fn get_batch<'k>(&self, keys: impl IntoIterator<Item = V::Key<'k>>) -> Vec<H::Ref<'_>>
    where
        V: FromKey + 'k,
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
        keys: impl IntoIterator<Item = V::Key<'k>>,
    ) -> Result<Vec<H::Ref<'_>>, Error>
    where
        V: FromKey + 'k,
    {
        in_waves(keys, |keys, handles| {
            // Lent, since a wave of large keys would not fit on the stack.
            let hashed = (keys.iter()).map(|key| (hash_key::<V>(&self.hasher, *key), key));
            let follow = |(_, value): &(_, V)| V::__hash(V::key_of(value), &mut Prefetcher);
            let matches = |entry: &_, key: &&_| has_key()(entry, *key);
            let build = |key: &_| Fields.newcomer(V::__from_key(*key));
            let answer = |found| handles.push(Self::to_ref(found));
            self.raw.add_wave(hashed, follow, matches, build, answer)
        })
    }

    /// Stores `value` if its key is new and drops it otherwise, and returns the stored one.
    /// The value is stored as it is, with any spare capacity it has.
    ///
    /// # Panics
    ///
    /// If the key is new and the [limit](Self::set_limit) is reached.
    #[track_caller]
    pub fn intern_owned(&self, value: V) -> H::Ref<'_> {
        expect_room(self.try_intern_owned(value))
    }

    /// Like [`intern_owned`](Self::intern_owned), without the panic.
    ///
    /// # Errors
    ///
    /// [`Error::Full`] if the key is new and the limit is reached.
    pub fn try_intern_owned(&self, value: V) -> Result<H::Ref<'_>, Error> {
        Fields::add((Fields, value), &self.raw, &self.hasher).map(Self::to_ref)
    }

    /// Behind every generated `get`. The caller builds the value, so this opens no constructor.
    #[doc(hidden)]
    #[inline(always)]
    pub fn __get_or_build<'k, E>(
        &self,
        key: V::Key<'k>,
        build: impl FnOnce(V::Key<'k>) -> Result<V, E>,
    ) -> Result<H::Ref<'_>, Error<E>>
    where
        V: 'k,
    {
        let hash = hash_key::<V>(&self.hasher, key);
        let build = move |key| Ok(Fields.newcomer(build(key)?));
        let found = self.raw.find_or_add(hash, key, has_key(), build);
        found.map(Self::to_ref)
    }
}

/// A closure, because the shim that calls a plain function is not inlined once a key has two strings.
#[inline(always)]
fn has_key<'k, V: Flyweight + 'k>() -> impl Fn(&(Fields, V), &V::Key<'k>) -> bool {
    #[inline(always)]
    |(_, stored), key| V::__matches(stored, *key)
}

impl<V, S> IntoIterator for Factory<V, S> {
    type Item = V;
    type IntoIter = IntoIter<Fields, V>;

    fn into_iter(self) -> Self::IntoIter {
        IntoIter::new(self.raw, |(_, value)| value)
    }
}
