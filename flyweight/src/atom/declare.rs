//! What `atoms!` writes for one type.

use core::hash::Hasher;

use super::presets::mix;
use crate::counted::{AtomType, Word};

/// The bits are mixed, because the lowest are nearly constant, and a simple hasher goes by those.
#[inline]
pub fn hash_atom<A: AtomType>(word: &Word<A>, state: &mut impl Hasher) {
    state.write_u64(mix(word.stable_bits()));
}

#[doc(hidden)]
#[macro_export]
macro_rules! __atom {
    (
        [$($attributes:tt)*] [$($allowed:tt)*] $vis:vis struct $name:ident
        [$([$($preset_attributes:tt)*] $preset:ident $number:literal $text:literal)*]
    ) => {
        // Only a derived `PartialEq` lets a constant be a pattern.
        #[derive($crate::__private::Clone, $crate::__private::PartialEq, $crate::__private::Eq)]
        $($attributes)*
        #[repr(transparent)]
        $vis struct $name {
            word: $crate::__private::Word<Self>,
        }

        $($allowed)*
        const _: () = {
            // Named oddly, because these names hide the user's own in this block.
            use $crate::__private as __fw;

            #[doc(hidden)]
            impl __fw::AtomType for $name {
                const PRESETS: &'static [&'static __fw::str] = &[$($text),*];
                const PRESET_INDEX: &'static [__fw::u32] = &__fw::preset_index::<
                    { __fw::preset_index_len(<$name as __fw::AtomType>::PRESETS) },
                >(<Self as __fw::AtomType>::PRESETS);

                #[inline(always)]
                fn pool() -> &'static $crate::AtomPool {
                    static __POOL: $crate::AtomPool = $crate::AtomPool::__new();
                    &__POOL
                }
            }

            #[allow(dead_code)]
            impl $name {
                /// The atom for this text, which is copied only if no atom has it yet.
                ///
                /// # Panics
                ///
                /// If the text is new and would pass a limit of the pool.
                #[inline]
                #[track_caller]
                pub fn new(__text: impl __fw::AsRef<__fw::str>) -> Self {
                    __fw::expect_room(Self::try_new(__text))
                }

                /// Like `new`, without the panic.
                ///
                /// # Errors
                ///
                /// `Error::Full` if the text is new and would pass a limit of the pool.
                #[inline]
                pub fn try_new(__text: impl __fw::AsRef<__fw::str>) -> __fw::Result<Self, $crate::Error> {
                    let __word = __fw::Word::try_new(__fw::AsRef::as_ref(&__text));
                    // First, because a returned atom would leak if a parameter's drop panicked.
                    __fw::drop(__text);
                    __fw::Result::map(__word, |__word| Self { word: __word })
                }

                /// The atom for this text, if one is alive. Never allocates. A preset, or text of up
                /// to 7 bytes, is always found.
                #[inline]
                pub fn find(__text: impl __fw::AsRef<__fw::str>) -> __fw::Option<Self> {
                    let __word = __fw::Word::find(__fw::AsRef::as_ref(&__text));
                    __fw::drop(__text);
                    __fw::Option::map(__word, |__word| Self { word: __word })
                }

                /// The text, which is borrowed from this atom.
                #[inline]
                pub fn as_str(&self) -> &__fw::str {
                    self.word.as_str()
                }

                /// The pool behind this type, for its sizes and limits.
                #[inline]
                pub fn pool() -> &'static $crate::AtomPool {
                    <Self as __fw::AtomType>::pool()
                }
            }

            #[allow(dead_code, non_upper_case_globals)]
            impl $name {
                $(
                    $($preset_attributes)*
                    pub const $preset: Self = Self { word: __fw::Word::preset($number) };
                )*
            }

            impl __fw::Hash for $name {
                #[inline]
                fn hash<__H: __fw::Hasher>(&self, __state: &mut __H) {
                    __fw::hash_atom(&self.word, __state);
                }
            }

            impl __fw::PartialOrd for $name {
                #[inline]
                fn partial_cmp(&self, __other: &Self) -> __fw::Option<__fw::Ordering> {
                    __fw::Option::Some(__fw::Ord::cmp(self, __other))
                }
            }

            $crate::__text_traits!($name);

            __fw::if_serde! {
                /// As its text.
                impl __fw::Serialize for $name {
                    fn serialize<__S: __fw::Serializer>(&self, __to: __S) -> __fw::Result<__S::Ok, __S::Error> {
                        __fw::save_atom(&self.word, __to)
                    }
                }
            }
        };
    };
}
