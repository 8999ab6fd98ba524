//! The impls by which a generated scoped factory passes a collection's traits on to its interner.
//!
//! They are the same for every type. The compiler fills in a `macro_rules` template several times
//! faster than the derive, which a debug build leaves unoptimised, can write the same tokens.

/// `bounds` are the type's own, and `keyed` adds those that looking up a key needs. `names` are for
/// generic parameters, which are not hygienic.
#[doc(hidden)]
#[macro_export]
macro_rules! __forward_collection {
    (
        attributes[$($attributes:tt)*] params[$($params:tt)*]
        factory[$factory:ty] value[$value:ty]
        bounds[$($bounds:tt)*] keyed[$($keyed:tt)*] names[$S:ident $I:ident $x:lifetime]
    ) => {
        $($attributes)*
        impl<$($params)* $S> $crate::__private::DerefMut for $factory where $($bounds)* {
            fn deref_mut(&mut self) -> &mut $crate::Factory<$value, $S> {
                &mut self.0
            }
        }

        // Behind a binder, a bound that is false is an error only where the impl is used.
        $($attributes)*
        impl<$($params)* $S: $crate::__private::Clone> $crate::__private::Clone for $factory
        where $($bounds)* for<$x> $value: $crate::__private::Clone {
            fn clone(&self) -> Self {
                Self($crate::__private::Clone::clone(&self.0))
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

        $crate::__forward_serde! {
            attributes[$($attributes)*] params[$($params)*] factory[$factory] value[$value]
            bounds[$($bounds)*] keyed[$($keyed)*] names[$S $I $x]
        }
    };
}

// A `cfg` inside the template would test the user's features, and these test ours.

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __forward_serde {
    (
        attributes[$($attributes:tt)*] params[$($params:tt)*]
        factory[$factory:ty] value[$value:ty]
        bounds[$($bounds:tt)*] keyed[$($keyed:tt)*] names[$S:ident $F:ident $x:lifetime]
    ) => {
        $($attributes)*
        impl<$($params)* $S> $crate::__private::Serialize for $factory
        where $($bounds)* for<$x> $value: $crate::__private::Serialize {
            fn serialize<$F: $crate::__private::Serializer>(&self, __format: $F)
                -> $crate::__private::Result<$F::Ok, $F::Error>
            {
                $crate::__private::Serialize::serialize(&self.0, __format)
            }
        }

        $($attributes)*
        impl<$x, $($params)* $S: $crate::__private::BuildHasher + $crate::__private::Default>
            $crate::__private::Deserialize<$x> for $factory
        where $($keyed)* $value: $crate::__private::Deserialize<$x> {
            fn deserialize<$F: $crate::__private::Deserializer<$x>>(__format: $F)
                -> $crate::__private::Result<Self, $F::Error>
            {
                let __loaded = $crate::__private::Deserialize::deserialize(__format);
                $crate::__private::Result::map(__loaded, Self)
            }
        }
    };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __forward_serde {
    ($($unused:tt)*) => {};
}
