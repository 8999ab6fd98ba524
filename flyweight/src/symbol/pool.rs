use core::hash::BuildHasher;
use core::num::NonZeroU32;

use super::{ScopedSymbol, add_presets};
use crate::{DefaultHashBuilder, Handle, Scoped, Slices, Table};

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
/// The presets count towards its sizes and limits. See [`Table`] for its costs, and what it promises to threads.
///
/// Below, `T` is `str`, and `H::Ref` and `H::Id` are both `N`.
pub type SymbolPool<N, S = DefaultHashBuilder> = Table<Slices, str, S, N>;

#[diagnostic::do_not_recommend]
impl<N: ScopedSymbol> Handle for N {
    type Value = str;
    type Named = N;
    type Ref<'f> = N;
    type Id = N;

    // Hidden again, or a symbol's page would show them among its blanket impls.
    #[doc(hidden)]
    const __PRESETS: &'static [&'static str] = N::__TEXTS;

    #[doc(hidden)]
    #[inline(always)]
    fn __from_number(number: NonZeroU32) -> N {
        N::__new(number)
    }

    #[doc(hidden)]
    #[inline(always)]
    fn __to_number(self) -> NonZeroU32 {
        self.__raw()
    }

    #[doc(hidden)]
    #[inline(always)]
    fn __found(number: NonZeroU32, _: &str) -> N {
        N::__new(number)
    }
}

impl<N: ScopedSymbol, S: BuildHasher> Scoped<Slices, str, S> for N {
    #[doc(hidden)]
    fn __add_presets(pool: &SymbolPool<N, S>) {
        add_presets(pool, N::__TEXTS);
    }
}
