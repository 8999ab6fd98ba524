//! The traits and conversions that process-wide symbols and atoms have alike.

/// For a type with `new`, `try_new` and `as_str`, in a block where `__fw` names `__private`.
#[doc(hidden)]
#[macro_export]
macro_rules! __text_traits {
    ($name:ident) => {
        impl __fw::Deref for $name {
            type Target = __fw::str;

            #[inline]
            fn deref(&self) -> &__fw::str {
                self.as_str()
            }
        }

        impl<__Lent: ?__fw::Sized> __fw::AsRef<__Lent> for $name
        where
            __fw::str: __fw::AsRef<__Lent>,
        {
            #[inline]
            fn as_ref(&self) -> &__Lent {
                __fw::AsRef::as_ref(self.as_str())
            }
        }

        /// By text, so that sorted output does not depend on which thread came first.
        impl __fw::Ord for $name {
            #[inline]
            fn cmp(&self, __other: &Self) -> __fw::Ordering {
                if self == __other {
                    return __fw::Ordering::Equal;
                }
                __fw::Ord::cmp(self.as_str(), __other.as_str())
            }
        }

        impl __fw::fmt::Debug for $name {
            #[inline]
            fn fmt(&self, __f: &mut __fw::fmt::Formatter<'_>) -> __fw::fmt::Result {
                __fw::fmt::Debug::fmt(self.as_str(), __f)
            }
        }

        impl __fw::fmt::Display for $name {
            #[inline]
            fn fmt(&self, __f: &mut __fw::fmt::Formatter<'_>) -> __fw::fmt::Result {
                __fw::fmt::Display::fmt(self.as_str(), __f)
            }
        }

        /// The empty string.
        impl __fw::Default for $name {
            #[inline]
            fn default() -> Self {
                Self::new("")
            }
        }

        /// Fails only at a limit of the pool.
        impl __fw::FromStr for $name {
            type Err = $crate::Error;

            #[inline]
            fn from_str(__text: &__fw::str) -> __fw::Result<Self, $crate::Error> {
                Self::try_new(__text)
            }
        }

        impl __fw::From<$name> for __fw::String {
            #[inline]
            fn from(__symbol: $name) -> Self {
                __fw::From::from(__symbol.as_str())
            }
        }

        $crate::__text_traits! {
            @from $name: &__fw::str, &mut __fw::str, __fw::String, &__fw::String,
            __fw::Box<__fw::str>, __fw::Rc<__fw::str>, __fw::Arc<__fw::str>, __fw::Cow<'_, __fw::str>
        }
        $crate::__text_traits!(@compare $name: __fw::str, &__fw::str, __fw::String);

        /// It holds no id that moves.
        impl $crate::HasIds for $name {
            #[inline]
            fn visit_ids(&self, _: &mut $crate::IdVisitor) {}

            #[inline]
            fn rewrite_ids(&mut self, _: &$crate::Remap) {}

            $crate::__private::may_hold_ids!(|_| false);
        }

        $crate::__private::if_serde! {
            /// Known text allocates nothing, if the format lends it. At a limit of the pool, new text is an error.
            impl<'de> __fw::Deserialize<'de> for $name {
                fn deserialize<__D: __fw::Deserializer<'de>>(__from: __D) -> __fw::Result<Self, __D::Error> {
                    __fw::load_text(__from)
                }
            }
        }
    };
    (@from $name:ident: $($text:ty),*) => {$(
        impl $crate::__private::From<$text> for $name {
            #[inline]
            #[track_caller]
            fn from(__text: $text) -> Self {
                Self::new(__text)
            }
        }
    )*};
    (@compare $name:ident: $($text:ty),*) => {$(
        impl $crate::__private::PartialEq<$text> for $name {
            #[inline]
            fn eq(&self, __text: &$text) -> $crate::__private::bool {
                *self.as_str() == __text[..]
            }
        }

        impl $crate::__private::PartialEq<$name> for $text {
            #[inline]
            fn eq(&self, __handle: &$name) -> $crate::__private::bool {
                __handle == self
            }
        }
    )*};
}
