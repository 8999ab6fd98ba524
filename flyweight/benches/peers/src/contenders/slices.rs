//! Interners of slices.

use blazinterner::{ArenaSlice, InternedSlice};
use foldhash::fast::RandomState;
use inturn::{Symbol, sync, unsync};

use super::with_foldhash;
use crate::contender;
use crate::slices::Element;

pub type Blazinterner<T> = ArenaSlice<T, RandomState>;

contender!(exclusive<T: Element>: Blazinterner<T>, "blazinterner",
    Box<[T]> => InternedSlice<T, RandomState>, |arena, slice| arena.intern_copy_mut(slice));

with_foldhash!(InturnBytesUnsync(unsync::BytesInterner<Symbol, RandomState>));
contender!(exclusive: InturnBytesUnsync, "inturn-unsync", Box<[u8]> => Symbol,
    |InturnBytesUnsync(interner), bytes| interner.intern_mut(bytes));

with_foldhash!(InturnBytesSync(sync::BytesInterner<Symbol, RandomState>));
contender!(concurrent: InturnBytesSync, "inturn-sync", Box<[u8]> => Symbol,
    |InturnBytesSync(interner), bytes| interner.intern(bytes));
