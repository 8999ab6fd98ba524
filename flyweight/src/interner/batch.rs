//! Looking up many keys at once.

use alloc::vec::Vec;
use core::hash::BuildHasher;
use core::hint::black_box;

use super::{Factory, to_ref};
use crate::error::expect_room;
use crate::traits::hash_key;
use crate::{Error, Flyweight, FromKey, Ref};

/// How many lookups are under way at once.
const WAVE: usize = 64;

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
        let mut keys = keys.into_iter().fuse();
        let mut found = Vec::with_capacity(keys.size_hint().0);
        let mut wave = Vec::with_capacity(WAVE);
        loop {
            wave.clear();
            for key in keys.by_ref().take(WAVE) {
                wave.push((key, hash_key::<V>(&self.hasher, key), None));
            }
            if wave.is_empty() {
                return Ok(found);
            }
            // Each pass takes every key one step further through memory. A pass is so short that
            // the processor runs ahead in it, and waits for many keys at once.
            for &(_, hash, _) in &wave {
                black_box(self.raw.guess(hash));
            }
            for (_, hash, candidate) in &mut wave {
                *candidate = self.raw.search(*hash, |_| true).map(to_ref);
            }
            for candidate in wave.iter().filter_map(|(.., candidate)| *candidate) {
                black_box(V::key_of(&candidate));
            }
            for &(key, hash, candidate) in &wave {
                found.push(match candidate {
                    Some(candidate) if V::__matches(&candidate, key) => candidate,
                    _ => self.search_or_build(hash, key, |key| Ok(V::__from_key(key)))?,
                });
            }
        }
    }
}
