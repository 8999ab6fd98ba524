//! Looking up many keys at once.

use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::iter::zip;

use super::{Factory, to_ref};
use crate::error::expect_room;
use crate::raw::{Prefetcher, in_waves};
use crate::traits::hash_key;
use crate::{Error, Flyweight, FromKey, Ref};

/// # As a `Factory`, in batches
impl<V: Flyweight, S: BuildHasher> Factory<V, S> {
    /// What calling [`get`](Self::get) on each key in turn would give, with the same ids.
    ///
    /// It overlaps the lookups' waits for memory, so it is faster once the factory has outgrown
    /// the processor's cache. It allocates the vector it returns, and a small buffer.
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
    pub fn get_batch<'k>(&self, keys: impl IntoIterator<Item = V::Key<'k>>) -> Vec<Ref<'_, V>>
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
    ) -> Result<Vec<Ref<'_, V>>, Error>
    where
        V: FromKey + 'k,
    {
        in_waves(keys, |keys, found| {
            let hashes = keys.iter().map(|&key| hash_key::<V>(&self.hasher, key));
            let wave = self.raw.fetch_wave(hashes, |(_, value)| {
                V::__hash(V::key_of(value), &mut Prefetcher);
            });
            for (&key, &(hash, likeliest)) in zip(keys, &wave) {
                found.push(match likeliest.map(to_ref) {
                    Some(value) if V::__matches(&value, key) => value,
                    _ => self.get_hashed::<_, Error>(hash, key, |key| Ok(V::__from_key(key)))?,
                });
            }
            Ok(())
        })
    }
}
