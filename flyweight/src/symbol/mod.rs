//! Strings as 4-byte values of a type of their own, over a [`StrPool`](crate::StrPool).
//!
//! `symbols!` hands its input to a procedural macro, which checks and numbers it, and then calls
//! the macro in `process_wide.rs` or in `scoped.rs`. What those write only forwards to the library.

mod pool;
#[cfg(feature = "std")]
mod process_wide;
#[cfg(all(feature = "serde", feature = "std"))]
mod saving;
mod scoped;
#[cfg(feature = "std")]
mod text_traits;

use core::fmt;
use core::hash::BuildHasher;
use core::num::NonZeroU32;

pub use self::pool::SymbolPool;
#[cfg(feature = "std")]
pub use self::process_wide::{ProcessWide, ProcessWidePool};
#[cfg(all(feature = "serde", feature = "std"))]
pub use self::saving::{load_text, save_atom, save_symbol};
pub use self::scoped::ScopedSymbol;
use crate::{Handle, Id, Slices, Table};

/// Declares types of interned strings, with presets that work in patterns.
///
/// A symbol takes 4 bytes, in an `Option` too, and is `Copy`. Equality and hashing go by its number,
/// so comparing with a preset reads no memory. Presets are numbered from 1 as they are written, and
/// are in the pool before any other string. A type without presets ends in `;`.
///
/// # Process-wide
///
/// Such a type has all that [`Symbol`](crate::Symbol) has, over a pool of its own. It needs `std`.
///
#[cfg_attr(feature = "std", doc = "```")]
#[cfg_attr(not(feature = "std"), doc = "```ignore")]
/// flyweight::symbols! {
///     /// A word of our language.
///     pub struct Word {
///         /// Begins a condition.
///         IF = "if",
///         ELSE = "else",
///     }
/// }
///
/// let is_keyword = |text| matches!(Word::new(text), Word::IF | Word::ELSE);
/// assert!(is_keyword("else") && !is_keyword("moss"));
/// assert_eq!(Word::IF.as_str(), "if");
/// ```
///
/// # Scoped
///
/// With `in`, the text lives in a pool that you own and can drop. The second name is an alias of
/// [`SymbolPool`]. The symbol orders by number and saves as its number, and has `to_id()` and
/// `from_id(id)`, which use `Id<Name>`.
///
/// ```
/// flyweight::symbols! {
///     pub struct Name in NamePool { MAIN = "main" }
///     pub struct Host in HostPool;
/// }
///
/// let names = NamePool::new();
/// assert_eq!(names.intern("main"), Name::MAIN);
///
/// let helper = names.intern("helper");
/// assert_eq!((&names[helper], helper.to_id().get()), ("helper", 2));
/// ```
///
/// # Attributes
///
/// Attributes go onto the type or the preset that they stand before. A `cfg` on a type removes all
/// that is written for it. A `cfg` on a preset removes only its constant, so that numbers do not
/// depend on how the program was built.
#[macro_export]
macro_rules! symbols {
    ($($declarations:tt)*) => {
        $crate::__private::number_symbols! { { $crate } $($declarations)* }
    };
}

#[cfg(feature = "std")]
symbols! {
    /// An interned string in 4 bytes, whose text lives as long as the process.
    ///
    /// It is `Copy`, and an `Option` of it is no larger. Equality and hashing go by its number and
    /// never read the text. It orders, prints and saves as its text, and derefs to `str`.
    ///
    /// ```
    /// use flyweight::Symbol;
    ///
    /// let moss = Symbol::new("moss");
    /// assert_eq!(moss, Symbol::from(String::from("moss")));
    ///
    /// let text: &'static str = moss.as_str();
    /// assert_eq!(moss, text);
    /// assert!(Symbol::new("fern") < moss && moss.starts_with('m'));
    /// ```
    ///
    /// Every crate in the program shares its [pool](Self::pool), which frees nothing. For a pool of
    /// your own, or for constants to `match` on, declare a type with [`symbols!`].
    /// It must not cross between [dynamic libraries](crate::manual::choosing#dynamic-libraries).
    ///
    /// It does not hash as its text does, so a map with `Symbol` keys is searched by a `Symbol`.
    pub struct Symbol;
}

/// What both kinds of symbol are: a number, with constants for the presets.
#[doc(hidden)]
#[macro_export]
macro_rules! __symbol_type {
    (
        [$($attributes:tt)*] [$($allowed:tt)*] $vis:vis struct $name:ident
        [$([$($preset_attributes:tt)*] $preset:ident $number:literal $text:literal)*]
    ) => {
        // Only a derived `PartialEq` lets a constant be a pattern.
        #[derive(
            $crate::__private::Clone,
            $crate::__private::Copy,
            $crate::__private::PartialEq,
            $crate::__private::Eq,
            $crate::__private::Hash,
        )]
        $($attributes)*
        #[repr(transparent)]
        $vis struct $name {
            number: $crate::__private::NonZeroU32,
        }

        $($allowed)*
        #[allow(dead_code, non_upper_case_globals)]
        impl $name {
            $(
                $($preset_attributes)*
                pub const $preset: Self = Self { number: $crate::__private::preset($number) };
            )*

            /// The symbol's number in its pool, which an `IdMap` can attach data to.
            #[inline]
            pub const fn to_id(self) -> $crate::Id<Self> {
                $crate::__private::id_of(self.number)
            }
        }

        $($allowed)*
        impl $crate::__private::PartialOrd for $name {
            #[inline]
            fn partial_cmp(&self, __other: &Self) -> $crate::__private::Option<$crate::__private::Ordering> {
                $crate::__private::Option::Some($crate::__private::Ord::cmp(self, __other))
            }
        }
    };
}

/// The items that `ScopedSymbol` and `ProcessWide` both have.
#[doc(hidden)]
#[macro_export]
macro_rules! __symbol_numbers {
    ([$($attributes:tt $preset:ident $number:literal $text:literal)*]) => {
        #[doc(hidden)]
        const __TEXTS: &'static [&'static $crate::__private::str] = &[$($text),*];

        #[doc(hidden)]
        #[inline(always)]
        fn __new(__number: $crate::__private::NonZeroU32) -> Self {
            Self { number: __number }
        }

        #[doc(hidden)]
        #[inline(always)]
        fn __raw(self) -> $crate::__private::NonZeroU32 {
            self.number
        }
    };
}

/// Fills an empty pool with the presets, whatever its limits are.
fn add_presets(
    pool: &Table<Slices, str, impl BuildHasher, impl Handle<Value = str>>,
    presets: &[&str],
) {
    let _lifted = pool.raw.limits().lift();
    for text in presets {
        pool.intern(text);
    }
}

pub const fn preset(number: u32) -> NonZeroU32 {
    NonZeroU32::new(number).expect("presets are numbered from 1")
}

pub fn debug_number(f: &mut fmt::Formatter<'_>, name: &str, number: NonZeroU32) -> fmt::Result {
    write!(f, "{name}({number})")
}

#[inline(always)]
pub const fn id_of<T>(number: NonZeroU32) -> Id<T> {
    Id::from_raw(number)
}

#[inline(always)]
pub const fn number_of<T>(id: Id<T>) -> NonZeroU32 {
    id.raw()
}
