//! Interners as people build them from general maps.

use std::collections::HashMap;
use std::hash::{BuildHasher, Hash, Hasher};

use dashmap::DashMap;
use foldhash::fast::RandomState;
use indexmap::map::RawEntryApiV1;
use indexmap::map::raw_entry_v1::RawEntryMut;
use indexmap::{IndexMap, IndexSet};
use papaya::ResizeMode;

use super::{Concurrent, Contender, Resolver};
use crate::contender;
use crate::values::{Probe, Record, Value};

pub type IndexEquivalent<V> = IndexSet<V, RandomState>;

contender!(exclusive<V: Value>: IndexEquivalent<V>, "indexmap-equivalent", V => u32, |set, key| {
    let found = set.get_index_of(&Probe::<V>(key));
    found.unwrap_or_else(|| set.insert_full(V::from_key(key)).0) as u32
});

impl Resolver for IndexEquivalent<Record> {
    #[inline]
    fn read(&self, index: &u32) -> u32 {
        self[*index as usize].cost
    }
}

pub type IndexRaw<V> = IndexMap<V, (), RandomState>;

contender!(exclusive<V: Value>: IndexRaw<V>, "indexmap-raw", V => u32, |map, key| {
    let hash = inlined_hash(map.hasher(), key);
    intern_hashed(map, hash, key)
});

#[inline(always)]
pub fn intern_hashed<V: Value>(map: &mut IndexRaw<V>, hash: u64, key: V::Key) -> u32 {
    match map
        .raw_entry_mut_v1()
        .from_hash(hash, |value| value.has_key(key))
    {
        RawEntryMut::Occupied(entry) => entry.index() as u32,
        RawEntryMut::Vacant(entry) => {
            let index = entry.index();
            entry.insert_hashed_nocheck(hash, V::from_key(key), ());
            index as u32
        }
    }
}

#[inline(always)]
#[expect(clippy::manual_hash_one, reason = "`hash_one` is often not inlined")]
pub fn inlined_hash(builder: &RandomState, key: impl Hash) -> u64 {
    let mut state = builder.build_hasher();
    key.hash(&mut state);
    state.finish()
}

/// A map from value to index, and the list that an index is resolved in.
pub type Textbook<V> = (HashMap<V, u32, RandomState>, Vec<V>);

contender!(exclusive<V: Value>: Textbook<V>, "hashmap-owned", V => u32, |(indices, values), key| {
    *indices.entry(V::from_key(key)).or_insert_with_key(|value| {
        values.push(value.clone());
        values.len() as u32 - 1
    })
});

pub type DashBoxcar<V> = (DashMap<V, u32, RandomState>, boxcar::Vec<V>);

contender!(concurrent<V: Value>: DashBoxcar<V>, "dashmap-boxcar", V => u32, |(indices, values), key| {
    let found = indices.get(V::borrowed(&key)).map(|index| *index);
    found.unwrap_or_else(|| {
        let entry = indices.entry(V::from_key(key));
        *entry.or_insert_with(|| values.push(V::from_key(key)) as u32)
    })
});

/// An incremental resize spreads its work over many inserts, but one that the last insert leaves
/// unfinished slows every later hit.
pub struct PapayaBoxcar<V, const INCREMENTAL: bool = false>(
    papaya::HashMap<V, u32, RandomState>,
    boxcar::Vec<V>,
);

impl<V, const INCREMENTAL: bool> Default for PapayaBoxcar<V, INCREMENTAL> {
    fn default() -> Self {
        let mode = if INCREMENTAL {
            ResizeMode::default()
        } else {
            ResizeMode::Blocking
        };
        let builder = papaya::HashMap::builder().resize_mode(mode);
        Self(
            builder.hasher(RandomState::default()).build(),
            boxcar::Vec::new(),
        )
    }
}

impl<V: Value, const INCREMENTAL: bool> Contender for PapayaBoxcar<V, INCREMENTAL> {
    const NAME: &str = if INCREMENTAL {
        "papaya-incremental"
    } else {
        "papaya-boxcar"
    };
    type Value = V;
    type Handle = u32;

    fn intern_all(&mut self, keys: &[V::Key], handles: &mut Vec<u32>) {
        self.intern_all_shared(keys, handles);
    }
}

impl<V: Value, const INCREMENTAL: bool> Concurrent for PapayaBoxcar<V, INCREMENTAL> {
    fn intern_all_shared(&self, keys: &[V::Key], handles: &mut Vec<u32>) {
        // Pinning once for many lookups is papaya at its best.
        let indices = self.0.pin();
        let values = &self.1;
        handles.extend(keys.iter().map(|&key| {
            *indices.get(&Probe::<V>(key)).unwrap_or_else(|| {
                let push = || values.push(V::from_key(key)) as u32;
                indices.get_or_insert_with(V::from_key(key), push)
            })
        }));
    }
}
