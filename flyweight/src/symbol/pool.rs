use core::hash::BuildHasher;
use core::num::NonZeroU32;

use super::{ScopedSymbol, add_presets};
use crate::interner::Scoped;
use crate::{DefaultHashBuilder, Handle, Interner, Slices};

/// The text of a type `N` that [`symbols!`](crate::symbols) declares with `in`: a [`StrPool`](crate::StrPool) that
/// always begins with the presets, and gives `N`s.
///
/// ```
/// flyweight::symbols!(struct Name in NamePool { MAIN = "main" });
///
/// let mut names = NamePool::new(); // a `SymbolPool<Name>`
/// let found = names.intern_batch(["main", "helper"]);
/// assert_eq!((found[0], &names[found[1]]), (Name::MAIN, "helper"));
///
/// names.clear();
/// assert!(names.iter().eq([Name::MAIN]));
/// ```
///
/// The presets count towards its sizes and limits.
pub type SymbolPool<N, S = DefaultHashBuilder> = Interner<Slices, str, S, N>;

#[diagnostic::do_not_recommend]
impl<N: ScopedSymbol> Handle<str> for N {
    type Ref<'f> = N;
    type Id = N;

    #[inline(always)]
    fn __found(number: NonZeroU32, _: &str) -> N {
        N::from_number(number)
    }
}

impl<N: ScopedSymbol, S: BuildHasher> Scoped<Slices, str, S> for N {
    fn add_presets(pool: &SymbolPool<N, S>) {
        add_presets(pool, N::PRESETS);
    }
}
