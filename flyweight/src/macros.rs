//! Trait impls that several types write alike.

/// A handle that derefs prints as its value.
macro_rules! forward_formatting {
    ($handle:ty $(, $($bound:tt)+)?) => {
        impl<T: core::fmt::Debug $(+ $($bound)+)?> core::fmt::Debug for $handle {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Debug::fmt(&**self, f)
            }
        }

        impl<T: core::fmt::Display $(+ $($bound)+)?> core::fmt::Display for $handle {
            fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
                core::fmt::Display::fmt(&**self, f)
            }
        }
    };
}

/// A handle of text or of a slice lends it by `AsRef`, and compares with plain ones by content.
macro_rules! read_as_text_or_slice {
    ($handle:ident $(<$lifetime:lifetime>)?) => {
        impl<U: ?Sized> AsRef<U> for $handle<$($lifetime,)? str>
        where
            str: AsRef<U>,
        {
            #[inline]
            fn as_ref(&self) -> &U {
                (**self).as_ref()
            }
        }

        impl<T> AsRef<[T]> for $handle<$($lifetime,)? [T]> {
            #[inline]
            fn as_ref(&self) -> &[T] {
                self
            }
        }

        compare_by_content! {
            [] $handle<$($lifetime,)? str>, str;
            [] $handle<$($lifetime,)? str>, &str;
            [] $handle<$($lifetime,)? str>, alloc::string::String;
            [T: PartialEq] $handle<$($lifetime,)? [T]>, [T];
            [T: PartialEq] $handle<$($lifetime,)? [T]>, &[T];
            [T: PartialEq] $handle<$($lifetime,)? [T]>, alloc::vec::Vec<T>;
            [T: PartialEq, const N: usize] $handle<$($lifetime,)? [T]>, [T; N];
            [T: PartialEq, const N: usize] $handle<$($lifetime,)? [T]>, &[T; N];
        }
    };
}

macro_rules! compare_by_content {
    ($([$($generics:tt)*] $handle:ty, $plain:ty;)*) => {$(
        impl<$($generics)*> PartialEq<$plain> for $handle {
            #[inline]
            fn eq(&self, plain: &$plain) -> bool {
                **self == plain[..]
            }
        }

        impl<$($generics)*> PartialEq<$handle> for $plain {
            #[inline]
            fn eq(&self, shared: &$handle) -> bool {
                shared == self
            }
        }
    )*};
}

/// The iterator traits, for a type with a range of `indices` and a method `at(index)`.
macro_rules! iterate_by_index {
    ([$($params:tt)*] $iterator:ty => $item:ty) => {
        impl<$($params)*> Iterator for $iterator {
            type Item = $item;

            #[inline]
            fn next(&mut self) -> Option<$item> {
                self.nth(0)
            }

            #[inline]
            fn nth(&mut self, skipped: usize) -> Option<$item> {
                self.indices.nth(skipped).and_then(|index| self.at(index))
            }

            fn size_hint(&self) -> (usize, Option<usize>) {
                self.indices.size_hint()
            }
        }

        impl<$($params)*> DoubleEndedIterator for $iterator {
            fn next_back(&mut self) -> Option<$item> {
                self.indices.next_back().and_then(|index| self.at(index))
            }
        }

        impl<$($params)*> ExactSizeIterator for $iterator {}

        impl<$($params)*> core::iter::FusedIterator for $iterator {}
    };
}
