//! Symbols whose pool the user owns.

use core::num::NonZeroU32;

use crate::Id;

/// A type declared by [`symbols!`](crate::symbols) with `in`. Name it to write code for any
/// [`SymbolPool`](crate::SymbolPool):
///
/// ```
/// use flyweight::{ScopedSymbol, SymbolPool};
///
/// fn longest<N: ScopedSymbol>(pool: &SymbolPool<N>) -> Option<N> {
///     pool.iter().max_by_key(|&symbol| pool[symbol].len())
/// }
///
/// flyweight::symbols!(struct Unit in Units { GRAM = "g", MOLE = "mol" });
/// assert_eq!(longest(&Units::new()), Some(Unit::MOLE));
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a scoped symbol",
    note = "declare one with `flyweight::symbols! {{ struct Name in NamePool; }}`"
)]
pub trait ScopedSymbol:
    Copy + Ord + core::hash::Hash + core::fmt::Debug + Send + Sync + 'static
{
    /// Those of its presets.
    #[doc(hidden)]
    const __TEXTS: &'static [&'static str];

    #[doc(hidden)]
    fn __new(number: NonZeroU32) -> Self;

    #[doc(hidden)]
    fn __raw(self) -> NonZeroU32;
}

impl<N: ScopedSymbol> From<N> for Id<N> {
    #[inline]
    fn from(symbol: N) -> Self {
        Self::from_raw(symbol.__raw())
    }
}

#[doc(hidden)]
#[macro_export]
macro_rules! __scoped_symbol {
    ($pool:ident $attributes:tt [$($allowed:tt)*] $vis:vis struct $name:ident $presets:tt) => {
        $crate::__symbol_type! { $attributes [$($allowed)*] $vis struct $name $presets }

        /// Holds the text of these symbols, beginning with their presets.
        $($allowed)*
        #[allow(dead_code)]
        $vis type $pool<__Hasher = $crate::DefaultHashBuilder> = $crate::SymbolPool<$name, __Hasher>;

        $($allowed)*
        const _: () = {
            // Named oddly, because these names hide the user's own in this block.
            use $crate::__private as __fw;

            impl $crate::ScopedSymbol for $name {
                $crate::__symbol_numbers! { $presets }
            }

            #[allow(dead_code)]
            impl $name {
                /// The symbol with this number. Whether a pool knows it is for `resolve` to say.
                #[inline]
                pub const fn from_id(__id: $crate::Id<Self>) -> Self {
                    Self { number: __fw::number_of(__id) }
                }
            }

            /// By number, which is creation order.
            impl __fw::Ord for $name {
                #[inline]
                fn cmp(&self, __other: &Self) -> __fw::Ordering {
                    __fw::Ord::cmp(&self.number, &__other.number)
                }
            }

            impl __fw::fmt::Debug for $name {
                #[inline]
                fn fmt(&self, __f: &mut __fw::fmt::Formatter<'_>) -> __fw::fmt::Result {
                    __fw::debug_number(__f, __fw::stringify!($name), self.number)
                }
            }

            impl $crate::HasIds for $name {
                #[inline]
                fn visit_ids(&self, __visitor: &mut $crate::IdVisitor) {
                    $crate::HasIds::visit_ids(&self.to_id(), __visitor);
                }

                #[inline]
                fn rewrite_ids(&mut self, __remap: &$crate::Remap) {
                    let mut __id = self.to_id();
                    $crate::HasIds::rewrite_ids(&mut __id, __remap);
                    *self = Self::from_id(__id);
                }

                $crate::__private::may_hold_ids!(|__sought| {
                    <$crate::Id<Self> as $crate::HasIds>::__may_hold_ids(__sought)
                });
            }

            $crate::__private::if_serde! {
                /// As its number, a `u32`.
                impl __fw::Serialize for $name {
                    fn serialize<__S: __fw::Serializer>(&self, __to: __S) -> __fw::Result<__S::Ok, __S::Error> {
                        __fw::Serialize::serialize(&self.to_id(), __to)
                    }
                }

                /// Refuses 0. Whether a pool knows the number is for `resolve` to say.
                impl<'de> __fw::Deserialize<'de> for $name {
                    fn deserialize<__D: __fw::Deserializer<'de>>(__from: __D) -> __fw::Result<Self, __D::Error> {
                        __fw::Result::map(__fw::Deserialize::deserialize(__from), Self::from_id)
                    }
                }
            }
        };
    };
}
