//! Symbols whose pool is a static.

use core::num::NonZeroU32;

use once_cell::sync::Lazy;

use super::add_presets;
use crate::raw::LastingText;
use crate::{Error, Id, StrPool};

pub struct ProcessWidePool {
    /// Made on first use, with the presets already in it, so no thread can take their numbers.
    pool: Lazy<StrPool>,
    text: LastingText,
}

impl ProcessWidePool {
    pub const fn of<W: ProcessWide>() -> Self {
        let pool = Lazy::new(with_presets::<W> as fn() -> StrPool);
        let text = LastingText::new();
        Self { pool, text }
    }

    /// Reads a string that is newer than any that was read before.
    #[cold]
    fn catch_up(&'static self, number: NonZeroU32) -> &'static str {
        self.text.catch_up(&self.pool.raw);
        &self.pool[Id::<str>::from_raw(number)]
    }
}

fn with_presets<W: ProcessWide>() -> StrPool {
    crate::remap::process_wide::register::<W>();
    let pool = StrPool::with_capacity(W::__TEXTS.len());
    add_presets(&pool, W::__TEXTS);
    pool
}

/// The logic behind a process-wide symbol's own methods.
pub trait ProcessWide: Copy + 'static {
    /// Those of its presets.
    const __TEXTS: &'static [&'static str];

    fn __new(number: NonZeroU32) -> Self;
    fn __raw(self) -> NonZeroU32;
    fn process_wide_pool() -> &'static ProcessWidePool;

    #[inline(always)]
    fn pool() -> &'static StrPool {
        &Self::process_wide_pool().pool
    }

    #[inline(always)]
    #[track_caller]
    fn new(text: &str) -> Self {
        Self::__new(Self::pool().intern(text).to_id().raw())
    }

    #[inline]
    fn try_new(text: &str) -> Result<Self, Error> {
        Ok(Self::__new(Self::pool().try_intern(text)?.to_id().raw()))
    }

    #[inline]
    fn find(text: &str) -> Option<Self> {
        Some(Self::__new(Self::pool().id_of(text)?.raw()))
    }

    #[inline]
    fn from_id(id: Id<Self>) -> Option<Self> {
        (id.index() < Self::pool().len()).then(|| Self::__new(id.raw()))
    }

    #[inline(always)]
    fn as_str(self) -> &'static str {
        let shared = Self::process_wide_pool();
        let number = self.__raw();
        shared.text.get_or(number, || shared.catch_up(number))
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! __process_wide_symbol {
    ($attributes:tt [$($allowed:tt)*] $vis:vis struct $name:ident $presets:tt) => {
        $crate::__symbol_type! { $attributes [$($allowed)*] $vis struct $name $presets }

        $($allowed)*
        const _: () = {
            // Named oddly, because these names hide the user's own in this block.
            use $crate::__private as __fw;

            #[doc(hidden)]
            impl __fw::ProcessWide for $name {
                $crate::__symbol_numbers! { $presets }

                #[inline(always)]
                fn process_wide_pool() -> &'static __fw::ProcessWidePool {
                    static __POOL: __fw::ProcessWidePool = __fw::ProcessWidePool::of::<$name>();
                    &__POOL
                }
            }

            #[allow(dead_code)]
            impl $name {
                /// The symbol for this text, which is copied only if it is new.
                ///
                /// # Panics
                ///
                /// If the text is new and would pass a limit of the pool.
                #[inline(always)]
                #[track_caller]
                pub fn new(__text: impl __fw::AsRef<__fw::str>) -> Self {
                    __fw::ProcessWide::new(__fw::AsRef::as_ref(&__text))
                }

                /// Like `new`, without the panic.
                ///
                /// # Errors
                ///
                /// `Error::Full` if the text is new and would pass a limit of the pool.
                #[inline]
                pub fn try_new(__text: impl __fw::AsRef<__fw::str>) -> __fw::Result<Self, $crate::Error> {
                    __fw::ProcessWide::try_new(__fw::AsRef::as_ref(&__text))
                }

                /// The symbol for this text, if there is one. Never creates.
                #[inline]
                pub fn find(__text: impl __fw::AsRef<__fw::str>) -> __fw::Option<Self> {
                    __fw::ProcessWide::find(__fw::AsRef::as_ref(&__text))
                }

                /// The symbol with this id, or `None` if there are fewer symbols. Beyond the
                /// presets, ids depend on what the process interned before.
                #[inline]
                pub fn from_id(__id: $crate::Id<Self>) -> __fw::Option<Self> {
                    __fw::ProcessWide::from_id(__id)
                }

                /// The text, which lasts as long as the process.
                #[inline]
                pub fn as_str(&self) -> &'static __fw::str {
                    __fw::ProcessWide::as_str(*self)
                }

                /// The pool behind this type, for its sizes and limits, and for iteration.
                #[inline]
                pub fn pool() -> &'static $crate::StrPool {
                    <Self as __fw::ProcessWide>::pool()
                }
            }

            impl __fw::From<$name> for &'static __fw::str {
                #[inline]
                fn from(__symbol: $name) -> Self {
                    __symbol.as_str()
                }
            }

            $crate::__text_traits!($name);

            __fw::if_serde! {
                /// As its text.
                impl __fw::Serialize for $name {
                    fn serialize<__S: __fw::Serializer>(&self, __to: __S) -> __fw::Result<__S::Ok, __S::Error> {
                        __fw::save_symbol(*self, __to)
                    }
                }
            }
        };
    };
}
