//! The impls by which a generated factory passes on to the library's what `Deref` cannot.
//!
//! They are the same for every type. The compiler fills in a `macro_rules` template several times
//! faster than the derive, which a debug build leaves unoptimised, can write the same tokens.
//!
//! `params` and `bounds` are those of the user's type, `value`, each followed by a comma. `names`
//! are ones that the user's parameters do not have, since those are not hygienic. Behind a binder
//! such as `for<'x>`, a bound that is false is an error only where the impl is used.

/// For every generated factory. Here `params` include the hasher, if it has one.
#[doc(hidden)]
#[macro_export]
macro_rules! __forward_reading {
    (
        attributes[$($attributes:tt)*] params[$($params:tt)*] bounds[$($bounds:tt)*]
        factory[$factory:ty] value[$value:ty] inner[$inner:ty]
        iterator[$iterator:ty] item[$item:ty] names[$x:lifetime]
    ) => {
        $($attributes)*
        impl<$($params)*> $crate::__private::Deref for $factory where $($bounds)* {
            type Target = $inner;

            #[inline]
            fn deref(&self) -> &$inner {
                &self.0
            }
        }

        $($attributes)*
        impl<$($params)*> $crate::__private::Debug for $factory
        where $($bounds)* for<$x> $value: $crate::__private::Debug {
            #[inline]
            fn fmt(&self, __f: &mut $crate::__private::Formatter<'_>) -> $crate::__private::FmtResult {
                $crate::__private::Debug::fmt(&self.0, __f)
            }
        }

        $($attributes)*
        impl<$x, $($params)*> $crate::__private::IntoIterator for &$x $factory where $($bounds)* {
            type Item = $item;
            type IntoIter = $iterator;

            #[inline]
            fn into_iter(self) -> $iterator {
                $crate::__private::IntoIterator::into_iter(&self.0)
            }
        }
    };
}

/// For a factory that users create. `usual` is its type with the default hasher.
#[doc(hidden)]
#[macro_export]
macro_rules! __forward_constructors {
    (
        attributes[$($attributes:tt)*] params[$($params:tt)*] bounds[$($bounds:tt)*]
        factory[$factory:ty] usual[$usual:ty] create[$($create:tt)*]
        names[$S:ident $capacity:ident $hasher:ident]
    ) => {
        $($attributes)*
        impl<$($params)*> $usual where $($bounds)* {
            /// Creates an empty factory. It holds no memory.
            #[inline]
            pub fn new() -> Self {
                Self::with_capacity(0)
            }

            /// Creates an empty factory whose index has room for this many values.
            #[inline]
            pub fn with_capacity($capacity: $crate::__private::usize) -> Self {
                Self::with_capacity_and_hasher($capacity, $crate::__private::Default::default())
            }
        }

        $($attributes)*
        impl<$($params)* $S> $factory where $($bounds)* {
            /// Creates an empty factory that hashes keys with this hasher.
            pub fn with_hasher($hasher: $S) -> Self {
                Self::with_capacity_and_hasher(0, $hasher)
            }

            /// `with_capacity` and `with_hasher` in one.
            pub fn with_capacity_and_hasher($capacity: $crate::__private::usize, $hasher: $S) -> Self {
                Self($crate::$($create)*($capacity, $hasher))
            }
        }

        $($attributes)*
        impl<$($params)* $S: $crate::__private::Default> $crate::__private::Default for $factory
        where $($bounds)* {
            fn default() -> Self {
                Self::with_hasher($crate::__private::Default::default())
            }
        }
    };
}

/// For a factory that owns its values. `keyed` are `bounds`, and those that finding a key needs.
#[doc(hidden)]
#[macro_export]
macro_rules! __forward_collection {
    (
        attributes[$($attributes:tt)*] params[$($params:tt)*] bounds[$($bounds:tt)*]
        factory[$factory:ty] value[$value:ty] keyed[$($keyed:tt)*]
        names[$S:ident $I:ident $x:lifetime]
    ) => {
        $($attributes)*
        impl<$($params)* $S> $crate::__private::DerefMut for $factory where $($bounds)* {
            fn deref_mut(&mut self) -> &mut $crate::Factory<$value, $S> {
                &mut self.0
            }
        }

        $($attributes)*
        impl<$($params)* $S: $crate::__private::Clone> $crate::__private::Clone for $factory
        where $($bounds)* for<$x> $value: $crate::__private::Clone {
            fn clone(&self) -> Self {
                Self($crate::__private::Clone::clone(&self.0))
            }
        }

        $($attributes)*
        impl<$($params)* $S> $crate::__private::PartialEq for $factory where $($keyed)* {
            fn eq(&self, __other: &Self) -> $crate::__private::bool {
                $crate::__private::PartialEq::eq(&self.0, &__other.0)
            }
        }

        $($attributes)*
        impl<$($params)* $S> $crate::__private::Eq for $factory where $($keyed)* {}

        $($attributes)*
        #[doc(hidden)]
        impl<$($params)* $S: $crate::__private::Clone> $crate::__private::CopyPrefix for $factory
        where $($bounds)* for<$x> $value: $crate::__private::Clone {
            fn copy_prefix(&self, __len: $crate::__private::usize) -> Self {
                Self($crate::__private::CopyPrefix::copy_prefix(&self.0, __len))
            }
        }

        $($attributes)*
        impl<$($params)* $S: $crate::__private::BuildHasher> $crate::__private::Extend<$value> for $factory
        where $($keyed)* {
            fn extend<$I: $crate::__private::IntoIterator<Item = $value>>(&mut self, __values: $I) {
                $crate::__private::Extend::extend(&mut self.0, __values)
            }
        }

        $($attributes)*
        impl<$($params)* $S: $crate::__private::BuildHasher + $crate::__private::Default>
            $crate::__private::FromIterator<$value> for $factory
        where $($keyed)* {
            fn from_iter<$I: $crate::__private::IntoIterator<Item = $value>>(__values: $I) -> Self {
                Self($crate::__private::FromIterator::from_iter(__values))
            }
        }

        $($attributes)*
        impl<$($params)* $S> $crate::__private::IntoIterator for $factory where $($bounds)* {
            type Item = $value;
            type IntoIter = $crate::IntoIter<$crate::Fields, $value>;

            fn into_iter(self) -> $crate::IntoIter<$crate::Fields, $value> {
                $crate::__private::IntoIterator::into_iter(self.0)
            }
        }

        $crate::__private::if_serde! {
            $($attributes)*
            impl<$($params)* $S> $crate::__private::Serialize for $factory
            where $($bounds)* for<$x> $value: $crate::__private::Serialize {
                fn serialize<$I: $crate::__private::Serializer>(&self, __format: $I)
                    -> $crate::__private::Result<$I::Ok, $I::Error>
                {
                    $crate::__private::Serialize::serialize(&self.0, __format)
                }
            }

            $($attributes)*
            impl<$x, $($params)* $S: $crate::__private::BuildHasher + $crate::__private::Default>
                $crate::__private::Deserialize<$x> for $factory
            where $($keyed)* $value: $crate::__private::Deserialize<$x> {
                fn deserialize<$I: $crate::__private::Deserializer<$x>>(__format: $I)
                    -> $crate::__private::Result<Self, $I::Error>
                {
                    let __loaded = $crate::__private::Deserialize::deserialize(__format);
                    $crate::__private::Result::map(__loaded, Self)
                }
            }
        }
    };
}
