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
