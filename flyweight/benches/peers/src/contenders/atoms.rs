//! Process-wide interners that free a string with its last handle, beside internment and string_cache.

use flyweights::FlyStr;
use intern_mint::Interned;

use super::TableOf;
use crate::contender;
use crate::values::Name;

contender!(concurrent: TableOf<FlyStr>, IS_GLOBAL = true, "flyweights", Name => FlyStr,
    |_, name| FlyStr::new(name));

contender!(concurrent: TableOf<Interned>, IS_GLOBAL = true, "intern-mint", Name => Interned,
    |_, name| Interned::new(name.as_bytes()));
