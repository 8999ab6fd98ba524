//! Process-wide interners of strings, whose handles give their text.

use std::sync::LazyLock;

use foldhash::fast::RandomState;
use lasso::{Spur, ThreadedRodeo};
use string_cache::DefaultAtom;
use symbol_table::GlobalSymbol;
use ustr::Ustr;

use super::TableOf;
use crate::values::Name;
use crate::{contender, text_resolver};

pub struct UstrCache;

impl Default for UstrCache {
    fn default() -> Self {
        // The first use allocates the cache, which is no cost of an insert.
        ustr::cache();
        Self
    }
}

contender!(concurrent: UstrCache, IS_GLOBAL = true, "ustr", Name => Ustr, |_, name| Ustr::from(name));
text_resolver!(UstrCache, |handle| handle.as_str());

contender!(concurrent: TableOf<GlobalSymbol>, IS_GLOBAL = true, "symbol_table", Name => GlobalSymbol,
    |_, name| GlobalSymbol::from(name));
text_resolver!(TableOf<GlobalSymbol>, |handle| handle.as_str());

contender!(concurrent: TableOf<DefaultAtom>, IS_GLOBAL = true, "string_cache", Name => DefaultAtom,
    |_, name| DefaultAtom::from(name));
text_resolver!(TableOf<DefaultAtom>, |handle| handle);

static RODEO: LazyLock<ThreadedRodeo<Spur, RandomState>> =
    LazyLock::new(|| ThreadedRodeo::with_hasher(RandomState::default()));

contender!(concurrent: TableOf<Spur>, IS_GLOBAL = true, "lasso-static", Name => Spur,
    |_, name| RODEO.get_or_intern(name));
text_resolver!(TableOf<Spur>, |handle| RODEO.resolve(handle));
