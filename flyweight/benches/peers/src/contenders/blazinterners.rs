//! blazinterner's arenas: for one thread, and with its `sync` feature.

use blazinterner::{Arena, ArenaSlice, ArenaStr, Interned, InternedSlice, InternedStr};
use blazinterner_sync as sync;
use foldhash::fast::RandomState;

use crate::contender;
use crate::slices::Element;
use crate::values::{AsFields, Name, Record, Value};

pub type BlazSlices<T> = ArenaSlice<T>;

contender!(exclusive<T: Element>: BlazSlices<T>, "blazinterner", Box<[T]> => InternedSlice<T>,
    |arena, slice| arena.intern_copy_mut(slice));

pub type BlazStrings = ArenaStr;

contender!(exclusive: BlazStrings, "blazinterner", Name => InternedStr,
    |arena, name| arena.intern_mut(name));

pub type BlazRecords = Arena<dyn AsFields, Record>;

contender!(exclusive: BlazRecords, "blazinterner", Record => Interned<dyn AsFields, Record>,
    |arena, key| arena.intern_mut(Record::borrowed(&key)));

pub type BlazSyncStrings = sync::ArenaStr<RandomState>;

contender!(concurrent: BlazSyncStrings, "blazinterner-sync", Name => sync::InternedStr<RandomState>,
    |arena, name| arena.intern(name));

pub type BlazSyncRecords = sync::Arena<dyn AsFields, Record, RandomState>;

contender!(concurrent: BlazSyncRecords, "blazinterner-sync",
    Record => sync::Interned<dyn AsFields, Record, RandomState>,
    |arena, key| arena.intern(Record::borrowed(&key)));
