//! Everything that generated code names, so that it depends on nothing in the user's scope.
//! None of it is public API.

pub use core::borrow::Borrow;
pub use core::clone::Clone;
pub use core::convert::Into;
pub use core::default::Default;
pub use core::fmt;
pub use core::hash::{BuildHasher, Hasher};
pub use core::iter::{Extend, FromIterator, IntoIterator};
pub use core::marker::{Copy, Send, Sync};
pub use core::ops::{Deref, DerefMut, FnOnce};
pub use core::option::Option;
pub use core::primitive::{bool, str, usize};
pub use core::result::Result;
#[cfg(feature = "std")]
pub use std::{ffi::OsStr, path::Path};

#[cfg(feature = "std")]
pub use once_cell::sync::Lazy;
#[cfg(feature = "serde")]
pub use serde;

pub use crate::error::expect_room;
pub use crate::field::*;
pub use crate::{__if_serde as if_serde, __needs_std as needs_std};

#[diagnostic::on_unimplemented(
    message = "a `skip` field is filled by `Default`, which `{Self}` does not implement",
    label = "this must be `Default`",
    note = "implement `Default`, or write `#[flyweight(supplied)]` and pass the value to `get_with`"
)]
pub trait Skipped {
    fn fill() -> Self;
}

#[diagnostic::do_not_recommend]
impl<T: Default> Skipped for T {
    fn fill() -> Self {
        T::default()
    }
}

/// Never implemented. It bounds the `get` of a type that cannot have one, for the sake of its message.
#[diagnostic::on_unimplemented(
    message = "`{Self}` has a `supplied` field, so its key alone cannot build it",
    label = "write `get_with(key fields.., || value)` or `try_get_with` instead"
)]
pub trait NothingSupplied {
    fn impossible() -> !;
}

/// Names the type of a global factory's static. If threads cannot share the values, it has none, and
/// the compiler says so without a tour of the interner's insides.
#[cfg(feature = "std")]
pub trait ThreadSafe {
    type Static<F>;
}

#[cfg(feature = "std")]
impl<T: Send + Sync> ThreadSafe for T {
    type Static<F> = Lazy<F>;
}

/// Prints a key as `derive(Debug)` would. Unnamed fields have empty names.
pub fn debug_key(
    f: &mut fmt::Formatter<'_>,
    title: &str,
    fields: &[(&str, &dyn fmt::Debug)],
) -> fmt::Result {
    if let [("", _), ..] = fields {
        let mut tuple = f.debug_tuple(title);
        fields.iter().for_each(|(_, part)| _ = tuple.field(part));
        return tuple.finish();
    }
    let mut record = f.debug_struct(title);
    fields
        .iter()
        .for_each(|(name, part)| _ = record.field(name, part));
    record.finish()
}

// A `cfg` in generated code would test the user's features, so these macros test ours.

#[cfg(feature = "serde")]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ($($items:tt)*) => { $($items)* };
}

#[cfg(not(feature = "serde"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __if_serde {
    ($($items:tt)*) => {};
}

#[cfg(feature = "std")]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_std {
    ({ $($items:tt)* } else { $($error:tt)* }) => { $($items)* };
}

#[cfg(not(feature = "std"))]
#[doc(hidden)]
#[macro_export]
macro_rules! __needs_std {
    ({ $($items:tt)* } else { $($error:tt)* }) => { $($error)* };
}
