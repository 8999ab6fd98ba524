//! The simplest interner of strings that threads can share: a map under one lock.

use std::collections::HashMap;
use std::sync::Mutex;

use foldhash::fast::RandomState;

use super::{IndexRaw, inlined_hash, intern_hashed};
use crate::contender;
use crate::values::Name;

/// The hasher lies outside the lock, so that only the lookup and the copy hold it.
#[derive(Default)]
pub struct Locked<M>(RandomState, M);

pub type StdLocked = Locked<Mutex<IndexRaw<Name>>>;

contender!(concurrent: StdLocked, "std-mutex", Name => u32, |Locked(hasher, map), name| {
    let hash = inlined_hash(hasher, name);
    intern_hashed(&mut map.lock().expect("the other thread panicked"), hash, name)
});

pub type ParkingLotLocked = Locked<parking_lot::Mutex<IndexRaw<Name>>>;

contender!(concurrent: ParkingLotLocked, "parking_lot", Name => u32, |Locked(hasher, map), name| {
    let hash = inlined_hash(hasher, name);
    intern_hashed(&mut map.lock(), hash, name)
});

pub type LockedHashMap = Mutex<HashMap<String, u32, RandomState>>;

contender!(concurrent: LockedHashMap, "mutex-hashmap", Name => u32, |map, name| {
    let mut map = map.lock().expect("another thread panicked");
    map.get(name).copied().unwrap_or_else(|| {
        let index = map.len() as u32;
        map.insert(name.to_owned(), index);
        index
    })
});
