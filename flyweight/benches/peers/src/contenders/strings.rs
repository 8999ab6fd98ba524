//! Interners of strings alone.

use foldhash::fast::RandomState;
use internity::{LocalLexicon, Sym, ThreadedLexicon};
use lasso::{Rodeo, Spur, ThreadedRodeo};
use string_interner::backend::{BucketBackend, BufferBackend, StringBackend};
use string_interner::{DefaultSymbol, StringInterner};

use super::with_foldhash;
use crate::contender;
use crate::values::Name;

with_foldhash!(Lasso(Rodeo<Spur, RandomState>));
contender!(exclusive: Lasso, "lasso", Name => Spur, |Lasso(rodeo), name| rodeo.get_or_intern(name));

with_foldhash!(LassoThreaded(ThreadedRodeo<Spur, RandomState>));
contender!(concurrent: LassoThreaded, "lasso-threaded", Name => Spur,
    |LassoThreaded(rodeo), name| rodeo.get_or_intern(name));

with_foldhash!(OneString(StringInterner<StringBackend, RandomState>));
contender!(exclusive: OneString, "string-interner", Name => DefaultSymbol,
    |OneString(interner), name| interner.get_or_intern(name));

with_foldhash!(Buckets(StringInterner<BucketBackend, RandomState>));
contender!(exclusive: Buckets, "string-interner-bucket", Name => DefaultSymbol,
    |Buckets(interner), name| interner.get_or_intern(name));

with_foldhash!(InturnUnsync(inturn::unsync::Interner<inturn::Symbol, RandomState>));
contender!(exclusive: InturnUnsync, "inturn-unsync", Name => inturn::Symbol,
    |InturnUnsync(interner), name| interner.intern_mut(name));

with_foldhash!(InturnSync(inturn::sync::Interner<inturn::Symbol, RandomState>));
contender!(concurrent: InturnSync, "inturn-sync", Name => inturn::Symbol,
    |InturnSync(interner), name| interner.intern(name));

with_foldhash!(Buffer(StringInterner<BufferBackend, RandomState>));
contender!(exclusive: Buffer, "string-interner-buffer", Name => DefaultSymbol,
    |Buffer(interner), name| interner.get_or_intern(name));

// internity's own hasher is unseeded and shorter than foldhash, so it runs with each.
contender!(exclusive: LocalLexicon, "internity", Name => Sym, |lexicon, name| lexicon.intern(name));

with_foldhash!(InternityFolded(LocalLexicon<RandomState>));
contender!(exclusive: InternityFolded, "internity-foldhash", Name => Sym,
    |InternityFolded(lexicon), name| lexicon.intern(name));

contender!(concurrent: ThreadedLexicon, "internity-threaded", Name => Sym,
    |lexicon, name| lexicon.intern(name));
