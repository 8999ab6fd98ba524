//! inturn's interners of byte strings.

use foldhash::fast::RandomState;
use inturn::{Symbol, sync, unsync};

use super::with_foldhash;
use crate::contender;

with_foldhash!(InturnBytesUnsync(unsync::BytesInterner<Symbol, RandomState>));
contender!(exclusive: InturnBytesUnsync, "inturn-unsync", Box<[u8]> => Symbol,
    |InturnBytesUnsync(interner), bytes| interner.intern_mut(bytes));

with_foldhash!(InturnBytesSync(sync::BytesInterner<Symbol, RandomState>));
contender!(concurrent: InturnBytesSync, "inturn-sync", Box<[u8]> => Symbol,
    |InturnBytesSync(interner), bytes| interner.intern(bytes));
